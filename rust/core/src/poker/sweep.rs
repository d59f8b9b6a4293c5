//! Counts the opposing hands that each own setting beats, with every card removed.
//!
//! For one place, go through both players' groups in order of strength. An opposing group is added
//! to the [totals](super::subsets), and an own one reads them. For both places at once, cut the lows
//! in two: every own low above the cut beats every opposing one below it, which leaves a pass over
//! the highs, and two halves to cut in turn.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::deck::Deck;
use super::groups::{Group, Groups};
use super::ranking::LOWS;
use crate::threads::{in_parallel, threads};
use crate::{Result, Watch};

/// Beside its classes, a group costs about as much as this many more.
const CLASSES_A_GROUP: usize = 20;

/// What is counted for one own hand, over all the hands that the opponent can have beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    /// Those hands.
    Hands,
    /// The highs that it wins, and the lows.
    Places,
    /// The hands against which it wins both.
    Both,
}

/// A group in a pass. An own event beats an opposing one of less strength.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    strength: u32,
    group: u32,
    low: u8,
}

/// The own and the opposing events of one pass, each in order of strength.
type Pass = [Vec<Event>; 2];

/// The groups of both players.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub deck: &'a Deck,
    pub own: &'a Groups,
    /// 1 if the own settings take ties, and otherwise 0.
    pub bonus: u8,
    pub opposing: &'a Groups,
}

impl Sweep<'_> {
    /// The count for each own class, where an opposing hand counts with the sign of its group.
    pub fn count(&self, count: Count, watch: &Watch) -> Result<Vec<i32>> {
        let by_high = || self.pass(self.bonus, |group| group.setting.high);
        let passes = match count {
            Count::Hands => vec![self.pass(1, |_| 0)],
            Count::Places => {
                vec![by_high(), self.pass(self.bonus, |group| group.setting.low.into())]
            }
            Count::Both => {
                let mut passes = vec![];
                cut(by_high(), 0..LOWS + 1, &self.work_below_each_low(), &mut passes);
                passes
            }
        };
        // With threads to spare, each takes a part of a pass's own events.
        let parts = (threads() / passes.len().max(1)).max(1);
        let tasks = passes.iter().flat_map(|[own, opposing]| {
            own.chunks(own.len().div_ceil(parts).max(1)).map(move |own| (own, &opposing[..]))
        });
        let tasks: Vec<_> = tasks.collect();
        watch.begin(tasks.iter().map(|(own, _)| own.len()).sum());
        let mut counts = vec![0; self.own.len()];
        let sums: Vec<_> = self.own.parts(&mut counts).map(Mutex::new).collect();
        in_parallel(&tasks, |&(own, opposing)| self.run(own, opposing, &sums, watch))?;
        drop(sums);
        Ok(counts)
    }

    fn pass(&self, bonus: u8, strength: impl Fn(&Group) -> u32) -> Pass {
        [(self.own, bonus), (self.opposing, 0)].map(|(side, bonus)| {
            let event = |(at, group): (u32, &Group)| Event {
                strength: strength(group) + u32::from(bonus),
                group: at,
                low: group.setting.low + bonus,
            };
            let mut events: Vec<_> = (0..).zip(&side.groups).map(event).collect();
            events.sort_unstable();
            events
        })
    }

    fn work_below_each_low(&self) -> [usize; LOWS + 2] {
        let mut work = [0; LOWS + 2];
        for (side, bonus) in [(self.own, self.bonus), (self.opposing, 0)] {
            for group in &side.groups {
                work[usize::from(group.setting.low + bonus) + 1] +=
                    group.patterns.len() + CLASSES_A_GROUP;
            }
        }
        (1..work.len()).for_each(|low| work[low] += work[low - 1]);
        work
    }

    fn run(
        &self,
        own: &[Event],
        opposing: &[Event],
        sums: &[Mutex<&mut [i32]>],
        watch: &Watch,
    ) -> Result<()> {
        let Some(weakest) = opposing.first() else { return watch.advance(own.len()) };
        let (idle, own) = own.split_at(own.partition_point(|e| e.strength <= weakest.strength));
        watch.advance(idle.len())?;
        let mut opposing = opposing.iter().peekable();
        self.deck.subsets().with_totals(|totals| {
            for events in own.chunks(1 << 8) {
                for event in events {
                    while let Some(beaten) = opposing.next_if(|e| e.strength < event.strength) {
                        let group = &self.opposing.groups[beaten.group as usize];
                        totals.add(group.block, self.opposing.classes(group), group.sign.into());
                        watch.check()?;
                    }
                    let (group, sums) = (event.group as usize, &sums[event.group as usize]);
                    let (group, mut sums) = (
                        &self.own.groups[group],
                        sums.lock().unwrap_or_else(PoisonError::into_inner),
                    );
                    totals.read(group.block, self.own.classes(group), &mut sums);
                }
                watch.advance(events.len())?;
            }
            Ok(())
        })
    }
}

/// Adds passes in which each own event meets just once every opposing one that has a weaker low.
///
/// All the events have their lows in `lows`. Each cut halves the work.
fn cut(events: Pass, lows: Range<usize>, work_below: &[usize], passes: &mut Vec<Pass>) {
    let half = work_below[lows.start].midpoint(work_below[lows.end]);
    let middle = (lows.start + 1..lows.end).min_by_key(|&low| work_below[low].abs_diff(half));
    let Some(middle) = middle.filter(|_| events.iter().all(|side| !side.is_empty())) else {
        return;
    };
    let [(own_below, own_above), (opposing_below, opposing_above)]: [(Vec<_>, Vec<_>); 2] =
        events.map(|side| side.into_iter().partition(|event| usize::from(event.low) < middle));
    passes.push([own_above.clone(), opposing_below.clone()]);
    cut([own_below, opposing_below], lows.start..middle, work_below, passes);
    cut([own_above, opposing_above], middle..lows.end, work_below, passes);
}
