//! The questions that every world answers, for a grid.

use std::sync::Arc;

use super::field::Field;
use super::search::{GridSearch, at_no_cost};
use super::spread::OnWalls;
use crate::grid::model::{Cell, Plan};
use crate::search::batch::Worker;
use crate::search::by_index::{self, ByIndex};
use crate::search::searcher::worker;
use crate::{AllPaths, At, Cost, Layer, Layers, Path, PathFinder, Result, Searcher};

impl Worker for GridSearch {
    worker!(|this| Self::new(Arc::clone(&this.board), this.rules, this.plan));
}

/// A cell's cost is the least over its headings.
impl ByIndex for GridSearch {
    fn place_count(&self) -> usize {
        self.grid().walls().len()
    }

    fn place(&self, index: usize) -> Cell {
        self.grid().cell(index)
    }

    fn settle(&mut self, from: &[Cell], out: &mut [i32]) -> Result<()> {
        let plan = Plan { by_heading: false, ..self.plan };
        self.set_sources(at_no_cost(from), &plan)?;
        self.field(&plan, OnWalls::Unreached, out)
    }

    fn settle_near(&mut self, from: &[Cell]) -> Result<Option<Vec<(usize, Cost)>>> {
        self.near_cells(from)
    }

    fn spare(&mut self) -> &mut Vec<i32> {
        &mut self.spare
    }
}

impl Searcher for GridSearch {
    type Place = Cell;
    type Distances = Field;

    fn kernel(&self) -> &'static str {
        self.kernel
    }

    fn cost(&mut self, from: &[Cell], to: &[Cell]) -> Result<Option<Cost>> {
        self.set_ends(from, to).and_then(|plan| self.find_cost(&plan))
    }

    fn distances(&mut self, from: &[Cell]) -> Result<Field> {
        self.distances_from(&at_no_cost(from).collect::<Vec<_>>())
    }

    fn layers(&mut self, from: &[Cell]) -> Result<Layers> {
        let on_floor: Vec<&Cell> = from.iter().filter(|&&cell| self.searched_grid().is_floor(cell)).collect();
        by_index::layers(self, from, on_floor)
    }

    fn at(&mut self, from: &[Cell], at: At) -> Result<Layer<Cell>> {
        by_index::at(self, from, at)
    }
}

impl PathFinder for GridSearch {
    fn path(&mut self, from: &[Cell], to: &[Cell]) -> Result<Option<Path<Cell>>> {
        self.set_ends(from, to).and_then(|plan| self.find_path(&plan))
    }

    fn all(&mut self, from: &[Cell], to: &[Cell]) -> Result<Option<AllPaths<Cell>>> {
        self.set_ends(from, to).and_then(|plan| self.find_all(&plan))
    }
}
