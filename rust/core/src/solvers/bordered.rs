//! The game that remains when only some actions are allowed.

use std::sync::Arc;

use crate::error::ensure;
use crate::programs::Line;
use crate::sequence_form::{Space, SparseMatrix};
use crate::{IBig, Result};

/// A block of payoffs, with a border for what is earned against sequences that are always played.
///
/// The border is the last row and the last column. It belongs to each player's *root*, a sequence
/// past the end of his space whose weight is 1.
pub struct Bordered {
    pub(super) spaces: [Arc<Space>; 2],
    /// The first player's payoffs.
    pub(super) rows: Vec<Line<IBig>>,
}

impl Bordered {
    /// `borders` has what each player's sequences earn for him against the opponent's root.
    pub fn new(
        spaces: [Arc<Space>; 2],
        block: &SparseMatrix,
        borders: [&[IBig]; 2],
    ) -> Result<Self> {
        let shape = [spaces[0].sequences(), spaces[1].sequences()];
        let fits = block.shape() == shape && borders.map(<[IBig]>::len) == shape;
        ensure!(fits, Invalid, "the payoffs do not fit the spaces");
        // The block may be most of all the memory in use, so no row gets room to spare.
        let mut lengths = vec![1; shape[0]];
        block.entries().for_each(|(row, ..)| lengths[row as usize] += 1);
        let mut rows: Vec<_> = lengths.into_iter().map(Vec::with_capacity).collect();
        block.entries().for_each(|(row, at, payoff)| rows[row as usize].push((at, payoff.clone())));
        for (row, payoff) in rows.iter_mut().zip(borders[0]).filter(|cell| !cell.1.is_zero()) {
            row.push((shape[1] as u32, payoff.clone()));
        }
        let lost = (0..).zip(borders[1]).filter(|cell| !cell.1.is_zero());
        rows.push(lost.map(|(at, payoff)| (at, -payoff)).collect());
        Ok(Self { spaces, rows })
    }

    /// For each player's sequences, whether anything is won or lost there or later.
    pub(super) fn at_stake(&self) -> [Vec<bool>; 2] {
        let mut columns = vec![false; self.spaces[1].sequences() + 1];
        self.rows.iter().flatten().for_each(|(column, _)| columns[*column as usize] = true);
        let mut at_stake = [self.rows.iter().map(|row| !row.is_empty()).collect(), columns];
        for (space, at_stake) in self.spaces.iter().zip(&mut at_stake) {
            for (set, parent) in space.parents().iter().enumerate().rev() {
                if let Some(parent) = parent {
                    at_stake[*parent as usize] |= at_stake[space.actions(set)].contains(&true);
                }
            }
        }
        at_stake
    }
}
