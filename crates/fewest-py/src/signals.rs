//! Runs a search so that Ctrl-C stops it. Python notices a signal only when its main thread asks.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use fewest::{Cancel, Limits};
use pyo3::prelude::*;

use crate::errors::Raise;

/// Asking takes the GIL, and may have to wait for it.
const ASK_EVERY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub enum Gil {
    /// For a search that calls Python all the time.
    Held,
    Released,
    /// For a batch, in which the calling thread could be left waiting for others, and so could not ask.
    ReleasedForBatch,
}

struct Watch {
    cancel: Cancel,
    asked: Mutex<(Instant, Option<PyErr>)>,
}

impl Watch {
    fn ask(&self) {
        let (when, raised) = &mut *self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        if when.elapsed() >= ASK_EVERY && raised.is_none() {
            (*raised, *when) = (Python::try_attach(|py| py.check_signals().err()).flatten(), Instant::now());
            raised.iter().for_each(|_| self.cancel.cancel());
        }
    }
}

pub fn interruptibly<R: Send>(
    py: Python,
    gil: Gil,
    limits: Limits,
    work: impl FnOnce(Limits) -> fewest_io::Result<R> + Send,
) -> PyResult<R> {
    let watch = Arc::new(Watch { cancel: Cancel::new(), asked: Mutex::new((Instant::now(), None)) });
    let (caller, watcher) = (thread::current().id(), Arc::clone(&watch));
    let limits = limits.cancel_with(watch.cancel.clone()).on_progress(move |_| {
        if thread::current().id() == caller {
            watcher.ask();
        }
    });
    let answer = match gil {
        Gil::Held => work(limits),
        Gil::ReleasedForBatch if limits.thread_count() > 1 => py.detach(|| aside(|| work(limits), || watch.ask())),
        _ => py.detach(|| work(limits)),
    };
    let raised = watch.asked.lock().unwrap_or_else(PoisonError::into_inner).1.take();
    raised.map_or_else(|| answer.raise(), Err)
}

/// Runs `work` on another thread, and `meanwhile` on this one now and then.
fn aside<R: Send>(work: impl FnOnce() -> R + Send, meanwhile: impl Fn()) -> R {
    let (running, ended) = channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || (work(), drop(running)).0);
        while ended.recv_timeout(ASK_EVERY) == Err(RecvTimeoutError::Timeout) {
            meanwhile();
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
