//! The Erdős–Szekeres permutation game, on the board of Lara Pudwell (arXiv 2411.17875).
//!
//! A position is a staircase of eliminated cells, given by its row lengths. A move lengthens one
//! row or one column, and whoever fills the board wins. A *P-position* is lost for the mover.
//!
//! - [`search`] finds the P-positions: by a [`sweep`], or on a [`thin`] board row by row.
//! - [`plain`] goes one position at a time. It checks those two, and finds lengths and nimbers.
//! - [`referee`] checks a saved set of P-positions, with no code from the searches.
//! - [`classes`] looks for a strategy that wins at every width.
//! - [`deck`] solves the game with finitely many cards.

mod board;
pub mod classes;
pub mod deck;
pub mod plain;
pub mod referee;
pub mod search;
pub mod sweep;
mod table;
pub mod thin;

pub use board::Board;
pub use table::{Census, Table};
