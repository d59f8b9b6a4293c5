//! Payoff operators that are written in Python. They run on this thread, and take Ctrl-C there.

use std::cell::Cell;

use blockgames_core::sequence_form::{Player, Sequence};
use blockgames_core::{Error, Result};
use numpy::{AllowTypeChange, PyArray1, PyArrayLike1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::run::{OrRaise, Report};

/// The operator that gives each player his payoffs. In a zero-sum game, one serves both.
pub type Operators<'py> = [Bound<'py, PyAny>; 2];

pub struct Foreign<'a, 'py> {
    operators: &'a Operators<'py>,
    report: Report<'a, 'py>,
    calls: Cell<usize>,
    raised: Cell<Option<PyErr>>,
}

impl<'a, 'py> Foreign<'a, 'py> {
    /// Runs work that calls the operators, and passes on what they raised.
    pub fn serve<T>(
        operators: &'a Operators<'py>,
        report: Report<'a, 'py>,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> PyResult<T> {
        let foreign = Self { operators, report, calls: Cell::new(0), raised: Cell::new(None) };
        let result = work(&foreign);
        foreign.raised.take().map_or_else(|| result.or_raise(), Err)
    }

    /// The payoffs of `own`, against a weight on each of the opponent's sequences.
    pub fn payoffs(&self, player: Player, own: &[Sequence], against: &[f64]) -> Result<Vec<f64>> {
        self.ask(player, own, against).map_err(|error| {
            self.raised.set(Some(error));
            Error::Cancelled
        })
    }

    fn ask(&self, player: Player, own: &[Sequence], against: &[f64]) -> PyResult<Vec<f64>> {
        if own.is_empty() {
            return Ok(vec![]);
        }
        let operator = &self.operators[player.index()];
        let (py, calls) = (operator.py(), self.calls.replace(self.calls.get() + 1));
        if let Some(report) = self.report {
            report.call1((calls / 2, 0))?;
        }
        let arrays = (PyArray1::from_slice(py, own), PyArray1::from_slice(py, against));
        let answer =
            operator.call_method1("float_payoffs", (player.index(), arrays.0, arrays.1))?;
        let payoffs = answer.extract::<PyArrayLike1<f64, AllowTypeChange>>()?.as_array().to_vec();
        if payoffs.len() != own.len() {
            return Err(PyValueError::new_err("float_payoffs must give a payoff for each of own"));
        }
        Ok(payoffs)
    }
}
