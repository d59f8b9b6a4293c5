//! The kinds of number in which a matrix can be eliminated.

use num_modular::{Montgomery, Reducer};

use crate::IBig;

/// Arithmetic with division. The default number is zero.
pub(super) trait Field: Copy + Sync {
    type Number: Copy + Default + Send + Sync;
    /// A running total, which need not be reduced at each term.
    type Sum: Copy + Default;
    /// Whether pivots must also pick the unknowns to solve for, in a matrix that may be singular.
    const PICKS_UNKNOWNS: bool = false;

    fn is_zero(&self, number: &Self::Number) -> bool;
    fn product(&self, left: &Self::Number, right: &Self::Number) -> Self::Number;
    fn inverse(&self, number: &Self::Number) -> Self::Number;
    /// `from - left * right`.
    fn less(&self, from: &Self::Number, left: &Self::Number, right: &Self::Number) -> Self::Number;
    /// Adds `left * right` to a sum.
    fn add_product(&self, sum: &mut Self::Sum, left: &Self::Number, right: &Self::Number);
    /// `from - sum`.
    fn less_sum(&self, from: &Self::Number, sum: &Self::Sum) -> Self::Number;
    /// The binary order of magnitude, by which stable pivots are chosen.
    fn order(&self, number: &Self::Number) -> i32;
}

/// The integers modulo a prime, in Montgomery's form.
#[derive(Clone, Copy)]
pub(super) struct Residues(Montgomery<u64>);

impl Residues {
    /// Primes are short enough that 2²⁷ products of two residues add up within an `i128`.
    const BITS: u32 = 50;

    /// The prime that is tried first. It is far from any power of two, as payoffs often are not.
    pub fn first() -> Self {
        Self::below((0.97 * (1u64 << Self::BITS) as f64) as u64)
    }

    /// Another prime, for a matrix whose determinant this one divides.
    pub fn next(self) -> Self {
        Self::below(self.prime())
    }

    fn below(limit: u64) -> Self {
        let prime = (0..limit).rev().find(|&number| primal_check::miller_rabin(number));
        Self(Reducer::new(&prime.expect("there are more primes than factors of a determinant")))
    }

    #[inline]
    pub fn prime(&self) -> u64 {
        self.0.modulus()
    }

    pub fn of_word(&self, number: i128) -> u64 {
        self.0.transform(number.rem_euclid(self.prime().into()) as u64)
    }

    pub fn of(&self, number: &IBig) -> u64 {
        let remainder = number % self.prime() as i64;
        self.0.transform(remainder.rem_euclid(self.prime() as i64) as u64)
    }

    /// The number from 0 up to the prime that a residue stands for.
    pub fn digit(&self, residue: u64) -> u64 {
        self.0.residue(residue)
    }
}

impl Field for Residues {
    type Number = u64;
    type Sum = u128;

    #[inline]
    fn is_zero(&self, number: &u64) -> bool {
        *number == 0
    }

    fn product(&self, left: &u64, right: &u64) -> u64 {
        self.0.mul(left, right)
    }

    fn inverse(&self, number: &u64) -> u64 {
        self.0.inv(*number).expect("a pivot is not zero")
    }

    #[inline]
    fn less(&self, from: &u64, left: &u64, right: &u64) -> u64 {
        // This has no branch, where the library's subtraction would be mispredicted half the time.
        let difference = from.wrapping_sub(self.0.mul(left, right));
        difference.min(difference.wrapping_add(self.prime()))
    }

    #[inline]
    fn add_product(&self, sum: &mut u128, left: &u64, right: &u64) {
        *sum = sum.wrapping_add(u128::from(*left) * u128::from(*right));
    }

    fn less_sum(&self, from: &u64, sum: &u128) -> u64 {
        // A product of two residues has Montgomery's factor twice.
        self.0.sub(from, &self.0.residue((sum % u128::from(self.prime())) as u64))
    }

    fn order(&self, _: &u64) -> i32 {
        0
    }
}

/// Residues, which know what is zero, each with a float, which knows what is large.
#[derive(Clone, Copy)]
pub(super) struct Guided(pub Residues);

impl Field for Guided {
    type Number = (u64, f64);
    type Sum = (u128, f64);
    const PICKS_UNKNOWNS: bool = true;

    fn is_zero(&self, number: &(u64, f64)) -> bool {
        number.0 == 0
    }

    fn product(&self, left: &(u64, f64), right: &(u64, f64)) -> (u64, f64) {
        (self.0.product(&left.0, &right.0), left.1 * right.1)
    }

    fn inverse(&self, number: &(u64, f64)) -> (u64, f64) {
        (self.0.inverse(&number.0), number.1.recip())
    }

    #[inline]
    fn less(&self, from: &(u64, f64), left: &(u64, f64), right: &(u64, f64)) -> (u64, f64) {
        (self.0.less(&from.0, &left.0, &right.0), from.1 - left.1 * right.1)
    }

    fn add_product(&self, sum: &mut (u128, f64), left: &(u64, f64), right: &(u64, f64)) {
        self.0.add_product(&mut sum.0, &left.0, &right.0);
        sum.1 += left.1 * right.1;
    }

    fn less_sum(&self, from: &(u64, f64), sum: &(u128, f64)) -> (u64, f64) {
        (self.0.less_sum(&from.0, &sum.0), from.1 - sum.1)
    }

    fn order(&self, number: &(u64, f64)) -> i32 {
        (number.1.abs().to_bits() >> (f64::MANTISSA_DIGITS - 1)) as i32
    }
}
