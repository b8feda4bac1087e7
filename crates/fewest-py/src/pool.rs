//! Searchers that keep their memory between questions, one for each thread that asks at once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fewest::Searcher;

pub struct Pool<S>(Mutex<Idle<S>>);

struct Idle<S> {
    /// Never searched with, so that it can always be forked.
    pattern: S,
    searchers: Vec<S>,
    /// How often the world has changed. A searcher that was out during a change is not taken back.
    changes: u64,
}

impl<S: Searcher> Pool<S> {
    pub fn new(pattern: S) -> Self {
        Self(Mutex::new(Idle { pattern, searchers: Vec::new(), changes: 0 }))
    }

    fn lock(&self) -> MutexGuard<'_, Idle<S>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn look<R>(&self, look: impl FnOnce(&S) -> R) -> R {
        look(&self.lock().pattern)
    }

    pub fn lend<R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        let (mut searcher, changes) = {
            let idle = &mut *self.lock();
            (idle.searchers.pop().unwrap_or_else(|| idle.pattern.fork()), idle.changes)
        };
        let answer = work(&mut searcher);
        let mut idle = self.lock();
        if idle.changes == changes {
            idle.searchers.push(searcher);
        }
        answer
    }

    /// Changes the world through one searcher. The others go first, since a world that is shared would be copied.
    pub fn change<R>(&self, change: impl FnOnce(&mut S) -> R) -> R {
        let idle = &mut *self.lock();
        if let Some(warm) = idle.searchers.pop() {
            idle.pattern = warm;
        }
        idle.searchers.clear();
        idle.changes += 1;
        let answer = change(&mut idle.pattern);
        let fork = idle.pattern.fork();
        idle.searchers.push(std::mem::replace(&mut idle.pattern, fork));
        answer
    }
}
