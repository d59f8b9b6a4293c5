//! The algorithms of `blockgames`.
//!
//! - [`betting`]: games of private hands and one tree of moves, such as a round of poker.
//! - [`bridge`] and [`bidding`]: exact sets of bridge hands, dealing, and bidding systems.
//! - [`deck`]: the hands of a deck with repeated kinds, and how often two hands are dealt together.
//! - [`ending`]: three-card bridge endings in one suit.
//! - [`es`]: the Erdős–Szekeres permutation game.
//! - [`poker`]: Pai Gow Poker, with hands up to a renaming of suits.
//! - [`programs`]: exact linear systems and linear programs.
//! - [`sequence_form`]: strategy spaces, and the payoff operator through which every game is seen.
//! - [`solvers`]: what is done with any such game: finding an equilibrium, and dominance.
//! - [`showdown`]: games in which each player sets a hand and the settings meet place by place.
//! - [`tree`] and [`formats`]: game trees, and the files that they come in.
//!
//! Nothing here starts a thread. Work is shared among the threads of the rayon pool that the caller
//! is in, and no result depends on their number.

pub mod betting;
pub mod bidding;
pub mod bridge;
pub mod deck;
pub mod ending;
mod error;
pub mod es;
pub mod formats;
pub mod poker;
pub mod programs;
pub mod sequence_form;
pub mod showdown;
pub mod solvers;
mod threads;
pub mod tree;
mod watch;

pub use dashu_int::IBig;
pub use dashu_ratio::RBig;
pub use error::{Error, Result};
pub use watch::Watch;
