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

/// `item(0)` to `item(len - 1)`, for many items that each take little time.
pub(super) fn map_in_parallel<T: Send>(
    len: usize,
    item: impl Fn(usize) -> T + Sync + Send,
) -> Vec<T> {
    if len < 2 * ITEMS_A_TASK || threads() == 1 {
        return (0..len).map(item).collect();
    }
    (0..len).into_par_iter().with_min_len(ITEMS_A_TASK).map(item).collect()
}
