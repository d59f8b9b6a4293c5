//! One side's strategy in the whole ending, and the exact best reply to it.
//!
//! The replies go by the rules alone, so they try the pruned cards too.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::position::each;
use super::{Card, Knowledge, Position, Side, Tree};
use crate::error::ensure;
use crate::{IBig, RBig, Result};

/// A strategy. It is legal, since each card depends only on what its player knows.
pub struct Play<'a> {
    tree: &'a Tree,
    side: Side,
    given: FxHashMap<Knowledge, Vec<(Card, RBig)>>,
}

impl<'a> Play<'a> {
    /// Plays cards in proportion to their weights, and elsewhere the lowest that pruning left.
    pub fn new(
        tree: &'a Tree,
        side: Side,
        weights: impl IntoIterator<Item = (Knowledge, Card, IBig)>,
    ) -> Result<Self> {
        let mut given = FxHashMap::<_, Vec<_>>::default();
        for (knowledge, card, weight) in weights {
            ensure!(weight > IBig::ZERO, Invalid, "a card's weight must be positive");
            ensure!(tree.allows(knowledge, card), Invalid, "card {card} cannot be played there");
            given.entry(knowledge).or_default().push((card, RBig::from(weight)));
        }
        for cards in given.values_mut() {
            let total = cards.iter().fold(RBig::ZERO, |sum, (_, weight)| sum + weight);
            cards.iter_mut().for_each(|(_, weight)| *weight /= &total);
        }
        Ok(Self { tree, side, given })
    }

    /// The cards that may be played, with their chances.
    fn cards(&self, position: &Position) -> impl Iterator<Item = (Card, &RBig)> {
        static ALWAYS: RBig = RBig::ONE;
        let given = self.given.get(&position.knowledge());
        let usual = given.is_none().then(|| (self.tree.usual_card(position), &ALWAYS));
        given.into_iter().flatten().map(|(card, chance)| (*card, chance)).chain(usual)
    }

    /// For declarer's strategy: the tricks that he expects in each deal after each lead, against
    /// defenders who then see every card.
    pub fn tricks_by_lead(&self) -> Vec<Vec<RBig>> {
        let by_lead =
            |deal: &Position| deal.children().map(|led| self.least_tricks(&led)).collect();
        self.tree.deals.iter().map(by_lead).collect()
    }

    fn least_tricks(&self, position: &Position) -> RBig {
        if let Some(tricks) = position.outcome() {
            tricks.into()
        } else if position.side() == Side::Defence {
            let results = position.children().map(|child| self.least_tricks(&child));
            results.min().expect("the mover has a card")
        } else {
            let expected = |(card, chance)| self.least_tricks(&position.after(card)) * chance;
            self.cards(position).map(expected).fold(RBig::ZERO, |sum, tricks| sum + tricks)
        }
    }

    /// For a defence: the most tricks that declarer can expect, summed over the weighted deals.
    pub fn most_tricks(&self, weights: &[IBig]) -> Result<RBig> {
        ensure!(weights.len() == self.tree.deals.len(), Invalid, "each deal needs one weight");
        let mut by_hand = BTreeMap::<_, Vec<_>>::new();
        for (deal, weight) in self.tree.deals.iter().zip(weights) {
            by_hand.entry(deal.south()).or_default().push((*deal, RBig::from(weight.clone())));
        }
        Ok(by_hand.values().fold(RBig::ZERO, |sum, deals| sum + self.best_for_declarer(deals)))
    }

    /// Declarer cannot tell these weighted positions apart.
    fn best_for_declarer(&self, positions: &[(Position, RBig)]) -> RBig {
        let (first, _) = positions[0];
        if first.outcome().is_some() {
            let worth = |(position, weight): &(Position, RBig)| {
                Some(weight * IBig::from(position.outcome()?))
            };
            return positions.iter().filter_map(worth).fold(RBig::ZERO, |sum, part| sum + part);
        }
        if first.side() == Side::Declarer {
            let worth = |card| {
                let after: Vec<_> =
                    positions.iter().map(|(p, w)| (p.after(card), w.clone())).collect();
                self.best_for_declarer(&after)
            };
            return each(first.moves()).map(worth).max().expect("the mover has a card");
        }
        let mut by_card = BTreeMap::<_, Vec<_>>::new();
        for (position, weight) in positions {
            for (card, chance) in self.cards(position) {
                by_card.entry(card).or_default().push((position.after(card), weight * chance));
            }
        }
        by_card.values().fold(RBig::ZERO, |sum, seen| sum + self.best_for_declarer(seen))
    }

    /// Each card that the strategy may come to play where it has a choice.
    ///
    /// The opponents follow `against`, or else may play any card.
    pub fn reached(&self, against: Option<&Play>) -> BTreeSet<(Knowledge, Card)> {
        let mut reached = BTreeSet::new();
        let mut ahead = self.tree.deals.clone();
        while let Some(position) = ahead.pop() {
            let is_own = position.side() == self.side;
            match if is_own { Some(self) } else { against } {
                _ if position.outcome().is_some() => {}
                None => ahead.extend(position.children()),
                Some(play) => {
                    for (card, _) in play.cards(&position) {
                        if is_own && position.moves().count_ones() > 1 {
                            reached.insert((position.knowledge(), card));
                        }
                        ahead.push(position.after(card));
                    }
                }
            }
        }
        reached
    }
}
