//! States whose costs differ by less than any move cannot lower each other, so they need no order among themselves, and
//! wait in one bucket (Dinitz, 1978). Where that would take too many buckets, they wait in a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::kernels::buckets::Buckets;
use crate::grid::kernels::setting::Setting;

const MOST_BUCKETS: f64 = (1 << 17) as f64;

#[derive(Default)]
pub struct Queue {
    /// How many buckets a tick spans, or 0 for the heap.
    buckets_per_tick: f64,
    buckets: Buckets<(f64, u32)>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Queue {
    pub fn reset(&mut self, Setting { plan, sources, .. }: Setting) {
        let latest_start = sources.iter().map(|source| source.1).fold(0.0, f64::max);
        let count = latest_start.max(plan.ticks.most) / plan.ticks.least;
        self.buckets_per_tick = if count < MOST_BUCKETS - 4.0 { 1.0 / plan.ticks.least } else { 0.0 };
        self.buckets.reset(0, if self.buckets_per_tick > 0.0 { count as usize + 3 } else { 0 });
        self.heap.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, cost: f64, state: u32) {
        match self.buckets_per_tick {
            0.0 => self.heap.push(Reverse((cost.to_bits(), state))),
            buckets => self.buckets.push((cost * buckets) as i64 as u64, (cost, state)),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        match self.buckets_per_tick {
            0.0 => self.heap.pop().map(|Reverse((bits, state))| (f64::from_bits(bits), state)),
            _ => self.buckets.pop().map(|(_, entry)| entry),
        }
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes() + self.heap.len() * size_of::<(u64, u32)>()
    }
}
