//! Builds a tree from lists that a program has made.

use super::{Fault, Node, Tree, TreeBuilder};
use crate::error::ensure;
use crate::{Error, RBig, Result, Watch};

/// The parts of a zero-sum tree, not yet checked. Its author keeps the names of sets and actions.
#[derive(Debug)]
pub struct Listing {
    /// Depth first, each parent before its children.
    pub nodes: Vec<Node>,
    /// The number of actions at each of a player's sets, in the order that they are first met.
    pub actions: [Vec<usize>; 2],
    /// The results of each move of chance, with their probabilities.
    pub lotteries: Vec<Vec<(String, RBig)>>,
    /// What the first player wins at a leaf.
    pub payoffs: Vec<RBig>,
}

impl Listing {
    /// The tree, if the parts make one in which recall is perfect.
    pub fn build(self, watch: &Watch) -> Result<Tree> {
        let Self { nodes, actions, lotteries, payoffs } = self;
        let mut builder = TreeBuilder::default();
        let lottery_count = lotteries.len();
        for results in lotteries {
            builder.lottery(results).map_err(explain)?;
        }
        let payoffs: Vec<_> = payoffs.into_iter().map(|won| [won.clone(), -won]).collect();
        let mut met = [0; 2];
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
                Node::Move(player, set)
                    if (set as usize)
                        < actions[player.index()].len().min(met[player.index()] + 1) =>
                {
                    let (own, index) = (player.index(), set as usize);
                    let unnamed = (index == met[own]).then(|| vec![""; actions[own][index]]);
                    met[own] = met[own].max(index + 1);
                    builder.choice(player, set.into(), "", unnamed.as_deref(), None, at)
                }
                _ => return Err(Error::Invalid(format!("node {at} is not among those listed"))),
            };
            added.map_err(explain)?;
        }
        ensure!(met == actions.each_ref().map(Vec::len), Invalid, "a set is not in the tree");
        builder.finish().map_err(explain)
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
