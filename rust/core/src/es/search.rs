//! Chooses the fastest search for a board. All are tuned for boards no taller than they are wide.

use super::sweep::{self, Options};
use super::{Board, Census, Table, plain, thin};
use crate::{Result, Watch};

/// Up to this height a sweep spends more on its programs than it saves.
const TALLEST_THIN: usize = 5;

enum Method {
    Plain,
    Thin,
    Sweep,
}

fn method(board: &Board) -> Method {
    match board.height() {
        height if height.min(board.width()) < 2 => Method::Plain,
        ..=TALLEST_THIN => Method::Thin,
        _ => Method::Sweep,
    }
}

/// The winner and the number of P-positions.
pub fn census(board: &Board, options: Options, watch: &Watch) -> Result<Census> {
    match method(board) {
        Method::Plain => Ok(plain::table(board, watch)?.census()),
        Method::Thin => Ok(thin::censuses(board, watch)?[board.width()]),
        Method::Sweep => sweep::census(board, options, watch),
    }
}

/// The P-positions themselves.
pub fn table(board: &Board, options: Options, watch: &Watch) -> Result<Table> {
    match method(board) {
        Method::Plain => plain::table(board, watch),
        Method::Thin => thin::table(board, watch),
        Method::Sweep => sweep::table(board, options, watch),
    }
}

/// About how many bytes [`census`] needs on this many threads, or [`table`] if `keeps_table`.
pub fn memory(board: &Board, threads: usize, keeps_table: bool) -> u64 {
    let table = board.positions() / 8;
    let search = match method(board) {
        Method::Plain => return table,
        Method::Thin => thin::memory(board),
        Method::Sweep => sweep::memory(board, threads),
    };
    search.saturating_add(if keeps_table { table } else { 0 })
}
