//! Writes a table out at one auction: its loops, the tables that it uses, and its removals.

use std::sync::Arc;

use smallvec::SmallVec;

use super::conditions::Condition;
use super::evaluate::{Evaluator, Purpose};
use super::value::Values;
use super::{Expr, Op, Removal, Row, Target, Value};
use crate::bridge::{Call, Set};
use crate::error::ensure;
use crate::{Error, Result};

/// The compiler allows 5,000 rules, and each may make any of 35 steps.
const MOST_CHOICES: usize = 175_000;

/// A rule, as it stands at one auction.
#[derive(Debug, Clone)]
pub struct Choice {
    /// The rule's row in the program.
    pub row: usize,
    /// The values of the row's variables.
    pub variables: Box<[Value]>,
    /// The innermost row that brought it in for some hands only.
    pub through: Option<Arc<Through>>,
    /// The call, which is legal.
    pub call: Call,
    /// The steps that the call goes up, if the hand decides them.
    pub steps: Option<u8>,
    /// The hands that it is for, whether or not an earlier rule takes them.
    pub hands: Condition,
    /// Whether the rule is unfinished, so that it takes none of those hands.
    pub is_draft: bool,
}

/// A row that brought a table in for some hands only.
#[derive(Debug)]
pub struct Through {
    /// The row's number in the program.
    pub row: usize,
    /// The values of the row's variables.
    pub variables: Box<[Value]>,
    /// The next such row around it.
    pub outer: Option<Arc<Through>>,
}

/// An error, with the row that was being evaluated.
#[derive(Debug, Clone)]
pub struct RowError {
    /// The row's number in the program.
    pub row: usize,
    /// What was wrong.
    pub error: Error,
}

/// A removal that is in force, with its call worked out.
struct Edit<'a> {
    /// The removal's place in `Expansion::removals`.
    record: usize,
    removal: &'a Removal,
    call: Call,
    variables: Values,
    /// The conditions under which the replacement already stands.
    placed: Vec<Condition>,
}

/// The hands for which some rows were brought in.
#[derive(Clone)]
struct Scope {
    hands: Condition,
    through: Option<Arc<Through>>,
}

/// A call of a row, with any steps that the hand decides and the hands that make them.
type Offer = (Call, Option<u8>, Condition);

pub(super) struct Expansion<'a, 'e> {
    evaluator: &'e mut Evaluator<'a>,
    /// The legal rules, in order of priority.
    pub choices: Vec<Choice>,
    /// The rows that would have applied if these calls had been legal. Only a check seeks them.
    pub illegal: Vec<(usize, Call)>,
    /// The row of each removal that was in force, and whether it took a rule out.
    pub removals: Vec<(usize, bool)>,
    /// The removals in force, from the latest extension's.
    edits: Vec<Edit<'a>>,
    row: usize,
}

impl<'a, 'e> Expansion<'a, 'e> {
    pub fn of(
        evaluator: &'e mut Evaluator<'a>,
        table: usize,
        arguments: &[Value],
    ) -> std::result::Result<Self, RowError> {
        let mut own = Self {
            evaluator,
            choices: vec![],
            illegal: vec![],
            removals: vec![],
            edits: vec![],
            row: 0,
        };
        match own.add_table(table, arguments, &Scope { hands: Condition::ALWAYS, through: None }) {
            Ok(()) => Ok(own),
            Err(error) => Err(RowError { row: own.row, error }),
        }
    }

    fn add_table(&mut self, table: usize, arguments: &[Value], scope: &Scope) -> Result<()> {
        let outer_edits = self.edits.len();
        for &row in &self.evaluator.program.tables[table].rows {
            self.add_row(row, arguments, scope)?;
        }
        self.edits.truncate(outer_edits);
        Ok(())
    }

    fn add_row(&mut self, number: usize, outer: &[Value], scope: &Scope) -> Result<()> {
        let row = &self.evaluator.program.rows[number];
        self.row = number;
        for variables in self.evaluator.bindings(row, outer)? {
            (self.row, self.evaluator.call) = (number, None);
            if let Some(action) = &row.action {
                for offer in self.evaluator.offers(&action.call, &variables)? {
                    self.add_rule(number, offer, &variables, scope)?;
                }
            } else if let Some(removal) = &row.removal {
                if self.evaluator.condition(&row.condition, &variables)? != Err(false) {
                    for (call, ..) in self.evaluator.offers(&removal.call, &variables)? {
                        let variables = variables.clone();
                        let record = self.removals.len();
                        self.removals.push((number, false));
                        self.edits.push(Edit { record, removal, call, variables, placed: vec![] });
                    }
                }
            } else {
                self.add_use(number, &variables, scope)?;
            }
        }
        Ok(())
    }

    fn add_use(&mut self, number: usize, variables: &[Value], scope: &Scope) -> Result<()> {
        let row = &self.evaluator.program.rows[number];
        let inner = match self.evaluator.condition(&row.condition, variables)? {
            Err(false) => return Ok(()),
            Err(true) => scope.clone(),
            Ok(hands) => {
                let (variables, outer) = (variables.into(), scope.through.clone());
                let through = Some(Arc::new(Through { row: number, variables, outer }));
                Scope { hands: self.evaluator.conditions().and(scope.hands, hands), through }
            }
        };
        let target = row.target.as_ref().expect("a row with no call has a table");
        let arguments = self.evaluator.arguments(target, variables)?;
        self.add_table(target.table, &arguments, &inner)
    }

    fn add_rule(
        &mut self,
        number: usize,
        (call, steps, making): Offer,
        variables: &[Value],
        scope: &Scope,
    ) -> Result<()> {
        let removes =
            |edit: &Edit| edit.call == call && edit.removal.rows.binary_search(&number).is_ok();
        if let Some(at) = self.edits.iter().rposition(removes) {
            return self.add_replacement(at, scope);
        }
        let is_legal = self.evaluator.situation.auction().allows(call);
        if !is_legal && !matches!(self.evaluator.purpose, Purpose::Checking) {
            return Ok(());
        }
        let row = &self.evaluator.program.rows[number];
        (self.row, self.evaluator.call) = (number, Some(call));
        let own = match self.evaluator.condition(&row.condition, variables)? {
            Err(false) => return Ok(()),
            own => own.unwrap_or(Condition::ALWAYS),
        };
        if !is_legal {
            self.illegal.push((number, call));
            return Ok(());
        }
        ensure!(self.choices.len() < MOST_CHOICES, TooLarge, "a table comes to over 175,000 calls");
        let own = self.evaluator.conditions().and(own, making);
        self.choices.push(Choice {
            row: number,
            variables: variables.into(),
            through: scope.through.clone(),
            call,
            steps,
            hands: self.evaluator.conditions().and(scope.hands, own),
            is_draft: row.rule().is_unfinished,
        });
        Ok(())
    }

    fn add_replacement(&mut self, at: usize, scope: &Scope) -> Result<()> {
        let edit = &mut self.edits[at];
        self.removals[edit.record].1 = true;
        let Some(row) = edit.removal.replacement.filter(|_| !edit.placed.contains(&scope.hands))
        else {
            return Ok(());
        };
        edit.placed.push(scope.hands);
        // Only a later extension can take the replacement out again.
        let suspended = self.edits.split_off(at);
        self.add_row(row, &suspended[0].variables, scope)?;
        self.edits.extend(suspended);
        Ok(())
    }
}

impl Evaluator<'_> {
    /// The values of a row's variables, for each time round its loops.
    pub fn bindings(&mut self, row: &Row, outer: &[Value]) -> Result<SmallVec<[Values; 4]>> {
        let mut bindings = SmallVec::<[Values; 4]>::from_elem(Values::from_slice(outer), 1);
        self.call = None;
        for list in &row.loops {
            for outer in std::mem::take(&mut bindings) {
                let with = |item| -> Values { outer.iter().copied().chain([item]).collect() };
                bindings.extend(self.items(list, &outer)?.into_iter().map(with));
            }
        }
        Ok(bindings)
    }

    pub fn arguments(&mut self, target: &Target, variables: &[Value]) -> Result<Values> {
        target.arguments.iter().map(|arg| self.value(arg, variables)).collect()
    }

    /// The calls that an expression stands for. There are several if the hand decides its steps.
    pub fn offers(&mut self, call: &Expr, variables: &[Value]) -> Result<SmallVec<[Offer; 1]>> {
        if !matches!(call.op, Op::Step | Op::Raise) {
            let Value::Call(call) = self.value(call, variables)? else {
                return Ok(SmallVec::new());
            };
            return Ok([(call, None, Condition::ALWAYS)].into());
        }
        let mut offers = SmallVec::new();
        let Some(number) = self.number(&call.args[0], variables)? else { return Ok(offers) };
        for steps in 1..=35 {
            let halves = 2 * i32::from(steps);
            let (counted, hands) = match number.as_halves() {
                Some(own) if own == halves => (None, Condition::ALWAYS),
                Some(_) => continue,
                None => (Some(steps), self.quantities.exactly(number, halves)),
            };
            let set = self.conditions().set(hands);
            if self.conditions().sets.meet(set, Set::ALL) {
                offers.extend(self.counted_call(call.op, steps).map(|call| (call, counted, hands)));
            }
        }
        Ok(offers)
    }
}
