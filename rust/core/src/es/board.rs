//! Numbers the staircases of a board, and finds their moves by number.

use std::ops::ControlFlow;

use crate::error::ensure;
use crate::{Error, Result};

/// No board with more cells than this is numbered.
const MOST_CELLS: usize = 1 << 24;

/// Gives each staircase a key that is a sum of one term a row, so a move changes few terms.
#[derive(Debug, Clone)]
pub(super) struct Terms {
    pub width: usize,
    by_row: Vec<Vec<u64>>,
}

impl Terms {
    /// Each row has a term for every length from 0 to `width`, and they must not fall.
    pub fn new(width: usize, by_row: Vec<Vec<u64>>) -> Self {
        Self { width, by_row }
    }

    #[inline(always)]
    pub fn of(&self, row: usize, length: usize) -> u64 {
        self.by_row[row][length]
    }

    /// The key of the staircase that has these first rows and no others.
    #[inline(always)]
    pub fn key(&self, rows: &[usize]) -> u64 {
        rows.iter().zip(&self.by_row).map(|(&length, terms)| terms[length]).sum()
    }

    /// Visits the key after each move within `rows`.
    ///
    /// The board's first row and first column grow by one cell at a time. `is_top` is false where
    /// `rows` stand for lower rows of a larger board.
    #[inline(always)]
    pub fn try_moves(
        &self,
        rows: &[usize],
        key: u64,
        is_top: bool,
        mut visit: impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut above = self.width;
        for (row, (&length, terms)) in rows.iter().zip(&self.by_row).enumerate() {
            if length < above {
                let others = key - terms[length];
                let longest = if row == 0 && is_top { length + 1 } else { above };
                for term in &terms[length + 1..longest + 1] {
                    visit(others + term)?;
                }
                let mut child = others + terms[length + 1];
                for below in (row + 1..rows.len()).take_while(|&r| length > 0 && rows[r] == length)
                {
                    child += self.of(below, length + 1) - self.of(below, length);
                    visit(child)?;
                }
            }
            above = length;
        }
        ControlFlow::Continue(())
    }

    /// The same, for a visitor that sees every move.
    #[inline(always)]
    pub fn moves(&self, rows: &[usize], key: u64, is_top: bool, mut visit: impl FnMut(u64)) {
        let _ = self.try_moves(rows, key, is_top, |child| {
            visit(child);
            ControlFlow::Continue(())
        });
    }
}

/// A board, whose staircases are ranked in the lexicographic order of their row lengths.
///
/// The empty board has rank 0, and every move raises the rank.
#[derive(Debug, Clone)]
pub struct Board {
    pub(super) terms: Terms,
    positions: u64,
}

impl Board {
    /// Fails if the ranks do not fit in 64 bits.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let too_large = || Error::TooLarge(format!("a {width} by {height} board is too large"));
        if width.max(1).saturating_mul(height.max(1)) > MOST_CELLS {
            return Err(too_large());
        }
        // A row's term counts the staircases of that row and those below with a shorter first row.
        let mut within = vec![1u64; width + 1];
        let mut by_row = Vec::with_capacity(height);
        for _ in 0..height {
            for length in 1..=width {
                within[length] =
                    within[length].checked_add(within[length - 1]).ok_or_else(too_large)?;
            }
            by_row.push([&[0], &within[..width]].concat());
        }
        by_row.reverse();
        Ok(Self { terms: Terms::new(width, by_row), positions: within[width] })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.terms.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.terms.by_row.len()
    }

    /// The number of staircases, with the empty one and the full one.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The rank of a staircase. Empty rows may be left out.
    pub fn rank(&self, rows: &[usize]) -> Result<u64> {
        let fits = rows.len() <= self.height() && rows.iter().all(|&row| row <= self.width());
        ensure!(fits && rows.is_sorted_by(|a, b| a >= b), Invalid, "{rows:?} is no staircase here");
        Ok(self.terms.key(rows))
    }

    /// Writes the row lengths of the staircase with this rank.
    pub fn unrank(&self, mut rank: u64, rows: &mut [usize]) {
        for (length, terms) in rows.iter_mut().zip(&self.terms.by_row) {
            *length = terms.partition_point(|&term| term <= rank) - 1;
            rank -= terms[*length];
        }
    }

    /// The number of staircases in the last `height` rows that are at most `width` wide.
    #[inline(always)]
    pub(super) fn within(&self, width: usize, height: usize) -> u64 {
        if height == 0 {
            return 1;
        }
        let last_rows = &self.terms.by_row[self.height() - height..];
        match last_rows[0].get(width + 1) {
            Some(&narrower) => narrower,
            None => last_rows.iter().map(|terms| terms[width]).sum::<u64>() + 1,
        }
    }

    /// Visits each rank with its rows, from the full board down, so children come first.
    pub(super) fn descend(&self, mut visit: impl FnMut(u64, &[usize]) -> Result<()>) -> Result<()> {
        let mut rows = vec![self.width(); self.height()];
        for rank in (0..self.positions).rev() {
            visit(rank, &rows)?;
            if let Some(last) = rows.iter().rposition(|&length| length > 0) {
                let shorter = rows[last] - 1;
                rows[last..].fill(shorter);
            }
        }
        Ok(())
    }
}
