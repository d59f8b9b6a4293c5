//! The allocator, and giving back to the system what it has freed.
//!
//! Large games make and drop vectors of many megabytes, which the system's allocator would have
//! the kernel clear again each time. mimalloc keeps them for reuse, but it lets them go only in the
//! course of later calls, so a process that has gone idle would keep them for good.

use std::hint::black_box;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use blockgames_core::{Error, Result};
use mimalloc::sys::mi_option_arena_reserve;
use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// mimalloc's own default, in KiB.
const ARENA: i32 = 1 << 20;
/// Shorter work cannot have touched much memory.
const NOTABLE: Duration = Duration::from_millis(50);
/// Beside longer work, it costs little if the next has to get its pages anew.
const LONG: Duration = Duration::from_secs(1);
/// After so long with no work, none is expected soon.
const IDLE: Duration = Duration::from_millis(500);

static BEGUN: AtomicUsize = AtomicUsize::new(0);
static ENDED: AtomicUsize = AtomicUsize::new(0);

/// Lets the allocator reserve large arenas, unless they would count against `ulimit -v`.
pub fn size_arenas() {
    let limits = fs::read_to_string("/proc/self/limits").unwrap_or_default();
    let is_cap = |line: &str| {
        line.strip_prefix("Max address space")
            .is_some_and(|own| !own.trim().starts_with("unlimited"))
    };
    let size = if limits.lines().any(is_cap) { 0 } else { ARENA };
    mimalloc::option_set(mi_option_arena_reserve, size.into());
}

fn is_capped() -> bool {
    mimalloc::option_get(mi_option_arena_reserve) == 0
}

/// Refuses to go on unless `ulimit -v` leaves so many bytes, since a failed allocation aborts.
pub fn require_room(bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    if is_capped() && trial.try_reserve_exact(bytes).is_err() {
        return Err(Error::TooLarge("the work needs more memory than is available".into()));
    }
    black_box(&trial); // Or the compiler would drop the trial, and take it to succeed.
    Ok(())
}

/// Gives the system back all the memory that has been freed.
#[pyfunction]
pub fn release_memory() {
    mimalloc::collect(true);
}

/// Runs `work`, and sees to it that the memory goes back: at once, or when the process is idle.
pub fn releasing<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    BEGUN.fetch_add(1, Relaxed);
    let result = work();
    ENDED.fetch_add(1, Relaxed);
    if start.elapsed() > LONG {
        release_memory();
    }
    if start.elapsed() > NOTABLE {
        release_when_idle();
    }
    result
}

/// Starts this process's thread for that. It stays, since Python may drop a result at any time.
fn release_when_idle() {
    static OWNER: AtomicU32 = AtomicU32::new(0);
    // Without arenas nothing is kept.
    if is_capped() || OWNER.swap(process::id(), Relaxed) == process::id() {
        return;
    }
    let watch = || {
        loop {
            let ended = ENDED.load(Relaxed);
            thread::sleep(IDLE);
            if BEGUN.load(Relaxed) == ended {
                release_memory();
            }
        }
    };
    // Without the thread, memory is only kept for longer.
    drop(thread::Builder::new().stack_size(1 << 16).spawn(watch));
}
