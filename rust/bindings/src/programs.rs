use blockgames_core::programs::{Program, Quotients, Ratio};
use numpy::{Element, PyReadonlyArray1};
use pyo3::intern;
use pyo3::prelude::*;

use crate::integers::{Int, Integers};
use crate::run::{Report, watched_unless};

/// A program with fewer rows and columns than this is solved within milliseconds.
const BRIEF: usize = 30;

/// Reads a Python `int` or `Fraction`.
fn ratio_of(number: &Bound<'_, PyAny>) -> PyResult<Ratio> {
    let part = |name| number.getattr(name)?.extract::<Int>().map(|part| part.0);
    Ok((part(intern!(number.py(), "numerator"))?, part(intern!(number.py(), "denominator"))?))
}

/// Reads a Python `LinearProgram`. A derived reader would turn Ctrl-C into a `TypeError`.
fn read_program(program: &Bound<'_, PyAny>) -> PyResult<Program> {
    let ratios = |name: &str| {
        let numbers = program.getattr(name)?.try_iter()?;
        numbers.map(|number| ratio_of(&number?)).collect::<PyResult<Vec<_>>>()
    };
    let rows = array::<i32>(program, "rows")?.into_iter().map(|row| row as u32);
    let mut cells = rows.zip(ratios("entries")?);
    let column = |ends: &[i32]| cells.by_ref().take((ends[1] - ends[0]) as usize).collect();
    Ok(Program {
        objective: ratios("objective")?,
        limits: ratios("limits")?,
        columns: array(program, "starts")?.windows(2).map(column).collect(),
        equalities: array(program, "equalities")?,
        free: array(program, "free")?,
    })
}

fn array<T: Element + Copy>(owner: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<T>> {
    Ok(owner.getattr(name)?.extract::<PyReadonlyArray1<T>>()?.as_array().to_vec())
}

/// Numbers over one positive denominator.
#[pyclass(frozen, get_all, name = "Quotients", module = "blockgames._native")]
pub struct PyQuotients {
    numerators: Py<Integers>,
    denominator: Int,
}

impl PyQuotients {
    pub fn pair(py: Python<'_>, pair: Option<[Quotients; 2]>) -> PyResult<Option<(Self, Self)>> {
        let wrap = |Quotients { numerators, denominator }| {
            let numerators = Py::new(py, Integers(numerators))?;
            PyResult::Ok(Self { numerators, denominator: Int(denominator) })
        };
        pair.map(|[first, second]| Ok((wrap(first)?, wrap(second)?))).transpose()
    }
}

#[pyfunction]
pub fn optimise(
    py: Python<'_>,
    program: &Bound<'_, PyAny>,
    start: Vec<usize>,
    report: Report<'_, '_>,
) -> PyResult<Option<(PyQuotients, PyQuotients)>> {
    let program = read_program(program)?;
    let brief = program.limits.len() + program.objective.len() < BRIEF;
    let optimum = watched_unless(brief, py, report, |watch| program.optimise(start, watch))?;
    PyQuotients::pair(py, optimum.map(|optimum| [optimum.values, optimum.duals]))
}
