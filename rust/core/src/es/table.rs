//! What a search of a whole board leaves behind.

use super::Board;
use crate::Result;
use crate::error::ensure;

/// The winner of a board, and how many of its positions are lost for the mover.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Census {
    /// Whether the empty board is an N-position.
    pub first_player_wins: bool,
    /// The number of P-positions, with the full board.
    pub p_positions: u64,
}

/// One bit for each rank, set at the P-positions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    pub(super) words: Vec<u64>,
}

impl Table {
    pub(super) fn empty(board: &Board) -> Self {
        Self { words: vec![0; board.positions().div_ceil(64) as usize] }
    }

    #[inline]
    pub(super) fn insert(&mut self, rank: u64) {
        self.words[(rank / 64) as usize] |= 1 << (rank % 64);
    }

    /// The table of a board, from what [`Self::words`] gave.
    pub fn from_words(board: &Board, words: Vec<u64>) -> Result<Self> {
        let needed = board.positions().div_ceil(64);
        ensure!(words.len() as u64 >= needed, Invalid, "the table is not of this board");
        Ok(Self { words })
    }

    /// The bits, 64 to a word.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Whether the mover loses the position with this rank.
    #[inline]
    pub fn is_p(&self, rank: u64) -> bool {
        self.words[(rank / 64) as usize] >> (rank % 64) & 1 == 1
    }

    /// Counts the table.
    pub fn census(&self) -> Census {
        let p_positions = self.words.iter().map(|word| u64::from(word.count_ones())).sum();
        Census { first_player_wins: !self.is_p(0), p_positions }
    }

    /// The ranks of the P-positions, rising from `first`.
    pub fn p_positions(&self, first: u64) -> impl Iterator<Item = u64> {
        let words = (0u64..).zip(&self.words).skip((first / 64) as usize);
        let bits = |(at, &word): (u64, &u64)| {
            let without_lowest = |&rest: &u64| Some(rest & rest.wrapping_sub(1));
            std::iter::successors(Some(word), without_lowest)
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * at + u64::from(rest.trailing_zeros()))
        };
        words.flat_map(bits).skip_while(move |&rank| rank < first)
    }
}
