//! Walks every auction that a system can reach, to some depth, and reports its faults exactly.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ambiguity::are_unrelated;
use super::evaluate::Purpose;
use super::findings::illustrate;
use super::{
    Bidder, Choice, Finding, Kind, OffSystem, Program, Report, RowError, Side, Turn, Value,
    Vulnerability,
};
use crate::bridge::{Auction, Call, Limits, Set, Sets, shortage};
use crate::error::ensure;
use crate::{Error, Result, Watch};

const MOST_AUCTIONS: usize = 1_000_000;

/// Checks a side's first `depth` calls from the opening bid on, in every seat and vulnerability.
pub fn check(
    system: Arc<Program>,
    opponents: Arc<Program>,
    depth: usize,
    watch: &Watch,
) -> Result<Report> {
    let mut bidder = Bidder::new(system.clone());
    bidder.purpose = Purpose::Checking;
    bidder.face(Some(&opponents));
    let mut walk = Walk {
        is_chosen: vec![false; system.rows.len()],
        program: &system,
        bidder,
        limits: FxHashMap::default(),
        errors: BTreeMap::new(),
        calls: vec![],
        vulnerability: [false; 2],
        parity: 0,
        found: BTreeMap::new(),
        finished: FxHashSet::default(),
        auctions: 0,
        cut_short: 0,
        watch,
    };
    watch.begin(8);
    for board in 0..8 {
        (walk.parity, walk.vulnerability) = (board & 1, [board & 2 > 0, board & 4 > 0]);
        walk.visit([None; 2], [Set::ALL; 4], depth)?;
        watch.advance(1)?;
    }
    walk.report()
}

/// A finding is made once for each of these: its kind, its rows, and for some kinds the auction
/// from the opening bid and the hands.
type Key = (Kind, Option<usize>, Option<usize>, Vec<Call>, Set);

/// The bid, what each seat has shown from the opener's, his side, and his rule with its variables.
type Opening = (Call, [Set; 4], bool, usize, Box<[Value]>);

struct Walk<'a> {
    program: &'a Program,
    bidder: Bidder,
    limits: FxHashMap<Set, Option<Limits>>,
    errors: BTreeMap<usize, RowError>,
    calls: Vec<Call>,
    vulnerability: Vulnerability,
    /// 0 if our side deals.
    parity: usize,
    is_chosen: Vec<bool>,
    found: BTreeMap<Key, Finding>,
    /// Openings after which no rule asked for the seat or the vulnerability, so once is enough.
    finished: FxHashSet<Opening>,
    auctions: usize,
    cut_short: usize,
    watch: &'a Watch,
}

impl Walk<'_> {
    fn is_ours(&self) -> bool {
        self.calls.len() % 2 == self.parity
    }

    fn sets(&mut self) -> &mut Sets {
        &mut self.bidder.conditions().sets
    }

    /// Takes the last turn of the side to call and of the other. Says whether the seat mattered.
    fn visit(&mut self, turns: [Option<&Turn>; 2], seats: [Set; 4], depth: usize) -> Result<bool> {
        let (seat, is_open) = (self.calls.len() % 4, Auction(&self.calls).last_action().is_some());
        let is_ours = self.is_ours();
        if depth == 0 || Auction(&self.calls).is_over() {
            return Ok(false);
        }
        self.watch.check()?;
        self.sets().make_room()?;
        let side = if is_ours { Side::Ours } else { Side::Theirs };
        let found = match self.bidder.turn_after(side, turns, &self.calls, self.vulnerability) {
            Err(fault @ RowError { row, error: Error::Invalid(_) }) if is_ours => {
                self.errors.entry(row).or_insert(fault);
                return Ok(false);
            }
            found => found.map_err(|fault| fault.error)?,
        };
        let turn = match found {
            Ok(turn) => turn,
            Err(OffSystem::NoTable(row)) if is_ours => {
                self.note(Kind::Uncovered, row, None, seats, seats[seat]);
                return Ok(false);
            }
            Err(_) => {
                self.cut_short += 1;
                return Ok(false);
            }
        };
        let mut was_placed = turn.was_placed;
        for call in self.examine(&turn, seats)? {
            let depth = depth - usize::from(is_ours && (is_open || call != Call::PASS));
            if depth == 0 {
                continue;
            }
            let (hands, choice) =
                turn.meaning(self.bidder.conditions(), call).expect("some hand calls so");
            let mut seats = seats;
            seats[seat] = self.sets().settled(hands);
            self.calls.push(call);
            let opening = (!is_open && call != Call::PASS).then(|| {
                let from_opener = std::array::from_fn(|step| seats[(seat + step) % 4]);
                (call, from_opener, is_ours, choice.row, choice.variables.clone())
            });
            if opening.as_ref().is_none_or(|key| !self.finished.contains(key))
                && self.is_possible(seats)
            {
                let is_placed = self.visit([turns[1], Some(&turn)], seats, depth)?;
                self.finished.extend(opening.filter(|_| !is_placed));
                was_placed |= is_placed;
            }
            self.calls.pop();
        }
        Ok(was_placed)
    }

    /// Notes the faults of one of our turns, and gives the calls that some hand makes.
    fn examine(&mut self, turn: &Turn, seats: [Set; 4]) -> Result<Vec<Call>> {
        let (taken, rest) = turn.taken(self.bidder.conditions());
        let shown = turn.shown(self.bidder.conditions());
        let is_live: Vec<_> = taken.iter().map(|&hands| self.sets().meet(shown, hands)).collect();
        let live = turn.choices.iter().zip(&is_live).filter(|(c, is)| **is || c.is_draft);
        let mut calls: Vec<_> = live.map(|(choice, _)| choice.call).collect();
        // With the pass last, a finding is first met in its shortest auction.
        calls.sort_unstable_by_key(|call| call.0.wrapping_sub(1));
        calls.dedup();
        if !self.is_ours() {
            return Ok(calls);
        }
        self.auctions += 1;
        ensure!(
            self.auctions <= MOST_AUCTIONS,
            TooLarge,
            "there are over a million auctions to check; use a smaller depth"
        );
        let drafts = turn.choices.iter().filter(|choice| choice.is_draft);
        let rest =
            drafts.fold(rest, |rest, draft| self.bidder.conditions().outside(rest, draft.hands));
        self.note(Kind::Gap, Some(turn.table), None, seats, rest);
        // A double or redouble may be meant for a call that the table expects and nobody here makes.
        let expected = self.program.tables[turn.table].after;
        for &(row, call) in &turn.illegal {
            let is_meant = (call == Call::DOUBLE && expected >> 3 != 0)
                || (call == Call::REDOUBLE && expected & 2 != 0);
            if !is_meant {
                self.note(Kind::Illegal, Some(row), None, seats, Set::ALL);
            }
        }
        for &(row, has_removed) in &turn.removals {
            self.is_chosen[row] |= has_removed;
            self.note(Kind::Unmatched, Some(row), None, seats, Set::ALL);
        }
        for (at, choice) in turn.choices.iter().enumerate() {
            let row = Some(choice.row);
            self.is_chosen[choice.row] |= is_live[at] || choice.is_draft;
            if turn.is_forced && choice.call == Call::PASS {
                self.note(Kind::PassedForce, row, None, seats, taken[at]);
            }
            let rivals = (0..at).filter(|&earlier| is_live[earlier]);
            let rivals = rivals.map(|earlier| (&turn.choices[earlier], taken[earlier]));
            if is_live[at] {
                self.compare_with(choice, taken[at], rivals, seats);
            } else if !self.is_chosen[choice.row] {
                let wanted = turn.wanted_by(self.bidder.conditions(), choice);
                let rival = { rivals }.find(|&(_, theirs)| self.sets().meet(wanted, theirs));
                self.note(Kind::Dead, row, rival.map(|(rival, _)| rival.row), seats, wanted);
            }
        }
        Ok(calls)
    }

    /// Notes how a rule that takes some hands stands to the earlier rules that do.
    fn compare_with<'t>(
        &mut self,
        choice: &Choice,
        taken: Set,
        rivals: impl Iterator<Item = (&'t Choice, Set)>,
        seats: [Set; 4],
    ) {
        let (row, rows, mut is_first) = (Some(choice.row), &self.program.rows, true);
        for (rival, theirs) in rivals {
            if rival.call == choice.call {
                let shown = seats[self.calls.len() % 4];
                let limits = [taken, theirs].map(|own| {
                    let hands = self.sets().and(shown, own);
                    self.limits_of(hands).expect("both rules take hands")
                });
                if are_unrelated(choice.call, [&rows[choice.row], &rows[rival.row]], limits) {
                    self.note(Kind::Ambiguous, row, Some(rival.row), seats, taken);
                } else if is_first && rows[rival.row].promises() != rows[choice.row].promises() {
                    self.note(Kind::Conflict, row, Some(rival.row), seats, taken);
                }
                is_first = false;
            } else if !rows[choice.row].rule().is_else {
                let key = (Kind::Overlap, row, Some(rival.row), vec![], Set::NONE);
                let wanted = self.bidder.conditions().set(choice.hands);
                if self.sets().meet(theirs, wanted) && !self.found.contains_key(&key) {
                    let both = self.sets().and(theirs, wanted);
                    self.note(Kind::Overlap, row, Some(rival.row), seats, both);
                }
            }
        }
    }

    /// Keeps a finding about those of some hands that the player may have, if it is new.
    fn note(
        &mut self,
        kind: Kind,
        subject: Option<usize>,
        rival: Option<usize>,
        mut seats: [Set; 4],
        hands: Set,
    ) {
        let (seat, sets) = (self.calls.len() % 4, &mut self.bidder.conditions().sets);
        let is_by_auction = matches!(kind, Kind::Gap | Kind::PassedForce);
        let mut key = (kind, subject, rival.filter(|_| kind != Kind::Dead), vec![], Set::NONE);
        if self.found.contains_key(&key) || (kind != Kind::Dead && !sets.meet(seats[seat], hands)) {
            return;
        }
        seats[seat] = sets.and(seats[seat], hands);
        if kind != Kind::Dead && !self.is_possible(seats) {
            return;
        }
        let count = self.sets().count(seats[seat]);
        if is_by_auction {
            key.3 = self.calls.iter().copied().skip_while(|&call| call == Call::PASS).collect();
            key.4 = seats[seat];
        }
        let (calls, vulnerability) = (self.calls.clone(), self.vulnerability);
        let finding = Finding {
            kind,
            subject,
            rival,
            calls,
            vulnerability,
            count,
            hand: None,
            deal: None,
            seats,
        };
        self.found.entry(key).or_insert(finding);
    }

    /// False if the four hands cannot share the points, the aces, the kings or a suit.
    fn is_possible(&mut self, seats: [Set; 4]) -> bool {
        let limits = seats.map(|set| self.limits_of(set));
        let [Some(a), Some(b), Some(c), Some(d)] = limits else { return false };
        shortage(&[a, b, c, d]).is_none()
    }

    fn limits_of(&mut self, set: Set) -> Option<Limits> {
        *self.limits.entry(set).or_insert_with(|| self.bidder.conditions().sets.limits(set))
    }

    fn report(mut self) -> Result<Report> {
        let is_tried = |row: usize| {
            self.is_chosen[row]
                || self.found.contains_key(&(Kind::Dead, Some(row), None, vec![], Set::NONE))
        };
        let stands = |finding: &&Finding| match (finding.kind, finding.subject) {
            (Kind::Dead | Kind::Unmatched, Some(row)) => !self.is_chosen[row],
            (Kind::Illegal, Some(row)) => !is_tried(row),
            _ => true,
        };
        let mut findings: Vec<_> = self.found.values().filter(stands).cloned().collect();
        let is_tried = (0..self.is_chosen.len()).map(is_tried).collect();
        findings.sort_by_key(|finding| (u64::MAX - finding.count, finding.calls.len()));
        illustrate(&mut findings, &mut self.bidder.conditions().sets, self.watch)?;
        let Self { auctions, cut_short, errors, .. } = self;
        Ok(Report {
            findings,
            errors: errors.into_values().collect(),
            auctions,
            is_tried,
            cut_short,
        })
    }
}
