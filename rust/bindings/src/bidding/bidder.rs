//! A system's bidder, which threads share behind a lock.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use blockgames_core::Result;
use blockgames_core::bidding::{self as core, Entries, Program, Side, Vulnerability};
use blockgames_core::bridge::{Call, Set, Sets};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::deals::board;
use super::program::exprs;
use super::{
    BidDeal, CallMeaning, CheckReport, LiveTurn, OffSystem, RowError, RuleExpr, RuleRow, RuleTable,
    Turn, calls,
};
use crate::bridge::{HandSet, whole_hand};
use crate::memory::{release_memory, require_room};
use crate::run::{OrRaise, Report, watched};

const WORTH_FORGETTING: usize = 32 << 20;

#[derive(IntoPyObject)]
enum Found {
    Turn(Turn),
    OffSystem(OffSystem),
}

#[pyclass(frozen, module = "blockgames._native")]
pub struct Bidder {
    program: Arc<Program>,
    opponents: Option<Arc<Program>>,
    /// Shared with the same system against other opponents.
    bidder: Arc<Mutex<core::Bidder>>,
}

impl Bidder {
    fn lock(&self) -> MutexGuard<'_, core::Bidder> {
        let mut bidder = self.bidder.lock().unwrap_or_else(PoisonError::into_inner);
        bidder.tidy();
        // Under a cap, it is better to work things out again than to run out of room.
        let kept = bidder.bytes();
        if kept > WORTH_FORGETTING && require_room(kept + 4 * WORTH_FORGETTING).is_err() {
            bidder.forget();
        }
        bidder.face(self.opponents.as_ref());
        bidder
    }

    /// Runs `work` on the turn at an auction, if there is one.
    fn at<T: Send>(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        work: impl FnOnce(&mut core::Conditions, &core::Turn) -> T + Send,
    ) -> PyResult<std::result::Result<T, core::OffSystem>> {
        let run = || -> Result<_> {
            let mut bidder = self.lock();
            let found = bidder.turn(Side::Ours, &calls(auction), vulnerability)?;
            Ok(found.map(|turn| work(bidder.conditions(), &turn)))
        };
        py.detach(run).or_raise()
    }

    /// The set that `find` takes from the turn at an auction. It is empty if there is no turn.
    fn set_at(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        find: impl FnOnce(&mut core::Conditions, &core::Turn) -> Set + Send,
    ) -> PyResult<HandSet> {
        let found = self.at(py, auction, vulnerability, |conditions, turn| {
            let hands = find(conditions, turn);
            HandSet::new(&mut conditions.sets, hands)
        });
        found?.unwrap_or_else(|_| HandSet::new(&mut Sets::default(), Set::NONE)).or_raise()
    }

    fn opponents(&self) -> PyResult<&Arc<Program>> {
        self.opponents.as_ref().ok_or_else(|| PyValueError::new_err("the bidder has no opponents"))
    }
}

#[pymethods]
impl Bidder {
    #[new]
    #[pyo3(signature = (*, lets, tables, rows, entries, places))]
    fn new(
        lets: Vec<RuleExpr>,
        tables: Vec<RuleTable>,
        rows: Vec<RuleRow>,
        entries: HashMap<String, usize>,
        places: Vec<String>,
    ) -> Self {
        let entry = |name| entries.get(name).copied();
        let program = Arc::new(Program {
            lets: exprs(lets),
            tables: tables.into_iter().map(|table| table.0).collect(),
            rows: rows.into_iter().map(|row| row.0).collect(),
            entries: Entries {
                opening: entry("opening"),
                defence: entry("defence"),
                later: entry("later"),
                interference: entry("interference"),
            },
            places,
        });
        let bidder = Arc::new(Mutex::new(core::Bidder::new(program.clone())));
        Self { program, opponents: None, bidder }
    }

    fn against(&self, opponents: &Self) -> Self {
        let (program, bidder) = (self.program.clone(), self.bidder.clone());
        Self { program, opponents: Some(opponents.program.clone()), bidder }
    }

    fn errors(&self, py: Python<'_>) -> Vec<RowError> {
        py.detach(|| core::rehearse(&self.program)).into_iter().map(RowError::from).collect()
    }

    fn reads_opponents(&self) -> bool {
        self.program.reads_opponents()
    }

    fn asks_vulnerability(&self) -> bool {
        self.program.asks_vulnerability()
    }

    fn tables_after(&self, auction: &[u8], named: Option<usize>) -> BTreeMap<u8, usize> {
        let tables = self.program.tables_after(&calls(auction), named);
        tables.into_iter().map(|(call, table)| (call.0, table)).collect()
    }

    fn forget(&self) {
        self.lock().forget();
        release_memory();
    }

    fn turn(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
    ) -> PyResult<Found> {
        Ok(match self.at(py, auction, vulnerability, |_, turn| turn.into())? {
            Ok(turn) => Found::Turn(turn),
            Err(cause) => Found::OffSystem(cause.into()),
        })
    }

    fn live_turn(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
    ) -> PyResult<Option<LiveTurn>> {
        let live = |conditions: &mut _, turn: &_| LiveTurn::new(&self.program, conditions, turn);
        Ok(self.at(py, auction, vulnerability, live)?.ok())
    }

    fn hands_calling(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        call: Option<u8>,
    ) -> PyResult<HandSet> {
        self.set_at(py, auction, vulnerability, |conditions, turn| {
            turn.hands_calling(conditions, call.map(Call))
        })
    }

    fn hands_of(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        choices: HashSet<usize>,
    ) -> PyResult<HandSet> {
        self.set_at(py, auction, vulnerability, |conditions, turn| {
            turn.hands_of(conditions, |at| choices.contains(&at))
        })
    }

    fn hands_held(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
    ) -> PyResult<HandSet> {
        self.set_at(py, auction, vulnerability, |conditions, turn| turn.shown(conditions))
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
        let chosen = self.at(py, auction, vulnerability, |conditions, turn| {
            hands
                .iter()
                .map(|&hand| turn.choose(conditions, hand).map_or(-1, |at| at as i32))
                .collect()
        });
        Ok(chosen?.unwrap_or_else(|_| vec![-1; hands.len()]).into_pyarray(py))
    }

    fn counts(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
    ) -> PyResult<Option<Vec<u64>>> {
        Ok(self.at(py, auction, vulnerability, |conditions, turn| turn.counts(conditions))?.ok())
    }

    fn meaning(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        call: u8,
    ) -> PyResult<Option<CallMeaning>> {
        let explained = self.at(py, auction, vulnerability, |conditions, turn| {
            let found = turn.explain(conditions, Call(call))?;
            Some((HandSet::new(&mut conditions.sets, found.hands), found))
        });
        let Ok(Some((hands, found))) = explained? else { return Ok(None) };
        CallMeaning::new(py, hands.or_raise()?, found).map(Some)
    }

    fn bid_deals(
        &self,
        py: Python<'_>,
        deals: PyReadonlyArray1<'_, u64>,
        dealers: Vec<usize>,
        vulnerabilities: Vec<Vulnerability>,
        report: Report<'_, '_>,
    ) -> PyResult<Vec<BidDeal>> {
        self.opponents()?;
        let deals = deals.as_slice()?.as_chunks::<4>().0.iter().zip(dealers).zip(vulnerabilities);
        let boards = deals.map(|((hands, dealer), sides)| board(hands, dealer, sides));
        let auctions =
            watched(py, report, |watch| core::bid_deals(&mut self.lock(), boards, watch))?;
        Ok(auctions.into_iter().map(BidDeal::from).collect())
    }

    fn check(&self, py: Python<'_>, depth: usize, report: Report<'_, '_>) -> PyResult<CheckReport> {
        let (own, theirs) = (self.program.clone(), self.opponents()?.clone());
        watched(py, report, |watch| core::check(own, theirs, depth, watch)).map(CheckReport::from)
    }
}
