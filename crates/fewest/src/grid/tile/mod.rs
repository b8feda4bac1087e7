//! The tile kernel.
//!
//! A breadth-first wavefront is a diagonal line, which no row of bits holds much of. So the map is cut into tiles of
//! 16 x 16 costs, one vector a row, and a tile is *swept*: `cost[r] = min(cost[r], cost[r - 1] + entry[r])` down and
//! up its rows, then the same on its transpose, until nothing changes. Sums saturate, and a wall's entry is the
//! greatest value, so walls and any costs need no branch. Tiles wait in a queue, keyed by the least cost offered to
//! their edges; open ground takes about one visit a tile. The order affects only the speed: a tile that is offered
//! something better is visited again.
//!
//! Lanes are 16 bits wide. A search that may have saturated one is run again in 32 bits.

mod aim;
mod export;
mod history;
mod lanes;
mod map;
mod pattern;
mod queue;
mod spread;
mod steered;
mod step;
mod task;
mod wave;

use std::sync::Arc;

use aim::Aim;
use export::Export;
use lanes::{Lane, SIDE};
use map::CLOSED;
pub(super) use map::{Tariff, TileMap};
use pattern::{Flat, Pattern};
use queue::MAX_TILES;
use spread::Spread;
use steered::{Steered, TurnCosts};
use step::{Diagonal, King, Straight};
use task::{Task, label};
use wave::Wave;

use super::board::Board;
use super::plan::{Breaks, Plan, Price};
use super::{Cell, Grid, Moves};
use crate::search::cpu::Cpu;
use crate::{Cost, Limits, MAX_COST, Result, UNREACHED};

/// What is wanted of a search.
pub(super) enum Want<'a> {
    /// The field from the sources, or in reverse if the plan says so.
    Field(&'a mut [i32]),
    /// The least cost to these cells, and as many labels as `Detail` asks for.
    Goals(&'a [u32], Detail),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Cost,
    /// Exact labels along some least-cost path.
    OnePath,
    /// Exact labels along all of them.
    AllPaths,
}

/// How a search ended.
pub(super) enum Outcome {
    /// With the field, or with the least cost to a goal.
    Exact(Option<Cost>),
    /// A lane may have saturated, so the answer is not known.
    Overflow,
}

/// Whether the kernel has a form for these rules, and this grid fills its tiles well enough.
pub(super) fn supports(grid: &Grid, plan: &Plan, reverse: bool) -> bool {
    let tiles = TileMap::tile_count(grid);
    let fits = |cost: u64| cost < u64::from(CLOSED);
    plan.moves != Moves::Knight
        && !plan.wrap
        && fits(plan.entry_range(grid).1.max(1) * u64::from(plan.straight.max(plan.diagonal).max(1)))
        && match plan.breaks {
            Breaks::Never => true,
            Breaks::UpTo(_) => !reverse,
            // Walls that can be entered look like floor, so their corners cannot be seen.
            Breaks::Any => plan.cut_corners,
        }
        && tiles < MAX_TILES
        && grid.rows().min(grid.cols()) >= if tiles < 1024 { 1 } else { SIDE / 4 }
}

/// The kernel's memory, and the labels from its last search.
#[derive(Default)]
pub(super) struct Tiles {
    narrow: Wave<u16>,
    wide: Wave<u32>,
    goals: Vec<(usize, u32)>,
    last: Option<(Arc<TileMap>, Option<TurnCosts>, Width)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Narrow,
    Wide,
}

/// What a search runs on.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub board: &'a Arc<Board>,
    pub plan: &'a Plan,
    pub cpu: Cpu,
    pub limits: &'a Limits,
}

impl Tiles {
    pub fn search(
        &mut self,
        setting: Setting,
        width: Width,
        sources: &[(u32, Cost)],
        want: &mut Want,
    ) -> Result<Outcome> {
        let Setting { board, plan, cpu, limits } = setting;
        let grid = board.grid();
        let factor = if plan.moves == Moves::Eight { 1 } else { plan.straight };
        let wall = if plan.breaks == Breaks::Any { plan.wall } else { Price::Closed };
        let tariff = Tariff { floor: plan.floor, wall, factor };
        // The board's maps are behind a lock that all threads share, which would show in a batch of short searches.
        let kept = self.last.take().map(|(map, ..)| map).filter(|map| map.tariff == tariff);
        let map = kept.map_or_else(|| board.tile_map(tariff, limits), Ok)?;
        let breach = match plan.breaks {
            Breaks::UpTo(most) => {
                Some((board.tile_map(Tariff { floor: Price::Closed, wall: plan.wall, factor }, limits)?, most))
            }
            _ => None,
        };
        let (goals, detail) =
            if let Want::Goals(goals, detail) = *want { (goals, Some(detail)) } else { (&[][..], None) };
        self.goals.clear();
        self.goals.extend(goals.iter().map(|&goal| (map.locate(grid.cell(goal as usize)).0, goal)));
        self.goals.sort_unstable();
        let reverse = plan.reverse && detail.is_none();
        let task = Task {
            grid,
            plan,
            map: &map,
            breach: breach.as_ref().map(|(tolls, most)| (&**tolls, *most)),
            reverse,
            turns: plan.steering.map(|steering| TurnCosts::new(steering, reverse)),
            aim: detail.map(|_| Aim::new(grid, plan, goals.iter().map(|&goal| grid.cell(goal as usize)))),
            goals: &self.goals,
            settle_ties: detail == Some(Detail::AllPaths),
            keep_levels: detail.is_some_and(|detail| detail != Detail::Cost),
            limits: &limits.beside(map.bytes() + breach.as_ref().map_or(0, |(tolls, _)| tolls.bytes())),
        };
        let run = Run { task: &task, board, cpu, sources, want };
        let outcome = match width {
            Width::Narrow => run.by_rules(&mut self.narrow),
            Width::Wide => run.by_rules(&mut self.wide),
        };
        let turns = task.turns;
        self.last = Some((map, turns, width));
        outcome
    }

    /// The last search's cost of a cell with a heading, having broken at most `breaks` walls.
    pub fn label(&self, grid: &Grid, cell: u32, heading: u8, breaks: u32) -> Option<Cost> {
        match self.last.as_ref()? {
            (map, turns, Width::Narrow) => label(&self.narrow, map, grid, *turns, cell, heading, breaks),
            (map, turns, Width::Wide) => label(&self.wide, map, grid, *turns, cell, heading, breaks),
        }
    }

    /// A quicker [`label`](Self::label), after a search in narrow lanes with no headings and no breaks.
    pub fn narrow_labels(&self) -> Option<impl Fn(Cell) -> Option<Cost>> {
        let map = &*self.last.as_ref()?.0;
        Some(move |(row, col): Cell| {
            // The ring of closed tiles holds the cells just outside the grid.
            let (row, col) = (row.wrapping_add(SIDE), col.wrapping_add(SIDE));
            self.narrow.only_plane(row / SIDE * map.width + col / SIDE).0[row % SIDE][col % SIDE].finite()
        })
    }

    pub fn bytes(&self) -> usize {
        self.narrow.bytes() + self.wide.bytes() + self.last.as_ref().map_or(0, |(map, ..)| map.bytes())
    }

    /// Lets go of the tile map: before the board is replaced, or so that it can be patched without being copied.
    pub fn release_map(&mut self) {
        self.last = None;
    }
}

struct Run<'a, 'w> {
    task: &'a Task<'a>,
    board: &'a Arc<Board>,
    cpu: Cpu,
    sources: &'a [(u32, Cost)],
    want: &'a mut Want<'w>,
}

impl Run<'_, '_> {
    fn by_rules<L: Lane>(self, wave: &mut Wave<L>) -> Result<Outcome> {
        let (plan, (least, most)) = (self.task.plan, self.task.plan.entry_range(self.task.grid));
        // Where every entry costs the same, it does not matter which end of a step is paid for.
        let reverse = self.task.reverse && least != most;
        match (self.task.turns, reverse) {
            (None, _) if plan.moves == Moves::Eight => {
                let (straight, diagonal) = (plan.straight as u16, plan.diagonal as u16);
                let step = Diagonal { straight, diagonal, cut_corners: plan.cut_corners, reverse };
                if const { size_of::<L>() == 2 } && step == Diagonal::KING {
                    self.with(wave, Flat(King))
                } else {
                    self.with(wave, Flat(step))
                }
            }
            (None, false) => self.with(wave, Flat(Straight::<false>)),
            (None, true) => self.with(wave, Flat(Straight::<true>)),
            (Some(turns), false) => self.with(wave, Steered { step: Straight::<false>, turns }),
            (Some(turns), true) => self.with(wave, Steered { step: Straight::<true>, turns }),
        }
    }

    fn with<L: Lane, P: Pattern>(self, wave: &mut Wave<L>, pattern: P) -> Result<Outcome> {
        let Self { task, board, cpu, sources, want } = self;
        let within = task.limits.within;
        wave.reset(task, P::PLANES);
        sources.iter().for_each(|&source| task.seed(wave, board, source));
        let best = cpu.run(Spread { wave, task, pattern })?.filter(|&best| best <= within);
        // Costs up to `exact` are right. Beyond it one may be missing, unless no move can have got that far.
        let exact = MAX_COST.min(L::FAR.into() - 1);
        let mut small = false;
        if within > exact && best.is_none_or(|best| best > exact) {
            let turn = task.turns.iter().flat_map(|turns| turns.by_quarters).filter(|&cost| cost != u64::MAX).max();
            let step = task.plan.move_range(task.grid).1 + turn.unwrap_or(0);
            // A reverse search may be seeded one step before its goal.
            let seed =
                sources.iter().map(|source| source.1).max().unwrap_or(0).saturating_add(step.min(exact.into()) as Cost);
            let beyond_highest = wave.cost_bound(cpu, u64::from(exact).saturating_sub(step), seed, step) + step;
            if beyond_highest > exact.into() {
                return Ok(Outcome::Overflow);
            }
            small = beyond_highest <= i16::MAX as u64;
        }
        if let Want::Field(out) = want {
            cpu.run(Export { wave, task, pattern, out, small });
            if let Some(heading) = task.plan.arrive.filter(|_| task.reverse) {
                let depth = task.plan.depth();
                for &(goal, start) in sources.iter().filter(|source| source.1 <= within) {
                    let entry = &mut out[goal as usize * depth + heading as usize % depth];
                    *entry = if *entry == UNREACHED { start as i32 } else { (*entry).min(start as i32) };
                }
            }
        }
        Ok(Outcome::Exact(best))
    }
}
