//! Readers for Gambit's `.efg` game trees and `.nfg` payoff tables.
//!
//! They take two-player games, and trees only with perfect recall. Every number is
//! exact, every refusal names its line and column, and nothing recurses.

mod efg;
mod lexer;
mod nfg;
mod number;

pub use efg::{TreeFile, read_efg};
pub use nfg::{TableFile, read_nfg};

use crate::RBig;
use lexer::Lexer;

/// What the two payoffs add up to, wherever a game can end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sum {
    /// They always add up to this.
    Constant(RBig),
    /// They do not, as these words about two places in the file show.
    Varies(String),
}

/// Finds the [`Sum`] of a game from one pair of payoffs after another.
#[derive(Default)]
struct Sums {
    /// The first sum, and where it was written.
    first: Option<(RBig, usize)>,
    difference: Option<String>,
}

impl Sums {
    fn note(&mut self, lexer: &Lexer, at: usize, [first, second]: &[RBig; 2]) {
        if self.difference.is_none() {
            let sum = first + second;
            let (usual, seen_at) = self.first.get_or_insert_with(|| (sum.clone(), at));
            self.difference = (*usual != sum).then(|| {
                let [usual, sum] = [&*usual, &sum].map(number::brief);
                let [there, here] = [*seen_at, at].map(|at| lexer.place(at));
                format!("the payoffs add up to {usual} at {there}, and to {sum} at {here}")
            });
        }
    }

    fn finish(self) -> Sum {
        let constant = || Sum::Constant(self.first.unwrap_or_default().0);
        self.difference.map_or_else(constant, Sum::Varies)
    }
}
