use blockgames_core::tree::{self as core, Node};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::integers::{Int, Ratio, ratio};
use crate::operator::player;
use crate::run::watched;
use crate::sequence_form::{Space, SparseMatrix};

/// Whole entries over one denominator.
#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct FractionMatrix {
    numerators: Py<SparseMatrix>,
    denominator: Int,
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct TreeSet {
    number: u64,
    name: String,
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct TreeForm {
    spaces: (Space, Space),
    payoffs: Py<FractionMatrix>,
    reach: (Py<FractionMatrix>, Py<FractionMatrix>),
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct Tree(pub core::Tree);

#[pymethods]
impl Tree {
    #[getter]
    fn leaves(&self) -> usize {
        self.0.nodes.iter().filter(|node| matches!(node, Node::Leaf(_))).count()
    }

    fn sets(&self, player: usize) -> PyResult<Vec<TreeSet>> {
        let sets = self.0.sets[self::player(player)?.index()].iter();
        Ok(sets.map(|set| TreeSet { number: set.number, name: set.name.clone() }).collect())
    }

    fn count_sets(&self, player: usize) -> PyResult<usize> {
        Ok(self.0.sets[self::player(player)?.index()].len())
    }

    fn actions(&self, player: usize, index: usize) -> PyResult<&[String]> {
        let set = self.0.sets[self::player(player)?.index()].get(index);
        Ok(&set.ok_or_else(|| PyIndexError::new_err(index))?.actions)
    }

    fn lotteries(&self) -> Vec<(&[String], Vec<Ratio>)> {
        let lotteries = self.0.lotteries.iter();
        lotteries.map(|l| (&l.actions[..], l.probabilities.iter().map(ratio).collect())).collect()
    }

    fn payoffs(&self, player: usize) -> PyResult<Vec<Ratio>> {
        let own = self::player(player)?.index();
        Ok(self.0.payoffs.iter().map(|payoffs| ratio(&payoffs[own])).collect())
    }

    fn nodes(&self) -> Vec<(usize, u32)> {
        let coded = |node: &Node| match *node {
            Node::Move(player, set) => (player.index(), set),
            Node::Chance(lottery) => (2, lottery),
            Node::Leaf(leaf) => (3, leaf),
        };
        self.0.nodes.iter().map(coded).collect()
    }

    fn sequence_form(&self, py: Python<'_>) -> PyResult<TreeForm> {
        let form = watched(py, None, |watch| self.0.sequence_form(watch))?;
        let wrap = |(matrix, denominator): core::Fractions| {
            let numerators = Py::new(py, SparseMatrix::wrap(matrix))?;
            Py::new(py, FractionMatrix { numerators, denominator: Int(denominator.into()) })
        };
        let [first, second] = form.reach.map(wrap);
        Ok(TreeForm {
            spaces: form.spaces.map(|space| Space(space.into())).into(),
            payoffs: wrap(form.payoffs)?,
            reach: (first?, second?),
        })
    }
}
