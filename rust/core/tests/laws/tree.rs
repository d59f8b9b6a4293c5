use std::collections::HashMap;

use blockgames_core::RBig;
use blockgames_core::sequence_form::Player;
use blockgames_core::tree::{Fault, Node, TreeBuilder};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

const DEPTH: usize = 3;

/// A full binary tree, whose nodes are numbered from 1 as in a heap.
struct Drawn {
    /// The mover at each inner node, and his number for its set.
    moves: Vec<(usize, u64)>,
    pays: Vec<(i8, i8)>,
}

impl Drawn {
    fn add(&self, node: usize, builder: &mut TreeBuilder) -> Result<(), Fault> {
        let pays = [self.pays[node].0, self.pays[node].1].map(RBig::from);
        let Some(&(player, set)) = self.moves.get(node) else {
            return builder.leaf(Some(&pays)).map(drop);
        };
        builder.choice(Player::BOTH[player], set, "", Some(&["l", "r"]), Some(&pays), node)?;
        self.add(2 * node, builder)?;
        self.add(2 * node + 1, builder)
    }

    /// By the definition: all the nodes of a set follow the same list of its player's own moves.
    fn has_perfect_recall(&self) -> bool {
        let mut histories = HashMap::new();
        (1..self.moves.len()).all(|node| {
            let steps = to_root(node).filter(|&at| at > 1).map(|at| (self.moves[at / 2], at % 2));
            let own: Vec<_> = steps.filter(|(set, _)| set.0 == self.moves[node].0).collect();
            *histories.entry(self.moves[node]).or_insert(own.clone()) == own
        })
    }

    fn paid_at(&self, leaf: usize) -> [RBig; 2] {
        let on_the_way = to_root(leaf).map(|at| self.pays[at]);
        let add = |[a, b]: [i32; 2], (x, y): (i8, i8)| [a + i32::from(x), b + i32::from(y)];
        on_the_way.fold([0, 0], add).map(RBig::from)
    }
}

fn to_root(node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&at| (at > 1).then_some(at / 2))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_tree_is_built_with_both_payoffs_exactly_when_recall_is_perfect(
        moves in vec((0..2_usize, 0..6_u64), 1 << DEPTH),
        pays in vec(any::<(i8, i8)>(), 2 << DEPTH),
    ) {
        let (drawn, mut builder) = (Drawn { moves, pays }, TreeBuilder::default());
        let added = drawn.add(1, &mut builder);
        if drawn.has_perfect_recall() {
            let paid: Vec<_> = (1 << DEPTH..2 << DEPTH).map(|leaf| drawn.paid_at(leaf)).collect();
            let tree = builder.finish().unwrap();
            let at_leaves = tree.nodes.iter().filter_map(|node| match *node {
                Node::Leaf(index) => Some(tree.payoffs[index as usize].clone()),
                _ => None,
            });
            prop_assert_eq!(at_leaves.collect::<Vec<_>>(), paid);
        } else {
            prop_assert!(matches!(added, Err(Fault::ImperfectRecall { .. })), "{:?}", added);
        }
    }
}

#[test]
fn a_tree_needs_just_as_many_nodes_as_its_branches() {
    let one_leaf_short = || {
        let mut builder = TreeBuilder::default();
        builder.choice(Player::First, 1, "", Some(&["l", "r"]), None, 0).unwrap();
        builder.leaf(None).unwrap();
        builder
    };
    assert_eq!(one_leaf_short().finish().unwrap_err(), Fault::NodeCount);
    let mut builder = one_leaf_short();
    builder.leaf(None).unwrap();
    assert_eq!(builder.leaf(None), Err(Fault::NodeCount));
}
