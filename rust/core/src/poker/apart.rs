//! Card removal for one hand at a time, which is quicker than a sweep where the hands are few.

use super::cards::{Card, rows_in};
use super::deck::Deck;
use super::patterns::Columns;
use super::ranking::Setting;
use super::{HAND_SIZE, MOST_SETTINGS, RENAMINGS, SUITS};
use crate::sequence_form::{Sequence, check_sequences};
use crate::threads::in_parallel;
use crate::{Result, Watch};

const SEQUENCES_A_TASK: usize = 1 << 16;

/// Every order of the four suits.
const ORDERS: [[usize; SUITS]; RENAMINGS] = {
    let (mut orders, mut found, mut code) = ([[0; SUITS]; RENAMINGS], 0, 0);
    while found < RENAMINGS {
        let [a, b, c, d] = [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3];
        if 1 << a | 1 << b | 1 << c | 1 << d == 0b1111 {
            orders[found] = [a, b, c, d];
            found += 1;
        }
        code += 1;
    }
    orders
};

/// One hand in every renaming of its suits, as far as it can clash with the hands of one block.
pub(super) struct Apart<'a> {
    renamed: [u32; RENAMINGS],
    columns: &'a [Columns],
    sizes: &'a [u8],
}

impl<'a> Apart<'a> {
    /// The hand is as [`Deck::suits`] gives it.
    pub fn new(deck: &'a Deck, (suits, has_joker): ([u16; SUITS], bool), block: u32) -> Self {
        let block = &deck.blocks[block as usize];
        let rows = match has_joker && block.has_joker {
            true => [u8::MAX; SUITS],
            false => suits.map(|ranks| rows_in(ranks, block.ranks)),
        };
        let renamed = ORDERS.map(|order| u32::from_le_bytes(order.map(|suit| rows[suit])));
        Self { renamed, columns: &block.patterns.columns, sizes: &block.patterns.sizes }
    }

    /// The hands of one class of the block that share no card with the hand.
    pub fn hands(&self, pattern: u16) -> u32 {
        let cards = u32::from_le_bytes(self.columns[usize::from(pattern)]);
        let clear =
            self.renamed.iter().fold(0_u32, |n, own| n.wrapping_add((own & cards == 0).into()));
        clear * u32::from(self.sizes[usize::from(pattern)]) / RENAMINGS as u32
    }
}

impl Deck {
    /// For each of some settings of a hand, the opposing hands against which it wins no place, one
    /// and both. The opponent plays each of the sequences `against`.
    pub fn outcomes(
        &self,
        cards: [Card; HAND_SIZE],
        settings: &[Setting],
        takes_ties: bool,
        against: &[Sequence],
        watch: &Watch,
    ) -> Result<Vec<[u64; 3]>> {
        check_sequences(against.iter().copied(), self.sequences())?;
        let (block, pattern) = self.find(cards)?;
        let hand = self.suits(block, pattern);
        let tasks: Vec<_> = against.chunks(SEQUENCES_A_TASK).collect();
        let met = in_parallel(&tasks, |sequences| {
            let mut met: Vec<(Setting, u32)> = vec![];
            for (holding, sequences) in self.by_holding(sequences) {
                let (apart, mut hands) =
                    (Apart::new(self, hand, holding.block), [0; MOST_SETTINGS]);
                for (class, setting) in sequences.iter().map(|&at| holding.class_and_setting(at)) {
                    hands[setting] += apart.hands(holding.patterns.start + class as u16);
                }
                met.extend(
                    self.settings_of(holding).iter().copied().zip(hands).filter(|e| e.1 > 0),
                );
            }
            watch.check().map(|()| met)
        })?;
        let outcomes = |own: &Setting| {
            met.iter().flatten().fold([0; 3], |mut by_places, &(opposing, hands)| {
                by_places[own.places_won(opposing, takes_ties.into())] += u64::from(hands);
                by_places
            })
        };
        Ok(settings.iter().map(outcomes).collect())
    }
}
