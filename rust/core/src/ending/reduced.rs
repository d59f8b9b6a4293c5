//! The pruned ending in sequence form, with defenders who see every card once the lead is made.
//!
//! Such a defence has perfect recall, which two real defenders taken as one player do not. Each of
//! its choices carries what the defender really knows, so a legal defence can be told from others.

use rustc_hash::FxHashMap;

use super::{Cards, Knowledge, Side, Tree};
use crate::sequence_form::Sequence;

/// An information set that has a choice. Its sequences follow those of the set before, in the
/// order of its cards from the lowest.
#[derive(Debug, Clone, Copy)]
pub struct Choice {
    /// What the mover sees at the table.
    pub knowledge: Knowledge,
    /// The cards that pruning left.
    pub cards: Cards,
    /// The side's own last choice.
    pub parent: Option<Sequence>,
}

/// Where declarer's tricks are settled.
#[derive(Debug, Clone, Copy)]
pub struct Leaf {
    /// The deal's place in the tree's list.
    pub deal: usize,
    /// The last sequence of declarer, and of the defence.
    pub sequences: [Sequence; 2],
    /// Declarer's tricks.
    pub tricks: u8,
}

/// The sets of declarer and of the defence, and the leaves.
#[derive(Debug, Clone, Default)]
pub struct Reduced {
    /// Parents come before their children.
    pub choices: [Vec<Choice>; 2],
    /// In the order of the deals.
    pub leaves: Vec<Leaf>,
}

impl Reduced {
    /// Leaves out the moves that are forced, and the plays that cannot change the result.
    pub fn new(tree: &Tree) -> Self {
        let mut walk = Walk {
            tree,
            reduced: Self::default(),
            sequences: [0; 2],
            firsts: FxHashMap::default(),
        };
        for deal in 0..tree.deals.len() {
            walk.visit(deal, deal, [None; 2]);
        }
        walk.reduced
    }
}

struct Walk<'a> {
    tree: &'a Tree,
    reduced: Reduced,
    sequences: [Sequence; 2],
    /// The first sequence of each choice, by its set in the tree and any deal that the mover sees.
    firsts: FxHashMap<(u32, Option<usize>), Sequence>,
}

impl Walk<'_> {
    fn visit(&mut self, node: usize, deal: usize, last: [Option<Sequence>; 2]) {
        let at = self.tree.nodes[node];
        if let [Some(first), Some(second)] = last
            && at.tricks[0] == at.tricks[1]
        {
            let leaf = Leaf { deal, sequences: [first, second], tricks: at.tricks[0] };
            return self.reduced.leaves.push(leaf);
        }
        let set = &self.tree.sets[at.set as usize];
        let side = set.side as usize;
        let first = (set.alive.count_ones() > 1).then(|| {
            let seen = (set.side == Side::Defence && last[side].is_some()).then_some(deal);
            *self.firsts.entry((at.set, seen)).or_insert_with(|| {
                let choice =
                    Choice { knowledge: set.knowledge, cards: set.alive, parent: last[side] };
                self.reduced.choices[side].push(choice);
                self.sequences[side] += set.alive.count_ones();
                self.sequences[side] - set.alive.count_ones()
            })
        });
        for (offset, (_, _, child)) in (0..).zip(self.tree.children(node)) {
            let mut last = last;
            last[side] = first.map(|first| first + offset).or(last[side]);
            self.visit(child, deal, last);
        }
    }
}
