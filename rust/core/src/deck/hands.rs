use super::{Kind, choose, held, holdings};
use crate::error::ensure;
use crate::{Error, Result};

/// Keeps every count of hands, and of a few actions a hand, inside `u32`.
const MOST_HANDS: u64 = 1 << 28;
/// Bounds the recursion and the tables that grow with the size of a hand.
const MOST_CARDS_IN_HAND: usize = 64;

/// Every hand of one size from one deck. Hands are sorted, and listed in lexicographic order.
#[derive(Debug)]
pub struct Hands {
    copies: Vec<u32>,
    size: usize,
    cards: Vec<Kind>,
    weights: Vec<u64>,
    heaviest: u64,
    /// `ways[(kind * (size + 1) + gone) * (size + 1) + taken]` is C(copies - gone, taken).
    ways: Vec<u64>,
}

impl Hands {
    /// Lists the hands of `size` cards from a deck with `copies[kind]` of each kind.
    pub fn new(copies: &[u32], size: usize) -> Result<Self> {
        let count = Self::count(copies, size)?;
        ensure!(count <= MOST_HANDS, TooLarge, "{count} hands are more than {MOST_HANDS}");
        let ways = copies.iter().flat_map(|&copies| {
            (0..=size as u64).flat_map(move |gone| {
                let left = u64::from(copies).saturating_sub(gone);
                // An entry that does not fit would exceed the weight of any hand that used it.
                (0..=size as u64).map(move |taken| choose(left, taken).unwrap_or(0))
            })
        });
        let mut hands = Self {
            copies: copies.to_vec(),
            size,
            cards: Vec::with_capacity(count as usize * size),
            weights: Vec::with_capacity(count as usize),
            heaviest: 0,
            ways: ways.collect(),
        };
        hands.complete(&mut Vec::with_capacity(size), 0, cards_in(copies), 1);
        Ok(hands)
    }

    /// The number of hands, found without listing them.
    pub fn count(copies: &[u32], size: usize) -> Result<u64> {
        let (most_kinds, cards) = (usize::from(Kind::MAX), cards_in(copies));
        ensure!(copies.len() <= most_kinds, TooLarge, "a deck has at most {most_kinds} kinds");
        ensure!(size as u64 <= cards, Invalid, "a deck of {cards} has no hand of {size}");
        ensure!(
            size <= MOST_CARDS_IN_HAND,
            TooLarge,
            "a hand has at most {MOST_CARDS_IN_HAND} cards"
        );
        choose(cards, size as u64).ok_or_else(|| {
            Error::TooLarge(format!("a deck of {cards} has 2^64 or more hands of {size}"))
        })?;
        let mut by_size = vec![0_u64; size + 1];
        by_size[0] = 1;
        for &copies in copies {
            for total in (1..=size).rev() {
                let fewer = &by_size[total.saturating_sub(copies as usize)..=total];
                // Only sizes that cannot be completed to a hand can saturate.
                by_size[total] = fewer.iter().fold(0, |sum, &count| sum.saturating_add(count));
            }
        }
        Ok(by_size[size])
    }

    /// Lists every completion of `hand` from kind `first` on; those kinds have `left` cards.
    fn complete(&mut self, hand: &mut Vec<Kind>, first: usize, mut left: u64, weight: u64) {
        let (kept, missing) = (hand.len(), self.size - hand.len());
        if missing == 0 {
            self.cards.extend_from_slice(hand);
            self.weights.push(weight);
            self.heaviest = self.heaviest.max(weight);
            return;
        }
        for kind in first..self.copies.len() {
            left -= u64::from(self.copies[kind]);
            let fewest = (missing as u64).saturating_sub(left).max(1) as usize;
            for taken in (fewest..=missing.min(self.copies[kind] as usize)).rev() {
                hand.resize(kept + taken, kind as Kind);
                self.complete(hand, kind + 1, left, weight * self.ways(kind, 0, taken));
                hand.truncate(kept);
            }
        }
    }

    /// The number of hands, which is at least 1.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// The number of cards in a hand.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The copies of each kind in the deck.
    pub fn copies(&self) -> &[u32] {
        &self.copies
    }

    /// The cards of one hand, in ascending order.
    pub fn cards(&self, hand: usize) -> &[Kind] {
        &self.cards[hand * self.size..][..self.size]
    }

    /// The cards of every hand, one hand after another.
    pub fn all_cards(&self) -> &[Kind] {
        &self.cards
    }

    /// For each hand, the number of physical hands that it stands for.
    pub fn weights(&self) -> &[u64] {
        &self.weights
    }

    /// The largest weight of a hand.
    pub fn heaviest(&self) -> u64 {
        self.heaviest
    }

    /// The index of the hand with these cards, which must be in ascending order.
    pub fn find(&self, cards: &[Kind]) -> Option<usize> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.cards(middle).cmp(cards) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// The number of physical deals that give one player `hand` and the other `other`.
    pub fn deals(&self, hand: usize, other: usize) -> u128 {
        let theirs = self.cards(other);
        let ways = holdings(self.cards(hand))
            .map(|(kind, taken)| self.ways(kind, held(theirs, kind), taken));
        u128::from(ways.product::<u64>()) * u128::from(self.weights[other])
    }

    /// The ways to take some copies of a kind when others are gone; neither exceeds a hand.
    pub(crate) fn ways(&self, kind: usize, gone: usize, taken: usize) -> u64 {
        self.ways[(kind * (self.size + 1) + gone) * (self.size + 1) + taken]
    }

    /// The number of physical cards in the deck.
    pub(crate) fn deck_size(&self) -> u64 {
        cards_in(&self.copies)
    }
}

fn cards_in(copies: &[u32]) -> u64 {
    copies.iter().copied().map(u64::from).sum()
}
