//! Expressions that stand outside any table: conditions to count or deal by, and yardsticks.

use std::sync::{Arc, Mutex, PoisonError};

use blockgames_core::bidding::{self as core, Expr, Program, Query};
use blockgames_core::bridge::Hand;
use pyo3::prelude::*;

use super::RuleExpr;
use super::program::exprs;
use crate::bridge::HandSet;
use crate::run::{OrRaise, watched};

/// Past this, yardsticks forget the sets that they have read.
const BYTES_KEPT: usize = 64 << 20;

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct Terms(Arc<Program>);

impl Terms {
    pub fn query(&self) -> Query {
        Query::new(self.0.clone())
    }
}

#[pymethods]
impl Terms {
    #[new]
    #[pyo3(signature = (*, lets, places))]
    fn new(lets: Vec<RuleExpr>, places: Vec<String>) -> Self {
        Self(Arc::new(Program { lets: exprs(lets), places, ..Program::default() }))
    }

    fn hands(&self, py: Python<'_>, condition: RuleExpr, known: [u64; 4]) -> PyResult<HandSet> {
        watched(py, None, |_| {
            let mut query = self.query();
            let set = query.hands(&condition.0, &known.map(Hand))?;
            HandSet::new(&mut query.conditions().sets, set)
        })
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct Reading {
    yardstick: usize,
    values: Vec<i32>,
    possible: Vec<i32>,
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct Yardsticks {
    terms: Terms,
    numbers: Vec<Expr>,
    made: Mutex<Option<core::Yardsticks>>,
}

#[pymethods]
impl Yardsticks {
    #[new]
    fn new(terms: Terms, numbers: Vec<RuleExpr>) -> Self {
        Self { terms, numbers: exprs(numbers), made: Mutex::new(None) }
    }

    fn read(
        &self,
        py: Python<'_>,
        hands: &HandSet,
        wider: &HandSet,
        share: f64,
    ) -> PyResult<Vec<Reading>> {
        let read = || {
            let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
            let make = || core::Yardsticks::new(self.terms.query(), &self.numbers);
            let mut own = made.take().map_or_else(make, Ok)?;
            let readings = own.read(&hands.hands, &wider.hands, share);
            *made = (own.bytes() < BYTES_KEPT).then_some(own);
            readings
        };
        let record =
            |core::Reading { yardstick, values, possible }| Reading { yardstick, values, possible };
        Ok(py.detach(read).or_raise()?.into_iter().map(record).collect())
    }
}
