//! The Erdős–Szekeres permutation game, on the board of Lara Pudwell (arXiv 2411.17875).
//!
//! A position is a staircase of eliminated cells, given by its row lengths. A move lengthens one
//! row or one column, and whoever fills the board wins. A *P-position* is lost for the mover.
//!
//! - [`search`] finds the P-positions: by a [`sweep`], or on a very thin board by a [`sieve`].
//! - [`plain`] goes one position at a time. It checks those two, and finds lengths and nimbers.
//! - [`classes`] looks for a strategy that wins at every width.
//! - [`deck`] solves the game with finitely many cards.

mod board;
pub mod classes;
pub mod deck;
pub mod plain;
pub mod search;
pub mod sieve;
pub mod sweep;
mod table;

pub use board::Board;
pub use table::{Census, Table};
