//! Ends the command after Ctrl-C, even inside a call that Python cannot interrupt.
//!
//! FLINT, LAPACK, SuperLU and parts of HiGHS never look for signals, and some hold the GIL.

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write, stderr};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use pyo3::prelude::*;
use signal_hook::consts::SIGINT;

const POLL: Duration = Duration::from_millis(25);
/// Erases the line of progress, and shows the cursor again.
const RESTORE_TERMINAL: &[u8] = b"\r\x1b[2K\x1b[?25h";

/// Exits with `status` if the process is still there `seconds` after Ctrl-C.
///
/// Python's handler is still called, so it must be set first.
#[pyfunction]
pub fn exit_after_interrupt(seconds: f64, status: i32) -> PyResult<()> {
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, interrupted.clone())?;
    thread::Builder::new().spawn(move || {
        while !interrupted.load(Ordering::Relaxed) {
            thread::sleep(POLL);
        }
        thread::sleep(Duration::from_secs_f64(seconds));
        if stderr().is_terminal() {
            drop(stderr().write_all(RESTORE_TERMINAL));
        }
        // The lock is kept, so that no other draft is begun.
        let drafts = drafts();
        drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
        signal_hook::low_level::exit(status)
    })?;
    Ok(())
}

/// Names a file that such an exit must remove.
#[pyfunction]
pub fn add_draft(path: PathBuf) {
    drafts().insert(path);
}

/// Takes the name back, once the file is gone.
#[pyfunction]
pub fn forget_draft(path: PathBuf) {
    drafts().remove(&path);
}

fn drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}
