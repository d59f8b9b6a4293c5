//! Three-card endings in one suit, such as Alan Truscott's (Bridge World, 1988).
//!
//! Twelve cards are in play, numbered from the lowest. Dummy (North) has three, and the other nine
//! are dealt to East, South and West. East leads. The payoff is the tricks that declarer wins.
//!
//! - [`Position`] has the rules, and double-dummy play.
//! - [`Tree`] is every play of some deals, less the cards that are never better than another.
//! - [`Reduced`] is what remains, in sequence form.
//! - [`Play`] is one side's strategy, with the exact best reply to it among all cards.

mod play;
mod position;
mod reduced;
mod tree;

pub use play::Play;
pub use position::{Card, Cards, Knowledge, Position, Side};
pub use reduced::{Choice, Leaf, Reduced};
pub use tree::Tree;
