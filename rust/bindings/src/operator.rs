//! What every payoff operator offers to the engine.

use std::sync::Arc;

use blockgames_core::sequence_form::{self as core, Player, Sequence};
use blockgames_core::solvers::DominanceTest;
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::integers::{Int, Integers};
use crate::run::{Report, watched_unless};
use crate::sequence_form::SparseMatrix;

/// An operator with fewer stored entries than this answers within milliseconds.
const BRIEF: usize = 1 << 15;

pub type Sequences<'py> = PyReadonlyArray1<'py, Sequence>;
pub type Mask<'py> = Bound<'py, PyArray1<bool>>;

pub fn player(index: usize) -> PyResult<Player> {
    Player::BOTH.get(index).copied().ok_or_else(|| PyValueError::new_err("a player is 0 or 1"))
}

pub fn dominance_test(sharp: bool) -> DominanceTest {
    if sharp { DominanceTest::Sharp } else { DominanceTest::Cowan }
}

pub fn masks(py: Python<'_>, [first, second]: [Vec<bool>; 2]) -> (Mask<'_>, Mask<'_>) {
    (first.into_pyarray(py), second.into_pyarray(py))
}

/// The fields of a Python `Plan`.
#[derive(FromPyObject)]
pub struct Plan<'py> {
    pure: Sequences<'py>,
    mixed: Sequences<'py>,
    numerators: PyRef<'py, Integers>,
    denominator: Int,
}

impl Plan<'_> {
    pub fn into_core(self) -> PyResult<core::Plan> {
        let mixed = self.mixed.to_vec()?.into_iter().zip(self.numerators.0.iter().cloned());
        let (pure, denominator) = (self.pure.to_vec()?, self.denominator.0);
        Ok(core::Plan { pure, mixed: mixed.collect(), denominator })
    }
}

#[pyclass(frozen, subclass, module = "blockgames._native")]
pub struct Operator {
    pub core: Arc<dyn core::Operator>,
    #[pyo3(get)]
    shape: (usize, usize),
    pub brief: bool,
}

impl Operator {
    pub fn new(
        core: Arc<dyn core::Operator>,
        shape: [usize; 2],
        entries: usize,
    ) -> PyClassInitializer<Self> {
        Self { core, shape: shape.into(), brief: entries < BRIEF }.into()
    }
}

#[pymethods]
impl Operator {
    fn float_payoffs<'py>(
        &self,
        py: Python<'py>,
        player: usize,
        own: Sequences<'py>,
        against: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (player, own, against) = (self::player(player)?, own.as_slice()?, against.as_slice()?);
        let payoffs = watched_unless(self.brief, py, None, |watch| {
            let shape = <[usize; 2]>::from(self.shape);
            if own.iter().copied().eq(0..shape[player.index()] as Sequence)
                && against.len() == shape[player.other().index()]
            {
                let mut all = vec![0.0; own.len()];
                return self.core.fill_payoffs(player, against, &mut all, watch).map(|()| all);
            }
            let weighted = (0..).zip(against.iter().copied()).filter(|&(_, weight)| weight != 0.0);
            self.core.float_payoffs(player, own, &weighted.collect::<Vec<_>>(), watch)
        })?;
        Ok(payoffs.into_pyarray(py))
    }

    fn exact_payoffs(
        &self,
        py: Python<'_>,
        player: usize,
        own: Sequences<'_>,
        against: &Integers,
    ) -> PyResult<Integers> {
        let (player, own) = (self::player(player)?, own.as_slice()?);
        watched_unless(self.brief, py, None, |watch| {
            let weighted = against.entries().map(|(sequence, weight)| (sequence, weight.clone()));
            self.core.exact_payoffs(player, own, &weighted.collect::<Vec<_>>(), watch).map(Integers)
        })
    }

    fn payoffs_against(
        &self,
        py: Python<'_>,
        player: usize,
        own: Sequences<'_>,
        plan: Plan<'_>,
    ) -> PyResult<Integers> {
        let (player, own, plan) = (self::player(player)?, own.as_slice()?, plan.into_core()?);
        watched_unless(self.brief, py, None, |watch| {
            plan.payoffs_against(&*self.core, player, own, watch).map(Integers)
        })
    }

    #[pyo3(signature = (first, second, report = None))]
    fn expected_payoff(
        &self,
        py: Python<'_>,
        first: Plan<'_>,
        second: Plan<'_>,
        report: Report<'_, '_>,
    ) -> PyResult<Int> {
        let (first, second) = (first.into_core()?, second.into_core()?);
        watched_unless(self.brief, py, report, |watch| {
            first.expected_payoff(&*self.core, &second, watch).map(Int)
        })
    }

    fn block(
        &self,
        py: Python<'_>,
        rows: Sequences<'_>,
        columns: Sequences<'_>,
    ) -> PyResult<Py<SparseMatrix>> {
        let (rows, columns) = (rows.as_slice()?, columns.as_slice()?);
        let brief = rows.len() * columns.len() < 8 * BRIEF;
        let block = watched_unless(brief, py, None, |watch| self.core.block(rows, columns, watch))?;
        Py::new(py, SparseMatrix::wrap(block))
    }
}
