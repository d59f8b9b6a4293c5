//! Card removal, by inclusion and exclusion over classes of subsets.
//!
//! The opposing hands that share no card with a hand H number Σ (-1)^|S| T(S), over the subsets S of
//! H, where T(S) counts the opposing hands that hold S. That total depends only on the class of S.
//!
//! The subsets of a block's ranks make a tree, in which a step takes away cards of one rank, later
//! than the ranks of the steps above. A step maps patterns to patterns, and those maps depend only
//! on the shape.

use std::iter::repeat_n;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::patterns::{Columns, Patterns, Shapes, suit_sets};
use super::ranking::JOKER;
use super::{HAND_SIZE, RENAMINGS, SUITS};
use crate::Result;
use crate::deck::{Hands, choose, holdings};

/// No tree has more cells. As a power of two, this spares the bounds checks.
pub(super) const CELLS: usize = 1 << 12;
/// After more blocks than this, it is quicker to clear all the totals than only theirs.
pub(super) const MANY_BLOCKS: usize = 500;
/// A multiple of the number of ways to give suits to any ranks in a hand.
pub(super) const COLOURINGS: i64 = 4_i64.pow(7) * 27;

/// The subsets of every block.
#[derive(Debug)]
pub(super) struct Subsets {
    trees: Vec<Tree>,
    /// Each block's tree, and where its nodes begin among `numbers` and `places`.
    blocks: Vec<(u16, u32)>,
    /// For each node of each block, the number of its ranks among all the sets of ranks.
    numbers: Vec<u32>,
    /// For each node of each block, the number of its first pattern among all classes of subsets.
    places: Vec<u32>,
    pub totals_by_ranks: Zeros<i64>,
    pub totals_by_suits: Zeros<i32>,
}

/// Tables of zeros, kept because a small pass is over sooner than a new one could be made.
#[derive(Debug)]
pub(super) struct Zeros<T> {
    len: usize,
    spare: Mutex<Vec<Vec<T>>>,
}

impl<T: Clone + Default> Zeros<T> {
    fn new(len: usize) -> Self {
        Self { len, spare: Mutex::default() }
    }

    /// Lends a table to `work`, which must leave it all zeros unless it fails.
    pub fn lend(&self, work: impl FnOnce(&mut [T]) -> Result<()>) -> Result<()> {
        let kept = locked(&self.spare).pop();
        let mut table = kept.unwrap_or_else(|| vec![T::default(); self.len]);
        work(&mut table).map(|()| locked(&self.spare).push(table))
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The subsets of a block of one shape. A *cell* is a pattern of a node.
#[derive(Debug, Default)]
pub(super) struct Tree {
    /// The first is the whole block.
    pub nodes: Vec<Node>,
    /// A cell, and one that a step leads to. Steps to a node come before the steps from it.
    pub edges: Vec<[u16; 2]>,
    /// For each cell, 24 over the size of its pattern, with the sign of the inclusion and exclusion.
    pub scales: Vec<i32>,
    /// For each class of the block, the cells that its subsets are in.
    pub terms: Vec<Vec<Term>>,
    /// The number of classes without a flush, which come first.
    pub plain_classes: usize,
    /// For each cell, the sum of [`Term::hands`] over those classes.
    pub plain_hands: Vec<i32>,
}

/// The subsets that have the same ranks.
#[derive(Debug)]
pub(super) struct Node {
    /// The row of each card. The joker, if the block has it, is the last row.
    rows: Vec<u8>,
    pub cells: Range<usize>,
    /// How many of them a hand has.
    pub subsets: i64,
    /// The share of the block's hands that hold one of them, times [`COLOURINGS`], with its sign.
    pub share: i64,
}

/// The subsets of one hand that are of one class.
#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    pub node: u8,
    pub pattern: u16,
    /// How many they are.
    pub subsets: u8,
    /// How many hands of the hand's class hold one of them, with the sign of the total.
    pub hands: i16,
}

impl Subsets {
    pub fn new(kinds: &Hands) -> Self {
        // In the combinatorial number system, a card's digit depends on its place and its kind.
        // Each card also skips the sets of one size, so the small ones, which are used most, are first.
        let digits: [[u32; JOKER as usize + 1]; HAND_SIZE] = std::array::from_fn(|place| {
            std::array::from_fn(|kind| {
                multisets(kind, place + 1) + multisets(JOKER as usize + 1, place)
            })
        });
        let (mut shapes, mut known, mut trees) = (Shapes::default(), FxHashMap::default(), vec![]);
        let (mut blocks, mut numbers) = (vec![], vec![]);
        let mut firsts = vec![0; multisets(JOKER as usize + 2, HAND_SIZE) as usize + 1];
        for block in 0..kinds.len() {
            let (held, cards): (Vec<_>, Vec<_>) =
                holdings(kinds.cards(block)).map(|(kind, cards)| (kind, cards as u8)).unzip();
            let naturals = held.iter().filter(|&&kind| kind != usize::from(JOKER)).count();
            let tree = *known.entry((cards, naturals)).or_insert_with_key(|(cards, _)| {
                trees.push(Tree::new(cards, naturals, &mut shapes));
                trees.len() - 1
            });
            blocks.push((tree as u16, numbers.len() as u32));
            for node in &trees[tree].nodes {
                let cards = node.rows.iter().zip(&digits);
                let number: u32 = cards.map(|(&row, digits)| digits[held[usize::from(row)]]).sum();
                firsts[number as usize + 1] = node.cells.len() as u32;
                numbers.push(number);
            }
        }
        (1..firsts.len()).for_each(|number| firsts[number] += firsts[number - 1]);
        let places = numbers.iter().map(|&number| firsts[number as usize]).collect();
        let sets = firsts.len() - 1;
        let (totals_by_ranks, totals_by_suits) =
            (Zeros::new(sets), Zeros::new(firsts[sets] as usize));
        Self { trees, blocks, numbers, places, totals_by_ranks, totals_by_suits }
    }

    /// A block's tree, and the number of each node's ranks.
    pub fn by_ranks(&self, block: u32) -> (&Tree, &[u32]) {
        self.of(block, &self.numbers)
    }

    /// A block's tree, and the number of each node's first class.
    pub fn by_suits(&self, block: u32) -> (&Tree, &[u32]) {
        self.of(block, &self.places)
    }

    fn of<'a>(&'a self, block: u32, all: &'a [u32]) -> (&'a Tree, &'a [u32]) {
        let (tree, first) = self.blocks[block as usize];
        let tree = &self.trees[usize::from(tree)];
        (tree, &all[first as usize..][..tree.nodes.len()])
    }
}

/// The ways to choose so many cards from some kinds that never run out.
fn multisets(kinds: usize, cards: usize) -> u32 {
    binomial((kinds + cards).saturating_sub(1), cards) as u32
}

fn binomial(all: usize, chosen: usize) -> i64 {
    choose(all as u64, chosen as u64).expect("a hand is small") as i64
}

impl Tree {
    /// The tree of a block with so many cards in each row, of which the first `naturals` have suits.
    fn new(cards: &[u8], naturals: usize, shapes: &mut Shapes) -> Self {
        let plain = shapes.patterns(&cards[..naturals]).holdings(naturals < cards.len()).next();
        let plain_classes = plain.map_or(0, |(_, classes)| classes.len());
        let mut tree = Self { plain_classes, ..Self::default() };
        tree.grow(cards, cards.to_vec(), 0, naturals, shapes);
        assert!(tree.scales.len() <= CELLS);
        tree.list_terms();
        tree
    }

    /// Adds a node, and below it those that lack cards of the rows from `first_row` on.
    fn grow(
        &mut self,
        whole: &[u8],
        cards: Vec<u8>,
        first_row: usize,
        naturals: usize,
        shapes: &mut Shapes,
    ) {
        let patterns_of = |cards: &[u8], shapes: &mut Shapes| {
            let shape: Vec<u8> = cards[..naturals].iter().copied().filter(|&n| n > 0).collect();
            shapes.patterns(&shape)
        };
        let (patterns, first) = (patterns_of(&cards, shapes), self.scales.len());
        let rows: Vec<u8> =
            (0..).zip(&cards).flat_map(|(row, &n)| repeat_n(row, n.into())).collect();
        let sign = if rows.len().is_multiple_of(2) { 1 } else { -1 };
        self.scales
            .extend(patterns.sizes.iter().map(|&size| sign * RENAMINGS as i32 / i32::from(size)));
        let subsets =
            whole.iter().zip(&cards).map(|(&all, &n)| binomial(all.into(), n.into())).product();
        let colourings: i64 = patterns.sizes.iter().copied().map(i64::from).sum();
        let share = i64::from(sign) * subsets * COLOURINGS / colourings;
        self.nodes.push(Node { rows, cells: first..self.scales.len(), subsets, share });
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
                self.grow(whole, left, row + 1, naturals, shapes);
            }
        }
    }

    fn list_terms(&mut self) {
        let mut below: Vec<Vec<u16>> = (0..self.scales.len() as u16).map(|at| vec![at]).collect();
        for &[parent, child] in self.edges.iter().rev() {
            let (above, rest) = below.split_at_mut(child.into());
            above[usize::from(parent)].extend(&rest[0]);
        }
        let patterns = |(at, node): (u8, &Node)| (0..node.cells.len() as u16).map(move |p| (at, p));
        let places: Vec<_> = (0..).zip(&self.nodes).flat_map(patterns).collect();
        self.plain_hands = vec![0; self.scales.len()];
        for (class, cells) in below.iter_mut().enumerate().take(self.nodes[0].cells.len()) {
            cells.sort_unstable();
            let terms = cells.chunk_by(|a, b| a == b).map(|alike| {
                let (cell, subsets) = (usize::from(alike[0]), alike.len() as u8);
                let hands = i32::from(subsets) * self.scales[cell] / self.scales[class].abs();
                self.plain_hands[cell] += if class < self.plain_classes { hands } else { 0 };
                Term { node: places[cell].0, pattern: places[cell].1, subsets, hands: hands as i16 }
            });
            self.terms.push(terms.collect());
        }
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
