//! Chooses the kernel for a question, and reads labels back from whichever ran.
//!
//! The choice depends on the rules and on the map as it was first searched, so that no CPU changes which path is shown.

use super::board::Board;
use super::corridor::{self, Corridor};
use super::detour::{self, Detour};
use super::setting::{Outcome, Setting, Want};
use super::tile::{self, Tiles, Width};
use crate::grid::model::{Grid, Plan};
use crate::{Cost, Result};

/// Below this [openness](Board::openness) the corridor kernel is the quicker.
const CORRIDOR_BELOW: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Corridor,
    Detour,
    Tile,
    WideTile,
}

impl Kernel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Corridor => "corridor",
            Self::Detour => "detour",
            Self::Tile => "tile",
            Self::WideTile => "wide-tile",
        }
    }

    pub fn accepts(self, plan: &Plan) -> bool {
        match self {
            Self::Corridor => corridor::accepts(plan),
            Self::Detour => detour::accepts(plan),
            Self::Tile | Self::WideTile => tile::accepts(plan),
        }
    }
}

/// The memory of every kernel.
#[derive(Default)]
pub struct Kernels {
    corridor: Corridor,
    pub detour: Detour,
    pub tiles: Tiles,
    /// For tests: the only kernels to try, in order.
    pub only: Option<&'static [Kernel]>,
}

impl Kernels {
    /// Runs the best kernel, and returns it with the least cost to a goal. `None` means that only the generic search
    /// can answer.
    pub fn run(&mut self, board: &Board, setting: Setting, mut want: Want) -> Result<Option<(Kernel, Option<Cost>)>> {
        use Kernel::{Corridor, Detour, Tile, WideTile};
        let Setting { plan, .. } = setting;
        let order: &[Kernel] = match self.only {
            Some(only) => only,
            None if Corridor.accepts(plan) && board.openness() < CORRIDOR_BELOW => &[Corridor, Tile, WideTile],
            // Costs past 16 bits on a plain map mean long corridors or a huge map, where wide lanes take too much room.
            None => &[Detour, Tile, Corridor, WideTile],
        };
        for &kernel in order.iter().filter(|kernel| kernel.accepts(plan)) {
            let outcome = match kernel {
                Corridor if plan.topology.moves.len() == 4 => {
                    self.corridor.search(&board.four_exits, setting, &mut want)
                }
                Corridor => self.corridor.search(&board.eight_exits, setting, &mut want),
                Detour => self.detour.search(|| board.strips(), setting, &want),
                Tile => self.tiles.search(&board.tile_maps, Width::Narrow, setting, &mut want),
                WideTile => self.tiles.search(&board.tile_maps, Width::Wide, setting, &mut want),
            };
            if let Outcome::Settled(cost) = outcome? {
                return Ok(Some((kernel, cost)));
            }
        }
        Ok(None)
    }

    /// The cost that `kernel` found for a cell with a heading, having broken at most `breaks` walls.
    pub fn label(&self, kernel: Kernel, grid: &Grid, cell: u32, heading: u8, breaks: u32) -> Option<Cost> {
        match kernel {
            Kernel::Corridor => self.corridor.label(cell),
            Kernel::Detour => unreachable!("it keeps no labels, and runs only where a descent reads the path"),
            Kernel::Tile | Kernel::WideTile => self.tiles.label(grid, cell, heading, breaks),
        }
    }
}
