use blockgames_core::ending::{Card, Cards, Knowledge, Play, Position, Reduced, Side, Tree};
use blockgames_core::sequence_form::Sequence;
use blockgames_core::{RBig, Result};
use pyo3::prelude::*;

use crate::integers::{Int, Integers};
use crate::run::{OrRaise, watched};

type Weights = Vec<(Knowledge, Card, Int)>;
type Choice = (Knowledge, Cards, Option<Sequence>);
type Leaf = (usize, Sequence, Sequence, u8);

fn positions(deals: Vec<[Cards; 4]>) -> PyResult<Vec<Position>> {
    deals.into_iter().map(Position::deal).collect::<Result<_>>().or_raise()
}

fn ratio(number: RBig) -> (Int, Int) {
    let (numerator, denominator) = number.into_parts();
    (Int(numerator), Int(denominator.into()))
}

#[pyfunction]
pub fn double_dummy_blocks(py: Python<'_>, deals: Vec<[Cards; 4]>) -> PyResult<Vec<Vec<Vec<u32>>>> {
    let deals = positions(deals)?;
    let row = |led: Position| led.children().map(|next| next.double_dummy().into()).collect();
    Ok(py.detach(|| deals.iter().map(|deal| deal.children().map(row).collect()).collect()))
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct EndingTree(Tree);

impl EndingTree {
    fn play(&self, side: Side, weights: Weights) -> Result<Play<'_>> {
        Play::new(&self.0, side, weights.into_iter().map(|(at, card, weight)| (at, card, weight.0)))
    }
}

#[pymethods]
impl EndingTree {
    #[new]
    fn new(py: Python<'_>, deals: Vec<[Cards; 4]>) -> PyResult<Self> {
        let deals = positions(deals)?;
        watched(py, None, |watch| Tree::new(deals, watch)).map(Self)
    }

    fn reduced(&self) -> (Vec<Choice>, Vec<Choice>, Vec<Leaf>) {
        let Reduced { choices, leaves } = Reduced::new(&self.0);
        let [declarer, defence] =
            choices.map(|own| own.iter().map(|c| (c.knowledge, c.cards, c.parent)).collect());
        let leaves = leaves.iter().map(|l| (l.deal, l.sequences[0], l.sequences[1], l.tricks));
        (declarer, defence, leaves.collect())
    }

    fn tricks_by_lead(&self, py: Python<'_>, declarer: Weights) -> PyResult<Vec<Vec<(Int, Int)>>> {
        let play = self.play(Side::Declarer, declarer).or_raise()?;
        let tricks = py.detach(|| play.tricks_by_lead());
        Ok(tricks.into_iter().map(|deal| deal.into_iter().map(ratio).collect()).collect())
    }

    fn most_tricks(
        &self,
        py: Python<'_>,
        defence: Weights,
        deals: &Integers,
    ) -> PyResult<(Int, Int)> {
        py.detach(|| self.play(Side::Defence, defence)?.most_tricks(&deals.0)).map(ratio).or_raise()
    }

    fn reached(
        &self,
        declarer: Weights,
        defence: Weights,
        in_play: bool,
    ) -> PyResult<Vec<(Knowledge, Card)>> {
        let declarer = self.play(Side::Declarer, declarer).or_raise()?;
        let defence = self.play(Side::Defence, defence).or_raise()?;
        let reached = |own: &Play, other| own.reached(in_play.then_some(other));
        Ok(reached(&declarer, &defence).into_iter().chain(reached(&defence, &declarer)).collect())
    }
}
