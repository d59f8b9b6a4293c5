//! Methods that see a game only through its [sequence form](crate::sequence_form).

mod dominance;
mod settle;

pub use dominance::{Cell, DominanceTest, Rows, undominated};
pub use settle::{Payoffs, Shortcuts, settle_hands};
