//! Two-player zero-sum games in sequence form (Koller, Megiddo and von Stengel, 1994).
//!
//! A game is a [`Space`] of strategies for each player, and an [`Operator`] that gives payoffs.

mod operator;
mod space;
mod sparse;

pub(crate) use operator::check_sequences;
pub use operator::{Operator, Player};
pub use space::{BestReply, Restriction, Space};
pub use sparse::SparseMatrix;

/// An action at an information set. With perfect recall it names the player's whole path there.
pub type Sequence = u32;
