use blockgames_core::programs::Arithmetic;
use blockgames_core::solvers;
use pyo3::prelude::*;

use crate::integers::{Int, Integers};
use crate::interior::{Bordered, Plans};
use crate::programs::PyQuotients;
use crate::run::{Report, watched};

#[pyfunction]
pub fn trace_equilibrium(
    py: Python<'_>,
    games: [PyRef<'_, Bordered>; 2],
    priors: Plans<'_>,
    most_pivots: usize,
    report: Report<'_, '_>,
) -> PyResult<Option<(PyQuotients, PyQuotients)>> {
    let games = [&games[0].core, &games[1].core];
    let priors = [priors[0].as_slice()?, priors[1].as_slice()?];
    let found = watched(py, report, |watch| {
        solvers::trace_equilibrium(games, priors, Arithmetic::Guided, most_pivots, watch)
    });
    PyQuotients::pair(py, found?)
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct ExtremePairs {
    mixtures: (Vec<Vec<Int>>, Vec<Vec<Int>>),
    pairs: Vec<(usize, usize)>,
}

#[pyfunction]
pub fn extreme_pairs(
    py: Python<'_>,
    payoffs: [Vec<PyRef<'_, Integers>>; 2],
    most: usize,
    report: Report<'_, '_>,
) -> PyResult<ExtremePairs> {
    let [first, second] = payoffs.map(|rows| Vec::from_iter(rows.iter().map(|row| row.0.clone())));
    let found =
        watched(py, report, |watch| solvers::extreme_equilibria([&first, &second], most, watch))?;
    let wrap = |mixture: Vec<_>| mixture.into_iter().map(Int).collect();
    Ok(ExtremePairs {
        mixtures: found.mixtures.map(|own| own.into_iter().map(wrap).collect()).into(),
        pairs: found.pairs.into_iter().map(Into::into).collect(),
    })
}
