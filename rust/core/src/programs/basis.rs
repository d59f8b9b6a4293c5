//! The basis of a pivoting method, in whole numbers or in floats.

use std::cmp::Ordering;

use dashu_int::ops::EstimatedLog2;

use super::elimination::{Axis, Factors};
use super::field::{Field, Residues};
use super::{Line, Quotients, WholeSystem, transposed};
use crate::{IBig, Result, Watch};

/// What pivots do with numbers. The default is zero.
pub(super) trait Number: Clone + Default {
    /// The factors of a square matrix of these numbers.
    type Basis;

    fn whole(number: i64) -> Self;
    fn sign(&self) -> Ordering;
    /// The binary logarithm of the magnitude, roughly.
    fn size(&self) -> f64;
    fn times(&self, other: &Self) -> Self;
    fn minus(self, other: &Self) -> Self;
    /// The quotient, if it is a number of this kind.
    fn over(&self, other: &Self) -> Option<Self>;

    /// Factors an invertible matrix. None if these numbers cannot tell it from a singular one.
    fn factor(columns: &[&Line<Self>], watch: &Watch) -> Result<Option<Self::Basis>>;
    fn solve(
        basis: &Self::Basis,
        axis: Axis,
        right: &[Self],
        watch: &Watch,
    ) -> Result<Quotients<Self>>;
    /// Puts in a column that was `solved` for. Returns false if the basis must be factored anew.
    fn exchange(basis: &mut Self::Basis, at: usize, column: &Line<Self>, solved: &[Self]) -> bool;

    fn is_nonzero(&self) -> bool {
        self.sign().is_ne()
    }

    fn negated(&self) -> Self {
        Self::default().minus(self)
    }

    fn magnitude(&self) -> Self {
        if self.sign().is_lt() { self.negated() } else { self.clone() }
    }
}

impl Number for IBig {
    type Basis = WholeSystem;

    fn whole(number: i64) -> Self {
        number.into()
    }

    fn sign(&self) -> Ordering {
        self.cmp(&Self::ZERO)
    }

    fn size(&self) -> f64 {
        self.log2_est().into()
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn minus(self, other: &Self) -> Self {
        self - other
    }

    fn over(&self, _: &Self) -> Option<Self> {
        None
    }

    fn factor(columns: &[&Line<Self>], watch: &Watch) -> Result<Option<WholeSystem>> {
        let mut residues = Residues::first();
        loop {
            let system = WholeSystem::modulo(residues, columns, columns.len(), watch)?;
            if !system.pivoted()[0].contains(&false) {
                return Ok(Some(system));
            }
            residues = residues.next();
        }
    }

    fn solve(basis: &WholeSystem, axis: Axis, right: &[Self], watch: &Watch) -> Result<Quotients> {
        basis.lift(axis, right, watch)
    }

    fn exchange(basis: &mut WholeSystem, at: usize, column: &Line<Self>, _: &[Self]) -> bool {
        basis.exchange(at, column)
    }
}

/// A rounded number, of which a difference that nearly cancels is zero.
pub(super) trait Float: Copy + Default {
    type Field: Field<Number = Self> + Default;

    /// The leading digits of a whole number, divided by two to the power `shift`.
    fn new(number: &IBig, shift: usize) -> Self;
    fn compared_to_zero(&self) -> Ordering;
    /// The binary logarithm of the magnitude, roughly.
    fn bits(&self) -> f64;
    fn less(&self, other: &Self) -> Self;
}

impl<T: Float> Number for T {
    type Basis = Factors<T::Field>;

    fn whole(number: i64) -> Self {
        Self::new(&number.into(), 0)
    }

    #[inline]
    fn sign(&self) -> Ordering {
        self.compared_to_zero()
    }

    fn size(&self) -> f64 {
        self.bits()
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        T::Field::default().product(self, other)
    }

    #[inline]
    fn minus(self, other: &Self) -> Self {
        self.less(other)
    }

    fn over(&self, other: &Self) -> Option<Self> {
        Some(self.times(&T::Field::default().inverse(other)))
    }

    fn factor(columns: &[&Line<Self>], watch: &Watch) -> Result<Option<Self::Basis>> {
        let owned: Vec<_> = columns.iter().copied().cloned().collect();
        let factors =
            Factors::new(T::Field::default(), transposed(&owned, owned.len()), owned.len(), watch)?;
        Ok((factors.rank() == columns.len()).then_some(factors))
    }

    fn solve(
        basis: &Self::Basis,
        axis: Axis,
        right: &[Self],
        watch: &Watch,
    ) -> Result<Quotients<Self>> {
        watch.check()?;
        Ok(Quotients { numerators: basis.solve(axis, right.to_vec()), denominator: Self::whole(1) })
    }

    fn exchange(basis: &mut Self::Basis, at: usize, _: &Line<Self>, solved: &[Self]) -> bool {
        basis.exchange(at, solved)
    }
}

/// Takes a `share` of a line from a vector.
pub(super) fn subtract<T: Number>(from: &mut [T], share: &T, line: &[T]) {
    for (number, entry) in from.iter_mut().zip(line).filter(|(_, entry)| entry.is_nonzero()) {
        *number = std::mem::take(number).minus(&share.times(entry));
    }
}

/// Keeps the places with the least ratio of value to rate. Their rates must be positive.
pub(super) fn keep_least_ratios<T: Number>(places: &mut Vec<usize>, values: &[T], rates: &[T]) {
    let mut kept = places.len().min(1);
    for next in 1..places.len() {
        let (least, place) = (places[0], places[next]);
        let order = values[place].times(&rates[least]).minus(&values[least].times(&rates[place]));
        if order.sign().is_lt() {
            kept = 0;
        }
        if order.sign().is_le() {
            places[kept] = place;
            kept += 1;
        }
    }
    places.truncate(kept);
}
