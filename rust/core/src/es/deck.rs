//! The game with the cards 1 to n, which is drawn if they run out (Harary, Sagan and West, 1983).
//!
//! Only the order of the cards matters, and of those played only the ones on top of a patience
//! pile. So a position is a word, in the order of the cards, over four letters: unplayed, top of an
//! ascending pile, top of a descending pile, top of both.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::error::ensure;
use crate::{Error, Result, Watch};

/// The largest deck. A word's letters are the bits of two `u32`s.
pub const MOST_CARDS: u32 = 31;

/// The rules.
#[derive(Debug, Clone, Copy)]
pub struct Rules {
    /// The length of an ascending subsequence that ends the game.
    pub ascending: u32,
    /// The length of a descending one that does.
    pub descending: u32,
    /// Whether ending the game wins it.
    pub normal: bool,
}

/// A game with so many cards. It remembers the positions that it has solved.
#[derive(Debug)]
pub struct Deck {
    rules: Rules,
    cards: u32,
    known: FxHashMap<Word, Ordering>,
}

impl Deck {
    /// Fails past [`MOST_CARDS`].
    pub fn new(rules: Rules, cards: u32) -> Result<Self> {
        ensure!(cards <= MOST_CARDS, TooLarge, "a deck has at most {MOST_CARDS} cards");
        Ok(Self { rules, cards, known: FxHashMap::default() })
    }

    /// The mover's result with each card that is left, from the lowest: `Greater` is a win.
    ///
    /// The cards are numbered from 1, and those `played` must not have ended the game.
    pub fn results(&mut self, played: &[u32], watch: &Watch) -> Result<Vec<Ordering>> {
        let mut word = Word { ascending: 0, descending: 0, letters: self.cards };
        let mut left: Vec<_> = (1..=self.cards).collect();
        for card in played {
            let found = word.unplayed().zip(&left).find(|(_, unplayed)| *unplayed == card);
            let missing = || Error::Invalid(format!("the card {card} is not in the deck"));
            word = word.play(found.ok_or_else(missing)?.0);
            left.retain(|unplayed| unplayed != card);
        }
        watch.begin(left.len());
        let result =
            |card| self.after(word, card, watch).and_then(|r| watch.advance(1).map(|()| r));
        word.unplayed().map(result).collect()
    }

    /// The positions visited so far, with the start.
    pub fn positions(&self) -> usize {
        self.known.len() + 1
    }

    /// The result for whoever plays this card.
    fn after(&mut self, word: Word, card: u32, watch: &Watch) -> Result<Ordering> {
        let (next, rules) = (word.play(card), self.rules);
        let ends = next.ascending.count_ones() == rules.ascending
            || next.descending.count_ones() == rules.descending;
        match (ends, rules.normal) {
            (true, true) => Ok(Ordering::Greater),
            (true, false) => Ok(Ordering::Less),
            (false, _) => self.best(next, watch).map(Ordering::reverse),
        }
    }

    /// The result for the mover.
    fn best(&mut self, word: Word, watch: &Watch) -> Result<Ordering> {
        if let Some(&result) = self.known.get(&word) {
            return Ok(result);
        }
        watch.check()?;
        let mut best = None;
        for card in word.unplayed() {
            best = best.max(Some(self.after(word, card, watch)?));
            if best == Some(Ordering::Greater) {
                break;
            }
        }
        let result = best.unwrap_or(Ordering::Equal);
        self.known.insert(word, result);
        Ok(result)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Word {
    ascending: u32,
    descending: u32,
    letters: u32,
}

impl Word {
    fn unplayed(self) -> impl Iterator<Item = u32> {
        (0..self.letters).filter(move |card| (self.ascending | self.descending) >> card & 1 == 0)
    }

    /// The card covers the next higher ascending top, and the next lower descending top.
    fn play(mut self, card: u32) -> Self {
        let (above, below) = (self.ascending >> card << card, self.descending & ((1 << card) - 1));
        let covered = [(above != 0).then(|| above.trailing_zeros()), below.checked_ilog2()];
        let [higher, lower] = covered.map(|letter| letter.map_or(0, |letter| 1 << letter));
        self.ascending ^= 1 << card | higher;
        self.descending ^= 1 << card | lower;
        covered.into_iter().flatten().fold(self, Self::drop_unless_on_top)
    }

    fn drop_unless_on_top(self, letter: u32) -> Self {
        if (self.ascending | self.descending) >> letter & 1 == 1 {
            return self;
        }
        let close_up = |tops: u32| tops & ((1 << letter) - 1) | tops >> (letter + 1) << letter;
        Self {
            ascending: close_up(self.ascending),
            descending: close_up(self.descending),
            letters: self.letters - 1,
        }
    }
}
