//! Both players' hands, and which of them can be dealt together.

use std::collections::{HashMap, HashSet};

use crate::error::ensure;
use crate::{IBig, Result};

/// Each hand has a running total for every subset of its cards.
const MOST_CARDS: usize = 8;

/// A hand that a player may be dealt.
#[derive(Debug, Clone)]
pub struct Holding {
    /// In ascending order. Two hands that share a card are never dealt together.
    pub cards: Vec<u32>,
    /// The chance of two hands is in proportion to the product of their weights.
    pub weight: IBig,
    /// The greater strength wins a showdown.
    pub strength: u32,
}

impl Holding {
    pub(super) fn can_meet(&self, other: &Self) -> bool {
        !self.cards.iter().any(|card| other.cards.contains(card))
    }

    fn subsets(&self) -> impl Iterator<Item = Vec<u32>> {
        (0..1 << self.cards.len()).map(|chosen: usize| {
            let cards = self.cards.iter().enumerate();
            cards.filter(|(at, _)| chosen >> at & 1 == 1).map(|(_, &card)| card).collect()
        })
    }
}

/// Some cards that a hand of each player holds.
///
/// By inclusion and exclusion, the hands that share no card with a given one are those that hold
/// each even subset of it, less those that hold each odd subset.
#[derive(Debug, Clone, Copy)]
pub(super) struct Overlap {
    pub index: usize,
    pub is_odd: bool,
}

/// The hands of both players.
#[derive(Debug)]
pub struct Deal {
    pub(super) hands: [Vec<Holding>; 2],
    /// For each hand, its subsets that an opposing hand also holds.
    pub(super) overlaps: [Vec<Vec<Overlap>>; 2],
    pub(super) overlap_count: usize,
}

impl Deal {
    /// Each player's hands come in order of strength, the weakest first.
    pub fn new(hands: [Vec<Holding>; 2]) -> Result<Self> {
        for own in &hands {
            ensure!(own.is_sorted_by_key(|hand| hand.strength), Invalid, "hands are out of order");
            for Holding { cards, weight, .. } in own {
                ensure!(cards.len() <= MOST_CARDS, TooLarge, "a hand has over {MOST_CARDS} cards");
                ensure!(cards.is_sorted_by(|a, b| a < b), Invalid, "cards are out of order");
                ensure!(*weight > IBig::ZERO, Invalid, "a hand's weight must be positive");
            }
        }
        let held: HashSet<_> = hands[0].iter().flat_map(Holding::subsets).collect();
        let mut shared = HashMap::new();
        for subset in hands[1].iter().flat_map(Holding::subsets).filter(|one| held.contains(one)) {
            let overlap = Overlap { index: shared.len(), is_odd: subset.len() % 2 == 1 };
            shared.entry(subset).or_insert(overlap);
        }
        let of_hand =
            |hand: &Holding| hand.subsets().filter_map(|one| shared.get(&one).copied()).collect();
        let overlaps = hands.each_ref().map(|own| own.iter().map(of_hand).collect());
        Ok(Self { hands, overlaps, overlap_count: shared.len() })
    }
}
