//! Bids whole deals, with a system for each side.

use super::{Bidder, Vulnerability};
use crate::bridge::{Auction, Call, Deal};
use crate::error::ensure;
use crate::{Result, Watch};

/// A deal to be bid, as its dealer sees it.
#[derive(Debug, Clone, Copy)]
pub struct Board {
    /// The four hands, from the dealer's.
    pub deal: Deal,
    /// Which of the bidders plays for the dealer's side, and which for the other.
    pub sides: [usize; 2],
    /// Which sides are vulnerable.
    pub vulnerability: Vulnerability,
}

/// A whole auction.
#[derive(Debug, Clone)]
pub struct BidDeal {
    /// The calls, from the dealer's.
    pub calls: Vec<Call>,
    /// The places of the passes that were made for want of a rule.
    pub off_system: Vec<usize>,
}

/// Bids each board to its end. A player whose system has no call for him passes.
pub fn bid_deals(
    bidders: &mut [&mut Bidder],
    boards: impl ExactSizeIterator<Item = Board>,
    watch: &Watch,
) -> Result<Vec<BidDeal>> {
    watch.begin(boards.len());
    let bid = |Board { deal, sides, vulnerability }| {
        ensure!(deal.iter().all(|hand| hand.is_whole()), Invalid, "a hand has 13 cards");
        bidders.iter_mut().for_each(|bidder| bidder.tidy());
        let (mut calls, mut off_system) = (vec![], vec![]);
        while !Auction(&calls).is_over() {
            let bidder = &mut bidders[sides[calls.len() % 2]];
            let (turn, hand) = (bidder.turn(&calls, vulnerability)?.ok(), deal[calls.len() % 4]);
            let call = turn.and_then(|turn| Some(turn.choices[bidder.choose(&turn, hand)?].call));
            off_system.extend(call.is_none().then_some(calls.len()));
            calls.push(call.unwrap_or(Call::PASS));
        }
        watch.advance(1).map(|()| BidDeal { calls, off_system })
    };
    boards.map(bid).collect()
}
