//! Fields: the cost of every cell.

use super::field::{Field, Shape};
use super::search::{GridSearch, at_no_cost};
use crate::grid::kernels::Want;
use crate::grid::model::{Breaks, Cell, GridSpace, NO_HEADING, Plan, State};
use crate::search::batch::under;
use crate::search::error::{fitting, invalid};
use crate::{Cost, Result, Search, Searcher, UNREACHED};

/// Whether a reverse field has entries for the walls that can be entered. No path starts there, but one may pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnWalls {
    Unreached,
    Costs,
}

impl GridSearch {
    /// The field from sources that each have a starting cost.
    pub fn distances_from(&mut self, from: &[(Cell, Cost)]) -> Result<Field> {
        let shape = Shape::of(&self.plan);
        self.limits.afford(shape.len() * size_of::<i32>())?;
        let mut costs = vec![0; shape.len()];
        self.fill(from, &mut costs)?;
        Ok(Field { shape, costs })
    }

    /// As [`distances_from`](Self::distances_from), into an array of [`field_shape`](Self::field_shape) that the
    /// caller keeps.
    pub fn fill(&mut self, from: &[(Cell, Cost)], out: &mut [i32]) -> Result<()> {
        let (plan, len) = (self.plan, Shape::of(&self.plan).len());
        if out.len() != len {
            invalid!("the array for this field needs {len} entries, not {}", out.len());
        }
        self.set_sources(from.iter().copied(), &plan)?;
        self.field(&plan, OnWalls::Unreached, out)
    }

    /// The field from `self.sources`.
    pub(super) fn field(&mut self, plan: &Plan, on_walls: OnWalls, out: &mut [i32]) -> Result<()> {
        under(self, self.limits.beside(size_of_val(out)), |search| {
            if search.run_kernel(plan, Want::Field(out))?.is_none() {
                return search.generic_field(plan, on_walls, out);
            }
            if plan.reverse && plan.breaks != Breaks::Never && on_walls == OnWalls::Unreached {
                let cells = out.chunks_mut(plan.depth()).zip(search.searched_grid().walls());
                cells.filter(|(_, wall)| **wall).for_each(|(entries, _)| entries.fill(UNREACHED));
            }
            Ok(())
        })
    }

    fn generic_field(&mut self, plan: &Plan, on_walls: OnWalls, out: &mut [i32]) -> Result<()> {
        out.fill(UNREACHED);
        self.each_state(plan, on_walls, |state, cost| {
            let headings = match usize::from(state.heading) {
                _ if !plan.by_heading => 0..1,
                // A source with no heading stands for all four. In reverse, no entry stands for it.
                _ if state.heading == NO_HEADING => 0..if plan.reverse { 0 } else { 4 },
                heading => heading..heading + 1,
            };
            for entry in &mut out[state.cell as usize * plan.depth()..][headings] {
                if *entry == UNREACHED {
                    *entry = fitting(cost)? as i32;
                }
            }
            Ok(())
        })
    }

    /// The cells reached and their costs, if the bound keeps them so few that a field of the whole map would cost more.
    pub(super) fn near_cells(&mut self, from: &[Cell]) -> Result<Option<Vec<(usize, Cost)>>> {
        const GENERIC_COST: f64 = 50.0;
        let (plan, cells) = (self.plan, self.grid().walls().len());
        let moves = f64::from(self.limits.within) / plan.move_range().0 as f64;
        let stays_near = (2.0 * moves + 1.0).powi(2) * from.len() as f64 * GENERIC_COST < cells as f64;
        if !stays_near {
            return Ok(None);
        }
        let (mut near, mut seen) = (Vec::new(), foldhash::HashSet::default());
        self.set_sources(at_no_cost(from), &plan)?;
        self.each_state(&plan, OnWalls::Unreached, |state, cost| {
            if seen.insert(state.cell) {
                near.push((state.cell as usize, fitting(cost)?));
            }
            Ok(())
        })?;
        Ok(Some(near))
    }

    /// Runs the generic search from `self.sources`.
    fn each_state(
        &mut self,
        plan: &Plan,
        on_walls: OnWalls,
        mut visit: impl FnMut(&State, Cost) -> Result<()>,
    ) -> Result<()> {
        let grid = self.board.grid();
        let (space, mut starts) = (GridSpace::new(grid, plan), Vec::new());
        for &(cell, start) in &self.sources {
            if plan.reverse {
                starts.extend(space.goal_states(cell).map(|state| (state, start)));
            } else {
                starts.push((space.source(cell), start));
            }
        }
        let is_left_out =
            |state: &State| plan.reverse && on_walls == OnWalls::Unreached && grid.walls()[state.cell as usize];
        let mut search = Search::new(space).with_limits(self.limits.clone());
        search.each_state(starts, |state, cost| if is_left_out(state) { Ok(()) } else { visit(state, cost) })?;
        self.kernel = search.kernel();
        Ok(())
    }
}
