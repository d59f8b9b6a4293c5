//! The basis of the simplex method, in whole numbers or in long floats.

use std::cmp::Ordering;

use dashu_int::ops::EstimatedLog2;

use super::elimination::{Axis, Factors};
use super::field::Residues;
use super::long_float::{LongFloat, LongFloats};
use super::{Line, Quotients, WholeSystem, transposed};
use crate::{IBig, Result, Watch};

/// What the simplex method does with numbers. The default is zero.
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

impl<const N: usize> Number for LongFloat<N> {
    type Basis = Factors<LongFloats<N>>;

    fn whole(number: i64) -> Self {
        Self::new(&number.into(), 0)
    }

    fn sign(&self) -> Ordering {
        self.sign()
    }

    fn size(&self) -> f64 {
        self.log2()
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self.times(other)
    }

    #[inline]
    fn minus(self, other: &Self) -> Self {
        Self::minus(&self, other)
    }

    fn over(&self, other: &Self) -> Option<Self> {
        Some(self.times(&other.inverse()))
    }

    fn factor(columns: &[&Line<Self>], watch: &Watch) -> Result<Option<Self::Basis>> {
        let owned: Vec<_> = columns.iter().copied().cloned().collect();
        let factors =
            Factors::new(LongFloats, transposed(&owned, owned.len()), owned.len(), watch)?;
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
