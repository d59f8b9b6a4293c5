//! One set of hands, numbered from 0. Drawing a number draws a hand without bias.

use rustc_hash::FxHashMap;

use super::hand::{HONOURS, shapes, small_cards};
use super::sets::{EMPTY, FULL, Node, key};
use super::{Hand, Measure, Set, Sets};

/// The step of an empty diagram, and that after the last suit.
const NO_HAND: u32 = 0;
const DONE: u32 = 1;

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
        for (shape, node) in shapes().iter().zip(*sets.by_shape(set)) {
            let step = hands.step(sets, node, shape, &mut known);
            total += hands.ways(step);
            hands.by_shape.push((total, step));
        }
        hands
    }

    fn step(
        &mut self,
        sets: &mut Sets,
        node: Node,
        lengths: &[u8],
        known: &mut FxHashMap<(Node, u32), u32>,
    ) -> u32 {
        if sets.weight(node, lengths) == 0 {
            return NO_HAND;
        }
        let Some((&length, rest)) = lengths.split_first() else { return DONE };
        if let Some(&step) = known.get(&(node, key(lengths))) {
            return step;
        }
        let (next, mut total) =
            ({ *sets.children(node) }.map(|n| self.step(sets, n, rest, known)), 0);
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
        let first = self.by_shape[hand.shape()].1;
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
}

/// The least and the most of what the four hands share: high-card points, aces, kings, and the
/// length of each suit from clubs.
pub type Limits = [[i32; 2]; 7];

/// The limits of a hand about which nothing is known.
pub const ANY_HAND: Limits = [[0, 37], [0, 4], [0, 4], [0, 13], [0, 13], [0, 13], [0, 13]];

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
            nodes.push(self.node(lookup(next, &nodes)?));
        }
        Some(self.root(lookup(firsts, &nodes)?))
    }

    /// The limits of a set, unless it is empty.
    pub fn limits(&mut self, set: Set) -> Option<Limits> {
        use super::Feature::{Aces, Kings, Length};
        let of_all = [Measure::hcp(0..4), Measure::of(Aces, 0..4), Measure::of(Kings, 0..4)];
        let measures = of_all.into_iter().chain((0..4).map(|suit| Measure::of(Length, [suit])));
        let ends = |measure: Measure| {
            Some([self.least(set, &measure)?, -self.least(set, &measure.times(-1)?)?])
        };
        measures.map(ends).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

/// What four hands within these limits could not share out, if there is something.
pub fn shortage(limits: &[Limits; 4]) -> Option<&'static str> {
    let shared = ["high-card points", "aces", "kings", "clubs", "diamonds", "hearts", "spades"];
    let is_short = |&(at, total): &(usize, i32)| {
        let sum = |end: usize| limits.iter().map(|hand| hand[at][end]).sum::<i32>();
        !(sum(0)..=sum(1)).contains(&total)
    };
    [40, 4, 4, 13, 13, 13, 13].into_iter().enumerate().find(is_short).map(|(at, _)| shared[at])
}
