//! Conditions on a hand, kept as formulas until their exact sets are needed.
//!
//! To bid a hand it is enough to test it against the formulas. Only what a call *shows* needs
//! sets, and then only those of its own rules and the ones before them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::bridge::{Features, Hand, Measure, Set, Sets};

/// A larger formula is replaced by its set, so that testing a hand stays quick and shallow.
const LARGEST_FORMULA: u32 = 400;

/// A condition in some [`Conditions`]. Equal formulas have equal numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition(u32);

impl Condition {
    /// The condition that no hand meets.
    pub const NEVER: Self = Self(0);
    /// The condition that every hand meets.
    pub const ALWAYS: Self = Self(1);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Formula {
    Among(Set),
    /// A measure, by its number, and its least value.
    AtLeast(u32, i32),
    Not(Condition),
    And(Condition, Condition),
    Or(Condition, Condition),
}

/// What is known of a formula.
#[derive(Clone, Copy)]
struct Known {
    /// The most steps that testing a hand takes.
    size: u32,
    /// Whether only the shape and the high-card points matter, so that its set is small.
    is_plain: bool,
    set: Option<Set>,
}

/// Holds conditions, and the sets of those that have been asked for.
pub struct Conditions {
    /// The sets that conditions come to.
    pub sets: Sets,
    formulas: IndexSet<Formula, FxBuildHasher>,
    known: Vec<Known>,
    measures: IndexSet<Measure, FxBuildHasher>,
}

impl Default for Conditions {
    fn default() -> Self {
        let (formulas, measures) = Default::default();
        let mut conditions = Self { sets: Sets::default(), formulas, known: vec![], measures };
        conditions.among(Set::NONE);
        conditions.among(Set::ALL);
        conditions
    }
}

impl Conditions {
    /// About how many bytes are in use.
    pub fn bytes(&self) -> usize {
        self.sets.bytes() + 48 * self.formulas.len() + 112 * self.measures.len()
    }

    /// The condition of being in a set.
    pub fn among(&mut self, set: Set) -> Condition {
        let is_plain = self.sets.shapes_of(set) == set;
        self.add(Formula::Among(set), Known { size: 1, is_plain, set: Some(set) })
    }

    /// The condition that a measure is `least` or more.
    pub fn at_least(&mut self, measure: Measure, least: i32) -> Condition {
        let (measure, constant) = measure.split();
        if measure == Measure::default() {
            return Condition((constant >= least).into());
        }
        let number = self.measures.insert_full(measure).0 as u32;
        self.add(
            Formula::AtLeast(number, least - constant),
            Known { size: 1, is_plain: measure.is_plain(), set: None },
        )
    }

    /// The opposite of a condition.
    pub fn not(&mut self, a: Condition) -> Condition {
        match a {
            Condition::NEVER | Condition::ALWAYS => Condition(1 - a.0),
            _ => self.compound(Formula::Not(a), &[a]),
        }
    }

    /// Both of two conditions.
    pub fn and(&mut self, a: Condition, b: Condition) -> Condition {
        match (a, b) {
            (Condition::NEVER, _) | (_, Condition::ALWAYS) => a,
            (Condition::ALWAYS, _) | (_, Condition::NEVER) => b,
            _ if a == b => a,
            _ => self.compound(Formula::And(a, b), &[a, b]),
        }
    }

    /// Either of two conditions.
    pub fn or(&mut self, a: Condition, b: Condition) -> Condition {
        match (a, b) {
            (Condition::ALWAYS, _) | (_, Condition::NEVER) => a,
            (Condition::NEVER, _) | (_, Condition::ALWAYS) => b,
            _ if a == b => a,
            _ => self.compound(Formula::Or(a, b), &[a, b]),
        }
    }

    fn compound(&mut self, formula: Formula, parts: &[Condition]) -> Condition {
        let size = parts.iter().fold(1, |size, part| size + self.known[part.0 as usize].size);
        let is_plain = parts.iter().all(|&part| self.is_plain(part));
        let condition = self.add(formula, Known { size, is_plain, set: None });
        if size <= LARGEST_FORMULA {
            return condition;
        }
        let set = self.set(condition);
        self.among(set)
    }

    fn add(&mut self, formula: Formula, known: Known) -> Condition {
        let (number, is_new) = self.formulas.insert_full(formula);
        self.known.extend(is_new.then_some(known));
        Condition(number as u32)
    }

    /// Whether only the shape and the high-card points matter to a condition.
    pub fn is_plain(&self, condition: Condition) -> bool {
        self.known[condition.0 as usize].is_plain
    }

    /// The exact set of the hands that meet a condition.
    pub fn set(&mut self, condition: Condition) -> Set {
        let at = condition.0 as usize;
        if let Some(set) = self.known[at].set {
            return set;
        }
        let set = match self.formulas[at] {
            Formula::Among(set) => set,
            Formula::AtLeast(measure, least) => {
                self.sets.at_least(&self.measures[measure as usize], least)
            }
            Formula::Not(a) => self.outside(Set::ALL, a),
            Formula::And(a, b) => {
                let left = self.set(a);
                self.within(left, b)
            }
            Formula::Or(a, b) => {
                let (left, right) = (self.set(a), self.set(b));
                self.sets.or(left, right)
            }
        };
        *self.known[at].set.insert(set)
    }

    /// Those of some hands that meet a condition.
    pub fn within(&mut self, hands: Set, condition: Condition) -> Set {
        let set = if hands == Set::NONE { hands } else { self.set(condition) };
        self.sets.and(hands, set)
    }

    /// Those of some hands that do not meet a condition.
    pub fn outside(&mut self, hands: Set, condition: Condition) -> Set {
        let set = if hands == Set::NONE { hands } else { self.set(condition) };
        self.sets.without(hands, set)
    }

    /// Those of some hands that meet a condition and none of some others.
    pub fn only(&mut self, hands: Set, wanted: Condition, others: &[Condition]) -> Set {
        // Plain sets are few, so their combinations are mostly known. The intricate ones come last,
        // when they have the fewest shapes left to work on.
        let mut left = self.sets.shapes_of(hands);
        for is_plain in [true, false] {
            left = self.within_those(left, wanted, is_plain);
            for &other in others {
                if self.is_plain(other) == is_plain {
                    left = self.outside(left, other);
                }
            }
        }
        self.sets.and(left, hands)
    }

    /// The hands that meet a condition's plain parts, or else its other ones.
    fn within_those(&mut self, hands: Set, condition: Condition, is_plain: bool) -> Set {
        match self.formulas[condition.0 as usize] {
            Formula::And(a, b) if !self.is_plain(condition) => {
                let left = self.within_those(hands, a, is_plain);
                self.within_those(left, b, is_plain)
            }
            _ if self.is_plain(condition) == is_plain => self.within(hands, condition),
            _ => hands,
        }
    }

    /// Whether a whole hand, which has these features, meets a condition.
    pub fn is_met(&self, condition: Condition, hand: Hand, features: &Features) -> bool {
        let is_met = |part| self.is_met(part, hand, features);
        match self.formulas[condition.0 as usize] {
            Formula::Among(set) => self.sets.contains(set, hand),
            Formula::AtLeast(measure, least) => {
                self.measures[measure as usize].of_hand(features) >= least
            }
            Formula::Not(a) => !is_met(a),
            Formula::And(a, b) => is_met(a) && is_met(b),
            Formula::Or(a, b) => is_met(a) || is_met(b),
        }
    }
}
