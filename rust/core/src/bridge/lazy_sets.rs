//! Sets of hands that are worked out only as far as a question needs.
//!
//! Conditions on stoppers, aces and the like make large diagrams, yet seldom move a set's limits.
//! So a lazy set has a *hull*, a wider set that leaves them out. The hull says which shapes could
//! answer a question. One hand of such a shape that is in the set settles it, and failing that only
//! those shapes get their exact diagrams.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagrams::{EMPTY, FULL, Node, Operation};
use super::extremes::Extreme;
use super::{Measure, Set, Sets};

/// How many hands are tried before any diagram is worked out.
const EXAMPLES: u8 = 6;

/// A lazy set in some [`Sets`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LazySet(u32);

impl LazySet {
    /// Every hand.
    pub const ALL: Self = Self(0);
}

/// The hands of `hull` that are in `wanted`, and in none of `denied`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Clause {
    /// A set that depends only on the shape and the points.
    pub hull: Set,
    /// Any set.
    pub wanted: Set,
    /// Any sets.
    pub denied: Vec<Set>,
}

/// The hands of `hull` that are in `before`, and meet one of the clauses if there are any.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Recipe {
    hull: Set,
    before: Option<LazySet>,
    clauses: Arc<[Clause]>,
}

/// The recipes of lazy sets, and what has been worked out of them.
pub(super) struct LazySets {
    recipes: IndexSet<Recipe, FxBuildHasher>,
    diagrams: FxHashMap<(LazySet, usize), Node>,
    settled: FxHashMap<LazySet, Set>,
}

impl Default for LazySets {
    fn default() -> Self {
        let recipes =
            [Recipe { hull: Set::ALL, before: None, clauses: [].into() }].into_iter().collect();
        Self { recipes, diagrams: FxHashMap::default(), settled: FxHashMap::default() }
    }
}

impl LazySets {
    pub fn bytes(&self) -> usize {
        160 * self.recipes.len() + 32 * (self.diagrams.len() + self.settled.len())
    }

    fn recipe(&self, set: LazySet) -> &Recipe {
        &self.recipes[set.0 as usize]
    }
}

impl Sets {
    /// A set that holds all the hands of a lazy one, and depends only on shape and points.
    pub fn hull(&self, set: LazySet) -> Set {
        self.lazy.recipe(set).hull
    }

    /// The hands of a lazy set that meet one of some clauses, whose hulls lie within its own.
    pub fn narrowed(&mut self, set: LazySet, clauses: Vec<Clause>) -> LazySet {
        let hull = clauses.iter().fold(Set::NONE, |all, clause| self.or(all, clause.hull));
        let before = self.lazy.recipe(set);
        let recipe = if clauses.iter().all(|own| own.wanted == Set::ALL && own.denied.is_empty()) {
            Recipe { hull, ..before.clone() }
        } else {
            Recipe {
                hull,
                before: (!before.clauses.is_empty()).then_some(set),
                clauses: clauses.into(),
            }
        };
        LazySet(self.lazy.recipes.insert_full(recipe).0 as u32)
    }

    /// A lazy set, worked out in full.
    pub fn settled(&mut self, set: LazySet) -> Set {
        if let Some(&settled) = self.lazy.settled.get(&set) {
            return settled;
        }
        let Recipe { hull, before, clauses } = self.lazy.recipe(set).clone();
        let mut met = if clauses.is_empty() { hull } else { Set::NONE };
        for clause in clauses.iter() {
            let within = self.and(hull, clause.hull);
            let wanted = self.and(within, clause.wanted);
            let own = clause.denied.iter().fold(wanted, |own, &other| self.without(own, other));
            met = self.or(met, own);
        }
        let before = before.map_or(Set::ALL, |before| self.settled(before));
        let settled = self.and(met, before);
        *self.lazy.settled.entry(set).or_insert(settled)
    }

    /// Whether a lazy set has any hand.
    pub fn has_hands(&mut self, set: LazySet) -> bool {
        self.least_of_lazy(set, &Measure::default()).is_some()
    }

    /// The least value of a measure in a lazy set, unless that is empty.
    pub fn least_of_lazy(&mut self, set: LazySet, measure: &Measure) -> Option<i32> {
        let (hull, gauge) = (self.hull(set), self.gauge(measure));
        let Extreme { value, place } = self.extreme(hull, gauge)?;
        let is_plain = self.lazy.recipe(set).clauses.is_empty();
        let is_witness = |number| {
            let honours = self.example(hull, gauge, place, number);
            self.admits(set, place, honours)
        };
        if is_plain || (0..EXAMPLES).any(is_witness) {
            return Some(value);
        }
        let mut search =
            |bounds| self.search(hull, gauge, bounds, |sets, at| Some(sets.lazy_diagram(set, at)));
        search(value..value + 1).or_else(|| search(value + 1..i32::MAX)).map(|found| found.value)
    }

    /// Whether a hand of the hull, with the shape at this place and these honours, is in the set.
    fn admits(&self, set: LazySet, place: usize, honours: [u8; 4]) -> bool {
        let Recipe { before, clauses, .. } = self.lazy.recipe(set);
        let is_in = |&set: &Set| self.diagrams.allows(self.diagram(set, place), honours);
        let meets =
            |own: &Clause| is_in(&own.wanted) && is_in(&own.hull) && !own.denied.iter().any(is_in);
        clauses.iter().any(meets) && before.is_none_or(|before| self.admits(before, place, honours))
    }

    /// The exact diagram of one shape.
    fn lazy_diagram(&mut self, set: LazySet, place: usize) -> Node {
        if let Some(&node) = self.lazy.diagrams.get(&(set, place)) {
            return node;
        }
        let Recipe { hull, before, clauses } = self.lazy.recipe(set).clone();
        let hull = self.diagram(hull, place);
        let mut met = if clauses.is_empty() { hull } else { EMPTY };
        for Clause { hull: own, wanted, denied } in clauses.iter() {
            let steps = [own, wanted].map(|other| (Operation::And, other)).into_iter();
            let steps = steps.chain(denied.iter().map(|other| (Operation::Without, other)));
            let own = steps.fold(hull, |own, (operation, &other)| {
                self.diagrams.combine(operation, own, self.diagram(other, place))
            });
            met = self.diagrams.combine(Operation::Or, met, own);
        }
        let before = before.map_or(FULL, |before| self.lazy_diagram(before, place));
        let node = self.diagrams.combine(Operation::And, met, before);
        *self.lazy.diagrams.entry((set, place)).or_insert(node)
    }
}
