use blockgames_core::es::sweep::Options;
use blockgames_core::es::{Board, Census, Table, classes, deck, plain, referee, search, thin};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::run::{OrRaise, Report, watched};

fn pair(census: Census) -> (bool, u64) {
    (census.first_player_wins, census.p_positions)
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct Staircases(Board);

#[pymethods]
impl Staircases {
    #[new]
    fn new(width: usize, height: usize) -> PyResult<Self> {
        Board::new(width, height).map(Self).or_raise()
    }

    fn __getnewargs__(&self) -> (usize, usize) {
        (self.0.width(), self.0.height())
    }

    fn rank(&self, rows: Vec<usize>) -> PyResult<u64> {
        self.0.rank(&rows).or_raise()
    }

    fn memory(&self, threads: usize, keeps_table: bool) -> u64 {
        search::memory(&self.0, threads, keeps_table)
    }

    #[pyo3(signature = (threads, report, portable = false))]
    fn census(
        &self,
        py: Python<'_>,
        threads: usize,
        report: Report<'_, '_>,
        portable: bool,
    ) -> PyResult<(bool, u64)> {
        let options = Options { threads: Some(threads), portable, most_tails: None };
        watched(py, report, |watch| search::census(&self.0, options, watch)).map(pair)
    }

    fn thin_memory(&self) -> u64 {
        thin::memory(&self.0)
    }

    fn thin_censuses(&self, py: Python<'_>) -> PyResult<Vec<(bool, u64)>> {
        let censuses = watched(py, None, |watch| thin::censuses(&self.0, watch))?;
        Ok(censuses.into_iter().map(pair).collect())
    }

    fn traffic(&self, py: Python<'_>, threads: usize) -> PyResult<usize> {
        let options = Options { threads: Some(threads), ..Options::default() };
        watched(py, None, |watch| blockgames_core::es::sweep::traffic(&self.0, options, watch))
    }

    fn plain_census(&self, py: Python<'_>) -> PyResult<(bool, u64)> {
        watched(py, None, |watch| Ok(plain::table(&self.0, watch)?.census())).map(pair)
    }

    fn table(&self, py: Python<'_>, threads: usize, report: Report<'_, '_>) -> PyResult<PTable> {
        let options = Options { threads: Some(threads), ..Options::default() };
        let table = watched(py, report, |watch| search::table(&self.0, options, watch))?;
        Ok(PTable { board: self.0.clone(), table })
    }

    fn lengths<'py>(
        &self,
        py: Python<'py>,
        report: Report<'_, '_>,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(watched(py, report, |watch| plain::lengths(&self.0, watch))?.into_pyarray(py))
    }

    fn grundy_values<'py>(
        &self,
        py: Python<'py>,
        report: Report<'_, '_>,
    ) -> PyResult<Bound<'py, PyArray1<u32>>> {
        Ok(watched(py, report, |watch| plain::grundy_values(&self.0, watch))?.into_pyarray(py))
    }
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct PTable {
    board: Board,
    table: Table,
}

#[pymethods]
impl PTable {
    #[new]
    fn new(staircases: &Staircases, words: PyReadonlyArray1<'_, u64>) -> PyResult<Self> {
        let board = staircases.0.clone();
        Ok(Self { table: Table::from_words(&board, words.as_array().to_vec()).or_raise()?, board })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> (Staircases, Bound<'py, PyArray1<u64>>) {
        (Staircases(self.board.clone()), PyArray1::from_slice(py, self.table.words()))
    }

    fn census(&self, py: Python<'_>) -> (bool, u64) {
        pair(py.detach(|| self.table.census()))
    }

    fn is_p(&self, rows: Vec<usize>) -> PyResult<bool> {
        Ok(self.table.is_p(self.board.rank(&rows).or_raise()?))
    }

    fn bits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(py, self.board.positions().div_ceil(8) as usize, |bytes| {
            for (chunk, word) in bytes.chunks_mut(8).zip(self.table.words()) {
                chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
            }
            Ok(())
        })
    }

    fn p_positions(&self, first: u64, most: usize) -> Vec<Vec<usize>> {
        let unrank = |rank| {
            let mut rows = vec![0; self.board.height()];
            self.board.unrank(rank, &mut rows);
            rows
        };
        self.table.p_positions(first).take(most).map(unrank).collect()
    }
}

#[pyfunction]
pub fn unanswered_move(
    py: Python<'_>,
    width: usize,
    height: usize,
    positions: &[u8],
    report: Report<'_, '_>,
) -> PyResult<Option<referee::Flaw>> {
    watched(py, report, |watch| referee::flaw(width, height, positions, watch))
}

#[pyclass(module = "blockgames._native")]
pub struct Deck(deck::Deck);

#[pymethods]
impl Deck {
    #[new]
    fn new(ascending: u32, descending: u32, normal: bool, cards: u32) -> PyResult<Self> {
        deck::Deck::new(deck::Rules { ascending, descending, normal }, cards).map(Self).or_raise()
    }

    fn results(
        &mut self,
        py: Python<'_>,
        played: Vec<u32>,
        report: Report<'_, '_>,
    ) -> PyResult<Vec<i8>> {
        let results = watched(py, report, |watch| self.0.results(&played, watch))?;
        Ok(results.into_iter().map(|result| result as i8).collect())
    }

    fn positions(&self) -> usize {
        self.0.positions()
    }
}

#[pyfunction]
pub fn safe_classes(
    py: Python<'_>,
    height: usize,
    threshold: usize,
    period: usize,
    widths: Vec<usize>,
    report: Report<'_, '_>,
) -> PyResult<Option<(bool, Vec<Vec<usize>>)>> {
    let scheme = classes::Scheme { height, threshold, period };
    let found = watched(py, report, |watch| classes::discover(scheme, &widths, watch))?;
    Ok(found.map(|strategy| (strategy.first_player_wins, strategy.classes)))
}
