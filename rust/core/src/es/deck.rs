//! The game with the cards 1 to n, which is drawn if they run out (Harary, Sagan and West, 1983).
//!
//! Only the order of the cards matters, and of those played only the ones on top of a patience
//! pile. So a position is a word, in the order of the cards, over four letters: unplayed, top of an
//! ascending pile, top of a descending pile, top of both.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::error::ensure;
use crate::{Result, Watch};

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

/// The result of best play.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// The first player's result after each first card, from the lowest: `Greater` is a win.
    pub by_first_card: Vec<Ordering>,
    /// The positions that the search visited.
    pub positions: usize,
}

/// Solves the game with this many cards.
pub fn solve(rules: Rules, cards: u32, watch: &Watch) -> Result<Outcome> {
    ensure!(cards <= MOST_CARDS, TooLarge, "a deck has at most {MOST_CARDS} cards");
    let mut search = Search { rules, known: FxHashMap::default(), watch };
    let start = Word { ascending: 0, descending: 0, letters: cards };
    watch.begin(cards as usize);
    let first_card = |card| search.after(start, card).and_then(|v| watch.advance(1).map(|()| v));
    let by_first_card = (0..cards).map(first_card).collect::<Result<_>>()?;
    Ok(Outcome { by_first_card, positions: search.known.len() + 1 })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

struct Search<'a> {
    rules: Rules,
    known: FxHashMap<Word, Ordering>,
    watch: &'a Watch,
}

impl Search<'_> {
    /// The result for whoever plays this card.
    fn after(&mut self, word: Word, card: u32) -> Result<Ordering> {
        let (next, rules) = (word.play(card), self.rules);
        let ends = next.ascending.count_ones() == rules.ascending
            || next.descending.count_ones() == rules.descending;
        match (ends, rules.normal) {
            (true, true) => Ok(Ordering::Greater),
            (true, false) => Ok(Ordering::Less),
            (false, _) => self.best(next).map(Ordering::reverse),
        }
    }

    /// The result for the mover.
    fn best(&mut self, word: Word) -> Result<Ordering> {
        if let Some(&result) = self.known.get(&word) {
            return Ok(result);
        }
        self.watch.check()?;
        let mut best = None;
        for card in word.unplayed() {
            best = best.max(Some(self.after(word, card)?));
            if best == Some(Ordering::Greater) {
                break;
            }
        }
        let result = best.unwrap_or(Ordering::Equal);
        self.known.insert(word, result);
        Ok(result)
    }
}
