//! The scalar kernel, for four moves of cost 1 where a tile would hold little but winding corridors.
//!
//! The queue holds *steps*: a cell and the way it is entered. Taking one labels the cell, if it is new, and queues
//! the cell's other exits with one table look-up and one store. Nothing branches on the map, and in a maze each cell
//! is entered about once.

use std::hint::select_unpredictable;

use super::compass::opposite;
use super::{Cell, Grid};
use crate::{Cost, Limits, Result, UNREACHED};

/// For each cell, a bit for each heading in which it has a floor neighbour.
#[derive(Clone)]
pub(super) struct Exits {
    bits: Vec<u8>,
    /// For each set of exits: what to add to `cell << 2` to get the steps through them.
    steps: [[u32; 4]; 16],
}

impl Exits {
    pub fn new(grid: &Grid) -> Self {
        let (walls, cols) = (grid.walls(), grid.cols());
        let mut bits = vec![0_u8; walls.len()];
        let open = |bits: &mut [u8], neighbours: &[bool], heading: u8| {
            bits.iter_mut().zip(neighbours).for_each(|(bits, &wall)| *bits |= u8::from(!wall) << heading);
        };
        for (start, row) in (0..).step_by(cols).zip(bits.chunks_mut(cols)) {
            if start > 0 {
                open(row, &walls[start - cols..], 0);
            }
            open(row, &walls[start + 1..start + cols], 1);
            open(row, &walls[start + cols..], 2);
            open(&mut row[1..], &walls[start..], 3);
        }
        let offsets = [(cols as u32).wrapping_neg(), 1, cols as u32, u32::MAX];
        let steps = std::array::from_fn(|exits| {
            let mut steps = [0; 4];
            let headings = (0..4).filter(|heading| exits >> heading & 1 == 1);
            steps.iter_mut().zip(headings).for_each(|(step, heading)| *step = offsets[heading] << 2 | heading as u32);
            steps
        });
        Self { bits, steps }
    }

    pub fn patch(&mut self, grid: &Grid, cell @ (row, col): Cell) {
        let neighbours = [(row.wrapping_sub(1), col), (row, col + 1), (row + 1, col), (row, col.wrapping_sub(1))];
        for (heading, neighbour) in neighbours.into_iter().enumerate() {
            if let Some(index) = grid.index(neighbour) {
                let bit = 1 << opposite(heading);
                self.bits[index] = if grid.is_wall(cell) { self.bits[index] & !bit } else { self.bits[index] | bit };
            }
        }
    }
}

/// The kernel's memory, and the costs from its last search for goals.
#[derive(Default)]
pub(super) struct Corridor {
    queues: Queues,
    /// `base + cost`. What earlier searches left is below `base`, so nothing is cleared between them.
    labels: Vec<i32>,
    base: i32,
    next_base: i32,
}

impl Corridor {
    pub fn fill(&mut self, exits: &Exits, sources: &[(u32, Cost)], out: &mut [i32], limits: &Limits) -> Result<()> {
        out.fill(UNREACHED);
        self.queues.spread(exits, out, 0, sources, &[], &limits.beside(exits.bits.len())).map(drop)
    }

    /// The least cost to any goal. Every cell of that cost or less then has its label.
    pub fn reach(
        &mut self,
        exits: &Exits,
        sources: &[(u32, Cost)],
        goals: &[u32],
        limits: &Limits,
    ) -> Result<Option<Cost>> {
        let cells = exits.bits.len();
        let limits = limits.beside(cells * (size_of::<i32>() + 1));
        if self.labels.is_empty() || self.next_base.checked_add(cells as i32).is_none() {
            limits.afford(0)?;
            (self.labels, self.next_base) = (vec![0; cells], 1);
        }
        // Should the search fail, it may have used every label that it could.
        (self.base, self.next_base) = (self.next_base, self.next_base.saturating_add(cells as i32));
        let deepest = self.queues.spread(exits, &mut self.labels, self.base, sources, goals, &limits)?;
        self.next_base = (self.base + deepest as i32).saturating_add(1);
        Ok(goals.iter().filter_map(|&goal| self.label(goal)).min())
    }

    pub fn label(&self, cell: u32) -> Option<Cost> {
        Cost::try_from(self.labels[cell as usize] - self.base).ok()
    }
}

#[derive(Default)]
struct Queues([Vec<u32>; 2]);

impl Queues {
    /// Labels cells with `base + cost`, where a label below `base` means unseen. Returns a bound on the costs.
    fn spread(
        &mut self,
        exits: &Exits,
        labels: &mut [i32],
        base: i32,
        sources: &[(u32, Cost)],
        goals: &[u32],
        limits: &Limits,
    ) -> Result<Cost> {
        const CHECK_EVERY: usize = 1 << 20;
        let [mut layer, mut next] = self.0.each_mut();
        let room_for = |queue: &mut Vec<u32>, steps: usize| queue.resize(queue.len().max(4 * steps + 4), 0);
        room_for(layer, sources.len());
        let mut len = 0;
        for &(cell, _) in sources {
            labels[cell as usize] = base;
            len += exits.queue(cell, exits.bits[cell as usize], &mut layer[len..]);
        }
        let (mut cost, mut work, mut goals_due, mut check_due) = (0, 0, 0, 0);
        while len > 0 && cost < limits.within {
            // Looking at many goals after each layer could cost more than the layers. Going on too long is harmless.
            if work >= goals_due {
                if goals.iter().any(|&goal| labels[goal as usize] >= base) {
                    break;
                }
                goals_due = work + goals.len();
            }
            if work >= check_due {
                limits.check(size_of::<u32>() * (layer.len() + 4 * len), work, cost)?;
                check_due = work + CHECK_EVERY;
            }
            (cost, work) = (cost + 1, work + len);
            room_for(next, len);
            len = exits.take_steps(&layer[..len], labels, base, base.saturating_add(cost as i32), next);
            (layer, next) = (next, layer);
        }
        Ok(cost.min(labels.len() as Cost - 1))
    }
}

impl Exits {
    /// Writes the steps from `cell` through `exits`, and returns their number.
    #[inline(always)]
    fn queue(&self, cell: u32, exits: u8, into: &mut [u32]) -> usize {
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (steps, count) = (self.steps[usize::from(exits & 15)], COUNTS[usize::from(exits & 15)].into());
        into[..4].copy_from_slice(&steps.map(|step| step.wrapping_add(cell << 2)));
        count
    }

    #[inline(never)]
    fn take_steps(&self, steps: &[u32], labels: &mut [i32], base: i32, label: i32, next: &mut [u32]) -> usize {
        let bits = &self.bits[..labels.len()];
        let mut len = 0;
        for &step in steps {
            const ONWARD: [u8; 4] =
                [!(1 << opposite(0)), !(1 << opposite(1)), !(1 << opposite(2)), !(1 << opposite(3))];
            let (cell, old) = (step >> 2, labels[step as usize >> 2]);
            let onward = bits[cell as usize] & ONWARD[step as usize & 3];
            labels[cell as usize] = select_unpredictable(old < base, label, old);
            len += self.queue(cell, select_unpredictable(old < base, onward, 0), &mut next[len..len + 4]);
        }
        len
    }
}
