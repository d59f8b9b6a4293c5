//! A first-order estimate of a showdown's payoffs, for settling the clear hands of a large game.
//!
//! In a large deck two hands seldom share two cards, so inclusion and exclusion can stop at single
//! cards. What is left fits a table by kind and rank, and nothing needs sorting.

use super::Showdown;
use super::threads::map_in_parallel;
use crate::deck::Kind;
use crate::sequence_form::{Player, Sequence};

/// The deck must have this many cards for each one in a hand. With 8, it misleads in Pai Gow.
const FEWEST_CARDS: u64 = 12;

impl Showdown {
    /// Whether the estimate is near enough, and its table small enough.
    pub(super) fn has_rough_payoffs(&self) -> bool {
        let hands = self.settings.hands();
        self.is_linear()
            && hands.deck_size() >= FEWEST_CARDS * hands.size() as u64
            && hands.copies().len() * self.settings.rank_count() <= hands.len()
    }

    /// The places that each of `own` wins against weights on opposing settings, times the deals.
    pub(super) fn rough_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
    ) -> Vec<f64> {
        let (settings, hands) = (&self.settings, self.settings.hands());
        let (kinds, ranks) = (hands.copies().len(), settings.rank_count() + 1);
        let cards = |setting| hands.cards(settings.hand(setting));

        // For each place and rank: the mass of lower settings, once for each card of each kind.
        let mut lower = vec![0.0_f32; settings.places() * ranks * kinds];
        let row = |place: usize, rank: usize| (place * ranks + rank) * kinds;
        for &(setting, share) in against {
            let mass = share as f32 * self.weight(setting) as f32;
            for (place, &rank) in settings.ranks(setting)[..settings.places()].iter().enumerate() {
                let row = &mut lower[row(place, usize::from(rank) + 1)..][..kinds];
                cards(setting).iter().for_each(|&kind| row[usize::from(kind)] += mass);
            }
        }
        for place in lower.chunks_exact_mut(ranks * kinds) {
            (kinds..place.len()).for_each(|at| place[at] += place[at - kinds]);
        }
        // Each own card gets its part of the whole mass, less what it removes.
        for row in lower.chunks_exact_mut(kinds) {
            let part = row.iter().sum::<f32>() / hands.size().pow(2) as f32;
            for (mass, &copies) in row.iter_mut().zip(hands.copies()) {
                *mass = part - *mass / copies.max(1) as f32;
            }
        }

        let payoff = |setting: Sequence, cards: &[Kind], places: usize| {
            let thresholds = self.thresholds(player, setting);
            let won = |place: usize| {
                let row = &lower[row(place, usize::from(thresholds[place]))..][..kinds];
                cards.iter().map(|&kind| row[usize::from(kind)]).sum::<f32>()
            };
            f64::from((0..places).map(won).sum::<f32>()) * self.weight(setting) as f64
        };
        // Constants let the compiler unroll the loops for the tile games.
        map_in_parallel(own.len(), |at| match (cards(own[at]), settings.places()) {
            (cards @ [_, _, _, _], 2) => payoff(own[at], cards, 2),
            (cards, places) => payoff(own[at], cards, places),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Watch;
    use crate::sequence_form::Operator;
    use crate::showdown::Settings;

    #[test]
    fn the_estimate_is_off_only_by_the_hands_that_share_two_cards() {
        let ranks: Vec<_> = (0..32 * 32).map(|duo| (duo / 32 + duo % 32) % 10).collect();
        let settings = Arc::new(Settings::duos(&[2; 32], &ranks).unwrap().0);
        let all: Vec<_> = (0..settings.space().sequences() as Sequence).collect();
        let plan: Vec<_> = all.iter().step_by(3).map(|&setting| (setting, 1.0)).collect();
        for (player, payoffs) in [(Player::First, [0, 1, 2]), (Player::Second, [-2, -1, 0])] {
            let payoffs = payoffs.map(Into::into).into();
            let game = Showdown::new(settings.clone(), payoffs, Player::Second).unwrap();
            let fine = game.float_payoffs(player, &all, &plan, &Watch::default()).unwrap();
            let rough = game.rough_payoffs(player, &all, &plan);
            // Six pairs of cards, each held with the chance 4/64 × 3/63, make 1.8% on average.
            // To ignore removal altogether would be 23%.
            let error: f64 = fine.iter().zip(rough).map(|(fine, rough)| (fine - rough).abs()).sum();
            let share = error / fine.iter().sum::<f64>();
            assert!((0.0..0.03).contains(&share), "{share}");
        }
    }
}
