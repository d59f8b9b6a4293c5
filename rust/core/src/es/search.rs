//! Chooses the faster search for a board. Both are tuned for boards no taller than they are wide.

use super::sweep::{self, Options};
use super::{Board, Census, Table, sieve};
use crate::{Result, Watch};

/// Up to this height a sweep spends more on its programs than it saves.
const TALLEST_SIEVE: usize = 5;

fn is_thin(board: &Board) -> bool {
    board.height().min(board.width()) <= TALLEST_SIEVE
}

/// The winner and the number of P-positions.
pub fn census(board: &Board, options: Options, watch: &Watch) -> Result<Census> {
    if is_thin(board) {
        Ok(sieve::table(board, watch)?.census())
    } else {
        sweep::census(board, options, watch)
    }
}

/// The P-positions themselves.
pub fn table(board: &Board, options: Options, watch: &Watch) -> Result<Table> {
    if is_thin(board) { sieve::table(board, watch) } else { sweep::table(board, options, watch) }
}

/// About how many bytes [`census`] needs on this many threads, or [`table`] if `keeps_table`.
pub fn memory(board: &Board, threads: usize, keeps_table: bool) -> u64 {
    let table = board.positions() / 8;
    if is_thin(board) {
        table
    } else {
        sweep::memory(board, threads).saturating_add(if keeps_table { table } else { 0 })
    }
}
