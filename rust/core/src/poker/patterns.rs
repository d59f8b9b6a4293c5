//! The ways to give suits to cards of known ranks, up to a renaming of the suits.
//!
//! These depend only on the *shape*: how many cards there are of each rank that is held, from the
//! lowest. Each of those ranks is a *row*.

use std::mem::replace;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{RENAMINGS, SUITS};

/// For each suit, a bit for every row that has a card of it.
pub(super) type Columns = [u8; SUITS];

/// With the joker, so many cards of a suit make a flush.
const FOUR_FLUSH: u32 = 4;

/// The patterns of one shape. Those without four of a suit come first, and those whose long suit
/// has the same rows come together, the shorter ones first.
#[derive(Debug)]
pub(super) struct Patterns {
    /// One way to give the suits for each pattern: that with the columns in ascending order.
    pub columns: Vec<Columns>,
    /// How many ways to give the suits each pattern stands for.
    pub sizes: Vec<u8>,
    /// For each run of patterns that have the same long suit: its rows, and where the run ends.
    runs: Vec<(u8, u16)>,
    places: FxHashMap<Columns, u16>,
}

impl Patterns {
    fn new(mut columns: Vec<Columns>) -> Self {
        columns.iter_mut().for_each(|one| one.sort_unstable());
        columns.sort_by_cached_key(|&one| (long_suit(one).count_ones(), long_suit(one), one));
        columns.dedup();
        let size = |one: &Columns| {
            let alike = one.chunk_by(|a, b| a == b).map(|run| (1..=run.len()).product::<usize>());
            (RENAMINGS / alike.product::<usize>()) as u8
        };
        let (sizes, places) = (columns.iter().map(size), columns.iter().copied().zip(0..));
        let runs = columns.chunk_by(|&a, &b| long_suit(a) == long_suit(b)).scan(0, |end, run| {
            *end += run.len() as u16;
            Some((long_suit(run[0]), *end))
        });
        Self { sizes: sizes.collect(), places: places.collect(), runs: runs.collect(), columns }
    }

    /// The patterns of each holding, with the rows of its flush. The first has none.
    pub fn holdings(&self, has_joker: bool) -> impl Iterator<Item = (u8, Range<u16>)> {
        let is_plain =
            |&(rows, _): &(u8, u16)| rows.count_ones() + u32::from(has_joker) <= FOUR_FLUSH;
        let (plain, flushes) = self.runs.split_at(self.runs.partition_point(is_plain));
        let ends =
            plain.last().map(|&(_, end)| (0, end)).into_iter().chain(flushes.iter().copied());
        ends.scan(0, |first, (rows, end)| Some((rows, replace(first, end)..end)))
    }

    /// The pattern of some columns of this shape.
    pub fn find(&self, mut columns: Columns) -> u16 {
        columns.sort_unstable();
        self.places[&columns]
    }
}

/// The rows of the suit that has at least four cards, or none. Seven cards have at most one.
fn long_suit(columns: Columns) -> u8 {
    columns.into_iter().find(|column| column.count_ones() >= FOUR_FLUSH).unwrap_or(0)
}

/// Every way to choose some suits, as a bit for each.
pub(super) fn suit_sets(size: u8) -> impl Iterator<Item = u8> {
    (0..1_u8 << SUITS).filter(move |suits| suits.count_ones() == u32::from(size))
}

/// The patterns of every shape that has been asked for.
#[derive(Debug, Default)]
pub(super) struct Shapes(FxHashMap<Vec<u8>, Arc<Patterns>>);

impl Shapes {
    pub fn patterns(&mut self, shape: &[u8]) -> Arc<Patterns> {
        if let Some(known) = self.0.get(shape) {
            return known.clone();
        }
        let columns = shape.split_last().map_or(vec![[0; SUITS]], |(&cards, earlier)| {
            let with_row = |columns: Columns, suits: u8| {
                std::array::from_fn(|suit| columns[suit] | (suits >> suit & 1) << earlier.len())
            };
            let shorter = self.patterns(earlier);
            let ways = |&columns| suit_sets(cards).map(move |suits| with_row(columns, suits));
            shorter.columns.iter().flat_map(ways).collect()
        });
        self.0.entry(shape.to_vec()).or_insert(Arc::new(Patterns::new(columns))).clone()
    }
}
