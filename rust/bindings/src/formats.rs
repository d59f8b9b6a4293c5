use blockgames_core::tree::{self, Node};
use blockgames_core::{RBig, formats};
use pyo3::prelude::*;

use crate::integers::Int;
use crate::run::{Report, watched};
use crate::sequence_form::{Space, SparseMatrix};

/// A numerator and a denominator.
type Ratio = (Int, Int);
type Fractions = (Py<SparseMatrix>, Int);

fn ratio(number: &RBig) -> Ratio {
    (Int(number.numerator().clone()), Int(number.denominator().clone().into()))
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct Tree {
    tree: tree::Tree,
    #[pyo3(get)]
    rounded: Option<(String, usize)>,
}

#[pymethods]
impl Tree {
    #[new]
    fn new(py: Python<'_>, efg: &str, report: Report<'_, '_>) -> PyResult<Self> {
        let (tree, rounded) = watched(py, report, |watch| formats::read_efg(efg, watch))?;
        Ok(Self { tree, rounded })
    }

    #[getter]
    fn title(&self) -> &str {
        &self.tree.title
    }

    #[getter]
    fn players(&self) -> [String; 2] {
        self.tree.players.clone()
    }

    #[getter]
    fn total(&self) -> Ratio {
        ratio(&self.tree.total)
    }

    #[getter]
    fn leaves(&self) -> usize {
        self.tree.payoffs.len()
    }

    fn sets(&self) -> [Vec<(u64, &str, &[String])>; 2] {
        self.tree.sets.each_ref().map(|sets| {
            sets.iter().map(|set| (set.number, set.name.as_str(), &set.actions[..])).collect()
        })
    }

    fn lotteries(&self) -> Vec<(&[String], Vec<Ratio>)> {
        let lotteries = self.tree.lotteries.iter();
        lotteries.map(|l| (&l.actions[..], l.probabilities.iter().map(ratio).collect())).collect()
    }

    fn payoffs(&self) -> Vec<Ratio> {
        self.tree.payoffs.iter().map(ratio).collect()
    }

    fn nodes(&self) -> Vec<(usize, u32)> {
        let coded = |node: &Node| match *node {
            Node::Move(player, set) => (player.index(), set),
            Node::Chance(lottery) => (2, lottery),
            Node::Leaf(leaf) => (3, leaf),
        };
        self.tree.nodes.iter().map(coded).collect()
    }

    fn sequence_form(&self, py: Python<'_>) -> PyResult<([Space; 2], Fractions, [Fractions; 2])> {
        let form = watched(py, None, |watch| self.tree.sequence_form(watch))?;
        let wrap = |(matrix, denominator): tree::Fractions| -> PyResult<Fractions> {
            Ok((Py::new(py, SparseMatrix::wrap(matrix))?, Int(denominator.into())))
        };
        let [first, second] = form.reach.map(wrap);
        Ok((form.spaces.map(|space| Space(space.into())), wrap(form.payoffs)?, [first?, second?]))
    }
}

type Table = (String, [String; 2], [Vec<String>; 2], Vec<Ratio>, Ratio);

#[pyfunction]
pub fn read_nfg(py: Python<'_>, nfg: &str) -> PyResult<Table> {
    let table = watched(py, None, |watch| formats::read_nfg(nfg, watch))?;
    let payoffs = table.payoffs.iter().map(ratio).collect();
    Ok((table.title, table.players, table.strategies, payoffs, ratio(&table.total)))
}
