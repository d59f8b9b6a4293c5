use blockgames_core::Result;
use blockgames_core::ending::{Card, Cards, Knowledge, Play, Position, Reduced, Side, Tree};
use blockgames_core::sequence_form::Sequence;
use pyo3::prelude::*;

use crate::integers::{Int, Integers, Ratio, ratio};
use crate::run::{OrRaise, watched};

type Weights = Vec<(Knowledge, Card, Int)>;
type Choice = (Knowledge, Cards, Option<Sequence>);

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct ReducedEnding {
    choices: [Vec<Choice>; 2],
    deals: Vec<usize>,
    sequences: [Vec<Sequence>; 2],
    tricks: Vec<u32>,
}

fn positions(deals: Vec<[Cards; 4]>) -> PyResult<Vec<Position>> {
    deals.into_iter().map(Position::deal).collect::<Result<_>>().or_raise()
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

    fn reduced(&self) -> ReducedEnding {
        let Reduced { choices, leaves } = Reduced::new(&self.0);
        ReducedEnding {
            choices: choices
                .map(|own| own.iter().map(|c| (c.knowledge, c.cards, c.parent)).collect()),
            deals: leaves.iter().map(|leaf| leaf.deal).collect(),
            sequences: [0, 1].map(|side| leaves.iter().map(|leaf| leaf.sequences[side]).collect()),
            tricks: leaves.iter().map(|leaf| leaf.tricks.into()).collect(),
        }
    }

    fn tricks_by_lead(&self, py: Python<'_>, declarer: Weights) -> PyResult<Vec<Vec<Ratio>>> {
        let play = self.play(Side::Declarer, declarer).or_raise()?;
        let tricks = py.detach(|| play.tricks_by_lead());
        Ok(tricks.iter().map(|deal| deal.iter().map(ratio).collect()).collect())
    }

    fn most_tricks(&self, py: Python<'_>, defence: Weights, deals: &Integers) -> PyResult<Ratio> {
        let tricks = py.detach(|| self.play(Side::Defence, defence)?.most_tricks(&deals.0));
        Ok(ratio(&tricks.or_raise()?))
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
