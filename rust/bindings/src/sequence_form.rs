use std::sync::Arc;

use blockgames_core::sequence_form::{self as core, Sequence};
use blockgames_core::{IBig, solvers};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::integers::{Int, Integers};
use crate::operator::{Mask, Operator, dominance_test, masks};
use crate::run::{OrRaise, Report, watched};

type Indices<'py> = Bound<'py, PyArray1<Sequence>>;

/// One player's information sets. Set `i` has the sequences `starts[i]:starts[i + 1]`.
#[pyclass(frozen, module = "blockgames._native")]
#[derive(Clone)]
pub struct Space(pub Arc<core::Space>);

#[pymethods]
impl Space {
    #[new]
    fn new(starts: Vec<Sequence>, parents: Vec<Option<i64>>) -> PyResult<Self> {
        // -1 is how `parents` spells None.
        let parent =
            |given: Option<i64>| given.filter(|&at| at != -1).map(Sequence::try_from).transpose();
        let parents = parents.into_iter().map(parent).collect::<Result<_, _>>()?;
        Ok(Self(Arc::new(core::Space::new(starts, parents).or_raise()?)))
    }

    #[getter]
    fn sets(&self) -> usize {
        self.0.sets()
    }

    #[getter]
    fn sequences(&self) -> usize {
        self.0.sequences()
    }

    fn is_flat(&self) -> bool {
        self.0.is_flat()
    }

    fn starts<'py>(&self, py: Python<'py>) -> Indices<'py> {
        PyArray1::from_slice(py, self.0.starts())
    }

    fn parents<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.0.parents().iter().map(|parent| parent.map_or(-1, i64::from)))
    }

    fn owners<'py>(&self, py: Python<'py>) -> Indices<'py> {
        self.0.owners().into_pyarray(py)
    }

    fn even_plan<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.0.even_plan().into_pyarray(py)
    }

    fn weigh<'py>(
        &self,
        py: Python<'py>,
        amounts: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let mut plan = amounts.to_vec()?;
        self.0.weigh(&mut plan).or_raise()?;
        Ok(plan.into_pyarray(py))
    }

    fn heaviest<'py>(
        &self,
        py: Python<'py>,
        plan: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<Indices<'py>> {
        Ok(self.0.heaviest(plan.as_slice()?).or_raise()?.into_pyarray(py))
    }

    fn apportion<'py>(
        &self,
        py: Python<'py>,
        plan: PyReadonlyArray1<'py, f64>,
        total: u64,
    ) -> PyResult<Bound<'py, PyArray1<u64>>> {
        Ok(self.0.apportion(plan.as_slice()?, total).or_raise()?.into_pyarray(py))
    }

    fn float_best_reply<'py>(
        &self,
        py: Python<'py>,
        payoffs: PyReadonlyArray1<'py, f64>,
        preferred: PyReadonlyArray1<'py, bool>,
    ) -> PyResult<Indices<'py>> {
        let reply = self.0.best_reply(payoffs.to_vec()?, preferred.as_slice()?).or_raise()?;
        Ok(reply.choices.into_pyarray(py))
    }

    fn float_values<'py>(
        &self,
        py: Python<'py>,
        payoffs: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<(f64, Bound<'py, PyArray1<f64>>)> {
        let preferred = vec![false; self.0.sequences()];
        let reply = self.0.best_reply(payoffs.to_vec()?, &preferred).or_raise()?;
        Ok((reply.value, reply.action_values.into_pyarray(py)))
    }

    fn exact_best_reply<'py>(
        &self,
        py: Python<'py>,
        payoffs: &Integers,
        preferred: PyReadonlyArray1<'py, bool>,
    ) -> PyResult<(Int, Indices<'py>, Integers)> {
        let preferred = preferred.as_slice()?;
        let reply = py.detach(|| self.0.best_reply(payoffs.0.clone(), preferred)).or_raise()?;
        Ok((Int(reply.value), reply.choices.into_pyarray(py), Integers(reply.action_values)))
    }

    fn first_fault(&self, weights: &Integers, denominator: Int) -> PyResult<Option<usize>> {
        self.0.first_fault(&weights.0, &denominator.0).or_raise()
    }

    fn restrict<'py>(
        &self,
        py: Python<'py>,
        allowed: PyReadonlyArray1<'py, bool>,
    ) -> PyResult<(Indices<'py>, Indices<'py>, Self)> {
        let kept = self.0.restrict(allowed.as_slice()?).or_raise()?;
        Ok((kept.forced.into_pyarray(py), kept.free.into_pyarray(py), Self(Arc::new(kept.space))))
    }
}

/// Rows or columns, which are quickest to read as an array of `uint32`.
#[derive(FromPyObject)]
enum Places<'py> {
    Array(PyReadonlyArray1<'py, Sequence>),
    List(Vec<Sequence>),
}

impl Places<'_> {
    fn into_vec(self) -> Vec<Sequence> {
        match self {
            Self::Array(array) => array.as_array().to_vec(),
            Self::List(list) => list,
        }
    }
}

#[derive(FromPyObject)]
enum Values<'py> {
    Integers(PyRef<'py, Integers>),
    List(Vec<Int>),
}

impl Values<'_> {
    fn into_vec(self) -> Vec<IBig> {
        match self {
            Self::Integers(integers) => integers.0.clone(),
            Self::List(list) => list.into_iter().map(|value| value.0).collect(),
        }
    }
}

/// The payoff operator of a stored matrix, from the row, column and value of each entry.
#[pyclass(frozen, extends = Operator, module = "blockgames._native")]
pub struct SparseMatrix(pub Arc<core::SparseMatrix>);

impl SparseMatrix {
    pub fn wrap(matrix: core::SparseMatrix) -> PyClassInitializer<Self> {
        let matrix = Arc::new(matrix);
        Operator::new(matrix.clone(), matrix.shape(), matrix.nonzeros()).add_subclass(Self(matrix))
    }
}

#[pymethods]
impl SparseMatrix {
    #[new]
    fn new(
        shape: [usize; 2],
        rows: Places<'_>,
        columns: Places<'_>,
        values: Values<'_>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (rows, columns, values) = (rows.into_vec(), columns.into_vec(), values.into_vec());
        if rows.len() != values.len() || columns.len() != values.len() {
            return Err(PyValueError::new_err("every value needs a row and a column"));
        }
        let entries = rows.into_iter().zip(columns).zip(values);
        let entries = entries.map(|((row, column), value)| (row, column, value));
        Ok(Self::wrap(core::SparseMatrix::new(shape, entries.collect()).or_raise()?))
    }

    #[getter]
    fn nonzeros(&self) -> usize {
        self.0.nonzeros()
    }

    fn entries<'py>(&self, py: Python<'py>) -> (Indices<'py>, Indices<'py>, Integers) {
        let (rows, columns, values): (Vec<_>, Vec<_>, _) =
            self.0.entries().map(|(row, column, value)| (row, column, value.clone())).collect();
        (rows.into_pyarray(py), columns.into_pyarray(py), Integers(values))
    }

    fn undominated<'py>(
        &self,
        py: Python<'py>,
        spaces: [PyRef<'py, Space>; 2],
        sharp: bool,
        report: Report<'_, 'py>,
    ) -> PyResult<(Mask<'py>, Mask<'py>)> {
        let (spaces, test) = ([&*spaces[0].0, &*spaces[1].0], dominance_test(sharp));
        let all = spaces.map(|space| vec![true; space.sequences()]);
        let kept =
            watched(py, report, |watch| solvers::undominated(&*self.0, spaces, all, test, watch));
        Ok(masks(py, kept?))
    }
}
