//! Methods that see a game only through its [sequence form](crate::sequence_form).

mod anchor;
mod dominance;
mod settle;
mod subgame;

pub use anchor::Anchor;
pub use dominance::{Cell, DominanceTest, Rows, undominated};
pub use settle::{Payoffs, Resumption, Rough, Shortcuts, settle_hands};
pub use subgame::Subgame;
