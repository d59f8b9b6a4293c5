//! Cuts a large block game down to the hands that are in doubt, without giving up exactness.
//!
//! Fix one action for every hand, and find every action's exact payoff against those. If the
//! opponent then moves the weight of at most r hands elsewhere, no payoff changes by more than
//! 2 r times the largest entry. So an action that trails its hand's best by over twice that is no
//! best reply to any such plan. An equilibrium of the game without those actions, in which neither
//! player moves more than r hands, is therefore an equilibrium of the whole game.

use std::mem::replace;
use std::ops::{Range, Sub};
use std::sync::Arc;

use super::Subgame;
use crate::error::ensure;
use crate::sequence_form::{Operator, Player, Sequence, Space, Wholes};
use crate::{IBig, Result, Watch};

/// A pure strategy for each player, with the payoffs of actions against the other's.
pub struct Anchor {
    operator: Arc<dyn Operator>,
    sides: [Side; 2],
    /// What the first strategy earns against the second.
    value: IBig,
    widest: u64,
}

struct Side {
    space: Arc<Space>,
    choices: Vec<Sequence>,
    payoffs: Wholes,
    /// If the space has only some of the game's actions, their numbers in the game.
    sequences: Option<Vec<Sequence>>,
}

/// The actions that may be in doubt, of a player who has too many to keep a payoff for each.
#[derive(Debug, Default)]
pub struct Shortlist {
    /// Their numbers in the game.
    pub sequences: Vec<Sequence>,
    /// What each earns against the opponent's anchor, less a constant of its hand.
    pub payoffs: Vec<i64>,
    ends: Vec<Sequence>,
    anchored: Vec<Sequence>,
}

impl Shortlist {
    /// Lists a hand's actions and their payoffs, unless the anchored one is alone.
    pub fn add(
        &mut self,
        actions: impl Iterator<Item = (Sequence, i64)> + Clone,
        choice: Sequence,
    ) {
        if actions.clone().nth(1).is_none() {
            return;
        }
        for (sequence, payoff) in actions {
            self.anchored.extend((sequence == choice).then_some(self.sequences.len() as Sequence));
            self.sequences.push(sequence);
            self.payoffs.push(payoff);
        }
        self.ends.push(self.sequences.len() as Sequence);
    }

    /// The places of each hand's actions.
    pub fn hands(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().scan(0, |first, &end| Some(replace(first, end as usize)..end as usize))
    }
}

impl FromIterator<Self> for Shortlist {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |mut all, part| {
            let before = all.sequences.len() as Sequence;
            all.ends.extend(part.ends.iter().map(|end| before + end));
            all.anchored.extend(part.anchored.iter().map(|place| before + place));
            all.sequences.extend(part.sequences);
            all.payoffs.extend(part.payoffs);
            all
        })
    }
}

impl Anchor {
    /// Anchors each hand at one of its actions. Both spaces must be flat.
    pub fn new(
        operator: Arc<dyn Operator>,
        spaces: [Arc<Space>; 2],
        choices: [&[Sequence]; 2],
        watch: &Watch,
    ) -> Result<Self> {
        for (space, choices) in spaces.iter().zip(choices) {
            ensure!(
                space.is_flat(),
                Invalid,
                "hands can be anchored only where each player acts once"
            );
            let is_own = |(set, &choice)| space.actions(set).contains(&(choice as usize));
            let is_pure = choices.len() == space.sets() && choices.iter().enumerate().all(is_own);
            ensure!(is_pure, Invalid, "each hand is anchored at one of its actions");
        }
        let side = |player: Player| -> Result<Side> {
            let space = spaces[player.index()].clone();
            let all: Vec<Sequence> = (0..space.sequences() as Sequence).collect();
            let payoffs =
                operator.pure_payoffs(player, &all, choices[player.other().index()], watch)?;
            Ok(Side { space, choices: choices[player.index()].to_vec(), payoffs, sequences: None })
        };
        let sides = [side(Player::First)?, side(Player::Second)?];
        let value = sides[0].payoffs.sum(choices[0].iter().map(|&choice| choice as usize));
        Ok(Self { operator, sides, value, widest: u64::MAX })
    }

    /// An anchor whose lists have every action that can be best while the opponent moves at most
    /// `widest` hands. `value` is what the first player's anchor earns against the second's.
    pub fn of_shortlists(
        operator: Arc<dyn Operator>,
        lists: [Shortlist; 2],
        widest: u64,
        value: IBig,
    ) -> Result<Self> {
        let [first, second] = lists.map(|list| {
            Space::flat([&[0], &list.ends[..]].concat()).map(|space| Side {
                space: Arc::new(space),
                choices: list.anchored,
                payoffs: Wholes::Narrow(list.payoffs),
                sequences: Some(list.sequences),
            })
        });
        Ok(Self { operator, sides: [first?, second?], value, widest })
    }

    /// The greatest radius that a subgame can have.
    pub fn widest(&self) -> u64 {
        self.widest
    }

    /// The game among the actions that can be best while the opponent moves at most `radius` hands.
    pub fn subgame(&self, radius: u64, watch: &Watch) -> Result<Subgame> {
        ensure!(radius <= self.widest, Invalid, "the anchor serves up to {} hands", self.widest);
        let slack = 4 * self.operator.largest_entry() * radius;
        let hands = self.sides.each_ref().map(|side| match &side.payoffs {
            Wholes::Narrow(all) => side.in_doubt(all, &i64::try_from(&slack).unwrap_or(i64::MAX)),
            Wholes::Wide(all) => side.in_doubt(all, &slack),
        });
        Subgame::new(self.operator.clone(), hands, self.value.clone(), watch)
    }
}

/// The hands of one player that have more than one action in the running.
#[derive(Default)]
pub(super) struct HandsInDoubt {
    /// Their actions, by their numbers in the whole game.
    pub sequences: Vec<Sequence>,
    /// Where each hand's actions end among `sequences`.
    pub ends: Vec<Sequence>,
    /// The place among `sequences` of each hand's anchored action.
    pub anchored: Vec<Sequence>,
    /// What each of `sequences` earns against the opponent's anchor.
    pub payoffs: Vec<IBig>,
}

impl Side {
    fn in_doubt<T>(&self, payoffs: &[T], slack: &T) -> HandsInDoubt
    where
        T: Ord + Clone + Into<IBig>,
        for<'a> &'a T: Sub<Output = T>,
    {
        let mut hands = HandsInDoubt::default();
        for (set, &choice) in self.choices.iter().enumerate() {
            let best = payoffs[self.space.actions(set)].iter().max().expect("a set has an action");
            let is_near = |at: usize| best - &payoffs[at] <= *slack;
            let kept = self.space.actions(set).filter(|&at| at == choice as usize || is_near(at));
            if kept.clone().count() == 1 {
                continue;
            }
            for at in kept {
                if at == choice as usize {
                    hands.anchored.push(hands.sequences.len() as Sequence);
                }
                hands.sequences.push(self.sequences.as_ref().map_or(at as Sequence, |all| all[at]));
                hands.payoffs.push(payoffs[at].clone().into());
            }
            hands.ends.push(hands.sequences.len() as Sequence);
        }
        hands
    }
}
