use std::sync::Arc;

use blockgames_core::sequence_form::Sequence;
use blockgames_core::showdown::{self as core, Rank, Word};
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::deck::Hands;
use crate::integers::Integers;
use crate::operator::{Mask, Operator, dominance_test, masks, player};
use crate::run::{OrRaise, Report, watched};
use crate::sequence_form::Space;

#[pyclass(frozen, module = "blockgames._native")]
pub struct Settings(Arc<core::Settings>);

#[pymethods]
impl Settings {
    #[new]
    fn new(
        hands: &Hands,
        starts: Vec<Sequence>,
        places: usize,
        ranks: Vec<Rank>,
    ) -> PyResult<Self> {
        Ok(Self(Arc::new(core::Settings::new(hands.0.clone(), starts, places, &ranks).or_raise()?)))
    }

    #[staticmethod]
    fn duos<'py>(
        py: Python<'py>,
        copies: Vec<u32>,
        duo_ranks: PyReadonlyArray1<'py, Rank>,
    ) -> PyResult<(Self, Bound<'py, PyArray1<u8>>)> {
        let ranks = duo_ranks.as_slice()?;
        let (settings, high_masks) =
            py.detach(|| core::Settings::duos(&copies, ranks)).or_raise()?;
        Ok((Self(Arc::new(settings)), high_masks.into_pyarray(py)))
    }

    #[getter]
    fn hands(&self) -> Hands {
        Hands(self.0.hands().clone())
    }

    #[getter]
    fn space(&self) -> Space {
        Space(self.0.space().clone())
    }

    fn not_inferior<'py>(&self, py: Python<'py>) -> Mask<'py> {
        py.detach(|| self.0.not_inferior()).into_pyarray(py)
    }
}

#[pyclass(frozen, extends = Operator, module = "blockgames._native")]
pub struct Showdown(pub Arc<core::Showdown>);

impl Showdown {
    fn matrix_of<'py, T: Word + Element>(
        &self,
        py: Python<'py>,
        report: Report<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        // `numpy.empty` asks for huge pages, and raises `MemoryError` where Rust would abort.
        let side = self.0.settings().space().sequences();
        let array = py.import("numpy")?.call_method1("empty", ((side, side), T::get_dtype(py)))?;
        let mut cells = array.cast::<PyArray2<T>>()?.readwrite();
        let cells = cells.as_slice_mut()?;
        watched(py, report, |watch| self.0.fill_matrix(cells, watch))?;
        Ok(array)
    }
}

#[pymethods]
impl Showdown {
    #[new]
    fn new(
        settings: &Settings,
        payoffs: &Integers,
        takes_ties: usize,
    ) -> PyResult<PyClassInitializer<Self>> {
        let game = core::Showdown::new(settings.0.clone(), payoffs.0.clone(), player(takes_ties)?);
        let game = Arc::new(game.or_raise()?);
        let side = settings.0.space().sequences();
        Ok(Operator::new(game.clone(), [side; 2], side).add_subclass(Self(game)))
    }

    #[getter]
    fn cell_bytes(&self) -> usize {
        if self.0.fits::<i16>() { size_of::<i16>() } else { size_of::<i64>() }
    }

    fn matrix<'py>(&self, py: Python<'py>, report: Report<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
        if self.0.fits::<i16>() {
            self.matrix_of::<i16>(py, report)
        } else {
            self.matrix_of::<i64>(py, report)
        }
    }

    fn undominated<'py>(
        &self,
        py: Python<'py>,
        alive: PyReadonlyArray1<'py, bool>,
        sharp: bool,
        report: Report<'_, 'py>,
    ) -> PyResult<(Mask<'py>, Mask<'py>)> {
        let alive = [alive.to_vec()?, alive.to_vec()?];
        let test = dominance_test(sharp);
        Ok(masks(py, watched(py, report, |watch| self.0.undominated(alive, test, watch))?))
    }
}
