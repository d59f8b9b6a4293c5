//! Exact sets of hands.
//!
//! A set parts the 560 shapes into a few groups, each with a diagram of the honours that its hands
//! may hold. Two sets are combined group by group, so the work does not grow with the shapes.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagrams::{ANY_LENGTH, Diagrams, EMPTY, FULL, Node, Operation, Scale};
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
struct Group {
    node: Node,
    shapes: Shapes,
}

/// A measure, worked out for each shape.
struct Gauge {
    scale: Scale,
    without_honours: [i32; SHAPES],
    /// The least value of any hand of the shape.
    floor: [i32; SHAPES],
}

/// Holds sets, and remembers every answer about them.
pub struct Sets {
    pub(super) diagrams: Diagrams,
    /// Each set's groups, in the order of their diagrams' numbers.
    sets: IndexSet<Box<[Group]>, FxBuildHasher>,
    groups_held: usize,
    gauges: FxHashMap<Measure, Arc<Gauge>>,
    combined: FxHashMap<(Operation, Set, Set), Set>,
    meetings: FxHashMap<(Set, Set), bool>,
}

impl Default for Sets {
    fn default() -> Self {
        let mut sets = Self {
            diagrams: Diagrams::default(),
            sets: IndexSet::default(),
            groups_held: 0,
            gauges: FxHashMap::default(),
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
        let own = size_of::<Group>() * self.groups_held + size_of::<Gauge>() * self.gauges.len();
        self.diagrams.bytes() + own + 32 * entries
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

    /// All hands of the shapes that a set may have.
    pub fn shapes_of(&mut self, set: Set) -> Set {
        let mut groups = vec![];
        for group in &self.sets[set.0 as usize] {
            let own = group_of(&mut groups, group.node.min(FULL));
            *own = *own | group.shapes;
        }
        self.with_groups(groups)
    }

    /// The hands whose measure is `least` or more.
    pub fn at_least(&mut self, measure: &Measure, least: i32) -> Set {
        let gauge = self.gauge(measure);
        let nodes = std::array::from_fn(|at| {
            self.diagrams.at_least(gauge.scale, shapes()[at], least - gauge.without_honours[at])
        });
        self.with_diagrams(nodes)
    }

    fn gauge(&mut self, measure: &Measure) -> Arc<Gauge> {
        let make = || {
            let scale = self.diagrams.scale(measure);
            let without_honours = std::array::from_fn(|at| measure.of_shape(shapes()[at]));
            let floor = std::array::from_fn(|at| {
                let honours = self.diagrams.least(FULL, scale, &shapes()[at]);
                without_honours[at] + honours.expect("some hand has each shape")
            });
            Arc::new(Gauge { scale, without_honours, floor })
        };
        self.gauges.entry(*measure).or_insert_with(make).clone()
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

    /// The least value of a measure in a set, unless that is empty.
    pub fn least(&mut self, set: Set, measure: &Measure) -> Option<i32> {
        let (gauge, mut least) = (self.gauge(measure), i32::MAX);
        for &Group { node, shapes: own } in &self.sets[set.0 as usize] {
            let Some(honours) = self.diagrams.least(node, gauge.scale, &[ANY_LENGTH; 4]) else {
                continue;
            };
            // One bound ignores the lengths, and the other the diagram. Few shapes get past both.
            let bound = |at: usize| gauge.floor[at].max(gauge.without_honours[at] + honours);
            let lowest = own.places().map(bound).min().expect("a group has a shape");
            let likeliest = own.flat_first().filter(|&at| bound(at) == lowest);
            for at in likeliest.chain(own.flat_first()) {
                if least <= lowest {
                    break;
                }
                if bound(at) < least
                    && let Some(honours) = self.diagrams.least(node, gauge.scale, &shapes()[at])
                {
                    least = least.min(gauge.without_honours[at] + honours);
                }
            }
        }
        (least < i32::MAX).then_some(least)
    }

    /// The number of hands in a set.
    pub fn count(&mut self, set: Set) -> u64 {
        let nodes = self.by_shape(set).into_iter();
        nodes.zip(shapes()).map(|(node, shape)| self.diagrams.weight(node, shape)).sum()
    }

    /// Whether a whole hand is in a set.
    pub fn contains(&self, set: Set, hand: Hand) -> bool {
        let place = place_of(hand.shape());
        let group = self.sets[set.0 as usize].iter().find(|group| group.shapes.contains(place));
        let next = |node, suit| self.diagrams.children(node)[hand.honours(suit)];
        group.is_some_and(|group| (0..4).fold(group.node, next) == FULL)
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
