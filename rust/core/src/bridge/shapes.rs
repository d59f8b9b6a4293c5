//! The shapes of hands, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

/// The ways to split 13 cards among the suits.
pub const SHAPES: usize = 560;

/// The length of each suit, from clubs.
pub type Shape = [u8; 4];

/// Every shape, from the one with 13 clubs.
pub fn shapes() -> &'static [Shape] {
    static ALL: LazyLock<Vec<Shape>> = LazyLock::new(|| {
        let rests = (0..=13).flat_map(|three| (0..=three).map(move |two| (three, two)));
        let split =
            |(three, two)| (0..=two).map(move |one| [13 - three, three - two, two - one, one]);
        rests.flat_map(split).collect()
    });
    &ALL
}

/// The place of a shape among [`shapes`].
pub(super) fn place_of(shape: Shape) -> usize {
    let [_, diamonds, hearts, spades] = shape.map(usize::from);
    let (three, two) = (diamonds + hearts + spades, hearts + spades);
    three * (three + 1) * (three + 2) / 6 + two * (two + 1) / 2 + spades
}

/// Some shapes, as a bit for each place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Shapes([u64; SHAPES.div_ceil(64)]);

impl Shapes {
    pub fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    pub fn contains(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn places(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(at, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(64 * at + bit)
            })
        })
    }

    /// The places, from those of the flat shapes. They have room for the most holdings, so a
    /// search that tries them first ends soonest.
    pub fn flat_first(self) -> impl Iterator<Item = usize> {
        static FLAT: LazyLock<Shapes> = LazyLock::new(|| {
            let mut flat = Shapes::default();
            let is_flat = |&place: &usize| shapes()[place].iter().all(|&length| length >= 2);
            (0..SHAPES).filter(is_flat).for_each(|place| flat.insert(place));
            flat
        });
        (self & *FLAT).places().chain((self - *FLAT).places())
    }
}

impl BitAnd for Shapes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Shapes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl Sub for Shapes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
