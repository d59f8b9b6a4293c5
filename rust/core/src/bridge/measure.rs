//! Whole numbers that describe a hand, and sums of them.

use super::Hand;
use super::hand::HONOURS;
use super::shapes::Shape;

/// Something counted in one suit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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

/// The largest size of a measure's constant, or of a feature's weight.
pub const LARGEST: i64 = 20_000;

/// How much a hand has of each feature in each suit.
#[derive(Debug, Clone, Copy)]
pub struct Features([[i16; FEATURES]; 4]);

impl From<Hand> for Features {
    fn from(hand: Hand) -> Self {
        let (shape, sorted) = (hand.shape(), longest_first(hand.shape()));
        Self(std::array::from_fn(|suit| in_suit(shape[suit], hand.honours(suit), sorted[suit])))
    }
}

/// The features of one suit, in the order of [`Feature`].
fn in_suit(length: u8, honours: usize, sorted_length: u8) -> [i16; FEATURES] {
    let [ace, king, queen, jack, ten] = [4, 3, 2, 1, 0].map(|bit| (honours >> bit & 1) as i16);
    let (length, top) = (i16::from(length), length.min(3));
    let losers = i16::from(top) - (honours >> (5 - top)).count_ones() as i16;
    let (long, short) = ((length - 4).max(0), (5 - 2 * length).max(0));
    [length, ace, king, queen, jack, ten, losers, long, short, sorted_length.into()]
}

fn longest_first(mut shape: Shape) -> Shape {
    shape.sort_unstable_by(|a, b| b.cmp(a));
    shape
}

fn dot(weights: &[i16], features: &[i16]) -> i32 {
    // Forty products of at most 13 and `LARGEST` cannot overflow, and a check would stop SIMD.
    let products = weights.iter().zip(features).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add)
}

/// A constant, plus a multiple of each feature in each suit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Measure {
    constant: i16,
    weights: [[i16; FEATURES]; 4],
}

impl Measure {
    /// A number that is the same for every hand. Like the others, None past [`LARGEST`].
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

    /// Whether honours count only through the high-card points of the whole hand.
    pub fn is_plain(&self) -> bool {
        let jack = self.weights[0][Feature::Jacks as usize];
        let as_points = [4, 3, 2, 1, 0, 0].map(|points| points * i32::from(jack));
        self.weights.iter().all(|suit| suit[1..7].iter().map(|&w| i32::from(w)).eq(as_points))
    }

    /// The measure without its constant, and the constant.
    pub fn split(self) -> (Self, i32) {
        (Self { constant: 0, ..self }, self.constant.into())
    }

    /// The measure multiplied by a factor.
    pub fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(self, factor)
    }

    /// The sum of this measure and a multiple of another.
    pub fn plus(mut self, other: &Self, factor: i64) -> Option<Self> {
        for (own, other) in self.numbers().zip({ *other }.numbers()) {
            let sum = i64::from(*other).checked_mul(factor)?.checked_add((*own).into())?;
            *own = (sum.abs() <= LARGEST).then_some(sum as i16)?;
        }
        Some(self)
    }

    /// Half of a multiple of the measure, unless that is too large or is not whole.
    pub fn times_halves(mut self, halves: i64) -> Option<Self> {
        for own in self.numbers() {
            let twice = i64::from(*own).checked_mul(halves)?;
            *own = (twice % 2 == 0 && twice.abs() <= 2 * LARGEST).then_some((twice / 2) as i16)?;
        }
        Some(self)
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut i16> {
        self.weights.as_flattened_mut().iter_mut().chain([&mut self.constant])
    }

    /// The measure's value for one hand.
    #[inline]
    pub fn of_hand(&self, hand: &Features) -> i32 {
        dot(self.weights.as_flattened(), hand.0.as_flattened()) + i32::from(self.constant)
    }

    /// The value for a hand of this shape that has no honours.
    pub(super) fn of_shape(&self, shape: Shape) -> i32 {
        let sorted = longest_first(shape);
        self.of_hand(&Features(std::array::from_fn(|suit| in_suit(shape[suit], 0, sorted[suit]))))
    }

    /// What each holding of honours adds to that, in a suit of this length.
    pub(super) fn of_honours(&self, suit: usize, length: u8) -> [i32; HONOURS] {
        let with = |honours| dot(&self.weights[suit], &in_suit(length, honours, 0));
        let without = with(0);
        std::array::from_fn(|honours| with(honours) - without)
    }
}
