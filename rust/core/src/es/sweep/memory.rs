//! Estimates the peak memory of a sweep, a little on the high side.

use std::f64::consts::TAU;

use super::super::Board;
use super::bits::Block;
use super::cut::{caps, tuned_tails};
use super::store::PAGE;

/// The bytes that a sweep on this many threads needs.
pub fn memory(board: &Board, threads: usize) -> u64 {
    (strips(board) + unfilled_pages(board, threads) + programs(board)) as u64
}

/// The strips that are alive at the busiest level, and the addresses of all.
///
/// The cells of a random staircase are about normal in number. A strip lives for as many levels
/// as its longest gap, and the gaps are about geometric.
fn strips(board: &Board) -> f64 {
    let (width, height) = (board.width() as f64, board.height() as f64);
    let busiest_share = (TAU * width * height * (width + height + 1.0) / 12.0).sqrt().recip();
    let lifetime = (height.ln() + 1.0) / (height / width).ln_1p() + 3.0;
    let addresses = 16.0 / tuned_tails(board) as f64;
    board.positions() as f64 * ((busiest_share * lifetime).min(1.0) / 8.0 + addresses)
}

/// Each thread leaves a page half empty for each level and lifetime.
fn unfilled_pages(board: &Board, threads: usize) -> f64 {
    let longest_life = board.width().max(board.height()) as f64;
    threads as f64 * longest_life.powi(2) / 4.0 * (PAGE * size_of::<Block>()) as f64
}

/// A tail has a move for about every second row and column of its box, at two bytes each.
fn programs(board: &Board) -> f64 {
    let heights = (1..=board.height()).rev();
    let boxes = heights.zip(caps(board, tuned_tails(board)));
    boxes
        .flat_map(|(height, cap)| (1..=cap).map(move |width| (width, height)))
        .map(|(width, height)| board.within(width, height) as f64 * (width + height + 4) as f64)
        .sum()
}
