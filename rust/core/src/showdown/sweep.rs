//! Sums over the opposing settings that each own setting beats, with card removal.
//!
//! For one place, go through both players' settings in rank order. An opposing setting adds its
//! mass to the running total of each subset of its hand, and an own setting reads the totals of its
//! subsets (see [`crate::deck::Overlaps`]). To beat a setting in several places at once, halve the ranks of the
//! last place: every own setting of the upper half beats every opposing one of the lower half
//! there, which leaves a problem with one place fewer, and the two halves to be split in turn.
//!
//! With n settings, r ranks and hands of k cards, p places take O(n 2^k log^(p-1) r) time. The only
//! table is one total for each subset.

use std::ops::{Add, AddAssign, Range};

use prefetch_index::prefetch_index;

use super::{MOST_PLACES, Rank, Settings};
use crate::{Result, Watch};

/// Rank order jumps about in memory, so an event's data is fetched this long before its turn.
const FETCHED_AHEAD: usize = 16;

/// A number that the sweep can run on.
pub(super) trait Amount:
    Copy + Default + PartialEq + Send + Sync + Add<Output = Self> + AddAssign
{
    fn times(self, coefficient: i64) -> Self;
}

impl Amount for f64 {
    fn times(self, coefficient: i64) -> Self {
        self * coefficient as f64
    }
}

impl Amount for i64 {
    fn times(self, coefficient: i64) -> Self {
        self * coefficient
    }
}

impl Amount for i128 {
    /// The caller keeps masses small enough. Checking that here would double the time of a sweep.
    fn times(self, coefficient: i64) -> Self {
        debug_assert!(self.checked_mul(coefficient.into()).is_some());
        self.wrapping_mul(coefficient.into())
    }
}

/// A setting as the sweep sees it. An own event beats an opposing one of a lower rank.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Event {
    pub hand: u32,
    /// The place of its mass, or of its sum.
    pub slot: u32,
    pub ranks: [Rank; MOST_PLACES],
}

/// Adds up masses of opposing events for own events, over their hands' common proper subsets.
pub(super) struct Sweep<'a, T> {
    settings: &'a Settings,
    /// Every rank is less than this.
    rank_limit: usize,
    /// All zero between passes.
    totals: Vec<T>,
    sums: &'a mut [T],
    watch: &'a Watch,
}

impl<'a, T: Amount> Sweep<'a, T> {
    pub fn new(settings: &'a Settings, sums: &'a mut [T], watch: &'a Watch) -> Self {
        let totals = vec![T::default(); settings.overlaps().coefficients.len()];
        Self { settings, rank_limit: settings.rank_count() + 1, totals, sums, watch }
    }

    /// Adds to each own sum the masses of the opposing events that it beats in all of `places`.
    pub fn count(
        &mut self,
        places: &[usize],
        own: &[Event],
        opposing: &[Event],
        masses: &[T],
    ) -> Result<()> {
        match places.first() {
            None => self.count_all(own, opposing, masses),
            Some(&first) => {
                let [own, opposing] = [own, opposing].map(|events| self.sorted(events, first));
                self.count_sorted(places, &own, &opposing, masses)
            }
        }
    }

    /// [`Self::count`] for no place, in which only hands matter. Events come in order of hand.
    fn count_all(&mut self, own: &[Event], opposing: &[Event], masses: &[T]) -> Result<()> {
        // Where the masses are a change of plan, they cancel within each hand.
        let (hands, masses): (Vec<Event>, Vec<T>) = (opposing.chunk_by(|a, b| a.hand == b.hand))
            .map(|same| {
                (same[0], same.iter().fold(T::default(), |m, e| m + masses[e.slot as usize]))
            })
            .filter(|&(_, mass)| mass != T::default())
            .zip(0..)
            .map(|((event, mass), slot)| (Event { slot, ..event }, mass))
            .unzip();
        self.pass(own, &hands, &masses, |_, _| true)
    }

    /// A counting sort, which keeps the hands of one rank in their order in memory.
    fn sorted(&self, events: &[Event], place: usize) -> Vec<Event> {
        let mut next = vec![0_u32; self.rank_limit + 1];
        events.iter().for_each(|event| next[usize::from(event.ranks[place]) + 1] += 1);
        (1..next.len()).for_each(|rank| next[rank] += next[rank - 1]);
        let mut sorted = vec![Event::default(); events.len()];
        for event in events {
            let next = &mut next[usize::from(event.ranks[place])];
            sorted[*next as usize] = *event;
            *next += 1;
        }
        sorted
    }

    /// [`Self::count`] for events in order of the first place.
    fn count_sorted(
        &mut self,
        places: &[usize],
        own: &[Event],
        opposing: &[Event],
        masses: &[T],
    ) -> Result<()> {
        match *places {
            [place] => self.pass(own, opposing, masses, |a, b| a.ranks[place] > b.ranks[place]),
            _ => self.halve(places, 0..self.rank_limit, own, opposing, masses),
        }
    }

    /// [`Self::count_sorted`] for events whose last place is within `ranks`.
    fn halve(
        &mut self,
        places: &[usize],
        ranks: Range<usize>,
        own: &[Event],
        opposing: &[Event],
        masses: &[T],
    ) -> Result<()> {
        if own.is_empty() || opposing.is_empty() || ranks.len() < 2 {
            return Ok(());
        }
        let (&last, others) = places.split_last().expect("several places");
        let middle = ranks.start.midpoint(ranks.end);
        let [own_low, own_high] = partition(own, last, middle);
        let [opposing_low, opposing_high] = partition(opposing, last, middle);
        self.count_sorted(others, &own_high, &opposing_low, masses)?;
        self.halve(places, ranks.start..middle, &own_low, &opposing_low, masses)?;
        self.halve(places, middle..ranks.end, &own_high, &opposing_high, masses)
    }

    /// One pass, in which each own event beats a prefix of the opposing ones that never shrinks.
    fn pass(
        &mut self,
        own: &[Event],
        opposing: &[Event],
        masses: &[T],
        beats: impl Fn(&Event, &Event) -> bool,
    ) -> Result<()> {
        // A constant lets the compiler unroll the inner loops for hands of four.
        match self.settings.hands().size() {
            4 => self.pass_with(4, &mut [0; 15], own, opposing, masses, beats),
            size => {
                let indices = &mut vec![0; (1 << size) - 1];
                self.pass_with(size, indices, own, opposing, masses, beats)
            }
        }
    }

    #[inline(always)]
    fn pass_with(
        &mut self,
        size: usize,
        indices: &mut [u32],
        own: &[Event],
        opposing: &[Event],
        masses: &[T],
        beats: impl Fn(&Event, &Event) -> bool,
    ) -> Result<()> {
        let Some(lowest) = opposing.first() else { return Ok(()) };
        let own = &own[own.partition_point(|event| !beats(event, lowest))..];
        // The tables' length is a power of two, so this mask spares the bounds checks.
        let mask = self.totals.len() - 1;
        let totals = &mut self.totals[..=mask];
        let (overlaps, all_cards) = (self.settings.overlaps(), self.settings.hands().all_cards());
        let coefficients = &overlaps.coefficients[..=mask];
        let cards = |event: &Event| &all_cards[event.hand as usize * size..][..size];
        let fetch = |events: &[Event], now: usize, amounts: &[T]| {
            if let Some(event) = events.get(now + FETCHED_AHEAD) {
                prefetch_index(all_cards, event.hand as usize * size);
                prefetch_index(amounts, event.slot as usize);
            }
        };
        let mut added = 0;
        for (now, event) in own.iter().enumerate() {
            self.watch.check()?;
            while let Some(beaten) = opposing.get(added).filter(|other| beats(event, other)) {
                self.watch.check()?;
                fetch(opposing, added, masses);
                overlaps.subsets(cards(beaten), indices);
                let mass = masses[beaten.slot as usize];
                for subset in indices.iter().map(|&index| index as usize & mask) {
                    totals[subset] += mass.times(coefficients[subset]);
                }
                added += 1;
            }
            fetch(own, now, self.sums);
            overlaps.subsets(cards(event), indices);
            // Independent partial sums let the additions overlap.
            let mut partial = [T::default(); 4];
            for (at, &index) in indices.iter().enumerate() {
                partial[at % 4] += totals[index as usize & mask];
            }
            self.sums[event.slot as usize] += (partial[0] + partial[1]) + (partial[2] + partial[3]);
        }
        if added * indices.len() < totals.len() / 4 {
            for event in &opposing[..added] {
                overlaps.subsets(cards(event), indices);
                indices.iter().for_each(|&index| totals[index as usize] = T::default());
            }
        } else {
            totals.fill(T::default());
        }
        Ok(())
    }
}

/// The events below `middle` in one place, and the rest, each in their order.
fn partition(events: &[Event], place: usize, middle: usize) -> [Vec<Event>; 2] {
    // Writing each event to both sides avoids a branch that cannot be predicted.
    let (mut low, mut high) = (events.to_vec(), events.to_vec());
    let mut lows = 0;
    for (index, event) in events.iter().enumerate() {
        low[lows] = *event;
        high[index - lows] = *event;
        lows += usize::from(usize::from(event.ranks[place]) < middle);
    }
    low.truncate(lows);
    high.truncate(events.len() - lows);
    [low, high]
}
