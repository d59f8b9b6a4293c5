//! Game trees with perfect recall: how one is built, and its sequence form.

mod allowance;
mod builder;
mod explorer;
mod form;
mod listing;

pub(crate) use allowance::Allowance;
pub use builder::{Fault, Origin, TreeBuilder};
pub use explorer::{Explorer, NamedSet, Step};
pub use form::{Fractions, TreeForm};
pub use listing::Listing;

use crate::RBig;
use crate::sequence_form::{Player, Sequence};

/// A node, with its index in the list of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Node {
    /// One of [`Tree::lotteries`].
    Chance(u32),
    /// One of the player's [`Tree::sets`].
    Move(Player, u32),
    /// One of [`Tree::payoffs`].
    Leaf(u32),
}

/// The nodes that a player cannot tell apart.
#[derive(Debug, Clone)]
pub struct InformationSet {
    /// The number that its author gave it.
    pub number: u64,
    /// Its name, which may be empty or repeated.
    pub name: String,
    /// The names of its actions, which may also be empty or repeated.
    pub actions: Vec<String>,
    first: Sequence,
    parent: Option<Sequence>,
}

impl InformationSet {
    fn end(&self) -> Sequence {
        self.first + self.actions.len() as Sequence
    }
}

/// A move of chance.
#[derive(Debug, Clone)]
pub struct Lottery {
    /// The names of its results.
    pub actions: Vec<String>,
    /// Their probabilities, which add up to 1.
    pub probabilities: Vec<RBig>,
}

/// A two-player game, which only a [`TreeBuilder`] makes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tree {
    /// Depth first, each parent before its children.
    pub nodes: Vec<Node>,
    /// Each player's information sets. A set comes after those that lead to it.
    pub sets: [Vec<InformationSet>; 2],
    /// The moves of chance.
    pub lotteries: Vec<Lottery>,
    /// Both players' payoffs at a leaf, with all that was paid on the way. No pair is listed twice.
    pub payoffs: Vec<[RBig; 2]>,
}
