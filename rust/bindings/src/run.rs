//! Runs the core without the GIL, and turns its errors into Python's.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use blockgames_core::{Error, Result, Watch};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::memory::releasing;

pyo3::import_exception!(blockgames.errors, InputError);
pyo3::import_exception!(blockgames.errors, TooLargeError);

/// How often the calling thread looks for Ctrl-C and reports progress.
const POLL: Duration = Duration::from_millis(50);

/// A Python function of the steps done and the steps in all.
pub type Report<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            Error::Invalid(message) => InputError::new_err(message),
            Error::TooLarge(message) => TooLargeError::new_err(message),
            Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        })
    }
}

/// Runs `work` on the thread pool, while this thread waits for it and for signals.
pub fn watched<T: Send>(
    py: Python<'_>,
    report: Report<'_, '_>,
    work: impl FnOnce(&Watch) -> Result<T> + Send,
) -> PyResult<T> {
    let (watch, pool) = (&Watch::default(), pool()?);
    let report = report.map(|report| report.clone().unbind());
    let run = || {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(watch))));
            wait(&receiver, watch, report)
        })
    };
    py.detach(|| releasing(run))
}

/// Like [`watched`], for work with long stretches inside a library that cannot be cancelled.
///
/// After Ctrl-C this returns at once, and leaves the work to end by itself.
pub fn watched_loosely<T: Send + 'static>(
    py: Python<'_>,
    report: Report<'_, '_>,
    work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (watch, (sender, receiver)) = (Arc::new(Watch::default()), mpsc::channel());
    let (shared, report) = (watch.clone(), report.map(|report| report.clone().unbind()));
    pool()?.spawn(move || {
        // A panic that left a detached job would abort the process.
        if let Ok(result) = catch_unwind(AssertUnwindSafe(|| work(&shared))) {
            drop(sender.send(result));
        }
    });
    py.detach(move || releasing(|| wait(&receiver, &watch, report)))
}

/// Waits for a result. Meanwhile it reports progress, and cancels the work if Python raises.
fn wait<T>(result: &Receiver<Result<T>>, watch: &Watch, report: Option<Py<PyAny>>) -> PyResult<T> {
    let poll = |py: Python<'_>| {
        py.check_signals()?;
        report.as_ref().map_or(Ok(()), |report| report.call1(py, watch.progress()).map(drop))
    };
    loop {
        match result.recv_timeout(POLL) {
            Ok(result) => return result.or_raise(),
            Err(RecvTimeoutError::Timeout) => {
                Python::attach(poll).inspect_err(|_| watch.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the Rust core panicked"));
            }
        }
    }
}

/// Like [`watched`], but work that is `brief` stays on this thread, which saves the hand-over.
pub fn watched_unless<T: Send>(
    brief: bool,
    py: Python<'_>,
    report: Report<'_, '_>,
    work: impl FnOnce(&Watch) -> Result<T> + Send,
) -> PyResult<T> {
    if brief { py.detach(|| work(&Watch::default())).or_raise() } else { watched(py, report, work) }
}

/// The processors that this process may use, which is also how many threads its pool has.
#[pyfunction]
pub fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// This process's pool. Rayon's global one would hang in a forked child, which has no threads.
fn pool() -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut slot = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some((_, pool)) = slot.as_ref().filter(|(owner, _)| *owner == process) {
        return Ok(pool.clone());
    }
    let built = ThreadPoolBuilder::new().build();
    let pool = Arc::new(built.map_err(|error| PyRuntimeError::new_err(error.to_string()))?);
    // Dropping the parent's pool would try to wake threads that are not there.
    std::mem::forget(slot.replace((process, pool.clone())));
    Ok(pool)
}
