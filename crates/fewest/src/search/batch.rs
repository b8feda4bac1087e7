//! Threads: many searches side by side, and the workers of one layer.
//!
//! Threads are scoped and the caller is always the first of them, so nothing outlives a question, and a process
//! that forks later (as Python's pools do) inherits no half-alive pool.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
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

/// Runs `job` for every index below `jobs`, and returns what each thread has gathered. Of several errors, the one
/// with the least index is returned, so that it does not depend on timing.
pub(crate) fn run<S: Searcher, A: Default + Send, E: From<Error> + Send>(
    searcher: &mut S,
    jobs: usize,
    job: impl Fn(&mut S, &mut A, usize) -> Result<(), E> + Sync,
) -> Result<Vec<A>, E> {
    let limits = searcher.limits().clone();
    if jobs == 1 {
        let mut gathered = A::default();
        return job(searcher, &mut gathered, 0).map(|()| vec![gathered]);
    }
    let workers = limits.threads.min(jobs).max(1);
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
            if let Err(error) = done.and_then(|()| Ok(worker.limits().report(Progress::default())?)) {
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
    let turns = Turns { state: Mutex::new((Some(0), sink)), changed: Condvar::new() };
    run(searcher, jobs, |searcher, (): &mut (), index| {
        let _guard = StopOnPanic(&turns);
        let answer = job(searcher, index);
        let state = turns.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = turns.changed.wait_while(state, |(turn, _)| turn.is_some_and(|turn| turn != index));
        let (turn, sink) = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        if turn.is_none() {
            return Ok(());
        }
        let sunk = answer.map_err(E::from).and_then(sink);
        *turn = sunk.is_ok().then_some(index + 1);
        turns.changed.notify_all();
        sunk
    })
    .map(drop)
}

/// The index whose answer is due (`None` after a failure), and the sink.
struct Turns<F> {
    state: Mutex<(Option<usize>, F)>,
    changed: Condvar,
}

/// Without this, a panic in a user's closure would leave the other threads waiting for its turn for ever.
struct StopOnPanic<'a, F>(&'a Turns<F>);

impl<F> Drop for StopOnPanic<'_, F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.state.lock().unwrap_or_else(PoisonError::into_inner).0 = None;
            self.0.changed.notify_all();
        }
    }
}
