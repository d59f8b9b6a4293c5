//! Games in which each player is dealt a hand and sets it, and the settings meet place by place.
//!
//! A setting has a rank in each *place* (in the tile games, the high duo and the low duo). The
//! higher rank wins the place, and the payoff depends on the number of places won. Nothing here
//! knows any game's ranking.

mod operator;
mod rough;
mod rows;
mod settings;
mod sweep;

use std::sync::Arc;

pub use rows::Word;
pub use settings::{MOST_PLACES, Rank, Settings};

use crate::error::ensure;
use crate::sequence_form::{Player, Sequence};
use crate::{IBig, Result};

/// The game in which both players draw from one deck and have the same settings.
///
/// An entry of its matrix is the payoff times the number of physical deals of the two hands.
#[derive(Debug, Clone)]
pub struct Showdown {
    settings: Arc<Settings>,
    payoffs: Vec<IBig>,
    takes_ties: Player,
}

impl Showdown {
    /// `payoffs[n]` goes to the first player when he wins `n` places.
    pub fn new(settings: Arc<Settings>, payoffs: Vec<IBig>, takes_ties: Player) -> Result<Self> {
        let (places, given) = (settings.places(), payoffs.len());
        let needed = places + 1;
        ensure!(given == needed, Invalid, "{places} places need {needed} payoffs, not {given}");
        Ok(Self { settings, payoffs, takes_ties })
    }

    /// The hands and their settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What `player` receives, by the number of places that he wins.
    fn payoffs_to(&self, player: Player) -> Vec<IBig> {
        match player {
            Player::First => self.payoffs.clone(),
            Player::Second => self.payoffs.iter().rev().map(|payoff| -payoff).collect(),
        }
    }

    /// Whether each place that is won adds the same positive amount.
    fn is_linear(&self) -> bool {
        let step = &self.payoffs[1] - &self.payoffs[0];
        step > IBig::ZERO && self.payoffs.windows(2).all(|pair| &pair[1] - &pair[0] == step)
    }

    fn weight(&self, setting: Sequence) -> u64 {
        self.settings.hands().weights()[self.settings.hand(setting)]
    }

    /// In each place, the least opposing rank that this setting of `player` does not beat.
    fn thresholds(&self, player: Player, setting: Sequence) -> [Rank; MOST_PLACES] {
        self.settings.ranks(setting).map(|rank| rank + self.bonus(player))
    }

    /// A player who takes ties plays as if he were one rank higher.
    fn bonus(&self, player: Player) -> Rank {
        Rank::from(player == self.takes_ties)
    }

    /// The number of places that the first player wins.
    pub fn places_won(&self, first: Sequence, second: Sequence) -> usize {
        let (own, theirs) = (self.thresholds(Player::First, first), self.settings.ranks(second));
        (0..self.settings.places()).filter(|&place| theirs[place] < own[place]).count()
    }
}
