//! Hands of a deck with repeated kinds, and the weights of deals.
//!
//! Copies of a kind are alike in play, so a *hand* is a multiset of kinds. Its *weight* is the
//! number of physical hands that it stands for.

mod hands;
mod overlaps;

pub use hands::Hands;
pub(crate) use overlaps::{MOST_CARDS_TO_SET, Overlaps};

/// A kind of card or tile, counted from 0.
pub type Kind = u16;

/// The binomial coefficient, or `None` if it does not fit.
pub(crate) fn choose(n: u64, k: u64) -> Option<u64> {
    if k > n {
        return Some(0);
    }
    // Each partial result is a binomial coefficient no larger than the last.
    (0..k.min(n - k)).try_fold(1, |partial: u64, i| {
        u64::try_from(u128::from(partial) * u128::from(n - i) / u128::from(i + 1)).ok()
    })
}

/// Each kind of a sorted hand, with the number of copies held.
pub(crate) fn holdings(hand: &[Kind]) -> impl Iterator<Item = (usize, usize)> {
    hand.chunk_by(|a, b| a == b).map(|run| (usize::from(run[0]), run.len()))
}

/// The number of copies of a kind in a hand.
fn held(hand: &[Kind], kind: usize) -> usize {
    hand.iter().filter(|&&card| usize::from(card) == kind).count()
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn choose_is_exact_up_to_the_last_value_that_fits() {
        assert_eq!(choose(52, 13), Some(635_013_559_600));
        assert_eq!(choose(67, 33), Some(14_226_520_737_620_288_370));
        assert_eq!(choose(68, 34), None);
        assert_eq!(choose(2, 3), Some(0));
    }
}
