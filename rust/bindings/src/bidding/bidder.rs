//! A system's bidder, which threads share behind a lock.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use blockgames_core::Result;
use blockgames_core::bidding::{self as core, Entries, Program, Vulnerability};
use blockgames_core::bridge::{Call, Set};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::deals::board;
use super::program::exprs;
use super::{
    BidDeal, CallMeaning, CheckReport, LiveTurn, OffSystem, RuleExpr, RuleRow, RuleTable, Turn,
    calls,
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
    bidder: Mutex<core::Bidder>,
}

impl Bidder {
    fn lock(&self) -> MutexGuard<'_, core::Bidder> {
        let mut bidder = self.bidder.lock().unwrap_or_else(PoisonError::into_inner);
        bidder.tidy();
        // Under a cap, it is better to work things out again than to run out of room.
        let kept = bidder.sets.bytes();
        if kept > WORTH_FORGETTING && require_room(kept + 4 * WORTH_FORGETTING).is_err() {
            *bidder = core::Bidder::new(self.program.clone());
        }
        bidder
    }

    /// Runs `work` on the turn at an auction, if there is one.
    fn at<T: Send>(
        &self,
        py: Python<'_>,
        auction: &[u8],
        vulnerability: Vulnerability,
        work: impl FnOnce(&mut core::Bidder, &core::Turn) -> T + Send,
    ) -> PyResult<std::result::Result<T, core::OffSystem>> {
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
        Self { bidder: Mutex::new(core::Bidder::new(program.clone())), program }
    }

    fn asks_vulnerability(&self) -> bool {
        self.program.asks_vulnerability()
    }

    fn tables_after(&self, auction: &[u8], named: Option<usize>) -> BTreeMap<u8, usize> {
        let tables = self.program.tables_after(&calls(auction), named);
        tables.into_iter().map(|(call, table)| (call.0, table)).collect()
    }

    fn forget(&self) {
        *self.lock() = core::Bidder::new(self.program.clone());
        release_memory();
    }

    fn hands(&self, py: Python<'_>, condition: RuleExpr) -> PyResult<HandSet> {
        watched(py, None, |_| {
            let mut bidder = self.lock();
            bidder.hands(&condition.0).and_then(|set| HandSet::new(&mut bidder.sets, set))
        })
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
        Ok(self.at(py, auction, vulnerability, LiveTurn::new)?.ok())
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
    ) -> PyResult<Option<CallMeaning>> {
        let explained = self.at(py, auction, vulnerability, |bidder, turn| {
            let found = bidder.explain(turn, Call(call))?;
            Some((HandSet::new(&mut bidder.sets, found.hands), found))
        });
        let Ok(Some((hands, found))) = explained? else { return Ok(None) };
        CallMeaning::new(py, hands.or_raise()?, found).map(Some)
    }

    fn bid_deals(
        &self,
        py: Python<'_>,
        east_west: &Self,
        deals: PyReadonlyArray1<'_, u64>,
        dealers: Vec<usize>,
        vulnerabilities: Vec<Vulnerability>,
        report: Report<'_, '_>,
    ) -> PyResult<Vec<BidDeal>> {
        let is_shared = std::ptr::eq(self, east_west);
        let deals = deals.as_slice()?.as_chunks::<4>().0.iter().zip(dealers).zip(vulnerabilities);
        let boards = deals.map(|((hands, dealer), sides)| board(hands, dealer, sides, is_shared));
        let auctions = watched(py, report, |watch| {
            // The opponents get a bidder of their own, so that only one lock is ever held.
            let mut theirs = core::Bidder::new(east_west.program.clone());
            core::bid_deals(&mut [&mut self.lock(), &mut theirs], boards, watch)
        })?;
        Ok(auctions.into_iter().map(BidDeal::from).collect())
    }

    fn check(
        &self,
        py: Python<'_>,
        opponents: &Self,
        depth: usize,
        report: Report<'_, '_>,
    ) -> PyResult<CheckReport> {
        let (own, theirs) = (self.program.clone(), opponents.program.clone());
        watched(py, report, |watch| core::check(own, theirs, depth, watch)).map(CheckReport::from)
    }
}
