//! Exact sets of hands.
//!
//! A set parts the 560 shapes into a few groups, each with a diagram of the honours that its hands
//! may hold. Two sets are combined group by group, so the work does not grow with the shapes.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagrams::{Diagrams, EMPTY, FULL, Node, Operation};
use super::extremes::{Gauge, Gauges};
use super::lazy_sets::LazySets;
use super::shapes::{SHAPES, Shape, Shapes, place_of, shapes};
use super::{Hand, Measure};
use crate::Result;
use crate::error::ensure;

const MOST_BYTES: usize = 1_500_000_000;

/// A set of hands in some [`Sets`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    /// No hand.
    pub const NONE: Self = Self(EMPTY);
    /// Every hand.
    pub const ALL: Self = Self(FULL);
}

/// The shapes of a set that have one diagram. Each shape is in exactly one of a set's groups.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub node: Node,
    pub shapes: Shapes,
}

/// Holds sets, and remembers every answer about them.
pub struct Sets {
    pub(super) diagrams: Diagrams,
    pub(super) lazy: LazySets,
    /// Each set's groups, in the order of their diagrams' numbers.
    sets: IndexSet<Box<[Group]>, FxBuildHasher>,
    groups_held: usize,
    pub(super) gauges: Gauges,
    combined: FxHashMap<(Operation, Set, Set), Set>,
    meetings: FxHashMap<(Set, Set), bool>,
}

impl Default for Sets {
    fn default() -> Self {
        let mut sets = Self {
            diagrams: Diagrams::default(),
            lazy: LazySets::default(),
            sets: IndexSet::default(),
            groups_held: 0,
            gauges: Gauges::default(),
            combined: FxHashMap::default(),
            meetings: FxHashMap::default(),
        };
        sets.with_diagrams([EMPTY; SHAPES]);
        sets.with_diagrams([FULL; SHAPES]);
        sets
    }
}

impl Sets {
    /// About how many bytes are in use.
    pub fn bytes(&self) -> usize {
        let entries = self.sets.len() + self.combined.len() + self.meetings.len();
        let own = size_of::<Group>() * self.groups_held + self.gauges.bytes();
        self.diagrams.bytes() + self.lazy.bytes() + own + 32 * entries
    }

    /// Grows the large tables ahead of need, since running out of memory later would abort.
    pub fn make_room(&mut self) -> Result<()> {
        ensure!(self.bytes() < MOST_BYTES, TooLarge, "the sets of hands need over 1.5 GB");
        ensure!(
            self.diagrams.make_room()
                && self.sets.try_reserve(self.sets.len() / 16).is_ok()
                && self.combined.try_reserve(self.combined.len() / 16).is_ok()
                && self.meetings.try_reserve(self.meetings.len() / 16).is_ok(),
            TooLarge,
            "the sets of hands need more memory than is available"
        );
        Ok(())
    }

    /// The hands of some shapes. `has` is asked about each in the order of [`shapes`].
    pub fn with_shape(&mut self, mut has: impl FnMut(Shape) -> bool) -> Set {
        self.with_diagrams(std::array::from_fn(|at| Node::from(has(shapes()[at]))))
    }

    /// Whether a set depends on the shape alone.
    pub fn is_of_shapes(&self, set: Set) -> bool {
        self.sets[set.0 as usize].iter().all(|group| group.node <= FULL)
    }

    /// The hands whose measure is `least` or more.
    pub fn at_least(&mut self, measure: &Measure, least: i32) -> Set {
        let gauge = self.gauge(measure);
        let Gauge { scale, without_honours, .. } = &self.gauges[gauge];
        // Shapes that need as much have one diagram, unless short suits change what honours add.
        let (is_uniform, mut known) = (self.diagrams.ignores_lengths(*scale), FxHashMap::default());
        let nodes = std::array::from_fn(|at| {
            let needed = least - without_honours[at];
            let mut find = || self.diagrams.at_least(*scale, shapes()[at], needed);
            if is_uniform { *known.entry(needed).or_insert_with(find) } else { find() }
        });
        self.with_diagrams(nodes)
    }

    /// The hands of a set that have from `least` to `most` high-card points.
    pub fn with_points(&mut self, set: Set, least: i32, most: i32) -> Set {
        let [enough, too_many] = [least, most + 1].map(|n| self.at_least(&Measure::hcp(0..4), n));
        let points = self.without(enough, too_many);
        self.and(set, points)
    }

    /// The hands that are in both sets.
    pub fn and(&mut self, a: Set, b: Set) -> Set {
        self.combine(Operation::And, a, b)
    }

    /// The hands that are in either set.
    pub fn or(&mut self, a: Set, b: Set) -> Set {
        self.combine(Operation::Or, a, b)
    }

    /// The hands of the first set that are not in the second.
    pub fn without(&mut self, a: Set, b: Set) -> Set {
        self.combine(Operation::Without, a, b)
    }

    fn combine(&mut self, operation: Operation, a: Set, b: Set) -> Set {
        let known = || self.combined.get(&(operation, a, b)).copied();
        if let Some(set) = operation.at_once(a.0, b.0).map(Set).or_else(known) {
            return set;
        }
        let mut groups: Vec<Group> = Vec::with_capacity(16);
        for (left, right, shapes) in pairs(&self.sets[a.0 as usize], &self.sets[b.0 as usize]) {
            let group = group_of(&mut groups, self.diagrams.combine(operation, left, right));
            *group = *group | shapes;
        }
        let set = self.with_groups(groups);
        self.combined.insert((operation, a, b), set);
        set
    }

    /// Whether some hand is in both sets.
    pub fn meet(&mut self, a: Set, b: Set) -> bool {
        let find = || {
            pairs(&self.sets[a.0 as usize], &self.sets[b.0 as usize]).any(|(left, right, own)| {
                let both = self.diagrams.combine(Operation::And, left, right);
                both != EMPTY
                    && own.flat_first().any(|at| self.diagrams.is_possible(both, &shapes()[at]))
            })
        };
        *self.meetings.entry((a, b)).or_insert_with(find)
    }

    /// The number of hands in a set.
    pub fn count(&mut self, set: Set) -> u64 {
        let nodes = self.by_shape(set).into_iter();
        nodes.zip(shapes()).map(|(node, shape)| self.diagrams.weight(node, shape)).sum()
    }

    /// Whether a whole hand is in a set.
    pub fn contains(&self, set: Set, hand: Hand) -> bool {
        let honours = std::array::from_fn(|suit| hand.honours(suit) as u8);
        self.diagrams.allows(self.diagram(set, place_of(hand.shape())), honours)
    }

    pub(super) fn groups(&self, set: Set) -> &[Group] {
        &self.sets[set.0 as usize]
    }

    /// The diagram of the shape with this place.
    pub(super) fn diagram(&self, set: Set, place: usize) -> Node {
        let group = self.sets[set.0 as usize].iter().find(|group| group.shapes.contains(place));
        group.expect("each shape is in a group").node
    }

    /// The hands of a set that have its most frequent shape.
    pub fn commonest_shape(&mut self, set: Set) -> Set {
        let nodes = self.by_shape(set);
        let commonest =
            (0..SHAPES).max_by_key(|&at| self.diagrams.weight(nodes[at], &shapes()[at]));
        let only = std::array::from_fn(|at| if Some(at) == commonest { nodes[at] } else { EMPTY });
        self.with_diagrams(only)
    }

    /// The diagram of each shape.
    pub(super) fn by_shape(&self, set: Set) -> [Node; SHAPES] {
        let mut nodes = [EMPTY; SHAPES];
        for group in &self.sets[set.0 as usize] {
            group.shapes.places().for_each(|at| nodes[at] = group.node);
        }
        nodes
    }

    pub(super) fn with_diagrams(&mut self, by_shape: [Node; SHAPES]) -> Set {
        let mut groups = vec![];
        for (at, node) in by_shape.into_iter().enumerate() {
            group_of(&mut groups, node).insert(at);
        }
        self.with_groups(groups)
    }

    fn with_groups(&mut self, mut groups: Vec<Group>) -> Set {
        groups.sort_unstable_by_key(|group| group.node);
        let size = groups.len();
        let (number, is_new) = self.sets.insert_full(groups.into());
        self.groups_held += if is_new { size } else { 0 };
        Set(number as u32)
    }
}

/// The shapes that have a diagram, among groups that are being gathered.
fn group_of(groups: &mut Vec<Group>, node: Node) -> &mut Shapes {
    let at = groups.iter().position(|group| group.node == node).unwrap_or_else(|| {
        groups.push(Group { node, shapes: Shapes::default() });
        groups.len() - 1
    });
    &mut groups[at].shapes
}

/// Each two diagrams, one of either set, that some shapes have, with those shapes.
fn pairs<'a>(a: &'a [Group], b: &'a [Group]) -> impl Iterator<Item = (Node, Node, Shapes)> + 'a {
    let with =
        |left: &'a Group| b.iter().map(|right| (left.node, right.node, left.shapes & right.shapes));
    a.iter().flat_map(with).filter(|(.., shapes)| !shapes.is_empty())
}
