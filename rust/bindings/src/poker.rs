use std::sync::Arc;

use blockgames_core::poker::{self as core, Card, HAND_SIZE, HouseWay, Wheel};
use blockgames_core::sequence_form::Sequence;
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::anchor::Anchor;
use crate::integers::Integers;
use crate::operator::{Operator, Plan, Sequences, player};
use crate::run::{OrRaise, Report, watched};
use crate::sequence_form::Space;

type Array<T> = Py<PyArray1<T>>;
type Cards = [Card; HAND_SIZE];

fn array<T: Element>(py: Python<'_>, entries: impl IntoIterator<Item = T>) -> Array<T> {
    Vec::from_iter(entries).into_pyarray(py).unbind()
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct PokerDeck(Arc<core::Deck>);

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct PokerHoldings {
    kinds: Array<u8>,
    flushes: Array<u16>,
    hands: Array<u32>,
    classes: Array<u32>,
    sequences: Array<u32>,
    settings: Array<u32>,
    highs: Array<u32>,
    lows: Array<u8>,
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct PokerLeaks {
    totals: Py<Integers>,
    played: Array<Sequence>,
    better: Array<Sequence>,
    costs: Array<i64>,
}

#[pymethods]
impl PokerDeck {
    #[new]
    fn new(py: Python<'_>, ranks: usize, wheel_is_second: bool) -> PyResult<Self> {
        let wheel = if wheel_is_second { Wheel::Second } else { Wheel::Lowest };
        Ok(Self(Arc::new(py.detach(|| core::Deck::new(ranks, wheel)).or_raise()?)))
    }

    #[getter]
    fn classes(&self) -> usize {
        self.0.classes()
    }

    #[getter]
    fn sequences(&self) -> usize {
        self.0.sequences()
    }

    fn space(&self, py: Python<'_>) -> PyResult<Space> {
        Ok(Space(Arc::new(py.detach(|| self.0.space()).or_raise()?)))
    }

    fn holdings(&self, py: Python<'_>) -> PokerHoldings {
        let (deck, all) = (&self.0, || self.0.holdings().iter());
        let starts = |start: fn(&core::Holding) -> u32, end: usize| {
            array(py, all().map(start).chain([end as u32]))
        };
        PokerHoldings {
            kinds: array(py, all().flat_map(|one| deck.kinds_of(one)).map(|&kind| kind as u8)),
            flushes: array(py, all().map(|one| one.flush)),
            hands: array(py, all().map(|one| one.hands)),
            classes: starts(|one| one.first_class, deck.classes()),
            sequences: starts(|one| one.first_sequence, deck.sequences()),
            settings: starts(|one| one.settings.start, deck.settings().len()),
            highs: array(py, deck.settings().iter().map(|setting| setting.high)),
            lows: array(py, deck.settings().iter().map(|setting| setting.low)),
        }
    }

    fn cards(&self, index: u32) -> PyResult<Vec<Card>> {
        self.0.cards(index).or_raise()
    }

    fn find(&self, cards: Cards) -> PyResult<u32> {
        self.0.class_of(cards).or_raise()
    }

    fn rank(&self, cards: Cards) -> (u32, u8, bool) {
        let setting = self.0.rank(cards);
        (setting.high, setting.low, setting.is_fouled())
    }

    fn sequences_of(
        &self,
        py: Python<'_>,
        choices: PyReadonlyArray1<'_, u8>,
    ) -> PyResult<Array<Sequence>> {
        Ok(array(py, self.0.sequences_of(choices.as_slice()?).or_raise()?))
    }

    fn house_way(&self, py: Python<'_>, name: &str) -> PyResult<Array<Sequence>> {
        let way: HouseWay = name.parse().map_err(|_| PyValueError::new_err(name.to_owned()))?;
        Ok(array(py, py.detach(|| way.sequences(&self.0)).or_raise()?))
    }

    fn outcomes(
        &self,
        py: Python<'_>,
        settings: Vec<Cards>,
        takes_ties: bool,
        against: Sequences<'_>,
    ) -> PyResult<Vec<[u64; 3]>> {
        let Some(&hand) = settings.first() else { return Ok(vec![]) };
        let settings: Vec<_> = settings.into_iter().map(|cards| self.0.rank(cards)).collect();
        let against = against.as_slice()?;
        watched(py, None, |watch| self.0.outcomes(hand, &settings, takes_ties, against, watch))
    }
}

#[pyclass(frozen, extends = Operator, module = "blockgames._native")]
pub struct PokerOperator(Arc<core::PaiGowPoker>);

#[pymethods]
impl PokerOperator {
    #[new]
    fn new(
        deck: &PokerDeck,
        payoffs: [i64; 3],
        takes_ties: usize,
    ) -> PyResult<PyClassInitializer<Self>> {
        let game = core::PaiGowPoker::new(deck.0.clone(), payoffs, player(takes_ties)?);
        let (game, side) = (Arc::new(game.or_raise()?), deck.0.sequences());
        Ok(Operator::new(game.clone(), [side; 2], usize::MAX).add_subclass(Self(game)))
    }

    fn guess(
        &self,
        py: Python<'_>,
        report: Report<'_, '_>,
    ) -> PyResult<(Array<Sequence>, Array<Sequence>)> {
        Ok(watched(py, report, |watch| self.0.guess(watch))?.map(|own| array(py, own)).into())
    }

    fn anchor(
        &self,
        py: Python<'_>,
        choices: [Sequences<'_>; 2],
        radius: u64,
        report: Report<'_, '_>,
    ) -> PyResult<Anchor> {
        let choices = [choices[0].as_slice()?, choices[1].as_slice()?];
        let core = watched(py, report, |watch| self.0.anchor(choices, radius, watch))?;
        Ok(Anchor { core, brief: false })
    }

    fn best_reply(
        &self,
        py: Python<'_>,
        player: usize,
        against: Plan<'_>,
        report: Report<'_, '_>,
    ) -> PyResult<Array<Sequence>> {
        let (player, against) = (self::player(player)?, against.into_core()?);
        Ok(array(py, watched(py, report, |watch| self.0.best_reply(player, &against, watch))?))
    }

    fn leaks(
        &self,
        py: Python<'_>,
        player: usize,
        own: Plan<'_>,
        against: Sequences<'_>,
        report: Report<'_, '_>,
    ) -> PyResult<PokerLeaks> {
        let (player, own, against) = (self::player(player)?, own.into_core()?, against.as_slice()?);
        let leaks = watched(py, report, |watch| self.0.leaks(player, &own, against, watch))?;
        Ok(PokerLeaks {
            played: array(py, leaks.iter().map(|leak| leak.played)),
            better: array(py, leaks.iter().map(|leak| leak.better)),
            costs: array(py, leaks.iter().map(|leak| leak.cost)),
            totals: Py::new(py, Integers(leaks.into_iter().map(|leak| leak.total).collect()))?,
        })
    }

    fn worths(
        &self,
        py: Python<'_>,
        player: usize,
        against: Plan<'_>,
        report: Report<'_, '_>,
    ) -> PyResult<Array<f64>> {
        let (player, against) = (self::player(player)?, &against.into_core()?);
        Ok(array(py, watched(py, report, |watch| self.0.worths(player, against, watch))?))
    }
}
