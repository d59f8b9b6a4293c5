//! Evaluates expressions at an auction. Whatever depends on the hand stays a measure or a set.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::situation::{PARTNER, Situation};
use super::{Expr, Op, Program};
use crate::bridge::{Call, Feature, Measure, NOTRUMP, Set, Sets, Strain};
use crate::error::ensure;
use crate::{Error, Result};

const MOST_BYTES: usize = 1_500_000_000;

/// What an expression comes to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number that the auction decides.
    Number(i64),
    /// A number that depends on the hand.
    Measure(Box<Measure>),
    /// A suit or notrump.
    Strain(Strain),
    /// A list of strains.
    Strains(Vec<Strain>),
    /// A condition that the auction decides.
    Truth(bool),
    /// A condition that depends on the hand.
    Hands(Set),
    /// A call.
    Call(Call),
    /// No value, such as the suit of a player who has bid none. A comparison with it is false.
    Nothing,
}

/// The values of named expressions that did not look at the auction.
pub(super) type Constants = FxHashMap<(i64, Vec<Value>), Value>;

pub(super) struct Evaluator<'a> {
    pub program: &'a Program,
    pub sets: &'a mut Sets,
    pub constants: &'a mut Constants,
    pub situation: &'a Situation,
    /// The call of the row.
    pub call: Option<Call>,
    /// How often the auction has been looked at.
    pub looks: usize,
}

impl Evaluator<'_> {
    pub fn value(&mut self, expr: &Expr, variables: &[Value]) -> Result<Value> {
        Ok(self.try_value(expr, variables)?.unwrap_or(Value::Nothing))
    }

    /// A condition: `Err(truth)` if the auction alone decides it.
    pub fn condition(
        &mut self,
        expr: &Expr,
        variables: &[Value],
    ) -> Result<std::result::Result<Set, bool>> {
        match self.value(expr, variables)? {
            Value::Hands(set) => Ok(Ok(set)),
            Value::Truth(truth) => Ok(Err(truth)),
            Value::Nothing | Value::Strain(_) if expr.op == Op::Agreed => {
                Ok(Err(self.situation.agreed_suit().is_some()))
            }
            Value::Nothing => Ok(Err(false)),
            _ => Err(self.fault(expr, "this must be a condition, such as 5+ S")),
        }
    }

    pub fn hands(&mut self, expr: &Expr, variables: &[Value]) -> Result<Set> {
        Ok(self
            .condition(expr, variables)?
            .unwrap_or_else(|truth| if truth { Set::ALL } else { Set::NONE }))
    }

    pub fn strains(&mut self, expr: &Expr, variables: &[Value]) -> Result<Vec<Strain>> {
        match self.value(expr, variables)? {
            Value::Strains(strains) => Ok(strains),
            Value::Strain(strain) => Ok(vec![strain]),
            Value::Nothing => Ok(vec![]),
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

    fn number(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<i64>> {
        match self.value(expr, variables)? {
            Value::Number(number) => Ok(Some(number)),
            Value::Nothing => Ok(None),
            _ => Err(self.fault(expr, "this must be a number that does not depend on the hand")),
        }
    }

    fn measure(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Measure>> {
        match self.value(expr, variables)? {
            Value::Number(number) => self.in_range(expr, Measure::constant(number)).map(Some),
            Value::Measure(measure) => Ok(Some(*measure)),
            Value::Strain(NOTRUMP) | Value::Nothing => Ok(None),
            Value::Strain(suit) => Ok(Some(Measure::of(Feature::Length, [suit.into()]))),
            _ => Err(self.fault(expr, "this must be a number or a suit")),
        }
    }

    fn in_range(&self, expr: &Expr, measure: Option<Measure>) -> Result<Measure> {
        measure.ok_or_else(|| self.fault(expr, "numbers can be at most 10,000"))
    }

    fn fault(&self, expr: &Expr, cause: &str) -> Error {
        Error::Invalid(cause.into()).at(self.program.places[expr.place].clone())
    }

    fn try_value(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        ensure!(self.sets.bytes() < MOST_BYTES, TooLarge, "the sets of hands need over 1.5 GB");
        let (args, number) = (&expr.args[..], expr.number);
        Ok(match expr.op {
            Op::Number => Some(Value::Number(number)),
            Op::Strain => Some(Value::Strain(number as Strain)),
            Op::Truth => Some(Value::Truth(number == 1)),
            Op::Variable => variables.get(number as usize).cloned(),
            Op::Let => Some(self.named(expr, variables)?),
            Op::List => {
                let parts = args.iter().map(|arg| self.strains(arg, variables));
                let distinct: IndexSet<_, FxBuildHasher> =
                    parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
                Some(Value::Strains(distinct.into_iter().collect()))
            }
            Op::Add | Op::Subtract | Op::Multiply => self.arithmetic(expr, variables)?,
            Op::AtLeast | Op::Between | Op::Equal => self.comparison(expr, variables)?,
            Op::And | Op::Or => {
                let parts = args.iter().map(|arg| (arg, variables.to_vec()));
                Some(self.join(expr.op == Op::And, parts)?)
            }
            Op::All | Op::Some => {
                let with = |suit| (&args[1], [variables, &[Value::Strain(suit)]].concat());
                let parts = self.strains(&args[0], variables)?.into_iter().map(with);
                Some(self.join(expr.op == Op::All, parts)?)
            }
            Op::Not => Some(match self.condition(&args[0], variables)? {
                Ok(set) => Value::Hands(self.sets.without(Set::ALL, set)),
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
            | Op::NthLongest => {
                self.feature(expr, variables)?.map(|measure| Value::Measure(Box::new(measure)))
            }
            Op::Shape => Some(Value::Hands(self.shape(number, args))),
            _ => {
                self.looks += 1;
                match expr.op {
                    Op::Min | Op::Max | Op::Shows => self.shown(expr, variables)?,
                    Op::Call | Op::Bid | Op::Raise | Op::Step | Op::Cheapest | Op::Game => {
                        self.named_call(expr, variables)?.map(Value::Call)
                    }
                    Op::Level | Op::Jump if self.call.is_none() => {
                        return Err(
                            self.fault(expr, "only a rule with a call has a level or a jump")
                        );
                    }
                    _ => self.situation.fact(expr, self.call),
                }
            }
        })
    }

    fn named(&mut self, expr: &Expr, variables: &[Value]) -> Result<Value> {
        let args = expr.args.iter().map(|arg| self.value(arg, variables)).collect::<Result<_>>()?;
        let (key, looks) = ((expr.number, args), self.looks);
        if let Some(value) = self.constants.get(&key) {
            return Ok(value.clone());
        }
        let body = self.value(&self.program.lets[expr.number as usize], &key.1);
        let value = body.map_err(|error| error.at(self.program.places[expr.place].clone()))?;
        if self.looks == looks {
            self.constants.insert(key, value.clone());
        }
        Ok(value)
    }

    fn arithmetic(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        let (left, right) =
            (self.measure(&expr.args[0], variables)?, self.measure(&expr.args[1], variables)?);
        let Some((left, right)) = left.zip(right) else { return Ok(None) };
        let result = match (expr.op, left.as_constant(), right.as_constant()) {
            (Op::Add, ..) => left.plus(&right, 1),
            (Op::Subtract, ..) => left.plus(&right, -1),
            (_, Some(factor), _) => right.times(factor),
            (_, _, Some(factor)) => left.times(factor),
            _ => return Err(self.fault(expr, "only one side of * may depend on the hand")),
        };
        let result = self.in_range(expr, result)?;
        Ok(Some(
            result.as_constant().map_or_else(|| Value::Measure(Box::new(result)), Value::Number),
        ))
    }

    /// The first operand, less the expression's number, is at least the second and at most the last.
    fn comparison(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        if expr.op == Op::Equal && expr.args.iter().any(|arg| arg.op != Op::Strain) {
            let sides =
                (self.value(&expr.args[0], variables)?, self.value(&expr.args[1], variables)?);
            if let (Value::Strain(_), Value::Strain(_)) = sides {
                let mend =
                    "write `is` for the same suit, or length(a) = length(b) for as many cards";
                return Err(self.fault(expr, mend));
            }
        }
        let subject = self.measure(&expr.args[0], variables)?;
        let least = self.measure(&expr.args[1], variables)?;
        let most = match expr.op {
            Op::Between => self.measure(&expr.args[2], variables)?,
            _ => least,
        };
        let (Some(subject), Some(least), Some(most)) = (subject, least, most) else {
            return Ok(None);
        };
        let over_least = self.in_range(expr, subject.plus(&least, -1))?;
        let over_most = self.in_range(expr, subject.plus(&most, -1))?;
        let is_open = expr.op == Op::AtLeast;
        if let (Some(low), Some(high)) = (over_least.as_constant(), over_most.as_constant()) {
            return Ok(Some(Value::Truth(low >= expr.number && (is_open || high <= 0))));
        }
        let enough = self.sets.at_least(&over_least, expr.number as i32);
        let too_many = if is_open { Set::NONE } else { self.sets.at_least(&over_most, 1) };
        Ok(Some(Value::Hands(self.sets.without(enough, too_many))))
    }

    /// All of some conditions, or one of them.
    fn join<'e>(
        &mut self,
        all: bool,
        parts: impl Iterator<Item = (&'e Expr, Vec<Value>)>,
    ) -> Result<Value> {
        let mut joined = None;
        for (part, variables) in parts {
            match (self.condition(part, &variables)?, joined) {
                (Err(truth), _) if truth != all => return Ok(Value::Truth(truth)),
                (Err(_), _) => {}
                (Ok(set), None) => joined = Some(set),
                (Ok(set), Some(rest)) if all => joined = Some(self.sets.and(rest, set)),
                (Ok(set), Some(rest)) => joined = Some(self.sets.or(rest, set)),
            }
        }
        Ok(joined.map_or(Value::Truth(all), Value::Hands))
    }

    fn of_suits(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        if expr.op == Op::Up {
            let mut strains = self.strains(&expr.args[0], variables)?;
            strains.sort_unstable();
            return Ok(Some(Value::Strains(strains)));
        }
        let Some(strain) = self.strain(&expr.args[0], variables)? else { return Ok(None) };
        Ok(match expr.op {
            Op::In => Some(Value::Truth(self.strains(&expr.args[1], variables)?.contains(&strain))),
            Op::Rank => Some(Value::Number(i64::from(strain) + 1)),
            Op::Above => (strain < NOTRUMP).then(|| Value::Strain(strain + 1)),
            Op::Below => strain.checked_sub(1).map(Value::Strain),
            _ => (strain < NOTRUMP).then_some(Value::Strain(strain ^ 1)),
        })
    }

    fn feature(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Measure>> {
        if expr.op == Op::NthLongest {
            let place = self.number(&expr.args[0], variables)?.filter(|n| (1..=4).contains(n));
            let place = place.ok_or_else(|| self.fault(expr, "the place must be 1, 2, 3 or 4"))?;
            return Ok(Some(Measure::of(Feature::SortedLength, [place as usize - 1])));
        }
        let strains = match expr.args.first() {
            Some(suits) => self.strains(suits, variables)?,
            None => vec![0, 1, 2, 3],
        };
        let suits = strains.iter().filter(|&&strain| strain != NOTRUMP).map(|&suit| suit.into());
        let feature = match expr.op {
            _ if suits.clone().next().is_none() => return Ok(None),
            Op::Hcp => return Ok(Some(Measure::hcp(suits))),
            Op::Aces => Feature::Aces,
            Op::Kings => Feature::Kings,
            Op::Queens => Feature::Queens,
            Op::Jacks => Feature::Jacks,
            Op::Tens => Feature::Tens,
            Op::Losers => Feature::Losers,
            Op::LongPoints => Feature::LongPoints,
            _ => Feature::ShortPoints,
        };
        Ok(Some(Measure::of(feature, suits)))
    }

    /// The operands are lengths: from spades if `in_order` is 1, and otherwise from the longest.
    fn shape(&mut self, in_order: i64, lengths: &[Expr]) -> Set {
        self.sets.with_shape(|mut shape| {
            if in_order != 1 {
                shape.sort_unstable();
            }
            shape.iter().rev().zip(lengths).all(|(&own, wanted)| i64::from(own) == wanted.number)
        })
    }

    fn shown(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Value>> {
        let shown = self.situation.shown[usize::from(expr.args[0].number == PARTNER)];
        if expr.op == Op::Shows {
            let condition = self.hands(&expr.args[1], variables)?;
            let others = self.sets.without(Set::ALL, condition);
            return Ok(Some(Value::Truth(!self.sets.meet(shown, others))));
        }
        let sign = if expr.op == Op::Min { 1 } else { -1 };
        let measure =
            self.measure(&expr.args[1], variables)?.and_then(|measure| measure.times(sign));
        let least = measure.and_then(|measure| self.sets.least(shown, &measure));
        Ok(least.map(|least| Value::Number(sign * i64::from(least))))
    }

    fn named_call(&mut self, expr: &Expr, variables: &[Value]) -> Result<Option<Call>> {
        let (situation, auction) = (self.situation, self.situation.auction());
        if expr.op == Op::Call {
            return Ok(Some(Call(expr.number as u8)));
        }
        if matches!(expr.op, Op::Raise | Op::Step) {
            let Some(steps @ 1..=35) = self.number(&expr.args[0], variables)? else {
                return Ok(None);
            };
            if expr.op == Op::Step {
                let last = auction.last_bid().map_or(Call::REDOUBLE, |(_, bid)| bid);
                return Ok(Some(Call(last.0 + steps as u8)));
            }
            let suit = situation.suits_of(PARTNER).next_back();
            let mut bids = situation.calls_of(PARTNER).filter_map(|(_, call)| call.as_bid());
            let raised = bids.rfind(|&(_, strain)| Some(strain) == suit);
            return Ok(
                raised.map(|(level, suit)| Call::bid(level + steps, suit).unwrap_or(TOO_HIGH))
            );
        }
        let Some(strain) = self.strain(&expr.args[0], variables)? else { return Ok(None) };
        let level = match expr.op {
            Op::Bid => expr.number,
            Op::Cheapest => auction.cheapest(strain) + expr.number,
            _ => Call::game_level(strain),
        };
        Ok(Some(Call::bid(level, strain).unwrap_or(TOO_HIGH)))
    }
}

/// A bid above seven notrump, which no auction allows.
const TOO_HIGH: Call = Call(38);
