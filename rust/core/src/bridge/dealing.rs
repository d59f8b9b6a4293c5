//! Deals that meet a condition at each seat, every one equally likely.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Hand, Hands};
use crate::{Result, Watch};

/// A hand for each seat.
pub type Deal = [Hand; 4];

/// Draws `count` deals, or fewer if `patience` tries in a row fail.
///
/// The rarest hand is drawn exactly and the others at random, and a failure at any seat rejects the
/// whole deal. Drawing each seat in turn from what is left for it would be biased.
pub fn deal(
    seats: [Option<&Hands>; 4],
    count: usize,
    patience: u64,
    seed: u64,
    watch: &Watch,
) -> Result<Vec<Deal>> {
    let mut order = [0, 1, 2, 3];
    order.sort_by_key(|&seat| seats[seat].map_or(u64::MAX, Hands::count));
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut deals, mut failures) = (Vec::with_capacity(count), 0);
    watch.begin(count);
    while deals.len() < count && failures < patience {
        let found = try_deal(&seats, order, &mut chance);
        failures = if found.is_some() { 0 } else { failures + 1 };
        deals.extend(found);
        if found.is_some() { watch.advance(1) } else { watch.check() }?;
    }
    Ok(deals)
}

fn try_deal(
    seats: &[Option<&Hands>; 4],
    order: [usize; 4],
    chance: &mut Xoshiro256PlusPlus,
) -> Option<Deal> {
    let (mut deal, mut order) = ([Hand::default(); 4], &order[..]);
    let mut deck = Hand::DECK;
    if let Some(hands) = seats[order[0]] {
        let number = (hands.count() > 0).then(|| chance.random_range(0..hands.count()))?;
        deal[order[0]] = hands.get(number);
        (deck, order) = (deck ^ deal[order[0]].0, &order[1..]);
    }
    let (mut cards, mut left, mut rest) = ([0; 52], 0, deck);
    while rest != 0 {
        (cards[left], left, rest) = (rest.trailing_zeros() as u8, left + 1, rest & (rest - 1));
    }
    for &seat in order {
        let mut draw = || {
            let at = chance.random_range(0..left as u32) as usize;
            left -= 1;
            cards.swap(at, left);
            1 << cards[left]
        };
        let hand = if deck.count_ones() == 13 { deck } else { (0..13).fold(0, |h, _| h | draw()) };
        (deal[seat], deck) = (Hand(hand), deck ^ hand);
        if seats[seat].is_some_and(|hands| !hands.contains(deal[seat])) {
            return None;
        }
    }
    Some(deal)
}
