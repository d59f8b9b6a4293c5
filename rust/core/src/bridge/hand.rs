//! A hand, seen as a shape and the honours in each suit.

use std::sync::LazyLock;

use super::shapes::Shape;

/// The ways to hold the ace, king, queen, jack and ten of a suit. The ace is the highest bit.
pub const HONOURS: usize = 32;

/// Sixteen bits for each suit, from clubs. A suit's lowest bit is its two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Hand(pub u64);

impl Hand {
    /// All 52 cards.
    pub const DECK: u64 = 0x1fff_1fff_1fff_1fff;

    /// Whether these are 13 cards.
    pub fn is_whole(self) -> bool {
        self.0 & !Self::DECK == 0 && self.0.count_ones() == 13
    }

    pub(super) fn honours(self, suit: usize) -> usize {
        (self.0 >> (16 * suit + 8)) as usize % HONOURS
    }

    pub(super) fn shape(self) -> Shape {
        std::array::from_fn(|suit| ((self.0 >> (16 * suit)) as u16).count_ones() as u8)
    }
}

/// The sets of small cards that bring some honours to a length.
pub fn small_cards(length: u8, honours: usize) -> &'static [u8] {
    static BY_COUNT: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        (0..=8).map(|count| (0..=u8::MAX).filter(|c| c.count_ones() == count).collect()).collect()
    });
    let count = usize::from(length).wrapping_sub(honours.count_ones() as usize);
    BY_COUNT.get(count).map_or(&[], Vec::as_slice)
}
