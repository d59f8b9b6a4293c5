//! Coordinates for plans, in which no equation is left to satisfy.
//!
//! At each set the likeliest action, the *remainder*, takes whatever weight the others leave. The
//! weights of the others are the coordinates. Moving weight to one of them takes it from the
//! remainder, and each of the two passes the change on to the remainders that follow it.

use std::mem::take;
use std::ops::{AddAssign, Neg, Range, SubAssign};

use crate::programs::{Line, combined, transposed};
use crate::sequence_form::Space;
use crate::{Result, Watch};

/// An information set.
pub(super) struct Fork {
    /// The sequence that leads here, which may be the root.
    pub parent: usize,
    pub remainder: usize,
    /// The coordinates of the other actions.
    pub others: Range<usize>,
}

/// Coordinates for the plans of one player. Vectors over his sequences end with the root.
pub(super) struct Chart {
    /// A fork comes after the one that leads to it.
    pub forks: Vec<Fork>,
    /// The sequence whose weight each coordinate is.
    pub coordinates: Vec<usize>,
    pub root: usize,
}

impl Chart {
    /// The chart of the plans that play only `open` actions, with remainders chosen by `weights`.
    ///
    /// A set that has no open action is left out, with all that follows it.
    pub fn new(space: &Space, open: &[bool], weights: &[f64]) -> Self {
        let (root, mut forks, mut coordinates) = (space.sequences(), vec![], vec![]);
        let mut is_charted = vec![false; root];
        is_charted.push(true);
        for (set, parent) in space.parents().iter().enumerate() {
            let parent = parent.map_or(root, |parent| parent as usize);
            let actions = space.actions(set).filter(|&action| open[action]);
            let likeliest =
                actions.clone().rev().max_by(|&a, &b| weights[a].total_cmp(&weights[b]));
            if let Some(remainder) = likeliest.filter(|_| is_charted[parent]) {
                let first = coordinates.len();
                coordinates.extend(actions.clone().filter(|&action| action != remainder));
                actions.for_each(|action| is_charted[action] = true);
                forks.push(Fork { parent, remainder, others: first..coordinates.len() });
            }
        }
        Self { forks, coordinates, root }
    }

    /// The weight of every sequence, from the coordinates and the weight of the root.
    pub fn weights<T>(&self, coordinates: &[T], root: T) -> Vec<T>
    where
        T: Clone + Default + for<'a> SubAssign<&'a T>,
    {
        let mut weights = vec![T::default(); self.root];
        weights.push(root);
        for fork in &self.forks {
            let mut left = weights[fork.parent].clone();
            for at in fork.others.clone() {
                left -= &coordinates[at];
                weights[self.coordinates[at]] = coordinates[at].clone();
            }
            weights[fork.remainder] = left;
        }
        weights
    }

    /// What a unit of each coordinate gains, given what each sequence earns.
    pub fn gains(&self, mut payoffs: Vec<f64>) -> Vec<f64> {
        let mut gains = vec![0.0; self.coordinates.len()];
        for fork in self.forks.iter().rev() {
            let usual = payoffs[fork.remainder];
            fork.others.clone().for_each(|at| gains[at] = payoffs[self.coordinates[at]] - usual);
            payoffs[fork.parent] += usual;
        }
        gains
    }

    /// Like [`gains`](Self::gains) for a matrix with a line for each sequence, and with one more
    /// line at the end: what is earned when every coordinate is zero.
    fn line_gains<T: Payoff>(
        &self,
        mut lines: Vec<Line<T>>,
        watch: &Watch,
    ) -> Result<Vec<Line<T>>> {
        let mut gains = vec![vec![]; self.coordinates.len()];
        for fork in self.forks.iter().rev() {
            let usual = combined(take(&mut lines[fork.remainder]));
            for at in fork.others.clone() {
                let mut terms = take(&mut lines[self.coordinates[at]]);
                terms.extend(usual.iter().map(|(place, payoff)| (*place, -payoff.clone())));
                gains[at] = combined(terms);
                watch.check()?;
            }
            lines[fork.parent].extend(usual);
        }
        gains.push(combined(take(&mut lines[self.root])));
        Ok(gains)
    }
}

/// A float or a whole number.
pub(super) trait Payoff:
    Clone + Default + PartialEq + Neg<Output = Self> + for<'a> AddAssign<&'a Self>
{
}

impl<T: Clone + Default + PartialEq + Neg<Output = T> + for<'a> AddAssign<&'a T>> Payoff for T {}

/// The first player's payoffs between the coordinates of two charts, column by column.
///
/// As in `rows`, the last row and the last column are those of the roots.
pub(super) fn charted_columns<T: Payoff>(
    [first, second]: [&Chart; 2],
    rows: Vec<Line<T>>,
    watch: &Watch,
) -> Result<Vec<Line<T>>> {
    second.line_gains(transposed(&first.line_gains(rows, watch)?, second.root + 1), watch)
}
