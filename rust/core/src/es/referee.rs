//! Checks a saved strategy by plain move generation. It shares no code with the searches.
//!
//! A position is the number of eliminated cells in each row. Positions are numbered in
//! lexicographic order, and a strategy is a set of them: bit `n % 8` of byte `n / 8` for number `n`.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use crate::error::ensure;
use crate::{Error, Result, Watch};

/// The positions that a thread takes at a time.
const CHUNK: usize = 1 << 12;

/// A column and a row, each counted from 1.
pub type Cell = (usize, usize);

/// A position of the set, and a move from it to which no reply is in the set.
pub type Flaw = (Vec<usize>, Cell);

/// The first flaw of a set, or None if every move out of the set has a reply back in.
pub fn flaw(width: usize, height: usize, set: &[u8], watch: &Watch) -> Result<Option<Flaw>> {
    let rules = Rules::new(width, height)?;
    let positions = rules.number(&vec![width; height]) + 1;
    ensure!(set.len() == positions.div_ceil(8), Invalid, "the set is not of this board");
    let has = |number: usize| set[number / 8] >> (number % 8) & 1 == 1;
    ensure!(!(positions..8 * set.len()).any(has), Invalid, "a position lies beyond the full board");
    // Many moves lead to one position, which need be answered only once.
    let answered: Vec<_> = set.iter().map(|_| AtomicU8::new(0)).collect();
    let flaw_among = |numbers: std::ops::Range<usize>| {
        let (mut moved, mut replied) = (vec![0; height], vec![0; height]);
        for rows in numbers.filter(|&number| has(number)).map(|number| rules.position(number)) {
            watch.check()?;
            for cell in rules.moves(&rows) {
                shade(&rows, cell, &mut moved);
                let child = rules.number(&moved);
                let (byte, bit) = (&answered[child / 8], 1 << (child % 8));
                if byte.load(Relaxed) & bit == 0 {
                    let leads_back = |reply| {
                        shade(&moved, reply, &mut replied);
                        has(rules.number(&replied))
                    };
                    if !rules.moves(&moved).any(leads_back) {
                        return Ok(Some((rows.clone(), cell)));
                    }
                    byte.fetch_or(bit, Relaxed);
                }
            }
        }
        watch.advance(1).map(|()| None)
    };
    watch.begin(positions.div_ceil(CHUNK));
    let chunks = (0..positions).into_par_iter().step_by(CHUNK);
    chunks
        .find_map_first(|first| flaw_among(first..positions.min(first + CHUNK)).transpose())
        .transpose()
}

/// Shading a cell eliminates it, and all that lie above it and to its left.
fn shade(rows: &[usize], (column, row): Cell, after: &mut [usize]) {
    for (at, (length, &before)) in after.iter_mut().zip(rows).enumerate() {
        *length = if at < row { before.max(column) } else { before };
    }
}

struct Rules {
    width: usize,
    /// For a row and a length, the ways to fill that row and those below with shorter lengths.
    shorter: Vec<Vec<usize>>,
}

impl Rules {
    fn new(width: usize, height: usize) -> Result<Self> {
        // With k rows from here down, there are C(length + k - 1, k) ways.
        let ways = |k: usize, length: usize| {
            (0..k).try_fold(1_usize, |ways, i| Some(ways.checked_mul(length + i)? / (i + 1)))
        };
        let row = |k| (0..=width).map(|length| ways(k, length)).collect();
        let shorter: Option<_> = (1..=height).rev().map(row).collect();
        let too_large = || Error::TooLarge(format!("a {width} by {height} board is too large"));
        Ok(Self { width, shorter: shorter.ok_or_else(too_large)? })
    }

    /// The open cells whose left or upper neighbour is eliminated, or else the first cell.
    fn moves<'a>(&self, rows: &'a [usize]) -> impl Iterator<Item = Cell> + use<'a> {
        let width = self.width;
        (1..=rows.len()).flat_map(move |row| {
            let is_legal = move |&(column, row): &Cell| {
                (column, row) == (1, 1)
                    || (column > 1 && rows[row - 1] >= column - 1)
                    || (row > 1 && rows[row - 2] >= column)
            };
            (rows[row - 1] + 1..=width).map(move |column| (column, row)).take_while(is_legal)
        })
    }

    fn number(&self, rows: &[usize]) -> usize {
        self.shorter.iter().zip(rows).map(|(shorter, &length)| shorter[length]).sum()
    }

    fn position(&self, mut number: usize) -> Vec<usize> {
        let next_row = |shorter: &Vec<usize>| {
            let length = shorter.partition_point(|&ways| ways <= number) - 1;
            number -= shorter[length];
            length
        };
        self.shorter.iter().map(next_row).collect()
    }
}
