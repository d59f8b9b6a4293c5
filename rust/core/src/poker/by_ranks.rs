//! Counts in which cards are removed by rank only.
//!
//! The hands of an opposing group are taken to be spread evenly over its block. That is exact for a
//! group that is a whole block, and otherwise a close estimate. All the hands of an own block then
//! have the same count, and a set of ranks needs only one total.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::deck::{Deck, Holding};
use super::game::{PaiGowPoker, to_float};
use super::groups::Group;
use super::subsets::{COLOURINGS, MANY_BLOCKS};
use super::sweep::{Count, Step, sweep};
use super::{MOST_SETTINGS, Setting};
use crate::sequence_form::{Plan, Player, Sequence, check_sequences};
use crate::{IBig, RBig, Result, Watch};

/// Settings of holdings, in ascending order of the blocks. Those that are alike make one group.
#[derive(Default)]
pub(super) struct RankGroups {
    pub groups: Vec<Group>,
    /// Where the groups of the latest block begin.
    latest: usize,
}

impl RankGroups {
    /// Puts so many hands in a group, and returns its place.
    pub fn add(&mut self, block: u32, setting: Setting, hands: i32) -> usize {
        if self.groups.last().is_some_and(|last| last.block != block) {
            self.latest = self.groups.len();
        }
        // The settings that holdings share are those without a flush, which come first.
        let mut early = self.groups[self.latest..].iter().take(MOST_SETTINGS);
        let at = early.position(|group| group.setting == setting).map(|at| self.latest + at);
        let at = at.unwrap_or_else(|| {
            self.groups.push(Group { block, setting, weight: 0, patterns: 0..0 });
            self.groups.len() - 1
        });
        self.groups[at].weight += hands;
        at
    }

    /// The groups of ascending sequences with these weights, rounded to whole hands.
    pub fn of(deck: &Deck, sequences: &[Sequence], weight: impl Fn(usize) -> f64) -> Self {
        let (mut all, mut slots) = (Self::default(), 0..);
        for (holding, sequences) in deck.by_holding(sequences) {
            let (sizes, mut hands) = (deck.sizes_in(holding), [0.0; MOST_SETTINGS]);
            for (&sequence, slot) in sequences.iter().zip(&mut slots) {
                let (class, setting) = holding.class_and_setting(sequence);
                hands[setting] += weight(slot) * f64::from(sizes[class]);
            }
            for (&setting, hands) in deck.settings_of(holding).iter().zip(hands) {
                if hands != 0.0 {
                    all.add(holding.block, setting, hands.round() as i32);
                }
            }
        }
        all
    }
}

impl PaiGowPoker {
    /// What one hand of each own group earns beyond the payoff for no place, times [`COLOURINGS`].
    pub(super) fn earnings_by_ranks(
        &self,
        player: Player,
        [own, opposing]: [&RankGroups; 2],
        watch: &Watch,
    ) -> Result<Vec<i128>> {
        let mut earnings = vec![0; own.groups.len()];
        for (factor, count) in self.factors(player, false) {
            let sides = [&own.groups[..], &opposing.groups];
            let counts = count_by_ranks(&self.deck, count, sides, self.bonus(player), watch)?;
            for (sum, count) in earnings.iter_mut().zip(counts) {
                *sum += i128::from(factor) * i128::from(count.into_inner());
            }
        }
        Ok(earnings)
    }

    /// The same in floats, for one hand.
    pub(super) fn estimates(
        &self,
        player: Player,
        sides: [&RankGroups; 2],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        let earnings = self.earnings_by_ranks(player, sides, watch)?.into_iter();
        Ok(earnings.map(|earned| to_float(earned) / COLOURINGS as f64).collect())
    }

    /// About what each setting of each holding earns over all its deals, beyond the payoff for no
    /// place, against a plan.
    pub fn worths(&self, player: Player, against: &Plan, watch: &Watch) -> Result<Vec<f64>> {
        let share = |(at, weight): &(Sequence, IBig)| {
            (*at, (RBig::from(weight.clone()) / &against.denominator).to_f64().value())
        };
        let mut weights: Vec<_> = against
            .pure
            .iter()
            .map(|&at| (at, 1.0))
            .chain(against.mixed.iter().map(share))
            .collect();
        weights.sort_by_key(|entry| entry.0);
        let (deck, mut own) = (&*self.deck, RankGroups::default());
        let places = |holding: &Holding| -> Vec<_> {
            let place = |&setting| (own.add(holding.block, setting, 0), holding.hands);
            deck.settings_of(holding).iter().map(place).collect()
        };
        let places: Vec<_> = deck.holdings().iter().flat_map(places).collect();
        let estimates = self.estimates(player, [&own, &self.weighed(&weights)?], watch)?;
        Ok(places.into_iter().map(|(at, hands)| estimates[at] * f64::from(hands)).collect())
    }

    /// An estimate of the operator's payoffs.
    pub(super) fn payoffs_by_ranks(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        let (deck, mut groups) = (&*self.deck, RankGroups::default());
        check_sequences(own.iter().copied(), deck.sequences())?;
        let mut places = Vec::with_capacity(own.len());
        for (holding, sequences) in deck.by_holding(own) {
            let (sizes, mut known) = (deck.sizes_in(holding), [None; MOST_SETTINGS]);
            places.extend(sequences.iter().map(|&sequence| {
                let (class, at) = holding.class_and_setting(sequence);
                let add = || groups.add(holding.block, deck.settings_of(holding)[at], 0) as u32;
                (*known[at].get_or_insert_with(add), sizes[class])
            }));
        }
        let estimates = self.estimates(player, [&groups, &self.weighed(against)?], watch)?;
        Ok(places.into_iter().map(|(at, size)| estimates[at as usize] * f64::from(size)).collect())
    }

    fn weighed(&self, against: &[(Sequence, f64)]) -> Result<RankGroups> {
        let sequences: Vec<_> = against.iter().map(|entry| entry.0).collect();
        check_sequences(sequences.iter().copied(), self.deck.sequences())?;
        Ok(RankGroups::of(&self.deck, &sequences, |at| against[at].1))
    }
}

/// The count for one hand of each own group, times [`COLOURINGS`].
fn count_by_ranks(
    deck: &Deck,
    count: Count,
    sides: [&[Group]; 2],
    bonus: u8,
    watch: &Watch,
) -> Result<Vec<AtomicI64>> {
    let subsets = deck.subsets();
    let counts: Vec<_> = sides[0].iter().map(|_| AtomicI64::new(0)).collect();
    sweep(count, sides, bonus, watch, |pass| {
        subsets.totals_by_ranks.lend(|totals| {
            let mut added = vec![];
            pass.walk(|step| match step {
                Step::Add(group) => {
                    let (tree, numbers) = subsets.by_ranks(group.block);
                    added.push(numbers);
                    for (node, &number) in tree.nodes.iter().zip(numbers) {
                        let total = &mut totals[number as usize];
                        *total = total.wrapping_add(node.share.wrapping_mul(group.weight.into()));
                    }
                }
                Step::Read(at, group) => {
                    let (tree, numbers) = subsets.by_ranks(group.block);
                    let each = tree.nodes.iter().zip(numbers);
                    let terms = each
                        .map(|(node, &number)| totals[number as usize].wrapping_mul(node.subsets));
                    counts[at].fetch_add(terms.fold(0, i64::wrapping_add), Relaxed);
                }
            })?;
            match added.len() > MANY_BLOCKS {
                true => totals.fill(0),
                false => {
                    added.into_iter().flatten().for_each(|&number| totals[number as usize] = 0)
                }
            }
            Ok(())
        })
    })?;
    Ok(counts)
}
