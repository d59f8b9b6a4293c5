//! Two-player zero-sum games in sequence form (Koller, Megiddo and von Stengel, 1994).
//!
//! A game is a [`Space`] of strategies for each player, and an [`Operator`] that gives payoffs.

mod float_lines;
mod operator;
mod plan;
mod product_sum;
mod space;
mod sparse;
mod wholes;

pub(crate) use float_lines::FloatLines;
pub use operator::{Operator, Player};
pub(crate) use operator::{check_sequences, float_shift, largest, ones, to_float};
pub use plan::Plan;
pub use space::{BestReply, Restriction, Space};
pub use sparse::SparseMatrix;
pub use wholes::Wholes;

/// An action at an information set. With perfect recall it names the player's whole path there.
pub type Sequence = u32;
