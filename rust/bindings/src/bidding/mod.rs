//! Bidding systems: the compiler's program on its way in, and the bidder's answers on their way out.

mod bidder;
mod check;
mod deals;
mod program;
mod terms;
mod turn;

use blockgames_core::bridge::Call;

pub use bidder::Bidder;
pub use check::{CheckReport, Finding, RowError};
pub use deals::BidDeal;
pub use program::{RuleAction, RuleExpr, RuleRemoval, RuleRow, RuleTable};
pub use terms::{Reading, Terms, Yardsticks};
pub use turn::{BoundRow, CallMeaning, LiveChoice, LiveTurn, OffSystem, RuleChoice, Turn};

fn calls(numbers: &[u8]) -> Vec<Call> {
    numbers.iter().copied().map(Call).collect()
}

fn numbers(calls: &[Call]) -> Vec<u8> {
    calls.iter().map(|call| call.0).collect()
}
