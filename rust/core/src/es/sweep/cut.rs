//! Splits each staircase into a head and a tail.
//!
//! Each row has a *cap*, and lower rows have larger ones. The head is the first rows, for as long
//! as they exceed their caps. The tail is the rest: any staircase in a box, whose width is the
//! lesser of the next cap and the head's last row. The caps are set so that no box holds more than
//! a given number of tails, which makes the strips alike in length on square and thin boards.
//!
//! The *level* of a head counts its cells beyond the caps. A move that changes the head raises it.

use super::super::Board;
use super::super::board::Terms;
use crate::Result;
use crate::error::ensure;

/// The most tails in a box. A batch's blocks are numbered in 16 bits.
pub const MOST_TAILS: u64 = 30_000;

pub struct Cut<'a> {
    pub board: &'a Board,
    pub caps: Vec<usize>,
    /// A key's upper half numbers the head, and its lower half is the tail's place in the strip.
    pub terms: Terms,
    heads: usize,
}

/// The head's number and the tail's place.
#[inline(always)]
pub fn split(key: u64) -> (usize, usize) {
    ((key >> 32) as usize, key as u32 as usize)
}

/// Long strips spread the cost of finding a head's moves; short ones fill the lanes of a batch.
pub fn tuned_tails(board: &Board) -> u64 {
    (board.positions().isqrt() / 3).clamp(256, 20_000)
}

/// The cap of each row. The last row is always in the tail, and so is the first column.
pub fn caps(board: &Board, most_tails: u64) -> Vec<usize> {
    let (width, height) = (board.width(), board.height());
    let most_tails = most_tails.min(MOST_TAILS).max(width.max(height) as u64 + 1);
    let cap = |rows| (1..=width).take_while(|&w| board.within(w, rows) <= most_tails).count();
    (1..=height).rev().map(cap).collect()
}

impl<'a> Cut<'a> {
    pub fn new(board: &'a Board, most_tails: u64) -> Result<Self> {
        let (width, height) = (board.width(), board.height());
        let sides = 1..MOST_TAILS as usize;
        let fits = sides.contains(&width) && sides.contains(&height);
        ensure!(fits, Invalid, "a {width} by {height} board cannot be swept");
        let caps = caps(board, most_tails);

        let mut heads_within = vec![1u64; width + 1];
        let mut by_row = vec![vec![]; height];
        for row in (0..height).rev() {
            heads_within[..=caps[row]].fill(1);
            for length in caps[row] + 1..=width {
                heads_within[length] += heads_within[length - 1];
            }
            ensure!(heads_within[width] >> 32 == 0, TooLarge, "the board has too many positions");
            let in_tail = (0..=caps[row]).map(|length| board.terms.of(row, length));
            let in_head = heads_within[caps[row]..width].iter().map(|heads| heads << 32);
            by_row[row] = in_tail.chain(in_head).collect();
        }
        let heads = heads_within[width] as usize;
        Ok(Self { board, caps, terms: Terms::new(width, by_row), heads })
    }

    pub fn heads(&self) -> usize {
        self.heads
    }

    pub fn top_level(&self) -> usize {
        self.caps.iter().map(|cap| self.board.width() - cap).sum()
    }

    /// The width of the box of a head's tails.
    #[inline(always)]
    pub fn tail_width(&self, head: &[usize]) -> usize {
        let cap = self.caps[head.len()];
        head.last().map_or(cap, |&last| last.min(cap))
    }

    /// The length of a head's strip.
    #[inline(always)]
    pub fn tails(&self, head: &[usize]) -> usize {
        self.board.within(self.tail_width(head), self.board.height() - head.len()) as usize
    }

    /// The most levels by which a move into this head can rise.
    #[inline(always)]
    pub fn reach(&self, head: &[usize]) -> usize {
        let (mut reach, mut column, mut below) = (0, 0, 0);
        for (row, &length) in head.iter().enumerate().rev() {
            column = if length == below { column + 1 } else { 1 };
            let along_row = if row == 0 { 1 } else { length - below.max(self.caps[row]) };
            reach = reach.max(column).max(along_row);
            below = length;
        }
        reach
    }
}
