//! Chooses the kernel for a grid question, and reads labels back from whichever ran.
//!
//! The choice depends on the rules and on the map as it was first searched, so that no CPU changes which path is shown.

use super::corridor::Corridor;
use super::rules::{Breaks, Plan};
use super::tile::{self, Outcome, Setting, Tiles, Want, Width};
use super::{Grid, Moves};
use crate::{Cost, Costs, Result};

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
}

fn is_plain(grid: &Grid, plan: &Plan) -> bool {
    plan.moves == Moves::Four
        && plan.steering.is_none()
        && !plan.wrap
        && plan.breaks == Breaks::Never
        && plan.costs(grid) == Costs::Unit
}
