//! Exact sets of hands, as shared decision diagrams.
//!
//! A *cell* is a shape with the honours of each suit, and its weight is the number of ways to add
//! the small cards. A set has, for each shape, a diagram that reads the honours suit by suit. Those
//! diagrams know nothing of lengths, so "15-17 points" is one diagram for all 560 shapes. Cells
//! with more honours than cards simply weigh nothing.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hand::{HONOURS, SHAPES, Shape, shapes, small_cards};
use super::{Hand, Measure};
use crate::Result;
use crate::error::ensure;

/// A diagram, by its number.
pub(super) type Node = u32;
pub(super) const EMPTY: Node = 0;
pub(super) const FULL: Node = 1;

/// A set of hands in some [`Sets`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    /// No hand.
    pub const NONE: Self = Self(EMPTY);
    /// Every hand.
    pub const ALL: Self = Self(FULL);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    And,
    Or,
    Without,
}

impl Operation {
    fn at_once(self, a: u32, b: u32) -> Option<u32> {
        match (self, a, b) {
            (Self::And, EMPTY, _) | (Self::And, _, EMPTY) => Some(EMPTY),
            (Self::Or, FULL, _) | (Self::Or, _, FULL) => Some(FULL),
            (Self::And, FULL, other) | (Self::And, other, FULL) => Some(other),
            (Self::Or, EMPTY, other) | (Self::Or | Self::Without, other, EMPTY) => Some(other),
            (Self::Without, EMPTY, _) | (Self::Without, _, FULL) => Some(EMPTY),
            (Self::Without, ..) => (a == b).then_some(EMPTY),
            _ => (a == b).then_some(a),
        }
    }
}

/// The points that honours add in each remaining suit, as numbered rows.
type Rows = [Option<u32>; 4];

/// Holds sets, and remembers every answer about them.
pub struct Sets {
    roots: IndexSet<[Node; SHAPES], FxBuildHasher>,
    nodes: IndexSet<[Node; HONOURS], FxBuildHasher>,
    rows: IndexSet<[i32; HONOURS], FxBuildHasher>,
    combined_roots: FxHashMap<(Operation, Set, Set), Set>,
    combined_nodes: FxHashMap<(Operation, Node, Node), Node>,
    comparisons: FxHashMap<(Measure, i32), Set>,
    thresholds: FxHashMap<(Rows, i32), Node>,
    meetings: FxHashMap<(Set, Set), bool>,
    least: FxHashMap<(Set, Measure), Option<i32>>,
    weights: FxHashMap<(Node, u32), u64>,
    possible: FxHashMap<(Node, u32), bool>,
}

impl Default for Sets {
    fn default() -> Self {
        Self {
            roots: [[EMPTY; SHAPES], [FULL; SHAPES]].into_iter().collect(),
            nodes: [[EMPTY; HONOURS], [FULL; HONOURS]].into_iter().collect(),
            rows: IndexSet::default(),
            combined_roots: FxHashMap::default(),
            combined_nodes: FxHashMap::default(),
            comparisons: FxHashMap::default(),
            thresholds: FxHashMap::default(),
            meetings: FxHashMap::default(),
            least: FxHashMap::default(),
            weights: FxHashMap::default(),
            possible: FxHashMap::default(),
        }
    }
}

impl Sets {
    /// About how many bytes are in use.
    pub fn bytes(&self) -> usize {
        let answers = self.combined_nodes.len() + self.weights.len() + self.possible.len();
        4 * (SHAPES * self.roots.len() + HONOURS * self.nodes.len()) + 32 * answers
    }

    /// Grows the large tables ahead of need, since running out of memory later would abort.
    pub fn make_room(&mut self) -> Result<()> {
        macro_rules! grow {
            ($($table:ident),+) => {
                $(self.$table.try_reserve(self.$table.len() / 16).is_ok())&&+
            };
        }
        ensure!(
            grow!(roots, nodes, combined_roots, combined_nodes, meetings, weights, possible),
            TooLarge,
            "the sets of hands need more memory than is available"
        );
        Ok(())
    }

    /// The hands of some shapes.
    pub fn with_shape(&mut self, has: impl Fn(Shape) -> bool) -> Set {
        self.root(std::array::from_fn(|at| Node::from(has(shapes()[at]))))
    }

    /// The hands whose measure is `least` or more.
    pub fn at_least(&mut self, measure: &Measure, least: i32) -> Set {
        if let Some(&set) = self.comparisons.get(&(*measure, least)) {
            return set;
        }
        // Honours count alike in any suit of three cards or more.
        let mut row = |suit, length| self.rows.insert_full(measure.of_honours(suit, length)).0;
        let rows = [0, 1, 2, 3].map(|suit| [0, 1, 2, 3].map(|length| row(suit, length) as u32));
        let root = std::array::from_fn(|at| {
            let shape = shapes()[at];
            let rows =
                std::array::from_fn(|suit| Some(rows[suit][usize::from(shape[suit].min(3))]));
            self.threshold(rows, least - measure.of_shape(shape))
        });
        let set = self.root(root);
        self.comparisons.insert((*measure, least), set);
        set
    }

    fn threshold(&mut self, rows: Rows, needed: i32) -> Node {
        let [Some(row), second, third, fourth] = rows else { return Node::from(needed <= 0) };
        if let Some(&node) = self.thresholds.get(&(rows, needed)) {
            return node;
        }
        let points = self.rows[row as usize];
        let children =
            points.map(|own| self.threshold([second, third, fourth, None], needed - own));
        let node = self.node(children);
        self.thresholds.insert((rows, needed), node);
        node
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
        let known = || self.combined_roots.get(&(operation, a, b)).copied();
        if let Some(set) = operation.at_once(a.0, b.0).map(Set).or_else(known) {
            return set;
        }
        let (left, right) = (*self.by_shape(a), *self.by_shape(b));
        let root = std::array::from_fn(|at| self.combine_nodes(operation, left[at], right[at]));
        let set = self.root(root);
        self.combined_roots.insert((operation, a, b), set);
        set
    }

    #[inline]
    fn combine_nodes(&mut self, operation: Operation, a: Node, b: Node) -> Node {
        let known = || self.combined_nodes.get(&(operation, a, b)).copied();
        operation.at_once(a, b).or_else(known).unwrap_or_else(|| self.combine_anew(operation, a, b))
    }

    fn combine_anew(&mut self, operation: Operation, a: Node, b: Node) -> Node {
        let (left, right) = (*self.children(a), *self.children(b));
        let children = std::array::from_fn(|at| self.combine_nodes(operation, left[at], right[at]));
        let node = self.node(children);
        self.combined_nodes.insert((operation, a, b), node);
        node
    }

    /// Whether some hand is in both sets.
    pub fn meet(&mut self, a: Set, b: Set) -> bool {
        if let Some(&meet) = self.meetings.get(&(a, b)) {
            return meet;
        }
        let (left, right) = (*self.by_shape(a), *self.by_shape(b));
        let meet = shapes().iter().enumerate().any(|(at, shape)| {
            let both = self.combine_nodes(Operation::And, left[at], right[at]);
            both != EMPTY && self.is_possible(both, shape)
        });
        self.meetings.insert((a, b), meet);
        meet
    }

    fn is_possible(&mut self, node: Node, lengths: &[u8]) -> bool {
        if node <= FULL {
            return node == FULL;
        }
        if let Some(&possible) = self.possible.get(&(node, key(lengths))) {
            return possible;
        }
        let possible = { *self.children(node) }.into_iter().enumerate().any(|(honours, child)| {
            !small_cards(lengths[0], honours).is_empty() && self.is_possible(child, &lengths[1..])
        });
        self.possible.insert((node, key(lengths)), possible);
        possible
    }

    /// The least value of a measure in a set, unless that is empty.
    pub fn least(&mut self, set: Set, measure: &Measure) -> Option<i32> {
        if let Some(&least) = self.least.get(&(set, *measure)) {
            return least;
        }
        let (mut low, mut high) = (-measure.largest(), measure.largest() + 1);
        while low < high {
            let middle = (low + high) >> 1;
            let above = self.at_least(measure, middle + 1);
            let not_above = self.without(Set::ALL, above);
            (low, high) =
                if self.meet(set, not_above) { (low, middle) } else { (middle + 1, high) };
        }
        let least = (low <= measure.largest()).then_some(low);
        self.least.insert((set, *measure), least);
        least
    }

    /// The number of hands in a set.
    pub fn count(&mut self, set: Set) -> u64 {
        { *self.by_shape(set) }.iter().zip(shapes()).map(|(&node, s)| self.weight(node, s)).sum()
    }

    /// The ways to fill the remaining suits, which have these lengths.
    pub(super) fn weight(&mut self, node: Node, lengths: &[u8]) -> u64 {
        if node == EMPTY || lengths.is_empty() {
            return node.into();
        }
        if let Some(&weight) = self.weights.get(&(node, key(lengths))) {
            return weight;
        }
        let mut weight = 0;
        for (honours, child) in { *self.children(node) }.into_iter().enumerate() {
            if let ways @ 1.. = small_cards(lengths[0], honours).len() as u64 {
                weight += ways * self.weight(child, &lengths[1..]);
            }
        }
        self.weights.insert((node, key(lengths)), weight);
        weight
    }

    /// Whether a whole hand is in a set.
    #[inline]
    pub fn contains(&self, set: Set, hand: Hand) -> bool {
        let mut node = self.by_shape(set)[hand.shape()];
        for suit in 0..4 {
            if node <= FULL {
                break;
            }
            node = self.children(node)[hand.honours(suit)];
        }
        node == FULL
    }

    /// The hands of a set that have its most frequent shape.
    pub fn commonest_shape(&mut self, set: Set) -> Set {
        let nodes = *self.by_shape(set);
        let commonest = (0..SHAPES).max_by_key(|&at| self.weight(nodes[at], &shapes()[at]));
        self.root(std::array::from_fn(|at| if Some(at) == commonest { nodes[at] } else { EMPTY }))
    }

    pub(super) fn by_shape(&self, set: Set) -> &[Node; SHAPES] {
        &self.roots[set.0 as usize]
    }

    pub(super) fn children(&self, node: Node) -> &[Node; HONOURS] {
        &self.nodes[node as usize]
    }

    pub(super) fn root(&mut self, nodes: [Node; SHAPES]) -> Set {
        Set(self.roots.insert_full(nodes).0 as u32)
    }

    pub(super) fn node(&mut self, children: [Node; HONOURS]) -> Node {
        self.nodes.insert_full(children).0 as Node
    }
}

/// Some lengths as one number.
pub(super) fn key(lengths: &[u8]) -> u32 {
    lengths.iter().fold(1, |key, &length| key << 4 | u32::from(length))
}
