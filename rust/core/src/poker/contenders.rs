//! Rules out most settings against a way, exactly, without looking at any suits.
//!
//! Suppose first that every opposing hand is set as is usual in its block. Then removal by rank gives
//! exact payoffs. The few other hands are *exceptions*: each is taken out at the usual setting and put
//! back at its own. That can help a setting against a rival only where the exception's high or low
//! lies between theirs, and then by at most the worth of a place. So a setting that trails by more
//! than all such exceptions together, as if none had been removed by the hand, is behind in every class.

use super::MOST_SETTINGS;
use super::by_ranks::RankGroups;
use super::game::PaiGowPoker;
use super::groups::{Group, Groups};
use super::ranking::Setting;
use super::subsets::COLOURINGS;
use crate::error::ensure;
use crate::sequence_form::{Player, Sequence, check_sequences};
use crate::threads::map_in_parallel;
use crate::{Result, Watch};

/// Some settings of a holding, as a bit for each of their places.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Choices(u32);

impl Choices {
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MOST_SETTINGS).filter(move |at| self.0 >> at & 1 == 1)
    }

    fn with(self, setting: usize) -> Self {
        Self(self.0 | 1 << setting)
    }
}

/// Hands with settings, which can be counted up to a high or up to a low.
struct Tally([Vec<(u32, i64)>; 2]);

impl Tally {
    fn new(hands: &[(Setting, i64)]) -> Self {
        Self([0, 1].map(|place| {
            let mut all: Vec<_> = hands.iter().map(|&(at, n)| (strengths(at)[place], n)).collect();
            all.sort_unstable_by_key(|entry| entry.0);
            let running = all.chunk_by(|a, b| a.0 == b.0).scan(0, |total, alike| {
                *total += alike.iter().map(|entry| entry.1).sum::<i64>();
                Some((alike[0].0, *total))
            });
            running.collect()
        }))
    }

    /// The hands that a setting beats with its high, and with its low.
    fn beaten(&self, own: Setting, bonus: u8) -> [i64; 2] {
        [0, 1].map(|place| {
            let (all, strength) = (&self.0[place], strengths(own)[place] + u32::from(bonus));
            all[..all.partition_point(|entry| entry.0 < strength)].last().map_or(0, |entry| entry.1)
        })
    }
}

/// A setting's payoff against the usual settings, and the exceptions that it beats in each place.
#[derive(Clone, Copy, Default)]
struct Standing {
    payoff: i64,
    taken_out: [i64; 2],
    put_back: [i64; 2],
}

impl PaiGowPoker {
    /// For each holding, the undominated settings that may trail the best of some class by at most
    /// `slack` for one hand, and those that are among the sequences `kept`.
    ///
    /// The opponent has at most one setting of each class.
    pub(super) fn contenders(
        &self,
        player: Player,
        opposing: &Groups,
        slack: i64,
        kept: &[&[Sequence]],
        watch: &Watch,
    ) -> Result<Vec<Choices>> {
        ensure!(self.payoffs.is_sorted(), Invalid, "to win a place must never cost anything");
        let (deck, mut own, mut places) = (&*self.deck, RankGroups::default(), vec![]);
        let mut firsts = Vec::with_capacity(deck.holdings().len());
        for holding in deck.holdings() {
            firsts.push((holding, places.len()));
            places.extend(
                deck.undominated(holding).map(|(_, at)| own.add(holding.block, at, 0) as u32),
            );
        }
        let standings = self.standings(player, &own, opposing, watch)?;
        let worth = (self.payoffs[1] - self.payoffs[0]).max(self.payoffs[2] - self.payoffs[1]);
        let mut all = map_in_parallel(&firsts, |holdings, all: &mut [Choices]| {
            for (&(holding, first), choices) in holdings.iter().zip(all) {
                let standing = |&place: &u32| &standings[place as usize];
                let each = || deck.undominated(holding).zip(places[first..].iter().map(standing));
                let (_, best) =
                    each().max_by_key(|(_, own)| own.payoff).expect("a hand has settings");
                for ((setting, _), own) in each() {
                    let help = |place: usize| {
                        (own.put_back[place] - best.put_back[place]).max(0)
                            + (best.taken_out[place] - own.taken_out[place]).max(0)
                    };
                    if best.payoff - own.payoff - worth * (help(0) + help(1)) <= slack {
                        *choices = choices.with(setting);
                    }
                }
            }
        });
        for sequences in kept {
            check_sequences(sequences.iter().copied(), deck.sequences())?;
            for (holding, sequences) in deck.by_holding(sequences) {
                let choices = &mut all[holding.number as usize];
                sequences
                    .iter()
                    .for_each(|&at| *choices = choices.with(holding.class_and_setting(at).1));
            }
        }
        Ok(all)
    }

    fn standings(
        &self,
        player: Player,
        own: &RankGroups,
        opposing: &Groups,
        watch: &Watch,
    ) -> Result<Vec<Standing>> {
        let (deck, bonus) = (&*self.deck, self.bonus(player));
        let (mut usual, mut taken_out, mut put_back) = (RankGroups::default(), vec![], vec![]);
        let hands = |group: &Group| -> i64 {
            let sizes = deck.sizes(group.block);
            opposing.classes(group).iter().map(|&class| i64::from(sizes[usize::from(class)])).sum()
        };
        for groups in opposing.groups.chunk_by(|one, other| one.block == other.block) {
            let (block, most) =
                (groups[0].block, groups.iter().max_by_key(|own| own.patterns.len()));
            let setting = most.expect("a run is not empty").setting;
            let (alike, others): (Vec<_>, Vec<_>) =
                groups.iter().partition(|own| own.setting == setting);
            let all = deck.kinds.weights()[block as usize] as i64;
            usual.add(block, setting, all as i32);
            taken_out.push((setting, all - alike.into_iter().map(hands).sum::<i64>()));
            put_back.extend(others.into_iter().map(|group| (group.setting, hands(group))));
        }
        let (taken_out, put_back) = (Tally::new(&taken_out), Tally::new(&put_back));
        let earnings = self.earnings_by_ranks(player, [own, &usual], watch)?;
        let settings: Vec<_> = own.groups.iter().map(|group| group.setting).zip(earnings).collect();
        Ok(map_in_parallel(&settings, |settings, standings| {
            for (&(setting, earned), standing) in settings.iter().zip(standings) {
                *standing = Standing {
                    payoff: (earned / i128::from(COLOURINGS)) as i64,
                    taken_out: taken_out.beaten(setting, bonus),
                    put_back: put_back.beaten(setting, bonus),
                };
            }
        }))
    }
}

fn strengths(setting: Setting) -> [u32; 2] {
    [setting.high, setting.low.into()]
}
