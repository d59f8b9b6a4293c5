use super::{Operator, Player, Sequence};
use crate::{IBig, Result, Watch};

/// Exact weights on one player's sequences, of which few are other than 0 or 1.
///
/// Only those few need long numbers, so payoffs against a plan cost about as much as against a pure
/// strategy, whatever its denominator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    /// The sequences of weight 1.
    pub pure: Vec<Sequence>,
    /// The other sequences that have weight, each with its numerator.
    pub mixed: Vec<(Sequence, IBig)>,
    /// The denominator of those weights.
    pub denominator: IBig,
}

impl Plan {
    /// What each of a player's sequences `own` earns against this plan, times its denominator.
    pub fn payoffs_against(
        &self,
        operator: &dyn Operator,
        player: Player,
        own: &[Sequence],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        let mut payoffs = operator.exact_payoffs(player, own, &self.mixed, watch)?;
        let against_pure = operator.pure_payoffs(player, own, &self.pure, watch)?;
        for (at, payoff) in payoffs.iter_mut().enumerate() {
            *payoff += against_pure.get(at) * &self.denominator;
        }
        Ok(payoffs)
    }

    /// What the first player earns with this plan against `second`, times both denominators.
    pub fn expected_payoff(
        &self,
        operator: &dyn Operator,
        second: &Self,
        watch: &Watch,
    ) -> Result<IBig> {
        let pure = operator.pure_payoffs(Player::First, &self.pure, &second.pure, watch)?;
        let pure = pure.sum(0..self.pure.len()) * &second.denominator;
        let theirs = operator.pure_payoffs(Player::Second, &second.mixing(), &self.pure, watch)?;
        let theirs = second.weigh((0..).map(|at| theirs.get(at)));
        let own = second.payoffs_against(operator, Player::First, &self.mixing(), watch)?;
        Ok((pure - theirs) * &self.denominator + self.weigh(own.into_iter()))
    }

    fn mixing(&self) -> Vec<Sequence> {
        self.mixed.iter().map(|entry| entry.0).collect()
    }

    /// The sum of the mixed sequences' payoffs, each times its numerator.
    fn weigh(&self, payoffs: impl Iterator<Item = IBig>) -> IBig {
        self.mixed.iter().zip(payoffs).map(|((_, weight), payoff)| weight * payoff).sum()
    }
}
