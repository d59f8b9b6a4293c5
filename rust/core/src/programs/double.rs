//! The machine's own floats, in which a difference that nearly cancels is zero.
//!
//! So they can stand in for [long floats](super::long_float), where a wrong answer will be noticed.

use std::cmp::Ordering;

use dashu_int::ops::BitTest;

use super::basis::Float;
use super::field::Field;
use crate::IBig;
use crate::sequence_form::to_float;

/// A difference in which half of the digits cancel is taken for an error of rounding.
const CANCELLED: f64 = 1.0 / (1u64 << 26) as f64;

/// The arithmetic of doubles.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubles;

#[inline]
fn difference(left: f64, right: f64) -> f64 {
    let difference = left - right;
    if difference.abs() > CANCELLED * left.abs() { difference } else { 0.0 }
}

impl Float for f64 {
    type Field = Doubles;

    fn new(number: &IBig, shift: usize) -> Self {
        let dropped = number.bit_len().saturating_sub(62);
        to_float(number, dropped) * (dropped as f64 - shift as f64).exp2()
    }

    #[inline]
    fn compared_to_zero(&self) -> Ordering {
        self.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }

    fn bits(&self) -> f64 {
        self.abs().log2()
    }

    #[inline]
    fn less(&self, other: &Self) -> Self {
        difference(*self, *other)
    }
}

impl Field for Doubles {
    type Number = f64;
    /// A sum is kept with the opposite sign.
    type Sum = f64;

    #[inline]
    fn is_zero(&self, number: &f64) -> bool {
        *number == 0.0
    }

    #[inline]
    fn product(&self, left: &f64, right: &f64) -> f64 {
        left * right
    }

    fn inverse(&self, number: &f64) -> f64 {
        number.recip()
    }

    #[inline]
    fn less(&self, from: &f64, left: &f64, right: &f64) -> f64 {
        difference(*from, left * right)
    }

    #[inline]
    fn add_product(&self, sum: &mut f64, left: &f64, right: &f64) {
        *sum = self.less(sum, left, right);
    }

    #[inline]
    fn less_sum(&self, from: &f64, sum: &f64) -> f64 {
        difference(*from, -sum)
    }

    fn order(&self, number: &f64) -> i32 {
        (number.abs().to_bits() >> (f64::MANTISSA_DIGITS - 1)) as i32
    }
}
