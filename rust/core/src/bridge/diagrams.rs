//! Shared decision diagrams, which read the honours of one suit after another.
//!
//! A diagram knows nothing of lengths, so "15-17 points" is one diagram for all shapes. Lengths
//! come with the question: a path with more honours than cards simply stands for no hand.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Measure;
use super::hand::{HONOURS, small_cards};
use super::shapes::Shape;

/// A diagram, by its number.
pub(super) type Node = u32;
pub(super) const EMPTY: Node = 0;
pub(super) const FULL: Node = 1;

/// In place of a suit's length, this allows any honours.
pub(super) const ANY_LENGTH: u8 = 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    And,
    Or,
    Without,
}

impl Operation {
    /// The result, if it needs no work. Sets are numbered so that this holds for them too.
    #[inline]
    pub fn at_once(self, a: u32, b: u32) -> Option<u32> {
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

/// What honours add to a measure, by its number. Many measures share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scale(u32);

impl Scale {
    /// That of a measure to which honours add nothing.
    const NOTHING: Self = Self(0);
}

/// For each suit, the numbers of the rows for a void, a singleton, a doubleton and any longer suit.
type ScaleRows = [[u32; 4]; 4];

/// The points that honours add in each remaining suit, as numbered rows.
type Rows = [Option<u32>; 4];

/// Holds diagrams, and remembers every answer about them.
pub(super) struct Diagrams {
    nodes: IndexSet<[Node; HONOURS], FxBuildHasher>,
    rows: IndexSet<[i32; HONOURS], FxBuildHasher>,
    scales: IndexSet<ScaleRows, FxBuildHasher>,
    combined: FxHashMap<(Operation, Node, Node), Node>,
    thresholds: FxHashMap<(Rows, i32), Node>,
    least: FxHashMap<(Node, Scale, u32), Option<i32>>,
    weights: FxHashMap<(Node, u32), u64>,
    possible: FxHashMap<(Node, u32), bool>,
}

impl Default for Diagrams {
    fn default() -> Self {
        Self {
            nodes: [[EMPTY; HONOURS], [FULL; HONOURS]].into_iter().collect(),
            rows: [[0; HONOURS]].into_iter().collect(),
            scales: [ScaleRows::default()].into_iter().collect(),
            combined: FxHashMap::default(),
            thresholds: FxHashMap::default(),
            least: FxHashMap::default(),
            weights: FxHashMap::default(),
            possible: FxHashMap::default(),
        }
    }
}

impl Diagrams {
    pub fn bytes(&self) -> usize {
        let answers =
            self.combined.len() + self.least.len() + self.weights.len() + self.possible.len();
        (4 * HONOURS + 24) * self.nodes.len() + 32 * answers + 64 * self.thresholds.len()
    }

    /// Grows the large tables ahead of need, and says whether there was the memory.
    pub fn make_room(&mut self) -> bool {
        macro_rules! grow {
            ($($table:ident),+) => {
                $(self.$table.try_reserve(self.$table.len() / 16).is_ok())&&+
            };
        }
        grow!(nodes, combined, least, weights, possible)
    }

    pub fn children(&self, node: Node) -> &[Node; HONOURS] {
        &self.nodes[node as usize]
    }

    pub fn node(&mut self, children: [Node; HONOURS]) -> Node {
        self.nodes.insert_full(children).0 as Node
    }

    pub fn scale(&mut self, measure: &Measure) -> Scale {
        let mut row = |suit, length| self.rows.insert_full(measure.of_honours(suit, length)).0;
        let rows = [0, 1, 2, 3].map(|suit| [0, 1, 2, 3].map(|length| row(suit, length) as u32));
        Scale(self.scales.insert_full(rows).0 as u32)
    }

    /// Whether honours add the same in a suit of any length.
    pub fn ignores_lengths(&self, scale: Scale) -> bool {
        self.scales[scale.0 as usize].iter().all(|rows| rows.iter().all(|&row| row == rows[0]))
    }

    fn row(&self, scale: Scale, suit: usize, length: u8) -> u32 {
        self.scales[scale.0 as usize][suit][usize::from(length.min(3))]
    }

    /// The honours that add at least what is `needed`, in suits of these lengths.
    pub fn at_least(&mut self, scale: Scale, lengths: [u8; 4], needed: i32) -> Node {
        let rows = std::array::from_fn(|suit| Some(self.row(scale, suit, lengths[suit])));
        self.threshold(rows, needed)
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

    #[inline]
    pub fn combine(&mut self, operation: Operation, a: Node, b: Node) -> Node {
        let known = || self.combined.get(&(operation, a, b)).copied();
        operation.at_once(a, b).or_else(known).unwrap_or_else(|| self.combine_anew(operation, a, b))
    }

    fn combine_anew(&mut self, operation: Operation, a: Node, b: Node) -> Node {
        let (left, right) = (*self.children(a), *self.children(b));
        let mut children = [EMPTY; HONOURS];
        for at in 0..HONOURS {
            // Few rules care about tens, so a holding is usually like the one before it.
            let is_repeat = at > 0 && (left[at], right[at]) == (left[at - 1], right[at - 1]);
            children[at] = if is_repeat {
                children[at - 1]
            } else {
                self.combine(operation, left[at], right[at])
            };
        }
        let node = self.node(children);
        self.combined.insert((operation, a, b), node);
        node
    }

    /// Whether the remaining suits, which have these lengths, can be filled at all.
    pub fn is_possible(&mut self, node: Node, lengths: &[u8]) -> bool {
        if node <= FULL {
            return node == FULL;
        }
        if let Some(&possible) = self.possible.get(&(node, room(lengths))) {
            return possible;
        }
        let possible = { *self.children(node) }.into_iter().enumerate().any(|(honours, child)| {
            fits(lengths[0], honours) && self.is_possible(child, &lengths[1..])
        });
        self.possible.insert((node, room(lengths)), possible);
        possible
    }

    /// The least that honours can add in the remaining suits, if those can be filled.
    pub fn least(&mut self, node: Node, scale: Scale, lengths: &[u8]) -> Option<i32> {
        let Some((&length, rest)) = lengths.split_first().filter(|_| node != EMPTY) else {
            return (node != EMPTY).then_some(0);
        };
        if scale == Scale::NOTHING {
            return (length == ANY_LENGTH || self.is_possible(node, lengths)).then_some(0);
        }
        if let Some(&least) = self.least.get(&(node, scale, room(lengths))) {
            return least;
        }
        let row = |length| self.rows[self.row(scale, 3 - rest.len(), length) as usize];
        let points = match length {
            ANY_LENGTH => {
                (0..3).map(row).fold(row(3), |a, b| std::array::from_fn(|h| a[h].min(b[h])))
            }
            _ => row(length),
        };
        // With any lengths the least is no higher, so to reach that is to be done.
        let floor = match length {
            ANY_LENGTH => None,
            _ => self.least(node, scale, &[ANY_LENGTH; 4][..lengths.len()]),
        };
        let (mut least, mut last) = (None, (EMPTY, None));
        for (honours, child) in { *self.children(node) }.into_iter().enumerate() {
            if child != EMPTY && fits(length, honours) {
                if child != last.0 {
                    last = (child, self.least(child, scale, rest));
                }
                least = last.1.map(|rest| rest + points[honours]).into_iter().chain(least).min();
                if least.is_some() && least == floor {
                    break;
                }
            }
        }
        self.least.insert((node, scale, room(lengths)), least);
        least
    }

    /// Honours for each suit that add the least. `order` gives the holding to try at each attempt.
    pub fn cheapest(
        &mut self,
        mut node: Node,
        scale: Scale,
        lengths: &Shape,
        mut order: impl FnMut(usize) -> usize,
    ) -> [u8; 4] {
        std::array::from_fn(|suit| {
            let least = self.least(node, scale, &lengths[suit..]);
            let (children, row) = (*self.children(node), self.row(scale, suit, lengths[suit]));
            let is_best = |&honours: &usize| {
                let points = self.rows[row as usize][honours];
                fits(lengths[suit], honours)
                    && self
                        .least(children[honours], scale, &lengths[suit + 1..])
                        .map(|rest| rest + points)
                        == least
            };
            let honours = (0..HONOURS)
                .map(&mut order)
                .chain(0..HONOURS)
                .find(is_best)
                .expect("one gives the least");
            node = children[honours];
            honours as u8
        })
    }

    /// Whether a diagram allows these honours in each suit.
    pub fn allows(&self, node: Node, honours: [u8; 4]) -> bool {
        honours.iter().fold(node, |node, &own| self.children(node)[usize::from(own)]) == FULL
    }

    /// The ways to fill the remaining suits, which have these lengths.
    pub fn weight(&mut self, node: Node, lengths: &[u8]) -> u64 {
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
}

/// Whether a suit of this length can hold just these honours.
fn fits(length: u8, honours: usize) -> bool {
    length == ANY_LENGTH || length.wrapping_sub(honours.count_ones() as u8) <= 8
}

/// A number that is the same for lengths in which the same honours fit.
fn room(lengths: &[u8]) -> u32 {
    let alike = |length| if (5..=8).contains(&length) { 5 } else { length };
    lengths.iter().fold(1, |key, &length| key << 4 | u32::from(alike(length)))
}

/// Some lengths as one number.
pub(super) fn key(lengths: &[u8]) -> u32 {
    lengths.iter().fold(1, |key, &length| key << 4 | u32::from(length))
}
