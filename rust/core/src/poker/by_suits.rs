//! Exact counts, with every card removed.
//!
//! One vector passes down a block's [tree](super::subsets) to add many of its classes to the totals,
//! and one passes up to read them, in about 20 steps a class. A class that is alone takes 128.

use std::sync::Mutex;

use super::RENAMINGS;
use super::deck::Deck;
use super::groups::Groups;
use super::subsets::{CELLS, MANY_BLOCKS, Subsets, Term, Tree, locked};
use super::sweep::{Count, Step, sweep};
use crate::{Result, Watch};

/// To visit a total for one class takes about as long as this many edges of a tree.
const EDGES_A_TERM: usize = 2;

/// The count for one hand of each own class. Own settings are stronger by `bonus`.
pub(super) fn count_by_suits(
    deck: &Deck,
    count: Count,
    [own, opposing]: [&Groups; 2],
    bonus: u8,
    watch: &Watch,
) -> Result<Vec<i32>> {
    let (subsets, mut counts) = (deck.subsets(), vec![0; own.len()]);
    let sums: Vec<_> = own.parts(&mut counts).map(Mutex::new).collect();
    sweep(count, [&own.groups, &opposing.groups], bonus, watch, |pass| {
        subsets.totals_by_suits.lend(|counts| {
            let mut totals = Totals { subsets, counts, cells: [0; CELLS], added: vec![] };
            pass.walk(|step| match step {
                Step::Add(group) => totals.add(group.block, opposing.classes(group), group.weight),
                Step::Read(at, group) => {
                    totals.read(group.block, own.classes(group), &mut locked(&sums[at]))
                }
            })?;
            totals.clear();
            Ok(())
        })
    })?;
    drop(sums);
    Ok(counts)
}

/// For each class of subsets, the opposing hands so far that hold one of them, with its sign.
///
/// Sums may wrap on the way, since only the counts that are read must fit.
struct Totals<'a> {
    subsets: &'a Subsets,
    counts: &'a mut [i32],
    cells: [i32; CELLS],
    /// The blocks whose totals must be cleared.
    added: Vec<u32>,
}

impl Totals<'_> {
    /// Counts the hands of some classes of a block, in ascending order, each `times` times.
    fn add(&mut self, block: u32, classes: &[u16], times: i32) {
        let (tree, places) = self.subsets.by_suits(block);
        self.added.push(block);
        let are_plain = classes.len() == tree.plain_classes
            && classes.last().is_some_and(|&last| usize::from(last) < tree.plain_classes);
        if are_plain && times == 1 {
            add_cells(self.counts, tree, places, &tree.plain_hands);
        } else if pays_for(tree, classes) {
            pass_down(&mut self.cells, tree, classes, times);
            add_cells(self.counts, tree, places, &self.cells);
        } else {
            add_singly(self.counts, tree, places, classes, times);
        }
    }

    /// For one hand of each of some classes, adds the counted hands that share no card with it.
    fn read(&mut self, block: u32, classes: &[u16], sums: &mut [i32]) {
        let (tree, places) = self.subsets.by_suits(block);
        let each = classes.iter().zip(sums);
        if pays_for(tree, classes) {
            pass_up(&mut self.cells, tree, places, self.counts);
            each.for_each(|(&class, sum)| *sum = sum.wrapping_add(self.cells[cell(class)]));
        } else {
            each.for_each(|(&class, sum)| {
                *sum = sum.wrapping_add(read_singly(
                    self.counts,
                    &tree.terms[usize::from(class)],
                    places,
                ))
            });
        }
    }

    fn clear(mut self) {
        self.added.sort_unstable();
        self.added.dedup();
        let mut nodes = usize::MAX;
        if self.added.len() > MANY_BLOCKS {
            // The classes of whole hands come last, and the first of them has the lowest ranks.
            self.counts[..self.subsets.by_suits(0).1[0] as usize].fill(0);
            nodes = 1;
        }
        for (tree, places) in self.added.iter().map(|&block| self.subsets.by_suits(block)) {
            for (node, &place) in tree.nodes.iter().zip(places).take(nodes) {
                self.counts[place as usize..][..node.cells.len()].fill(0);
            }
        }
    }
}

/// Whether some classes are done sooner together than one by one.
fn pays_for(tree: &Tree, classes: &[u16]) -> bool {
    classes.len() * tree.nodes.len() * EDGES_A_TERM > tree.edges.len() + tree.scales.len()
}

/// Makes each cell what some classes add to its total.
fn pass_down(cells: &mut [i32; CELLS], tree: &Tree, classes: &[u16], times: i32) {
    // At first a cell counts the pairs of a hand and a subset of that pattern.
    cells[..tree.scales.len()].fill(0);
    for class in classes.iter().copied().map(usize::from) {
        cells[class] = times * RENAMINGS as i32 / tree.scales[class].abs();
    }
    for &[parent, child] in &tree.edges {
        cells[cell(child)] = cells[cell(child)].wrapping_add(cells[cell(parent)]);
    }
    for (pairs, &scale) in cells.iter_mut().zip(&tree.scales) {
        *pairs = pairs.wrapping_mul(scale) / RENAMINGS as i32;
    }
}

fn add_cells(counts: &mut [i32], tree: &Tree, places: &[u32], cells: &[i32]) {
    for (node, &place) in tree.nodes.iter().zip(places) {
        let each = counts[place as usize..].iter_mut().zip(&cells[node.cells.clone()]);
        each.for_each(|(total, &hands)| *total = total.wrapping_add(hands));
    }
}

fn add_singly(counts: &mut [i32], tree: &Tree, places: &[u32], classes: &[u16], times: i32) {
    for &class in classes {
        for term in &tree.terms[usize::from(class)] {
            let total = &mut counts[place(term, places)];
            *total = total.wrapping_add(times.wrapping_mul(term.hands.into()));
        }
    }
}

/// Makes each cell the sum of the totals of all its subsets that are below it in the tree.
fn pass_up(cells: &mut [i32; CELLS], tree: &Tree, places: &[u32], counts: &[i32]) {
    for (node, &place) in tree.nodes.iter().zip(places) {
        cells[node.cells.clone()].copy_from_slice(&counts[place as usize..][..node.cells.len()]);
    }
    for &[parent, child] in tree.edges.iter().rev() {
        cells[cell(parent)] = cells[cell(parent)].wrapping_add(cells[cell(child)]);
    }
}

fn read_singly(counts: &[i32], terms: &[Term], places: &[u32]) -> i32 {
    let count = |term: &Term| counts[place(term, places)].wrapping_mul(term.subsets.into());
    terms.iter().map(count).fold(0, i32::wrapping_add)
}

fn place(term: &Term, places: &[u32]) -> usize {
    places[usize::from(term.node)] as usize + usize::from(term.pattern)
}

fn cell(number: u16) -> usize {
    usize::from(number) % CELLS
}
