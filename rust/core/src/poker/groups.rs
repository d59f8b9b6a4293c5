//! Sequences, gathered so that the classes of a holding which are set alike are swept together.

use std::ops::Range;

use super::MOST_SETTINGS;
use super::deck::Deck;
use super::ranking::Setting;
use crate::sequence_form::Sequence;

/// Some classes of one holding, all with one setting.
#[derive(Debug, Clone)]
pub(super) struct Group {
    pub block: u32,
    pub setting: Setting,
    /// How many times each class counts. Where only ranks are removed, the number of hands.
    pub weight: i32,
    /// The places of the classes in [`Groups::patterns`]. Where only ranks are removed, none.
    pub patterns: Range<u32>,
}

/// Results for groups are listed class by class, one group after another.
#[derive(Debug, Default)]
pub(super) struct Groups {
    pub groups: Vec<Group>,
    pub patterns: Vec<u16>,
}

impl Groups {
    /// Gathers ascending sequences, of which some count `-1` times. `on_each` is told their places
    /// in the list, in the order of the results.
    pub fn of(
        deck: &Deck,
        sequences: &[Sequence],
        is_negative: impl Fn(usize) -> bool,
        mut on_each: impl FnMut(u32),
    ) -> Self {
        let mut all = Self { groups: vec![], patterns: Vec::with_capacity(sequences.len()) };
        let mut buckets: [Vec<(u16, u32)>; 2 * MOST_SETTINGS] = std::array::from_fn(|_| vec![]);
        let mut slots = 0..;
        for (holding, sequences) in deck.by_holding(sequences) {
            let mut used = 0_u64;
            for (&sequence, slot) in sequences.iter().zip(&mut slots) {
                let (class, setting) = holding.class_and_setting(sequence);
                let bucket = 2 * setting + usize::from(is_negative(slot as usize));
                buckets[bucket].push((holding.patterns.start + class as u16, slot));
                used |= 1 << bucket;
            }
            while let Some(bucket) = used.checked_ilog2().map(|bit| bit as usize) {
                used ^= 1 << bucket;
                let first = all.patterns.len() as u32;
                all.patterns.extend(buckets[bucket].iter().map(|member| member.0));
                buckets[bucket].drain(..).for_each(|member| on_each(member.1));
                all.groups.push(Group {
                    block: holding.block,
                    setting: deck.settings_of(holding)[bucket / 2],
                    weight: if bucket % 2 == 0 { 1 } else { -1 },
                    patterns: first..all.patterns.len() as u32,
                });
            }
        }
        all
    }

    /// Gathers ascending sequences that each have the weight 1.
    pub fn of_way(deck: &Deck, sequences: &[Sequence]) -> Self {
        Self::of(deck, sequences, |_| false, drop)
    }

    pub fn classes(&self, group: &Group) -> &[u16] {
        &self.patterns[group.patterns.start as usize..group.patterns.end as usize]
    }

    /// The number of results.
    pub fn len(&self) -> usize {
        self.groups.iter().map(|group| group.patterns.len()).sum()
    }

    /// Cuts a list of results into each group's.
    pub fn parts<'a, T>(&self, mut results: &'a mut [T]) -> impl Iterator<Item = &'a mut [T]> {
        self.groups.iter().map_while(move |group| results.split_off_mut(..group.patterns.len()))
    }
}
