//! Sequences, gathered so that the classes of a block which are set alike are swept together.

use std::ops::Range;

use super::deck::Deck;
use super::ranking::Setting;
use crate::sequence_form::Sequence;

/// Some classes of one block, all with one setting.
#[derive(Debug, Clone)]
pub(super) struct Group {
    pub block: u32,
    pub setting: Setting,
    /// The weight of each of them in a plan: 1 or -1.
    pub sign: i8,
    /// Their places in [`Groups::patterns`].
    pub patterns: Range<u32>,
}

/// Results for groups are listed class by class, one group after another.
#[derive(Debug, Default)]
pub(super) struct Groups {
    pub groups: Vec<Group>,
    pub patterns: Vec<u16>,
}

impl Groups {
    /// Gathers ascending sequences. `on_each` is told where each was, in the order of the results.
    pub fn of(
        deck: &Deck,
        sequences: &[Sequence],
        sign: impl Fn(usize) -> i8,
        mut on_each: impl FnMut(u32),
    ) -> Self {
        let mut all = Self { groups: vec![], patterns: Vec::with_capacity(sequences.len()) };
        let mut played = deck.played(sequences.iter().copied()).zip(0_u32..).peekable();
        let mut members = vec![];
        while let Some(block) = played.peek().map(|(first, _)| first.block) {
            members.clear();
            while let Some((one, slot)) = played.next_if(|(next, _)| next.block == block) {
                members.push(((one.setting, sign(slot as usize)), one.pattern, slot));
            }
            // A stable sort is quick on the long runs that most ways have.
            members.sort_by_key(|member| member.0);
            for alike in members.chunk_by(|one, other| one.0 == other.0) {
                let (first, (setting, sign)) = (all.patterns.len() as u32, alike[0].0);
                all.patterns.extend(alike.iter().map(|member| member.1));
                alike.iter().for_each(|member| on_each(member.2));
                let patterns = first..all.patterns.len() as u32;
                all.groups.push(Group { block, setting, sign, patterns });
            }
        }
        all
    }

    /// Gathers ascending sequences that each have the weight 1.
    pub fn of_way(deck: &Deck, sequences: &[Sequence]) -> Self {
        Self::of(deck, sequences, |_| 1, drop)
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
