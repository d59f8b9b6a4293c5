mod program;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use blockgames_core::Result;
use blockgames_core::bidding::{self, OffSystem, Program, Table, Value, Vulnerability};
use blockgames_core::bridge::{Call, Hand, Set};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use self::program::{GivenExpr, GivenRow};
use crate::bridge::{HandSet, whole_hand};
use crate::memory::{release_memory, require_room};
use crate::run::{OrRaise, Report, watched};

const WORTH_FORGETTING: usize = 32 << 20;

/// A rule's call; and its row and those that brought it in, each with its variables as text.
type Choice = (u8, Vec<(usize, Vec<String>)>);
/// A finding's kind, subject, rival, calls, vulnerability, count, hand and deal.
type Finding = (
    &'static str,
    Option<usize>,
    Option<usize>,
    Vec<u8>,
    Vulnerability,
    u64,
    Option<u64>,
    Option<[u64; 4]>,
);

/// The hands that a call shows, the choices that make it, and those that it denies.
type Meaning = (HandSet, Vec<usize>, Vec<usize>);

/// A table, its arguments, whether the seat or vulnerability mattered, and each live choice with the
/// calls that it gives way to.
type LiveTurn = (usize, Vec<String>, bool, Vec<(Choice, Vec<u8>)>);

#[derive(IntoPyObject)]
enum Found {
    Turn(usize, Vec<Choice>),
    OffSystem(Option<usize>),
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct Bidder {
    program: Arc<Program>,
    bidder: Mutex<bidding::Bidder>,
}

fn calls(auction: &[u8]) -> Vec<Call> {
    auction.iter().copied().map(Call).collect()
}

fn numbers(calls: &[Call]) -> Vec<u8> {
    calls.iter().map(|call| call.0).collect()
}

fn spelt(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Strain(strain) => "CDHSN"[usize::from(*strain)..][..1].into(),
        _ => String::new(),
    }
}

fn described(choice: &bidding::Choice) -> Choice {
    let through = choice.through.iter().map(|(row, values)| (*row, values));
    let rows = [(choice.row, &choice.variables)].into_iter().chain(through);
    (choice.call.0, rows.map(|(row, values)| (row, values.iter().map(spelt).collect())).collect())
}

impl Bidder {
    fn lock(&self) -> MutexGuard<'_, bidding::Bidder> {
        let mut bidder = self.bidder.lock().unwrap_or_else(PoisonError::into_inner);
        bidder.tidy();
        // Under a cap, it is better to work things out again than to run out of room.
        let kept = bidder.sets.bytes();
        if kept > WORTH_FORGETTING && require_room(kept + 4 * WORTH_FORGETTING).is_err() {
            *bidder = bidding::Bidder::new(self.program.clone());
        }
        bidder
    }

    /// Runs `work` on the turn at an auction, if there is one.
    fn at<T: Send>(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        work: impl FnOnce(&mut bidding::Bidder, &bidding::Turn) -> T + Send,
    ) -> PyResult<std::result::Result<T, OffSystem>> {
        let run = || -> Result<_> {
            let mut bidder = self.lock();
            Ok(bidder.turn(&calls(auction), vulnerability)?.map(|turn| work(&mut bidder, &turn)))
        };
        py.detach(run).or_raise()
    }
}

#[pymethods]
impl Bidder {
    #[new]
    fn new(
        lets: Vec<GivenExpr>,
        tables: Vec<(u64, Vec<usize>)>,
        rows: Vec<GivenRow>,
        entries: [Option<usize>; 4],
        places: Vec<String>,
    ) -> PyResult<Self> {
        let tables = tables.into_iter().map(|(after, rows)| Table { after, rows }).collect();
        let rows = rows.into_iter().map(program::row).collect::<PyResult<_>>()?;
        let [opening, defence, later, interference] = entries;
        let entries = bidding::Entries { opening, defence, later, interference };
        let program =
            Arc::new(Program { lets: program::exprs(lets)?, tables, rows, entries, places });
        Ok(Self { bidder: Mutex::new(bidding::Bidder::new(program.clone())), program })
    }

    fn forget(&self) {
        *self.lock() = bidding::Bidder::new(self.program.clone());
        release_memory();
    }

    fn hands(&self, py: Python<'_>, condition: GivenExpr) -> PyResult<HandSet> {
        let condition = program::expr(condition)?;
        watched(py, None, |_| {
            let mut bidder = self.lock();
            bidder.hands(&condition).and_then(|set| HandSet::new(&mut bidder.sets, set))
        })
    }

    fn turn(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
    ) -> PyResult<Found> {
        let found = self.at(py, auction, vulnerability, |_, turn| {
            Found::Turn(turn.table, turn.choices.iter().map(described).collect())
        });
        Ok(found?.unwrap_or_else(|off| match off {
            OffSystem::NoTable(_) => Found::OffSystem(None),
            OffSystem::Strayed(at) => Found::OffSystem(Some(at)),
        }))
    }

    fn live_turn(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
    ) -> PyResult<Option<LiveTurn>> {
        let found = self.at(py, auction, vulnerability, |bidder, turn| {
            let describe = |bidding::LiveChoice { choice: at, rivals }| {
                let calls = rivals.into_iter().map(|rival| turn.choices[rival].call.0);
                (described(&turn.choices[at]), calls.collect())
            };
            let choices = bidder.live_choices(turn).into_iter().map(describe).collect();
            (turn.table, turn.arguments.iter().map(spelt).collect(), turn.was_placed, choices)
        });
        Ok(found?.ok())
    }

    fn hands_calling(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        call: Option<u8>,
    ) -> PyResult<HandSet> {
        let found = self.at(py, auction, vulnerability, |bidder, turn| {
            let hands = bidder.hands_calling(turn, call.map(Call));
            HandSet::new(&mut bidder.sets, hands)
        });
        found?.unwrap_or_else(|_| HandSet::new(&mut self.lock().sets, Set::NONE)).or_raise()
    }

    fn choose<'py>(
        &self,
        py: Python<'py>,
        auction: &[u8],
        vulnerability: Vulnerability,
        hands: PyReadonlyArray1<'_, u64>,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let hands =
            hands.as_array().iter().copied().map(whole_hand).collect::<PyResult<Vec<_>>>()?;
        let chosen = self.at(py, auction, vulnerability, |bidder, turn| {
            hands.iter().map(|&hand| bidder.choose(turn, hand).map_or(-1, |at| at as i32)).collect()
        });
        Ok(chosen?.unwrap_or_else(|_| vec![-1; hands.len()]).into_pyarray(py))
    }

    fn counts(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
    ) -> PyResult<Option<Vec<u64>>> {
        Ok(self.at(py, auction, vulnerability, |bidder, turn| bidder.counts(turn))?.ok())
    }

    fn meaning(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        call: u8,
    ) -> PyResult<Option<Meaning>> {
        let meaning = self.at(py, auction, vulnerability, |bidder, turn| {
            let found = bidder.explain(turn, Call(call))?;
            let hands = HandSet::new(&mut bidder.sets, found.hands);
            Some(hands.map(|hands| (hands, found.choices, found.denied)))
        });
        meaning?.ok().flatten().transpose().or_raise()
    }

    fn bid_deals(
        &self,
        py: Python<'_>,
        east_west: &Self,
        deals: PyReadonlyArray1<'_, u64>,
        boards: Vec<(usize, Vulnerability)>,
        report: Report<'_, '_>,
    ) -> PyResult<Vec<(Vec<u8>, Vec<usize>)>> {
        let is_shared = std::ptr::eq(self, east_west);
        let deals = deals.as_slice()?.as_chunks::<4>().0;
        let boards = deals.iter().zip(boards).map(|(deal, (dealer, vulnerability))| {
            let sides = if is_shared { [0, 0] } else { [dealer % 2, 1 - dealer % 2] };
            let deal = std::array::from_fn(|step| Hand(deal[(dealer + step) % 4]));
            bidding::Board { deal, sides, vulnerability }
        });
        let auctions = watched(py, report, |watch| {
            // The opponents get a bidder of their own, so that only one lock is ever held.
            let mut theirs = bidding::Bidder::new(east_west.program.clone());
            bidding::bid_deals(&mut [&mut self.lock(), &mut theirs], boards, watch)
        })?;
        Ok(auctions.into_iter().map(|bid| (numbers(&bid.calls), bid.off_system)).collect())
    }

    fn check(
        &self,
        py: Python<'_>,
        opponents: &Self,
        depth: usize,
        report: Report<'_, '_>,
    ) -> PyResult<(Vec<Finding>, usize, usize, Vec<bool>)> {
        let (own, theirs) = (self.program.clone(), opponents.program.clone());
        let found = watched(py, report, |watch| bidding::check(own, theirs, depth, watch))?;
        let describe = |f: &bidding::Finding| {
            let calls = numbers(&f.calls);
            let (hand, deal) =
                (f.hand.map(|hand| hand.0), f.deal.map(|deal| deal.map(|hand| hand.0)));
            (f.kind.into(), f.subject, f.rival, calls, f.vulnerability, f.count, hand, deal)
        };
        Ok((
            found.findings.iter().map(describe).collect(),
            found.auctions,
            found.cut_short,
            found.is_tried,
        ))
    }
}
