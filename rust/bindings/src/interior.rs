use blockgames_core::solvers;
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::integers::Integers;
use crate::programs::PyQuotients;
use crate::run::{OrRaise, Report, watched_loosely, watched_unless};
use crate::sequence_form::{Space, SparseMatrix};
use crate::solvers::FloatPlan;

/// With fewer sequences than this, an exact solve takes milliseconds.
const BRIEF: usize = 100;

pub type Plans<'py> = [PyReadonlyArray1<'py, f64>; 2];

/// A block of payoffs, and what each sequence earns against the opponent's forced ones.
#[pyclass(frozen, module = "blockgames._native")]
pub struct Bordered {
    pub core: solvers::Bordered,
    brief: bool,
}

#[pymethods]
impl Bordered {
    #[new]
    fn new(
        spaces: [PyRef<'_, Space>; 2],
        block: &SparseMatrix,
        borders: [PyRef<'_, Integers>; 2],
    ) -> PyResult<Self> {
        let brief = spaces[0].0.sequences() + spaces[1].0.sequences() < BRIEF;
        let borders = [&borders[0].0[..], &borders[1].0[..]];
        let core = solvers::Bordered::new(spaces.map(|space| space.0.clone()), &block.0, borders);
        Ok(Self { core: core.or_raise()?, brief })
    }

    fn plans_on_support(
        &self,
        py: Python<'_>,
        plans: Plans<'_>,
        digits: usize,
        report: Report<'_, '_>,
    ) -> PyResult<Option<(PyQuotients, PyQuotients)>> {
        let plans = [plans[0].as_slice()?, plans[1].as_slice()?];
        let found = watched_unless(self.brief, py, report, |watch| {
            solvers::plans_on_support(&self.core, plans, digits, watch)
        });
        PyQuotients::pair(py, found?)
    }
}

/// A pair of plans on their way to an equilibrium, by an interior-point method.
#[pyclass(module = "blockgames._native")]
pub struct Interior(Option<solvers::Interior>);

fn interrupted() -> PyErr {
    PyRuntimeError::new_err("a step was interrupted, and its plans are lost")
}

#[pymethods]
impl Interior {
    #[new]
    fn new(py: Python<'_>, game: &Bordered, guess: Plans<'_>, most_bytes: usize) -> PyResult<Self> {
        let guess = [guess[0].as_slice()?, guess[1].as_slice()?];
        let core = py.detach(|| solvers::Interior::new(&game.core, guess, most_bytes));
        Ok(Self(Some(core.or_raise()?)))
    }

    #[getter]
    fn undecided(&self) -> PyResult<usize> {
        Ok(self.0.as_ref().ok_or_else(interrupted)?.undecided())
    }

    fn step(&mut self, py: Python<'_>, report: Report<'_, '_>) -> PyResult<bool> {
        let mut core = self.0.take().ok_or_else(interrupted)?;
        let (has_moved, core) = watched_loosely(py, report, |watch| Ok((core.step(watch)?, core)))?;
        self.0 = Some(core);
        Ok(has_moved)
    }

    #[pyo3(signature = (*, limit = false))]
    fn plans<'py>(
        &self,
        py: Python<'py>,
        limit: bool,
    ) -> PyResult<(FloatPlan<'py>, FloatPlan<'py>)> {
        let plans = self.0.as_ref().ok_or_else(interrupted)?.plans(limit).or_raise()?;
        Ok(plans.map(|plan| plan.into_pyarray(py)).into())
    }
}
