//! The simplex method from any basis, once for long floats and for whole numbers.
//!
//! The dual method makes the basis feasible, and the primal method makes it optimal. Each picks its
//! pivots by Devex weights (Harris, 1973), and follows Bland's rule after a long run of pivots that
//! gain nothing, so that in whole numbers neither can cycle.

use std::cmp::Ordering;

use super::basis::{Number, subtract};
use super::elimination::Axis;
use super::{Line, Quotients};
use crate::{Result, Watch};

/// After so many pivots in a row that gain nothing, Bland's rule takes over.
const PATIENCE: usize = 200;

/// The values that a variable may take. Outside the basis, it is zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Range {
    NotNegative,
    Free,
    Zero,
}

/// Maximise `costs · x` subject to `columns · x = limits`, with each variable in its range.
pub(super) struct Equations<T> {
    pub columns: Vec<Line<T>>,
    pub ranges: Vec<Range>,
    pub costs: Vec<T>,
    pub limits: Vec<T>,
}

pub(super) struct Simplex<'a, T: Number> {
    equations: &'a Equations<T>,
    watch: &'a Watch,
    /// The variable at each place of the basis.
    pub basis: Vec<usize>,
    factors: T::Basis,
    /// The costs of the present phase.
    costs: Vec<T>,
    pub values: Quotients<T>,
    /// The price of each row, as of the last `refresh`.
    pub duals: Quotients<T>,
    /// What each variable that could enter would gain, times a positive factor.
    gains: Vec<T>,
    can_enter: Vec<bool>,
    /// The logarithm of each variable's Devex weight.
    weights: Vec<f64>,
    stalls: usize,
}

impl<'a, T: Number> Simplex<'a, T> {
    /// Begins at a basis, which has been factored.
    pub fn new(
        equations: &'a Equations<T>,
        basis: Vec<usize>,
        factors: T::Basis,
        watch: &'a Watch,
    ) -> Result<Self> {
        let mut can_enter: Vec<_> = equations.ranges.iter().map(|&r| r != Range::Zero).collect();
        basis.iter().for_each(|&variable| can_enter[variable] = false);
        let nothing = Quotients { numerators: vec![], denominator: T::default() };
        let mut simplex = Self {
            equations,
            watch,
            basis,
            factors,
            costs: equations.costs.clone(),
            values: nothing.clone(),
            duals: nothing,
            gains: vec![],
            weights: vec![0.0; can_enter.len()],
            can_enter,
            stalls: 0,
        };
        simplex.refresh()?;
        Ok(simplex)
    }

    pub fn is_optimal(&self) -> bool {
        self.infeasible_place().is_none() && self.gaining_variable().is_none()
    }

    /// Pivots towards an optimum, and says whether it got there.
    pub fn run(&mut self, most_pivots: usize) -> Result<bool> {
        let mut pivots = 0..most_pivots;
        if self.infeasible_place().is_some() {
            self.begin_phase(self.costs_that_gain_nothing())?;
            while let Some(place) = self.infeasible_place() {
                if pivots.next().is_none() || !self.dual_pivot(place)? {
                    return Ok(false);
                }
            }
            self.begin_phase(self.equations.costs.clone())?;
        }
        while let Some(entering) = self.gaining_variable() {
            if pivots.next().is_none() || !self.primal_pivot(entering)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn begin_phase(&mut self, costs: Vec<T>) -> Result<()> {
        (self.costs, self.stalls) = (costs, 0);
        self.weights.fill(0.0);
        self.refresh()
    }

    /// Costs near the true ones, for which this basis is optimal and has few ties.
    fn costs_that_gain_nothing(&self) -> Vec<T> {
        let nonzero = self.gains.iter().filter(|gain| gain.is_nonzero());
        let least = nonzero.min_by(|a, b| a.size().total_cmp(&b.size()));
        let least = least.map_or(T::whole(1), T::magnitude);
        let cost = |(variable, gain): (usize, &T)| {
            if !self.can_enter[variable] || self.equations.ranges[variable] == Range::Free {
                T::default()
            } else if gain.is_nonzero() {
                gain.magnitude().times(&T::whole(-1 << 20))
            } else {
                least.times(&T::whole(-1_000 - (variable as i64 * 7_919) % 1_009))
            }
        };
        self.gains.iter().enumerate().map(cost).collect()
    }

    fn infeasible_place(&self) -> Option<usize> {
        let places = self.basis.iter().zip(&self.values.numerators).enumerate();
        self.most_violated(places.filter_map(|(place, (&variable, value))| {
            let is_outside = match self.equations.ranges[variable] {
                Range::NotNegative => value.sign().is_lt(),
                Range::Free => false,
                Range::Zero => value.is_nonzero(),
            };
            is_outside.then_some((place, variable, value))
        }))
    }

    fn gaining_variable(&self) -> Option<usize> {
        self.most_violated(self.gains.iter().enumerate().filter_map(|(variable, gain)| {
            self.can_move(variable, gain.sign()).then_some((variable, variable, gain))
        }))
    }

    fn can_move(&self, variable: usize, direction: Ordering) -> bool {
        direction.is_gt() || (direction.is_lt() && self.equations.ranges[variable] == Range::Free)
    }

    /// Picks among candidates, each with its variable and its violation.
    fn most_violated<'b>(&self, all: impl Iterator<Item = (usize, usize, &'b T)>) -> Option<usize>
    where
        T: 'b,
    {
        let merits = all.map(|(candidate, variable, violation)| {
            (candidate, self.merit(variable, violation.size() - self.weights[variable]))
        });
        merits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }

    fn merit(&self, variable: usize, usual: f64) -> f64 {
        if self.stalls < PATIENCE { usual } else { -(variable as f64) }
    }

    /// Picks the least ratio of room to rate among candidates, each also with its variable.
    fn first_to_block<'b>(
        &mut self,
        all: impl Iterator<Item = (usize, usize, &'b T, &'b T)>,
    ) -> Option<usize>
    where
        T: 'b,
    {
        let (candidate, _, room, _) = all.min_by(|a, b| {
            let cross = a.2.times(b.3).magnitude().minus(&b.2.times(a.3).magnitude());
            cross
                .sign()
                .then_with(|| self.merit(b.1, b.3.size()).total_cmp(&self.merit(a.1, a.3.size())))
        })?;
        self.stalls = if room.is_nonzero() { 0 } else { self.stalls + 1 };
        Some(candidate)
    }

    /// Takes an infeasible variable out of the basis. Returns false if that cannot be done.
    fn dual_pivot(&mut self, place: usize) -> Result<bool> {
        let (row, gains) = (self.row(place)?, self.gains.clone());
        let is_high = self.values.numerators[place].sign().is_gt();
        let helpful: Vec<_> = (row.numerators.iter().enumerate())
            .filter(|(v, rate)| {
                self.can_move(*v, if is_high { rate.sign() } else { rate.sign().reverse() })
            })
            .map(|(variable, rate)| (variable, variable, &gains[variable], rate))
            .collect();
        let Some(entering) = self.first_to_block(helpful.into_iter()) else { return Ok(false) };
        let column = self.column(entering)?;
        let rates = self.basis.iter().copied().zip(&column.numerators);
        let pivot = column.numerators[place].size();
        let weight = reweigh(&mut self.weights, rates, self.basis[place], pivot);
        self.weights[entering] = (weight + column.denominator.size()).max(0.0);
        self.exchange(place, entering, &column.numerators, &row.numerators)
    }

    /// Brings a variable that gains into the basis. Returns false if that cannot be done.
    fn primal_pivot(&mut self, entering: usize) -> Result<bool> {
        let (column, values) = (self.column(entering)?, self.values.numerators.clone());
        let direction = self.gains[entering].sign();
        let blocking: Vec<_> = (self.basis.iter().zip(&column.numerators).enumerate())
            .filter(|(_, (variable, rate))| match self.equations.ranges[**variable] {
                Range::NotNegative => rate.sign() == direction,
                Range::Free => false,
                Range::Zero => rate.is_nonzero(),
            })
            .map(|(place, (&variable, rate))| (place, variable, &values[place], rate))
            .collect();
        let Some(place) = self.first_to_block(blocking.into_iter()) else { return Ok(false) };
        let row = self.row(place)?;
        let pivot = row.numerators[entering].size();
        let weight = reweigh(&mut self.weights, row.numerators.iter().enumerate(), entering, pivot);
        self.weights[self.basis[place]] = (weight + row.denominator.size()).max(0.0);
        self.exchange(place, entering, &column.numerators, &row.numerators)
    }

    /// Makes a pivot. Returns false if rounding has spoilt it.
    fn exchange(&mut self, place: usize, entering: usize, column: &[T], row: &[T]) -> Result<bool> {
        if column[place].sign() != row[entering].sign() {
            return Ok(false);
        }
        let leaving = std::mem::replace(&mut self.basis[place], entering);
        self.can_enter[entering] = false;
        self.can_enter[leaving] = self.equations.ranges[leaving] != Range::Zero;
        self.watch.advance(1)?;
        if !T::exchange(&mut self.factors, place, &self.equations.columns[entering], column) {
            let Some(factors) = self.equations.factor(&self.basis, self.watch)? else {
                return Ok(false);
            };
            self.factors = factors;
        } else if let (Some(step), Some(price)) = (
            self.values.numerators[place].over(&column[place]),
            self.gains[entering].over(&row[entering]),
        ) {
            subtract(&mut self.values.numerators, &step, column);
            subtract(&mut self.gains, &price, row);
            (self.values.numerators[place], self.gains[entering]) = (step, T::default());
            if self.can_enter[leaving] {
                self.gains[leaving] = price.negated();
            }
            return Ok(true);
        }
        self.refresh().map(|()| true)
    }

    /// Works out the values and the gains from the factors.
    fn refresh(&mut self) -> Result<()> {
        self.values = self.solve(Axis::Rows, &self.equations.limits)?;
        let costs: Vec<_> = self.basis.iter().map(|&at| self.costs[at].clone()).collect();
        self.duals = self.solve(Axis::Columns, &costs)?;
        let Quotients { numerators: duals, denominator } = &self.duals;
        self.gains = self.priced(|variable| self.costs[variable].times(denominator), duals)?;
        Ok(())
    }

    /// How fast each basic variable falls as another rises.
    fn column(&self, variable: usize) -> Result<Quotients<T>> {
        let mut right = vec![T::default(); self.basis.len()];
        for (row, entry) in &self.equations.columns[variable] {
            right[*row as usize] = entry.clone();
        }
        self.solve(Axis::Rows, &right)
    }

    /// How fast one basic variable falls as each of the others rises.
    fn row(&self, place: usize) -> Result<Quotients<T>> {
        let mut right = vec![T::default(); self.basis.len()];
        right[place] = T::whole(-1);
        let Quotients { numerators, denominator } = self.solve(Axis::Columns, &right)?;
        Ok(Quotients { numerators: self.priced(|_| T::default(), &numerators)?, denominator })
    }

    /// For each variable that could enter, its `cost` less the price of its column.
    fn priced(&self, cost: impl Fn(usize) -> T, prices: &[T]) -> Result<Vec<T>> {
        let net = |(variable, column): (usize, &Line<T>)| {
            self.watch.check()?;
            if !self.can_enter[variable] {
                return Ok(T::default());
            }
            let pairs = column.iter().map(|(row, entry)| (entry, &prices[*row as usize]));
            let pairs = pairs.filter(|(_, price)| price.is_nonzero());
            Ok(pairs.fold(cost(variable), |net, (entry, price)| net.minus(&entry.times(price))))
        };
        self.equations.columns.iter().enumerate().map(net).collect()
    }

    fn solve(&self, axis: Axis, right: &[T]) -> Result<Quotients<T>> {
        T::solve(&self.factors, axis, right, self.watch)
    }
}

impl<T: Number> Equations<T> {
    pub fn factor(&self, basis: &[usize], watch: &Watch) -> Result<Option<T::Basis>> {
        T::factor(&basis.iter().map(|&at| &self.columns[at]).collect::<Vec<_>>(), watch)
    }
}

/// Raises the weights along a pivot's line, and returns the `chosen` one's weight over the pivot.
fn reweigh<'a, T: Number + 'a>(
    weights: &mut [f64],
    rates: impl Iterator<Item = (usize, &'a T)>,
    chosen: usize,
    pivot_size: f64,
) -> f64 {
    let scaled = weights[chosen] - pivot_size;
    for (variable, rate) in rates.filter(|(_, rate)| rate.is_nonzero()) {
        weights[variable] = weights[variable].max(scaled + rate.size());
    }
    scaled
}
