//! The cells: wall or floor, and what it costs to enter each.

use std::sync::Arc;

use crate::search::error::invalid;
use crate::{Cost, Error, MAX_COST, Result};

/// A place on a grid: (row, column), from 0 at the top left.
pub type Cell = (usize, usize);

/// The most cells in a grid.
pub const MAX_CELLS: usize = 1 << 30;

/// A rectangle of cells, each wall or floor, each with an entry cost (1 unless set). Clones share their cells until
/// one is changed.
#[derive(Clone, Debug)]
pub struct Grid {
    rows: usize,
    cols: usize,
    walls: Arc<Vec<bool>>,
    thin_walls: Option<Arc<[u8]>>,
    costs: Option<Arc<Vec<Cost>>>,
    /// How many cells do not cost 1.
    priced: usize,
    /// No entry cost lies outside this range. Changing a cell may leave it wider than it need be.
    pub(in crate::grid) cost_range: (Cost, Cost),
}

impl Grid {
    /// The number of cells in a grid of this size, or why there can be no such grid. Call it before allocating.
    #[doc(hidden)]
    pub fn check_size(rows: usize, cols: usize) -> Result<usize> {
        match rows.checked_mul(cols) {
            Some(0) => invalid!("a grid needs at least one cell, and this one has {rows} rows and {cols} columns"),
            Some(cells) if cells <= MAX_CELLS => Ok(cells),
            _ => Err(Error::TooLarge { what: "the number of cells in the grid", limit: MAX_CELLS as u64 }),
        }
    }

    /// A grid that is all floor.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::from_walls(rows, cols, vec![false; Self::check_size(rows, cols)?])
    }

    /// A grid from one flag for each cell, row by row: `true` is wall.
    pub fn from_walls(rows: usize, cols: usize, walls: Vec<bool>) -> Result<Self> {
        if walls.len() != Self::check_size(rows, cols)? {
            invalid!("{} cells do not fill {rows} rows of {cols}", walls.len());
        }
        Ok(Self { rows, cols, walls: Arc::new(walls), thin_walls: None, costs: None, priced: 0, cost_range: (1, 1) })
    }

    /// A grid drawn as rows of text, where the character `wall` is wall and any other is floor.
    pub fn from_rows(rows: &[impl AsRef<str>], wall: char) -> Result<Self> {
        let cols = rows.first().map_or(0, |row| row.as_ref().chars().count());
        if let Some(index) = rows.iter().position(|row| row.as_ref().chars().count() != cols) {
            invalid!("row {index} is not {cols} cells long, as row 0 is");
        }
        Self::from_walls(
            rows.len(),
            cols,
            rows.iter().flat_map(|row| row.as_ref().chars()).map(|c| c == wall).collect(),
        )
    }

    /// This grid with an entry cost for each cell, row by row. A wall's cost is paid when it is broken.
    pub fn with_costs(self, costs: Vec<Cost>) -> Result<Self> {
        if costs.len() != self.walls.len() {
            invalid!("{} costs do not fill {} rows of {}", costs.len(), self.rows, self.cols);
        }
        let cost_range = costs.iter().fold((Cost::MAX, 0), |(least, most), &cost| (least.min(cost), most.max(cost)));
        if cost_range.1 > MAX_COST {
            return Err(Error::COST);
        }
        let priced = costs.iter().filter(|&&cost| cost != 1).count();
        Ok(Self { costs: (priced > 0).then(|| Arc::new(costs)), priced, cost_range, ..self })
    }

    /// This grid with walls between its cells, as in a maze of rooms. `sides` has a number for each cell, row by row,
    /// whose bits 1, 2, 4 and 8 are walls on its north, east, south and west. Either neighbour may list a wall. A step
    /// through one is a break.
    pub fn with_thin_walls(self, sides: Vec<u8>) -> Result<Self> {
        if sides.len() != self.walls.len() || sides.iter().any(|&sides| sides > 0b1111) {
            invalid!("thin walls need a number from 0 to 15 for each of the {} cells", self.walls.len());
        }
        Ok(Self { thin_walls: Some(sides.into()), ..self })
    }

    /// The walls between cells, as [`with_thin_walls`](Self::with_thin_walls) took them.
    pub fn thin_walls(&self) -> Option<&[u8]> {
        self.thin_walls.as_deref()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// One flag for each cell, row by row: `true` is wall.
    pub fn walls(&self) -> &[bool] {
        &self.walls
    }

    /// The entry cost of each cell, row by row, or `None` if every cell costs 1.
    pub fn costs(&self) -> Option<&[Cost]> {
        self.costs.as_ref().filter(|_| self.priced > 0).map(|costs| costs.as_slice())
    }

    /// Whether a cell is a wall. What lies outside the grid is neither wall nor floor.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.walls[index])
    }

    /// Whether a cell is floor.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| !self.walls[index])
    }

    /// Every floor cell, row by row.
    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        (0..self.walls.len()).filter(|&index| !self.walls[index]).map(|index| self.cell(index))
    }

    /// Makes a cell wall or floor. To change a grid that is being searched, see
    /// [`GridSearch::set_wall`](crate::grid::GridSearch::set_wall).
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        let index = self.locate(cell, "the cell")?;
        Arc::make_mut(&mut self.walls)[index] = wall;
        Ok(())
    }

    /// Sets the entry cost of a cell.
    pub fn set_cost(&mut self, cell: Cell, cost: Cost) -> Result<()> {
        let index = self.locate(cell, "the cell")?;
        if cost > MAX_COST {
            return Err(Error::COST);
        }
        let old = self.cost_at(index);
        if cost != old {
            Arc::make_mut(self.costs.get_or_insert_with(|| Arc::new(vec![1; self.walls.len()])))[index] = cost;
            self.priced = self.priced + usize::from(cost != 1) - usize::from(old != 1);
            let widened = (self.cost_range.0.min(cost), self.cost_range.1.max(cost));
            self.cost_range = if self.priced == 0 { (1, 1) } else { widened };
        }
        Ok(())
    }

    /// This grid's size and costs, with other walls.
    pub(in crate::grid) fn with_walls(&self, walls: Vec<bool>) -> Self {
        Self { walls: Arc::new(walls), ..self.clone() }
    }

    #[inline]
    pub(in crate::grid) fn cost_at(&self, index: usize) -> Cost {
        self.costs.as_ref().map_or(1, |costs| costs[index])
    }

    #[inline]
    pub(in crate::grid) fn index(&self, (row, col): Cell) -> Option<usize> {
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    #[inline]
    pub(in crate::grid) fn cell(&self, index: usize) -> Cell {
        // Indexes fit 32 bits, where division is quicker.
        let (index, cols) = (index as u32, self.cols as u32);
        ((index / cols) as usize, (index % cols) as usize)
    }

    /// The index of a cell that must be on the grid.
    pub(in crate::grid) fn locate(&self, cell @ (row, col): Cell, role: &str) -> Result<usize> {
        let (rows, cols) = (self.rows, self.cols);
        self.index(cell).ok_or_else(|| {
            let hint = self.swap_hint(cell);
            Error::Invalid(format!("{role} {row},{col} is outside the map of {rows} rows and {cols} columns{hint}"))
        })
    }

    /// People often write x,y. Says so where that reading would work.
    pub(in crate::grid) fn swap_hint(&self, (row, col): Cell) -> String {
        if self.is_floor((col, row)) {
            format!("; places are ROW,COL, and the swapped {col},{row} would fit")
        } else {
            String::new()
        }
    }
}
