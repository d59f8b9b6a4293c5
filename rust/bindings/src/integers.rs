//! Integers of any size, singly and in vectors that stay on the Rust side.

use blockgames_core::sequence_form::Sequence;
use blockgames_core::{IBig, RBig};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

/// A Python `int`.
#[derive(Clone)]
pub struct Int(pub IBig);

/// A numerator and a denominator.
pub type Ratio = (Int, Int);

pub fn ratio(number: &RBig) -> Ratio {
    (Int(number.numerator().clone()), Int(number.denominator().clone().into()))
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        static INDEX: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if let Ok(small) = object.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        // This takes numpy's integers too, and refuses floats and fractions by name.
        let index = INDEX.import(object.py(), "operator", "index")?;
        let object = index.call1((object,))?;
        let len = object.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
        let signed = [("signed", true)].into_py_dict(object.py())?;
        let bytes = object.call_method("to_bytes", (len, "little"), Some(&signed))?;
        Ok(Self(IBig::from_le_bytes(bytes.extract()?)))
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(small.into_pyobject(py)?.into_any());
        }
        let bytes = PyBytes::new(py, &self.0.to_le_bytes());
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
    }
}

/// A vector of whole numbers of any size, which stays in the Rust core.
#[pyclass(frozen, sequence, module = "blockgames._native")]
pub struct Integers(pub Vec<IBig>);

impl Integers {
    /// The entries that are not zero, with their indices.
    pub fn entries(&self) -> impl Iterator<Item = (Sequence, &IBig)> {
        (0..).zip(&self.0).filter(|(_, value)| !value.is_zero())
    }
}

#[pymethods]
impl Integers {
    #[new]
    fn new(values: Vec<Int>) -> Self {
        Self(values.into_iter().map(|value| value.0).collect())
    }

    #[staticmethod]
    #[pyo3(signature = (len, indices, value, others = vec![]))]
    fn scatter(
        len: usize,
        indices: PyReadonlyArray1<'_, Sequence>,
        value: Int,
        others: Vec<(Sequence, Int)>,
    ) -> PyResult<Self> {
        let mut values = vec![IBig::ZERO; len];
        let alike = indices.as_slice()?.iter().map(|&index| (index, Int(value.0.clone())));
        for (index, value) in alike.chain(others) {
            *values.get_mut(index as usize).ok_or_else(|| PyIndexError::new_err(index))? = value.0;
        }
        Ok(Self(values))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, index: usize) -> PyResult<Int> {
        self.0.get(index).cloned().map(Int).ok_or_else(|| PyIndexError::new_err(index))
    }

    fn __getnewargs__(&self) -> (Vec<Int>,) {
        (self.tolist(),)
    }

    fn tolist(&self) -> Vec<Int> {
        self.0.iter().cloned().map(Int).collect()
    }

    fn nonzero<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        self.0.iter().map(|value| !value.is_zero()).collect::<Vec<_>>().into_pyarray(py)
    }

    fn support<'py>(&self, py: Python<'py>) -> (Bound<'py, PyArray1<Sequence>>, Self) {
        let (indices, values): (Vec<_>, _) = self.entries().map(|(at, n)| (at, n.clone())).unzip();
        (indices.into_pyarray(py), Self(values))
    }

    fn dot(&self, other: &Self) -> PyResult<Int> {
        if self.0.len() != other.0.len() {
            return Err(PyValueError::new_err("the vectors differ in length"));
        }
        Ok(Int(self.entries().map(|(index, value)| value * &other.0[index as usize]).sum()))
    }
}
