//! Sparse Gaussian elimination of a matrix of any shape and rank, over any field.
//!
//! Short lines go first, to keep the factors sparse (Markowitz, 1957). A pivot must also be nearly
//! the largest entry of its row and of its column, so that what it solves for is stable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::Line;
use super::field::Field;
use crate::threads::both;
use crate::{Result, Watch};

/// A pivot may be so many binary orders smaller than the largest entry of its lines.
const SLACK: i32 = 7;

/// The lines of a matrix that are read as equations. The crossing lines are the unknowns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    /// The index of the equations, and that of the unknowns, in a pair of rows and columns.
    pub fn indices(self) -> (usize, usize) {
        (self as usize, 1 - self as usize)
    }
}

struct Pivot<T> {
    place: [usize; 2],
    inverse: T,
    /// The other entries of its row and of its column, when it was eliminated.
    rest: [Line<T>; 2],
}

/// A column that has been replaced, as a combination of the columns before.
struct Exchange<T> {
    column: usize,
    inverse: T,
    rest: Line<T>,
}

/// The factors of a largest invertible part of a matrix.
pub(super) struct Factors<F: Field> {
    pub field: F,
    shape: [usize; 2],
    pivots: Vec<Pivot<F::Number>>,
    exchanges: Vec<Exchange<F::Number>>,
}

impl<F: Field> Factors<F> {
    pub fn new(field: F, rows: Vec<Line<F::Number>>, width: usize, watch: &Watch) -> Result<Self> {
        let shape = [rows.len(), width];
        let mut remainder = Remainder::new(field, rows, width);
        let mut pivots = vec![];
        while let Some(column) = remainder.sparse_column() {
            let place = remainder.stable_pivot(column);
            pivots.push(remainder.eliminate(place, watch)?);
        }
        Ok(Self { field, shape, pivots, exchanges: vec![] })
    }

    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    /// Which rows and which columns belong to the invertible part.
    pub fn pivoted(&self) -> [Vec<bool>; 2] {
        [0, 1].map(|axis| {
            let mut pivoted = vec![false; self.shape[axis]];
            self.pivots.iter().for_each(|pivot| pivoted[pivot.place[axis]] = true);
            pivoted
        })
    }

    /// The same factors in another field, whose numbers are a part of these.
    pub fn map<G: Field>(self, field: G, part: impl Fn(F::Number) -> G::Number) -> Factors<G> {
        let line = |line: Line<_>| line.into_iter().map(|(at, entry)| (at, part(entry))).collect();
        let pivot = |Pivot { place, inverse, rest }| Pivot {
            place,
            inverse: part(inverse),
            rest: rest.map(line),
        };
        let pivots = self.pivots.into_iter().map(pivot).collect();
        Factors { field, shape: self.shape, pivots, exchanges: vec![] }
    }

    /// Solves the equations of the invertible part. Any other unknown is zero.
    pub fn solve(&self, axis: Axis, mut right: Vec<F::Number>) -> Vec<F::Number> {
        let (field, (along, across)) = (&self.field, axis.indices());
        if axis == Axis::Columns {
            for Exchange { column, inverse, rest } in self.exchanges.iter().rev() {
                right[*column] =
                    field.product(&self.reduced(right[*column], rest, &right), inverse);
            }
        }
        let mut taken = vec![F::Sum::default(); right.len()];
        for Pivot { place, inverse, rest } in &self.pivots {
            let own = &mut right[place[along]];
            *own = field.less_sum(own, &taken[place[along]]);
            let share = field.product(own, inverse);
            if !field.is_zero(&share) {
                for (at, entry) in &rest[across] {
                    field.add_product(&mut taken[*at as usize], entry, &share);
                }
            }
        }
        let mut unknowns = vec![F::Number::default(); self.shape[across]];
        for Pivot { place, inverse, rest } in self.pivots.iter().rev() {
            let left = self.reduced(right[place[along]], &rest[along], &unknowns);
            unknowns[place[across]] = field.product(&left, inverse);
        }
        if axis == Axis::Rows {
            for Exchange { column, inverse, rest } in &self.exchanges {
                let share = field.product(&unknowns[*column], inverse);
                unknowns[*column] = share;
                for (at, entry) in rest.iter().filter(|_| !field.is_zero(&share)) {
                    unknowns[*at as usize] = field.less(&unknowns[*at as usize], entry, &share);
                }
            }
        }
        unknowns
    }

    /// Replaces a column of a square matrix by one that was `solved` for, without factoring anew.
    ///
    /// Returns false, and changes nothing, where new factors are needed or would be quicker.
    pub fn exchange(&mut self, column: usize, solved: &[F::Number]) -> bool {
        let factored: usize = self.pivots.iter().flat_map(|p| &p.rest).map(Vec::len).sum();
        let added: usize = self.exchanges.iter().map(|exchange| 1 + exchange.rest.len()).sum();
        if self.field.is_zero(&solved[column]) || added > factored + 8 * self.rank() {
            return false;
        }
        let others = (0..).zip(solved.iter().copied()).filter(|(at, _)| *at as usize != column);
        let rest = others.filter(|(_, entry)| !self.field.is_zero(entry)).collect();
        self.exchanges.push(Exchange {
            column,
            inverse: self.field.inverse(&solved[column]),
            rest,
        });
        true
    }

    /// `from`, less the product of a line and a vector.
    fn reduced(&self, from: F::Number, line: &Line<F::Number>, vector: &[F::Number]) -> F::Number {
        let mut sum = F::Sum::default();
        for (at, entry) in line {
            self.field.add_product(&mut sum, entry, &vector[*at as usize]);
        }
        self.field.less_sum(&from, &sum)
    }
}

/// What is left of a matrix to eliminate.
struct Remainder<F: Field> {
    field: F,
    rows: Vec<Line<F::Number>>,
    /// For each column, the rows that have had an entry in it.
    holders: Vec<Vec<u32>>,
    column_lengths: Vec<usize>,
    /// Lines by their lengths. An entry is stale if the length has changed since.
    shortest: BinaryHeap<Reverse<(usize, Axis, usize)>>,
}

impl<F: Field> Remainder<F> {
    fn new(field: F, mut rows: Vec<Line<F::Number>>, width: usize) -> Self {
        let mut holders = vec![vec![]; width];
        for (index, row) in (0..).zip(&mut rows) {
            row.retain(|(_, entry)| !field.is_zero(entry));
            row.iter().for_each(|(column, _)| holders[*column as usize].push(index));
        }
        let column_lengths: Vec<_> = holders.iter().map(Vec::len).collect();
        let by_row = rows.iter().enumerate().map(|(at, row)| (row.len(), Axis::Rows, at));
        let by_column = column_lengths.iter().enumerate().map(|(at, &n)| (n, Axis::Columns, at));
        let shortest = by_row.chain(by_column).map(Reverse).collect();
        Self { field, rows, holders, column_lengths, shortest }
    }

    fn length(&self, axis: Axis, at: usize) -> usize {
        match axis {
            Axis::Rows => self.rows[at].len(),
            Axis::Columns => self.column_lengths[at],
        }
    }

    fn requeue(&mut self, axis: Axis, at: usize) {
        self.shortest.push(Reverse((self.length(axis, at), axis, at)));
    }

    /// The shortest line if it is a column, and otherwise the shortest column that meets it.
    fn sparse_column(&mut self) -> Option<usize> {
        loop {
            let Reverse((length, axis, at)) = *self.shortest.peek()?;
            if length > 0 && length == self.length(axis, at) {
                if axis == Axis::Columns {
                    return Some(at);
                }
                let columns = self.rows[at].iter().map(|entry| entry.0 as usize);
                return columns.min_by_key(|&column| self.column_lengths[column]);
            }
            self.shortest.pop();
        }
    }

    fn find(&self, row: u32, column: usize) -> Option<usize> {
        self.rows[row as usize].binary_search_by_key(&(column as u32), |entry| entry.0).ok()
    }

    /// Moves like a rook from a column towards larger entries, until one is large enough.
    fn stable_pivot(&self, mut column: usize) -> [usize; 2] {
        let order = |entry: &(u32, F::Number)| self.field.order(&entry.1);
        let mut floor = i32::MIN;
        loop {
            let entries = self.holders[column].iter().filter_map(|&row| {
                Some((row as usize, order(&self.rows[row as usize][self.find(row, column)?])))
            });
            let largest = entries.clone().map(|entry| entry.1).max().expect("it has an entry");
            floor = floor.max(largest - SLACK);
            let large = entries.filter(|entry| entry.1 >= floor);
            let (row, own) = large.min_by_key(|entry| self.rows[entry.0].len()).expect("one is");
            let rival = self.rows[row].iter().max_by_key(|entry| order(entry)).expect("it has one");
            // A square matrix is solved stably without the test along the row.
            if order(rival) <= own + SLACK || !F::PICKS_UNKNOWNS {
                return [row, column];
            }
            (column, floor) = (rival.0 as usize, own + 1);
        }
    }

    fn eliminate(&mut self, place: [usize; 2], watch: &Watch) -> Result<Pivot<F::Number>> {
        let [row, column] = place;
        let at = self.find(row as u32, column).expect("a pivot is an entry");
        let mut beside = take(&mut self.rows[row]);
        let inverse = self.field.inverse(&beside.remove(at).1);
        let (mut below, mut targets) = (vec![], vec![]);
        for other in take(&mut self.holders[column]) {
            let Some(at) = self.find(other, column) else { continue };
            let mut line = take(&mut self.rows[other as usize]);
            let entry = line.remove(at).1;
            below.push((other, entry));
            let share = self.field.product(&entry, &inverse);
            targets.push(Target { index: other, line, share, filled: vec![], emptied: vec![] });
        }
        let (field, count) = (self.field, targets.len());
        let update = |targets: &mut [Target<_>]| {
            targets
                .iter_mut()
                .try_for_each(|row| watch.check().map(|()| row.subtract(field, &beside)))
        };
        let (some, others) = targets.split_at_mut(count / 2);
        let (one, other) = both(4 * count * beside.len(), || update(some), || update(others));
        one.and(other)?;
        targets.into_iter().for_each(|target| self.put_back(target));
        self.column_lengths[column] = 0;
        for &(other, _) in &beside {
            self.column_lengths[other as usize] -= 1;
            self.requeue(Axis::Columns, other as usize);
        }
        beside.shrink_to_fit();
        Ok(Pivot { place, inverse, rest: [beside, below] })
    }

    fn put_back(&mut self, Target { index, line, filled, emptied, .. }: Target<F::Number>) {
        for column in filled {
            self.holders[column as usize].push(index);
            self.column_lengths[column as usize] += 1;
        }
        emptied.into_iter().for_each(|column| self.column_lengths[column as usize] -= 1);
        self.rows[index as usize] = line;
        self.requeue(Axis::Rows, index as usize);
    }
}

/// A row that loses a `share` of the pivot's row, with the columns that it gains and loses thereby.
struct Target<T> {
    index: u32,
    line: Line<T>,
    share: T,
    filled: Vec<u32>,
    emptied: Vec<u32>,
}

impl<T: Copy + Default> Target<T> {
    fn subtract(&mut self, field: impl Field<Number = T>, pivot_row: &Line<T>) {
        let Self { line, share, filled, emptied, .. } = self;
        let (old, mut next) = (line.len(), 0);
        for (column, entry) in pivot_row {
            while next < old && line[next].0 < *column {
                next += 1;
            }
            if next < old && line[next].0 == *column {
                let after = field.less(&line[next].1, entry, share);
                line[next].1 = after;
                next += 1;
                if field.is_zero(&after) {
                    emptied.push(*column);
                }
            } else {
                line.push((*column, field.less(&T::default(), entry, share)));
                filled.push(*column);
            }
        }
        if !filled.is_empty() {
            line.sort_by_key(|entry| entry.0);
        }
        if !emptied.is_empty() {
            line.retain(|entry| !field.is_zero(&entry.1));
        }
    }
}
