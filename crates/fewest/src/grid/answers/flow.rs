//! Flow fields: the next move from every cell, read from a reverse field.

use super::field::{Directions, Shape};
use super::search::{GridSearch, at_no_cost};
use super::spread::OnWalls;
use crate::grid::model::{Breaks, Cell, GridSpace, NO_HEADING, Plan, State};
use crate::search::error::invalid;
use crate::search::one_way::Flow;
use crate::search::tight::{Tight, Walk};
use crate::{Cost, Result};

impl GridSearch {
    /// A flow field: the next move from every cell toward the nearest of `goals`.
    ///
    /// It is refused with a limited number of [breaks](crate::grid::Rules::breaks), where the next move would depend on
    /// how many are left.
    pub fn directions(&mut self, goals: &[Cell]) -> Result<Directions> {
        if let Breaks::UpTo(_) = self.plan.breaks {
            invalid!("a flow field does not combine with `break`: the next move would depend on the breaks left");
        }
        let plan = Plan { reverse: true, by_heading: self.plan.has_headings(), ..self.plan };
        let shape @ Shape { depth, .. } = Shape::of(&plan);
        let limits = self.limits.beside(shape.len() * (size_of::<i32>() + 1));
        limits.afford(0)?;
        let (mut field, mut moves) = (vec![0; shape.len()], vec![-1; shape.len()]);
        self.set_sources(at_no_cost(goals), &plan)?;
        self.field(&plan, OnWalls::Costs, &mut field)?;

        let entry = |state: &State| state.cell as usize * depth + usize::from(state.heading) % depth;
        let has_entry = |state: &State| depth == 1 || state.heading != NO_HEADING;
        let label = |state: &State| Cost::try_from(field[entry(state)]).ok().filter(|_| has_entry(state));
        let space = GridSpace::new(self.board.grid(), &plan);
        if plan.move_range().0 > 0 {
            for (index, &left) in field.iter().enumerate().filter(|(_, left)| **left > 0) {
                let heading = if depth == 1 { NO_HEADING } else { (index % 4) as u8 };
                space.moves_from(&State { cell: (index / depth) as u32, heading, breaks: 0 }, |next, cost, name| {
                    if moves[index] < 0 && label(&next).is_some_and(|rest| rest.saturating_add(cost) == left as Cost) {
                        moves[index] = name.0 as i8;
                    }
                });
            }
        } else {
            // Going downhill can circle where moves are free, so search the tight moves from the goals.
            let tight = Tight { space: &space, label: &label, walk: Walk::Forward, cost: Cost::MAX };
            let starts = self.sources.iter().flat_map(|goal| space.goal_states(goal.0)).filter(has_entry);
            let explorer = self.tight.explorer(&plan);
            explorer
                .run(&tight, starts.map(|state| (state, 0)), &limits.within(Cost::MAX), |_, _, _| Ok(Flow::Continue))?;
            for (state, id) in explorer.states().iter().zip(0..) {
                let name = explorer.trail(id).nth(1).and_then(|next| space.move_between(state, &next));
                moves[entry(state)] = name.map_or(-1, |name| name.0 as i8);
            }
        }
        Ok(Directions { shape, moves })
    }
}
