//! Solves a board 256 positions at a time, and keeps only what later moves can reach.
//!
//! A staircase is split into a *head* and a *tail* ([`cut`]). Each head owns a *strip* of bits, one
//! for each of its tails. A move that changes the head reads a run of bits from another strip, so
//! it is a vector OR. The moves within the tail are the same for every head, so a batch of 256
//! strips is transposed and solved together, one head to a lane ([`batch`]).
//!
//! Heads of one *level* have no moves to each other. Threads share out a level's batches, and a
//! strip is dropped after the last level that can read it ([`store`]).

mod batch;
mod bits;
mod children;
mod cut;
mod heads;
mod memory;
mod store;
mod tails;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Level as Vectors;
use rayon::prelude::*;

use self::batch::{Context, Worker};
use self::cut::{Cut, tuned_tails};
use self::heads::Level;
pub use self::memory::memory;
use self::store::{MOST_BYTES, Store};
use self::tails::Tails;
use super::{Board, Census, Table};
use crate::error::ensure;
use crate::{Result, Watch};

/// How to run a sweep. No choice changes the result.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Use at most this many threads of the pool.
    pub threads: Option<usize>,
    /// Use only the instructions that every processor of this architecture has.
    pub portable: bool,
    /// The most tails to a head, in place of the tuned number.
    pub most_tails: Option<u64>,
}

/// The winner and the number of P-positions.
pub fn census(board: &Board, options: Options, watch: &Watch) -> Result<Census> {
    Ok(sweep(board, options, None, watch)?.0)
}

/// The bytes of strips that a census reads and writes, to set against the memory's bandwidth.
pub fn traffic(board: &Board, options: Options, watch: &Watch) -> Result<usize> {
    Ok(sweep(board, options, None, watch)?.1)
}

/// The P-positions themselves.
pub fn table(board: &Board, options: Options, watch: &Watch) -> Result<Table> {
    let words: Vec<_> = (0..board.positions().div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
    sweep(board, options, Some(&words), watch)?;
    Ok(Table { words: words.into_iter().map(AtomicU64::into_inner).collect() })
}

fn sweep(
    board: &Board,
    options: Options,
    table: Option<&[AtomicU64]>,
    watch: &Watch,
) -> Result<(Census, usize)> {
    let threads = options.threads.unwrap_or(usize::MAX).clamp(1, rayon::current_num_threads());
    let fits = memory(board, threads) < MOST_BYTES;
    ensure!(fits, TooLarge, "a search can use at most {} GB", MOST_BYTES / 1_000_000_000);
    let cut = &Cut::new(board, options.most_tails.unwrap_or(tuned_tails(board)))?;
    let tails = &Tails::new(cut, threads);
    let mut store = Store::new(cut);
    let mut workers: Vec<_> = (0..threads).map(|_| Worker::default()).collect();
    let vectors = if options.portable { Vectors::baseline() } else { Vectors::new() };
    watch.begin(cut.heads());
    for level in (0..=cut.top_level()).rev() {
        let heads = Mutex::new(Level::new(cut, level));
        let context = Context { cut, tails, store: &store, table };
        workers.par_iter_mut().try_for_each(|worker| {
            while heads.lock().expect("no thread panics").fill(&mut worker.heads) {
                worker.solve(&context, vectors);
                watch.advance(worker.heads.len())?;
            }
            Ok(())
        })?;
        store.close_level(level, workers.iter_mut().map(|worker| &mut worker.writer));
    }
    let census = Census {
        first_player_wins: store.strip(0)[0].0[0] & 1 == 0,
        p_positions: workers.iter().map(|worker| worker.p_positions).sum(),
    };
    Ok((census, workers.iter().map(|worker| worker.bits_moved / 8).sum()))
}

/// Adds the P-positions of a strip, whose first has rank `first`, to a table.
fn record(table: &[AtomicU64], first: u64, strip: &[u64]) {
    let mut carry = 0;
    for (target, &word) in table[(first / 64) as usize..].iter().zip(strip.iter().chain(&[0])) {
        let shifted = u128::from(word) << (first % 64) | carry;
        target.fetch_or(shifted as u64, Relaxed);
        carry = shifted >> 64;
    }
}
