//! One set of hands, numbered from 0. Drawing a number draws a hand without bias.

use rustc_hash::FxHashMap;

use super::diagrams::{Diagrams, EMPTY, FULL, Node, key};
use super::hand::{HONOURS, small_cards};
use super::shapes::{place_of, shapes};
use super::{Hand, Measure, Set, Sets};

/// The step of an empty diagram, and that after the last suit.
const NO_HAND: u32 = 0;
const DONE: u32 = 1;

/// A hand has fewer high-card points than this.
pub const POINTS: usize = 38;

/// A set that needs no [`Sets`].
#[derive(Debug, Clone)]
pub struct Hands {
    /// For each shape, the hands up to its last, and its first step.
    by_shape: Vec<(u64, u32)>,
    steps: Vec<Step>,
}

/// The choice of honours in one suit.
#[derive(Debug, Clone)]
struct Step {
    /// The ways to finish the hand with these honours or earlier ones.
    ends: [u64; HONOURS],
    next: [u32; HONOURS],
}

impl Hands {
    /// Copies a set.
    pub fn new(sets: &mut Sets, set: Set) -> Self {
        let ends = [0, 1].map(|ways| Step { ends: [ways; HONOURS], next: [NO_HAND; HONOURS] });
        let mut hands = Self { by_shape: vec![], steps: ends.into() };
        let (mut known, mut total) = (FxHashMap::default(), 0);
        for (shape, node) in shapes().iter().zip(sets.by_shape(set)) {
            let step = hands.step(&mut sets.diagrams, node, shape, &mut known);
            total += hands.ways(step);
            hands.by_shape.push((total, step));
        }
        hands
    }

    fn step(
        &mut self,
        diagrams: &mut Diagrams,
        node: Node,
        lengths: &[u8],
        known: &mut FxHashMap<(Node, u32), u32>,
    ) -> u32 {
        if diagrams.weight(node, lengths) == 0 {
            return NO_HAND;
        }
        let Some((&length, rest)) = lengths.split_first() else { return DONE };
        if let Some(&step) = known.get(&(node, key(lengths))) {
            return step;
        }
        let (next, mut total) =
            ({ *diagrams.children(node) }.map(|n| self.step(diagrams, n, rest, known)), 0);
        let ends = std::array::from_fn(|honours| {
            total += small_cards(length, honours).len() as u64 * self.ways(next[honours]);
            total
        });
        self.steps.push(Step { ends, next });
        *known.entry((node, key(lengths))).or_insert(self.steps.len() as u32 - 1)
    }

    /// The same hands as a set.
    pub fn copy_into(&self, sets: &mut Sets) -> Set {
        sets.read_words(&self.to_words()).expect("the words are a set's own")
    }

    /// The set as numbers: each shape's first step, and then where each further step leads.
    pub fn to_words(&self) -> Vec<u32> {
        let firsts = self.by_shape.iter().map(|&(_, step)| step);
        firsts.chain(self.steps[2..].iter().flat_map(|step| step.next)).collect()
    }

    fn ways(&self, step: u32) -> u64 {
        self.steps[step as usize].ends[HONOURS - 1]
    }

    /// The number of hands.
    pub fn count(&self) -> u64 {
        self.by_shape.last().map_or(0, |&(total, _)| total)
    }

    /// Whether a whole hand is in the set.
    #[inline]
    pub fn contains(&self, hand: Hand) -> bool {
        let first = self.by_shape[place_of(hand.shape())].1;
        (0..4).fold(first, |step, suit| self.steps[step as usize].next[hand.honours(suit)]) == DONE
    }

    /// The hand with a number below [`Self::count`].
    pub fn get(&self, number: u64) -> Hand {
        let at = self.by_shape.partition_point(|&(end, _)| end <= number);
        let (end, mut step) = self.by_shape[at];
        let (mut rest, mut cards) = (number + self.ways(step) - end, 0);
        for (suit, &length) in shapes()[at].iter().enumerate() {
            let Step { ends, next } = &self.steps[step as usize];
            let honours = ends.partition_point(|&end| end <= rest);
            rest -= honours.checked_sub(1).map_or(0, |before| ends[before]);
            let small = small_cards(length, honours);
            let holding =
                (honours as u64) << 8 | u64::from(small[(rest % small.len() as u64) as usize]);
            cards |= holding << (16 * suit);
            (rest, step) = (rest / small.len() as u64, next[honours]);
        }
        Hand(cards)
    }

    /// For each shape, the number of hands with each count of high-card points.
    pub fn census(&self) -> Vec<[u64; POINTS]> {
        let mut counts = vec![[0; POINTS]; self.steps.len()];
        counts[DONE as usize][0] = 1;
        let points = Measure::hcp(0..1).of_honours(0, 0);
        // A step comes after those that it leads to.
        for (at, Step { ends, next }) in self.steps.iter().enumerate().skip(2) {
            let (done, own) = counts.split_at_mut(at);
            for honours in (0..HONOURS).filter(|&honours| next[honours] != NO_HAND) {
                let ways = ends[honours] - honours.checked_sub(1).map_or(0, |before| ends[before]);
                let small = ways / self.ways(next[honours]);
                let raised = own[0][points[honours] as usize..].iter_mut();
                raised.zip(&done[next[honours] as usize]).for_each(|(sum, n)| *sum += small * n);
            }
        }
        self.by_shape.iter().map(|&(_, step)| counts[step as usize]).collect()
    }
}

impl Sets {
    /// The set for which [`Hands::to_words`] gave these numbers, or none if it cannot have.
    pub fn read_words(&mut self, words: &[u32]) -> Option<Set> {
        fn lookup<const N: usize>(steps: &[u32; N], nodes: &[Node]) -> Option<[Node; N]> {
            let is_known = steps.iter().all(|&step| (step as usize) < nodes.len());
            is_known.then(|| steps.map(|step| nodes[step as usize]))
        }
        // A step comes after those that it leads to.
        let (firsts, steps) = words.split_first_chunk()?;
        let mut nodes = vec![EMPTY, FULL];
        for next in steps.as_chunks().0 {
            nodes.push(self.diagrams.node(lookup(next, &nodes)?));
        }
        Some(self.with_diagrams(lookup(firsts, &nodes)?))
    }
}
