//! Whole deals: the boards that go to the core, and the auctions that come back.

use blockgames_core::bidding::{self as core, Board, Side, Vulnerability};
use blockgames_core::bridge::Hand;
use pyo3::prelude::*;

use super::numbers;

/// The board of four hands from North's, who plays the bidder's own system.
pub fn board(hands: &[u64; 4], dealer: usize, vulnerability: Vulnerability) -> Board {
    Board {
        deal: std::array::from_fn(|step| Hand(hands[(dealer + step) % 4])),
        side: [Side::Ours, Side::Theirs][dealer % 2],
        vulnerability,
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct BidDeal {
    calls: Vec<u8>,
    off_system: Vec<usize>,
}

impl From<core::BidDeal> for BidDeal {
    fn from(core::BidDeal { calls, off_system }: core::BidDeal) -> Self {
        Self { calls: numbers(&calls), off_system }
    }
}
