//! One search in the kernel's terms: how its sources become seeds, and its planes become labels.

use std::sync::Arc;

use super::aim::Aim;
use super::lanes::Lane;
use super::map::TileMap;
use super::steered::TurnCosts;
use super::wave::Wave;
use crate::grid::Grid;
use crate::grid::board::Board;
use crate::grid::compass::opposite;
use crate::grid::plan::Plan;
use crate::grid::space::{GridSpace, NO_HEADING, State};
use crate::{Cost, Limits};

pub(super) struct Task<'a> {
    pub grid: &'a Grid,
    pub plan: &'a Plan,
    pub map: &'a TileMap,
    /// The entry costs of walls alone, and how many may be broken.
    pub breach: Option<(&'a TileMap, u32)>,
    pub reverse: bool,
    pub turns: Option<TurnCosts>,
    pub aim: Option<Aim>,
    /// Each goal's tile and cell, in order.
    pub goals: &'a [(usize, u32)],
    pub settle_ties: bool,
    pub keep_levels: bool,
    pub limits: &'a Limits,
}

impl Task<'_> {
    /// Whether a state's cost includes turning in place: under rotation, and before the first step of a reverse field.
    pub fn states_may_turn(&self) -> bool {
        self.reverse || self.turns.is_some_and(|turns| turns.rotate)
    }

    pub fn least_goal<L: Lane>(&self, wave: &Wave<L>, tile: usize) -> Option<Cost> {
        let here =
            self.goals[self.goals.partition_point(|goal| goal.0 < tile)..].iter().take_while(|goal| goal.0 == tile);
        let heading = self.plan.arrive.map_or(NO_HEADING, |heading| heading as u8);
        let cost = |&(_, cell): &(usize, u32)| label(wave, self.map, self.grid, self.turns, cell, heading, u32::MAX);
        here.filter_map(cost).min()
    }

    pub fn seed<L: Lane>(&self, wave: &mut Wave<L>, board: &Arc<Board>, (cell, start): (u32, Cost)) {
        let at = self.grid.cell(cell as usize);
        let start = L::clamped(start.into());
        let only = if self.reverse { self.plan.arrive } else { self.plan.facing };
        match (self.turns, only) {
            (None, _) => wave.seed(self, at, 0, start),
            (Some(_), None) => (0..4).for_each(|plane| wave.seed(self, at, plane, start)),
            (Some(_), Some(heading)) if !self.reverse => wave.seed(self, at, heading as usize, start),
            (Some(turns), Some(heading)) if turns.rotate => wave.seed(self, at, opposite(heading as usize), start),
            // A plane's cost can be turned, and an arrival cannot. So start one step before it.
            (Some(_), Some(heading)) => {
                let goal = State { cell, heading: heading as u8, breaks: 0 };
                let space = GridSpace::new(board, self.plan, true);
                if let Some((before, _, step)) = space.step(&goal, at, heading.step(), true) {
                    let cost = L::clamped(u64::from(start.into()) + u64::from(step));
                    wave.seed(self, self.grid.cell(before as usize), opposite(heading as usize), cost);
                }
            }
        }
    }
}

/// The cost of a cell with a heading (or with any), having broken at most `breaks` walls.
pub(super) fn label<L: Lane>(
    wave: &Wave<L>,
    map: &TileMap,
    grid: &Grid,
    turns: Option<TurnCosts>,
    cell: u32,
    heading: u8,
    breaks: u32,
) -> Option<Cost> {
    let (tile, row, col) = map.locate(grid.cell(cell as usize));
    let planes = wave.planes_of(tile, breaks)?;
    let held = |plane: usize| {
        if plane.is_multiple_of(2) { planes[plane].0[row][col] } else { planes[plane].0[col][row] }.finite()
    };
    match turns {
        Some(turns) if heading != NO_HEADING && turns.rotate => {
            let turned = |from| Some(turns.between(from, heading.into()).saturating_add(held(from)?.into()));
            L::clamped((0..4).filter_map(turned).min()?).finite()
        }
        Some(_) if heading != NO_HEADING => held(heading.into()),
        _ => (0..planes.len()).filter_map(held).min(),
    }
}
