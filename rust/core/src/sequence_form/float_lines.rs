use super::Sequence;
use crate::threads::both;

/// A line, a place in it, and the payoff there.
type Cell = (usize, Sequence, f64);

/// One player's payoffs in floats, with a line for each of the opponent's sequences.
///
/// Plans leave most sequences unplayed, and this way round their lines are never read.
#[derive(Debug, Clone)]
pub(crate) struct FloatLines {
    starts: Vec<usize>,
    /// The place of each payoff in its line. If the lines are mostly full, they keep their zeros.
    places: Option<Vec<Sequence>>,
    payoffs: Vec<f64>,
}

impl FloatLines {
    /// From the row, the column and the first player's payoff of each cell, row by row.
    pub fn of_both_players(
        shape: [usize; 2],
        cells: impl Iterator<Item = (Sequence, Sequence, f64)> + Clone,
    ) -> [Self; 2] {
        let is_full = 2 * cells.clone().count() > shape[0] * shape[1];
        let by_column = cells.clone().map(|(row, column, x)| (column as usize, row, x));
        let by_row = cells.map(|(row, column, x)| (row as usize, column, -x));
        if is_full {
            [Self::full(shape[1], shape[0], by_column), Self::full(shape[0], shape[1], by_row)]
        } else {
            [Self::sparse(shape[1], by_column), Self::sparse(shape[0], by_row)]
        }
    }

    fn full(lines: usize, length: usize, cells: impl Iterator<Item = Cell>) -> Self {
        let mut payoffs = vec![0.0; lines * length];
        cells.for_each(|(line, place, payoff)| payoffs[line * length + place as usize] = payoff);
        Self { starts: (0..=lines).map(|line| line * length).collect(), places: None, payoffs }
    }

    fn sparse(lines: usize, cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let mut starts = vec![0; lines + 1];
        cells.clone().for_each(|(line, ..)| starts[line + 1] += 1);
        (0..lines).for_each(|line| starts[line + 1] += starts[line]);
        let (mut places, mut payoffs) = (vec![0; starts[lines]], vec![0.0; starts[lines]]);
        let mut next = starts.clone();
        cells.for_each(|(line, place, payoff)| {
            (places[next[line]], payoffs[next[line]]) = (place, payoff);
            next[line] += 1;
        });
        Self { starts, places: Some(places), payoffs }
    }

    /// Writes the sum of the lines, each times its weight.
    pub fn combine(&self, weights: &[f64], sums: &mut [f64]) {
        sums.fill(0.0);
        let played = self.starts.windows(2).zip(weights).filter(|line| *line.1 != 0.0);
        let Some(places) = &self.places else {
            let add = |sums: &mut [f64], first: usize| {
                for (ends, weight) in played.clone() {
                    let payoffs = &self.payoffs[ends[0] + first..];
                    sums.iter_mut().zip(payoffs).for_each(|(sum, payoff)| *sum += weight * payoff);
                }
            };
            let half = sums.len() / 2;
            let (low, high) = sums.split_at_mut(half);
            both(self.payoffs.len() / 4, || add(low, 0), || add(high, half));
            return;
        };
        for (ends, weight) in played {
            let cells = places[ends[0]..ends[1]].iter().zip(&self.payoffs[ends[0]..ends[1]]);
            cells.for_each(|(&place, payoff)| sums[place as usize] += weight * payoff);
        }
    }
}
