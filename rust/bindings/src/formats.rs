use blockgames_core::formats;
use pyo3::prelude::*;

use crate::integers::{Ratio, ratio};
use crate::run::{Report, watched};
use crate::tree::Tree;

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct TreeFile {
    title: String,
    players: [String; 2],
    tree: Py<Tree>,
    total: Ratio,
    rounded: Option<(String, usize)>,
}

#[pyfunction]
pub fn read_efg(py: Python<'_>, efg: &str, report: Report<'_, '_>) -> PyResult<TreeFile> {
    let formats::TreeFile { title, players, tree, total, rounded } =
        watched(py, report, |watch| formats::read_efg(efg, watch))?;
    Ok(TreeFile { title, players, tree: Py::new(py, Tree(tree))?, total: ratio(&total), rounded })
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct TableFile {
    title: String,
    players: [String; 2],
    strategies: [Vec<String>; 2],
    payoffs: Vec<Ratio>,
    total: Ratio,
}

#[pyfunction]
pub fn read_nfg(py: Python<'_>, nfg: &str) -> PyResult<TableFile> {
    let formats::TableFile { title, players, strategies, payoffs, total } =
        watched(py, None, |watch| formats::read_nfg(nfg, watch))?;
    let payoffs = payoffs.iter().map(ratio).collect();
    Ok(TableFile { title, players, strategies, payoffs, total: ratio(&total) })
}
