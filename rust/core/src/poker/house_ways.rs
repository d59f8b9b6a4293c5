//! The built-in ways of setting hands. Each names a low, as docs/casinos/pai-gow-poker.md says.

use super::deck::Deck;
use super::ranking::{ACE, Category, Setting, low_strength};
use crate::Result;
use crate::deck::Kind;
use crate::sequence_form::Sequence;

const SIX: Kind = 4;
const TEN: Kind = 8;
const KING: Kind = 11;

/// A rule that sets all the hands of a holding alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum HouseWay {
    /// The house way of the Foxwoods casino.
    Foxwoods,
    /// The best high, and then the best low.
    HighFirst,
    /// The best low that is legal, and then the best high.
    LowFirst,
}

impl HouseWay {
    /// The setting that the way plays with each class.
    pub fn sequences(self, deck: &Deck) -> Result<Vec<Sequence>> {
        let mut choices = Vec::with_capacity(deck.holdings().len());
        for block in 0..deck.blocks.len() {
            let held = repeats(deck.kinds.cards(block));
            for settings in deck.holdings_of(block as u32).iter().map(|one| deck.settings_of(one)) {
                let low = match self {
                    Self::Foxwoods => Some(foxwoods(&held, settings)),
                    Self::HighFirst => settings.iter().max().map(|best| best.low),
                    Self::LowFirst => settings.first().map(|best| best.low),
                };
                let place = settings.iter().position(|setting| Some(setting.low) == low);
                choices.push(place.expect("a house way never fouls") as u8);
            }
        }
        deck.sequences_of(&choices)
    }
}

/// The ranks that are held just once, twice, and so on, each from the highest.
fn repeats(kinds: &[Kind]) -> [Vec<Kind>; 5] {
    let mut held: [Vec<Kind>; 5] = Default::default();
    for alike in kinds.chunk_by(|a, b| a.min(&ACE) == b.min(&ACE)).rev() {
        held[alike.len() - 1].push(alike[0].min(ACE));
    }
    held
}

fn foxwoods(held: &[Vec<Kind>; 5], settings: &[Setting]) -> u8 {
    let [singles, pairs, triples, fours, fives] = held.each_ref().map(Vec::as_slice);
    let pair = |rank: Kind| low_strength([rank; 2]);
    let best_singles = || low_strength([singles[0], singles[1]]);
    let has = |least: Kind| singles.first().is_some_and(|&best| best >= least);
    let is_made = |setting: &&Setting| {
        matches!(setting.category(), Category::Straight | Category::Flush | Category::StraightFlush)
    };
    let with_made_high = settings.iter().find(is_made).map(|setting| setting.low);
    match (fives, fours, triples, pairs) {
        ([_], _, _, [KING]) => pair(KING),
        ([_], ..) => pair(ACE),
        (_, [_], [other], _) | (_, [_], _, [other]) => pair(*other),
        (_, &[four], ..) if four > TEN || four > SIX && !has(KING) => pair(four),
        (_, [_], ..) => best_singles(),
        (_, _, [higher, _], _) => pair(*higher),
        (_, _, [_], [best, ..]) | (.., [best, _, _]) => pair(*best),
        (_, _, [ACE], _) => with_made_high.unwrap_or_else(|| low_strength([ACE, singles[0]])),
        (.., &[bigger, smaller]) => match bigger <= TEN && has(ACE) || bigger <= SIX && has(KING) {
            true => best_singles(),
            false => pair(smaller),
        },
        (.., [TEN..=KING]) if has(ACE) => with_made_high.unwrap_or(0).max(best_singles()),
        (_, _, [], []) => with_made_high.unwrap_or_else(|| low_strength([singles[1], singles[2]])),
        _ => with_made_high.unwrap_or_else(best_singles),
    }
}
