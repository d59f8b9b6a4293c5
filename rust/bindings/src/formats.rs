use blockgames_core::formats::{self, Sum};
use pyo3::prelude::*;

use crate::integers::{Ratio, ratio};
use crate::run::{Report, watched};
use crate::tree::Tree;

/// The constant sum of a game's payoffs, or the words that show it to have none.
#[derive(Clone, IntoPyObject)]
enum Total {
    Constant(Ratio),
    Varies(String),
}

impl From<Sum> for Total {
    fn from(sum: Sum) -> Self {
        match sum {
            Sum::Constant(total) => Self::Constant(ratio(&total)),
            Sum::Varies(words) => Self::Varies(words),
        }
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct TreeFile {
    title: String,
    players: [String; 2],
    tree: Py<Tree>,
    total: Total,
    rounded: Option<(String, usize)>,
}

#[pyfunction]
pub fn read_efg(py: Python<'_>, efg: &str, report: Report<'_, '_>) -> PyResult<TreeFile> {
    let formats::TreeFile { title, players, tree, sum, rounded } =
        watched(py, report, |watch| formats::read_efg(efg, watch))?;
    Ok(TreeFile { title, players, tree: Py::new(py, Tree(tree))?, total: sum.into(), rounded })
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct TableFile {
    title: String,
    players: [String; 2],
    strategies: [Vec<String>; 2],
    payoffs: Vec<Ratio>,
    second_payoffs: Vec<Ratio>,
    total: Total,
}

#[pyfunction]
pub fn read_nfg(py: Python<'_>, nfg: &str) -> PyResult<TableFile> {
    let formats::TableFile { title, players, strategies, payoffs, second_payoffs, sum } =
        watched(py, None, |watch| formats::read_nfg(nfg, watch))?;
    let [payoffs, second_payoffs] =
        [payoffs, second_payoffs].map(|own| own.iter().map(ratio).collect());
    Ok(TableFile { title, players, strategies, payoffs, second_payoffs, total: sum.into() })
}
