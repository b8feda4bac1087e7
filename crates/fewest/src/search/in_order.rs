//! A batch whose answers are handed on in order. A thread that is early waits its turn.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::batch::{self, Worker};
use super::{Error, Result};

/// Runs the jobs on all threads, and hands their answers to `sink`.
pub(crate) fn in_order<S: Worker, R, E: From<Error> + Send>(
    searcher: &mut S,
    jobs: usize,
    job: impl Fn(&mut S, usize) -> Result<R> + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let line = Line { turn: Mutex::new(Turn { due: 0, halted: false, sink, refusal: None }), moved: Condvar::new() };
    let done = batch::run(searcher, jobs, |searcher, (): &mut (), index| {
        let _guard = HaltOnPanic(&line);
        if line.join(index) { line.hand_on(index, job(searcher, index)) } else { Ok(()) }
    });
    let refusal = line.lock().refusal.take();
    refusal.map_or_else(|| Ok(done.map(drop)?), Err)
}

struct Line<F, E> {
    turn: Mutex<Turn<F, E>>,
    moved: Condvar,
}

struct Turn<F, E> {
    /// The index whose answer the sink takes next.
    due: usize,
    /// Set by an error, so that nobody waits for a turn that will not come.
    halted: bool,
    sink: F,
    refusal: Option<E>,
}

impl<F, E> Line<F, E> {
    fn lock(&self) -> MutexGuard<'_, Turn<F, E>> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a job is still wanted. A batch that starts over skips what was handed on, and goes on where it halted.
    fn join(&self, index: usize) -> bool {
        let mut turn = self.lock();
        turn.halted &= index != turn.due;
        index >= turn.due
    }

    fn hand_on<R>(&self, index: usize, answer: Result<R>) -> Result<()>
    where
        F: FnMut(R) -> Result<(), E>,
    {
        let waited = self.moved.wait_while(self.lock(), |turn| !turn.halted && turn.due != index);
        let turn = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        if turn.halted {
            return Ok(());
        }
        let handed = answer.and_then(|answer| {
            turn.refusal = (turn.sink)(answer).err();
            if turn.refusal.is_some() { Err(Error::Cancelled) } else { Ok(()) }
        });
        turn.due += usize::from(handed.is_ok());
        turn.halted = handed.is_err();
        self.moved.notify_all();
        handed
    }
}

/// Without this, a panic in a user's closure would leave the other threads waiting for its turn for ever.
struct HaltOnPanic<'a, F, E>(&'a Line<F, E>);

impl<F, E> Drop for HaltOnPanic<'_, F, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().halted = true;
            self.0.moved.notify_all();
        }
    }
}
