//! Lemke's method (1965): a path of complementary pivots.
//!
//! The path is followed in floats, and the basis at its end is solved exactly. Where floats lose
//! the way, longer ones start again, and exact pivots are the last resort. Ties are broken
//! lexicographically, so an exact path never meets a basis twice. One in floats is dropped if it does.

use std::mem::replace;

use dashu_int::ops::BitTest;

use super::basis::{Float, Number, keep_least_ratios, subtract};
use super::elimination::Axis;
use super::field::Residues;
use super::long_float::LongFloat;
use super::{Line, Quotients, WholeSystem};
use crate::{IBig, Result, Watch};

/// Equations in which, of each pair of variables, only one may be positive.
///
/// Variable `i` is paired with `pairs + i`. Next come the [`opener`](Self::opener) and the
/// [`closer`](Self::closer). None of those may be negative, and any further ones are free.
pub(crate) struct Complementarity<T = IBig> {
    pub columns: Vec<Line<T>>,
    /// The right side, and then changes to it that are each infinitely smaller than the last.
    pub limits: Vec<Vec<T>>,
    pub pairs: usize,
    /// A basis with one of each pair, the closer and the free variables. With the changes to the
    /// right side, it must be the only solution at which the opener is zero.
    pub start: Vec<usize>,
}

/// The numbers in which a path is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    /// Floats, for as long as they end at a basis that is exactly right.
    Guided,
    /// Whole numbers at every pivot, which is far slower.
    Exact,
}

enum End {
    Closed(Vec<usize>),
    OutOfPivots,
    /// Rounding has led off the path.
    Lost,
}

type Follow = fn(&Complementarity, usize, &Watch) -> Result<End>;

impl<T> Complementarity<T> {
    /// The variable that enters first.
    pub fn opener(&self) -> usize {
        2 * self.pairs
    }

    /// The variable whose leaving ends the path.
    pub fn closer(&self) -> usize {
        2 * self.pairs + 1
    }
}

impl Complementarity {
    /// The value of every variable at the end of the path, unless that takes too many pivots.
    ///
    /// The solutions must be bounded, so that the path has an end.
    pub fn solve(
        &self,
        arithmetic: Arithmetic,
        most_pivots: usize,
        watch: &Watch,
    ) -> Result<Option<Quotients>> {
        let floats: &[Follow] = match arithmetic {
            Arithmetic::Guided => {
                &[in_floats::<f64>, in_floats::<LongFloat<2>>, in_floats::<LongFloat<8>>]
            }
            Arithmetic::Exact => &[],
        };
        for follow in floats {
            match follow(self, most_pivots, watch)? {
                End::Closed(basis) => {
                    let columns = self.columns_of(&basis);
                    let system =
                        WholeSystem::modulo(Residues::first(), &columns, basis.len(), watch)?;
                    if !system.pivoted()[0].contains(&false)
                        && let Some(values) = self.feasible_at(&basis, &system, watch)?
                    {
                        return Ok(Some(values));
                    }
                }
                End::OutOfPivots => return Ok(None),
                End::Lost => {}
            }
        }
        match self.follow(most_pivots, watch)? {
            End::Closed(basis) => {
                let system = IBig::factor(&self.columns_of(&basis), watch)?;
                let system = system.expect("whole numbers are not misled");
                Ok(Some(
                    self.feasible_at(&basis, &system, watch)?.expect("the path stays feasible"),
                ))
            }
            End::OutOfPivots => Ok(None),
            End::Lost => unreachable!("an exact path has no ray, and does not return to its start"),
        }
    }

    fn feasible_at(
        &self,
        basis: &[usize],
        system: &WholeSystem,
        watch: &Watch,
    ) -> Result<Option<Quotients>> {
        let Quotients { numerators: basic, denominator } = system.solve(&self.limits[0], watch)?;
        let mut numerators = vec![IBig::ZERO; self.columns.len()];
        basis.iter().zip(basic).for_each(|(&variable, value)| numerators[variable] = value);
        let is_feasible = numerators[..=self.closer()].iter().all(|value| *value >= IBig::ZERO);
        Ok(is_feasible.then_some(Quotients { numerators, denominator }))
    }
}

/// The end of the path in floats, with the largest entry of each row near 1.
fn in_floats<T: Float>(exact: &Complementarity, most_pivots: usize, watch: &Watch) -> Result<End> {
    let mut bits = vec![0; exact.start.len()];
    for (row, entry) in exact.columns.iter().flatten() {
        bits[*row as usize] = entry.bit_len().max(bits[*row as usize]);
    }
    let in_row = |row: usize, entry: &IBig| T::new(entry, bits[row]);
    let column = |line: &Line<IBig>| {
        watch.check()?;
        Ok(line.iter().map(|(row, entry)| (*row, in_row(*row as usize, entry))).collect())
    };
    let limits = |side: &Vec<IBig>| (0..).zip(side).map(|(row, n)| in_row(row, n)).collect();
    let rounded = Complementarity {
        columns: exact.columns.iter().map(column).collect::<Result<_>>()?,
        limits: exact.limits.iter().map(limits).collect(),
        pairs: exact.pairs,
        start: exact.start.clone(),
    };
    rounded.follow(most_pivots, watch)
}

#[expect(private_bounds, reason = "only this module follows a path")]
impl<T: Number> Complementarity<T> {
    fn columns_of(&self, basis: &[usize]) -> Vec<&Line<T>> {
        basis.iter().map(|&variable| &self.columns[variable]).collect()
    }

    fn follow(&self, most_pivots: usize, watch: &Watch) -> Result<End> {
        let Some(mut corner) = Corner::at(self, self.start.clone(), watch)? else {
            return Ok(End::Lost);
        };
        // Brent's test for a cycle: compare each basis with the one at the last power of two.
        let mut differs = vec![false; self.columns.len()];
        let mut entering = self.opener();
        for pivots in 1..=most_pivots {
            let rates = corner.solved(&self.columns[entering])?;
            let Some(place) = corner.first_to_block(&rates)? else { return Ok(End::Lost) };
            let leaving = replace(&mut corner.basis[place], entering);
            if leaving == self.closer() {
                return Ok(End::Closed(corner.basis));
            }
            differs[entering] ^= true;
            differs[leaving] ^= true;
            if leaving == self.opener() || !differs.contains(&true) {
                return Ok(End::Lost);
            }
            if pivots.is_power_of_two() {
                differs.fill(false);
            }
            let Some(next) = corner.exchanged(place, &rates)? else { return Ok(End::Lost) };
            (corner, entering) = (next, (leaving + self.pairs) % (2 * self.pairs));
            watch.advance(1)?;
        }
        Ok(End::OutOfPivots)
    }
}

/// A basis on the path.
struct Corner<'a, T: Number> {
    problem: &'a Complementarity<T>,
    watch: &'a Watch,
    basis: Vec<usize>,
    factors: T::Basis,
    /// For each of the limits, the basic variables' values, times a positive factor.
    values: Vec<Vec<T>>,
}

impl<'a, T: Number> Corner<'a, T> {
    /// None if rounding makes the basis seem singular.
    fn at(
        problem: &'a Complementarity<T>,
        basis: Vec<usize>,
        watch: &'a Watch,
    ) -> Result<Option<Self>> {
        let factors = T::factor(&problem.columns_of(&basis), watch)?;
        let corner = |factors| Self { problem, watch, basis, factors, values: vec![] }.refreshed();
        factors.map(corner).transpose()
    }

    fn refreshed(mut self) -> Result<Self> {
        let solve = |limits: &Vec<T>| T::solve(&self.factors, Axis::Rows, limits, self.watch);
        let values = self.problem.limits.iter().map(|limits| Ok(solve(limits)?.numerators));
        self.values = values.collect::<Result<_>>()?;
        Ok(self)
    }

    /// How fast each basic variable falls as a column is added, times a positive factor.
    fn solved(&self, column: &Line<T>) -> Result<Vec<T>> {
        let mut right = vec![T::default(); self.basis.len()];
        column.iter().for_each(|(row, entry)| right[*row as usize] = entry.clone());
        Ok(T::solve(&self.factors, Axis::Rows, &right, self.watch)?.numerators)
    }

    /// The place of the variable that is first to fall to zero.
    fn first_to_block(&self, rates: &[T]) -> Result<Option<usize>> {
        let closer = self.problem.closer();
        let falls = |&place: &usize| self.basis[place] <= closer && rates[place].sign().is_gt();
        let mut tied: Vec<_> = (0..rates.len()).filter(falls).collect();
        keep_least_ratios(&mut tied, &self.values[0], rates);
        if let Some(&place) = tied.iter().find(|&&place| self.basis[place] == closer) {
            return Ok(Some(place));
        }
        self.values[1..].iter().for_each(|values| keep_least_ratios(&mut tied, values, rates));
        // The changes that were given nearly always decide. One to each row in turn is sure to.
        for row in 0..rates.len() as u32 {
            if tied.len() <= 1 {
                break;
            }
            keep_least_ratios(&mut tied, &self.solved(&vec![(row, T::whole(1))])?, rates);
        }
        Ok(tied.first().copied())
    }

    /// Catches up with the variable that has been put at a place, and was solved for as `rates`.
    fn exchanged(mut self, place: usize, rates: &[T]) -> Result<Option<Self>> {
        if !T::exchange(&mut self.factors, place, &self.problem.columns[self.basis[place]], rates) {
            return Self::at(self.problem, self.basis, self.watch);
        }
        let Some(inverse) = T::whole(1).over(&rates[place]) else {
            return self.refreshed().map(Some);
        };
        for values in &mut self.values {
            let step = values[place].times(&inverse);
            if step.is_nonzero() {
                subtract(values, &step, rates);
            }
            values[place] = step;
        }
        Ok(Some(self))
    }
}
