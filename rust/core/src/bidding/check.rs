//! Walks every auction that a system can reach, to some depth, and reports its faults exactly.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bidder::Found;
use super::{Bidder, OffSystem, Program, Turn, Value, Vulnerability};
use crate::bridge::{Auction, Call, Deal, Hand, Hands, Set, deal, shortage};
use crate::error::ensure;
use crate::{Result, Watch};

const MOST_AUCTIONS: usize = 1_000_000;

/// How many findings get a search for a whole deal, and how long each search is.
const DEALS_SOUGHT: usize = 100;
const PATIENCE: u64 = 200_000;

/// What is wrong, or worth knowing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    /// Hands that no rule of a table takes.
    Gap,
    /// Hands with which a rule passes a forcing call.
    PassedForce,
    /// A rule that takes no hand anywhere. The hands are those that earlier rules take from it.
    Dead,
    /// A rule whose call is legal nowhere. The hands are all that reach it.
    Illegal,
    /// Hands that meet two rules with different calls.
    Overlap,
    /// Hands whose rule has notes that partner ignores, since an earlier rule makes the same call.
    Conflict,
    /// Hands that reach an auction for which there is no table.
    Uncovered,
}

/// One finding, at the auction where it was first met or, for a gap, at one of several.
#[derive(Debug, Clone)]
pub struct Finding {
    /// What was found.
    pub kind: Kind,
    /// The table of a gap, or else the row.
    pub subject: Option<usize>,
    /// The earlier row that takes the hands.
    pub rival: Option<usize>,
    /// The calls before the player's turn, from the dealer's.
    pub calls: Vec<Call>,
    /// Which sides are vulnerable.
    pub vulnerability: Vulnerability,
    /// The number of hands, counted for that player alone.
    pub count: u64,
    /// One of the hands concerned.
    pub hand: Option<Hand>,
    /// A whole deal that leads there, from the dealer's hand.
    pub deal: Option<Deal>,
    /// What each seat has shown, with the hands in question for the player to call.
    seats: [Set; 4],
}

/// The outcome of a check.
#[derive(Debug, Clone)]
pub struct Report {
    /// The findings, the most frequent first.
    pub findings: Vec<Finding>,
    /// How many turns were examined.
    pub auctions: usize,
    /// For each row, whether it applied at some turn that was examined.
    pub is_tried: Vec<bool>,
    /// How many auctions were followed no further because the opponents had no rules.
    pub cut_short: usize,
}

/// Checks a side's first `depth` calls from the opening bid on, in every seat and vulnerability.
pub fn check(
    system: Arc<Program>,
    opponents: Arc<Program>,
    depth: usize,
    watch: &Watch,
) -> Result<Report> {
    let mut walk = Walk {
        is_chosen: vec![false; system.rows.len()],
        bidders: [Bidder::new(system), Bidder::new(opponents)],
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
type Opening = (Call, [Set; 4], usize, usize, Vec<Value>);

struct Walk<'a> {
    /// Our bidder and the opponents'.
    bidders: [Bidder; 2],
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
    fn side(&self, seat: usize) -> usize {
        (seat + self.parity) % 2
    }

    /// Takes the last turn of the side to call and of the other. Says whether the seat mattered.
    fn visit(&mut self, turns: [Option<&Turn>; 2], seats: [Set; 4], depth: usize) -> Result<bool> {
        let (seat, is_open) = (self.calls.len() % 4, Auction(&self.calls).last_action().is_some());
        let side = self.side(seat);
        if depth == 0 || Auction(&self.calls).is_over() {
            return Ok(false);
        }
        self.watch.check()?;
        let found: Found =
            self.bidders[side].turn_after(turns[0], &self.calls, self.vulnerability)?;
        let turn = match found {
            Ok(turn) => turn,
            Err(OffSystem::NoTable(row)) if side == 0 => {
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
            let depth = depth - usize::from(side == 0 && (is_open || call != Call::PASS));
            if depth == 0 {
                continue;
            }
            let (hands, first) =
                self.bidders[side].meaning(&turn, call).expect("some hand calls so");
            let mut seats = seats;
            seats[seat] = hands;
            self.calls.push(call);
            let opening = (!is_open && call != Call::PASS).then(|| {
                let from_opener = std::array::from_fn(|step| seats[(seat + step) % 4]);
                let choice = &turn.choices[first];
                (call, from_opener, side, choice.row, choice.variables.clone())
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
        let side = self.side(self.calls.len());
        let (taken, rest) = self.bidders[side].taken(turn);
        let is_live: Vec<_> =
            taken.iter().map(|&hands| self.bidders[side].sets.meet(turn.shown, hands)).collect();
        let live = turn.choices.iter().zip(&is_live).filter(|(c, is)| **is || c.draft.is_some());
        let mut calls: Vec<_> = live.map(|(choice, _)| choice.call).collect();
        // With the pass last, a finding is first met in its shortest auction.
        calls.sort_unstable_by_key(|call| call.0.wrapping_sub(1));
        calls.dedup();
        if side == 1 {
            return Ok(calls);
        }
        self.auctions += 1;
        ensure!(
            self.auctions <= MOST_AUCTIONS,
            TooLarge,
            "there are over a million auctions to check; use a smaller depth"
        );
        let drafts = turn.choices.iter().filter_map(|choice| choice.draft);
        let rest = drafts.fold(rest, |rest, draft| self.bidders[0].sets.without(rest, draft));
        self.note(Kind::Gap, Some(turn.table), None, seats, rest);
        // A double or redouble may be meant for a call that the table expects and nobody here makes.
        let expected = self.bidders[0].program.tables[turn.table].after;
        for &(row, call) in &turn.illegal {
            let is_meant = (call == Call::DOUBLE && expected >> 3 != 0)
                || (call == Call::REDOUBLE && expected & 2 != 0);
            if !is_meant {
                self.note(Kind::Illegal, Some(row), None, seats, Set::ALL);
            }
        }
        for (at, choice) in turn.choices.iter().enumerate() {
            let row = Some(choice.row);
            self.is_chosen[choice.row] |= is_live[at] || choice.draft.is_some();
            if turn.is_forced && choice.call == Call::PASS {
                self.note(Kind::PassedForce, row, None, seats, taken[at]);
            }
            let first =
                (0..at).find(|&first| is_live[first] && turn.choices[first].call == choice.call);
            if let Some(first) = first.map(|first| turn.choices[first].row).filter(|_| is_live[at])
            {
                let rows = &self.bidders[0].program.rows;
                if rows[first].promises() != rows[choice.row].promises() {
                    self.note(Kind::Conflict, row, Some(first), seats, taken[at]);
                }
            }
            let is_else =
                self.bidders[0].program.rows[choice.row].action.as_ref().is_some_and(|a| a.is_else);
            let mut rivals = (0..at).filter(|&earlier| is_live[earlier]);
            if !self.is_chosen[choice.row] {
                let sets = &mut self.bidders[0].sets;
                let wanted = sets.and(turn.shown, choice.hands);
                let rival = rivals.find(|&earlier| sets.meet(wanted, taken[earlier]));
                self.note(Kind::Dead, row, rival.map(|at| turn.choices[at].row), seats, wanted);
            } else if is_live[at] && !is_else {
                for (earlier, rival) in rivals.map(|at| (taken[at], &turn.choices[at])) {
                    let key = (Kind::Overlap, row, Some(rival.row), vec![], Set::NONE);
                    let sets = &mut self.bidders[0].sets;
                    if rival.call != choice.call
                        && sets.meet(earlier, choice.hands)
                        && !self.found.contains_key(&key)
                    {
                        let both = sets.and(earlier, choice.hands);
                        self.note(Kind::Overlap, row, Some(rival.row), seats, both);
                    }
                }
            }
        }
        Ok(calls)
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
        let (seat, sets) = (self.calls.len() % 4, &mut self.bidders[0].sets);
        let is_by_auction = matches!(kind, Kind::Gap | Kind::PassedForce);
        let mut key = (kind, subject, rival.filter(|_| kind != Kind::Dead), vec![], Set::NONE);
        if self.found.contains_key(&key) || (kind != Kind::Dead && !sets.meet(seats[seat], hands)) {
            return;
        }
        seats[seat] = sets.and(seats[seat], hands);
        if kind != Kind::Dead && !self.is_possible(seats) {
            return;
        }
        let count = self.bidders[0].sets.count(seats[seat]);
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
        let limits =
            [0, 1, 2, 3].map(|seat| self.bidders[self.side(seat)].sets.limits(seats[seat]));
        let [Some(a), Some(b), Some(c), Some(d)] = limits else { return false };
        shortage(&[a, b, c, d]).is_none()
    }

    fn report(mut self) -> Result<Report> {
        let is_tried = |row: usize| {
            self.is_chosen[row]
                || self.found.contains_key(&(Kind::Dead, Some(row), None, vec![], Set::NONE))
        };
        let stands = |finding: &&Finding| match (finding.kind, finding.subject) {
            (Kind::Dead, Some(row)) => !self.is_chosen[row],
            (Kind::Illegal, Some(row)) => !is_tried(row),
            _ => true,
        };
        let mut findings: Vec<_> = self.found.values().filter(stands).cloned().collect();
        let is_tried = (0..self.is_chosen.len()).map(is_tried).collect();
        findings.sort_by_key(|finding| (u64::MAX - finding.count, finding.calls.len()));
        let (mut copies, mut sought) = (FxHashMap::default(), 0);
        for finding in findings.iter_mut().filter(|finding| finding.count > 0) {
            self.watch.check()?;
            let seat = finding.calls.len() % 4;
            if matches!(finding.kind, Kind::Gap | Kind::PassedForce) && sought < DEALS_SOUGHT {
                sought += 1;
                let keys = [0, 1, 2, 3].map(|at| ((at + seat) % 2, finding.seats[at]));
                copies.retain(|key, _| keys.contains(key));
                for (side, set) in keys {
                    copies
                        .entry((side, set))
                        .or_insert_with(|| Hands::new(&mut self.bidders[side].sets, set));
                }
                let deals =
                    deal(keys.map(|key| copies.get(&key)), 1, PATIENCE, 0, &Watch::default())?;
                finding.deal = deals.first().copied();
            }
            finding.hand = finding.deal.map(|deal| deal[seat]).or_else(|| {
                let sets = &mut self.bidders[0].sets;
                let typical = sets.commonest_shape(finding.seats[seat]);
                let hands = Hands::new(sets, typical);
                Some(hands.get(hands.count() / 2))
            });
        }
        Ok(Report { findings, auctions: self.auctions, is_tried, cut_short: self.cut_short })
    }
}
