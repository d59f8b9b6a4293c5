use std::mem::take;
use std::ops::Neg;
use std::sync::OnceLock;

use super::float_lines::FloatLines;
use super::operator::{check_sequences, float_shift, largest, to_float};
use super::product_sum::{ProductSum, WholeSum};
use super::{Operator, Player, Sequence};
use crate::error::ensure;
use crate::solvers::Rows;
use crate::{IBig, Result, Watch};

/// The first player's payoffs, with the entries that are not zero listed row by row.
#[derive(Debug, Clone)]
pub struct SparseMatrix {
    width: usize,
    starts: Vec<usize>,
    columns: Vec<Sequence>,
    values: Vec<IBig>,
    floats: Vec<f64>,
    /// Each player's payoffs by the opponent's sequences, once they have been asked for.
    lines: OnceLock<[FloatLines; 2]>,
}

impl SparseMatrix {
    /// Builds the matrix from `(row, column, payoff)` in any order. Entries for one cell add up.
    pub fn new(shape: [usize; 2], mut entries: Vec<(Sequence, Sequence, IBig)>) -> Result<Self> {
        let [height, width] = shape;
        let inside = entries.iter().all(|e| (e.0 as usize) < height && (e.1 as usize) < width);
        ensure!(inside, Invalid, "an entry lies outside the {height} by {width} matrix");
        entries.sort_by_key(|&(row, column, _)| (row, column));
        entries.dedup_by(|later, earlier| {
            let same_cell = (later.0, later.1) == (earlier.0, earlier.1);
            if same_cell {
                earlier.2 += &later.2;
            }
            same_cell
        });
        entries.retain(|entry| !entry.2.is_zero());
        let starts = (0..=height).map(|row| entries.partition_point(|e| (e.0 as usize) < row));
        let starts = starts.collect();
        let (columns, values): (_, Vec<_>) = entries.into_iter().map(|e| (e.1, e.2)).unzip();
        let shift = float_shift(&largest(values.iter()));
        let floats = values.iter().map(|value| to_float(value, shift)).collect();
        Ok(Self { width, starts, columns, values, floats, lines: OnceLock::new() })
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.starts.len() - 1, self.width]
    }

    /// The entries that are not zero, row by row.
    pub fn entries(&self) -> impl Iterator<Item = (Sequence, Sequence, &IBig)> {
        (0..self.shape()[0] as Sequence).flat_map(|row| {
            self.row(row, &self.values).map(move |(column, value)| (row, column as Sequence, value))
        })
    }

    /// The number of entries that are not zero.
    pub fn nonzeros(&self) -> usize {
        self.values.len()
    }

    fn float_lines(&self) -> &[FloatLines; 2] {
        self.lines.get_or_init(|| {
            let cells = (0..self.shape()[0] as Sequence).flat_map(|row| {
                self.row(row, &self.floats).map(move |(column, &x)| (row, column as Sequence, x))
            });
            FloatLines::of_both_players(self.shape(), cells)
        })
    }

    fn row<'a, T>(
        &'a self,
        row: Sequence,
        cells: &'a [T],
    ) -> impl Iterator<Item = (usize, &'a T)> + Clone {
        let range = self.starts[row as usize]..self.starts[row as usize + 1];
        self.columns[range.clone()].iter().map(|&column| column as usize).zip(&cells[range])
    }

    fn multiply<T, S: ProductSum<T>>(
        &self,
        cells: &[T],
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, T)],
        watch: &Watch,
    ) -> Result<Vec<T>>
    where
        T: Clone + Default + PartialEq + Neg<Output = T>,
    {
        check_sequences(own.iter().copied(), self.shape()[player.index()])?;
        check_sequences(against.iter().map(|entry| entry.0), self.shape()[player.other().index()])?;
        match player {
            Player::First => {
                let (zero, mut by_column) = (T::default(), vec![T::default(); self.width]);
                for (column, weight) in against {
                    by_column[*column as usize] = weight.clone();
                }
                let payoff = |&row: &Sequence| {
                    let mut sum = S::default();
                    for (column, cell) in self.row(row, cells) {
                        if by_column[column] != zero {
                            sum.add(cell, &by_column[column]);
                        }
                    }
                    watch.check().map(|()| sum.total())
                };
                own.iter().map(payoff).collect()
            }
            Player::Second => {
                let mut sums = vec![S::default(); self.width];
                for (row, weight) in against {
                    for (column, cell) in self.row(*row, cells) {
                        sums[column].add(cell, weight);
                    }
                    watch.check()?;
                }
                Ok(own.iter().map(|&column| -take(&mut sums[column as usize]).total()).collect())
            }
        }
    }
}

impl Operator for SparseMatrix {
    fn float_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        self.multiply::<_, f64>(&self.floats, player, own, against, watch)
    }

    fn fill_payoffs(
        &self,
        player: Player,
        against: &[f64],
        payoffs: &mut [f64],
        watch: &Watch,
    ) -> Result<()> {
        let lines = &self.float_lines()[player.index()];
        let shape = [player, player.other()].map(|side| self.shape()[side.index()]);
        ensure!(
            shape == [payoffs.len(), against.len()],
            Invalid,
            "the plans do not fit the matrix"
        );
        lines.combine(against, payoffs);
        watch.check()
    }

    fn exact_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        self.multiply::<_, WholeSum>(&self.values, player, own, against, watch)
    }

    fn largest_entry(&self) -> IBig {
        largest(self.values.iter())
    }

    fn block(&self, rows: &[Sequence], columns: &[Sequence], watch: &Watch) -> Result<Self> {
        check_sequences(rows.iter().copied(), self.shape()[0])?;
        check_sequences(columns.iter().copied(), self.width)?;
        let places = places_among(columns, self.width);
        let mut entries = vec![];
        for (place, &row) in (0..).zip(rows) {
            let cells = self.row(row, &self.values);
            entries.extend(cells.filter_map(|(at, cell)| Some((place, places[at]?, cell.clone()))));
            watch.check()?;
        }
        Self::new([rows.len(), columns.len()], entries)
    }
}

impl Rows<IBig> for SparseMatrix {
    /// The player's own payoffs, with the columns in the order asked for.
    type Columns = Self;
    type Scratch = ();

    fn columns(&self, player: Player, opposing: &[Sequence]) -> Self {
        let places = places_among(opposing, self.shape()[player.other().index()]);
        let entries = self.entries().filter_map(|(row, column, payoff)| match player {
            Player::First => Some((row, places[column as usize]?, payoff.clone())),
            Player::Second => Some((column, places[row as usize]?, -payoff)),
        });
        let shape = [self.shape()[player.index()], opposing.len()];
        Self::new(shape, entries.collect()).expect("the entries are inside")
    }

    fn fill(&self, columns: &Self, (): &mut (), own: &[Sequence], rows: &mut [IBig]) {
        rows.fill(IBig::ZERO);
        for (&sequence, row) in own.iter().zip(rows.chunks_exact_mut(columns.width)) {
            columns.row(sequence, &columns.values).for_each(|(at, cell)| row[at] = cell.clone());
        }
    }
}

/// For each of `len` sequences, its place among the `chosen`.
fn places_among(chosen: &[Sequence], len: usize) -> Vec<Option<Sequence>> {
    let mut places = vec![None; len];
    (0..).zip(chosen).for_each(|(place, &sequence)| places[sequence as usize] = Some(place));
    places
}
