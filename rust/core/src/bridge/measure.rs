//! Whole numbers that describe a hand, and sums of them.

use super::hand::{HONOURS, Shape};

/// Something counted in one suit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    /// The number of cards.
    Length,
    /// The ace.
    Aces,
    /// The king.
    Kings,
    /// The queen.
    Queens,
    /// The jack.
    Jacks,
    /// The ten.
    Tens,
    /// Those of the top three cards, as far as the suit has cards, that are missing.
    Losers,
    /// One for each card after the fourth.
    LongPoints,
    /// Five for a void, three for a singleton and one for a doubleton.
    ShortPoints,
    /// The length of the longest suit in place of clubs, and so on to the shortest.
    SortedLength,
}

const FEATURES: usize = Feature::SortedLength as usize + 1;
const LARGEST: i64 = 10_000;

/// A constant, plus a multiple of each feature in each suit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Measure {
    constant: i16,
    weights: [[i16; FEATURES]; 4],
}

impl Measure {
    /// A number that is the same for every hand. Like the others, None past 10,000.
    pub fn constant(number: i64) -> Option<Self> {
        Self { constant: 1, ..Self::default() }.times(number)
    }

    /// A feature, summed over some suits.
    pub fn of(feature: Feature, suits: impl IntoIterator<Item = usize>) -> Self {
        let mut measure = Self::default();
        suits.into_iter().for_each(|suit| measure.weights[suit][feature as usize] = 1);
        measure
    }

    /// High-card points in some suits.
    pub fn hcp(suits: impl IntoIterator<Item = usize>) -> Self {
        let mut measure = Self::default();
        suits
            .into_iter()
            .for_each(|suit| measure.weights[suit][1..5].copy_from_slice(&[4, 3, 2, 1]));
        measure
    }

    /// The measure's value, if no hand can change it.
    pub fn as_constant(&self) -> Option<i64> {
        (self.weights == [[0; FEATURES]; 4]).then_some(self.constant.into())
    }

    /// The measure multiplied by a factor.
    pub fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(self, factor)
    }

    /// The sum of this measure and a multiple of another.
    pub fn plus(mut self, other: &Self, factor: i64) -> Option<Self> {
        let own = self.weights.as_flattened_mut().iter_mut().chain([&mut self.constant]);
        for (own, &other) in own.zip(other.weights.as_flattened().iter().chain([&other.constant])) {
            let sum = i64::from(other).checked_mul(factor)?.checked_add((*own).into())?;
            *own = (sum.abs() <= LARGEST).then_some(sum as i16)?;
        }
        Some(self)
    }

    /// A bound on the size of any value.
    pub(super) fn largest(&self) -> i32 {
        let weights = self.weights.as_flattened().iter().map(|weight| i32::from(weight.abs()));
        13 * weights.sum::<i32>() + i32::from(self.constant.abs())
    }

    /// The part of the measure that the shape decides.
    pub(super) fn of_shape(&self, shape: Shape) -> i32 {
        let mut sorted = shape;
        sorted.sort_unstable_by(|a, b| b.cmp(a));
        let in_suit = |suit: usize| {
            let weight = |feature| i32::from(self.weights[suit][feature as usize]);
            let length = i32::from(shape[suit]);
            weight(Feature::Length) * length
                + weight(Feature::LongPoints) * (length - 4).max(0)
                + weight(Feature::ShortPoints) * (5 - 2 * length).max(0)
                + weight(Feature::SortedLength) * i32::from(sorted[suit])
        };
        (0..4).map(in_suit).sum::<i32>() + i32::from(self.constant)
    }

    /// The part that each holding of honours adds, in a suit of this length.
    pub(super) fn of_honours(&self, suit: usize, length: u8) -> [i32; HONOURS] {
        let weights = self.weights[suit].map(i32::from);
        let top = u32::from(length.min(3));
        std::array::from_fn(|held| {
            let cards = (0..5).map(|card| weights[1 + card] * (held as i32 >> (4 - card) & 1));
            let losers = top - (held >> (5 - top)).count_ones();
            cards.sum::<i32>() + weights[Feature::Losers as usize] * losers as i32
        })
    }
}
