//! Card removal, by inclusion and exclusion over classes of subsets.
//!
//! The opposing hands that share no card with a hand H number Σ (-1)^|S| T(S), over the subsets S of
//! H, where T(S) counts the opposing hands that hold S. That total depends only on the class of S.
//!
//! The subsets of a block's ranks make a tree, in which a step takes away cards of one rank, later
//! than the ranks of the steps above. A step maps patterns to patterns, and those maps depend only
//! on the shape. So one vector passes down the tree to add many classes of a block to the totals,
//! and one passes up to read them, in about 20 steps a class rather than 128.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::patterns::{Columns, Patterns, Shapes, suit_sets};
use super::ranking::JOKER;
use super::{HAND_SIZE, RENAMINGS, SUITS};
use crate::Result;
use crate::deck::{Hands, holdings};

/// No tree has more patterns in all its nodes. As a power of two, it spares the bounds checks.
const CELLS: usize = 1 << 12;
/// To visit a total for one class takes about as long as this many edges of a tree.
const EDGES_A_TERM: usize = 2;
/// With more blocks than this, it is quicker to clear all totals than only theirs.
const MANY_BLOCKS: usize = 4_000;

/// Where the totals of every block's subsets are.
#[derive(Debug)]
pub(super) struct Subsets {
    trees: Vec<Tree>,
    /// Each block's tree, and where its nodes begin among `places`.
    blocks: Vec<(u16, u32)>,
    /// For each node of each block, the place of its first pattern among the totals.
    places: Vec<u32>,
    totals: usize,
    /// Tables of zeros, which take longer to make than a small sweep does.
    spare: Mutex<Vec<Vec<i32>>>,
}

/// The subsets of a block of one shape. A *cell* is a pattern of a node.
#[derive(Debug, Default)]
struct Tree {
    /// The first is the whole block.
    nodes: Vec<Node>,
    /// A cell, and one that a step leads to. Steps to a node come before the steps from it.
    edges: Vec<[u16; 2]>,
    /// For each cell, 24 over the size of its pattern, with the sign of the inclusion and exclusion.
    scales: Vec<i32>,
    /// For each class of the block, the cells that its subsets are in.
    terms: Vec<Vec<Term>>,
}

#[derive(Debug)]
struct Node {
    /// The cards that are left in each row. The joker, if the block has it, is the last row.
    cards: Vec<u8>,
    cells: Range<usize>,
}

/// The subsets of one hand that are of one class.
#[derive(Debug, Clone, Copy)]
struct Term {
    node: u8,
    /// How many they are.
    subsets: u8,
    pattern: u16,
    /// How many hands of the hand's class hold one of them, with the sign of the total.
    hands: i16,
}

impl Subsets {
    pub fn new(kinds: &Hands) -> Self {
        let (mut shapes, mut numbers, mut trees) =
            (Shapes::default(), FxHashMap::default(), vec![]);
        let (mut blocks, mut places, mut known) = (vec![], vec![], FxHashMap::default());
        // Each size of subset has its own stretch of the totals, since the small ones are used most.
        let mut ends = [0_u32; HAND_SIZE + 1];
        let mut sizes = vec![];
        for block in 0..kinds.len() {
            let (rows, cards): (Vec<_>, Vec<_>) =
                holdings(kinds.cards(block)).map(|(kind, cards)| (kind, cards as u8)).unzip();
            let naturals = rows.iter().filter(|&&kind| kind != usize::from(JOKER)).count();
            let number = *numbers.entry((cards, naturals)).or_insert_with_key(|(cards, _)| {
                trees.push(Tree::new(cards, naturals, &mut shapes));
                trees.len() - 1
            });
            blocks.push((number as u16, places.len() as u32));
            for node in &trees[number].nodes {
                let digits =
                    node.cards.iter().zip(&rows).map(|(&n, kind)| u64::from(n) << (3 * kind));
                let size = node.cards.iter().sum::<u8>();
                sizes.push(size);
                places.push(*known.entry(digits.sum::<u64>()).or_insert_with(|| {
                    let end = &mut ends[usize::from(size)];
                    std::mem::replace(end, *end + node.cells.len() as u32)
                }));
            }
        }
        let starts: [u32; HAND_SIZE + 1] = std::array::from_fn(|size| ends[..size].iter().sum());
        places.iter_mut().zip(sizes).for_each(|(place, size)| *place += starts[usize::from(size)]);
        let totals = ends.iter().sum::<u32>() as usize;
        Self { trees, blocks, places, totals, spare: Mutex::default() }
    }

    /// Lends totals that count no hands.
    pub fn with_totals(&self, work: impl FnOnce(&mut Totals) -> Result<()>) -> Result<()> {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = spare().pop();
        let counts = kept.unwrap_or_else(|| vec![0; self.totals]);
        let mut totals = Totals { subsets: self, counts, cells: [0; CELLS], added: vec![] };
        work(&mut totals)?;
        totals.clear();
        spare().push(totals.counts);
        Ok(())
    }

    fn of(&self, block: u32) -> (&Tree, &[u32]) {
        let (tree, first) = self.blocks[block as usize];
        let tree = &self.trees[usize::from(tree)];
        (tree, &self.places[first as usize..][..tree.nodes.len()])
    }
}

impl Tree {
    /// The tree of a block with so many cards in each row, of which the first `naturals` have suits.
    fn new(cards: &[u8], naturals: usize, shapes: &mut Shapes) -> Self {
        let mut tree = Self::default();
        tree.grow(cards.to_vec(), 0, naturals, shapes);
        assert!(tree.scales.len() <= CELLS);
        let mut below: Vec<Vec<u16>> = (0..tree.scales.len() as u16).map(|at| vec![at]).collect();
        for &[parent, child] in tree.edges.iter().rev() {
            let (above, rest) = below.split_at_mut(child.into());
            above[usize::from(parent)].extend(&rest[0]);
        }
        let nodes = (0..).zip(&tree.nodes);
        let owners: Vec<u8> =
            nodes.flat_map(|(at, node)| node.cells.clone().map(move |_| at)).collect();
        for (class, cells) in below.iter_mut().enumerate().take(tree.nodes[0].cells.len()) {
            cells.sort_unstable();
            let terms = cells.chunk_by(|a, b| a == b).map(|alike| {
                let (cell, subsets) = (usize::from(alike[0]), alike.len() as u8);
                let hands = i32::from(subsets) * tree.scales[cell] / tree.scales[class].abs();
                let pattern = cell - tree.nodes[usize::from(owners[cell])].cells.start;
                Term { node: owners[cell], subsets, pattern: pattern as u16, hands: hands as i16 }
            });
            tree.terms.push(terms.collect());
        }
        tree
    }

    /// Adds a node, and below it those that lack cards of the rows from `first_row` on.
    fn grow(&mut self, cards: Vec<u8>, first_row: usize, naturals: usize, shapes: &mut Shapes) {
        let patterns_of = |cards: &[u8], shapes: &mut Shapes| {
            let shape: Vec<u8> = cards[..naturals].iter().copied().filter(|&n| n > 0).collect();
            shapes.patterns(&shape)
        };
        let (patterns, first) = (patterns_of(&cards, shapes), self.scales.len());
        let sign = if cards.iter().sum::<u8>() % 2 == 0 { 1 } else { -1 };
        let scale = |&size: &u8| sign * RENAMINGS as i32 / i32::from(size);
        self.scales.extend(patterns.sizes.iter().map(scale));
        self.nodes.push(Node { cards: cards.clone(), cells: first..self.scales.len() });
        for row in first_row..cards.len() {
            for taken in 1..=cards[row] {
                let mut left = cards.clone();
                left[row] -= taken;
                let bit = (row < naturals).then(|| cards[..row].iter().filter(|&&n| n > 0).count());
                let step = Step { bit, taken, to: &patterns_of(&left, shapes) };
                let next = self.scales.len() as u16;
                for (cell, &columns) in (first as u16..).zip(&patterns.columns) {
                    self.edges.extend(step.from(columns).into_iter().map(|to| [cell, next + to]));
                }
                self.grow(left, row + 1, naturals, shapes);
            }
        }
    }

    /// Whether so many classes are done sooner together than one by one.
    fn pays_for(&self, classes: usize) -> bool {
        classes * self.nodes.len() * EDGES_A_TERM > self.edges.len() + self.scales.len()
    }
}

/// Takes some cards from one row.
struct Step<'a> {
    /// The row's bit in the columns. The joker has none.
    bit: Option<usize>,
    taken: u8,
    to: &'a Patterns,
}

impl Step<'_> {
    /// The pattern that is left, for each choice of cards.
    fn from(&self, columns: Columns) -> Vec<u16> {
        let Some(bit) = self.bit else { return vec![self.to.find(columns)] };
        let held = (0..SUITS).fold(0, |held, suit| held | (columns[suit] >> bit & 1) << suit);
        let without = |suits: u8| {
            let left: Columns = std::array::from_fn(|at| columns[at] & !((suits >> at & 1) << bit));
            let close_up = |rows: u8| rows >> (bit + 1) << bit | rows & ((1 << bit) - 1);
            self.to.find(if suits == held { left.map(close_up) } else { left })
        };
        suit_sets(self.taken).filter(|suits| suits & !held == 0).map(without).collect()
    }
}

/// For each class of subsets, the opposing hands so far that hold one of them, with its sign.
///
/// Sums may wrap on the way, since only the counts that are read must fit.
pub(super) struct Totals<'a> {
    subsets: &'a Subsets,
    counts: Vec<i32>,
    cells: [i32; CELLS],
    /// The blocks whose totals must be cleared.
    added: Vec<u32>,
}

impl Totals<'_> {
    /// Counts the hands of some classes of a block, or takes them off if `sign` is -1.
    pub fn add(&mut self, block: u32, classes: &[u16], sign: i32) {
        let (tree, places) = self.subsets.of(block);
        let (cells, counts) = (&mut self.cells, &mut self.counts[..]);
        self.added.push(block);
        if !tree.pays_for(classes.len()) {
            for term in classes.iter().flat_map(|&class| &tree.terms[usize::from(class)]) {
                let total = &mut counts[term.place(places)];
                *total = total.wrapping_add(sign.wrapping_mul(term.hands.into()));
            }
            return;
        }
        // Each cell comes to count the pairs of a hand and a subset of that pattern.
        cells[..tree.scales.len()].fill(0);
        for class in classes.iter().copied().map(usize::from) {
            cells[class] = sign * RENAMINGS as i32 / tree.scales[class].abs();
        }
        for &[parent, child] in &tree.edges {
            cells[cell(child)] = cells[cell(child)].wrapping_add(cells[cell(parent)]);
        }
        for (node, &place) in tree.nodes.iter().zip(places) {
            let pairs = cells[node.cells.clone()].iter().zip(&tree.scales[node.cells.clone()]);
            for (total, (pairs, &scale)) in counts[place as usize..].iter_mut().zip(pairs) {
                *total = total.wrapping_add(pairs.wrapping_mul(scale) / RENAMINGS as i32);
            }
        }
    }

    /// For one hand of each of some classes, adds the counted hands that share no card with it.
    pub fn read(&mut self, block: u32, classes: &[u16], sums: &mut [i32]) {
        let (tree, places) = self.subsets.of(block);
        let (cells, counts) = (&mut self.cells, &self.counts[..]);
        let each = classes.iter().zip(sums);
        if !tree.pays_for(classes.len()) {
            for (&class, sum) in each {
                *sum = tree.terms[usize::from(class)].iter().fold(*sum, |sum, term| {
                    sum.wrapping_add(counts[term.place(places)].wrapping_mul(term.subsets.into()))
                });
            }
            return;
        }
        for (node, &place) in tree.nodes.iter().zip(places) {
            cells[node.cells.clone()]
                .copy_from_slice(&counts[place as usize..][..node.cells.len()]);
        }
        for &[parent, child] in tree.edges.iter().rev() {
            cells[cell(parent)] = cells[cell(parent)].wrapping_add(cells[cell(child)]);
        }
        each.for_each(|(&class, sum)| *sum = sum.wrapping_add(cells[cell(class)]));
    }

    fn clear(&mut self) {
        self.added.sort_unstable();
        self.added.dedup();
        if self.added.len() > MANY_BLOCKS {
            return self.counts.fill(0);
        }
        for (tree, places) in self.added.iter().map(|&block| self.subsets.of(block)) {
            for (node, &place) in tree.nodes.iter().zip(places) {
                self.counts[place as usize..][..node.cells.len()].fill(0);
            }
        }
    }
}

impl Term {
    fn place(self, places: &[u32]) -> usize {
        places[usize::from(self.node)] as usize + usize::from(self.pattern)
    }
}

fn cell(number: u16) -> usize {
    usize::from(number) % CELLS
}
