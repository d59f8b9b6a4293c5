//! Deals that meet a condition at each seat, every one equally likely.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Hand, Hands};
use crate::error::ensure;
use crate::{Result, Watch};

/// A hand for each seat.
pub type Deal = [Hand; 4];

/// The ways to deal one hand from the cards that are left, when no hand is known, or one, or more.
const HANDS_LEFT: [u64; 5] = [635_013_559_600, 8_122_425_444, 10_400_600, 1, 0];

/// What a seat may hold.
#[derive(Debug, Clone, Copy)]
pub enum Seat<'a> {
    /// Any hand.
    Free,
    /// A hand of a set.
    Among(&'a Hands),
    /// Just these cards.
    Known(Hand),
}

/// Draws `count` deals that `accepts` takes, or fewer if `patience` tries in a row fail.
///
/// The rarest hand is drawn exactly and the others at random, and a failure at any seat rejects the
/// whole deal. Drawing each seat in turn from what is left for it would be biased.
pub fn deal(
    seats: [Seat; 4],
    mut accepts: impl FnMut(&Deal) -> Result<bool>,
    count: usize,
    patience: u64,
    seed: u64,
    watch: &Watch,
) -> Result<Vec<Deal>> {
    let dealer = Dealer::new(seats)?;
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut deals, mut failures) = (Vec::with_capacity(count), 0);
    watch.begin(count);
    while deals.len() < count && failures < patience {
        match dealer.try_deal(&mut chance) {
            Some(deal) if accepts(&deal)? => {
                deals.push(deal);
                failures = 0;
                watch.advance(1)?;
            }
            _ => {
                failures += 1;
                watch.check()?;
            }
        }
    }
    Ok(deals)
}

struct Dealer<'a> {
    /// The hands that are known. The others are empty.
    known: Deal,
    /// The seat that is drawn from its set.
    drawn: Option<(usize, &'a Hands)>,
    /// The seats that are dealt at random, from the rarest.
    dealt: Vec<(usize, Option<&'a Hands>)>,
}

impl<'a> Dealer<'a> {
    fn new(seats: [Seat<'a>; 4]) -> Result<Self> {
        let (mut known, mut dealt) = (Deal::default(), vec![]);
        for (at, seat) in seats.into_iter().enumerate() {
            match seat {
                Seat::Free => dealt.push((at, None)),
                Seat::Among(hands) => dealt.push((at, Some(hands))),
                Seat::Known(hand) => {
                    let is_apart = known.iter().all(|other| other.0 & hand.0 == 0);
                    ensure!(hand.is_whole() && is_apart, Invalid, "two hands hold the same card");
                    known[at] = hand;
                }
            }
        }
        dealt.sort_by_key(|(_, hands)| hands.map_or(u64::MAX, Hands::count));
        // A drawn hand is rejected if it holds a known card, so it pays only for a small set.
        let drawn = match dealt.first() {
            Some(&(at, Some(hands))) if hands.count() <= HANDS_LEFT[4 - dealt.len()] => {
                dealt.remove(0);
                Some((at, hands))
            }
            _ => None,
        };
        Ok(Self { known, drawn, dealt })
    }

    fn try_deal(&self, chance: &mut Xoshiro256PlusPlus) -> Option<Deal> {
        let mut deal = self.known;
        let mut deck = deal.iter().fold(Hand::DECK, |deck, hand| deck ^ hand.0);
        if let Some((seat, hands)) = self.drawn {
            let number = (hands.count() > 0).then(|| chance.random_range(0..hands.count()))?;
            deal[seat] = Some(hands.get(number)).filter(|hand| hand.0 & deck == hand.0)?;
            deck ^= deal[seat].0;
        }
        let (mut cards, mut left, mut rest) = ([0; 52], 0, deck);
        while rest != 0 {
            (cards[left], left, rest) = (rest.trailing_zeros() as u8, left + 1, rest & (rest - 1));
        }
        for &(seat, hands) in &self.dealt {
            let mut draw = || {
                let at = chance.random_range(0..left as u32) as usize;
                left -= 1;
                cards.swap(at, left);
                1 << cards[left]
            };
            let is_last = deck.count_ones() == 13;
            let hand = if is_last { deck } else { (0..13).fold(0, |hand, _| hand | draw()) };
            (deal[seat], deck) = (Hand(hand), deck ^ hand);
            if hands.is_some_and(|hands| !hands.contains(deal[seat])) {
                return None;
            }
        }
        Some(deal)
    }
}
