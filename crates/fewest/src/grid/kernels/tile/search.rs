//! The tile kernel's front: which plans it takes, and its memory between searches.

use std::sync::Arc;

use super::aim::Aim;
use super::labels::label;
use super::lanes::{Lane, SIDE};
use super::map::{CLOSED, Pricing, TileMap};
use super::queue::MAX_TILES;
use super::run::run;
use super::steered::TurnCosts;
use super::task::Task;
use super::wave::Wave;
use crate::grid::kernels::setting::{Detail, Outcome, Setting, Want};
use crate::grid::kernels::shelf::Shelf;
use crate::grid::model::{Breaks, Cell, FOUR, Grid, Plan, Price};
use crate::{Cost, Result};

pub fn accepts(plan: &Plan) -> bool {
    let &Plan { topology, breaks, prices, reverse, facing: _, arrive: _, by_heading: _ } = plan;
    let dearest_step = u64::from(prices.most.max(1)) * u64::from(topology.straight.max(topology.diagonal).max(1));
    let tiles = TileMap::tile_count(topology.rows, topology.cols);
    let fills_its_tiles = tiles < 1024 || topology.rows.min(topology.cols) >= SIDE / 4;
    let can_break = match breaks {
        Breaks::Never => true,
        Breaks::UpTo(_) => !reverse,
        // Walls that can be entered look like floor, so their corners cannot be seen.
        Breaks::Any => topology.cut_corners,
    };
    topology.is_lattice() && can_break && dearest_step < CLOSED.into() && tiles < MAX_TILES && fills_its_tiles
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Narrow,
    Wide,
}

/// The kernel's memory, and the labels from its last search.
#[derive(Default)]
pub struct Tiles {
    narrow: Wave<u16>,
    wide: Wave<u32>,
    goals: Vec<(usize, u32)>,
    last: Option<(Arc<TileMap>, Option<TurnCosts>, Width)>,
}

impl Tiles {
    pub fn search(
        &mut self,
        maps: &Shelf<TileMap>,
        width: Width,
        setting: Setting,
        want: &mut Want,
    ) -> Result<Outcome> {
        let Setting { grid, plan, limits, .. } = setting;
        // What an earlier question left must not use up this one's memory.
        if self.narrow.bytes().max(self.wide.bytes()) > limits.room(0) / 8 {
            *self = Self::default();
        }
        let factor = if plan.topology.moves == FOUR { plan.topology.straight } else { 1 };
        let priced = |pricing| maps.get(|map| map.pricing == pricing, || TileMap::new(grid, pricing, limits));
        let wall = if plan.breaks == Breaks::Any { plan.prices.wall } else { Price::Closed };
        let pricing = Pricing { floor: plan.prices.floor, wall, factor };
        // The shelf's lock is shared by all threads, which would show in a batch of short searches.
        let kept = self.last.take().map(|(map, ..)| map).filter(|map| map.pricing == pricing);
        let map = kept.map_or_else(|| priced(pricing), Ok)?;
        let breach = match plan.breaks {
            Breaks::UpTo(most) => {
                Some((priced(Pricing { floor: Price::Closed, wall: plan.prices.wall, factor })?, most))
            }
            _ => None,
        };
        let (goals, detail) =
            if let Want::Goals(detail) = *want { (setting.goals, Some(detail)) } else { (&[][..], None) };
        self.goals.clear();
        self.goals.extend(goals.iter().map(|&goal| (map.locate(grid.cell(goal as usize)).0, goal)));
        self.goals.sort_unstable();
        let turns = plan.topology.turns.map(|table| TurnCosts::new(table, plan.reverse));
        let task = Task {
            grid,
            plan,
            map: &map,
            breach: breach.as_ref().map(|(walls, most)| (&**walls, *most)),
            turns,
            aim: detail.map(|_| Aim::new(plan, goals.iter().map(|&goal| grid.cell(goal as usize)))),
            goals: &self.goals,
            settle_ties: detail == Some(Detail::AllPaths),
            keep_levels: detail.is_some_and(|detail| detail != Detail::Cost),
            limits: &limits.beside(map.bytes() + breach.as_ref().map_or(0, |(walls, _)| walls.bytes())),
        };
        let outcome = match width {
            Width::Narrow => run(&mut self.narrow, &task, setting, want)?,
            Width::Wide => run(&mut self.wide, &task, setting, want)?,
        };
        match outcome {
            Outcome::Settled(_) => self.last = Some((map, turns, width)),
            Outcome::Passed => *self = Self::default(),
        }
        Ok(outcome)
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
