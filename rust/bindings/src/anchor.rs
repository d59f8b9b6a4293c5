use std::sync::Arc;

use blockgames_core::sequence_form::{Player, Sequence};
use blockgames_core::solvers as core;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::integers::Int;
use crate::operator::{Operator, Sequences, player};
use crate::run::watched_unless;
use crate::sequence_form::Space;

type Indices<'py> = Bound<'py, PyArray1<Sequence>>;

#[pyclass(frozen, module = "blockgames._native")]
pub struct Anchor {
    pub core: core::Anchor,
    pub brief: bool,
}

#[pymethods]
impl Anchor {
    #[new]
    fn new(
        py: Python<'_>,
        operator: &Operator,
        spaces: [PyRef<'_, Space>; 2],
        choices: [Sequences<'_>; 2],
    ) -> PyResult<Self> {
        let (spaces, brief) = (spaces.map(|space| space.0.clone()), operator.brief);
        let choices = [choices[0].as_slice()?, choices[1].as_slice()?];
        let core = watched_unless(brief, py, None, |watch| {
            core::Anchor::new(operator.core.clone(), spaces, choices, watch)
        })?;
        Ok(Self { core, brief })
    }

    #[getter]
    fn widest(&self) -> u64 {
        self.core.widest()
    }

    fn subgame(&self, py: Python<'_>, radius: u64) -> PyResult<Py<Subgame>> {
        let game = watched_unless(self.brief, py, None, |watch| self.core.subgame(radius, watch))?;
        let (shape, game) = (Player::BOTH.map(|p| game.space(p).sequences()), Arc::new(game));
        let operator = Operator::new(game.clone(), shape, shape[0].max(shape[1]));
        Py::new(py, operator.add_subclass(Subgame(game)))
    }
}

#[pyclass(frozen, extends = Operator, module = "blockgames._native")]
pub struct Subgame(Arc<core::Subgame>);

#[pymethods]
impl Subgame {
    #[getter]
    fn spaces(&self) -> (Space, Space) {
        Player::BOTH.map(|player| Space(self.0.space(player).clone())).into()
    }

    #[getter]
    fn constant(&self) -> Int {
        Int(self.0.constant().clone())
    }

    fn sequences<'py>(&self, py: Python<'py>, player: usize) -> PyResult<Indices<'py>> {
        Ok(PyArray1::from_slice(py, self.0.sequences(self::player(player)?)))
    }

    fn anchored<'py>(&self, py: Python<'py>, player: usize) -> PyResult<Indices<'py>> {
        Ok(PyArray1::from_slice(py, self.0.anchored(self::player(player)?)))
    }
}
