//! A first guess, in which the hands of a holding are set alike and cards are removed by rank only.

use super::by_ranks::RankGroups;
use super::deck::{Deck, Holding};
use super::game::PaiGowPoker;
use super::groups::Groups;
use super::house_ways::HouseWay;
use crate::sequence_form::{Player, Sequence, Space};
use crate::solvers::{Shortcuts, settle_hands};
use crate::{Result, Watch};

/// A setting is tried unless it trails against the house way by this many places in 100 deals.
const PLACES_BEHIND: i64 = 4;

/// The settings that one player tries. Each holding is an information set.
struct Trials<'a> {
    deck: &'a Deck,
    space: Space,
    /// The holding of each action, and the setting's place in it.
    actions: Vec<(&'a Holding, usize)>,
}

impl<'a> Trials<'a> {
    fn new(game: &'a PaiGowPoker, player: Player, house: &Groups, watch: &Watch) -> Result<Self> {
        let deck = &*game.deck;
        let per_cent = (game.payoffs[1] - game.payoffs[0]) * deck.opposing_hands() as i64 / 100;
        let tried = game.contenders(player, house, PLACES_BEHIND * per_cent, &[], watch)?;
        let (mut starts, mut actions) = (vec![0], vec![]);
        for (holding, choices) in deck.holdings().iter().zip(tried) {
            actions.extend(choices.iter().map(|setting| (holding, setting)));
            starts.push(actions.len() as Sequence);
        }
        Ok(Self { deck, space: Space::flat(starts)?, actions })
    }

    /// Puts a share of a holding's hands in the group of one action, and returns its place.
    fn add(&self, groups: &mut RankGroups, action: Sequence, share: f64) -> usize {
        let (holding, setting) = self.actions[action as usize];
        let hands = (share * f64::from(holding.hands)).round() as i32;
        groups.add(holding.block, self.deck.settings_of(holding)[setting], hands)
    }

    /// The sequences that play the heaviest action of each holding with all its classes.
    fn sequences(&self, plan: &[f64]) -> Result<Vec<Sequence>> {
        let heaviest = self.space.heaviest(plan)?.into_iter();
        self.deck
            .sequences_of(&Vec::from_iter(heaviest.map(|at| self.actions[at as usize].1 as u8)))
    }
}

impl PaiGowPoker {
    /// For each player, a setting of every class that is probably near the best.
    pub fn guess(&self, watch: &Watch) -> Result<[Vec<Sequence>; 2]> {
        let house = Groups::of_way(&self.deck, &HouseWay::Foxwoods.sequences(&self.deck)?);
        let [first, second] = Player::BOTH.map(|player| Trials::new(self, player, &house, watch));
        let trials = [first?, second?];
        let payoffs = |player: Player, own: &[Sequence], against: &[(Sequence, f64)]| {
            let (mut groups, mut opposing) = Default::default();
            let places =
                own.iter().map(|&action| trials[player.index()].add(&mut groups, action, 0.0));
            let places: Vec<_> = places.collect();
            for &(action, share) in against {
                trials[player.other().index()].add(&mut opposing, action, share);
            }
            let estimates = self.estimates(player, [&groups, &opposing], watch)?;
            Ok(places.into_iter().map(|at| estimates[at]).collect())
        };
        let spaces = trials.each_ref().map(|own| &own.space);
        let [first, second] = settle_hands(&payoffs, &Shortcuts::default(), spaces, None, watch)?;
        Ok([trials[0].sequences(&first)?, trials[1].sequences(&second)?])
    }
}
