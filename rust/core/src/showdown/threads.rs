//! Shares work among threads only where the caller has entered a pool.

use rayon::prelude::*;

use crate::Result;

const ITEMS_A_TASK: usize = 1 << 14;

/// One, unless this runs on a pool.
pub(super) fn threads() -> usize {
    rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
}

/// The results, in order.
pub(super) fn in_parallel<A: Sync, B: Send>(
    items: &[A],
    work: impl Fn(&A) -> Result<B> + Sync + Send,
) -> Result<Vec<B>> {
    match threads() {
        1 => items.iter().map(work).collect(),
        _ => items.par_iter().with_max_len(1).map(work).collect(),
    }
}

/// A result for each of many items, each of which takes little time.
pub(super) fn map_in_parallel<A: Copy + Sync, B: Send>(
    items: &[A],
    work: impl Fn(A) -> B + Sync + Send,
) -> Vec<B> {
    if items.len() < 2 * ITEMS_A_TASK || threads() == 1 {
        return items.iter().map(|&item| work(item)).collect();
    }
    items.par_iter().with_min_len(ITEMS_A_TASK).map(|&item| work(item)).collect()
}
