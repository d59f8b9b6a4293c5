//! The linear system of an interior-point step, factored by faer.
//!
//! In the charts' coordinates it is `[H₁ −B; −Bᵀ −H₂]`, where B has the payoffs and each H is the
//! curvature of a player's barrier. Such a matrix has an LDLᵀ factorisation in any order
//! (Vanderbei, 1995), so the order is chosen once, for sparseness alone.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::ldlt::factor::LdltRegularization;
use faer::sparse::linalg::cholesky::{
    LdltRef, SymbolicCholesky, SymmetricOrdering, factorize_symbolic_cholesky,
};
use faer::sparse::{SparseColMatRef, SymbolicSparseColMat};
use faer::{Conj, MatMut, Par, Side};

use crate::programs::Line;
use crate::solvers::chart::{Chart, Fork, charted_columns};
use crate::{Result, Watch};

pub(super) struct Newton {
    /// The upper triangle. The first player's coordinates come first.
    pattern: SymbolicSparseColMat<usize>,
    entries: Vec<f64>,
    /// For each player's forks, the coordinates on which the remainder depends, with their signs.
    sources: [Vec<Line<f64>>; 2],
    signs: Vec<i8>,
    order: SymbolicCholesky<usize>,
    factors: Vec<f64>,
    scratch: MemBuffer,
}

impl Newton {
    /// None if the barrier would have, or the factors would need, more entries than are allowed.
    pub fn new(
        charts: [&Chart; 2],
        rows: &[Line<f64>],
        most_curvatures: usize,
        most_factors: usize,
        watch: &Watch,
    ) -> Result<Option<Self>> {
        if curvatures(charts[0]) + curvatures(charts[1]) > most_curvatures {
            return Ok(None);
        }
        let payoffs = charted_columns(charts, rows.to_vec(), watch)?;
        let (counts, sources) = (charts.map(|chart| chart.coordinates.len()), charts.map(sources));
        let size = counts[0] + counts[1];
        let (mut starts, mut places, mut entries) = (vec![0], vec![], vec![]);
        for (player, offset) in [0, counts[0]].into_iter().enumerate() {
            for (fork, sources) in charts[player].forks.iter().zip(&sources[player]) {
                for at in fork.others.clone() {
                    let column = if player == 1 { &payoffs[at][..] } else { &[] };
                    for &(row, payoff) in column.iter().filter(|cell| (cell.0 as usize) < offset) {
                        places.push(row as usize);
                        entries.push(-payoff);
                    }
                    let above = sources.iter().map(|source| source.0 as usize);
                    places.extend(above.take_while(|&row| row <= at).map(|row| offset + row));
                    entries.resize(places.len(), 0.0);
                    starts.push(places.len());
                }
            }
        }
        let pattern = SymbolicSparseColMat::new_checked(size, size, starts, None, places);
        let ordering = SymmetricOrdering::Amd;
        let order = factorize_symbolic_cholesky(
            pattern.as_ref(),
            Side::Upper,
            ordering,
            Default::default(),
        );
        let Some(order) = order.ok().filter(|order| order.len_val() <= most_factors) else {
            return Ok(None);
        };
        let to_factor = order.factorize_numeric_ldlt_scratch::<f64>(Par::Seq, Default::default());
        let scratch =
            MemBuffer::new(to_factor.or(order.solve_in_place_scratch::<f64>(1, Par::Seq)));
        let signs = [vec![1; counts[0]], vec![-1; counts[1]]].concat();
        let factors = vec![0.0; order.len_val()];
        Ok(Some(Self { pattern, entries, sources, signs, order, factors, scratch }))
    }

    /// Factors the system, given the barrier's curvature at each sequence. Says whether it could.
    ///
    /// The diagonal grows by `damping`, in proportion to the payoffs, which keeps the pivots stable.
    pub fn factor(
        &mut self,
        charts: [&Chart; 2],
        weights: [&[f64]; 2],
        curvatures: [Vec<f64>; 2],
        damping: f64,
    ) -> bool {
        let (scales, mut column) = (self.scales(charts, weights), 0);
        for ((chart, mut curvatures), sources) in charts.iter().zip(curvatures).zip(&self.sources) {
            for fork in chart.forks.iter().rev() {
                curvatures[fork.parent] += curvatures[fork.remainder];
            }
            for (fork, sources) in chart.forks.iter().zip(sources) {
                for at in fork.others.clone() {
                    let sign = f64::from(self.signs[column]);
                    let count = sources.len() - (fork.others.end - 1 - at);
                    let end = self.pattern.col_ptr()[column + 1];
                    for (entry, source) in self.entries[end - count..end].iter_mut().zip(sources) {
                        *entry = -sign * source.1 * curvatures[fork.remainder];
                    }
                    let own = curvatures[chart.coordinates[at]] + damping * scales[column];
                    self.entries[end - 1] += sign * own;
                    column += 1;
                }
            }
        }
        let matrix = SparseColMatRef::new(self.pattern.as_ref(), &self.entries);
        let factored = self.order.factorize_numeric_ldlt(
            &mut self.factors,
            matrix,
            Side::Upper,
            LdltRegularization::default(),
            Par::Seq,
            MemStack::new(&mut self.scratch),
            Default::default(),
        );
        factored.is_ok()
    }

    /// Each coordinate's largest payoff against the opponent's present weights, over its own weight.
    ///
    /// Damping on this scale does not hold back the parts of a game that are seldom reached.
    fn scales(&self, charts: [&Chart; 2], weights: [&[f64]; 2]) -> Vec<f64> {
        let of =
            |player: usize| charts[player].coordinates.iter().map(move |&at| weights[player][at]);
        let (weights, count) = (of(0).chain(of(1)).collect::<Vec<_>>(), of(0).count());
        let mut largest = vec![0.0_f64; weights.len()];
        for column in count..weights.len() {
            let cells = self
                .pattern
                .row_idx_of_col(column)
                .zip(&self.entries[self.pattern.col_range(column)]);
            for (row, payoff) in cells.take_while(|cell| cell.0 < count) {
                largest[row] = largest[row].max(payoff.abs() * weights[column]);
                largest[column] = largest[column].max(payoff.abs() * weights[row]);
            }
        }
        largest.iter().zip(weights).map(|(payoff, weight)| payoff / weight).collect()
    }

    /// The change in each player's coordinates that answers what each of them now gains.
    pub fn solve(&mut self, [first, second]: [Vec<f64>; 2]) -> [Vec<f64>; 2] {
        let mut both: Vec<_> =
            first.iter().copied().chain(second.iter().map(|gain| -gain)).collect();
        LdltRef::new(&self.order, &self.factors).solve_in_place_with_conj(
            Conj::No,
            MatMut::from_column_major_slice_mut(&mut both, self.signs.len(), 1),
            Par::Seq,
            MemStack::new(&mut self.scratch),
        );
        let second = both.split_off(first.len());
        [both, second]
    }
}

/// For each fork that has a choice, the coordinates that move its remainder, and which way.
fn sources(chart: &Chart) -> Vec<Line<f64>> {
    #[derive(Clone, Copy)]
    enum Origin {
        Root,
        Coordinate(usize),
        RemainderOf(usize),
    }
    let mut origins = vec![Origin::Root; chart.root + 1];
    let mut sources: Vec<Line<f64>> = vec![vec![]; chart.forks.len()];
    for (index, fork) in chart.forks.iter().enumerate() {
        origins[fork.remainder] = origins[fork.parent];
        if !fork.others.is_empty() {
            sources[index] = match origins[fork.parent] {
                Origin::Root => vec![],
                Origin::Coordinate(at) => vec![(at as u32, 1.0)],
                Origin::RemainderOf(earlier) => sources[earlier].clone(),
            };
            sources[index].extend(fork.others.clone().map(|at| (at as u32, -1.0)));
            origins[fork.remainder] = Origin::RemainderOf(index);
            fork.others
                .clone()
                .for_each(|at| origins[chart.coordinates[at]] = Origin::Coordinate(at));
        }
    }
    sources
}

/// About how many entries a barrier's curvature has, which is the square of a long chain of moves.
fn curvatures(chart: &Chart) -> usize {
    let mut lengths = vec![1; chart.root + 1];
    let of_fork = |fork: &Fork| {
        lengths[fork.remainder] = lengths[fork.parent] + fork.others.len();
        lengths[fork.remainder] * fork.others.len()
    };
    chart.forks.iter().map(of_fork).sum()
}
