//! The parts of a program, which Python's compiler builds.

use std::collections::{BTreeSet, HashSet};
use std::str::FromStr;

use blockgames_core::bidding::{Action, Expr, Removal, Row, Table, Target};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleExpr(pub Expr);

#[pymethods]
impl RuleExpr {
    #[new]
    #[pyo3(signature = (op, args, *, number, place))]
    fn new(op: &str, args: Vec<Self>, number: i64, place: usize) -> PyResult<Self> {
        Ok(Self(Expr { op: named(op)?, number, args: exprs(args), place }))
    }

    #[getter]
    fn op(&self) -> &'static str {
        self.0.op.into()
    }

    #[getter]
    fn number(&self) -> i64 {
        self.0.number
    }
}

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleAction(Action);

#[pymethods]
impl RuleAction {
    #[new]
    #[pyo3(signature = (call, *, force, agrees, meaning, flags, is_else))]
    fn new(
        call: RuleExpr,
        force: &str,
        agrees: Option<RuleExpr>,
        meaning: String,
        flags: HashSet<String>,
        is_else: bool,
    ) -> PyResult<Self> {
        Ok(Self(Action {
            call: call.0,
            force: named(force)?,
            is_artificial: flags.contains("artificial"),
            is_alerted: flags.contains("alert"),
            is_alternative: flags.contains("alternative"),
            meaning,
            agrees: agrees.map(|suit| suit.0),
            is_else,
            is_unfinished: flags.contains("unfinished"),
        }))
    }
}

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleRemoval(Removal);

#[pymethods]
impl RuleRemoval {
    #[new]
    #[pyo3(signature = (call, *, rows, replacement))]
    fn new(call: RuleExpr, rows: BTreeSet<usize>, replacement: Option<usize>) -> Self {
        Self(Removal { call: call.0, rows: rows.into_iter().collect(), replacement })
    }
}

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleRow(pub Row);

#[pymethods]
impl RuleRow {
    #[new]
    #[pyo3(signature = (*, loops, condition, action=None, table=None, arguments=vec![], removal=None))]
    fn new(
        loops: Vec<RuleExpr>,
        condition: RuleExpr,
        action: Option<RuleAction>,
        table: Option<usize>,
        arguments: Vec<RuleExpr>,
        removal: Option<RuleRemoval>,
    ) -> Self {
        Self(Row {
            loops: exprs(loops),
            condition: condition.0,
            action: action.map(|action| action.0),
            target: table.map(|table| Target { table, arguments: exprs(arguments) }),
            removal: removal.map(|removal| removal.0),
        })
    }
}

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleTable(pub Table);

#[pymethods]
impl RuleTable {
    #[new]
    #[pyo3(signature = (*, after, parameters, rows))]
    fn new(after: u64, parameters: usize, rows: Vec<usize>) -> Self {
        Self(Table { after, parameters, rows })
    }
}

pub fn exprs(given: Vec<RuleExpr>) -> Vec<Expr> {
    given.into_iter().map(|expr| expr.0).collect()
}

fn named<T: FromStr>(name: &str) -> PyResult<T> {
    name.parse().map_err(|_| PyValueError::new_err(name.to_owned()))
}
