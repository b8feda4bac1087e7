//! Chooses the kernel for a grid question, and reads labels back from whichever ran.
//!
//! The choice depends on the rules and on the map as it was first searched, so that no CPU changes which path is shown.

use super::corridor::{Corridor, Exits};
use super::descent::Descent;
use super::detour::Detour;
use super::plan::{Breaks, Plan};
use super::space::NO_HEADING;
use super::tile::{self, Detail, Outcome, Setting, Tiles, Want, Width};
use super::{Cell, Grid, Moves};
use crate::{Cost, Costs, Limits, Path, Result};

/// Below this [openness](super::board::Board::openness) the corridor kernel is the quicker.
const CORRIDOR_BELOW: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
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
}

#[derive(Default)]
pub(super) struct Kernels {
    corridor: Corridor,
    detour: Detour,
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
        let (grid, field) = (board.grid(), matches!(want, Want::Field(_)));
        let plain = plain_moves(grid, plan).filter(|_| sources.iter().all(|source| source.1 == 0));
        let tiled = tile::supports(grid, plan, field && plan.reverse);
        let order: &[Kernel] = match self.only {
            Some(only) => only,
            None if plain.is_none() => &[Kernel::Tile, Kernel::WideTile],
            None if board.openness() < CORRIDOR_BELOW => &[Kernel::Corridor, Kernel::Tile, Kernel::WideTile],
            // Costs past 16 bits on a plain map mean long corridors or a huge map, where wide lanes take too much room.
            None => &[Kernel::Detour, Kernel::Tile, Kernel::Corridor, Kernel::WideTile],
        };
        for &kernel in order {
            let outcome = match (kernel, plain, sources, &mut want) {
                (Kernel::Corridor, Some(Moves::Four), _, want) => {
                    self.corridor(board.four_exits(), sources, want, limits)?
                }
                (Kernel::Corridor, Some(Moves::Eight), _, want) if grid.walls().len() <= Exits::<8>::MOST_CELLS => {
                    self.corridor(board.eight_exits(), sources, want, limits)?
                }
                (
                    Kernel::Detour,
                    Some(Moves::Four),
                    &[(source, _)],
                    &mut Want::Goals(&[goal], Detail::Cost | Detail::OnePath),
                ) => {
                    let ends = [source, goal].map(|end| grid.cell(end as usize));
                    let Some(cost) = self.detour.reach(board.strips(), ends, limits)? else { continue };
                    Outcome::Exact(Some(cost).filter(|&cost| cost <= limits.within))
                }
                (Kernel::Tile, .., want) if tiled => self.tiles.search(setting, Width::Narrow, sources, want)?,
                (Kernel::WideTile, .., want) if tiled => self.tiles.search(setting, Width::Wide, sources, want)?,
                _ => continue,
            };
            match outcome {
                Outcome::Exact(cost) => return Ok(Some((kernel, cost))),
                Outcome::Overflow => self.tiles = Tiles::default(),
            }
        }
        Ok(None)
    }

    fn corridor<const MOVES: usize>(
        &mut self,
        exits: &Exits<MOVES>,
        sources: &[(u32, Cost)],
        want: &mut Want,
        limits: &Limits,
    ) -> Result<Outcome> {
        match want {
            Want::Field(out) => self.corridor.fill(exits, sources, out, limits).map(|()| None),
            Want::Goals(goals, _) => self.corridor.reach(exits, sources, goals, limits),
        }
        .map(Outcome::Exact)
    }

    /// The cost that `kernel` found for a cell with a heading, having broken at most `breaks` walls.
    pub fn label(&self, kernel: Kernel, grid: &Grid, cell: u32, heading: u8, breaks: u32) -> Option<Cost> {
        match kernel {
            Kernel::Corridor => self.corridor.label(cell),
            Kernel::Detour => unreachable!("it runs only where `plain_path` reads the path"),
            Kernel::Tile | Kernel::WideTile => self.tiles.label(grid, cell, heading, breaks),
        }
    }

    /// A path to the first goal at `cost`, where [`plain_moves`] are four.
    pub fn plain_path(&self, kernel: Kernel, grid: &Grid, goals: &[u32], cost: Cost) -> Option<Path<Cell>> {
        let label = |cell| self.label(kernel, grid, cell, NO_HEADING, u32::MAX);
        let goal = goals.iter().find(|&&goal| kernel == Kernel::Detour || label(goal) == Some(cost))?;
        let goal = grid.cell(*goal as usize);
        let descent = match (kernel, self.tiles.narrow_labels()) {
            (Kernel::Detour, _) => Descent::new(self.detour.ends()[1], cost, |cell, due| self.detour.is_at(cell, due)),
            (Kernel::Tile, Some(label)) => Descent::new(goal, cost, |cell, due| label(cell) == Some(due)),
            _ => Descent::new(goal, cost, |cell, due| grid.index(cell).and_then(|at| label(at as u32)) == Some(due)),
        };
        Some(descent?.path_to(goal))
    }
}

/// The moves, if each costs 1 and needs nothing but floor to land on.
pub(super) fn plain_moves(grid: &Grid, plan: &Plan) -> Option<Moves> {
    let plain = plan.steering.is_none()
        && (plan.cut_corners || plan.moves == Moves::Four)
        && !plan.wrap
        && plan.breaks == Breaks::Never
        && plan.costs(grid) == Costs::Unit;
    Some(plan.moves).filter(|&moves| plain && moves != Moves::Knight)
}
