//! Exact solutions of systems in whole numbers, by Dixon's lifting (1982).
//!
//! The matrix is factored once, modulo a prime p. Each step then finds one more digit of the
//! solution in base p, in machine words alone. The steps stop as soon as the digits spell fractions,
//! so the time depends on the length of the answer and not on that of the determinant.

use std::collections::VecDeque;
use std::mem::replace;

use dashu_int::ops::{BitTest, DivRem, RemEuclid};

use super::elimination::{Axis, Factors};
use super::field::{Guided, Residues};
use super::{Line, transposed};
use crate::sequence_form::{float_shift, largest, to_float};
use crate::{IBig, Result, Watch};

/// Digits that spell no fraction pass for one about once in two to twice this power.
const GUARD_BITS: usize = 12;
/// So many bits of a long number, and the sum of two such, fit in a word.
const LEADING_BITS: usize = 61;

/// Numbers over one positive denominator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quotients<T = IBig> {
    /// The numerator of each number.
    pub numerators: Vec<T>,
    /// Their denominator.
    pub denominator: T,
}

/// A line of a matrix in base p. An entry has a term for each digit: its power and the digit.
type Terms = Line<(u32, i64)>;

/// The digits of one power in one equation, each with its unknown.
struct Run {
    equation: usize,
    power: usize,
    digits: Line<i64>,
}

/// A matrix of whole numbers, ready to be solved in either direction.
///
/// If it is singular, only a largest invertible part counts: the other equations are ignored, and
/// the other unknowns are zero.
pub struct WholeSystem {
    factors: Factors<Residues>,
    columns: Vec<Terms>,
    pivoted: [Vec<bool>; 2],
}

impl WholeSystem {
    /// Factors a matrix that is given by its rows, with a positive weight for each row and column.
    ///
    /// Floats choose a part that is well conditioned, and give preference to heavy lines.
    pub fn new(rows: &[Line<IBig>], weights: [&[f64]; 2], watch: &Watch) -> Result<Self> {
        let (residues, width) = (Residues::first(), weights[1].len());
        let shift = float_shift(&largest(rows.iter().flatten().map(|entry| &entry.1)));
        let lines = rows.iter().zip(weights[0]).map(|(row, weight)| {
            let guide = |at: u32, entry| to_float(entry, shift) * weight * weights[1][at as usize];
            row.iter().map(|(at, entry)| (*at, (residues.of(entry), guide(*at, entry)))).collect()
        });
        let factors = Factors::new(Guided(residues), lines.collect(), width, watch)?;
        let columns = transposed(rows, width);
        Ok(Self::with_factors(factors.map(residues, |both| both.0), columns.iter()))
    }

    /// Factors a matrix that is given by its columns, modulo one particular prime.
    pub(super) fn modulo(
        residues: Residues,
        columns: &[&Line<IBig>],
        height: usize,
        watch: &Watch,
    ) -> Result<Self> {
        let reduced = |line: &&Line<_>| line.iter().map(|(at, n)| (*at, residues.of(n))).collect();
        let rows = transposed(&columns.iter().map(reduced).collect::<Vec<_>>(), height);
        let factors = Factors::new(residues, rows, columns.len(), watch)?;
        Ok(Self::with_factors(factors, columns.iter().copied()))
    }

    fn with_factors<'a>(
        factors: Factors<Residues>,
        columns: impl Iterator<Item = &'a Line<IBig>>,
    ) -> Self {
        let mut system = Self { pivoted: factors.pivoted(), factors, columns: vec![] };
        system.columns = columns.map(|column| system.terms(column)).collect();
        system
    }

    /// Which rows and which columns belong to the invertible part.
    pub fn pivoted(&self) -> &[Vec<bool>; 2] {
        &self.pivoted
    }

    /// The x with A x = `right`.
    pub fn solve(&self, right: &[IBig], watch: &Watch) -> Result<Quotients> {
        self.lift(Axis::Rows, right, watch)
    }

    /// The y with y A = `right`.
    pub fn solve_transposed(&self, right: &[IBig], watch: &Watch) -> Result<Quotients> {
        self.lift(Axis::Columns, right, watch)
    }

    pub(super) fn residues(&self) -> Residues {
        self.factors.field
    }

    /// Replaces a column of an invertible matrix. Returns false if it must be factored anew.
    pub(super) fn exchange(&mut self, at: usize, column: &Line<IBig>) -> bool {
        let mut right = vec![0; self.columns.len()];
        column.iter().for_each(|(row, entry)| right[*row as usize] = self.residues().of(entry));
        self.columns[at] = self.terms(column);
        let solved = self.factors.solve(Axis::Rows, right);
        self.factors.exchange(at, &solved)
    }

    fn terms(&self, column: &Line<IBig>) -> Terms {
        let kept = column.iter().filter(|(row, _)| self.pivoted[0][*row as usize]);
        let digits = kept.flat_map(|&(row, ref entry)| {
            (0..).zip(self.digits(entry)).map(move |(power, digit)| (row, (power, digit)))
        });
        digits.filter(|(_, (_, digit))| *digit != 0).collect()
    }

    /// The digits of a number in base p, the lowest first, each with the number's sign.
    fn digits(&self, number: &IBig) -> impl Iterator<Item = i64> + use<> {
        let (prime, mut rest) = (self.residues().prime() as i64, number.clone());
        std::iter::from_fn(move || {
            (!rest.is_zero()).then(|| {
                let digit;
                (rest, digit) = (&rest).div_rem(prime);
                digit
            })
        })
    }

    pub(super) fn lift(&self, axis: Axis, right: &[IBig], watch: &Watch) -> Result<Quotients> {
        let runs = self.runs(axis);
        let powers = runs.iter().map(|run| run.power + 1).max();
        let (powers, zeros) = (powers.unwrap_or(1), vec![0; right.len()]);
        // What is left of the right side: a vector for each power of p that is still to come.
        let mut left: VecDeque<Vec<i128>> = vec![zeros.clone(); powers + 1].into();
        for (at, number) in right.iter().enumerate() {
            for (power, digit) in self.digits(number).enumerate() {
                left.resize_with(left.len().max(power + 1), || zeros.clone());
                left[power][at] = digit.into();
            }
        }
        let prime = self.residues().prime();
        let unknowns = self.pivoted[axis.indices().1].len();
        // A x - right, times the denominator, has at most so many more bits than the fractions do.
        let growth = left.len() * (prime.bit_len() + 1) + unknowns.bit_len();
        let mut expansion = Expansion { prime, digits: vec![], hardest: 0 };
        let mut next_try = 2;
        loop {
            expansion.digits.push(self.step(axis, &runs, &mut left));
            watch.check()?;
            let steps = expansion.digits.len();
            if steps >= next_try {
                next_try = steps + 1 + steps / 8;
                if let Some(found) = expansion.fractions(watch)? {
                    // A multiple of a power of p that is smaller than that power is zero.
                    let all = found.numerators.iter().chain([&found.denominator]);
                    let needed = (largest(all).bit_len() + growth).div_ceil(prime.bit_len() - 1);
                    if needed <= steps {
                        return Ok(found);
                    }
                    next_try = needed;
                }
            }
        }
    }

    fn runs(&self, axis: Axis) -> Vec<Run> {
        let equations = match axis {
            Axis::Rows => transposed(&self.columns, self.pivoted[0].len()),
            Axis::Columns => self.columns.clone(),
        };
        let mut runs = vec![];
        for (equation, mut terms) in equations.into_iter().enumerate() {
            terms.sort_by_key(|(_, (power, _))| *power);
            runs.extend(terms.chunk_by(|a, b| a.1.0 == b.1.0).map(|alike| Run {
                equation,
                power: alike[0].1.0 as usize,
                digits: alike.iter().map(|&(unknown, (_, digit))| (unknown, digit)).collect(),
            }));
        }
        runs
    }

    /// Finds the next digit of every unknown, and divides what is then left by p.
    fn step(&self, axis: Axis, runs: &[Run], left: &mut VecDeque<Vec<i128>>) -> Vec<u64> {
        let (residues, planes) = (self.residues(), left.make_contiguous());
        let lowest = planes[0].iter().map(|&number| residues.of_word(number)).collect();
        let mut digits = self.factors.solve(axis, lowest);
        digits.iter_mut().for_each(|residue| *residue = residues.digit(*residue));
        for run in runs {
            let product = |&(unknown, digit): &(u32, i64)| {
                i128::from(digit) * i128::from(digits[unknown as usize] as i64)
            };
            planes[run.power][run.equation] -=
                run.digits.iter().map(product).fold(0, i128::wrapping_add);
        }
        left.rotate_left(1);
        let last = left.len() - 1;
        for at in 0..left[0].len() {
            let carry = replace(&mut left[last][at], 0) / i128::from(residues.prime());
            left[0][at] += carry;
        }
        digits
    }
}

/// The lowest digits of some fractions in base p.
struct Expansion {
    prime: u64,
    /// For each power of p, a digit of each fraction.
    digits: Vec<Vec<u64>>,
    /// The fraction that was last found to need more digits.
    hardest: usize,
}

impl Expansion {
    /// Fractions with these digits, if there are short ones.
    fn fractions(&mut self, watch: &Watch) -> Result<Option<Quotients>> {
        let modulus = IBig::from(self.prime).pow(self.digits.len());
        let most_bits = modulus.bit_len() / 2 - GUARD_BITS;
        let count = self.digits[0].len();
        let (mut numerators, mut denominator) = (vec![IBig::ZERO; count], IBig::ONE);
        for at in (self.hardest..count).chain(0..self.hardest) {
            watch.check()?;
            let digits = self.digits.iter().rev().map(|digits| digits[at]);
            let value = digits.fold(IBig::ZERO, |higher, digit| higher * self.prime + digit);
            let residue = (value * &denominator).rem_euclid(&modulus).into();
            let (numerator, factor) = short_fraction(residue, &modulus, most_bits, watch)?;
            denominator *= &factor;
            if denominator.bit_len() > most_bits {
                self.hardest = at;
                return Ok(None);
            }
            if !factor.is_one() {
                numerators.iter_mut().for_each(|earlier| *earlier *= &factor);
            }
            numerators[at] = numerator;
        }
        Ok(Some(Quotients { numerators, denominator }))
    }
}

/// The fraction with a numerator of at most `bits` that equals a residue, by Euclid's algorithm.
fn short_fraction(
    residue: IBig,
    modulus: &IBig,
    bits: usize,
    watch: &Watch,
) -> Result<(IBig, IBig)> {
    let (mut earlier, mut later) = ((modulus.clone(), IBig::ZERO), (residue, IBig::ONE));
    while later.0.bit_len() > bits {
        // Several steps at once must not pass the first remainder that is short enough.
        let is_far = later.0.bit_len() > bits + 2 * LEADING_BITS;
        if let Some(steps) = is_far.then(|| leading_steps(&earlier.0, &later.0)).flatten() {
            let combine =
                |[a, b]: [i64; 2]| (&earlier.0 * a + &later.0 * b, &earlier.1 * a + &later.1 * b);
            (earlier, later) = steps.map(combine).into();
        } else {
            let (quotient, remainder) = earlier.0.div_rem(&later.0);
            let next = (remainder, earlier.1 - quotient * &later.1);
            earlier = replace(&mut later, next);
        }
        watch.check()?;
    }
    let sign = later.1.sign();
    Ok((later.0 * sign, later.1 * sign))
}

/// The steps of Euclid's algorithm that two numbers' leading bits decide, if any (Lehmer, 1938).
///
/// They are given as the multiples of the two numbers that make up each of the last two remainders.
fn leading_steps(greater: &IBig, lesser: &IBig) -> Option<[[i64; 2]; 2]> {
    let shift = greater.bit_len() - LEADING_BITS;
    let (mut x, mut y) =
        (i64::try_from(greater >> shift).ok()?, i64::try_from(lesser >> shift).ok()?);
    let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
    // The true quotient lies between these two.
    while y + c != 0 && y + d != 0 && (x + a) / (y + c) == (x + b) / (y + d) {
        let quotient = (x + a) / (y + c);
        (a, b, c, d) = (c, d, a - quotient * c, b - quotient * d);
        (x, y) = (y, x - quotient * y);
    }
    (b != 0).then_some([[a, b], [c, d]])
}
