//! Expressions that stand on their own, outside any table.

use std::sync::Arc;

use super::conditions::{Condition, Conditions};
use super::evaluate::{Evaluator, Named, Purpose};
use super::quantities::Quantities;
use super::situation::{Past, Situation};
use super::{Expr, Program};
use crate::Result;
use crate::bridge::{Deal, Features, LazySet, Set};
use crate::error::ensure;

/// Evaluates expressions that may use a system's names, and name the hands of a deal.
pub struct Query {
    program: Arc<Program>,
    quantities: Quantities,
    constants: Named,
}

impl Query {
    /// A query that has worked nothing out.
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, quantities: Quantities::default(), constants: Named::default() }
    }

    /// The conditions and the sets that the answers refer to.
    pub fn conditions(&mut self) -> &mut Conditions {
        &mut self.quantities.conditions
    }

    /// The hands that meet a condition, if the seats that it names hold those of `deal`.
    pub fn hands(&mut self, condition: &Expr, deal: &Deal) -> Result<Set> {
        let condition = self.condition(condition, deal)?;
        Ok(self.conditions().set(condition))
    }

    /// Whether the hand of a seat meets a condition, in a whole deal.
    pub fn is_met(&mut self, condition: &Expr, deal: &Deal, seat: usize) -> Result<bool> {
        let condition = self.condition(condition, deal)?;
        Ok(self.conditions().is_met(condition, deal[seat], &Features::from(deal[seat])))
    }

    /// Each value that a number can have, in halves, with the hands that have it.
    pub(super) fn levels(&mut self, number: &Expr) -> Result<Vec<(i32, Set)>> {
        let number = self.evaluate(&Deal::default(), |evaluator| evaluator.number(number, &[]))?;
        let (mut levels, mut rest) = (vec![], LazySet::ALL);
        while let Some(number) = number
            && let Some(least) = self.quantities.least(rest, number)
        {
            let condition = self.quantities.exactly(number, least);
            levels.push((least, self.conditions().set(condition)));
            let above = self.quantities.at_least(number, least + 1);
            rest = self.conditions().narrowed(LazySet::ALL, above);
        }
        Ok(levels)
    }

    fn condition(&mut self, condition: &Expr, deal: &Deal) -> Result<Condition> {
        self.evaluate(deal, |evaluator| evaluator.hands(condition, &[]))
    }

    fn evaluate<T>(
        &mut self,
        deal: &Deal,
        work: impl FnOnce(&mut Evaluator) -> Result<T>,
    ) -> Result<T> {
        let (past, purpose) = (Past::NOTHING, Purpose::Dealing(deal));
        let situation = Situation::new(&[], [false; 2], &past);
        let mut evaluator = Evaluator::new(
            &self.program,
            &mut self.quantities,
            &mut self.constants,
            &situation,
            purpose,
        );
        let found = work(&mut evaluator)?;
        ensure!(
            evaluator.looks == 0,
            Invalid,
            "a condition on its own cannot refer to the auction"
        );
        Ok(found)
    }
}
