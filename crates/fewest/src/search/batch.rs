//! Threads: many searches side by side, and the workers of one layer.
//!
//! Threads are scoped and the caller is always the first of them, so nothing outlives a question, and a process
//! that forks later (as Python's pools do) inherits no half-alive pool.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::{Error, Layers, Progress, Result, Searcher};

/// Runs `work` on every item, each on its own thread, and returns the results in order.
pub(crate) fn side_by_side<W: Send, R: Send>(
    items: impl IntoIterator<Item = W>,
    work: impl Fn(W) -> R + Sync,
) -> Vec<R> {
    let mut items = items.into_iter();
    let Some(first) = items.next() else { return Vec::new() };
    thread::scope(|scope| {
        let others: Vec<_> = items.map(|item| scope.spawn(|| work(item))).collect();
        let mut results = vec![work(first)];
        results.extend(others.into_iter().map(|other| other.join().unwrap_or_else(|p| std::panic::resume_unwind(p))));
        results
    })
}

/// Runs `job` for every index below `jobs`, and returns what each thread has gathered. Threads share the memory, so
/// if it does not suffice, one thread starts over with all of it.
pub(crate) fn run<S: Searcher, A: Default + Send>(
    searcher: &mut S,
    jobs: usize,
    job: impl Fn(&mut S, &mut A, usize) -> Result<()> + Sync,
) -> Result<Vec<A>> {
    if jobs == 1 {
        let mut gathered = A::default();
        return job(searcher, &mut gathered, 0).map(|()| vec![gathered]);
    }
    let workers = searcher.limits().threads.min(jobs).max(1);
    match run_on(workers, searcher, jobs, &job) {
        Err(Error::Memory { .. }) if workers > 1 => run_on(1, searcher, jobs, &job),
        result => result,
    }
}

/// Of several errors, the one with the least index is returned, so that it does not depend on timing.
fn run_on<S: Searcher, A: Default + Send>(
    workers: usize,
    searcher: &mut S,
    jobs: usize,
    job: impl Fn(&mut S, &mut A, usize) -> Result<()> + Sync,
) -> Result<Vec<A>> {
    let limits = searcher.limits().clone();
    let next = Arc::new(AtomicUsize::new(0));
    let begun = Arc::clone(&next);
    searcher.set_limits(limits.for_worker(workers, move || (begun.load(Relaxed).min(jobs) as u64, jobs as u64)));
    let mut forks: Vec<S> = (1..workers).map(|_| searcher.fork()).collect();
    let failed = AtomicBool::new(false);
    let results = side_by_side(std::iter::once(&mut *searcher).chain(&mut forks), |worker| {
        let mut gathered = A::default();
        while !failed.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            if index >= jobs {
                break;
            }
            let done = job(worker, &mut gathered, index);
            if let Err(error) = done.and_then(|()| worker.limits().report(Progress::default())) {
                failed.store(true, Relaxed);
                return Err((index, error));
            }
        }
        Ok(gathered)
    });
    searcher.set_limits(limits);
    let (mut parts, mut errors) = (Vec::new(), Vec::new());
    results.into_iter().for_each(|result| result.map_or_else(|error| errors.push(error), |part| parts.push(part)));
    errors.into_iter().min_by_key(|&(index, _)| index).map_or(Ok(parts), |(_, error)| Err(error))
}

/// The sum of `layers` over the sources, each taken alone.
pub(crate) fn layers_each<S: Searcher>(
    searcher: &mut S,
    sources: &[S::Place],
    layers: impl Fn(&mut S, &[S::Place]) -> Result<Layers> + Sync,
) -> Result<Layers> {
    sum_layers(searcher, sources.len(), |searcher, index| layers(searcher, &sources[index..=index]))
}

/// The sum of the layers of every job.
pub(crate) fn sum_layers<S: Searcher>(
    searcher: &mut S,
    jobs: usize,
    job: impl Fn(&mut S, usize) -> Result<Layers> + Sync,
) -> Result<Layers> {
    let parts =
        run(searcher, jobs, |searcher, sum: &mut Layers, index| job(searcher, index).map(|one| sum.merge(&one)))?;
    let mut sum = Layers::default();
    parts.iter().for_each(|part| sum.merge(part));
    Ok(sum)
}

/// Runs the jobs on all threads and hands their answers to `sink` in order. A thread that is early waits its turn.
pub(crate) fn in_order<S: Searcher, R, E: From<Error> + Send>(
    searcher: &mut S,
    jobs: usize,
    job: impl Fn(&mut S, usize) -> Result<R> + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let turns =
        Turns { state: Mutex::new(Turn { due: 0, halted: false, sink, refusal: None }), changed: Condvar::new() };
    let done = run(searcher, jobs, |searcher, (): &mut (), index| {
        let _guard = HaltOnPanic(&turns);
        match &mut *turns.lock() {
            // On starting over, what was handed on already is skipped.
            turn if index < turn.due => return Ok(()),
            turn => turn.halted &= index != turn.due,
        }
        let answer = job(searcher, index);
        let waited = turns.changed.wait_while(turns.lock(), |turn| !turn.halted && turn.due != index);
        let turn = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        if turn.halted {
            return Ok(());
        }
        let handed = answer.and_then(|answer| {
            turn.refusal = (turn.sink)(answer).err();
            if turn.refusal.is_some() { Err(Error::Cancelled) } else { Ok(()) }
        });
        (turn.due, turn.halted) = (index + usize::from(handed.is_ok()), handed.is_err());
        turns.changed.notify_all();
        handed
    });
    let refusal = turns.lock().refusal.take();
    refusal.map_or_else(|| Ok(done.map(drop)?), Err)
}

struct Turn<F, E> {
    /// The index whose answer the sink takes next.
    due: usize,
    halted: bool,
    sink: F,
    refusal: Option<E>,
}

struct Turns<F, E> {
    state: Mutex<Turn<F, E>>,
    changed: Condvar,
}

impl<F, E> Turns<F, E> {
    fn lock(&self) -> MutexGuard<'_, Turn<F, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Without this, a panic in a user's closure would leave the other threads waiting for its turn for ever.
struct HaltOnPanic<'a, F, E>(&'a Turns<F, E>);

impl<F, E> Drop for HaltOnPanic<'_, F, E> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.lock().halted = true;
            self.0.changed.notify_all();
        }
    }
}
