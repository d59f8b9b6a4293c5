//! Floats of a fixed number of words, with an exponent that no game can overflow.
//!
//! They differ from a library's in two ways, on which the simplex method relies. They never
//! allocate. And a difference in which half of the digits cancel is zero, so that no tolerance is
//! needed, however widely a game's payoffs are spread.

use std::cmp::Ordering;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::basis::Float;
use super::field::Field;
use crate::IBig;

/// A fraction of `N` words from one half up to one, times a power of two; or else zero.
#[derive(Debug, Clone, Copy)]
pub(super) struct LongFloat<const N: usize> {
    /// The least significant word is first.
    words: [u64; N],
    exponent: i32,
    is_negative: bool,
}

impl<const N: usize> Default for LongFloat<N> {
    fn default() -> Self {
        Self { words: [0; N], exponent: 0, is_negative: false }
    }
}

impl<const N: usize> LongFloat<N> {
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.words[N - 1] == 0
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::default();
        }
        let mut words = [0; N];
        for &factor in &self.words {
            // Add a row of the long multiplication, and drop the lowest word.
            let mut carry = 0;
            for at in 0..N {
                let product = u128::from(factor) * u128::from(other.words[at]);
                let sum = product.wrapping_add(words[at].into()).wrapping_add(carry);
                if at > 0 {
                    words[at - 1] = sum as u64;
                }
                carry = sum >> 64;
            }
            words[N - 1] = carry as u64;
        }
        let is_negative = self.is_negative != other.is_negative;
        Self { words, exponent: self.exponent + other.exponent, is_negative }.normalised()
    }

    #[inline]
    pub fn minus(&self, other: &Self) -> Self {
        let other = Self { is_negative: !other.is_negative, ..*other };
        if self.is_zero() || other.is_zero() {
            return if other.is_zero() { *self } else { other };
        }
        let (large, small) =
            if self.exponent >= other.exponent { (self, &other) } else { (&other, self) };
        // Two spare bits on top take the carry and the sign, in two's complement.
        let distance = (large.exponent - small.exponent) as usize;
        let subtracts = large.is_negative != small.is_negative;
        let words = sum(large.lowered(2), small.lowered(distance + 2), subtracts);
        let flips = words[N - 1] >> 63 == 1;
        let words = sum([0; N], words, flips);
        Self { words, exponent: large.exponent + 2, is_negative: large.is_negative != flips }
            .normalised()
    }

    /// The reciprocal, by Newton's method from that of a double.
    pub fn inverse(&self) -> Self {
        let mut words = [0; N];
        words[N - 1] = (2f64.powi(126) / self.words[N - 1] as f64) as u64;
        let mut inverse = Self { words, exponent: 2 - self.exponent, ..*self }.normalised();
        let mut two = Self { exponent: 2, ..Self::default() };
        two.words[N - 1] = 1 << 63;
        for _ in 0..=(2 * N).ilog2() {
            inverse = inverse.times(&two.minus(&self.times(&inverse)));
        }
        inverse
    }

    /// The words, shifted down by some bits.
    #[inline]
    fn lowered(&self, bits: usize) -> [u64; N] {
        let word = |at: usize| u128::from(self.words.get(at + bits / 64).copied().unwrap_or(0));
        std::array::from_fn(|at| ((word(at + 1) << 64 | word(at)) >> (bits % 64)) as u64)
    }

    #[inline]
    fn normalised(mut self) -> Self {
        let mut lost = 0;
        while self.words[N - 1] == 0 && lost <= 32 * N as u32 {
            self.words.rotate_right(1);
            lost += 64;
        }
        let bits = self.words[N - 1].leading_zeros();
        if lost + bits > 32 * N as u32 {
            return Self::default();
        }
        let word = |at: usize| u128::from(self.words.get(at).copied().unwrap_or(0));
        let raised = |at: usize| ((word(at) << 64 | word(at.wrapping_sub(1))) << bits >> 64) as u64;
        let exponent = self.exponent - (lost + bits) as i32;
        Self { words: std::array::from_fn(raised), exponent, ..self }
    }
}

impl<const N: usize> Float for LongFloat<N> {
    type Field = LongFloats<N>;

    fn new(number: &IBig, shift: usize) -> Self {
        let magnitude = number.unsigned_abs();
        let bits = magnitude.bit_len();
        let leading = ((magnitude << (64 * N)) >> bits).to_le_bytes();
        let mut words = [0; N];
        for (word, bytes) in words.iter_mut().zip(leading.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        Self { words, exponent: bits as i32 - shift as i32, is_negative: *number < IBig::ZERO }
    }

    fn compared_to_zero(&self) -> Ordering {
        match (self.is_zero(), self.is_negative) {
            (true, _) => Ordering::Equal,
            (false, true) => Ordering::Less,
            (false, false) => Ordering::Greater,
        }
    }

    fn bits(&self) -> f64 {
        (self.words[N - 1] as f64).log2() + f64::from(self.exponent - 64)
    }

    #[inline]
    fn less(&self, other: &Self) -> Self {
        self.minus(other)
    }
}

/// `left + right`, or `left - right`, in two's complement.
#[inline]
fn sum<const N: usize>(left: [u64; N], right: [u64; N], subtracts: bool) -> [u64; N] {
    let (mask, mut carry) = (u64::from(subtracts).wrapping_neg(), u128::from(subtracts));
    std::array::from_fn(|at| {
        let total = u128::from(left[at]) + u128::from(right[at] ^ mask) + carry;
        carry = total >> 64;
        total as u64
    })
}

/// The arithmetic of floats with `N` words.
#[derive(Clone, Copy, Default)]
pub(super) struct LongFloats<const N: usize>;

impl<const N: usize> Field for LongFloats<N> {
    type Number = LongFloat<N>;
    /// A sum is kept with the opposite sign.
    type Sum = LongFloat<N>;

    fn is_zero(&self, number: &LongFloat<N>) -> bool {
        number.is_zero()
    }

    fn product(&self, left: &LongFloat<N>, right: &LongFloat<N>) -> LongFloat<N> {
        left.times(right)
    }

    fn inverse(&self, number: &LongFloat<N>) -> LongFloat<N> {
        number.inverse()
    }

    #[inline]
    fn less(&self, from: &LongFloat<N>, left: &LongFloat<N>, right: &LongFloat<N>) -> LongFloat<N> {
        from.minus(&left.times(right))
    }

    #[inline]
    fn add_product(&self, sum: &mut LongFloat<N>, left: &LongFloat<N>, right: &LongFloat<N>) {
        *sum = self.less(sum, left, right);
    }

    fn less_sum(&self, from: &LongFloat<N>, sum: &LongFloat<N>) -> LongFloat<N> {
        from.minus(&LongFloat::default().minus(sum))
    }

    fn order(&self, number: &LongFloat<N>) -> i32 {
        // There are digits to spare, so sparseness may count for more than size.
        number.exponent >> 1
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::ops::Abs;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::RBig;

    fn exactly<const N: usize>(number: &LongFloat<N>) -> RBig {
        let words = number.words.iter().rev().fold(IBig::ZERO, |high, &low| (high << 64) + low);
        let power = number.exponent as isize - 64 * N as isize;
        let magnitude = RBig::from(words) * RBig::from(2).pow(power);
        if number.is_negative { -magnitude } else { magnitude }
    }

    fn is_near(found: RBig, truth: RBig, scale: RBig) -> bool {
        (found - truth).abs() <= scale.abs() / RBig::from(IBig::ONE << 185)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn arithmetic_is_that_of_fractions(a: i128, b: i128, c: i64, shift in 0..400usize) {
            let (left, right) = (IBig::from(a) * c + 1, IBig::from(b) * c + 1);
            let (x, y) = (LongFloat::<3>::new(&left, 200), LongFloat::<3>::new(&right, shift));
            let (p, q) = (exactly(&x), exactly(&y));
            prop_assert_eq!(&p * RBig::from(IBig::ONE << 200), RBig::from(left));
            prop_assert!(is_near(exactly(&x.times(&y)), &p * &q, &p * &q));
            prop_assert!(is_near(exactly(&x.minus(&y)), &p - &q, p.clone().abs() + q.abs()));
            prop_assert!(is_near(exactly(&x.inverse()) * p, RBig::ONE, RBig::ONE));
        }
    }

    #[test]
    fn a_difference_is_zero_once_half_of_the_digits_cancel() {
        let difference = |bits: usize| {
            let large = IBig::ONE << bits;
            LongFloat::<3>::new(&large, 0).minus(&LongFloat::new(&(&large + 1), 0))
        };
        assert_eq!(exactly(&difference(90)), RBig::NEG_ONE);
        assert!(difference(100).is_zero());
    }
}
