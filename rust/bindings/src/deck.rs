use std::sync::Arc;

use blockgames_core::deck::{self, Kind};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::run::OrRaise;

#[pyclass(frozen, module = "blockgames._native")]
pub struct Hands(pub Arc<deck::Hands>);

impl Hands {
    fn check(&self, hand: usize) -> PyResult<usize> {
        if hand < self.0.len() { Ok(hand) } else { Err(PyIndexError::new_err(hand)) }
    }
}

#[pymethods]
impl Hands {
    #[new]
    fn new(py: Python<'_>, copies: Vec<u32>, size: usize) -> PyResult<Self> {
        Ok(Self(Arc::new(py.detach(|| deck::Hands::new(&copies, size)).or_raise()?)))
    }

    #[staticmethod]
    fn count(copies: Vec<u32>, size: usize) -> PyResult<u64> {
        deck::Hands::count(&copies, size).or_raise()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn cards(&self, hand: usize) -> PyResult<Vec<Kind>> {
        Ok(self.0.cards(self.check(hand)?).to_vec())
    }

    fn weight(&self, hand: usize) -> PyResult<u64> {
        Ok(self.0.weights()[self.check(hand)?])
    }

    fn find(&self, mut cards: Vec<Kind>) -> Option<usize> {
        cards.sort_unstable();
        self.0.find(&cards)
    }

    fn deals(&self, hand: usize, other: usize) -> PyResult<u128> {
        Ok(self.0.deals(self.check(hand)?, self.check(other)?))
    }
}
