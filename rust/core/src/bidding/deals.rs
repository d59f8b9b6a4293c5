//! Bids whole deals, with a system for each side.

use super::{Bidder, Side, Vulnerability};
use crate::bridge::{Auction, Call, Deal};
use crate::error::ensure;
use crate::{Result, Watch};

/// A deal to be bid, as its dealer sees it.
#[derive(Debug, Clone, Copy)]
pub struct Board {
    /// The four hands, from the dealer's.
    pub deal: Deal,
    /// The dealer's side.
    pub side: Side,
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
///
/// The bidder must [face](Bidder::face) some opponents.
pub fn bid_deals(
    bidder: &mut Bidder,
    boards: impl ExactSizeIterator<Item = Board>,
    watch: &Watch,
) -> Result<Vec<BidDeal>> {
    watch.begin(boards.len());
    let bid = |Board { deal, mut side, vulnerability }| {
        ensure!(deal.iter().all(|hand| hand.is_whole()), Invalid, "a hand has 13 cards");
        bidder.tidy();
        let (mut calls, mut off_system) = (vec![], vec![]);
        while !Auction(&calls).is_over() {
            let (turn, hand) =
                (bidder.turn(side, &calls, vulnerability)?.ok(), deal[calls.len() % 4]);
            let call = turn
                .and_then(|turn| Some(turn.choices[turn.choose(bidder.conditions(), hand)?].call));
            off_system.extend(call.is_none().then_some(calls.len()));
            calls.push(call.unwrap_or(Call::PASS));
            side = side.other();
        }
        watch.advance(1).map(|()| BidDeal { calls, off_system })
    };
    boards.map(bid).collect()
}
