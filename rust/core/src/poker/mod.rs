//! Pai Gow Poker: each player sets seven cards as a five-card *high* and a two-card *low*.
//!
//! Suits break no ties, so hands that differ only by a renaming of suits play alike. They make one
//! *class*, which is an information set. A *block* is the classes that have the same ranks, and a
//! *holding* is those of a block that have the same flush, or none. The settings of a hand depend
//! only on its holding, but their payoffs depend on every card that the opponent cannot have.

mod apart;
mod by_ranks;
mod by_suits;
mod cards;
mod contenders;
mod deck;
mod game;
mod groups;
mod guess;
mod house_ways;
mod patterns;
mod ranking;
mod subsets;
mod survey;
mod sweep;

pub use cards::Card;
pub use deck::{Deck, Holding};
pub use game::PaiGowPoker;
pub use house_ways::HouseWay;
pub use ranking::{Category, Setting, Wheel};
pub use survey::Leak;

/// The cards in a hand.
pub const HAND_SIZE: usize = 7;
/// The ways to choose the two cards of a low.
const MOST_SETTINGS: usize = 21;
const SUITS: usize = 4;
/// The ways to rename the suits, which is also the most hands that a class has.
const RENAMINGS: usize = 24;
