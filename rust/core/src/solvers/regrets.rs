//! Guesses an equilibrium of any game by regret matching on its sequence form.
//!
//! This is discounted counterfactual regret minimisation (Brown and Sandholm, 2019), with their
//! exponents 1.5, 0 and 2. A round costs one product with the payoff operator for each player.

use std::sync::Arc;

use crate::sequence_form::{Player, Space};
use crate::{Result, Watch};

/// Weights and regrets that fade below this are cut off, before they become slow subnormal floats.
const FADED: f64 = 1e-150;

/// A function like [`Operator::fill_payoffs`](crate::sequence_form::Operator::fill_payoffs).
pub type FillPayoffs<'a> = dyn Fn(Player, &[f64], &mut [f64]) -> Result<()> + 'a;

/// Two players who learn from their regrets, in turn.
pub struct Regrets {
    learners: [Learner; 2],
    rounds: usize,
}

impl Regrets {
    /// Begins with every action as likely as any other of its set.
    pub fn new(spaces: [Arc<Space>; 2]) -> Self {
        Self { learners: spaces.map(Learner::new), rounds: 0 }
    }

    /// Plays more rounds, and returns each action's probability on average over those rounds alone.
    ///
    /// A set has probabilities even if its own player avoids it.
    pub fn play(
        &mut self,
        rounds: usize,
        payoffs: &FillPayoffs,
        watch: &Watch,
    ) -> Result<[Vec<f64>; 2]> {
        let [first, second] = &mut self.learners;
        first.totals.fill(0.0);
        second.totals.fill(0.0);
        for round in self.rounds + 1..=self.rounds + rounds {
            payoffs(Player::First, &second.plan, &mut first.payoffs)?;
            first.learn(round as f64);
            payoffs(Player::Second, &first.plan, &mut second.payoffs)?;
            second.learn(round as f64);
            watch.advance(1)?;
        }
        self.rounds += rounds;
        Ok([first.averages(), second.averages()])
    }
}

struct Learner {
    space: Arc<Space>,
    regrets: Vec<f64>,
    /// The probability of each action at its set.
    shares: Vec<f64>,
    plan: Vec<f64>,
    payoffs: Vec<f64>,
    /// The sum of the plans, in which later ones count for more.
    totals: Vec<f64>,
}

impl Learner {
    fn new(space: Arc<Space>) -> Self {
        let zeros = vec![0.0; space.sequences()];
        let mut shares = zeros.clone();
        normalise(&space, &mut shares);
        let (plan, payoffs, totals) = (space.even_plan(), zeros.clone(), zeros.clone());
        Self { space, regrets: zeros, shares, plan, payoffs, totals }
    }

    fn learn(&mut self, round: f64) {
        let Self { space, regrets, shares, plan, payoffs, totals } = self;
        let kept = 1.0 - 1.0 / (round.powf(1.5) + 1.0);
        for (set, parent) in space.parents().iter().enumerate().rev() {
            let actions = space.actions(set);
            let (earned, shares) = (&payoffs[actions.clone()], &mut shares[actions.clone()]);
            // A set that the opponent avoids goes on with what deterred him.
            if earned.iter().all(|&payoff| payoff == 0.0) {
                continue;
            }
            let value: f64 = earned.iter().zip(&*shares).map(|(payoff, p)| payoff * p).sum();
            let (regrets, mut total) = (&mut regrets[actions], 0.0);
            for (regret, payoff) in regrets.iter_mut().zip(earned) {
                let sum = *regret + (payoff - value);
                *regret = if sum.abs() < FADED { 0.0 } else { (sum * kept).max(sum * 0.5) };
                total += regret.max(0.0);
            }
            if total > 0.0 {
                let scale = total.recip();
                shares.iter_mut().zip(regrets).for_each(|(p, regret)| *p = regret.max(0.0) * scale);
            }
            if let Some(parent) = parent {
                payoffs[*parent as usize] += value;
            }
        }
        for (set, parent) in space.parents().iter().enumerate() {
            let reach = parent.map_or(1.0, |parent| plan[parent as usize]);
            let reach = if reach < FADED { 0.0 } else { reach };
            let emphasis = reach.max(FADED) * round * round;
            for action in space.actions(set) {
                plan[action] = reach * shares[action];
                totals[action] += emphasis * shares[action];
            }
        }
    }

    fn averages(&self) -> Vec<f64> {
        let mut shares = self.totals.clone();
        normalise(&self.space, &mut shares);
        shares
    }
}

/// Makes the amounts at each set add up to 1.
fn normalise(space: &Space, amounts: &mut [f64]) {
    for set in 0..space.sets() {
        let actions = &mut amounts[space.actions(set)];
        let (total, even) = (actions.iter().sum::<f64>(), 1.0 / actions.len() as f64);
        actions
            .iter_mut()
            .for_each(|share| *share = if total > 0.0 { *share / total } else { even });
    }
}
