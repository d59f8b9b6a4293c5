//! The least that a measure can be in a set of hands, and some hands that have it.

use std::ops::{Index, Range};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::diagrams::{ANY_LENGTH, FULL, Node, Scale};
use super::hand::HONOURS;
use super::sets::Group;
use super::shapes::{SHAPES, shapes};
use super::{Measure, Set, Sets};

/// A measure, worked out for each shape.
pub(super) struct Gauge {
    pub scale: Scale,
    pub without_honours: [i32; SHAPES],
    /// The least value of any hand of the shape.
    floor: [i32; SHAPES],
}

/// The least value of a measure in a set, and the place of a shape that has it.
#[derive(Clone, Copy)]
pub(super) struct Extreme {
    pub value: i32,
    pub place: usize,
}

/// The measures that have been used, by number, and their extremes.
#[derive(Default)]
pub(super) struct Gauges {
    gauges: IndexMap<Measure, Box<Gauge>, FxBuildHasher>,
    extremes: FxHashMap<(Set, usize), Option<Extreme>>,
    examples: FxHashMap<(Node, Scale, u16, u8), [u8; 4]>,
}

impl Gauges {
    pub fn bytes(&self) -> usize {
        size_of::<Gauge>() * self.gauges.len() + 32 * (self.extremes.len() + self.examples.len())
    }
}

impl Index<usize> for Gauges {
    type Output = Gauge;

    fn index(&self, number: usize) -> &Gauge {
        &self.gauges[number]
    }
}

impl Sets {
    /// The least value of a measure in a set, unless that is empty.
    pub fn least(&mut self, set: Set, measure: &Measure) -> Option<i32> {
        let gauge = self.gauge(measure);
        self.extreme(set, gauge).map(|extreme| extreme.value)
    }

    /// The number of a measure's gauge.
    pub(super) fn gauge(&mut self, measure: &Measure) -> usize {
        self.gauges.gauges.get_index_of(measure).unwrap_or_else(|| {
            let scale = self.diagrams.scale(measure);
            let without_honours = std::array::from_fn(|at| measure.of_shape(shapes()[at]));
            let floor = std::array::from_fn(|at| {
                let honours = self.diagrams.least(FULL, scale, &shapes()[at]);
                without_honours[at] + honours.expect("some hand has each shape")
            });
            self.gauges
                .gauges
                .insert_full(*measure, Box::new(Gauge { scale, without_honours, floor }))
                .0
        })
    }

    pub(super) fn extreme(&mut self, set: Set, gauge: usize) -> Option<Extreme> {
        if let Some(&extreme) = self.gauges.extremes.get(&(set, gauge)) {
            return extreme;
        }
        let extreme = self.search(set, gauge, i32::MIN..i32::MAX, |_, _| None);
        *self.gauges.extremes.entry((set, gauge)).or_insert(extreme)
    }

    /// The honours of one of several unlike hands of a set, which are the least of their shape.
    pub(super) fn example(&mut self, set: Set, gauge: usize, place: usize, number: u8) -> [u8; 4] {
        let (node, scale) = (self.diagram(set, place), self.gauges[gauge].scale);
        // The first two put the honours in the last suits and in the first. The rest scatter them.
        let mut scatter = 7 * usize::from(number);
        let order = |attempt| match number {
            0 => attempt,
            1 => HONOURS - 1 - attempt,
            _ => {
                scatter = (5 * scatter + 11) % HONOURS;
                scatter
            }
        };
        let find = || self.diagrams.cheapest(node, scale, &shapes()[place], order);
        *self.gauges.examples.entry((node, scale, place as u16, number)).or_insert_with(find)
    }

    /// The extreme, if its value is within some bounds, of which the lower is known to hold.
    ///
    /// `narrower` may give a shape a smaller diagram than it has in the set.
    pub(super) fn search(
        &mut self,
        set: Set,
        gauge: usize,
        bounds: Range<i32>,
        mut narrower: impl FnMut(&mut Self, usize) -> Option<Node>,
    ) -> Option<Extreme> {
        let (scale, mut best) = (self.gauges[gauge].scale, Extreme { value: bounds.end, place: 0 });
        for group in 0..self.groups(set).len() {
            let Group { node, shapes: own } = self.groups(set)[group];
            let Some(honours) = self.diagrams.least(node, scale, &[ANY_LENGTH; 4]) else {
                continue;
            };
            // One bound ignores the lengths, and the other the diagram. Few shapes get past both.
            let bound =
                |own: &Gauge, at: usize| own.floor[at].max(own.without_honours[at] + honours);
            let lowest = own.places().map(|at| bound(&self.gauges[gauge], at)).min();
            let lowest = lowest.expect("a group has a shape");
            for most in [lowest, i32::MAX] {
                for place in own.flat_first() {
                    if best.value <= lowest.max(bounds.start) {
                        break;
                    }
                    let better = |sets: &mut Self, node| {
                        let honours = sets.diagrams.least(node, scale, &shapes()[place])?;
                        let value = sets.gauges[gauge].without_honours[place] + honours;
                        (value < best.value).then_some(Extreme { value, place })
                    };
                    if bound(&self.gauges[gauge], place) <= most.min(best.value - 1)
                        && let Some(wide) = better(self, node)
                    {
                        best = narrower(self, place)
                            .map_or(Some(wide), |own| better(self, own))
                            .unwrap_or(best);
                    }
                }
            }
            if best.value <= bounds.start {
                break;
            }
        }
        (best.value < bounds.end).then_some(best)
    }
}
