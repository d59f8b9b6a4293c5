//! Builds a tree node by node. It numbers the information sets, and checks that recall is perfect.

use std::collections::HashMap;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Allowance, InformationSet, Lottery, Node, Tree};
use crate::sequence_form::{Player, Sequence};
use crate::{Error, RBig};

/// Where a node came from, in the caller's own terms, such as a place in a file.
pub type Origin = usize;

/// Why a node does not fit the tree. The caller knows where it came from, and words the message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The first node of an information set names no actions.
    NoActions {
        /// The caller's number for the set.
        number: u64,
    },
    /// The information set had other actions at its first node.
    OtherActions {
        /// The caller's number for the set.
        number: u64,
        /// The set's first node.
        earlier: Origin,
    },
    /// The player came to the first node of this information set by other moves of his own.
    ImperfectRecall {
        /// The player who forgets.
        player: Player,
        /// The caller's number for the set.
        number: u64,
        /// The set's name.
        name: String,
        /// The set's first node.
        earlier: Origin,
    },
    /// A probability is below zero.
    NegativeProbability,
    /// The probabilities of a lottery add up to this, which is not 1.
    ChanceSum(RBig),
    /// A node was added to a complete tree, or an incomplete tree was finished.
    NodeCount,
    /// The exact numbers have outgrown their limit.
    Limit(Error),
}

/// What the way from the root to a node has brought.
#[derive(Debug, Clone, Default)]
struct Path {
    payoffs: [RBig; 2],
    /// Each player's last action.
    last: [Option<Sequence>; 2],
}

/// A node that still lacks some of its children.
#[derive(Debug)]
struct Open {
    node: Node,
    path: Path,
    children_begun: usize,
}

/// Takes the nodes of a tree depth first, each parent before its children. Nothing recurses.
///
/// Any node may pay something, which is added to every leaf below it. After a [`Fault`] from a
/// node, the builder is of no further use.
///
/// ```
/// use blockgames_core::sequence_form::Player;
/// use blockgames_core::tree::TreeBuilder;
///
/// let mut builder = TreeBuilder::default();
/// builder.choice(Player::First, 1, "", Some(&["stay", "go"]), None, 0).unwrap();
/// builder.leaf(None).unwrap();
/// builder.leaf(Some(&[3.into(), 2.into()])).unwrap();
/// assert_eq!(builder.finish().unwrap().payoffs[1], [3.into(), 2.into()]);
/// ```
#[derive(Debug, Default)]
pub struct TreeBuilder {
    nodes: Vec<Node>,
    sets: [Vec<InformationSet>; 2],
    lotteries: Vec<Lottery>,
    payoffs: IndexSet<[RBig; 2], FxBuildHasher>,
    /// By the caller's number for a set, our index and its first node.
    known: [HashMap<u64, (u32, Origin)>; 2],
    open: Vec<Open>,
    allowance: Allowance,
}

impl TreeBuilder {
    /// Whether every node has all its children.
    pub fn is_complete(&self) -> bool {
        self.open.is_empty() && !self.nodes.is_empty()
    }

    /// Checks a lottery, and returns the index by which moves of [`chance`](Self::chance) use it.
    pub fn lottery(&mut self, results: Vec<(String, RBig)>) -> Result<u32, Fault> {
        let (actions, probabilities): (_, Vec<_>) = results.into_iter().unzip();
        let mut sum = RBig::ZERO;
        for probability in &probabilities {
            if *probability < RBig::ZERO {
                return Err(Fault::NegativeProbability);
            }
            sum += probability;
            self.allowance.spend(&sum).map_err(Fault::Limit)?;
        }
        if !sum.is_one() {
            return Err(Fault::ChanceSum(sum));
        }
        self.lotteries.push(Lottery { actions, probabilities });
        Ok(self.lotteries.len() as u32 - 1)
    }

    /// Adds a move of chance. Panics unless [`lottery`](Self::lottery) gave the index.
    pub fn chance(&mut self, lottery: u32, pays: Option<&[RBig; 2]>) -> Result<(), Fault> {
        assert!((lottery as usize) < self.lotteries.len(), "the lottery is not defined");
        let path = self.arrive(pays)?;
        self.branch(Node::Chance(lottery), path);
        Ok(())
    }

    /// Adds a move of `player`, who cannot tell apart the nodes that have the same `number`.
    ///
    /// The first such node gives the set its name and its actions. The others may leave them out.
    pub fn choice(
        &mut self,
        player: Player,
        number: u64,
        name: &str,
        actions: Option<&[impl AsRef<str>]>,
        pays: Option<&[RBig; 2]>,
        origin: Origin,
    ) -> Result<(), Fault> {
        let path = self.arrive(pays)?;
        let own = player.index();
        let (sets, parent) = (&mut self.sets[own], path.last[own]);
        let names = actions.map(|actions| actions.iter().map(AsRef::as_ref));
        let index = if let Some(&(index, earlier)) = self.known[own].get(&number) {
            let set = &sets[index as usize];
            if names.is_some_and(|names| names.ne(&set.actions)) {
                return Err(Fault::OtherActions { number, earlier });
            }
            // The last action names its own set, whose parent was checked, and so the whole path.
            if set.parent != parent {
                let name = set.name.clone();
                return Err(Fault::ImperfectRecall { player, number, name, earlier });
            }
            index
        } else {
            let actions: Vec<_> = names.into_iter().flatten().map(String::from).collect();
            if actions.is_empty() {
                return Err(Fault::NoActions { number });
            }
            let (index, first) = (sets.len() as u32, sets.last().map_or(0, InformationSet::end));
            sets.push(InformationSet { number, name: name.into(), actions, first, parent });
            self.known[own].insert(number, (index, origin));
            index
        };
        self.branch(Node::Move(player, index), path);
        Ok(())
    }

    /// Adds the end of a play, and returns what each player has been paid in all.
    pub fn leaf(&mut self, pays: Option<&[RBig; 2]>) -> Result<&[RBig; 2], Fault> {
        let path = self.arrive(pays)?;
        let (index, _) = self.payoffs.insert_full(path.payoffs);
        self.nodes.push(Node::Leaf(index as u32));
        Ok(&self.payoffs[index])
    }

    /// The tree, which must be complete.
    pub fn finish(self) -> Result<Tree, Fault> {
        if !self.is_complete() {
            return Err(Fault::NodeCount);
        }
        let Self { nodes, sets, lotteries, payoffs, .. } = self;
        Ok(Tree { nodes, sets, lotteries, payoffs: payoffs.into_iter().collect() })
    }

    fn branch(&mut self, node: Node, path: Path) {
        self.nodes.push(node);
        self.open.push(Open { node, path, children_begun: 0 });
    }

    /// The path to the next node, with what that node pays.
    fn arrive(&mut self, pays: Option<&[RBig; 2]>) -> Result<Path, Fault> {
        let mut path = if self.nodes.is_empty() { Path::default() } else { self.next_child()? };
        for (player, payoff) in path.payoffs.iter_mut().enumerate() {
            if let Some(pays) = pays {
                *payoff += &pays[player];
            }
            self.allowance.spend(payoff).map_err(Fault::Limit)?;
        }
        Ok(path)
    }

    /// Steps down from the deepest open node, and closes it if this child is its last.
    fn next_child(&mut self) -> Result<Path, Fault> {
        let parent = self.open.last_mut().ok_or(Fault::NodeCount)?;
        let mut path = parent.path.clone();
        let children = match parent.node {
            Node::Chance(lottery) => self.lotteries[lottery as usize].actions.len(),
            Node::Move(player, set) => {
                let set = &self.sets[player.index()][set as usize];
                path.last[player.index()] = Some(set.first + parent.children_begun as Sequence);
                set.actions.len()
            }
            Node::Leaf(_) => unreachable!("a leaf is never open"),
        };
        parent.children_begun += 1;
        if parent.children_begun == children {
            self.open.pop();
        }
        Ok(path)
    }
}
