//! Finds the errors in a system's rules without waiting for an auction to reach them.
//!
//! Each table is evaluated with the arguments that rows give it, at one auction that stands in for
//! all. Whether an expression is a suit, a number or a condition does not depend on the auction, so
//! an error of that kind is real. A value out of range counts only if no guess went into it.

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use super::evaluate::{Evaluator, MOST_STEPS, Named, Purpose};
use super::expansion::RowError;
use super::quantities::Quantities;
use super::situation::{Past, Situation};
use super::value::Values;
use super::{Op, Program, Value};
use crate::Result;
use crate::bridge::Call;

/// 1D 1H 2D 2H, after which every player has a suit, one is agreed, and two are unbid.
const STAND_IN: [Call; 4] = [Call(4), Call(5), Call(9), Call(10)];

/// A table can be led to with endless numbers, so only this many of each kind are tried.
const ENTRIES_TRIED: usize = 8;

/// The first error of each row that has one.
pub fn rehearse(program: &Program) -> Vec<RowError> {
    let (mut quantities, mut constants) = (Quantities::default(), Named::default());
    let past = Past::NOTHING;
    let situation = Situation::new(&STAND_IN, [false; 2], &past);
    let mut rehearsal = Rehearsal {
        evaluator: Evaluator::new(
            program,
            &mut quantities,
            &mut constants,
            &situation,
            Purpose::Rehearsal,
        ),
        waiting: vec![],
        entered: FxHashMap::default(),
        is_entered: vec![false; program.tables.len()],
        errors: BTreeMap::new(),
    };
    let mut tables: Vec<_> = program.tables.iter().enumerate().collect();
    tables.sort_by_key(|(_, table)| table.parameters);
    for (number, table) in tables {
        // The arguments of a table that no row leads to are unknown.
        if !rehearsal.is_entered[number] {
            rehearsal.enter(number, Values::from_elem(Value::Nothing, table.parameters));
            rehearsal.run();
        }
    }
    rehearsal.errors.into_values().collect()
}

/// What decides whether arguments of a table fit: their kinds, and which depend on the hand.
type Kinds = Vec<(Discriminant<Value>, bool)>;

struct Rehearsal<'a> {
    evaluator: Evaluator<'a>,
    /// Rows with their outer variables, and whether a guess went into those.
    waiting: Vec<(usize, Values, bool)>,
    entered: FxHashMap<(usize, Kinds), Vec<Values>>,
    is_entered: Vec<bool>,
    errors: BTreeMap<usize, RowError>,
}

impl Rehearsal<'_> {
    fn enter(&mut self, table: usize, arguments: Values) {
        let kinds = arguments.iter().map(|value| (discriminant(value), value.spelt().is_some()));
        let tried = self.entered.entry((table, kinds.collect())).or_default();
        if tried.len() == ENTRIES_TRIED || tried.contains(&arguments) {
            return;
        }
        let is_guess = !arguments.is_empty()
            && (self.evaluator.is_guessing() || arguments.contains(&Value::Nothing));
        let rows = self.evaluator.program.tables[table].rows.iter();
        self.waiting.extend(rows.map(|&row| (row, arguments.clone(), is_guess)));
        tried.push(arguments);
        self.is_entered[table] = true;
    }

    fn run(&mut self) {
        while let Some((row, outer, is_guess)) = self.waiting.pop() {
            self.evaluator.looks = is_guess.into();
            let outcome = self.try_row(row, &outer);
            if self.evaluator.steps > MOST_STEPS {
                self.waiting.clear();
            } else if let Err(error) = outcome {
                self.errors.entry(row).or_insert(RowError { row, error });
            }
        }
    }

    fn try_row(&mut self, number: usize, outer: &[Value]) -> Result<()> {
        let row = &self.evaluator.program.rows[number];
        for variables in self.evaluator.bindings(row, outer)? {
            self.evaluator.call = None;
            let own_call = row.action.as_ref().map(|action| &action.call);
            if let Some(call) = own_call.or(row.removal.as_ref().map(|removal| &removal.call)) {
                let offers = self.evaluator.offers(call, &variables)?;
                let is_fixed = matches!(call.op, Op::Call | Op::Bid | Op::Game);
                self.evaluator.looks += usize::from(!is_fixed);
                match offers.first() {
                    None if !self.evaluator.is_guessing() => continue,
                    offer => self.evaluator.call = Some(offer.map_or(STAND_IN[0], |offer| offer.0)),
                }
            }
            let is_skipped = self.evaluator.condition(&row.condition, &variables)? == Err(false);
            if is_skipped && !self.evaluator.is_guessing() {
                continue;
            }
            if let Some(suit) = row.action.as_ref().and_then(|action| action.agrees.as_ref()) {
                self.evaluator.strain(suit, &variables)?;
            }
            if let Some(target) = &row.target {
                let arguments = self.evaluator.arguments(target, &variables)?;
                self.enter(target.table, arguments);
            }
            if let Some(replacement) = row.removal.as_ref().and_then(|removal| removal.replacement)
            {
                self.waiting.push((replacement, variables, self.evaluator.is_guessing()));
            }
        }
        Ok(())
    }
}
