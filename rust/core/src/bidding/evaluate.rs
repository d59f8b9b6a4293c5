//! Evaluates expressions at an auction. Whatever depends on the hand stays a formula.

use rustc_hash::FxHashMap;

use super::conditions::{Condition, Conditions};
use super::quantities::{Quantities, Quantity};
use super::situation::{PARTNER, Situation};
use super::value::{Strains, Values};
use super::{Expr, Op, Program, Value};
use crate::bridge::{Call, Deal, Features, Measure, NOTRUMP, Shape, Strain};
use crate::error::ensure;
use crate::{Error, Result};

/// The compiler keeps a table to a quarter of this, but cannot see how often `replace` applies.
pub(super) const MOST_STEPS: usize = 20_000_000;

/// The most numbers that a loop goes through.
const LONGEST_RANGE: i32 = 41;

/// The values of named expressions, by their numbers and their arguments.
pub(super) type Named = FxHashMap<(i64, Values), Value>;

/// What the evaluation is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// To find the rules at a real auction.
    Bidding,
    /// Likewise, but also the rules whose calls are illegal there.
    Checking,
    /// To find errors, at an auction that only stands in for the real ones.
    Rehearsal,
    /// To test a condition that names the other hands of this deal.
    Dealing(&'a Deal),
}

pub(super) struct Evaluator<'a> {
    pub program: &'a Program,
    pub quantities: &'a mut Quantities,
    pub situation: &'a Situation<'a>,
    pub purpose: Purpose<'a>,
    /// The call of the row.
    pub call: Option<Call>,
    /// How often the auction has been looked at, and how often the row's call has.
    pub looks: usize,
    call_looks: usize,
    pub steps: usize,
    /// The names that look at neither, which are kept for all auctions, and those of this one.
    constants: &'a mut Named,
    at_auction: Named,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        program: &'a Program,
        quantities: &'a mut Quantities,
        constants: &'a mut Named,
        situation: &'a Situation,
        purpose: Purpose<'a>,
    ) -> Self {
        Self {
            program,
            quantities,
            situation,
            purpose,
            call: None,
            looks: 0,
            call_looks: 0,
            steps: 0,
            constants,
            at_auction: Named::default(),
        }
    }

    pub fn conditions(&mut self) -> &mut Conditions {
        &mut self.quantities.conditions
    }

    /// Whether values so far may differ at a real auction, so that only their kinds count.
    pub fn is_guessing(&self) -> bool {
        matches!(self.purpose, Purpose::Rehearsal) && self.looks > 0
    }

    pub fn fault(&self, expr: &Expr, cause: &str) -> Error {
        Error::Invalid(cause.into()).at(self.program.places[expr.place].clone())
    }

    /// The error of a value that is of the right kind, but out of range. A guess gives none.
    pub fn out_of_range<T>(&self, expr: &Expr, cause: &str) -> Result<Option<T>> {
        if self.is_guessing() { Ok(None) } else { Err(self.fault(expr, cause)) }
    }

    pub fn value(&mut self, expr: &Expr, variables: &[Value]) -> Result<Value> {
        self.steps += 1;
        match expr.op {
            Op::Number => Ok(Value::whole(expr.number)),
            Op::Strain => Ok(Value::Strain(expr.number as Strain)),
            Op::Variable => Ok(variables[expr.number as usize]),
            _ => match self.compute(expr, variables)?.unwrap_or(Value::Nothing) {
                // One condition stands for all, so that a rehearsal builds no large set.
                Value::Hands(_) if matches!(self.purpose, Purpose::Rehearsal) => {
                    Ok(Value::Hands(self.conditions().at_least(Measure::hcp(0..4), 10)))
                }
                value => Ok(value),
            },
        }
    }

    /// A condition: `Err(truth)` if the auction alone decides it.
    pub fn condition(
        &mut self,
        expr: &Expr,
        variables: &[Value],
    ) -> Result<std::result::Result<Condition, bool>> {
        match self.value(expr, variables)? {
            Value::Hands(condition) => Ok(Ok(condition)),
            Value::Truth(truth) => Ok(Err(truth)),
            Value::Strain(_) if expr.op == Op::Agreed => Ok(Err(true)),
            Value::Nothing => Ok(Err(false)),
            _ => Err(self.fault(expr, "this must be a condition, such as 5+ S")),
        }
    }

    pub fn hands(&mut self, expr: &Expr, variables: &[Value]) -> Result<Condition> {
        let fixed = |truth| if truth { Condition::ALWAYS } else { Condition::NEVER };
        Ok(self.condition(expr, variables)?.unwrap_or_else(fixed))
    }

    pub fn strains(&mut self, expr: &Expr, variables: &[Value]) -> Result<Strains> {
        match self.value(expr, variables)? {
            Value::Strains(strains) => Ok(strains),
            Value::Strain(strain) => Ok([strain].into_iter().collect()),
            Value::Nothing => Ok(Strains::default()),
            _ => Err(self.fault(expr, "this must be a suit, or several")),
        }
    }

    pub fn strain(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Strain>> {
        match self.value(expr, variables)? {
            Value::Strain(strain) => Ok(Some(strain)),
            Value::Nothing => Ok(None),
            _ => Err(self.fault(expr, "this must be a suit")),
        }
    }

    /// The suits or the numbers that a loop goes through, each once.
    pub fn items(&mut self, list: &Expr, variables: &[Value]) -> Result<Values> {
        let mut items = Values::new();
        let mut add = |item| {
            if !items.contains(&item) {
                items.push(item);
            }
        };
        for part in &list.args {
            if part.op == Op::Range {
                self.range(part, variables)?.for_each(|number| add(Value::whole(number.into())));
                continue;
            }
            match self.value(part, variables)? {
                Value::Strains(strains) => strains.iter().for_each(|s| add(Value::Strain(s))),
                Value::Nothing => {}
                item @ Value::Strain(_) => add(item),
                item @ Value::Number(number) if number.as_halves().is_some() => add(item),
                _ => return Err(self.fault(part, "a loop goes through suits, or fixed numbers")),
            }
        }
        Ok(items)
    }

    /// The whole numbers between two ends.
    fn range(&mut self, expr: &Expr, variables: &[Value]) -> Result<std::ops::Range<i32>> {
        let ends = (self.fixed(&expr.args[0], variables)?, self.fixed(&expr.args[1], variables)?);
        let (Some(first), Some(last)) = ends else { return Ok(0..0) };
        let range = (first + 1).div_euclid(2)..last.div_euclid(2) + 1;
        if range.end - range.start > LONGEST_RANGE {
            let cause = format!("a loop goes through at most {LONGEST_RANGE} numbers");
            return Ok(self.out_of_range(expr, &cause)?.unwrap_or(1..2));
        }
        // A guess must not leave the loop untried.
        Ok(if range.is_empty() && self.is_guessing() { 1..2 } else { range })
    }

    /// Visits an operation's operands or, if its number is 1, its second for each item of its first.
    /// It stops once `visit` returns false.
    pub fn each_part(
        &mut self,
        expr: &Expr,
        variables: &[Value],
        mut visit: impl FnMut(&mut Self, &Expr, &[Value]) -> Result<bool>,
    ) -> Result<()> {
        if expr.number == 1 {
            let mut inner = Values::from_slice(variables);
            for item in self.items(&expr.args[0], variables)? {
                inner.truncate(variables.len());
                inner.push(item);
                if !visit(self, &expr.args[1], &inner)? {
                    break;
                }
            }
        } else {
            for part in &expr.args {
                if !visit(self, part, variables)? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn compute(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        ensure!(self.steps <= MOST_STEPS, TooLarge, "a table takes over 20 million steps");
        let (args, number) = (&expr.args[..], expr.number);
        Ok(match expr.op {
            Op::Truth => Some(Value::Truth(number == 1)),
            Op::Let => Some(self.named(expr, variables)?),
            Op::List => Some(Value::Strains(args.iter().map(|s| s.number as Strain).collect())),
            Op::Half => Some(Value::Number(Quantity::halves(number as i32))),
            Op::Add | Op::Subtract | Op::Multiply => {
                self.arithmetic(expr, variables)?.map(Value::Number)
            }
            Op::Count | Op::Sum | Op::Least | Op::Most => {
                self.aggregate(expr, variables)?.map(Value::Number)
            }
            Op::AtLeast | Op::Between | Op::Equal => self.comparison(expr, variables)?,
            Op::And | Op::Or => Some(self.join(expr, variables)?),
            Op::Not => Some(match self.condition(&args[0], variables)? {
                Ok(condition) => Value::Hands(self.conditions().not(condition)),
                Err(truth) => Value::Truth(!truth),
            }),
            Op::In | Op::Rank | Op::Above | Op::Below | Op::Other | Op::Up => {
                self.of_suits(expr, variables)?
            }
            Op::Hcp
            | Op::Aces
            | Op::Kings
            | Op::Queens
            | Op::Jacks
            | Op::Tens
            | Op::Losers
            | Op::LongPoints
            | Op::ShortPoints
            | Op::NthLongest => self.feature(expr, variables)?.map(Value::Number),
            Op::Shape => Some(Value::Hands(self.shape(number, args))),
            Op::HeldBy => self.held_by(expr, variables)?,
            Op::Level | Op::Jump if self.call.is_none() => {
                return Err(self.fault(expr, "only a rule with a call has a level or a jump"));
            }
            Op::Call | Op::Bid | Op::Cheapest | Op::Game => {
                self.named_call(expr, variables)?.map(Value::Call)
            }
            _ => {
                self.looks += 1;
                self.call_looks += usize::from(matches!(expr.op, Op::Level | Op::Jump));
                match expr.op {
                    Op::Min | Op::Max => self.limit_shown(expr, variables)?,
                    Op::Shows => Some(Value::Truth(self.shows(expr, variables)?)),
                    _ => self.situation.fact(expr, self.call),
                }
            }
        })
    }

    fn named(&mut self, expr: &Expr, variables: &[Value]) -> Result<Value> {
        let mut key = (expr.number, Values::new());
        for arg in &expr.args {
            key.1.push(self.value(arg, variables)?);
        }
        if let Some(&value) = self.constants.get(&key) {
            return Ok(value);
        }
        if let Some(&value) = self.at_auction.get(&key) {
            self.looks += 1;
            return Ok(value);
        }
        let (looks, call_looks) = (self.looks, self.call_looks);
        let body = self.value(&self.program.lets[expr.number as usize], &key.1);
        let value = body.map_err(|error| error.at(self.program.places[expr.place].clone()))?;
        // A guess may have passed over an error, which the next use must get its chance to find.
        if self.looks == looks && !self.is_guessing() {
            self.constants.insert(key, value);
        } else if self.call_looks == call_looks {
            self.at_auction.insert(key, value);
        }
        Ok(value)
    }

    /// All of some conditions, or one of them.
    fn join(&mut self, expr: &Expr, variables: &[Value]) -> Result<Value> {
        let all = expr.op == Op::And;
        let (mut joined, mut is_decided) = (None, false);
        self.each_part(expr, variables, |this, part, variables| {
            match (this.condition(part, variables)?, joined) {
                (Err(truth), _) => is_decided |= truth != all,
                (Ok(own), None) => joined = Some(own),
                (Ok(own), Some(rest)) if all => joined = Some(this.conditions().and(rest, own)),
                (Ok(own), Some(rest)) => joined = Some(this.conditions().or(rest, own)),
            }
            this.conditions().sets.make_room()?;
            Ok(!is_decided || this.is_guessing())
        })?;
        Ok(if is_decided {
            Value::Truth(!all)
        } else {
            joined.map_or(Value::Truth(all), Value::Hands)
        })
    }

    fn of_suits(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        if expr.op == Op::Up {
            let strains = self.strains(&expr.args[0], variables)?;
            let rising = (0..=NOTRUMP).filter(|&strain| strains.contains(strain));
            return Ok(Some(Value::Strains(rising.collect())));
        }
        let Some(strain) = self.strain(&expr.args[0], variables)? else { return Ok(None) };
        Ok(match expr.op {
            Op::In => Some(Value::Truth(self.strains(&expr.args[1], variables)?.contains(strain))),
            Op::Rank => Some(Value::whole(i64::from(strain) + 1)),
            Op::Above => (strain < NOTRUMP).then(|| Value::Strain(strain + 1)),
            Op::Below => strain.checked_sub(1).map(Value::Strain),
            _ => (strain < NOTRUMP).then_some(Value::Strain(strain ^ 1)),
        })
    }

    /// The operands are lengths from spades. Those with the same two bits in `groups` may swap.
    fn shape(&mut self, groups: i64, lengths: &[Expr]) -> Condition {
        let sorted = |lengths: [i64; 4]| {
            let mut keyed: [_; 4] = std::array::from_fn(|at| (groups >> (2 * at) & 3, lengths[at]));
            keyed.sort_unstable();
            keyed
        };
        let wanted = sorted(std::array::from_fn(|at| lengths[at].number));
        let fits = |own: Shape| sorted(std::array::from_fn(|at| own[3 - at].into())) == wanted;
        let set = self.conditions().sets.with_shape(fits);
        self.conditions().among(set)
    }

    /// What the operand comes to for the hand of the seat with the expression's number.
    fn held_by(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        let Purpose::Dealing(deal) = self.purpose else {
            return Err(self.fault(expr, "only a condition for dealing can name a seat"));
        };
        let (hand, subject) = (deal[expr.number as usize], &expr.args[0]);
        Ok(match self.value(subject, variables)? {
            Value::Hands(condition) => {
                Some(Value::Truth(self.conditions().is_met(condition, hand, &Features::from(hand))))
            }
            truth @ Value::Truth(_) => Some(truth),
            value => {
                let number = self.as_number(subject, value)?;
                number.map(|number| Value::Number(self.quantities.of_hand(number, hand)))
            }
        })
    }

    fn limit_shown(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        let shown = self.situation.past.shown[expr.args[0].number.trailing_zeros() as usize];
        let Some(number) = self.number(&expr.args[1], variables)? else { return Ok(None) };
        let halves = match expr.op {
            // Zero would hide what it multiplies.
            _ if self.is_guessing() => Some(2),
            Op::Min => self.quantities.least(shown, number),
            _ => self.quantities.most(shown, number),
        };
        Ok(halves.map(|halves| Value::Number(Quantity::halves(halves))))
    }

    /// Whether one of some players can have no hand that fails a condition.
    fn shows(&mut self, expr: &Expr, variables: &[Value]) -> Result<bool> {
        let condition = self.hands(&expr.args[1], variables)?;
        let (opposite, shown) = (self.conditions().not(condition), self.situation.past.shown);
        let mut players = (0..4).filter(|ago| expr.args[0].number >> ago & 1 == 1);
        Ok(players.any(|ago| {
            let failing = self.conditions().narrowed(shown[ago], opposite);
            !self.conditions().sets.has_hands(failing)
        }))
    }

    fn named_call(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Call>> {
        if expr.op == Op::Call {
            return Ok(Some(Call(expr.number as u8)));
        }
        let Some(strain) = self.strain(&expr.args[0], variables)? else { return Ok(None) };
        let level = match expr.op {
            Op::Bid => expr.number,
            Op::Cheapest => self.situation.auction().cheapest(strain) + expr.number,
            _ => Call::game_level(strain),
        };
        Ok(Some(Call::bid(level, strain).unwrap_or(TOO_HIGH)))
    }

    /// The bid that is so many steps above the last one, or that raises partner so far.
    pub fn counted_call(&self, op: Op, steps: u8) -> Option<Call> {
        let situation = self.situation;
        if op == Op::Step {
            let last = situation.auction().last_bid().map_or(Call::REDOUBLE, |(_, bid)| bid);
            return Some(Call(last.0 + steps));
        }
        let suit = situation.suits_of(PARTNER, false).next_back();
        let mut bids = situation.calls_of(PARTNER).filter_map(|(_, call)| call.as_bid());
        let (level, suit) = bids.rfind(|&(_, strain)| Some(strain) == suit)?;
        Some(Call::bid(level + i64::from(steps), suit).unwrap_or(TOO_HIGH))
    }
}

/// A bid above seven notrump, which no auction allows.
const TOO_HIGH: Call = Call(38);
