//! Every vertex of a small polytope, by exact pivots along all its edges.
//!
//! The lexicographic rule pulls each degenerate vertex apart into simple ones. So no vertex is
//! missed, and there are never more bases than a simple polytope can have vertices.

use std::mem::{replace, swap, take};

use rustc_hash::{FxHashMap, FxHashSet};

use super::basis::keep_least_ratios;
use crate::{IBig, Result, Watch};

/// A set of variables, as a bit for each: the coordinates, and then the slack of each row.
pub(crate) type Variables = u128;

/// The points x ≥ 0 with M x ≤ 1, for a positive matrix M, seen from one basis.
#[derive(Clone)]
pub(crate) struct Polytope {
    /// How fast the basic variables fall as each other one rises, and last their values.
    columns: Vec<Vec<IBig>>,
    /// What all those numbers are to be divided by.
    determinant: IBig,
    basic: Vec<usize>,
    others: Vec<usize>,
}

/// A vertex, by the variables that are zero there and by one of its bases.
#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub zeros: Variables,
    basis: Variables,
}

impl Polytope {
    /// The polytope with these columns of M, at the origin.
    pub fn new(mut columns: Vec<Vec<IBig>>) -> Self {
        let (width, height) = (columns.len(), columns[0].len());
        columns.push(vec![IBig::ONE; height]);
        let (basic, others) = ((width..width + height).collect(), (0..width).collect());
        Self { columns, determinant: IBig::ONE, basic, others }
    }

    /// Every vertex but the origin, in the order of their zeros.
    pub fn vertices(&self, watch: &Watch) -> Result<Vec<Vertex>> {
        let mut here = self.clone();
        let mut seen = FxHashSet::from_iter([here.basis()]);
        let mut found = FxHashMap::default();
        // The pivots that led here, each of which is undone by making it again.
        let (mut way, mut column) = (vec![], 0);
        loop {
            if column < here.others.len() {
                let row = here.first_to_block(column);
                let basis = here.basis() ^ (1 << here.basic[row]) ^ (1 << here.others[column]);
                if seen.insert(basis) {
                    here.pivot(row, column);
                    found.entry(here.zeros()).or_insert(basis);
                    way.push((row, take(&mut column)));
                    watch.advance(1)?;
                } else {
                    column += 1;
                }
            } else if let Some((row, tried)) = way.pop() {
                here.pivot(row, tried);
                column = tried + 1;
                watch.check()?;
            } else {
                let vertices = found.into_iter().map(|(zeros, basis)| Vertex { zeros, basis });
                let mut vertices: Vec<_> = vertices.collect();
                vertices.sort_by_key(|vertex| vertex.zeros);
                return Ok(vertices);
            }
        }
    }

    /// The coordinates of a vertex, times a positive factor.
    pub fn coordinates(&self, vertex: Vertex) -> Vec<IBig> {
        let (mut here, width) = (self.clone(), self.others.len());
        let is_basic = |variable: usize| vertex.basis >> variable & 1 == 1;
        for column in (0..width).filter(|&column| is_basic(column)) {
            let may_leave = |&row: &usize| !is_basic(here.basic[row]);
            let mut rows = (0..here.basic.len()).filter(may_leave);
            let row = rows.find(|&row| !here.columns[column][row].is_zero());
            here.pivot(row.expect("a basis is invertible"), column);
        }
        let mut coordinates = vec![IBig::ZERO; width];
        for (&variable, value) in here.basic.iter().zip(here.values()).filter(|e| *e.0 < width) {
            coordinates[variable] = value * here.determinant.signum();
        }
        coordinates
    }

    fn values(&self) -> &[IBig] {
        &self.columns[self.others.len()]
    }

    fn basis(&self) -> Variables {
        self.basic.iter().map(|variable| 1 << variable).sum()
    }

    fn zeros(&self) -> Variables {
        let at_zero = self.basic.iter().zip(self.values()).filter(|(_, value)| value.is_zero());
        at_zero.map(|(variable, _)| variable).chain(&self.others).map(|at| 1 << at).sum()
    }

    /// The row whose variable is first to fall to zero, if each limit is raised by far less than
    /// the one before.
    fn first_to_block(&self, column: usize) -> usize {
        let rates = &self.columns[column];
        let mut tied: Vec<_> = (0..rates.len()).filter(|&row| rates[row] > IBig::ZERO).collect();
        keep_least_ratios(&mut tied, self.values(), rates);
        let mut slacks = self.others.len()..;
        while tied.len() > 1
            && let Some(slack) = slacks.next()
        {
            match self.others.iter().position(|&other| other == slack) {
                Some(at) => keep_least_ratios(&mut tied, &self.columns[at], rates),
                None => tied.retain(|&row| self.basic[row] != slack),
            }
        }
        tied[0]
    }

    /// Every entry stays a minor of M, so each division is exact (Edmonds, 1967).
    fn pivot(&mut self, row: usize, column: usize) {
        let mut rates = take(&mut self.columns[column]);
        for line in self.columns.iter_mut().filter(|line| !line.is_empty()) {
            let beside = take(&mut line[row]);
            for (entry, rate) in line.iter_mut().zip(&rates) {
                *entry = (&*entry * &rates[row] - &beside * rate) / &self.determinant;
            }
            line[row] = beside;
        }
        rates.iter_mut().for_each(|rate| *rate = -take(rate));
        self.determinant = -replace(&mut rates[row], take(&mut self.determinant));
        self.columns[column] = rates;
        swap(&mut self.basic[row], &mut self.others[column]);
    }
}
