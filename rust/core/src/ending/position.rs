//! The rules of play.

use crate::Result;
use crate::error::ensure;

/// A card's place among the twelve, from 0.
pub type Card = u8;

/// A set of cards, one to a bit.
pub type Cards = u16;

/// What the mover knows. From the lowest bit: 12 for his unplayed cards (South's, when dummy is to
/// play), 2 for the seat (East, South, West, North), and 4 for each card played, the latest first,
/// as its number plus one.
pub type Knowledge = u64;

const ALL: Cards = (1 << 12) - 1;
const SOUTH: usize = 1;
const NORTH: usize = 3;

/// A partnership.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// South, who also plays dummy's cards.
    Declarer,
    /// East and West.
    Defence,
}

/// The members of a set, from the lowest.
pub(super) fn each(cards: Cards) -> impl Iterator<Item = Card> {
    std::iter::successors(Some(cards), |&rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as Card)
}

/// A deal, and the cards played so far.
#[derive(Debug, Clone, Copy)]
pub struct Position {
    hands: [Cards; 4],
    hidden: Cards,
    history: u32,
    played: u8,
    mover: u8,
    /// The highest card of the current trick, and its seat.
    winning: Option<(Card, u8)>,
    tricks: u8,
}

impl Position {
    /// The start of play, from the hands of East, South, West and North.
    pub fn deal(hands: [Cards; 4]) -> Result<Self> {
        let is_deal = hands.iter().all(|hand| hand.count_ones() == 3)
            && hands.iter().fold(0, |all, hand| all | hand) == ALL;
        ensure!(is_deal, Invalid, "{hands:?} is not a deal of twelve cards");
        let hidden = ALL ^ hands[NORTH];
        Ok(Self { hands, hidden, history: 0, played: 0, mover: 0, winning: None, tricks: 0 })
    }

    /// The side to play.
    pub fn side(&self) -> Side {
        if self.mover % 2 == 1 { Side::Declarer } else { Side::Defence }
    }

    /// The number of cards played.
    pub fn played(&self) -> u8 {
        self.played
    }

    /// What the mover sees at the table.
    pub fn knowledge(&self) -> Knowledge {
        let seat = usize::from(self.mover);
        let hand = self.hands[if seat == NORTH { SOUTH } else { seat }];
        u64::from(self.history) << 14 | u64::from(self.mover) << 12 | u64::from(hand)
    }

    /// South's unplayed cards.
    pub(super) fn south(&self) -> Cards {
        self.hands[SOUTH]
    }

    /// The mover's choices. Of equal cards in dummy only the lowest is listed.
    pub fn moves(&self) -> Cards {
        let hand = self.hands[usize::from(self.mover)];
        if usize::from(self.mover) != NORTH {
            return hand;
        }
        // Dummy's card must beat three hidden ones to win, so all that beat fewer are alike.
        let strength = |card: Card| (self.hidden & ((1 << card) - 1)).count_ones().max(2);
        let is_lowest =
            |&card: &Card| each(hand).find(|&c| strength(c) == strength(card)) == Some(card);
        each(hand).filter(is_lowest).fold(0, |moves, card| moves | 1 << card)
    }

    /// The position once the mover has played a card that he holds.
    pub fn after(mut self, card: Card) -> Self {
        self.hands[usize::from(self.mover)] ^= 1 << card;
        self.history = self.history << 4 | u32::from(card + 1);
        self.played += 1;
        self.winning = self.winning.max(Some((card, self.mover)));
        self.mover = (self.mover + 1) % 4;
        if let Some((_, winner)) = self.winning.take_if(|_| self.played.is_multiple_of(4)) {
            self.tricks += winner % 2;
            self.mover = winner;
        }
        self
    }

    /// Declarer's tricks, once no choice is left that could depend on the hidden cards.
    ///
    /// The last player to the second trick takes it from an opponent if he can, and otherwise plays
    /// low. No other card is ever better. The third trick is forced.
    pub fn outcome(&self) -> Option<u8> {
        let (best, seat) = self.winning.filter(|_| self.played == 7)?;
        let hand = self.hands[usize::from(self.mover)];
        let taking = each(hand).find(|&card| card > best && seat % 2 != self.mover % 2);
        let Self { hands, tricks, .. } = self.after(taking.or(each(hand).next())?);
        Some(tricks + u8::from(hands[SOUTH].max(hands[NORTH]) > hands[0].max(hands[2])))
    }

    /// Declarer's tricks when everyone sees all the cards.
    pub fn double_dummy(&self) -> u8 {
        (self.tricks + 1..=3)
            .take_while(|&tricks| self.can_win(tricks))
            .last()
            .unwrap_or(self.tricks)
    }

    fn can_win(&self, tricks: u8) -> bool {
        match (self.outcome(), self.side()) {
            (Some(won), _) => won >= tricks,
            _ if self.tricks >= tricks => true,
            _ if self.played / 4 - self.tricks > 3 - tricks => false,
            (None, Side::Declarer) => self.children().any(|child| child.can_win(tricks)),
            (None, Side::Defence) => self.children().all(|child| child.can_win(tricks)),
        }
    }

    /// The position after each of the mover's choices, from the lowest.
    pub fn children(&self) -> impl Iterator<Item = Self> {
        each(self.moves()).map(|card| self.after(card))
    }
}
