//! Backward induction, one position at a time.

use std::ops::ControlFlow;

use super::{Board, Table};
use crate::{Result, Watch};

/// Positions between two looks at the watch. One position may have a move for every column.
const STRIDE: u64 = 1 << 12;

/// The P-positions: those with no move to another.
pub fn table(board: &Board, watch: &Watch) -> Result<Table> {
    let mut table = Table::empty(board);
    descend(board, watch, |rank, rows| {
        let wins = board.terms.try_moves(rows, rank, true, |child| {
            if table.is_p(child) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        table.words[(rank / 64) as usize] |= u64::from(wins.is_continue()) << (rank % 64);
    })?;
    Ok(table)
}

/// For each rank, the moves left when the winner hurries and the loser stalls.
///
/// The winner moves last, so the number is even exactly at the P-positions.
pub fn lengths(board: &Board, watch: &Watch) -> Result<Vec<u32>> {
    let mut lengths = vec![0; board.positions() as usize];
    descend(board, watch, |rank, rows| {
        let (mut quickest_win, mut longest) = (u32::MAX, 0);
        board.terms.moves(rows, rank, true, |child| {
            let length = lengths[child as usize] + 1;
            quickest_win = quickest_win.min(if length % 2 == 1 { length } else { u32::MAX });
            longest = longest.max(length);
        });
        lengths[rank as usize] = if quickest_win < u32::MAX { quickest_win } else { longest };
    })?;
    Ok(lengths)
}

/// For each rank, the Grundy value: the least number that is not the value of a child.
pub fn grundy_values(board: &Board, watch: &Watch) -> Result<Vec<u32>> {
    let mut values = vec![0; board.positions() as usize];
    let mut last_seen_at = vec![u64::MAX; board.width() + board.height() + 1];
    descend(board, watch, |rank, rows| {
        board.terms.moves(rows, rank, true, |child| {
            last_seen_at[values[child as usize] as usize] = rank;
        });
        values[rank as usize] = last_seen_at.iter().take_while(|&&at| at == rank).count() as u32;
    })?;
    Ok(values)
}

fn descend(board: &Board, watch: &Watch, mut visit: impl FnMut(u64, &[usize])) -> Result<()> {
    watch.begin(board.positions().div_ceil(STRIDE) as usize);
    board.descend(|rank, rows| {
        visit(rank, rows);
        if rank % STRIDE == 0 { watch.advance(1) } else { Ok(()) }
    })
}
