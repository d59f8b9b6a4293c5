//! The parts of a program, which Python's compiler builds.

use std::str::FromStr;

use blockgames_core::bidding::{Action, Expr, Row, Table, Target};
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
    #[pyo3(signature = (call, *, force, agrees, is_artificial, is_else, is_unfinished))]
    fn new(
        call: RuleExpr,
        force: &str,
        agrees: Option<RuleExpr>,
        is_artificial: bool,
        is_else: bool,
        is_unfinished: bool,
    ) -> PyResult<Self> {
        let (call, force, agrees) = (call.0, named(force)?, agrees.map(|suit| suit.0));
        Ok(Self(Action { call, force, is_artificial, agrees, is_else, is_unfinished }))
    }
}

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleRow(pub Row);

#[pymethods]
impl RuleRow {
    #[new]
    #[pyo3(signature = (*, loops, condition, action, table, arguments))]
    fn new(
        loops: Vec<RuleExpr>,
        condition: RuleExpr,
        action: Option<RuleAction>,
        table: Option<usize>,
        arguments: Vec<RuleExpr>,
    ) -> Self {
        Self(Row {
            loops: exprs(loops),
            condition: condition.0,
            action: action.map(|action| action.0),
            target: table.map(|table| Target { table, arguments: exprs(arguments) }),
        })
    }
}

#[pyclass(frozen, from_py_object, module = "blockgames._native")]
#[derive(Clone)]
pub struct RuleTable(pub Table);

#[pymethods]
impl RuleTable {
    #[new]
    #[pyo3(signature = (*, after, rows))]
    fn new(after: u64, rows: Vec<usize>) -> Self {
        Self(Table { after, rows })
    }
}

pub fn exprs(given: Vec<RuleExpr>) -> Vec<Expr> {
    given.into_iter().map(|expr| expr.0).collect()
}

fn named<T: FromStr>(name: &str) -> PyResult<T> {
    name.parse().map_err(|_| PyValueError::new_err(name.to_owned()))
}
