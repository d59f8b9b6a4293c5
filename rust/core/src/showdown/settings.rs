use std::sync::Arc;

use crate::Result;
use crate::deck::{Hands, Kind, Overlaps};
use crate::error::ensure;
use crate::sequence_form::{Sequence, Space};

/// The strength of a setting in one place; more is better.
pub type Rank = u16;

/// The most places that a setting can have.
pub const MOST_PLACES: usize = 4;

/// The ways to set every hand. The settings of a hand are its sequences.
#[derive(Debug)]
pub struct Settings {
    hands: Arc<Hands>,
    space: Arc<Space>,
    places: usize,
    entries: Vec<Setting>,
    /// One more than the highest rank.
    rank_count: usize,
    overlaps: Overlaps,
}

#[derive(Debug, Clone, Copy)]
struct Setting {
    hand: u32,
    ranks: [Rank; MOST_PLACES],
}

impl Settings {
    /// Hand `h` has the settings `starts[h]..starts[h + 1]`, each with `places` entries of `ranks`.
    pub fn new(
        hands: Arc<Hands>,
        starts: Vec<Sequence>,
        places: usize,
        ranks: &[Rank],
    ) -> Result<Self> {
        let (size, cards) = (hands.size(), hands.deck_size());
        ensure!(size > 0, Invalid, "a hand to be set needs a card");
        ensure!(2 * size as u64 <= cards, Invalid, "a deck of {cards} has no two hands of {size}");
        ensure!(
            (1..=MOST_PLACES).contains(&places),
            Invalid,
            "a setting has 1 to {MOST_PLACES} places, not {places}"
        );
        let space = Arc::new(Space::flat(starts)?);
        ensure!(
            space.sets() == hands.len() && ranks.len() == space.sequences() * places,
            Invalid,
            "every hand needs its settings, and every setting its ranks"
        );
        // A player who takes ties plays as if one rank higher, which must still be a rank.
        let highest = ranks.iter().copied().max().unwrap_or(0);
        ensure!(highest < Rank::MAX, TooLarge, "there are at most {} ranks", Rank::MAX);

        let entries = space.owners().into_iter().zip(ranks.chunks_exact(places));
        let entries = entries.map(|(hand, ranks)| Setting {
            hand,
            ranks: std::array::from_fn(|place| ranks.get(place).copied().unwrap_or(0)),
        });
        Ok(Self {
            entries: entries.collect(),
            rank_count: usize::from(highest) + 1,
            overlaps: Overlaps::new(&hands)?,
            hands,
            space,
            places,
        })
    }

    /// Sets each hand of four as two duos, the better one first, in every way that differs.
    ///
    /// `duo_ranks[a * kinds + b]` ranks the duo of kinds `a` and `b`. The second result says, for
    /// each setting, which positions of the hand make the high duo, as a bit mask.
    pub fn duos(copies: &[u32], duo_ranks: &[Rank]) -> Result<(Self, Vec<u8>)> {
        let kinds = copies.len();
        ensure!(duo_ranks.len() == kinds * kinds, Invalid, "every two kinds need a rank");
        let hands = Hands::new(copies, 4)?;
        let rank = |(x, y): (Kind, Kind)| duo_ranks[usize::from(x) * kinds + usize::from(y)];
        let mut starts = Vec::with_capacity(hands.len() + 1);
        let mut ranks = Vec::with_capacity(6 * hands.len());
        let mut high_masks = Vec::with_capacity(3 * hands.len());
        starts.push(0);
        for &[a, b, c, d] in hands.all_cards().as_chunks().0 {
            // Cards are sorted, so a split can only repeat an earlier one. Of two duos that rank
            // alike, the one with the highest card is called high.
            let splits = [
                (0b0011, (a, b), (c, d), true),
                (0b0101, (a, c), (b, d), b != c),
                (0b0110, (b, c), (a, d), a != b && c != d),
            ];
            for (mask, one, other, _) in splits.into_iter().filter(|split| split.3) {
                let (one, other) = (rank(one), rank(other));
                ranks.extend([one.max(other), one.min(other)]);
                high_masks.push(if one > other { mask } else { mask ^ 0b1111 });
            }
            starts.push(high_masks.len() as Sequence);
        }
        Ok((Self::new(Arc::new(hands), starts, 2, &ranks)?, high_masks))
    }

    /// The hands.
    pub fn hands(&self) -> &Arc<Hands> {
        &self.hands
    }

    /// The strategy space of either player.
    pub fn space(&self) -> &Arc<Space> {
        &self.space
    }

    /// The number of places in a setting.
    pub fn places(&self) -> usize {
        self.places
    }

    /// The hand that a setting belongs to.
    pub fn hand(&self, setting: Sequence) -> usize {
        self.entries[setting as usize].hand as usize
    }

    /// A setting's rank in each place, padded with zeros.
    pub fn ranks(&self, setting: Sequence) -> [Rank; MOST_PLACES] {
        self.entries[setting as usize].ranks
    }

    /// Cowan's inferiority: marks the settings that no other setting of the hand outranks in every
    /// place. The rest can go if winning a place never costs anything.
    pub fn not_inferior(&self) -> Vec<bool> {
        self.unbeaten(|rival, own, _| rival.iter().zip(own).all(|(rival, own)| rival > own))
    }

    /// Marks the settings that no other equals or outranks in every place, and the first of equals.
    pub(super) fn frontier(&self) -> Vec<bool> {
        self.unbeaten(|rival, own, rival_is_earlier| {
            rival.iter().zip(own).all(|(rival, own)| rival >= own)
                && (rival_is_earlier || rival != own)
        })
    }

    fn unbeaten(&self, beats: impl Fn(&[Rank], &[Rank], bool) -> bool) -> Vec<bool> {
        let ranks = |setting: usize| &self.entries[setting].ranks[..self.places];
        let survives = |(own, setting): (usize, &Setting)| {
            let mut rivals = self.space.actions(setting.hand as usize);
            !rivals.any(|rival| rival != own && beats(ranks(rival), ranks(own), rival < own))
        };
        self.entries.iter().enumerate().map(survives).collect()
    }

    pub(super) fn rank_count(&self) -> usize {
        self.rank_count
    }

    pub(super) fn overlaps(&self) -> &Overlaps {
        &self.overlaps
    }
}
