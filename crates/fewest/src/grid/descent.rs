//! One path from a kernel's costs, where there are just four moves of cost 1 and so nothing to ask the rules.

use super::compass::opposite;
use super::{Cell, Heading};
use crate::{Cost, Path};

pub(super) struct Descent {
    cells: Vec<Cell>,
    steps: Vec<Heading>,
}

impl Descent {
    /// Walks from `end`, which lies at `cost`, down to a cell at 0. `is_at` must take cells just outside the grid too.
    pub fn new(end: Cell, cost: Cost, is_at: impl Fn(Cell, Cost) -> bool) -> Option<Self> {
        let (mut cells, mut steps) = (vec![end; cost as usize + 1], vec![Heading::North; cost as usize]);
        let mut cell = end;
        for ((place, step), due) in cells.iter_mut().zip(&mut steps).zip(0..cost).rev() {
            let before = |heading: Heading| {
                let (rows, cols) = heading.step().offset();
                (cell.0.wrapping_add_signed(-rows), cell.1.wrapping_add_signed(-cols))
            };
            *step = Heading::ALL.into_iter().find(|&heading| is_at(before(heading), due))?;
            cell = before(*step);
            *place = cell;
        }
        Some(Self { cells, steps })
    }

    /// The path that ends at `goal`, which is either end.
    pub fn path_to(mut self, goal: Cell) -> Path<Cell> {
        if self.cells.last() != Some(&goal) {
            self.cells.reverse();
            self.steps.reverse();
            self.steps.iter_mut().for_each(|step| *step = Heading::ALL[opposite(*step as usize)]);
        }
        let actions = self.steps.iter().map(|step| step.step().name().into()).collect();
        Path { cost: self.steps.len() as Cost, places: self.cells, actions }
    }
}
