use dashu_int::ops::{Abs, BitTest};

use super::{Sequence, SparseMatrix, Wholes};
use crate::error::ensure;
use crate::{IBig, Result, Watch};

/// Wider entries are divided by a power of two before they become floats.
const FLOAT_BITS: usize = 512;

/// One of the two players. The first receives what the second pays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player of the rows.
    First,
    /// The player of the columns.
    Second,
}

impl Player {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A matrix of whole payoffs, a row or column for each sequence, which need not be stored.
///
/// Every list of sequences is strictly ascending. Payoffs are to the `player` named.
pub trait Operator: Send + Sync {
    /// The payoff of each of `own` against weights on the opponent's sequences, in floats.
    ///
    /// Where the entries are too wide for floats, all are divided by one power of two.
    fn float_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>>;

    /// Writes the float payoffs of all the player's sequences, against all the opponent's weights.
    ///
    /// Regret matching calls this in every round, so it pays to do it without allocating.
    fn fill_payoffs(
        &self,
        player: Player,
        against: &[f64],
        payoffs: &mut [f64],
        watch: &Watch,
    ) -> Result<()> {
        let own: Vec<_> = (0..payoffs.len() as Sequence).collect();
        let weighted = (0..).zip(against.iter().copied()).filter(|&(_, weight)| weight != 0.0);
        let found = self.float_payoffs(player, &own, &weighted.collect::<Vec<_>>(), watch)?;
        payoffs.copy_from_slice(&found);
        Ok(())
    }

    /// A quicker estimate of [`float_payoffs`](Self::float_payoffs), for guessing. All the actions
    /// of a hand may be off by the same amount.
    fn rough_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        self.float_payoffs(player, own, against, watch)
    }

    /// For how many own actions that estimate is worth its error, if there is one.
    fn rough_from(&self) -> Option<usize> {
        None
    }

    /// Like [`float_payoffs`](Self::float_payoffs) but exact, for weights of any size.
    fn exact_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        watch: &Watch,
    ) -> Result<Vec<IBig>>;

    /// The exact payoffs against the weight 1 on each of some sequences.
    fn pure_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[Sequence],
        watch: &Watch,
    ) -> Result<Wholes> {
        self.exact_payoffs(player, own, &ones(against), watch).map(Wholes::Wide)
    }

    /// No entry is further from zero than this, but for those of an action that has no alternative.
    fn largest_entry(&self) -> IBig;

    /// The first player's payoffs in the chosen rows and columns.
    fn block(&self, rows: &[Sequence], columns: &[Sequence], watch: &Watch)
    -> Result<SparseMatrix>;
}

/// By how many bits an operator's entries are shifted down to keep its floats in range.
pub(crate) fn float_shift(largest_entry: &IBig) -> usize {
    largest_entry.bit_len().saturating_sub(FLOAT_BITS)
}

/// A number shifted down by some bits, as a float.
pub(crate) fn to_float(number: &IBig, shift: usize) -> f64 {
    match i64::try_from(number) {
        Ok(short) if shift == 0 => short as f64,
        _ => (number >> shift).to_f64().value(),
    }
}

/// The greatest magnitude among some numbers.
pub(crate) fn largest<'a>(numbers: impl Iterator<Item = &'a IBig> + Clone) -> IBig {
    numbers.clone().min().into_iter().chain(numbers.max()).map(Abs::abs).max().unwrap_or_default()
}

/// The weight 1 on each sequence.
pub(crate) fn ones(sequences: &[Sequence]) -> Vec<(Sequence, IBig)> {
    sequences.iter().map(|&sequence| (sequence, IBig::ONE)).collect()
}

/// Checks that sequences are strictly ascending and less than `len`.
pub(crate) fn check_sequences(
    sequences: impl DoubleEndedIterator<Item = Sequence> + Clone,
    len: usize,
) -> Result<()> {
    let in_range = sequences.clone().next_back().is_none_or(|last| (last as usize) < len);
    ensure!(in_range, Invalid, "a sequence is past the last of {len}");
    ensure!(sequences.is_sorted_by(|a, b| a < b), Invalid, "sequences must be in ascending order");
    Ok(())
}
