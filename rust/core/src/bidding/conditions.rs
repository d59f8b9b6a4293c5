//! Conditions on a hand, kept as formulas until their exact sets are needed.
//!
//! To bid a hand it is enough to test it against the formulas. Only what a call *shows* needs
//! sets, and then only those of its own rules and the ones before them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::bridge::{Clause, Features, Hand, LazySet, Measure, Set, Sets};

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
    /// The plain sets within and around those conditions that are not plain themselves.
    bounds: FxHashMap<Condition, [Set; 2]>,
    measures: IndexSet<Measure, FxBuildHasher>,
}

impl Default for Conditions {
    fn default() -> Self {
        let (formulas, bounds, measures) = Default::default();
        let mut conditions =
            Self { sets: Sets::default(), formulas, known: vec![], bounds, measures };
        conditions.among(Set::NONE);
        conditions.among(Set::ALL);
        conditions
    }
}

impl Conditions {
    /// About how many bytes are in use.
    pub fn bytes(&self) -> usize {
        self.sets.bytes()
            + 48 * self.formulas.len()
            + 32 * self.bounds.len()
            + 112 * self.measures.len()
    }

    /// The condition of being in a set.
    pub fn among(&mut self, set: Set) -> Condition {
        let is_plain = self.sets.is_of_shapes(set);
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
    fn is_plain(&self, condition: Condition) -> bool {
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

    /// Those of some hands that meet a condition, as a lazy set.
    pub fn narrowed(&mut self, hands: LazySet, condition: Condition) -> LazySet {
        let clause = self.clause(hands, condition, &[]);
        self.sets.narrowed(hands, vec![clause])
    }

    /// Those of some hands that meet a condition and none of some others.
    pub fn clause(&mut self, hands: LazySet, wanted: Condition, others: &[Condition]) -> Clause {
        let [_, around] = self.bounds(wanted);
        let mut hull = self.sets.and(self.sets.hull(hands), around);
        for &other in others {
            if hull != Set::NONE {
                let [within, _] = self.bounds(other);
                hull = self.sets.without(hull, within);
            }
        }
        let mut denied = vec![];
        for &other in others {
            if !self.is_plain(other)
                && let [_, around] = self.bounds(other)
                && self.sets.meet(hull, around)
            {
                denied.push(self.set(other));
            }
        }
        let wanted = if self.is_plain(wanted) { Set::ALL } else { self.set(wanted) };
        Clause { hull, wanted, denied }
    }

    /// A plain set whose hands all meet a condition, and one that has all the hands that do.
    fn bounds(&mut self, condition: Condition) -> [Set; 2] {
        if self.is_plain(condition) {
            return [self.set(condition); 2];
        }
        if let Some(&bounds) = self.bounds.get(&condition) {
            return bounds;
        }
        let formula = self.formulas[condition.0 as usize];
        let mut joined = |a, b, join: fn(&mut Sets, Set, Set) -> Set| {
            let (left, right) = (self.bounds(a), self.bounds(b));
            [0, 1].map(|side| join(&mut self.sets, left[side], right[side]))
        };
        let bounds = match formula {
            Formula::Among(_) | Formula::AtLeast(..) => [Set::NONE, Set::ALL],
            Formula::And(a, b) => joined(a, b, Sets::and),
            Formula::Or(a, b) => joined(a, b, Sets::or),
            Formula::Not(a) => {
                let [within, around] = self.bounds(a);
                [around, within].map(|set| self.sets.without(Set::ALL, set))
            }
        };
        *self.bounds.entry(condition).or_insert(bounds)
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
