//! Shares work among threads only where the caller has entered a pool.

use rayon::prelude::*;

use crate::Result;

const ITEMS_A_TASK: usize = 1 << 14;
/// Work of fewer elementary steps than this is done sooner than another thread could be woken.
const WORTH_SHARING: usize = 50_000;

/// One, unless this runs on a pool.
pub(crate) fn threads() -> usize {
    rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
}

/// The results, in order.
pub(crate) fn in_parallel<A: Sync, B: Send>(
    items: &[A],
    work: impl Fn(&A) -> Result<B> + Sync + Send,
) -> Result<Vec<B>> {
    match threads() {
        1 => items.iter().map(work).collect(),
        _ => items.par_iter().with_max_len(1).map(work).collect(),
    }
}

/// A result for each of many items, which take so little time that `work` is given a run of them.
pub(crate) fn map_in_parallel<A: Sync, B: Clone + Default + Send>(
    items: &[A],
    work: impl Fn(&[A], &mut [B]) + Sync + Send,
) -> Vec<B> {
    let mut results = vec![B::default(); items.len()];
    if items.len() < 2 * ITEMS_A_TASK || threads() == 1 {
        work(items, &mut results);
    } else {
        let tasks = items.par_chunks(ITEMS_A_TASK).zip(results.par_chunks_mut(ITEMS_A_TASK));
        tasks.for_each(|(items, results)| work(items, results));
    }
    results
}

/// Does two jobs of about so many `steps` in all, side by side where that pays.
pub(crate) fn both<A: Send, B: Send>(
    steps: usize,
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    if steps >= WORTH_SHARING && threads() > 1 { rayon::join(one, other) } else { (one(), other()) }
}
