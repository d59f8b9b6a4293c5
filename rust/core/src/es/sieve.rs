//! Finds the P-positions of a very thin board by striking out the parents of each.
//!
//! On such a board a position has about as many moves as there are columns, but only one in that
//! many is a P-position. So the work is a few steps a position, whatever the width.

use super::{Board, Table};
use crate::{Result, Watch};

/// Words of the table between two reports of progress.
const STRIDE: usize = 1 << 10;

/// The P-positions.
pub fn table(board: &Board, watch: &Watch) -> Result<Table> {
    let positions = board.positions();
    let mut words = vec![u64::MAX; positions.div_ceil(64) as usize];
    *words.last_mut().expect("a board has a position") >>= positions.wrapping_neg() % 64;
    let mut rows = vec![0; board.height()];
    watch.begin(words.len().div_ceil(STRIDE));
    for at in (0..words.len()).rev() {
        let mut unvisited = u64::MAX;
        while let Some(bit) = (words[at] & unvisited).checked_ilog2() {
            let rank = 64 * at as u64 + u64::from(bit);
            board.unrank(rank, &mut rows);
            board.parents(&rows, rank, |parent| {
                words[(parent / 64) as usize] &= !(1 << (parent % 64));
            });
            unvisited = (1 << bit) - 1;
        }
        if at % STRIDE == 0 {
            watch.advance(1)?;
        }
    }
    Ok(Table { words })
}
