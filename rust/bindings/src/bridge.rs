use blockgames_core::Result;
use blockgames_core::bridge::{
    self, ANY_HAND, Auction, Call, Deal, Hand, Hands, Limits, Seat, Set, Sets,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::bidding::{RuleExpr, Terms};
use crate::memory::require_room;
use crate::run::{InputError, OrRaise, Report, watched};

/// The bytes that numbering an intricate set can take.
const LARGEST_SET: usize = 64 << 20;

pub fn whole_hand(cards: u64) -> PyResult<Hand> {
    Some(Hand(cards))
        .filter(|hand| hand.is_whole())
        .ok_or_else(|| InputError::new_err("a hand has 13 cards"))
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct HandLimits {
    hcp: (i32, i32),
    lengths: [(i32, i32); 4],
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct HandSet {
    pub hands: Hands,
    limits: Option<Limits>,
}

impl HandSet {
    pub fn new(sets: &mut Sets, set: Set) -> Result<Self> {
        sets.make_room()?;
        require_room(LARGEST_SET)?;
        Ok(Self { hands: Hands::new(sets, set), limits: sets.limits(set) })
    }
}

#[pymethods]
impl HandSet {
    #[new]
    fn from_words(words: Vec<u32>) -> PyResult<Self> {
        let sets = &mut Sets::default();
        let set =
            sets.read_words(&words).ok_or_else(|| InputError::new_err("not a set of hands"))?;
        Self::new(sets, set).or_raise()
    }

    fn __getnewargs__(&self) -> (Vec<u32>,) {
        (self.hands.to_words(),)
    }

    #[getter]
    fn limits(&self) -> Option<HandLimits> {
        let [hcp, _aces, _kings, lengths @ ..] = self.limits?.map(<(i32, i32)>::from);
        Some(HandLimits { hcp, lengths })
    }

    fn count(&self) -> u64 {
        self.hands.count()
    }

    fn census<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        self.hands.census().into_flattened().into_pyarray(py)
    }

    fn contains(&self, hand: u64) -> PyResult<bool> {
        Ok(self.hands.contains(whole_hand(hand)?))
    }

    fn intersection(&self, other: &Self) -> PyResult<Self> {
        let sets = &mut Sets::default();
        let (own, other) = (self.hands.copy_into(sets), other.hands.copy_into(sets));
        let both = sets.and(own, other);
        Self::new(sets, both).or_raise()
    }

    fn part(&self, shapes: Vec<bool>, least: i32, most: i32) -> PyResult<Self> {
        let (sets, mut is_wanted) = (&mut Sets::default(), shapes.into_iter());
        let (own, shapes) =
            (self.hands.copy_into(sets), sets.with_shape(|_| is_wanted.next() == Some(true)));
        let cells = sets.with_points(shapes, least, most);
        let part = sets.and(own, cells);
        Self::new(sets, part).or_raise()
    }

    fn get(&self, number: u64) -> PyResult<u64> {
        let hand = (number < self.hands.count()).then(|| self.hands.get(number).0);
        hand.ok_or_else(|| PyIndexError::new_err(number))
    }
}

#[pyfunction]
pub fn first_illegal_call(auction: &[u8]) -> Option<usize> {
    let calls: Vec<_> = auction.iter().copied().map(Call).collect();
    (0..calls.len()).find(|&at| !Auction(&calls[..at]).allows(calls[at]))
}

#[pyfunction]
pub fn hand_shapes() -> Vec<[u32; 4]> {
    bridge::shapes().iter().map(|shape| shape.map(u32::from)).collect()
}

/// What a seat is given: a set of hands, or its very cards.
#[derive(FromPyObject)]
pub enum Holding<'py> {
    Among(Bound<'py, HandSet>),
    Known(u64),
}

#[pyfunction]
pub fn shortage(seats: [Option<Holding<'_>>; 4]) -> Option<&'static str> {
    bridge::shortage(&seats.map(|seat| match seat {
        None => ANY_HAND,
        Some(Holding::Among(set)) => set.get().limits.unwrap_or(ANY_HAND),
        Some(Holding::Known(cards)) => Hand(cards).limits(),
    }))
}

#[pyfunction]
pub fn deal<'py>(
    py: Python<'py>,
    seats: [Option<Holding<'py>>; 4],
    tests: Vec<(usize, Terms, RuleExpr)>,
    count: usize,
    patience: u64,
    seed: u64,
    report: Report<'_, '_>,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let seats = seats.each_ref().map(|seat| match seat {
        None => Seat::Free,
        Some(Holding::Among(set)) => Seat::Among(&set.get().hands),
        Some(Holding::Known(cards)) => Seat::Known(Hand(*cards)),
    });
    let mut queries: Vec<_> = tests.iter().map(|(_, terms, _)| terms.query()).collect();
    let accepts = |deal: &Deal| {
        for (query, (seat, _, condition)) in queries.iter_mut().zip(&tests) {
            if !query.is_met(&condition.0, deal, *seat)? {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let deals =
        watched(py, report, |watch| bridge::deal(seats, accepts, count, patience, seed, watch))?;
    Ok(deals.into_flattened().into_iter().map(|hand| hand.0).collect::<Vec<_>>().into_pyarray(py))
}
