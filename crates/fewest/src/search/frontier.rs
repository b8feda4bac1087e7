//! The states that wait to be settled, cheapest first, when moves do not all cost 1.

use std::collections::VecDeque;

use super::Cost;
use super::seen::Id;

/// A queue whose next cost never falls. A state may wait more than once, and the search skips the stale entries.
pub(crate) trait Frontier {
    fn clear(&mut self);
    fn push(&mut self, cost: Cost, id: Id);
    fn pop(&mut self) -> Option<(Cost, Id)>;
    fn len(&self) -> usize;
}

/// For costs of 0 and 1: a free move goes to the front, any other to the back.
#[derive(Default)]
pub(crate) struct Deque {
    waiting: VecDeque<(Cost, Id)>,
    now: Cost,
}

impl Frontier for Deque {
    fn clear(&mut self) {
        self.waiting.clear();
        self.now = 0;
    }

    fn push(&mut self, cost: Cost, id: Id) {
        if cost == self.now { self.waiting.push_front((cost, id)) } else { self.waiting.push_back((cost, id)) }
    }

    fn pop(&mut self) -> Option<(Cost, Id)> {
        self.waiting.pop_front().inspect(|&(cost, _)| self.now = cost)
    }

    fn len(&self) -> usize {
        self.waiting.len()
    }
}

/// For any costs (Ahuja, Mehlhorn, Orlin and Tarjan, 1990). A cost waits in the bucket of the highest bit in which
/// it differs from the last one popped.
pub(crate) struct RadixHeap {
    buckets: [Vec<(Cost, Id)>; Cost::BITS as usize + 1],
    now: Cost,
    len: usize,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self { buckets: std::array::from_fn(|_| Vec::new()), now: 0, len: 0 }
    }
}

impl RadixHeap {
    fn file(&mut self, cost: Cost, id: Id) {
        self.buckets[(Cost::BITS - (cost ^ self.now).leading_zeros()) as usize].push((cost, id));
    }
}

impl Frontier for RadixHeap {
    fn clear(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.now, self.len) = (0, 0);
    }

    fn push(&mut self, cost: Cost, id: Id) {
        self.file(cost, id);
        self.len += 1;
    }

    fn pop(&mut self) -> Option<(Cost, Id)> {
        if self.buckets[0].is_empty() {
            let first = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
            let mut bucket = std::mem::take(&mut self.buckets[first]);
            self.now = bucket.iter().map(|&(cost, _)| cost).min()?;
            bucket.drain(..).for_each(|(cost, id)| self.file(cost, id));
            self.buckets[first] = bucket;
        }
        self.len -= 1;
        self.buckets[0].pop()
    }

    fn len(&self) -> usize {
        self.len
    }
}
