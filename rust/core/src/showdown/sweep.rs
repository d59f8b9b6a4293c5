//! Sums over the opposing settings that each own setting beats, with card removal.
//!
//! For one place, go through both players' settings in rank order. An opposing setting adds its
//! mass to the running total of each subset of its hand, and an own setting reads the totals of its
//! subsets (see [`crate::deck::Overlaps`]). To beat a setting in several places at once, halve the
//! ranks of the last place: every own setting of the upper half beats every opposing one of the
//! lower half there, which leaves a problem with one place fewer, and two halves to split in turn.
//!
//! With n settings, r ranks and hands of k cards, p places take O(n 2^k log^(p-1) r) time. The only
//! table is one total for each subset.

use std::array::from_fn;
use std::ops::{Add, AddAssign, Range};

use super::{Rank, Settings};
use crate::deck::{Kind, Overlaps};
use crate::sequence_form::Sequence;
use crate::{Result, Watch};

/// A number that the sweep can run on.
///
/// The caller proves that no sum overflows. To check that here would double the time of a sweep.
pub(super) trait Amount:
    Copy + Default + PartialEq + Send + Sync + Add<Output = Self> + AddAssign
{
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn from_whole(whole: i64) -> Self;
}

impl Amount for f64 {
    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn from_whole(whole: i64) -> Self {
        whole as f64
    }
}

macro_rules! whole_amount {
    ($($whole:ty),*) => {$(
        impl Amount for $whole {
            fn plus(self, other: Self) -> Self {
                if cfg!(debug_assertions) { self + other } else { self.wrapping_add(other) }
            }

            fn times(self, other: Self) -> Self {
                if cfg!(debug_assertions) { self * other } else { self.wrapping_mul(other) }
            }

            fn from_whole(whole: i64) -> Self {
                whole.into()
            }
        }
    )*};
}
whole_amount!(i64, i128);

/// A setting as the sweep sees it, with room for `K` cards and `P` places. It carries all that a
/// pass needs, since rank order jumps about in every other list.
#[derive(Debug, Clone, Copy)]
struct Event<T, const K: usize, const P: usize> {
    /// An opposing setting's mass, or an own setting's sum so far.
    amount: T,
    cards: [Kind; K],
    /// An own event beats an opposing one of a lower rank.
    ranks: [Rank; P],
    /// The setting's place in the caller's list.
    slot: u32,
}

/// The settings of both players in one sweep.
#[derive(Clone, Copy)]
pub(super) struct Sides<'a, T> {
    pub own: &'a [Sequence],
    /// 1 if the own settings take ties, and otherwise 0.
    pub bonus: Rank,
    pub opposing: &'a [Sequence],
    /// The mass of each opposing setting.
    pub masses: &'a [T],
}

/// Adds up opposing masses for own settings, over their hands' common proper subsets.
pub(super) struct Sweep<'a, T, const K: usize, const P: usize> {
    settings: &'a Settings,
    /// All zero between passes.
    totals: Vec<T>,
    /// Where each subset of a hand is among the totals, for hands of any size.
    indices: Vec<u32>,
    spare: Vec<Event<T, K, P>>,
    watch: &'a Watch,
}

impl<'a, T: Amount, const K: usize, const P: usize> Sweep<'a, T, K, P> {
    /// The hands must have at most `K` cards, and the settings at most `P` places.
    pub fn new(settings: &'a Settings, watch: &'a Watch) -> Self {
        let totals = vec![T::default(); settings.overlaps().coefficients.len()];
        let indices = vec![0; (1 << settings.hands().size()) - 1];
        Self { settings, totals, indices, spare: vec![], watch }
    }

    /// For each own setting, the sum over every set S of places of `factors[|S|]` times the mass
    /// that it beats in all of S.
    pub fn sums(&mut self, sides: Sides<'_, T>, factors: &[T]) -> Result<Vec<T>> {
        let (zero, places) = (T::default(), self.settings.places());
        let mut sums = vec![zero; sides.own.len()];
        let (mut own, mut opposing) = (vec![], vec![]);
        for first in 0..places {
            let for_none = if first == 0 { factors[0] } else { zero };
            if for_none == zero && factors[1..=places - first].iter().all(|&factor| factor == zero)
            {
                continue;
            }
            self.list(&mut own, sides.own, first, sides.bonus, |_| zero)?;
            self.list(&mut opposing, sides.opposing, first, 0, |slot| sides.masses[slot])?;
            if [for_none, factors[1]] != [zero; 2] {
                self.pass(first, [for_none, factors[1]], &mut own, &opposing)?;
            }
            for later in 1..1_usize << (places - first - 1) {
                let others = (first + 1..places).filter(|at| later >> (at - first - 1) & 1 == 1);
                let set: Vec<usize> = [first].into_iter().chain(others).collect();
                if factors[set.len()] != zero {
                    if later > 1 {
                        sort([&mut own, &mut opposing], first);
                    }
                    self.count(&set, factors[set.len()], &mut own, &mut opposing)?;
                }
            }
            own.iter().for_each(|event| sums[event.slot as usize] += event.amount);
        }
        Ok(sums)
    }

    /// Makes `events` those of some settings, in order of their ranks in one place.
    fn list(
        &self,
        events: &mut Vec<Event<T, K, P>>,
        settings: &[Sequence],
        place: usize,
        bonus: Rank,
        amount: impl Fn(usize) -> T,
    ) -> Result<()> {
        let rank = |&setting: &Sequence| u32::from(self.settings.ranks(setting)[place]);
        let positions =
            sorted_positions(settings.iter().map(rank).collect(), self.settings.rank_count());
        let blank = Event { amount: T::default(), cards: [0; K], ranks: [0; P], slot: 0 };
        events.resize(settings.len(), blank);
        let (cards, size) = (self.settings.hands().all_cards(), self.settings.hands().size());
        let full: &[[Kind; K]] = cards.as_chunks().0;
        for (slot, (&setting, position)) in settings.iter().zip(positions).enumerate() {
            let (hand, ranks) = (self.settings.hand(setting), self.settings.ranks(setting));
            events[position as usize] = Event {
                amount: amount(slot),
                cards: if size == K {
                    full[hand]
                } else {
                    from_fn(|at| cards[hand * size + at.min(size - 1)])
                },
                ranks: from_fn(|place| ranks[place] + bonus),
                slot: slot as u32,
            };
            self.watch.check()?;
        }
        Ok(())
    }

    /// Credits own events with those that they beat in all of `places`. Both lists come in order of
    /// the first place, and may be left in any.
    fn count(
        &mut self,
        places: &[usize],
        factor: T,
        own: &mut [Event<T, K, P>],
        opposing: &mut [Event<T, K, P>],
    ) -> Result<()> {
        match *places {
            [place] => self.pass(place, [T::default(), factor], own, opposing),
            _ => self.halve(places, 0..self.settings.rank_count() + 1, factor, own, opposing),
        }
    }

    /// [`Self::count`] for events whose last place is within `ranks`.
    fn halve(
        &mut self,
        places: &[usize],
        ranks: Range<usize>,
        factor: T,
        own: &mut [Event<T, K, P>],
        opposing: &mut [Event<T, K, P>],
    ) -> Result<()> {
        if own.is_empty() || opposing.is_empty() || ranks.len() < 2 {
            return Ok(());
        }
        let (&last, others) = places.split_last().expect("several places");
        let middle = ranks.start.midpoint(ranks.end);
        let (own_low, own_high) = self.partition(own, last, middle);
        let (opposing_low, opposing_high) = self.partition(opposing, last, middle);
        self.count(others, factor, own_high, opposing_low)?;
        if others.len() > 1 {
            sort([own_high, opposing_low], others[0]);
        }
        self.halve(places, ranks.start..middle, factor, own_low, opposing_low)?;
        self.halve(places, middle..ranks.end, factor, own_high, opposing_high)
    }

    /// The events below `middle` in one place, and the rest, each in their order.
    fn partition<'e>(
        &mut self,
        events: &'e mut [Event<T, K, P>],
        place: usize,
        middle: usize,
    ) -> (&'e mut [Event<T, K, P>], &'e mut [Event<T, K, P>]) {
        let is_low = |event: &Event<T, K, P>| usize::from(event.ranks[place]) < middle;
        if self.spare.len() < events.len() {
            self.spare.resize(events.len(), events[0]);
        }
        // Writing each event to both sides avoids a branch that cannot be predicted.
        let (spare, mut lows) = (&mut self.spare[..events.len()], 0);
        for at in 0..events.len() {
            let event = events[at];
            (events[lows], spare[at - lows]) = (event, event);
            lows += usize::from(is_low(&event));
        }
        let (low, high) = events.split_at_mut(lows);
        high.copy_from_slice(&spare[..high.len()]);
        (low, high)
    }

    /// One pass in order of a place. Each own event gains the first of `factors` times every
    /// opposing mass, and the second times those that it beats.
    fn pass(
        &mut self,
        place: usize,
        factors: [T; 2],
        own: &mut [Event<T, K, P>],
        opposing: &[Event<T, K, P>],
    ) -> Result<()> {
        let (overlaps, size) = (self.settings.overlaps(), self.settings.hands().size());
        let (sums, watch) = (&mut self.totals[..], self.watch);
        // A constant lets the compiler unroll the inner loops for hands of four.
        match size {
            4 => Totals::new(overlaps, sums, 4, &mut [0; 15])
                .pass(place, factors, own, opposing, watch),
            _ => Totals::new(overlaps, sums, size, &mut self.indices)
                .pass(place, factors, own, opposing, watch),
        }
    }
}

/// Where a stable sort would put each of some ranks, which are below `count`.
///
/// These short loops are faster than one that also makes the events.
fn sorted_positions(mut ranks: Vec<u32>, count: usize) -> Vec<u32> {
    let mut next = vec![0_u32; count + 1];
    ranks.iter().for_each(|&rank| next[rank as usize + 1] += 1);
    (1..next.len()).for_each(|rank| next[rank] += next[rank - 1]);
    for rank in &mut ranks {
        let next = &mut next[*rank as usize];
        (*rank, *next) = (*next, *next + 1);
    }
    ranks
}

fn sort<T, const K: usize, const P: usize>(lists: [&mut [Event<T, K, P>]; 2], place: usize) {
    lists.into_iter().for_each(|events| events.sort_by_key(|event| event.ranks[place]));
}

/// The running totals of one pass. Everything is inlined, so that `size` can be a constant.
struct Totals<'a, T> {
    overlaps: &'a Overlaps,
    sums: &'a mut [T],
    coefficients: &'a [i64],
    /// The tables' length is a power of two, so this mask spares the bounds checks.
    mask: usize,
    size: usize,
    indices: &'a mut [u32],
}

impl<'a, T: Amount> Totals<'a, T> {
    #[inline(always)]
    fn new(overlaps: &'a Overlaps, sums: &'a mut [T], size: usize, indices: &'a mut [u32]) -> Self {
        let mask = sums.len() - 1;
        let (sums, coefficients) = (&mut sums[..=mask], &overlaps.coefficients[..=mask]);
        Self { overlaps, sums, coefficients, mask, size, indices }
    }

    #[inline(always)]
    fn pass<const K: usize, const P: usize>(
        mut self,
        place: usize,
        [for_all, for_beaten]: [T; 2],
        own: &mut [Event<T, K, P>],
        opposing: &[Event<T, K, P>],
        watch: &Watch,
    ) -> Result<()> {
        let Some(lowest) = opposing.first() else { return Ok(()) };
        let (mut added, mut skipped) = (0, 0);
        if for_all == T::default() {
            skipped = own.partition_point(|event| event.ranks[place] <= lowest.ranks[place]);
        } else {
            for event in opposing {
                watch.check()?;
                self.add(&event.cards, event.amount.times(for_all));
            }
        }
        for event in &mut own[skipped..] {
            watch.check()?;
            let is_beaten = |other: &&Event<T, K, P>| other.ranks[place] < event.ranks[place];
            while let Some(beaten) = opposing.get(added).filter(is_beaten) {
                self.add(&beaten.cards, beaten.amount.times(for_beaten));
                added += 1;
                watch.check()?;
            }
            event.amount = event.amount.plus(self.read(&event.cards));
        }
        let touched = if for_all == T::default() { &opposing[..added] } else { opposing };
        if touched.len() * self.indices.len() < self.sums.len() / 4 {
            for event in touched {
                self.clear(&event.cards);
            }
        } else {
            self.sums.fill(T::default());
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, cards: &[Kind], mass: T) {
        self.overlaps.subsets(&cards[..self.size], self.indices);
        for &index in &*self.indices {
            let subset = index as usize & self.mask;
            let part = mass.times(T::from_whole(self.coefficients[subset]));
            self.sums[subset] = self.sums[subset].plus(part);
        }
    }

    #[inline(always)]
    fn read(&mut self, cards: &[Kind]) -> T {
        self.overlaps.subsets(&cards[..self.size], self.indices);
        // Independent partial sums let the additions overlap.
        let mut partial = [T::default(); 4];
        for (at, &index) in self.indices.iter().enumerate() {
            partial[at % 4] = partial[at % 4].plus(self.sums[index as usize & self.mask]);
        }
        partial[0].plus(partial[1]).plus(partial[2].plus(partial[3]))
    }

    #[inline(always)]
    fn clear(&mut self, cards: &[Kind]) {
        self.overlaps.subsets(&cards[..self.size], self.indices);
        for &index in &*self.indices {
            self.sums[index as usize & self.mask] = T::default();
        }
    }
}
