//! Readers for Gambit's `.efg` game trees and `.nfg` payoff tables.
//!
//! They take two-player constant-sum games, and trees only with perfect recall. Every number is
//! exact, every refusal names its line and column, and nothing recurses.

mod efg;
mod lexer;
mod nfg;
mod number;

pub use efg::{TreeFile, read_efg};
pub use nfg::{TableFile, read_nfg};

use crate::{RBig, Result};
use lexer::Lexer;

/// Checks that the two payoffs have the same sum wherever the game can end.
#[derive(Default)]
struct ConstantSum {
    first: Option<(RBig, usize)>,
}

impl ConstantSum {
    fn check(&mut self, lexer: &Lexer, at: usize, [first, second]: &[RBig; 2]) -> Result<()> {
        let sum = first + second;
        match &self.first {
            None => self.first = Some((sum, at)),
            Some((expected, seen_at)) if *expected != sum => {
                let (sum, expected) = (number::brief(&sum), number::brief(expected));
                return lexer.fail(
                    at,
                    format_args!(
                        "the game is not constant-sum: the payoffs add up to {sum} here, \
                         and to {expected} at {}",
                        lexer.place(*seen_at)
                    ),
                );
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn total(self) -> RBig {
        self.first.map_or(RBig::ZERO, |(sum, _)| sum)
    }
}
