//! Evaluates the expressions that make numbers, and those that compare them.

use super::conditions::Condition;
use super::evaluate::Evaluator;
use super::quantities::{Outcome, Quantity};
use super::{Expr, Op, Value};
use crate::Result;
use crate::bridge::{Feature, NOTRUMP};

impl Evaluator<'_> {
    /// A number, for which a suit gives its length.
    pub fn number(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Quantity>> {
        let value = self.value(expr, variables)?;
        self.as_number(expr, value)
    }

    pub fn as_number(&mut self, expr: &Expr, value: Value) -> Result<Option<Quantity>> {
        match value {
            Value::Number(number) => Ok(Some(number)),
            Value::Strain(NOTRUMP) | Value::Nothing => Ok(None),
            Value::Strain(suit) => Ok(Some(self.quantities.of(Some(Feature::Length), 1 << suit))),
            _ => Err(self.fault(expr, "this must be a number or a suit")),
        }
    }

    /// A number that does not depend on the hand, in halves.
    pub fn fixed(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<i32>> {
        match self.value(expr, variables)? {
            Value::Number(number) if number.as_halves().is_some() => Ok(number.as_halves()),
            Value::Nothing => Ok(None),
            _ => Err(self.fault(expr, "this must be a number that does not depend on the hand")),
        }
    }

    fn checked(&self, expr: &Expr, outcome: Outcome) -> Result<Option<Quantity>> {
        outcome.map_or_else(|cause| self.out_of_range(expr, cause), |number| Ok(Some(number)))
    }

    pub fn arithmetic(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Quantity>> {
        let (left, right) = (&expr.args[0], &expr.args[1]);
        let (left, right) = (self.number(left, variables)?, self.number(right, variables)?);
        let Some((left, right)) = left.zip(right) else { return Ok(None) };
        let outcome = match (expr.op, left.as_halves(), right.as_halves()) {
            (Op::Add, ..) => self.quantities.plus(left, right),
            (Op::Subtract, ..) => self.quantities.minus(left, right),
            (_, Some(factor), _) => self.quantities.times(right, factor),
            (_, _, Some(factor)) => self.quantities.times(left, factor),
            _ => return Err(self.fault(expr, "only one side of * may depend on the hand")),
        };
        self.checked(expr, outcome)
    }

    /// A count of conditions, or the sum, the least or the most of numbers.
    pub fn aggregate(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Quantity>> {
        let mut terms = vec![];
        self.each_part(expr, variables, |this, part, variables| {
            if expr.op == Op::Count {
                let (condition, [one, none]) =
                    (this.hands(part, variables)?, [2, 0].map(Quantity::halves));
                terms.push(this.quantities.either(condition, one, none).ok());
                return Ok(true);
            }
            match this.value(part, variables)? {
                Value::Strains(suits) => {
                    for suit in suits.iter() {
                        terms.push(this.as_number(part, Value::Strain(suit))?);
                    }
                }
                value => terms.push(this.as_number(part, value)?),
            }
            Ok(true)
        })?;
        let mut whole = matches!(expr.op, Op::Count | Op::Sum).then(|| Quantity::halves(0));
        for term in terms {
            let Some(term) = term else { return Ok(None) };
            let outcome = whole.map_or(Ok(term), |whole| self.with_term(expr.op, whole, term));
            let Some(next) = self.checked(expr, outcome)? else { return Ok(None) };
            self.conditions().sets.make_room()?;
            whole = Some(next);
        }
        Ok(whole)
    }

    fn with_term(&mut self, op: Op, whole: Quantity, term: Quantity) -> Outcome {
        if matches!(op, Op::Count | Op::Sum) {
            return self.quantities.plus(whole, term);
        }
        let excess = self.quantities.minus(whole, term)?;
        let is_larger = self.quantities.at_least(excess, 0);
        let (first, second) = if op == Op::Most { (whole, term) } else { (term, whole) };
        self.quantities.either(is_larger, first, second)
    }

    /// The first operand is at least the second, and at most the last. If the expression's number
    /// is 1, it is more than the second.
    pub fn comparison(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        let (left, right) = (&expr.args[0], &expr.args[1]);
        let sides = (self.value(left, variables)?, self.value(right, variables)?);
        if let (Op::Equal, (Value::Strain(_), Value::Strain(_))) = (expr.op, sides)
            && (left.op, right.op) != (Op::Strain, Op::Strain)
        {
            let mend = "write `is` for the same suit, or length(a) = length(b) for as many cards";
            return Err(self.fault(expr, mend));
        }
        let (subject, least) = (self.as_number(left, sides.0)?, self.as_number(right, sides.1)?);
        let most = match expr.op {
            Op::Between => self.number(&expr.args[2], variables)?,
            _ => least,
        };
        let (Some(subject), Some(least), Some(most)) = (subject, least, most) else {
            return Ok(None);
        };
        let mut over = |bound| {
            let outcome = self.quantities.minus(subject, bound);
            self.checked(expr, outcome)
        };
        let over_least = over(least)?;
        let over_most = if most == least { over_least } else { over(most)? };
        let Some((over_least, over_most)) = over_least.zip(over_most) else { return Ok(None) };
        let (margin, is_open) = (expr.number as i32, expr.op == Op::AtLeast);
        if let (Some(low), Some(high)) = (over_least.as_halves(), over_most.as_halves()) {
            return Ok(Some(Value::Truth(low >= margin && (is_open || high <= 0))));
        }
        let enough = self.quantities.at_least(over_least, margin);
        let too_many =
            if is_open { Condition::NEVER } else { self.quantities.at_least(over_most, 1) };
        let few_enough = self.conditions().not(too_many);
        Ok(Some(Value::Hands(self.conditions().and(enough, few_enough))))
    }

    pub fn feature(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Quantity>> {
        if expr.op == Op::NthLongest {
            let cause = "the place must be 1, 2, 3 or 4";
            return match self.fixed(&expr.args[0], variables)? {
                Some(halves @ (2 | 4 | 6 | 8)) => {
                    Ok(Some(self.quantities.of(Some(Feature::SortedLength), 1 << (halves / 2 - 1))))
                }
                _ if expr.args[0].op == Op::Number => Err(self.fault(expr, cause)),
                _ => self.out_of_range(expr, cause),
            };
        }
        let suits = match expr.args.first() {
            Some(suits) => self.strains(suits, variables)?.iter().fold(0, |all, s| all | 1 << s),
            None => ALL_SUITS,
        } & ALL_SUITS;
        let feature = match expr.op {
            Op::Hcp => None,
            Op::Aces => Some(Feature::Aces),
            Op::Kings => Some(Feature::Kings),
            Op::Queens => Some(Feature::Queens),
            Op::Jacks => Some(Feature::Jacks),
            Op::Tens => Some(Feature::Tens),
            Op::Losers => Some(Feature::Losers),
            Op::LongPoints => Some(Feature::LongPoints),
            _ => Some(Feature::ShortPoints),
        };
        Ok((suits != 0).then(|| self.quantities.of(feature, suits)))
    }
}

/// A bit for each suit.
const ALL_SUITS: u8 = 15;
