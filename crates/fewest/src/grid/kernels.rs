//! Chooses the kernel for a grid question, and reads labels back from whichever ran.
//!
//! The choice depends on the rules and on the map as it was first searched, so that no CPU changes which path is shown.

use super::corridor::Corridor;
use super::plan::{Breaks, Plan};
use super::space::NO_HEADING;
use super::tile::{self, Outcome, Setting, Tiles, Want, Width};
use super::{Cell, Grid, Heading, Moves};
use crate::{Cost, Costs, Path, Result};

/// Below this [openness](super::board::Board::openness) the corridor kernel is the quicker.
const CORRIDOR_BELOW: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Corridor,
    Tile,
    WideTile,
}

impl Kernel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Corridor => "corridor",
            Self::Tile => "tile",
            Self::WideTile => "wide-tile",
        }
    }
}

#[derive(Default)]
pub(super) struct Kernels {
    corridor: Corridor,
    pub tiles: Tiles,
    /// For tests: the only kernels to try, in order.
    pub only: Option<&'static [Kernel]>,
}

impl Kernels {
    /// Runs the best kernel, and returns it with the least cost to a goal. `None` means that only the generic search
    /// can answer.
    pub fn run(
        &mut self,
        setting: Setting,
        sources: &[(u32, Cost)],
        mut want: Want,
    ) -> Result<Option<(Kernel, Option<Cost>)>> {
        let Setting { board, plan, limits, .. } = setting;
        let field = matches!(want, Want::Field(_));
        let plain = is_plain(board.grid(), plan) && sources.iter().all(|source| source.1 == 0);
        let tiled = tile::supports(board.grid(), plan, field && plan.reverse);
        let order: &[Kernel] = match self.only {
            Some(only) => only,
            None if !plain => &[Kernel::Tile, Kernel::WideTile],
            None if board.openness() < CORRIDOR_BELOW => &[Kernel::Corridor],
            // Costs past 16 bits on a plain map mean long corridors or a huge map, where wide lanes take too much room.
            None => &[Kernel::Tile, Kernel::Corridor],
        };
        for &kernel in order {
            let outcome = match (kernel, &mut want) {
                (Kernel::Corridor, Want::Field(out)) if plain => {
                    self.corridor.fill(board.exits(), sources, out, limits).map(|()| Outcome::Exact(None))?
                }
                (Kernel::Corridor, Want::Goals(goals, _)) if plain => {
                    Outcome::Exact(self.corridor.reach(board.exits(), sources, goals, limits)?)
                }
                (Kernel::Tile, want) if tiled => self.tiles.search(setting, Width::Narrow, sources, want)?,
                (Kernel::WideTile, want) if tiled => self.tiles.search(setting, Width::Wide, sources, want)?,
                _ => continue,
            };
            match outcome {
                Outcome::Exact(cost) => return Ok(Some((kernel, cost))),
                Outcome::Overflow => self.tiles = Tiles::default(),
            }
        }
        Ok(None)
    }

    /// The cost that `kernel` found for a cell with a heading, having broken at most `breaks` walls.
    pub fn label(&self, kernel: Kernel, grid: &Grid, cell: u32, heading: u8, breaks: u32) -> Option<Cost> {
        match kernel {
            Kernel::Corridor => self.corridor.label(cell),
            Kernel::Tile | Kernel::WideTile => self.tiles.label(grid, cell, heading, breaks),
        }
    }

    /// The path that the rules would read back from `kernel`'s labels, where [`is_plain`] leaves nothing to ask them.
    pub fn plain_path(
        &self,
        kernel: Kernel,
        grid: &Grid,
        goals: impl Iterator<Item = Cell>,
        cost: Cost,
    ) -> Option<Path<Cell>> {
        match (kernel, self.tiles.narrow_labels()) {
            (Kernel::Tile, Some(label)) => descend(goals, cost, label),
            _ => descend(goals, cost, |cell| self.label(kernel, grid, grid.index(cell)? as u32, NO_HEADING, u32::MAX)),
        }
    }
}

/// Walks down from the first goal at `cost`. `label` must take cells just outside the grid too.
fn descend(
    mut goals: impl Iterator<Item = Cell>,
    cost: Cost,
    label: impl Fn(Cell) -> Option<Cost>,
) -> Option<Path<Cell>> {
    let mut cell = goals.find(|&goal| label(goal) == Some(cost))?;
    let (mut places, mut steps) = (vec![cell; cost as usize + 1], vec![Heading::North; cost as usize]);
    for ((place, step), due) in places.iter_mut().zip(&mut steps).zip(0..cost).rev() {
        let before = |heading: Heading| {
            let (rows, cols) = heading.step().offset();
            (cell.0.wrapping_add_signed(-rows), cell.1.wrapping_add_signed(-cols))
        };
        *step = Heading::ALL.into_iter().find(|&heading| label(before(heading)) == Some(due))?;
        cell = before(*step);
        *place = cell;
    }
    Some(Path { cost, places, actions: steps.iter().map(|step| step.step().name().into()).collect() })
}

/// Whether there are just four moves, each of cost 1.
pub(super) fn is_plain(grid: &Grid, plan: &Plan) -> bool {
    plan.moves == Moves::Four
        && plan.steering.is_none()
        && !plan.wrap
        && plan.breaks == Breaks::Never
        && plan.costs(grid) == Costs::Unit
}
