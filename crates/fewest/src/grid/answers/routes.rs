//! Paths on a grid: a kernel settles the costs, and the rules, read backwards from the goals, find the moves.

use super::descent::descend;
use super::search::{GridSearch, at_no_cost};
use crate::grid::kernels::{Detail, Kernel, Want};
use crate::grid::model::{Breaks, Cell, GridSpace, NO_HEADING, Plan, State};
use crate::search::generic::{Ends, Goals};
use crate::search::tight::{Ties, Tight, Walk};
use crate::{AllPaths, Cost, Error, Path, Result, Search, Searcher};

/// How far the kernels got with a question about goals.
enum Reached {
    Goal(Kernel, Cost),
    Nothing,
    /// Only the generic search can tell.
    Unknown,
}

impl GridSearch {
    /// Checks the ends of a path, and returns the plan for finding it.
    pub(super) fn set_ends(&mut self, from: &[Cell], to: &[Cell]) -> Result<Plan> {
        let plan = Plan { reverse: false, ..self.plan };
        self.set_sources(at_no_cost(from), &plan)?;
        self.goals.clear();
        for &cell in to {
            self.goals.push(self.goal_index(cell)?);
        }
        self.goals.sort_unstable();
        Ok(plan)
    }

    pub(super) fn find_cost(&mut self, plan: &Plan) -> Result<Option<Cost>> {
        if let Some(found) = self.find_ignoring_many_breaks(plan)? {
            return Ok(found.map(|path| path.cost));
        }
        match self.reach(plan, Detail::Cost)? {
            Reached::Goal(_, cost) => Ok(Some(cost)),
            Reached::Nothing => Ok(None),
            Reached::Unknown => self.generic(plan, |search, ends| search.cost_between(ends)),
        }
    }

    pub(super) fn find_path(&mut self, plan: &Plan) -> Result<Option<Path<Cell>>> {
        if let Some(found) = self.find_ignoring_many_breaks(plan)? {
            return Ok(found);
        }
        // With free moves the fewest of them are wanted, which takes every tie.
        let free_moves = plan.move_range().0 == 0;
        let found = match self.reach(plan, if free_moves { Detail::AllPaths } else { Detail::OnePath })? {
            Reached::Goal(kernel, cost) if Kernel::Detour.accepts(plan) => {
                return Ok(descend(&self.kernels, kernel, self.board.grid(), &self.goals, cost));
            }
            Reached::Goal(kernel, cost) if free_moves => self.read_ties(plan, kernel, cost, |ties| ties.one())?,
            Reached::Goal(kernel, cost) => self.read_ties(plan, kernel, cost, |ties| ties.descend()),
            Reached::Nothing => None,
            Reached::Unknown => self.generic(plan, |search, ends| search.path_between(ends))?,
        };
        Ok(found.map(|path| path.map(|state| self.grid().cell(state.cell as usize))))
    }

    pub(super) fn find_all(&mut self, plan: &Plan) -> Result<Option<AllPaths<Cell>>> {
        let found = match self.reach(plan, Detail::AllPaths)? {
            Reached::Goal(kernel, cost) => self.read_ties(plan, kernel, cost, |ties| ties.all())?,
            Reached::Nothing => None,
            Reached::Unknown => self.generic(plan, |search, ends| search.all_between(ends))?,
        };
        Ok(found.map(|all| all.map(|state| self.grid().cell(state.cell as usize))))
    }

    /// Each break allowed costs a round of searching. So where many are, first try without counting them: if that
    /// path keeps to the limit, or there is none, it is the answer.
    fn find_ignoring_many_breaks(&mut self, plan: &Plan) -> Result<Option<Option<Path<Cell>>>> {
        const MANY: u32 = 8;
        let (Breaks::UpTo(most @ MANY..), None) = (plan.breaks, self.grid().thin_walls()) else { return Ok(None) };
        let found = match self.find_path(&Plan { breaks: Breaks::Any, ..*plan }) {
            // A path that costs too much may be one that the limit rules out.
            Err(Error::TooLarge { .. }) => return Ok(None),
            found => found?,
        };
        let breaks = found.iter().flat_map(|path| &path.places).filter(|&&cell| self.searched_grid().is_wall(cell));
        Ok((breaks.count() <= most as usize).then_some(found))
    }

    fn reach(&mut self, plan: &Plan, detail: Detail) -> Result<Reached> {
        if self.goals.is_empty() {
            return Ok(Reached::Nothing);
        }
        Ok(match self.run_kernel(plan, Want::Goals(detail))? {
            Some((kernel, cost)) => cost.map_or(Reached::Nothing, |cost| Reached::Goal(kernel, cost)),
            None => Reached::Unknown,
        })
    }

    fn generic<R>(&mut self, plan: &Plan, ask: impl FnOnce(&mut Search<GridSpace>, &Ends<State>) -> R) -> R {
        let space = GridSpace::new(self.board.grid(), plan);
        let is_goal = |state: &State| space.may_arrive(state.heading) && self.goals.binary_search(&state.cell).is_ok();
        let sources: Vec<State> = self.sources.iter().map(|&(cell, _)| space.source(cell)).collect();
        let mut search = Search::new(space).with_limits(self.limits.clone());
        let answer = ask(&mut search, &Ends { sources: &sources, goals: Goals::Where(&is_goal) });
        self.kernel = search.kernel();
        answer
    }

    /// Hands `read` the least-cost paths that a kernel's labels hold.
    fn read_ties<R>(
        &mut self,
        plan: &Plan,
        kernel: Kernel,
        cost: Cost,
        read: impl FnOnce(Ties<GridSpace, Cost>) -> R,
    ) -> R {
        let (grid, kernels, sources) = (self.board.grid(), &self.kernels, &self.sources);
        let backward = Plan { reverse: true, ..*plan };
        let space = GridSpace::new(grid, &backward);
        let is_source = |state: &State| {
            state.heading == space.source(state.cell).heading
                && sources.binary_search_by_key(&state.cell, |source| source.0).is_ok()
        };
        let label = |state: &State| {
            if plan.has_headings() && state.heading == NO_HEADING {
                return is_source(state).then_some(0);
            }
            // The way to the goal has used some breaks, and the way from the source may use the rest.
            let breaks = if let Breaks::UpTo(most) = plan.breaks { most - state.breaks } else { u32::MAX };
            kernels.label(kernel, grid, state.cell, state.heading, breaks)
        };
        let goals = self.goals.iter().flat_map(|&goal| space.goal_states(goal));
        read(Ties {
            tight: Tight { space: &space, label: &label, walk: Walk::Backward, cost },
            starts: goals.filter(|goal| label(goal) == Some(cost)).collect(),
            is_end: &is_source,
            explorer: self.tight.explorer(plan),
            limits: self.limits.beside(kernels.tiles.bytes()),
        })
    }
}
