//! Finds what a set of hands says about honours, beyond its shapes and its points.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use super::{Expr, Query};
use crate::Result;
use crate::bridge::{Hand, Hands, POINTS, Set, Sets};

/// How many hands of a set are tried before a yardstick is read exactly.
const TRIED: usize = 256;

/// Numbers such as aces or a suit's top honours, each with the hands that have each value.
pub struct Yardsticks {
    query: Query,
    levels: Vec<Vec<(i32, Set)>>,
}

/// A yardstick on which some hands are more limited than others like them.
#[derive(Debug, Clone)]
pub struct Reading {
    /// The yardstick's place.
    pub yardstick: usize,
    /// The values that the hands have, in halves.
    pub values: Vec<i32>,
    /// The values that the others have.
    pub possible: Vec<i32>,
}

impl Yardsticks {
    /// Yardsticks for some numbers, of which the earlier are preferred.
    pub fn new(mut query: Query, numbers: &[Expr]) -> Result<Self> {
        let levels = numbers.iter().map(|number| query.levels(number)).collect::<Result<_>>()?;
        Ok(Self { query, levels })
    }

    /// About how many bytes are in use.
    pub fn bytes(&mut self) -> usize {
        self.query.conditions().bytes()
    }

    /// The readings that best tell `hands` from those of `wider` with the same shapes and points.
    ///
    /// Each is true of every hand, and rules out at least `share` of the others that are left.
    pub fn read(&mut self, hands: &Hands, wider: &Hands, share: f64) -> Result<Vec<Reading>> {
        let sets = &mut self.query.conditions().sets;
        sets.make_room()?;
        let (own, wider, cells) =
            (hands.copy_into(sets), wider.copy_into(sets), cells(sets, hands));
        let mut alike = sets.and(wider, cells);
        if hands.count() as f64 >= sets.count(alike) as f64 * (1.0 - share) {
            return Ok(vec![]);
        }
        let values_in = |sets: &mut Sets, set, levels: &[(i32, Set)]| -> Vec<(i32, Set)> {
            levels.iter().copied().filter(|&(_, level)| sets.meet(set, level)).collect()
        };
        let [ours, others] = [hands, &Hands::new(sets, alike)].map(spread);
        let mut facts = vec![];
        for (yardstick, levels) in self.levels.iter().enumerate() {
            // A few hands are enough to pass over most yardsticks, which would rule out too little.
            let lacked = levels
                .iter()
                .filter(|level| !ours.iter().any(|&hand| sets.contains(level.1, hand)));
            let ruled_out = lacked
                .flat_map(|level| others.iter().filter(|&&hand| sets.contains(level.1, hand)));
            if (ruled_out.count() as f64) < share / 3.0 * TRIED as f64 {
                continue;
            }
            let held = values_in(sets, own, levels);
            if levels.iter().any(|level| !held.contains(level) && sets.meet(alike, level.1)) {
                let set = held.iter().fold(Set::NONE, |all, &(_, level)| sets.or(all, level));
                facts.push((yardstick, held, set));
            }
        }
        let mut readings = vec![];
        loop {
            let enough = sets.count(alike) as f64 * (1.0 - share);
            let left = |fact: &(usize, _, Set)| {
                let left = sets.and(alike, fact.2);
                (sets.count(left), left)
            };
            let best = facts.iter().map(left).zip(&facts).min_by_key(|((count, _), _)| *count);
            let Some(((_, left), (yardstick, held, _))) =
                best.filter(|((count, _), _)| (*count as f64) < enough)
            else {
                return Ok(readings);
            };
            let numbers = |levels: &[(i32, Set)]| levels.iter().map(|level| level.0).collect();
            let possible = numbers(&values_in(sets, alike, &self.levels[*yardstick]));
            readings.push(Reading { yardstick: *yardstick, values: numbers(held), possible });
            alike = left;
        }
    }
}

/// Some hands from all over a set.
fn spread(hands: &Hands) -> Vec<Hand> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(0);
    (0..TRIED).map(|_| hands.get(chance.random_range(0..hands.count()))).collect()
}

/// The hands that have the shape of one of `hands`, and points within that shape's limits.
fn cells(sets: &mut Sets, hands: &Hands) -> Set {
    let limits = |counts: [u64; POINTS]| {
        let mut held = (0..POINTS as i32).filter(|&points| counts[points as usize] > 0);
        held.next().map(|least| (least, held.next_back().unwrap_or(least)))
    };
    let by_shape: Vec<_> = hands.census().into_iter().map(limits).collect();
    let distinct: FxHashSet<_> = by_shape.iter().flatten().copied().collect();
    distinct.into_iter().fold(Set::NONE, |all, (least, most)| {
        let mut own = by_shape.iter();
        let shapes = sets.with_shape(|_| own.next() == Some(&Some((least, most))));
        let cell = sets.with_points(shapes, least, most);
        sets.or(all, cell)
    })
}
