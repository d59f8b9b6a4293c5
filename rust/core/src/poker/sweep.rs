//! The order in which to count the opposing hands that each own setting beats.
//!
//! For one place, go through both players' groups in order of strength. An opposing group is added
//! to the [totals](super::subsets), and an own one reads them. For both places at once, cut the lows
//! in two: every own low above the cut beats every opposing one below it, which leaves a pass over
//! the highs, and two halves to cut in turn.

use std::ops::Range;

use super::groups::Group;
use super::ranking::LOWS;
use crate::threads::{both, in_parallel, threads};
use crate::{Result, Watch};

/// Beside its classes, a group costs about as much as this many more.
const CLASSES_A_GROUP: usize = 20;
const READS_A_REPORT: usize = 1 << 8;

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

/// What a pass does next.
pub(super) enum Step<'a> {
    /// An opposing group is to be added to the totals.
    Add(&'a Group),
    /// The own group at this place is to read them.
    Read(usize, &'a Group),
}

/// A group's strength, its place and its low, in that order of significance, which sorts quickly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Event(u64);

impl Event {
    fn new(strength: u32, group: usize, low: u8) -> Self {
        Self(u64::from(strength) << 39 | (group as u64) << 7 | u64::from(low))
    }

    fn beats(self, other: Self) -> bool {
        self.0 >> 39 > other.0 >> 39
    }

    fn group(self) -> usize {
        (self.0 >> 7) as u32 as usize
    }

    fn low(self) -> usize {
        self.0 as usize % (1 << 7)
    }
}

/// Own events and opposing ones, each in order of strength.
type Events = [Vec<Event>; 2];

/// A pass, which begins with totals that count no hands.
pub(super) struct Pass<'a> {
    events: [&'a [Event]; 2],
    groups: [&'a [Group]; 2],
    watch: &'a Watch,
}

impl<'a> Pass<'a> {
    pub fn walk(&self, mut take: impl FnMut(Step<'a>)) -> Result<()> {
        let ([own, opposing], watch) = (self.groups, self.watch);
        let mut waiting = self.events[1].iter().peekable();
        for events in self.events[0].chunks(READS_A_REPORT) {
            for event in events {
                while let Some(beaten) = waiting.next_if(|&&next| event.beats(next)) {
                    take(Step::Add(&opposing[beaten.group()]));
                    watch.check()?;
                }
                take(Step::Read(event.group(), &own[event.group()]));
            }
            watch.advance(events.len())?;
        }
        Ok(())
    }
}

/// Runs passes, over which an own group reads each opposing one as often as that counts for it.
///
/// `bonus` is 1 if the own settings take ties, and otherwise 0.
pub(super) fn sweep(
    count: Count,
    groups: [&[Group]; 2],
    bonus: u8,
    watch: &Watch,
    run: impl Fn(&Pass) -> Result<()> + Sync + Send,
) -> Result<()> {
    let by_high = || events(groups, bonus, |group| group.setting.high);
    let by_low = || events(groups, bonus, |group| group.setting.low.into());
    let lists = match count {
        Count::Hands => vec![events(groups, 1, |_| 0)],
        Count::Places => <[Events; 2]>::from(both(16 * groups[0].len(), by_high, by_low)).into(),
        Count::Both => {
            let mut lists = vec![];
            cut(by_high(), 0..LOWS + 1, &work_below_each_low(groups, bonus), &mut lists);
            lists
        }
    };
    // With threads to spare, each takes a part of a list's own events.
    let (parts, mut passes) = ((threads() / lists.len().max(1)).max(1), vec![]);
    for [own, opposing] in &lists {
        let is_idle = |event: &Event| opposing.first().is_none_or(|&weakest| !event.beats(weakest));
        let own = &own[own.partition_point(is_idle)..];
        let parts = own.chunks(own.len().div_ceil(parts).max(1));
        passes.extend(parts.map(|own| Pass { events: [own, opposing], groups, watch }));
    }
    watch.begin(passes.iter().map(|pass| pass.events[0].len()).sum());
    in_parallel(&passes, run).map(drop)
}

fn events([own, opposing]: [&[Group]; 2], bonus: u8, strength: impl Fn(&Group) -> u32) -> Events {
    [(own, bonus), (opposing, 0)].map(|(groups, bonus)| {
        let event = |(at, group): (usize, &Group)| {
            Event::new(strength(group) + u32::from(bonus), at, group.setting.low + bonus)
        };
        let mut events: Vec<_> = groups.iter().enumerate().map(event).collect();
        events.sort_unstable();
        events
    })
}

fn work_below_each_low([own, opposing]: [&[Group]; 2], bonus: u8) -> [usize; LOWS + 2] {
    let mut work = [0; LOWS + 2];
    for (groups, bonus) in [(own, bonus), (opposing, 0)] {
        for group in groups {
            work[usize::from(group.setting.low + bonus) + 1] +=
                group.patterns.len() + CLASSES_A_GROUP;
        }
    }
    (1..work.len()).for_each(|low| work[low] += work[low - 1]);
    work
}

/// Adds lists in which each own event meets just once every opposing one that has a weaker low.
///
/// All the events have their lows in `lows`. Each cut halves the work.
fn cut(events: Events, lows: Range<usize>, work_below: &[usize], lists: &mut Vec<Events>) {
    let half = work_below[lows.start].midpoint(work_below[lows.end]);
    let middle = (lows.start + 1..lows.end).min_by_key(|&low| work_below[low].abs_diff(half));
    let Some(middle) = middle.filter(|_| events.iter().all(|side| !side.is_empty())) else {
        return;
    };
    let [(own_below, own_above), (opposing_below, opposing_above)]: [(Vec<_>, Vec<_>); 2] =
        events.map(|side| side.into_iter().partition(|event| event.low() < middle));
    lists.push([own_above.clone(), opposing_below.clone()]);
    cut([own_below, opposing_below], lows.start..middle, work_below, lists);
    cut([own_above, opposing_above], middle..lows.end, work_below, lists);
}
