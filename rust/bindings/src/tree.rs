use blockgames_core::RBig;
use blockgames_core::sequence_form::Player;
use blockgames_core::tree::{self as core, Node};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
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

/// The fields of a Python `Fraction`.
#[derive(FromPyObject)]
struct Fraction {
    numerator: Int,
    denominator: Int,
}

impl Fraction {
    fn exact(self) -> RBig {
        RBig::from_parts_signed(self.numerator.0, self.denominator.0)
    }
}

/// Four times a node's index, plus the player who moves, or 2 for chance, or 3 for a leaf.
pub fn coded(node: Node) -> u32 {
    match node {
        Node::Move(player, set) => 4 * set + player.index() as u32,
        Node::Chance(lottery) => 4 * lottery + 2,
        Node::Leaf(leaf) => 4 * leaf + 3,
    }
}

fn decoded(code: u32) -> Node {
    match code % 4 {
        2 => Node::Chance(code / 4),
        3 => Node::Leaf(code / 4),
        player => Node::Move(Player::BOTH[player as usize], code / 4),
    }
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct Tree(pub core::Tree);

#[pymethods]
impl Tree {
    #[new]
    fn new(
        py: Python<'_>,
        nodes: PyReadonlyArray1<'_, u32>,
        actions: [Vec<usize>; 2],
        lotteries: Vec<Vec<(String, Fraction)>>,
        payoffs: Vec<[Fraction; 2]>,
    ) -> PyResult<Self> {
        let lottery = |results: Vec<(_, Fraction)>| {
            results.into_iter().map(|(name, chance)| (name, chance.exact())).collect()
        };
        let listing = core::Listing {
            nodes: nodes.as_slice()?.iter().map(|&code| decoded(code)).collect(),
            actions,
            lotteries: lotteries.into_iter().map(lottery).collect(),
            payoffs: payoffs.into_iter().map(|pair| pair.map(Fraction::exact)).collect(),
        };
        watched(py, None, |watch| listing.build(watch)).map(Self)
    }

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

    fn nodes<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        self.0.nodes.iter().copied().map(coded).collect::<Vec<_>>().into_pyarray(py)
    }

    fn sequence_form(&self, py: Python<'_>, paid: usize) -> PyResult<TreeForm> {
        let paid = player(paid)?;
        let form = watched(py, None, |watch| self.0.sequence_form(paid, watch))?;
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
