//! A bidding system, from the tuples that Python's compiler makes of it.

use std::str::FromStr;

use blockgames_core::bidding::{Action, Expr, Row, Target};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub struct GivenExpr(String, i64, Vec<GivenExpr>, usize);

#[derive(FromPyObject)]
pub struct GivenAction(GivenExpr, String, bool, Option<GivenExpr>, bool, bool);

#[derive(FromPyObject)]
pub struct GivenRow(
    Vec<GivenExpr>,
    GivenExpr,
    Option<GivenAction>,
    Option<(usize, Vec<GivenExpr>)>,
);

fn named<T: FromStr>(name: String) -> PyResult<T> {
    name.parse().map_err(|_| PyValueError::new_err(name))
}

pub fn expr(GivenExpr(op, number, args, place): GivenExpr) -> PyResult<Expr> {
    Ok(Expr { op: named(op)?, number, args: exprs(args)?, place })
}

pub fn exprs(given: Vec<GivenExpr>) -> PyResult<Vec<Expr>> {
    given.into_iter().map(expr).collect()
}

fn action(
    GivenAction(call, force, is_artificial, agrees, is_else, is_unfinished): GivenAction,
) -> PyResult<Action> {
    let agrees = agrees.map(expr).transpose()?;
    let (call, force) = (expr(call)?, named(force)?);
    Ok(Action { call, force, is_artificial, agrees, is_else, is_unfinished })
}

pub fn row(GivenRow(loops, condition, given, table): GivenRow) -> PyResult<Row> {
    Ok(Row {
        loops: exprs(loops)?,
        condition: expr(condition)?,
        action: given.map(action).transpose()?,
        target: table
            .map(|(table, args)| exprs(args).map(|arguments| Target { table, arguments }))
            .transpose()?,
    })
}
