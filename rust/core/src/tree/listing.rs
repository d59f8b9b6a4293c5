//! Builds a tree from lists that a program has made.

use std::mem::take;

use super::{Fault, Node, Tree, TreeBuilder};
use crate::error::ensure;
use crate::{Error, RBig, Result, Watch};

/// The parts of a tree, not yet checked. Its author keeps the names of sets and actions.
#[derive(Debug)]
pub struct Listing {
    /// Depth first, each parent before its children.
    pub nodes: Vec<Node>,
    /// The number of actions at each of a player's sets. A set comes after those that lead to it.
    pub actions: [Vec<usize>; 2],
    /// The results of each move of chance, with their probabilities.
    pub lotteries: Vec<Vec<(String, RBig)>>,
    /// What each player wins at a leaf.
    pub payoffs: Vec<[RBig; 2]>,
}

impl Listing {
    /// The tree, if the parts make one in which recall is perfect.
    pub fn build(self, watch: &Watch) -> Result<Tree> {
        let Self { nodes, mut actions, lotteries, payoffs } = self;
        ensure!(!actions.concat().contains(&0), Invalid, "a set has no actions");
        let mut builder = TreeBuilder::default();
        let lottery_count = lotteries.len();
        for results in lotteries {
            builder.lottery(results).map_err(explain)?;
        }
        watch.begin(nodes.len());
        for (at, node) in nodes.into_iter().enumerate() {
            watch.advance(1)?;
            let added = match node {
                Node::Chance(lottery) if (lottery as usize) < lottery_count => {
                    builder.chance(lottery, None)
                }
                Node::Leaf(leaf) if (leaf as usize) < payoffs.len() => {
                    builder.leaf(Some(&payoffs[leaf as usize])).map(drop)
                }
                Node::Move(player, set) if (set as usize) < actions[player.index()].len() => {
                    let count = take(&mut actions[player.index()][set as usize]);
                    let unnamed = (count > 0).then(|| vec![""; count]);
                    builder.choice(player, set.into(), "", unnamed.as_deref(), None, at)
                }
                _ => return Err(Error::Invalid(format!("node {at} is not among those listed"))),
            };
            added.map_err(explain)?;
        }
        let mut tree = builder.finish().map_err(explain)?;
        ensure!(actions.concat().iter().all(|&left| left == 0), Invalid, "a set has no node");
        tree.index_sets_by_number()?;
        Ok(tree)
    }
}

impl Tree {
    /// Gives each set its number as its index. The numbers must be those from 0 up.
    fn index_sets_by_number(&mut self) -> Result<()> {
        for node in &mut self.nodes {
            if let Node::Move(player, index) = node {
                *index = self.sets[player.index()][*index as usize].number as u32;
            }
        }
        for sets in &mut self.sets {
            let mut sequences = vec![0; sets.last().map_or(0, |set| set.end() as usize)];
            let mut next = 0;
            sets.sort_by_key(|set| set.number);
            for set in sets.iter_mut() {
                (set.first..set.end())
                    .zip(next..)
                    .for_each(|(old, new)| sequences[old as usize] = new);
                set.first = next;
                next = set.end();
            }
            for set in sets {
                set.parent = set.parent.map(|parent| sequences[parent as usize]);
                ensure!(set.parent < Some(set.first), Invalid, "a set comes before its parent");
            }
        }
        Ok(())
    }
}

fn explain(fault: Fault) -> Error {
    Error::Invalid(match fault {
        Fault::NoActions { .. } | Fault::OtherActions { .. } => "a set has no actions".into(),
        Fault::ImperfectRecall { player, .. } => format!(
            "imperfect recall: player {} comes to one information set by different moves of his own",
            player.index()
        ),
        Fault::NegativeProbability | Fault::ChanceSum(_) => {
            "the probabilities of chance must be positive and add up to 1".into()
        }
        Fault::NodeCount => "the nodes do not make one whole tree".into(),
        Fault::Limit(error) => return error,
    })
}
