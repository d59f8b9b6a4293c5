use std::cell::Cell;

use blockgames_core::sequence_form::{self as core, Player, Sequence};
use blockgames_core::solvers::{self, Resumption, Shortcuts};
use blockgames_core::{Error, Watch};
use numpy::{AllowTypeChange, IntoPyArray, PyArray1, PyArrayLike1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::operator::Operator;
use crate::run::{OrRaise, Report, watched_unless};
use crate::sequence_form::Space;
use crate::showdown::Showdown;

type FloatPlan<'py> = Bound<'py, PyArray1<f64>>;

#[pyfunction]
#[pyo3(signature = (operator, spaces, report, start = None, effort = 1.0))]
pub fn settle_hands<'py>(
    operator: &Bound<'py, PyAny>,
    spaces: [PyRef<'py, Space>; 2],
    report: Report<'_, 'py>,
    start: Option<[PyReadonlyArray1<'py, f64>; 2]>,
    effort: f64,
) -> PyResult<(FloatPlan<'py>, FloatPlan<'py>)> {
    let (py, spaces) = (operator.py(), [&*spaces[0].0, &*spaces[1].0]);
    let resumption = match &start {
        Some([one, other]) => {
            Some(Resumption { plans: [one.as_slice()?, other.as_slice()?], effort })
        }
        None => None,
    };
    let plans = match operator.cast::<Operator>() {
        Ok(ours) => {
            let (ours, showdown) = (ours.get(), operator.cast::<Showdown>().ok().map(Bound::get));
            watched_unless(ours.brief, py, report, |watch| {
                let shortcuts = showdown.map(|game| game.0.shortcuts()).unwrap_or_default();
                let payoffs =
                    |player, own: &_, plan: &_| ours.core.float_payoffs(player, own, plan, watch);
                solvers::settle_hands(&payoffs, &shortcuts, spaces, resumption, watch)
            })
        }
        Err(_) => settle_through_python(operator, spaces, resumption),
    };
    Ok(plans?.map(|plan| plan.into_pyarray(py)).into())
}

/// An operator that is written in Python runs on this thread, where it also takes Ctrl-C.
fn settle_through_python(
    operator: &Bound<'_, PyAny>,
    spaces: [&core::Space; 2],
    resumption: Option<Resumption>,
) -> PyResult<[Vec<f64>; 2]> {
    let py = operator.py();
    let ask = |player: Player, own: &[Sequence], against: &[(Sequence, f64)]| {
        if own.is_empty() {
            return Ok(vec![]);
        }
        let mut weights = vec![0.0; spaces[player.other().index()].sequences()];
        against.iter().for_each(|&(sequence, weight)| weights[sequence as usize] = weight);
        let arguments = (player.index(), PyArray1::from_slice(py, own), weights.into_pyarray(py));
        let answer = operator.call_method1("float_payoffs", arguments)?;
        let payoffs = answer.extract::<PyArrayLike1<f64, AllowTypeChange>>()?.as_array().to_vec();
        if payoffs.len() != own.len() {
            return Err(PyValueError::new_err("float_payoffs must give a payoff for each of own"));
        }
        Ok(payoffs)
    };
    let raised = Cell::new(None);
    let payoffs = |player, own: &_, against: &_| {
        ask(player, own, against).map_err(|error| {
            raised.set(Some(error));
            Error::Cancelled
        })
    };
    let plans = solvers::settle_hands(
        &payoffs,
        &Shortcuts::default(),
        spaces,
        resumption,
        &Watch::default(),
    );
    raised.take().map_or_else(|| plans.or_raise(), Err)
}
