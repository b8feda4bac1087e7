//! Paths on a grid: a kernel settles the costs, and the rules, read backwards from the goals, find the moves.

use super::kernels::{Kernel, plain_moves};
use super::plan::{Breaks, Plan};
use super::space::{GridSpace, NO_HEADING, State};
use super::tile::{Detail, Setting, Want};
use super::{Cell, GridSearch, Moves};
use crate::search::generic::{Goals, Trip};
use crate::search::one_way::Explorer;
use crate::search::tight::{Labels, Tight, Walk};
use crate::{AllPaths, Cost, Limits, Path, PathFinder, Result, Search, Searcher};

/// The memory for searches over tight moves. Its index goes by state numbers, which some rules change.
#[derive(Default)]
pub(super) struct TightMemory {
    explorer: Explorer<State>,
    numbered_for: Option<(bool, Breaks)>,
}

impl TightMemory {
    pub fn explorer(&mut self, plan: &Plan) -> &mut Explorer<State> {
        let numbered_for = Some((plan.steering.is_some(), plan.breaks));
        if self.numbered_for != numbered_for {
            *self = Self { explorer: Explorer::default(), numbered_for };
        }
        &mut self.explorer
    }
}

/// What reading paths back from a kernel's labels takes.
struct Readback<'a> {
    tight: Tight<'a, GridSpace, Labels<'a, State>>,
    explorer: &'a mut Explorer<State>,
    goals: Vec<State>,
    is_source: &'a dyn Fn(&State) -> bool,
    limits: Limits,
}

impl GridSearch {
    fn set_trip(&mut self, from: &[Cell], to: &[Cell]) -> Result<()> {
        self.set_sources(from.iter().map(|&cell| (cell, 0)), false)?;
        self.goals.clear();
        for &cell in to {
            self.goals.push(self.goal_index(cell)?);
        }
        self.goals.sort_unstable();
        Ok(())
    }

    /// Runs a kernel toward the goals. `None` means that only the generic search can.
    fn settle(&mut self, plan: &Plan, detail: Detail) -> Result<Option<(Kernel, Option<Cost>)>> {
        if self.goals.is_empty() {
            return Ok(Some((Kernel::Tile, None)));
        }
        let setting = Setting { board: &self.board, plan, cpu: self.cpu, limits: &self.limits };
        let settled = self.kernels.run(setting, &self.sources, Want::Goals(&self.goals, detail))?;
        self.kernel = settled.map_or(self.kernel, |(kernel, _)| kernel.name());
        Ok(settled)
    }

    fn generic<R>(&mut self, plan: &Plan, ask: impl FnOnce(&mut Search<GridSpace>, &Trip<State>) -> R) -> R {
        let space = GridSpace::new(&self.board, plan, false);
        let is_goal = |state: &State| space.may_arrive(state.heading) && self.goals.binary_search(&state.cell).is_ok();
        let sources = self.sources.iter().map(|&(cell, start)| (space.source(cell), start)).collect();
        let mut search = Search::new(GridSpace::new(&self.board, plan, false)).with_limits(self.limits.clone());
        let answer = ask(&mut search, &Trip { sources, goals: Goals::Where(&is_goal) });
        self.kernel = search.kernel();
        answer
    }

    fn read_back<R>(&mut self, plan: &Plan, kernel: Kernel, cost: Cost, read: impl FnOnce(Readback) -> R) -> R {
        let (space, grid) = (GridSpace::new(&self.board, plan, true), self.board.grid());
        let (kernels, sources) = (&self.kernels, &self.sources);
        let is_source = |state: &State| {
            state.heading == space.source(state.cell).heading
                && sources.binary_search_by_key(&state.cell, |source| source.0).is_ok()
        };
        let label = |state: &State| {
            if plan.steering.is_some() && state.heading == NO_HEADING {
                return is_source(state).then_some(0);
            }
            // The way to the goal has used some breaks, and the way from the source may use the rest.
            let breaks = if let Breaks::UpTo(most) = plan.breaks { most - state.breaks } else { u32::MAX };
            kernels.label(kernel, grid, state.cell, state.heading, breaks)
        };
        let goals = self.goals.iter().flat_map(|&goal| space.goal_states(goal));
        read(Readback {
            goals: goals.filter(|goal| label(goal) == Some(cost)).collect(),
            tight: Tight { space: &space, label: &label, walk: Walk::Backward, cost },
            explorer: self.tight.explorer(plan),
            is_source: &is_source,
            limits: self.limits.beside(kernels.tiles.bytes()),
        })
    }

    fn find_path(&mut self, plan: &Plan) -> Result<Option<Path<State>>> {
        // With free moves the fewest of them are wanted, which takes every tie.
        let free_moves = plan.move_range(self.board.grid()).0 == 0;
        match self.settle(plan, if free_moves { Detail::AllPaths } else { Detail::OnePath })? {
            None => self.generic(plan, Search::trip_path),
            Some((_, None)) => Ok(None),
            Some((kernel, Some(cost))) => self.read_back(plan, kernel, cost, |back| {
                if free_moves {
                    back.tight.one(back.explorer, back.goals, back.is_source, &back.limits)
                } else {
                    Ok(back.goals.first().map(|&goal| back.tight.descend(goal, back.is_source)))
                }
            }),
        }
    }

    /// Each break allowed costs a round of searching. So where many are, first try without counting them: if that
    /// path keeps to the limit, or there is none, it is the answer.
    fn find_ignoring_many_breaks(&mut self) -> Result<Option<Option<Path<State>>>> {
        const MANY: u32 = 8;
        let Breaks::UpTo(most @ MANY..) = self.plan.breaks else { return Ok(None) };
        let found = self.find_path(&Plan { breaks: Breaks::Any, ..self.plan })?;
        let on_wall = |state: &&State| self.board.grid().walls()[state.cell as usize];
        let allowed = found.as_ref().is_none_or(|path| path.places.iter().filter(on_wall).count() <= most as usize);
        Ok(allowed.then_some(found))
    }

    pub(super) fn find_cost(&mut self, from: &[Cell], to: &[Cell]) -> Result<Option<Cost>> {
        self.set_trip(from, to)?;
        if let Some(found) = self.find_ignoring_many_breaks()? {
            return Ok(found.map(|path| path.cost));
        }
        let plan = self.plan;
        self.settle(&plan, Detail::Cost)?.map_or_else(|| self.generic(&plan, Search::trip_cost), |(_, cost)| Ok(cost))
    }
}

impl PathFinder for GridSearch {
    fn path(&mut self, from: &[Cell], to: &[Cell]) -> Result<Option<Path<Cell>>> {
        self.set_trip(from, to)?;
        let plan = self.plan;
        if plain_moves(self.board.grid(), &plan) == Some(Moves::Four)
            && let Some((kernel, cost)) = self.settle(&plan, Detail::OnePath)?
        {
            return Ok(cost.and_then(|cost| self.kernels.plain_path(kernel, self.board.grid(), &self.goals, cost)));
        }
        let found = self.find_ignoring_many_breaks()?.map_or_else(|| self.find_path(&plan), Ok)?;
        Ok(found.map(|path| path.map(|state| self.grid().cell(state.cell as usize))))
    }

    fn all(&mut self, from: &[Cell], to: &[Cell]) -> Result<Option<AllPaths<Cell>>> {
        self.set_trip(from, to)?;
        let plan = self.plan;
        let found = match self.settle(&plan, Detail::AllPaths)? {
            None => self.generic(&plan, Search::trip_all)?,
            Some((_, None)) => None,
            Some((kernel, Some(cost))) => self.read_back(&plan, kernel, cost, |back| {
                back.tight.all(back.explorer, back.goals, back.is_source, &back.limits)
            })?,
        };
        Ok(found.map(|all| all.map(|state| self.grid().cell(state.cell as usize))))
    }
}
