//! Flow fields: the next move from every cell, read from a reverse field.

use super::array::Array;
use super::engine::{Engine, at_no_cost};
use super::field::{Directions, Shape};
use super::spread::OnWalls;
use crate::grid::model::{Breaks, Cell, GridSpace, NO_HEADING, Plan, State};
use crate::search::error::invalid;
use crate::search::one_way::Flow;
use crate::search::tight::{Tight, Walk};
use crate::{Cost, Result};

impl Engine {
    /// The plan of the field that a flow is read from.
    pub(super) fn flow_plan(&self) -> Result<Plan> {
        if let Breaks::UpTo(_) = self.plan.breaks {
            invalid!(
                "a flow field does not combine with a limit on breaks: the next move would depend on how many are left"
            );
        }
        Ok(Plan { reverse: true, by_heading: self.plan.has_headings(), ..self.plan })
    }

    pub(super) fn directions(&mut self, plan: &Plan, goals: &[Cell], mut field: Array) -> Result<Directions> {
        let shape @ Shape { depth, .. } = Shape::of(plan);
        self.set_sources(at_no_cost(goals), plan)?;
        self.field(plan, OnWalls::Costs, &mut field)?;

        let entry = |state: &State| state.cell as usize * depth + usize::from(state.heading) % depth;
        let has_entry = |state: &State| depth == 1 || state.heading != NO_HEADING;
        let label = |state: &State| field.get(entry(state)).filter(|_| has_entry(state));
        let (space, mut moves) = (GridSpace::new(self.board.grid(), plan), vec![-1; shape.len()]);
        if !plan.has_free_moves(plan.ticks.most * shape.len() as f64) {
            for (index, left) in
                (0..shape.len()).filter_map(|index| Some((index, field.get(index).filter(|&left| left > 0.0)?)))
            {
                let heading = if depth == 1 { NO_HEADING } else { (index % 4) as u8 };
                space.moves_from(&State { cell: (index / depth) as u32, heading, breaks: 0 }, |next, cost, name| {
                    if moves[index] < 0 && label(&next).is_some_and(|rest| rest + cost == left) {
                        moves[index] = name.0 as i8;
                    }
                });
            }
        } else {
            // Going downhill can circle where moves are free, so search the tight moves from the goals.
            let tight = Tight { space: &space, label: &label, walk: Walk::Forward, cost: f64::INFINITY };
            let starts = self.sources.iter().flat_map(|goal| space.goal_states(goal.0)).filter(has_entry);
            let limits = self.limits.beside(field.bytes() + moves.len()).within(Cost::MAX);
            let explorer = self.tight.explorer(plan);
            explorer.run(&tight, starts.map(|state| (state, 0)), &limits, |_, _, _| Ok(Flow::Continue))?;
            for (state, id) in explorer.states().iter().zip(0..) {
                let name = explorer.trail(id).nth(1).and_then(|next| space.move_between(state, &next));
                moves[entry(state)] = name.map_or(-1, |name| name.0 as i8);
            }
        }
        Ok(Directions { shape, moves })
    }
}
