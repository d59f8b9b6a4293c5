use std::ops::{AddAssign, Range};

use super::Sequence;
use crate::error::ensure;
use crate::{IBig, Result};

/// One player's information sets and actions.
///
/// The actions of a set are consecutive sequences. A set's *parent* is the player's last action
/// before it, if any, and comes earlier in the numbering. A *plan* weighs each sequence by the
/// product of the player's own probabilities along it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Space {
    starts: Vec<Sequence>,
    parents: Vec<Option<Sequence>>,
}

/// A pure strategy that earns most against given payoffs.
#[derive(Debug, Clone, PartialEq)]
pub struct BestReply<T> {
    /// What it earns.
    pub value: T,
    /// The action at every set, reached or not.
    pub choices: Vec<Sequence>,
    /// For each sequence, its own payoff and the best of what follows it.
    pub action_values: Vec<T>,
}

/// What remains of a space when only some actions are allowed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Restriction {
    /// The sequences that have weight 1 in every plan.
    pub forced: Vec<Sequence>,
    /// The other sequences that can have weight.
    pub free: Vec<Sequence>,
    /// The space of the free sequences, numbered by their place in `free`.
    pub space: Space,
}

impl Space {
    /// Set `i` has the actions `starts[i]..starts[i + 1]` and follows `parents[i]`.
    pub fn new(starts: Vec<Sequence>, parents: Vec<Option<Sequence>>) -> Result<Self> {
        ensure!(
            starts.len() == parents.len() + 1 && starts[0] == 0,
            Invalid,
            "starts must begin at 0 and have one more entry than parents"
        );
        ensure!(starts.is_sorted_by(|a, b| a < b), Invalid, "an information set has no action");
        let ordered = parents.iter().zip(&starts).all(|(parent, &start)| *parent < Some(start));
        ensure!(ordered, Invalid, "an information set comes before its parent");
        Ok(Self { starts, parents })
    }

    /// The space of a player who acts once, as in a block game.
    pub fn flat(starts: Vec<Sequence>) -> Result<Self> {
        let parents = vec![None; starts.len().saturating_sub(1)];
        Self::new(starts, parents)
    }

    /// Whether the player acts at most once in any play.
    pub fn is_flat(&self) -> bool {
        self.parents.iter().all(Option::is_none)
    }

    /// The number of information sets.
    pub fn sets(&self) -> usize {
        self.parents.len()
    }

    /// The number of sequences.
    pub fn sequences(&self) -> usize {
        self.starts[self.sets()] as usize
    }

    /// The first action of each set, and then the number of sequences.
    pub fn starts(&self) -> &[Sequence] {
        &self.starts
    }

    /// The parent of each set.
    pub fn parents(&self) -> &[Option<Sequence>] {
        &self.parents
    }

    /// The sequences of one set.
    pub fn actions(&self, set: usize) -> Range<usize> {
        self.starts[set] as usize..self.starts[set + 1] as usize
    }

    /// The set of each sequence.
    pub fn owners(&self) -> Vec<u32> {
        let mut owners = Vec::with_capacity(self.sequences());
        for (set, &end) in self.starts[1..].iter().enumerate() {
            owners.resize(end as usize, set as u32);
        }
        owners
    }

    /// The best reply to `payoffs`, by backward induction. Ties go to a `preferred` action.
    pub fn best_reply<T>(&self, mut payoffs: Vec<T>, preferred: &[bool]) -> Result<BestReply<T>>
    where
        T: Clone + Default + PartialOrd + AddAssign,
    {
        self.check_len(payoffs.len())?;
        self.check_len(preferred.len())?;
        let mut value = T::default();
        let mut choices = vec![0; self.sets()];
        for set in (0..self.sets()).rev() {
            let key = |action: usize| (&payoffs[action], preferred[action]);
            let best = (self.actions(set))
                .reduce(|best, action| if key(action) > key(best) { action } else { best })
                .expect("every set has an action");
            choices[set] = best as Sequence;
            let earned = payoffs[best].clone();
            match self.parents[set] {
                Some(parent) => payoffs[parent as usize] += earned,
                None => value += earned,
            }
        }
        Ok(BestReply { value, choices, action_values: payoffs })
    }

    /// The plan that spreads each set's weight evenly over its actions.
    ///
    /// However deep the game, no weight that should be positive is rounded to zero.
    pub fn even_plan(&self) -> Vec<f64> {
        let mut plan = vec![0.0; self.sequences()];
        for set in 0..self.sets() {
            let reach = self.parents[set].map_or(1.0, |parent| plan[parent as usize]);
            let share = (reach / self.actions(set).len() as f64).max(f64::MIN_POSITIVE);
            plan[self.actions(set)].fill(share);
        }
        plan
    }

    /// Turns amounts on each set's actions into the plan that plays them in proportion.
    ///
    /// A set whose amounts are all zero plays its actions evenly.
    pub fn weigh(&self, amounts: &mut [f64]) -> Result<()> {
        self.check_len(amounts.len())?;
        for set in 0..self.sets() {
            let reach = self.parents[set].map_or(1.0, |parent| amounts[parent as usize]);
            let actions = &mut amounts[self.actions(set)];
            let total: f64 = actions.iter().sum();
            if total > 0.0 {
                actions.iter_mut().for_each(|amount| *amount = *amount / total * reach);
            } else {
                actions.fill(reach / actions.len() as f64);
            }
        }
        Ok(())
    }

    /// Whole weights near those of a plan, which are a plan themselves when divided by `total`.
    pub fn apportion(&self, plan: &[f64], total: u64) -> Result<Vec<u64>> {
        let mut weights = vec![0; plan.len()];
        for (set, heaviest) in self.heaviest(plan)?.into_iter().enumerate() {
            let mut left = self.parents[set].map_or(total, |parent| weights[parent as usize]);
            for action in self.actions(set).filter(|&action| action != heaviest as usize) {
                weights[action] = ((plan[action] * total as f64).round() as u64).min(left);
                left -= weights[action];
            }
            weights[heaviest as usize] = left;
        }
        Ok(weights)
    }

    /// The action of each set that has most weight in a plan, and the first of equals.
    pub fn heaviest(&self, plan: &[f64]) -> Result<Vec<Sequence>> {
        self.check_len(plan.len())?;
        let heavier = |best: usize, at: usize| if plan[at] > plan[best] { at } else { best };
        let choice = |set| self.actions(set).reduce(heavier).expect("every set has an action");
        Ok((0..self.sets()).map(|set| choice(set) as Sequence).collect())
    }

    /// The first set at which `weights / denominator` fails to be a plan, if any.
    pub fn first_fault(&self, weights: &[IBig], denominator: &IBig) -> Result<Option<usize>> {
        self.check_len(weights.len())?;
        ensure!(*denominator > IBig::ZERO, Invalid, "a plan's denominator must be positive");
        Ok((0..self.sets()).find(|&set| {
            let reach = self.parents[set].map_or(denominator, |parent| &weights[parent as usize]);
            let actions = &weights[self.actions(set)];
            actions.iter().any(|weight| *weight < IBig::ZERO)
                || actions.iter().sum::<IBig>() != *reach
        }))
    }

    /// Keeps the `allowed` actions, of which every set that stays reachable must have one.
    pub fn restrict(&self, allowed: &[bool]) -> Result<Restriction> {
        #[derive(Clone, Copy)]
        enum Role {
            Unreachable,
            Forced,
            Free(Sequence),
        }
        self.check_len(allowed.len())?;
        let mut roles = vec![Role::Unreachable; self.sequences()];
        let (mut forced, mut free, mut starts, mut parents) = (vec![], vec![], vec![0], vec![]);
        for set in 0..self.sets() {
            let parent = match self.parents[set].map(|parent| roles[parent as usize]) {
                Some(Role::Unreachable) => continue,
                Some(Role::Free(parent)) => Some(parent),
                Some(Role::Forced) | None => None,
            };
            let actions = self.actions(set).filter(|&action| allowed[action]);
            let is_forced = parent.is_none() && actions.clone().count() == 1;
            for action in actions {
                roles[action] =
                    if is_forced { Role::Forced } else { Role::Free(free.len() as Sequence) };
                if is_forced { &mut forced } else { &mut free }.push(action as Sequence);
            }
            if !is_forced {
                starts.push(free.len() as Sequence);
                parents.push(parent);
            }
        }
        Ok(Restriction { forced, free, space: Self::new(starts, parents)? })
    }

    pub(crate) fn check_len(&self, len: usize) -> Result<()> {
        let sequences = self.sequences();
        ensure!(len == sequences, Invalid, "{len} entries were given for {sequences} sequences");
        Ok(())
    }
}
