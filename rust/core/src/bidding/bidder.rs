//! Finds a system's calls at any auction.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::conditions::Conditions;
use super::evaluate::{Evaluator, Named, Purpose};
use super::expansion::{Expansion, RowError};
use super::quantities::Quantities;
use super::situation::{Past, Situation};
use super::value::Values;
use super::{Choice, Force, Program, Target, Turn, Vulnerability};
use crate::Result;
use crate::bridge::{Auction, Call};

/// Past this a bidder forgets what it has worked out.
const BYTES_KEPT: usize = 400_000_000;

/// Why a system has no rules at an auction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OffSystem {
    /// No table follows. The side's last call came from this row, if it has made one.
    NoTable(Option<usize>),
    /// The call at this place in the auction is not one that the system makes.
    Strayed(usize),
}

/// Whose turn it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The side that plays the bidder's own system.
    Ours,
    /// The opponents.
    Theirs,
}

impl Side {
    /// The side that is to call next.
    pub fn other(self) -> Self {
        if self == Self::Ours { Self::Theirs } else { Self::Ours }
    }
}

pub(super) type Found = std::result::Result<Arc<Turn>, OffSystem>;

/// A system, and the turns of it that have been worked out.
struct Book {
    program: Arc<Program>,
    reads_opponents: bool,
    asks_vulnerability: bool,
    constants: Named,
    /// The turns for each vulnerability.
    turns: [FxHashMap<Box<[Call]>, Found>; 4],
    bytes: usize,
}

impl Book {
    fn new(program: Arc<Program>) -> Self {
        Self {
            reads_opponents: program.reads_opponents(),
            asks_vulnerability: program.asks_vulnerability(),
            program,
            constants: Named::default(),
            turns: Default::default(),
            bytes: 0,
        }
    }
}

/// A system, perhaps with that of its opponents, and what has been worked out about them.
pub struct Bidder {
    quantities: Quantities,
    /// Our book, and then that of any opponents who play something else.
    books: Vec<Book>,
    /// The place of the opponents' book, if their system is known.
    theirs: Option<usize>,
    pub(super) purpose: Purpose<'static>,
}

impl Bidder {
    /// A bidder that has worked nothing out, and does not know the opponents' system.
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            quantities: Quantities::default(),
            books: vec![Book::new(program)],
            theirs: None,
            purpose: Purpose::Bidding,
        }
    }

    /// Sets the opponents' system, and keeps what does not depend on it.
    pub fn face(&mut self, opponents: Option<&Arc<Program>>) {
        let before = self.theirs.map(|at| Arc::as_ptr(&self.books[at].program));
        if before == opponents.map(Arc::as_ptr) {
            return;
        }
        self.theirs = opponents.map(|program| {
            let known = self.books.iter().position(|book| Arc::ptr_eq(&book.program, program));
            known.unwrap_or_else(|| {
                self.books.splice(1.., [Book::new(program.clone())]);
                1
            })
        });
        if self.books[0].reads_opponents {
            (self.books[0].turns, self.books[0].bytes) = Default::default();
        }
    }

    /// The bidder's own system.
    pub fn program(&self) -> &Arc<Program> {
        &self.books[0].program
    }

    /// The conditions and the sets that the bidder's turns refer to.
    pub fn conditions(&mut self) -> &mut Conditions {
        &mut self.quantities.conditions
    }

    /// About how many bytes are in use.
    pub fn bytes(&self) -> usize {
        let of_book = |book: &Book| book.bytes + 96 * book.constants.len();
        self.quantities.bytes() + self.books.iter().map(of_book).sum::<usize>()
    }

    /// Drops all that has been worked out. Earlier turns and sets then mean nothing.
    pub fn forget(&mut self) {
        self.quantities = Quantities::default();
        self.books.iter_mut().for_each(|book| *book = Book::new(book.program.clone()));
    }

    /// Forgets, if much memory is in use.
    pub fn tidy(&mut self) {
        if self.bytes() > BYTES_KEPT {
            self.forget();
        }
    }

    fn book_of(&self, side: Side) -> usize {
        if side == Side::Ours { 0 } else { self.theirs.expect("the opponents' system is known") }
    }

    /// Whether a side's rules depend on what the other's calls mean.
    fn reads(&self, side: Side) -> bool {
        self.theirs.is_some() && self.books[self.book_of(side)].reads_opponents
    }

    /// The rules of the side that is to call.
    pub fn turn(
        &mut self,
        side: Side,
        calls: &[Call],
        vulnerability: Vulnerability,
    ) -> Result<Found> {
        let (book, reads) = (self.book_of(side), self.reads(side));
        let board = match reads || self.books[book].asks_vulnerability {
            true => 2 * usize::from(vulnerability[0]) + usize::from(vulnerability[1]),
            false => 0,
        };
        if let Some(found) = self.books[book].turns[board].get(calls) {
            return Ok(found.clone());
        }
        let mut turn_before = |side, ago| {
            let length = calls.len().checked_sub(ago);
            length.map(|length| self.turn(side, &calls[..length], vulnerability)).transpose()
        };
        let found = match turn_before(side, 2)?.transpose() {
            Ok(own) => {
                let theirs = if reads { turn_before(side.other(), 1)? } else { None };
                let theirs = theirs.and_then(Found::ok);
                self.conditions().sets.make_room()?;
                let found = self.turn_after(
                    side,
                    [own.as_deref(), theirs.as_deref()],
                    calls,
                    vulnerability,
                );
                found.map_err(|fault| fault.error)?
            }
            Err(OffSystem::NoTable(_)) => Err(OffSystem::Strayed(calls.len() - 2)),
            Err(strayed) => Err(strayed),
        };
        let choices = found.as_ref().map_or(0, |turn| turn.choices.len());
        self.books[book].bytes += 2 * size_of::<Turn>() + 2 * size_of::<Choice>() * choices;
        self.books[book].turns[board].insert(calls.into(), found.clone());
        Ok(found)
    }

    /// The turn at `calls`, from the side's turn two calls before and the other side's last.
    pub(super) fn turn_after(
        &mut self,
        side: Side,
        [own, theirs]: [Option<&Turn>; 2],
        calls: &[Call],
        vulnerability: Vulnerability,
    ) -> std::result::Result<Found, RowError> {
        let book = self.book_of(side);
        let program = self.books[book].program.clone();
        let mut arrival =
            Arrival { past: Past::NOTHING, next: None, from: None, was_placed: false };
        if let Some(own) = own {
            match self.follow(book, own, calls, vulnerability)? {
                Some(found) => arrival = found,
                None => return Ok(Err(OffSystem::Strayed(calls.len() - 2))),
            }
        }
        let named = arrival.next.as_ref().map(|&(table, _)| table);
        let Some(table) = program.table_at(Auction(calls), named) else {
            return Ok(Err(OffSystem::NoTable(arrival.from)));
        };
        if let Some(theirs) = theirs.filter(|_| self.reads(side)) {
            self.overhear(side.other(), theirs, calls, &mut arrival);
        }
        let Arrival { past, next, was_placed, .. } = arrival;
        // A table that is entered by itself has no parameters.
        let arguments = next.filter(|next| next.0 == table).unwrap_or_default().1;
        let situation = Situation::new(calls, vulnerability, &past);
        let Expansion { choices, illegal, removals, .. } =
            Expansion::of(&mut self.evaluator(book, &situation), table, &arguments)?;
        Ok(Ok(Arc::new(Turn {
            table,
            arguments: arguments.into_vec(),
            choices,
            illegal,
            removals,
            is_forced: situation.is_forced(),
            was_placed: was_placed || situation.was_placed.get(),
            past,
        })))
    }

    /// What is known after partner's call, unless the system never makes that.
    fn follow(
        &mut self,
        book: usize,
        before: &Turn,
        calls: &[Call],
        vulnerability: Vulnerability,
    ) -> std::result::Result<Option<Arrival>, RowError> {
        let at = calls.len() - 2;
        let Some((hands, choice)) = before.meaning(self.conditions(), calls[at]) else {
            return Ok(None);
        };
        // The rule's own expressions mean what they did when partner chose it.
        let then = Situation::new(&calls[..at], vulnerability, &before.past);
        let mut evaluator = self.evaluator(book, &then);
        evaluator.call = Some(choice.call);
        let row = &evaluator.program.rows[choice.row];
        let (action, in_row) = (row.rule(), |error| RowError { row: choice.row, error });
        let mut past = before.past.clone();
        if let Some(suit) = &action.agrees {
            past.agreed =
                evaluator.strain(suit, &choice.variables).map_err(in_row)?.or(past.agreed);
        }
        let entered = |target: &Target| {
            Ok((target.table, evaluator.arguments(target, &choice.variables).map_err(in_row)?))
        };
        let next = row.target.as_ref().map(entered).transpose()?;
        past.shown[0] = hands;
        past.shown.rotate_left(2);
        past.is_partner_forcing = action.force != Force::No;
        past.is_game_forced |= action.force == Force::Game;
        past.artificial.extend(action.is_artificial.then_some(at));
        Ok(Some(Arrival { past, next, from: Some(choice.row), was_placed: then.was_placed.get() }))
    }

    /// Adds what the last call means to the opponents, if their system makes it.
    fn overhear(&mut self, side: Side, turn: &Turn, calls: &[Call], arrival: &mut Arrival) {
        let at = calls.len() - 1;
        if let Some((hands, choice)) = turn.meaning(self.conditions(), calls[at]) {
            let rule = self.books[self.book_of(side)].program.rows[choice.row].rule();
            arrival.past.shown[1] = hands;
            arrival.past.artificial.extend(rule.is_artificial.then_some(at));
        }
        arrival.was_placed |= turn.was_placed;
    }

    fn evaluator<'a>(&'a mut self, book: usize, situation: &'a Situation) -> Evaluator<'a> {
        let Book { program, constants, .. } = &mut self.books[book];
        Evaluator::new(program, &mut self.quantities, constants, situation, self.purpose)
    }
}

/// How a side comes to its turn.
struct Arrival {
    past: Past,
    /// The table that partner's rule names, with its arguments.
    next: Option<(usize, Values)>,
    /// The row of partner's rule.
    from: Option<usize>,
    was_placed: bool,
}
