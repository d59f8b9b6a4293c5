//! A first guess, in which the hands of a holding are set alike and cards are removed by rank only.
//!
//! That is a [`Showdown`] on the blocks, in which each holding has its share of its block's weight.

use std::sync::Arc;

use super::game::PaiGowPoker;
use super::ranking::LOWS;
use crate::sequence_form::{Operator, Player, Sequence, Space};
use crate::showdown::{Rank, Settings, Showdown};
use crate::solvers::{Payoffs, Rough, Shortcuts, settle_hands};
use crate::{Result, Watch};

impl PaiGowPoker {
    /// For each player, an undominated setting of every class that is probably near the best.
    pub fn guess(&self, watch: &Watch) -> Result<[Vec<Sequence>; 2]> {
        let deck = &*self.deck;
        let (mut starts, mut settings, mut shares) = (vec![0], vec![], vec![]);
        for holding in deck.holdings() {
            settings.extend(deck.undominated(holding));
            let of_block = deck.kinds.weights()[holding.block as usize] as f64;
            shares.resize(settings.len(), f64::from(holding.hands) / of_block);
            starts.push(settings.len() as Sequence);
        }
        let mut highs: Vec<_> = settings.iter().map(|(_, setting)| setting.high).collect();
        highs.sort_unstable();
        highs.dedup();
        // The lows are spread as wide as the highs, since an estimate cuts both into equal bands.
        let stretch = highs.len().div_ceil(LOWS);
        let ranks = settings.iter().flat_map(|(_, setting)| {
            [highs.partition_point(|&high| high < setting.high), stretch * usize::from(setting.low)]
        });
        let ranks: Vec<_> = ranks.map(|rank| rank as Rank).collect();
        let ends = deck.blocks.iter().map(|block| starts[block.holdings.end as usize]);
        let by_block = [0].into_iter().chain(ends).collect();
        let blocks = Arc::new(Settings::new(deck.kinds.clone(), by_block, 2, &ranks)?);
        let game = Showdown::new(blocks, self.payoffs.map(Into::into).into(), self.takes_ties)?;

        let fine =
            |player: Player, own: &_, against: &_| game.float_payoffs(player, own, against, watch);
        let rough = game.shortcuts(&game).rough;
        let rough =
            rough.map(|rough| Rough { payoffs: in_shares(rough.payoffs, &shares), ..rough });
        let (space, shortcuts) = (Space::flat(starts)?, Shortcuts { candidates: None, rough });
        let fine = in_shares(Box::new(fine), &shares);
        let plans = settle_hands(&fine, &shortcuts, [&space; 2], None, watch)?;
        let [first, second] = plans.map(|plan| {
            let heaviest = space.heaviest(&plan)?.into_iter();
            deck.sequences_of(&Vec::from_iter(heaviest.map(|at| settings[at as usize].0 as u8)))
        });
        Ok([first?, second?])
    }
}

/// Payoffs in which each setting has only a share of its hand's weight.
fn in_shares<'a>(payoffs: Box<Payoffs<'a>>, shares: &'a [f64]) -> Box<Payoffs<'a>> {
    Box::new(move |player, own, against| {
        let scaled = against.iter().map(|&(at, weight)| (at, weight * shares[at as usize]));
        let mut found = payoffs(player, own, &scaled.collect::<Vec<_>>())?;
        found.iter_mut().zip(own).for_each(|(payoff, &at)| *payoff *= shares[at as usize]);
        Ok(found)
    })
}
