//! From the cards of a hand to its class, and back.

use std::cmp::Reverse;

use super::deck::Deck;
use super::ranking::{JOKER, Setting, descending};
use super::{HAND_SIZE, SUITS};
use crate::Result;
use crate::deck::Kind;
use crate::error::ensure;

/// Four times the kind, plus the suit. The joker is 52.
pub type Card = u8;

impl Deck {
    /// One of the hands in a class, from its highest card.
    pub fn cards(&self, class: u32) -> Result<Vec<Card>> {
        ensure!((class as usize) < self.classes(), Invalid, "there is no class {class}");
        let holdings = self.holdings();
        let holding = &holdings[holdings.partition_point(|h| h.classes().end <= class)];
        let pattern = holding.patterns.start + (class - holding.first_class) as u16;
        let (suits, has_joker) = self.suits(holding.block, pattern);
        let in_suit = |suit: usize| descending(suits[suit]).map(move |rank| card(rank, suit));
        let mut cards: Vec<_> = (0..SUITS).flat_map(in_suit).collect();
        cards.extend(has_joker.then_some(card(JOKER, 0)));
        cards.sort_unstable_by_key(|&card| Reverse(card));
        Ok(cards)
    }

    /// The class of a hand.
    pub fn class_of(&self, cards: [Card; HAND_SIZE]) -> Result<u32> {
        let (block, pattern) = self.find(cards)?;
        Ok(self.holdings_of(block)[0].first_class + u32::from(pattern))
    }

    /// The strengths of a hand's first five cards and of its last two.
    pub fn rank(&self, cards: [Card; HAND_SIZE]) -> Setting {
        let [high @ .., one, other] = cards;
        let mut suits = high.iter().filter(|&&card| kind(card) != JOKER).map(|&card| suit(card));
        let is_suited = suits.next().is_some_and(|first| suits.all(|suit| suit == first));
        Setting::of(high.map(kind), is_suited, [one, other].map(kind), self.wheel)
    }

    /// The block and the pattern of a hand.
    pub(super) fn find(&self, cards: [Card; HAND_SIZE]) -> Result<(u32, u16)> {
        let mut kinds = cards.map(kind);
        kinds.sort_unstable();
        let are_distinct = (1..HAND_SIZE).all(|at| !cards[..at].contains(&cards[at]));
        let Some(found) = self.kinds.find(&kinds).filter(|_| are_distinct) else {
            return Err(crate::Error::Invalid("the deck cannot give that hand".into()));
        };
        let (block, mut suits) = (&self.blocks[found], [0; SUITS]);
        cards.iter().for_each(|&card| suits[suit(card)] |= 1 << kind(card));
        Ok((found as u32, block.patterns.find(suits.map(|held| rows_in(held, block.ranks)))))
    }

    /// The ranks in each suit of one hand of a class, and whether it has the joker.
    pub(super) fn suits(&self, block: u32, pattern: u16) -> ([u16; SUITS], bool) {
        let block = &self.blocks[block as usize];
        let columns = block.patterns.columns[usize::from(pattern)];
        (columns.map(|rows| ranks_in(rows, block.ranks)), block.has_joker)
    }
}

/// The ranks that some rows stand for, in a block that has the ranks `all`.
pub(super) fn ranks_in(rows: u8, all: u16) -> u16 {
    let from_the_top = descending(all).zip((0..all.count_ones()).rev());
    from_the_top.fold(0, |ranks, (rank, row)| ranks | u16::from(rows >> row & 1) << rank)
}

/// The rows of a block with the ranks `all` that are among some ranks.
pub(super) fn rows_in(ranks: u16, all: u16) -> u8 {
    descending(all).fold(0, |rows, rank| rows << 1 | (ranks >> rank & 1) as u8)
}

fn card(kind: Kind, suit: usize) -> Card {
    (SUITS * usize::from(kind) + suit) as Card
}

fn kind(card: Card) -> Kind {
    Kind::from(card / SUITS as Card).min(JOKER)
}

fn suit(card: Card) -> usize {
    usize::from(card) % SUITS
}
