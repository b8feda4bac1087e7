//! Threads are scoped and the caller is always the first of them, so nothing outlives a question, and a process
//! that forks later (as Python's pools do) inherits no half-alive pool.

use std::thread;

/// Runs `work` on every item, each on its own thread, and returns the results in order.
pub(crate) fn side_by_side<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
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
