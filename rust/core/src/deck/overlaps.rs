//! Card removal by inclusion and exclusion.
//!
//! Two physical hands can be dealt together when they share no card, and the indicator of that is
//! the sum of (-1)^|s| over their common subsets s. Count by kinds, with w for weight:
//!
//! ```text
//! deals(h, g) = w(h) w(g) Σ (-1)^|s| / w(s)
//! ```
//!
//! The sum is over the pairs of a subset of h's positions and a subset of g's that spell the same
//! multiset s. So a sum over all opposing hands needs only one running total for each s.

use std::array::from_fn;

use dashu_int::ops::Gcd;

use super::{Hands, Kind, choose};
use crate::error::ensure;
use crate::{Error, Result};

/// A hand has 2^size subsets.
pub(crate) const MOST_CARDS_TO_SET: usize = 12;
const MOST_SUBSETS: u64 = 1 << 26;

/// Numbers the proper subsets of hands, as indices of running totals.
///
/// The whole hand is left out. It is shared only with the same hand, so it needs no running total,
/// and there are far more hands than smaller sets.
#[derive(Debug)]
pub(crate) struct Overlaps {
    numbering: Numbering,
    /// `scale (-1)^|s| / w(s)`, by index, and zeros up to a power of two.
    pub coefficients: Vec<i64>,
    /// A common multiple of the weights of all subsets, whole hands included.
    pub scale: i64,
}

impl Overlaps {
    pub fn new(hands: &Hands) -> Result<Self> {
        let size = hands.size();
        ensure!(
            size <= MOST_CARDS_TO_SET,
            TooLarge,
            "a hand to be set has at most {MOST_CARDS_TO_SET} cards"
        );
        let numbering = Numbering::new(hands.copies().len(), size)?;
        let smaller: Vec<Hands> =
            (0..size).map(|size| Hands::new(hands.copies(), size)).collect::<Result<_>>()?;
        let scale = common_multiple(smaller.iter().chain([hands]).flat_map(Hands::weights))?;

        let mut coefficients = vec![0; numbering.len.next_power_of_two()];
        for sets in &smaller {
            for (set, &weight) in sets.weights().iter().enumerate() {
                coefficients[numbering.index(sets.cards(set))] =
                    sign(sets.size()) * scale / weight as i64;
            }
        }

        Ok(Self { numbering, coefficients, scale })
    }

    /// Writes the index of each proper subset of a hand, at the mask of its positions.
    ///
    /// This is faster than reading them from a table, once that outgrows the processor's cache.
    #[inline(always)]
    pub fn subsets(&self, cards: &[Kind], indices: &mut [u32]) {
        indices[0] = 0;
        // Each subset is a smaller one with a last card added.
        for (last, &card) in cards.iter().enumerate() {
            let increments = &self.numbering.increments[usize::from(card)];
            for rest in 0..(1 << last).min(indices.len() - (1 << last)) {
                let increment = increments[rest.count_ones() as usize];
                indices[rest | 1 << last] = indices[rest].wrapping_add(increment);
            }
        }
    }

    /// The coefficient of a whole hand, as a subset of itself.
    pub fn whole_coefficient(&self, hands: &Hands, hand: usize) -> i64 {
        let weight = hands.weights()[hand] as i64;
        sign(hands.size()) * if weight == self.scale { 1 } else { self.scale / weight }
    }
}

fn sign(size: usize) -> i64 {
    if size.is_multiple_of(2) { 1 } else { -1 }
}

fn common_multiple<'a>(mut weights: impl Iterator<Item = &'a u64>) -> Result<i64> {
    weights
        .try_fold(1_u64, |multiple, &weight| match multiple % weight {
            0 => Some(multiple),
            _ => (multiple / multiple.gcd(weight)).checked_mul(weight),
        })
        .and_then(|multiple| i64::try_from(multiple).ok())
        .ok_or_else(|| Error::TooLarge("the weights of this deck's hands need over 63 bits".into()))
}

/// Numbers the multisets of fewer than `size` cards, shorter ones first, by the combinatorial
/// number system. An index is a sum with one term for each position.
#[derive(Debug)]
struct Numbering {
    /// By kind, and then by position.
    increments: Vec<[u32; MOST_CARDS_TO_SET]>,
    len: usize,
}

impl Numbering {
    fn new(kinds: usize, size: usize) -> Result<Self> {
        let multisets = |kinds: usize, size: usize| match kinds + size {
            0 => 1,
            sum => choose(sum as u64 - 1, size as u64).unwrap_or(u64::MAX),
        };
        let len = multisets(kinds + 1, size - 1);
        ensure!(len <= MOST_SUBSETS, TooLarge, "hands of {size} from {kinds} kinds are too many");
        let increment = |kind, at| (multisets(kinds, at) + multisets(kind, at + 1)) as u32;
        let of_kind = |kind| from_fn(|at| if at + 1 < size { increment(kind, at) } else { 0 });
        Ok(Self { increments: (0..kinds).map(of_kind).collect(), len: len as usize })
    }

    fn index(&self, cards: &[Kind]) -> usize {
        let increment =
            |(at, &kind): (usize, &Kind)| self.increments[usize::from(kind)][at] as usize;
        cards.iter().enumerate().map(increment).sum()
    }
}
