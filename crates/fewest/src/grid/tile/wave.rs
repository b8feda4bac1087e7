//! The wave of tiles: visit the one with the least key, settle it, and offer its edges to its neighbours.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Simd, prelude::*};

use super::Task;
use super::lanes::{Job, Lane, Plane, Row, SIDE, gains, load, lower, splat, transposed};
use super::map::{CLOSED_BLOCK, TileMap, edge_row};
use super::pattern::{BLANK, BOTH_AXES, Inbox, Pattern};
use super::step::{Diagonal, Ground, Step, ground};
use crate::grid::Cell;
use crate::grid::compass::opposite;
use crate::{Cost, Result};

/// A queue entry is a key, a tie-break and a slot, from the top bit down.
const SLOT_BITS: u32 = 24;
pub(super) const MAX_TILES: usize = 1 << SLOT_BITS;
const IDLE: u64 = u64::MAX;
/// The slot of every tile that the wave has not touched. It holds nothing and is never written.
const UNTOUCHED: u32 = 0;

/// What is known of a tile that the wave has touched.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Slot<L> {
    inbox: Inbox<L>,
    /// Its entry in the queue. Any other entry for this slot is stale.
    entry: u64,
    tile: u32,
    corner: (u32, u32),
    news: u8,
    /// Whether it has changed since walls were last broken from it.
    changed: bool,
}

/// The kernel's memory, and the costs from its last search. Tiles get slots in the order in which they are touched,
/// so a short search on a large map stays in the cache and has little to clear.
pub(super) struct Wave<L> {
    slot_of: Vec<u32>,
    slots: Vec<Slot<L>>,
    /// `per_tile` planes for each slot.
    planes: Vec<Plane<L>>,
    per_tile: usize,
    /// The planes as they were with at most 0, 1, 2, ... breaks, where a path is to be read back.
    levels: Vec<Vec<Plane<L>>>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl<L> Default for Wave<L> {
    fn default() -> Self {
        let (slot_of, slots, planes, levels, queue) = Default::default();
        Self { slot_of, slots, planes, per_tile: 0, levels, queue }
    }
}

impl<L: Lane> Wave<L> {
    pub fn reset(&mut self, map: &TileMap, per_tile: usize) {
        self.slots.iter().for_each(|slot| self.slot_of[slot.tile as usize] = UNTOUCHED);
        self.slot_of.resize(map.block_of.len(), UNTOUCHED);
        self.slots.clear();
        self.planes.clear();
        self.levels.clear();
        self.queue.clear();
        // Pages that are never written cost nothing, and a vector that grows is copied.
        let _ = self.slots.try_reserve_exact(self.slot_of.len());
        let _ = self.planes.try_reserve_exact(self.slot_of.len() * per_tile);
        self.per_tile = per_tile;
        self.touch(0, (0, 0), per_tile);
    }

    pub fn bytes(&self) -> usize {
        let planes = self.planes.len() + self.levels.iter().map(Vec::len).sum::<usize>();
        size_of_val(&*self.slot_of) + size_of_val(&*self.slots) + planes * size_of::<Plane<L>>()
    }

    /// The planes of a tile as they were with at most `breaks` breaks, or `None` if it was not touched.
    #[inline(always)]
    pub fn planes_of(&self, tile: usize, breaks: u32) -> Option<&[Plane<L>]> {
        let slot = self.slot_of[tile];
        let planes = self.levels.get(breaks as usize).unwrap_or(&self.planes);
        planes.get(slot as usize * self.per_tile..(slot as usize + 1) * self.per_tile).filter(|_| slot != UNTOUCHED)
    }

    /// Lowers one state before the search. With one plane, `plane` is 0.
    pub fn seed(&mut self, task: &Task, cell: Cell, plane: usize, cost: L) {
        let (tile, row, col) = task.map.locate(cell);
        let corner = (cell.0 - row, cell.1 - col);
        let slot = self.slot_for(tile, corner, self.per_tile);
        let (row, col) = if plane.is_multiple_of(2) { (row, col) } else { (col, row) };
        let state = &mut self.planes[slot * self.per_tile + plane].0[row][col];
        *state = cost.min(*state);
        self.wake_within(task, slot, cost);
    }

    #[inline(always)]
    fn touch(&mut self, tile: usize, corner: Cell, per_tile: usize) -> usize {
        let (slot, corner) = (self.slots.len(), (corner.0 as u32, corner.1 as u32));
        self.slot_of[tile] = slot as u32;
        let inbox = [[L::FAR; SIDE]; 4];
        self.slots.push(Slot { inbox, entry: IDLE, tile: tile as u32, corner, news: BLANK, changed: false });
        for _ in 0..per_tile {
            self.planes.push(Plane::FAR);
        }
        slot
    }

    #[inline(always)]
    fn slot_for(&mut self, tile: usize, corner: Cell, per_tile: usize) -> usize {
        match self.slot_of[tile] {
            UNTOUCHED => self.touch(tile, corner, per_tile),
            slot => slot as usize,
        }
    }

    #[inline(always)]
    fn corner(&self, slot: usize) -> Cell {
        (self.slots[slot].corner.0 as usize, self.slots[slot].corner.1 as usize)
    }

    /// Queues a tile. Among equal keys the one nearest the goals comes first, and then the newest.
    #[inline(always)]
    fn wake(&mut self, task: &Task, slot: usize, key: u64, news: u8) {
        let gaps = match &task.aim {
            Some(aim) => aim.tile_gaps(self.corner(slot)),
            None => (0, 0),
        };
        let tie_break = ((gaps.0 + gaps.1) / SIDE as u64).min(u8::MAX.into());
        let entry = key.min(u64::from(u32::MAX - 1)) << 32 | tie_break << SLOT_BITS | (MAX_TILES - 1 - slot) as u64;
        let slot = &mut self.slots[slot];
        slot.news |= news;
        if entry < slot.entry {
            slot.entry = entry;
            self.queue.push(Reverse(entry));
        }
    }

    /// Queues a tile whose planes have been lowered to `cost` somewhere.
    #[inline(always)]
    fn wake_within(&mut self, task: &Task, slot: usize, cost: L) {
        let bound = task.aim.as_ref().map_or(0, |aim| aim.tile_bound(self.corner(slot)));
        self.slots[slot].news &= !BLANK;
        self.wake(task, slot, u64::from(cost.into()) + bound, BOTH_AXES);
    }
}

/// Runs a seeded wave to its end. The result is the least cost to a goal.
pub(super) struct Spread<'a, L, P> {
    pub wave: &'a mut Wave<L>,
    pub task: &'a Task<'a>,
    pub pattern: P,
}

impl<L: Lane, P: Pattern> Job for Spread<'_, L, P> {
    type Output = Result<Option<Cost>>;

    /// The field with at most k breaks seeds the one with k + 1, until breaking more changes nothing.
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> Self::Output {
        let (mut best, mut breaks) = (None, 0);
        loop {
            self.drain(simd, &mut best)?;
            let Some((tolls, _)) = self.task.breach.filter(|&(_, most)| breaks < most) else { return Ok(best) };
            if !self.wave.slots.iter().any(|slot| slot.changed) {
                return Ok(best);
            }
            if self.task.keep_levels {
                self.task.limits.afford(self.wave.bytes() + size_of_val(&*self.wave.planes))?;
                self.wave.levels.push(self.wave.planes.clone());
            }
            for slot in 1..self.wave.slots.len() {
                if std::mem::take(&mut self.wave.slots[slot].changed) {
                    self.breach(simd, slot, tolls);
                }
            }
            breaks += 1;
        }
    }
}

impl<L: Lane, P: Pattern> Spread<'_, L, P> {
    /// Visits tiles until none could lower a cost that matters.
    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, best: &mut Option<Cost>) -> Result<()> {
        const CHECK_EVERY: usize = 1024;
        let task = self.task;
        let mut visits = 0_usize;
        while let Some(&Reverse(entry)) = self.wave.queue.peek() {
            let (key, index) = ((entry >> 32) as Cost, MAX_TILES - 1 - (entry as usize & (MAX_TILES - 1)));
            if key > task.limits.within || best.is_some_and(|best| key > best || (key == best && !task.settle_ties)) {
                break;
            }
            self.wave.queue.pop();
            if self.wave.slots[index].entry != entry {
                continue;
            }
            if visits.is_multiple_of(CHECK_EVERY) {
                task.limits.check(self.wave.bytes(), (self.wave.slots.len() - 1) * SIDE * SIDE, key)?;
            }
            visits += 1;
            let slot = &mut self.wave.slots[index];
            let (tile, news) = (slot.tile as usize, std::mem::take(&mut slot.news));
            (slot.entry, slot.changed) = (IDLE, true);
            let planes = &mut self.wave.planes[index * P::PLANES..][..P::PLANES];
            let leaving = self.pattern.settle(simd, planes, &mut slot.inbox, news, task.map.block(tile));
            self.offer_all(simd, index, leaving, task.map);
            if task.aim.as_ref().is_some_and(|aim| aim.tile_gaps(self.wave.corner(index)) == (0, 0)) {
                *best = task.least_goal(self.wave, tile).into_iter().chain(*best).min();
            }
        }
        Ok(())
    }

    /// Offers what leaves a tile to its neighbours, at the entry costs in `tolls`.
    #[inline(always)]
    fn offer_all<S: Simd>(&mut self, simd: S, slot: usize, leaving: [Row<L, S>; 4], tolls: &TileMap) {
        let (tile, corner) = (self.wave.slots[slot].tile as usize, self.wave.corner(slot));
        self.offer::<0, S>(simd, tile, corner, leaving[0], tolls);
        self.offer::<1, S>(simd, tile, corner, leaving[1], tolls);
        self.offer::<2, S>(simd, tile, corner, leaving[2], tolls);
        self.offer::<3, S>(simd, tile, corner, leaving[3], tolls);
        if let Some(&rules) = self.pattern.step().diagonal() {
            for (vertical, horizontal) in [(0, 1), (2, 1), (2, 3), (0, 3)] {
                let cost = leaving[vertical][edge_row(horizontal)];
                self.offer_corner(&rules, (tile, corner), [vertical, horizontal], cost, tolls);
            }
        }
    }

    #[inline(always)]
    fn beside(&self, tile: usize, corner: Cell, side: usize) -> (usize, Cell) {
        let (rows, cols) = [(-1, 0), (0, 1), (1, 0), (0, -1)][side];
        let corner =
            (corner.0.wrapping_add_signed(rows * SIDE as isize), corner.1.wrapping_add_signed(cols * SIDE as isize));
        (tile.wrapping_add_signed(rows * self.task.map.width as isize + cols), corner)
    }

    #[inline(always)]
    fn offer<const TO: usize, S: Simd>(
        &mut self,
        simd: S,
        from: usize,
        corner: Cell,
        leaving: Row<L, S>,
        tolls: &TileMap,
    ) {
        let (task, side) = (self.task, opposite(TO));
        let (tile, corner) = self.beside(from, corner, TO);
        let ground = ground::<L, S>(simd, task.map.block(from).edge(TO), task.map.block(tile).edge(side));
        let ground = Ground { toll: L::costs(simd, tolls.block(tile).edge(side)), ..ground };
        let offer = self.pattern.step().step::<L, S>(simd, leaving, ground);
        let known = load(simd, &self.wave.slots[self.wave.slot_of[tile] as usize].inbox[side]);
        if offer.min(known).simd_eq(known).all_true() {
            return;
        }
        let gains = gains::<L, S>(simd, offer, known);
        let key = match &task.aim {
            Some(aim) => aim.edge_key::<L, S>(simd, corner, side, gains),
            None => u64::from(gains.reduce_min().into()),
        };
        let slot = self.wave.slot_for(tile, corner, P::PLANES);
        offer.min(known).store_slice(&mut self.wave.slots[slot].inbox[side]);
        self.wave.wake(task, slot, key, 1 << (side % 2));
    }

    /// The one diagonal step from a tile's corner cell to the tile that lies beyond both `sides`.
    #[inline(always)]
    fn offer_corner(&mut self, rules: &Diagonal, from: (usize, Cell), sides: [usize; 2], cost: L, tolls: &TileMap) {
        let (task, [vertical, horizontal]) = (self.task, sides);
        let (above, corner) = self.beside(from.0, from.1, vertical);
        let (tile, corner) = self.beside(above, corner, horizontal);
        let (near, far) = (edge_row(horizontal), edge_row(opposite(horizontal)));
        let known = self.wave.slots[self.wave.slot_of[tile] as usize].inbox[opposite(vertical)][far];
        if cost >= known {
            return;
        }
        let toll = tolls.block(tile).edge(opposite(vertical))[far];
        let ground = Ground { from: task.map.block(from.0).edge(vertical)[near], to: toll, toll };
        let aside = self.beside(from.0, from.1, horizontal).0;
        let beside = [task.map.block(above).edge(opposite(vertical))[near], task.map.block(aside).edge(vertical)[far]];
        let Some(step) = rules.cost(ground, beside) else { return };
        let offer = L::clamped(u64::from(cost.into()) + u64::from(step));
        if offer < known {
            let slot = self.wave.slot_for(tile, corner, P::PLANES);
            self.wave.slots[slot].inbox[opposite(vertical)][far] = offer;
            let bound = task.aim.as_ref().map_or(0, |aim| aim.tile_bound(corner));
            self.wave.wake(task, slot, u64::from(offer.into()) + bound, 1 << (vertical % 2));
        }
    }

    /// Steps once onto the walls in and around a tile. Every step starts from the costs before any of them, and what
    /// goes to an inbox stays there until the next visit, so no path gains two breaks in one round.
    #[inline(always)]
    fn breach<S: Simd>(&mut self, simd: S, slot: usize, tolls: &TileMap) {
        let tile = self.wave.slots[slot].tile as usize;
        let planes = &mut self.wave.planes[slot * P::PLANES..][..P::PLANES];
        let (mut before, mut edges) = ([Plane::FAR; 4], [splat(simd, L::FAR); 4]);
        for heading in 0..4 {
            before[heading] = self.pattern.leaving(simd, planes, heading);
            edges[heading] = load(simd, &before[heading].0[edge_row(heading)]);
        }
        let mut least = splat(simd, L::FAR);
        for heading in if tolls.block_of[tile] == CLOSED_BLOCK { 0..0 } else { 0..4 } {
            let (costs, tolls) = (&self.task.map.block(tile).0[heading % 2], &tolls.block(tile).0[heading % 2]);
            let mut arrivals = Plane::FAR;
            for upper in 0..SIDE - 1 {
                let (from, to) = if edge_row(heading) == 0 { (upper + 1, upper) } else { (upper, upper + 1) };
                let ground =
                    Ground { toll: L::costs(simd, &tolls.0[to]), ..ground::<L, S>(simd, &costs.0[from], &costs.0[to]) };
                let leaving = load(simd, &before[heading].0[from]);
                self.pattern.step().step::<L, S>(simd, leaving, ground).store_slice(&mut arrivals.0[to]);
            }
            let (plane, same_layout) = P::arrivals(heading);
            if !same_layout {
                arrivals = transposed(simd, &arrivals);
            }
            for (row, arriving) in planes[plane].0.iter_mut().zip(&arrivals.0) {
                least = least.min(gains::<L, S>(simd, load(simd, arriving), load(simd, row)));
                lower(simd, row, load(simd, arriving));
            }
        }
        if least.reduce_min() != L::FAR {
            self.wave.wake_within(self.task, slot, least.reduce_min());
        }
        self.offer_all(simd, slot, edges, tolls);
    }
}

/// The greatest cost that any state has.
pub(super) struct Highest<'a, L>(pub &'a Wave<L>);

impl<L: Lane> Job for Highest<'_, L> {
    type Output = u32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u32 {
        // Adding 1 wraps `FAR` round to 0.
        let mut highest = splat(simd, L::default());
        for plane in &self.0.planes {
            for row in &plane.0 {
                highest = highest.max(load(simd, row) + L::from(1_u16));
            }
        }
        highest.reduce_max().into().saturating_sub(1)
    }
}
