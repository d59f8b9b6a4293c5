//! Numbers that may depend on the hand, in halves so that quick tricks are exact.
//!
//! `2 * aces + kings` is one measure. A count, a least or a most is a measure in each of a few
//! cases, which conditions tell apart. The constant is kept aside, so that `hcp + 12 >= 25` and
//! `hcp + 6 >= 19` share all their work.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::conditions::{Condition, Conditions};
use crate::bridge::{Feature, Features, Hand, LARGEST, LazySet, Measure, Set};

/// Past the first number of cases, those that no hand has are sought out and dropped.
const CASES_UNCHECKED: usize = 64;
const MOST_CASES: usize = 500;

/// A number in some [`Quantities`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Quantity {
    form: Form,
    offset: i32,
}

/// The part of a number that depends on the hand, by the number of its list of cases.
type Form = u32;
const CONSTANT: Form = 0;

/// Every hand is in exactly one of a form's cases.
type Case = (Condition, Measure);

/// A number, or why it cannot be had.
pub(super) type Outcome = Result<Quantity, &'static str>;

const TOO_LARGE: &str = "numbers can be at most 10,000";

impl Quantity {
    /// The number that is so many halves for every hand.
    pub fn halves(halves: i32) -> Self {
        Self { form: CONSTANT, offset: halves }
    }

    /// The number in halves, unless it depends on the hand.
    pub fn as_halves(self) -> Option<i32> {
        (self.form == CONSTANT).then_some(self.offset)
    }

    /// The number, if it is still within bounds after some halves are added.
    fn raised(self, halves: i64) -> Outcome {
        let offset = i64::from(self.offset) + halves;
        (offset.abs() <= LARGEST).then_some(Self { offset: offset as i32, ..self }).ok_or(TOO_LARGE)
    }
}

/// Holds numbers, and remembers every answer about them.
pub struct Quantities {
    /// The conditions that tell cases apart, and those that comparisons give.
    pub conditions: Conditions,
    forms: IndexSet<Box<[Case]>, FxBuildHasher>,
    cases_held: usize,
    features: FxHashMap<(Option<Feature>, u8), Quantity>,
    sums: FxHashMap<(Form, Form), Quantity>,
    multiples: FxHashMap<(Form, i32), Quantity>,
    thresholds: FxHashMap<(Form, i32), Condition>,
    least: FxHashMap<(LazySet, Form), Option<i32>>,
}

impl Default for Quantities {
    fn default() -> Self {
        Self {
            conditions: Conditions::default(),
            forms: [[(Condition::ALWAYS, Measure::default())].into()].into_iter().collect(),
            cases_held: 0,
            features: FxHashMap::default(),
            sums: FxHashMap::default(),
            multiples: FxHashMap::default(),
            thresholds: FxHashMap::default(),
            least: FxHashMap::default(),
        }
    }
}

impl Quantities {
    /// About how many bytes are in use.
    pub fn bytes(&self) -> usize {
        let answers =
            self.sums.len() + self.multiples.len() + self.thresholds.len() + self.least.len();
        self.conditions.bytes() + size_of::<Case>() * self.cases_held + 32 * answers
    }

    /// A feature, or else high-card points, summed over the suits that have a bit in `suits`.
    pub(super) fn of(&mut self, feature: Option<Feature>, suits: u8) -> Quantity {
        if let Some(&known) = self.features.get(&(feature, suits)) {
            return known;
        }
        let own = (0..4).filter(|suit| suits >> suit & 1 == 1);
        let measure =
            feature.map_or(Measure::hcp(own.clone()), |feature| Measure::of(feature, own));
        let number = self.linear(measure.times(2).expect("the weights are small"));
        *self.features.entry((feature, suits)).or_insert(number)
    }

    fn linear(&mut self, measure: Measure) -> Quantity {
        let (measure, offset) = measure.split();
        Quantity { form: self.form(&[(Condition::ALWAYS, measure)]), offset }
    }

    fn form(&mut self, cases: &[Case]) -> Form {
        let number = self.forms.get_index_of(cases).unwrap_or_else(|| {
            self.cases_held += cases.len();
            self.forms.insert_full(cases.into()).0
        });
        number as Form
    }

    fn cases(&self, form: Form) -> Box<[Case]> {
        self.forms[form as usize].clone()
    }

    /// The number with these cases. A measure that is missing was too large.
    fn gathered(&mut self, cases: Vec<(Condition, Option<Measure>)>) -> Outcome {
        let conditions = &mut self.conditions;
        let mut merged: IndexMap<Measure, Condition, FxBuildHasher> = IndexMap::default();
        for (condition, measure) in cases.into_iter().filter(|case| case.0 != Condition::NEVER) {
            let any = merged.entry(measure.ok_or(TOO_LARGE)?).or_insert(Condition::NEVER);
            *any = conditions.or(*any, condition);
        }
        if merged.len() > CASES_UNCHECKED {
            merged.retain(|_, condition| {
                let set = conditions.set(*condition);
                conditions.sets.meet(set, Set::ALL)
            });
        }
        let cases: Vec<_> = merged.into_iter().map(|(measure, when)| (when, measure)).collect();
        match cases[..] {
            [(_, measure)] => Ok(self.linear(measure)),
            _ if cases.len() > MOST_CASES => Err("this number has over 500 cases"),
            _ => Ok(Quantity { form: self.form(&cases), offset: 0 }),
        }
    }

    pub(super) fn plus(&mut self, a: Quantity, b: Quantity) -> Outcome {
        let sum = match (a.form, b.form) {
            (CONSTANT, form) | (form, CONSTANT) => Quantity { form, offset: 0 },
            forms => self.sums.get(&forms).copied().map_or_else(|| self.sum_anew(forms), Ok)?,
        };
        sum.raised((a.offset + b.offset).into())
    }

    fn sum_anew(&mut self, forms: (Form, Form)) -> Outcome {
        let (right_cases, mut cases) = (self.cases(forms.1), vec![]);
        for (left_when, left) in self.cases(forms.0) {
            for (right_when, right) in &right_cases {
                cases.push((self.conditions.and(left_when, *right_when), left.plus(right, 1)));
            }
        }
        let sum = self.gathered(cases)?;
        Ok(*self.sums.entry(forms).or_insert(sum))
    }

    pub(super) fn minus(&mut self, a: Quantity, b: Quantity) -> Outcome {
        let negated = self.times(b, -2)?;
        self.plus(a, negated)
    }

    /// A number multiplied by so many halves.
    pub(super) fn times(&mut self, a: Quantity, halves: i32) -> Outcome {
        let is_exact = |(_, measure): &Case| measure.times_halves(1).is_some();
        if halves % 2 != 0 && !(a.offset % 2 == 0 && self.cases(a.form).iter().all(is_exact)) {
            return Err("numbers go in halves, and this product may not");
        }
        let multiple = if a.form == CONSTANT {
            Quantity::halves(0)
        } else if let Some(&multiple) = self.multiples.get(&(a.form, halves)) {
            multiple
        } else {
            let scaled = |(when, own): Case| (when, own.times_halves(halves.into()));
            let multiple = self.gathered(self.cases(a.form).into_iter().map(scaled).collect())?;
            *self.multiples.entry((a.form, halves)).or_insert(multiple)
        };
        multiple.raised(i64::from(a.offset) * i64::from(halves) / 2)
    }

    /// The first number where a condition holds, and the second elsewhere.
    pub(super) fn either(&mut self, condition: Condition, a: Quantity, b: Quantity) -> Outcome {
        let mut cases = vec![];
        for (side, own) in [(condition, a), (self.conditions.not(condition), b)] {
            let offset = Measure::constant(own.offset.into()).ok_or(TOO_LARGE)?;
            for (when, measure) in self.cases(own.form) {
                cases.push((self.conditions.and(side, when), measure.plus(&offset, 1)));
            }
        }
        self.gathered(cases)
    }

    /// The condition that a number is so many halves or more.
    pub(super) fn at_least(&mut self, a: Quantity, halves: i32) -> Condition {
        let needed = halves - a.offset;
        let any_case = || {
            self.forms[a.form as usize].iter().fold(Condition::NEVER, |any, &(when, measure)| {
                let enough = self.conditions.at_least(measure, needed);
                let case = self.conditions.and(when, enough);
                self.conditions.or(any, case)
            })
        };
        *self.thresholds.entry((a.form, needed)).or_insert_with(any_case)
    }

    /// The condition that a number is just so many halves.
    pub(super) fn exactly(&mut self, a: Quantity, halves: i32) -> Condition {
        let (enough, too_many) = (self.at_least(a, halves), self.at_least(a, halves + 1));
        let few_enough = self.conditions.not(too_many);
        self.conditions.and(enough, few_enough)
    }

    /// The least of a number in a set, in halves, unless the set is empty.
    pub(super) fn least(&mut self, set: LazySet, a: Quantity) -> Option<i32> {
        let of_case = |(when, measure): &Case| {
            let own = self.conditions.narrowed(set, *when);
            self.conditions.sets.least_of_lazy(own, measure)
        };
        let find = || self.forms[a.form as usize].iter().filter_map(of_case).min();
        self.least.entry((set, a.form)).or_insert_with(find).map(|least| least + a.offset)
    }

    /// The most of a number in a set, in halves, unless the set is empty.
    pub(super) fn most(&mut self, set: LazySet, a: Quantity) -> Option<i32> {
        let negated = self.times(Quantity { offset: 0, ..a }, -2).expect("it is no larger");
        self.least(set, negated).map(|least| a.offset - least)
    }

    /// The number that a whole hand has.
    pub(super) fn of_hand(&self, a: Quantity, hand: Hand) -> Quantity {
        let features = Features::from(hand);
        let is_own = |(when, _): &&Case| self.conditions.is_met(*when, hand, &features);
        let (_, measure) = self.forms[a.form as usize].iter().find(is_own).expect("a case fits");
        Quantity::halves(measure.of_hand(&features) + a.offset)
    }
}
