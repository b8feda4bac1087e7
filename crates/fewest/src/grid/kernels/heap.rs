//! Dijkstra's search over each cell's exits, in doubles. It takes what the sweeps cannot, or would take too long over,
//! so that no map costs much more than this.
//!
//! Cells whose costs differ by less than any move cannot lower each other, so they need no order among themselves, and
//! wait in one bucket (Dinitz, 1978). Where that would take too many buckets, they wait in a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::buckets::Buckets;
use super::exits::Exits;
use super::setting::{Outcome, Setting, Want};
use super::shelf::Shelf;
use crate::Result;
use crate::grid::model::{Breaks, Plan, Price, Prices};

const MOST_BUCKETS: f64 = (1 << 17) as f64;

pub fn accepts(plan: &Plan) -> bool {
    let &Plan { topology, breaks, prices, ticks: _, reverse: _, facing: _, arrive: _, by_heading: _ } = plan;
    let Prices { floor, wall: _, mean: _, span: _, whole: _ } = prices;
    topology.turns.is_none() && breaks == Breaks::Never && floor == Price::Own && Exits::<8>::can_tell(&topology)
}

/// The kernel's memory, and the costs from its last search for goals.
#[derive(Default)]
pub(super) struct Heap {
    queue: Queue,
    labels: Vec<f64>,
    /// The cells whose labels are not infinite.
    touched: Vec<u32>,
}

#[derive(Default)]
struct Queue {
    /// How many buckets a tick spans, or 0 for the heap.
    buckets_per_tick: f64,
    buckets: Buckets<(f64, u32)>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Queue {
    fn reset(&mut self, Setting { plan, sources, .. }: Setting) {
        let latest_start = sources.iter().map(|source| source.1).fold(0.0, f64::max);
        let count = latest_start.max(plan.ticks.most) / plan.ticks.least;
        self.buckets_per_tick = if count < MOST_BUCKETS - 4.0 { 1.0 / plan.ticks.least } else { 0.0 };
        self.buckets.reset(0, if self.buckets_per_tick > 0.0 { count as usize + 3 } else { 0 });
        self.heap.clear();
    }

    #[inline(always)]
    fn push(&mut self, cost: f64, cell: u32) {
        match self.buckets_per_tick {
            0.0 => self.heap.push(Reverse((cost.to_bits(), cell))),
            buckets => self.buckets.push((cost * buckets) as i64 as u64, (cost, cell)),
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(f64, u32)> {
        match self.buckets_per_tick {
            0.0 => self.heap.pop().map(|Reverse((bits, cell))| (f64::from_bits(bits), cell)),
            _ => self.buckets.pop().map(|(_, entry)| entry),
        }
    }

    fn bytes(&self) -> usize {
        self.buckets.bytes() + self.heap.len() * size_of::<(u64, u32)>()
    }
}

impl Heap {
    pub fn search<const MOVES: usize>(
        &mut self,
        shelf: &Shelf<Exits<MOVES>>,
        setting: Setting,
        want: &mut Want<f64>,
    ) -> Result<Outcome> {
        let (grid, exits) = (setting.grid, &*Exits::from_shelf(shelf, setting)?);
        let limits = &setting.limits.beside(exits.bits.len());
        let mut spread = match want {
            Want::Field(labels) => {
                labels.fill(f64::INFINITY);
                Spread {
                    setting: Setting { goals: &[], limits, ..setting },
                    queue: &mut self.queue,
                    labels,
                    touched: None,
                }
            }
            Want::Goals(_) => {
                limits.afford(exits.bits.len() * size_of::<f64>())?;
                self.labels.resize(exits.bits.len(), f64::INFINITY);
                self.touched.drain(..).for_each(|cell| self.labels[cell as usize] = f64::INFINITY);
                let Self { queue, labels, touched } = self;
                Spread { setting: Setting { limits, ..setting }, queue, labels, touched: Some(touched) }
            }
        };
        match (grid.real_costs(), grid.costs()) {
            (Some(real), _) => spread.run(exits, |cell| real[cell]),
            (_, Some(whole)) => spread.run(exits, |cell| whole[cell].into()),
            _ => spread.run(exits, |_| 1.0),
        }
    }

    pub fn label(&self, cell: u32) -> Option<f64> {
        Some(self.labels[cell as usize]).filter(|label| label.is_finite())
    }
}

struct Spread<'a> {
    setting: Setting<'a>,
    queue: &'a mut Queue,
    labels: &'a mut [f64],
    touched: Option<&'a mut Vec<u32>>,
}

impl Spread<'_> {
    /// Settles every cell up to the cost of the nearest goal.
    fn run<const MOVES: usize>(&mut self, exits: &Exits<MOVES>, entry: impl Fn(usize) -> f64) -> Result<Outcome> {
        const CHECK_EVERY: usize = 1 << 14;
        let Setting { plan, sources, goals, limits, mut within, .. } = self.setting;
        // What is paid of the cell that is left, and of the one that is entered.
        let (of_here, of_there) =
            if plan.prices.mean { (0.5, 0.5) } else { (f64::from(plan.reverse), f64::from(!plan.reverse)) };
        let factors: [f64; MOVES] = std::array::from_fn(|index| plan.topology.factors()[index]);
        self.queue.reset(self.setting);
        sources.iter().filter(|source| source.1 <= within).for_each(|&(cell, start)| self.lower(cell, start));
        let (mut settled, mut best) = (0, None);
        // Past the bound nothing more is queued, and what is left is soon passed over.
        while let Some((cost, cell)) = self.queue.pop() {
            if cost > self.labels[cell as usize] || cost > within {
                continue;
            }
            if settled % CHECK_EVERY == 0 {
                let own =
                    self.touched.as_ref().map_or(0, |touched| size_of_val(self.labels) + size_of_val(&touched[..]));
                limits.check(own + self.queue.bytes(), settled, (cost / plan.topology.ticks_per_unit) as u32)?;
            }
            settled += 1;
            if goals.binary_search(&cell).is_ok() {
                (best, within) = (Some(cost), cost);
            }
            let (here, mut steps) = (entry(cell as usize) * of_here, [0; MOVES]);
            let count = exits.queue(cell, exits.bits[cell as usize], &mut steps);
            for &step in &steps[..count] {
                let next = step / MOVES as u32;
                let offer = cost + (here + entry(next as usize) * of_there) * factors[step as usize % MOVES];
                if offer < self.labels[next as usize] && offer <= within {
                    self.lower(next, offer);
                }
            }
        }
        Ok(Outcome::Settled(best))
    }

    #[inline(always)]
    fn lower(&mut self, cell: u32, cost: f64) {
        let old = std::mem::replace(&mut self.labels[cell as usize], cost);
        if let Some(touched) = &mut self.touched
            && old.is_infinite()
        {
            touched.push(cell);
        }
        self.queue.push(cost, cell);
    }
}
