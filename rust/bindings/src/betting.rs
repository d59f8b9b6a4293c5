use std::sync::Arc;

use blockgames_core::betting as core;
use pyo3::prelude::*;

use crate::integers::Int;
use crate::operator::Operator;
use crate::run::{OrRaise, watched};
use crate::sequence_form::SparseMatrix;

/// The fields of a Python `Holding`.
#[derive(FromPyObject)]
struct Holding {
    cards: Vec<u32>,
    weight: Int,
    strength: u32,
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct BettingDeal(Arc<core::Deal>);

#[pymethods]
impl BettingDeal {
    #[new]
    fn new(py: Python<'_>, hands: [Vec<Holding>; 2]) -> PyResult<Self> {
        let holding = |Holding { cards, weight, strength }| core::Holding {
            cards,
            weight: weight.0,
            strength,
        };
        let hands = hands.map(|own| own.into_iter().map(holding).collect());
        Ok(Self(Arc::new(watched(py, None, |_| core::Deal::new(hands))?)))
    }

    fn operator(
        &self,
        py: Python<'_>,
        trees: [PyRef<'_, SparseMatrix>; 3],
        most_entries: usize,
    ) -> PyResult<Py<Operator>> {
        let trees = trees.each_ref().map(|tree| &*tree.0);
        let game = core::Betting::new(self.0.clone(), trees, most_entries).or_raise()?;
        let shape = game.shape();
        Py::new(py, Operator::new(Arc::new(game), shape, shape[0] + shape[1]))
    }
}
