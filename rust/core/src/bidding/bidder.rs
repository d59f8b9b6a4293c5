//! Finds a system's calls at any auction.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::evaluate::{Constants, Evaluator};
use super::situation::Situation;
use super::{Expr, Force, Program, Target, Value, Vulnerability};
use crate::Result;
use crate::bridge::{Call, Hand, Set, Sets, Strain};
use crate::error::ensure;

/// Past either of these a bidder forgets what it has worked out.
const BYTES_KEPT: usize = 400_000_000;
const TURNS_KEPT: usize = 200_000;

/// A rule, as it stands at one auction.
#[derive(Debug, Clone)]
pub struct Choice {
    /// The rule's row in the program.
    pub row: usize,
    /// The values of the row's variables.
    pub variables: Vec<Value>,
    /// The rows that brought it in for some hands only, from the innermost, with their variables.
    pub through: Vec<(usize, Vec<Value>)>,
    /// The call, which is legal.
    pub call: Call,
    /// The hands that meet its condition, whether or not an earlier rule takes them.
    pub hands: Set,
    /// If the rule is unfinished, its `hands` are none, and these are the ones that it may be for.
    pub draft: Option<Set>,
}

/// A side's rules at one auction.
#[derive(Debug, Clone)]
pub struct Turn {
    /// The table that the rules come from.
    pub table: usize,
    /// The values of the table's parameters.
    pub arguments: Vec<Value>,
    /// The legal rules, in order of priority.
    pub choices: Vec<Choice>,
    /// The rows that would have applied if these calls had been legal.
    pub illegal: Vec<(usize, Call)>,
    /// The hands that the player may have, given his earlier calls.
    pub shown: Set,
    /// Whether a pass would break a force.
    pub is_forced: bool,
    /// Whether a rule asked for the seat or the vulnerability.
    pub was_placed: bool,
    past: Past,
}

/// A rule that is unfinished, or that bids some hand which the player may have.
#[derive(Debug, Clone)]
pub struct LiveChoice {
    /// The rule's place among the turn's choices.
    pub choice: usize,
    /// The earlier choices that take some of its hands for another call.
    pub rivals: Vec<usize>,
}

/// What a call shows, and the choices of its turn that make it so.
#[derive(Debug, Clone)]
pub struct Explanation {
    /// The hands that the player has shown, with this call and his earlier ones.
    pub hands: Set,
    /// The choices that make the call.
    pub choices: Vec<usize>,
    /// The earlier choices that take some hands which would otherwise make it.
    pub denied: Vec<usize>,
}

/// A [`Target`] whose arguments have been evaluated.
struct Entered {
    table: usize,
    arguments: Vec<Value>,
}

/// What a side's calls have settled. It is a [`Situation`] less the auction.
#[derive(Debug, Clone)]
struct Past {
    partners: Set,
    artificial: Vec<usize>,
    agreed: Option<Strain>,
    is_game_forced: bool,
}

/// Why a system has no rules at an auction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OffSystem {
    /// No table follows. The side's last call came from this row, if it has made one.
    NoTable(Option<usize>),
    /// The call at this place in the auction is not one that the system makes.
    Strayed(usize),
}

/// A system, and what has been worked out about it.
pub struct Bidder {
    /// The system.
    pub program: Arc<Program>,
    /// The sets that the bidder's turns refer to.
    pub sets: Sets,
    constants: Constants,
    turns: [FxHashMap<Vec<Call>, Found>; 4],
}

pub(super) type Found = std::result::Result<Arc<Turn>, OffSystem>;

impl Bidder {
    /// A bidder that has worked nothing out.
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            program,
            sets: Sets::default(),
            constants: Constants::default(),
            turns: Default::default(),
        }
    }

    /// Frees memory if much is in use. Earlier turns and sets then mean nothing.
    pub fn tidy(&mut self) {
        if self.sets.bytes() > BYTES_KEPT || self.turns.iter().any(|turns| turns.len() > TURNS_KEPT)
        {
            *self = Self::new(self.program.clone());
        }
    }

    /// The hands that meet a condition, which must not depend on the auction.
    pub fn hands(&mut self, condition: &Expr) -> Result<Set> {
        let (program, situation) = (self.program.clone(), Situation::new(&[], [false; 2]));
        let mut evaluator = self.evaluator(&program, &situation);
        let hands = evaluator.hands(condition, &[])?;
        ensure!(
            evaluator.looks == 0,
            Invalid,
            "a condition on its own cannot refer to the auction"
        );
        Ok(hands)
    }

    /// The rules of the side that is to call.
    pub fn turn(&mut self, calls: &[Call], vulnerability: Vulnerability) -> Result<Found> {
        let board = 2 * usize::from(vulnerability[0]) + usize::from(vulnerability[1]);
        if let Some(found) = self.turns[board].get(calls) {
            return Ok(found.clone());
        }
        let found = match calls.len().checked_sub(2) {
            None => self.turn_after(None, calls, vulnerability)?,
            Some(earlier) => match self.turn(&calls[..earlier], vulnerability)? {
                Ok(turn) => self.turn_after(Some(&turn), calls, vulnerability)?,
                Err(OffSystem::NoTable(_)) => Err(OffSystem::Strayed(earlier)),
                strayed => strayed,
            },
        };
        self.turns[board].insert(calls.to_vec(), found.clone());
        Ok(found)
    }

    /// The rule that bids a hand, whatever the player has shown before.
    #[inline]
    pub fn choose(&self, turn: &Turn, hand: Hand) -> Option<usize> {
        turn.choices.iter().position(|choice| self.sets.contains(choice.hands, hand))
    }

    /// For each rule the hands that it takes, before any thought of earlier calls; and the rest.
    pub fn taken(&mut self, turn: &Turn) -> (Vec<Set>, Set) {
        let mut rest = Set::ALL;
        let take = |choice: &Choice| {
            let taken = self.sets.and(rest, choice.hands);
            rest = self.sets.without(rest, choice.hands);
            taken
        };
        (turn.choices.iter().map(take).collect(), rest)
    }

    /// How many of the player's hands each rule takes, and last how many none does.
    pub fn counts(&mut self, turn: &Turn) -> Vec<u64> {
        let (taken, rest) = self.taken(turn);
        let count = |hands| {
            let own = self.sets.and(turn.shown, hands);
            self.sets.count(own)
        };
        taken.into_iter().chain([rest]).map(count).collect()
    }

    /// The rules of a turn that are unfinished, or bid some hand that the player may have.
    pub fn live_choices(&mut self, turn: &Turn) -> Vec<LiveChoice> {
        let (taken, _) = self.taken(turn);
        let mut live: Vec<LiveChoice> = vec![];
        for (at, choice) in turn.choices.iter().enumerate() {
            if choice.draft.is_some() || self.sets.meet(turn.shown, taken[at]) {
                let wanted = self.sets.and(turn.shown, choice.hands);
                let is_rival = |&earlier: &usize| {
                    turn.choices[earlier].call != choice.call
                        && self.sets.meet(wanted, taken[earlier])
                };
                let rivals = live.iter().map(|earlier| earlier.choice).filter(is_rival).collect();
                live.push(LiveChoice { choice: at, rivals });
            }
        }
        live
    }

    /// The hands that the player may have and with which he makes a call, or else fits no rule.
    pub fn hands_calling(&mut self, turn: &Turn, call: Option<Call>) -> Set {
        let (taken, rest) = self.taken(turn);
        let own = turn.choices.iter().zip(taken).filter(|(choice, _)| Some(choice.call) == call);
        let start = if call.is_none() { rest } else { Set::NONE };
        let hands = own.fold(start, |hands, (_, taken)| self.sets.or(hands, taken));
        self.sets.and(turn.shown, hands)
    }

    /// The hands that a call shows, and the first rule that can make it, which decides what follows.
    pub fn meaning(&mut self, turn: &Turn, call: Call) -> Option<(Set, usize)> {
        let last = turn.choices.iter().rposition(|choice| choice.call == call)?;
        let (mut rest, mut hands, mut first) = (Set::ALL, Set::NONE, None);
        for (at, choice) in turn.choices[..=last].iter().enumerate() {
            if let Some(draft) = choice.draft.filter(|_| choice.call == call) {
                // A draft that contradicts the player's earlier calls says nothing.
                let is_possible = self.sets.meet(turn.shown, draft);
                hands = if is_possible { self.sets.or(hands, draft) } else { Set::ALL };
                first = first.or(Some(at));
            } else if choice.call == call {
                let taken = self.sets.and(rest, choice.hands);
                hands = self.sets.or(hands, taken);
                first = first.or_else(|| self.sets.meet(turn.shown, taken).then_some(at));
            }
            rest = self.sets.without(rest, choice.hands);
        }
        first.map(|first| (self.sets.and(turn.shown, hands), first))
    }

    /// What a call shows, with the rules that make it and those that it denies.
    pub fn explain(&mut self, turn: &Turn, call: Call) -> Option<Explanation> {
        let (hands, _) = self.meaning(turn, call)?;
        let (taken, _) = self.taken(turn);
        let sets = &mut self.sets;
        let is_own = |at: &usize| turn.choices[*at].call == call;
        let choices: Vec<_> = (0..taken.len())
            .filter(is_own)
            .filter(|&at| turn.choices[at].draft.is_some() || sets.meet(turn.shown, taken[at]))
            .collect();
        let fitting =
            choices.iter().fold(Set::NONE, |all, &at| sets.or(all, turn.choices[at].hands));
        let fitting = sets.and(turn.shown, fitting);
        let denied = (0..*choices.last()?)
            .filter(|at| !is_own(at) && sets.meet(fitting, taken[*at]))
            .collect();
        Some(Explanation { hands, choices, denied })
    }

    /// The turn at `calls`, from the side's turn two calls before.
    pub(super) fn turn_after(
        &mut self,
        before: Option<&Turn>,
        calls: &[Call],
        vulnerability: Vulnerability,
    ) -> Result<Found> {
        self.sets.make_room()?;
        let program = self.program.clone();
        let mut situation = Situation::new(calls, vulnerability);
        let (mut next, mut from) = (None, None);
        if let Some(before) = before {
            let at = calls.len() - 2;
            let Some((hands, first)) = self.meaning(before, calls[at]) else {
                return Ok(Err(OffSystem::Strayed(at)));
            };
            let choice = &before.choices[first];
            next = self.follow(before, choice, hands, &mut situation)?;
            from = Some(choice.row);
        }
        let named = next.as_ref().map(|entered| entered.table);
        let Some(table) = program.table_at(situation.auction(), named) else {
            return Ok(Err(OffSystem::NoTable(from)));
        };
        // A table that is entered by itself has no parameters.
        let arguments =
            next.filter(|next| next.table == table).map_or(vec![], |next| next.arguments);
        let (mut choices, mut illegal) = (vec![], vec![]);
        let mut evaluator = self.evaluator(&program, &situation);
        for &row in &program.tables[table].rows {
            evaluator.expand(row, &arguments, Set::ALL, &mut choices, &mut illegal)?;
        }
        let (is_forced, was_placed) = (situation.is_forced(), situation.was_placed.get());
        let Situation { shown: [shown, partners], artificial, agreed, is_game_forced, .. } =
            situation;
        let past = Past { partners, artificial, agreed, is_game_forced };
        let turn = Turn { table, arguments, choices, illegal, shown, is_forced, was_placed, past };
        Ok(Ok(Arc::new(turn)))
    }

    /// Adds partner's call to what is known, and gives the table that his rule names.
    fn follow(
        &mut self,
        before: &Turn,
        choice: &Choice,
        hands: Set,
        now: &mut Situation,
    ) -> Result<Option<Entered>> {
        let (program, at) = (self.program.clone(), now.calls.len() - 2);
        let row = &program.rows[choice.row];
        let action = row.action.as_ref().expect("a choice has a call");
        // The rule's own expressions mean what they did when partner chose it.
        let Past { partners, artificial, agreed, is_game_forced } = before.past.clone();
        let fresh = Situation::new(&now.calls[..at], now.vulnerability);
        let then = Situation {
            shown: [before.shown, partners],
            artificial,
            agreed,
            is_game_forced,
            ..fresh
        };
        let mut evaluator = self.evaluator(&program, &then);
        evaluator.call = Some(choice.call);
        let agrees = action.agrees.as_ref().map(|suit| evaluator.strain(suit, &choice.variables));
        now.agreed = agrees.transpose()?.flatten().or(agreed);
        let next = row.target.as_ref().map(|target| evaluator.enter(target, &choice.variables));
        now.shown = [partners, hands];
        now.is_partner_forcing = action.force != Force::No;
        now.is_game_forced = is_game_forced || action.force == Force::Game;
        now.was_placed.set(then.was_placed.get());
        now.artificial =
            then.artificial.iter().copied().chain(action.is_artificial.then_some(at)).collect();
        next.transpose()
    }

    fn evaluator<'a>(
        &'a mut self,
        program: &'a Program,
        situation: &'a Situation,
    ) -> Evaluator<'a> {
        Evaluator {
            program,
            sets: &mut self.sets,
            constants: &mut self.constants,
            situation,
            call: None,
            looks: 0,
        }
    }
}

impl Evaluator<'_> {
    fn enter(&mut self, target: &Target, variables: &[Value]) -> Result<Entered> {
        let values = target.arguments.iter().map(|arg| self.value(arg, variables));
        Ok(Entered { table: target.table, arguments: values.collect::<Result<_>>()? })
    }

    /// Adds the rules that a row stands for, each limited to the hands `within`.
    fn expand(
        &mut self,
        number: usize,
        variables: &[Value],
        within: Set,
        choices: &mut Vec<Choice>,
        illegal: &mut Vec<(usize, Call)>,
    ) -> Result<()> {
        let row = &self.program.rows[number];
        let mut bindings = vec![variables.to_vec()];
        self.call = None;
        for suits in &row.loops {
            for outer in std::mem::take(&mut bindings) {
                let with = |suit| [&outer[..], &[Value::Strain(suit)]].concat();
                bindings.extend(self.strains(suits, &outer)?.into_iter().map(with));
            }
        }
        for variables in bindings {
            self.call = None;
            if let Some(action) = &row.action {
                let Value::Call(call) = self.value(&action.call, &variables)? else { continue };
                self.call = Some(call);
            }
            let condition = self.condition(&row.condition, &variables)?;
            let hands = match condition {
                Err(false) => continue,
                Err(true) => within,
                Ok(hands) => self.sets.and(within, hands),
            };
            match (self.call, &row.target) {
                (Some(call), _) if !self.situation.auction().allows(call) => {
                    illegal.push((number, call))
                }
                (Some(call), _) => {
                    let is_unfinished = row.action.as_ref().is_some_and(|a| a.is_unfinished);
                    let (hands, draft) =
                        if is_unfinished { (Set::NONE, Some(hands)) } else { (hands, None) };
                    let through = vec![];
                    choices.push(Choice { row: number, variables, through, call, hands, draft })
                }
                (None, target) => {
                    let target = target.as_ref().expect("a row with no call has a table");
                    let Entered { table, arguments } = self.enter(target, &variables)?;
                    let first = choices.len();
                    for &inner in &self.program.tables[table].rows {
                        self.expand(inner, &arguments, hands, choices, illegal)?;
                    }
                    for choice in choices[first..].iter_mut().filter(|_| condition.is_ok()) {
                        choice.through.push((number, variables.clone()));
                    }
                }
            }
        }
        Ok(())
    }
}
