//! Cuts a large block game down to the hands that are in doubt, without giving up exactness.
//!
//! Fix one action for every hand, and find every action's exact payoff against those. If the
//! opponent then moves the weight of at most r hands elsewhere, no payoff changes by more than
//! 2 r times the largest entry. So an action that trails its hand's best by over twice that is no
//! best reply to any such plan. An equilibrium of the game without those actions, in which neither
//! player moves more than r hands, is therefore an equilibrium of the whole game.

use std::ops::Sub;
use std::sync::Arc;

use super::Subgame;
use crate::error::ensure;
use crate::sequence_form::{Operator, Player, Sequence, Space, Wholes};
use crate::{IBig, Result, Watch};

/// A pure strategy for each player, with the payoff of every action against the other's.
pub struct Anchor {
    operator: Arc<dyn Operator>,
    sides: [Side; 2],
}

struct Side {
    space: Arc<Space>,
    choices: Vec<Sequence>,
    payoffs: Wholes,
}

impl Anchor {
    /// Anchors each hand at the action that has most weight in a plan. Both spaces must be flat.
    pub fn new(
        operator: Arc<dyn Operator>,
        spaces: [Arc<Space>; 2],
        plans: [&[f64]; 2],
        watch: &Watch,
    ) -> Result<Self> {
        let is_flat = spaces.iter().all(|space| space.is_flat());
        ensure!(is_flat, Invalid, "hands can be anchored only where each player acts once");
        let choices = [spaces[0].heaviest(plans[0])?, spaces[1].heaviest(plans[1])?];
        let side = |player: Player| -> Result<Side> {
            let space = spaces[player.index()].clone();
            let all: Vec<Sequence> = (0..space.sequences() as Sequence).collect();
            let payoffs =
                operator.pure_payoffs(player, &all, &choices[player.other().index()], watch)?;
            Ok(Side { space, choices: choices[player.index()].clone(), payoffs })
        };
        let sides = [side(Player::First)?, side(Player::Second)?];
        Ok(Self { operator, sides })
    }

    /// The action at which each of a player's hands is anchored.
    pub fn choices(&self, player: Player) -> &[Sequence] {
        &self.sides[player.index()].choices
    }

    /// The game among the actions that can be best while the opponent moves at most `radius` hands.
    pub fn subgame(&self, radius: u64, watch: &Watch) -> Result<Subgame> {
        let slack = 4 * self.operator.largest_entry() * radius;
        let [first, second] = self.sides.each_ref().map(|side| match &side.payoffs {
            Wholes::Narrow(all) => side.in_doubt(all, &i64::try_from(&slack).unwrap_or(i64::MAX)),
            Wholes::Wide(all) => side.in_doubt(all, &slack),
        });
        let own = &self.sides[0];
        let value = own.payoffs.sum(own.choices.iter().map(|&choice| choice as usize));
        Subgame::new(self.operator.clone(), [first, second], value, watch)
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
                hands.sequences.push(at as Sequence);
                hands.payoffs.push(payoffs[at].clone().into());
            }
            hands.ends.push(hands.sequences.len() as Sequence);
        }
        hands
    }
}
