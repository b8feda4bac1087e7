//! Answers that cover the whole grid.

use crate::Cost;
use crate::grid::model::{Cell, Heading, Move, Plan};

/// The size of an array over a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// Entries for each cell: 1, or 4 where headings are kept apart.
    pub depth: usize,
}

impl Shape {
    pub fn of(plan: &Plan) -> Self {
        Self { rows: plan.topology.rows, cols: plan.topology.cols, depth: plan.depth() }
    }

    pub fn len(self) -> usize {
        self.rows * self.cols * self.depth
    }

    fn entries<T>(self, all: &[T], (row, col): Cell) -> &[T] {
        if row < self.rows && col < self.cols {
            &all[(row * self.cols + col) * self.depth..][..self.depth]
        } else {
            &[]
        }
    }

    fn entry<T: Copy>(self, all: &[T], cell: Cell, heading: Heading) -> Option<T> {
        self.entries(all, cell).get(heading as usize % self.depth).copied()
    }

    pub fn dimensions(self) -> Vec<usize> {
        [self.rows, self.cols].into_iter().chain((self.depth > 1).then_some(self.depth)).collect()
    }
}

/// The cost of every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) shape: Shape,
    pub(super) costs: Vec<i32>,
}

impl Field {
    /// (rows, columns), or (rows, columns, 4) where headings are kept apart.
    pub fn shape(&self) -> Vec<usize> {
        self.shape.dimensions()
    }

    /// The cost of a cell, the least over its headings. `None` if it is unreached or off the grid.
    pub fn get(&self, cell: Cell) -> Option<Cost> {
        self.shape.entries(&self.costs, cell).iter().filter_map(|&cost| Cost::try_from(cost).ok()).min()
    }

    /// The cost of a cell with one heading. In a field that does not keep them apart, every heading has the least.
    pub fn facing(&self, cell: Cell, heading: Heading) -> Option<Cost> {
        Cost::try_from(self.shape.entry(&self.costs, cell, heading)?).ok()
    }

    /// Every cost, row by row, with [`UNREACHED`](crate::UNREACHED) where nothing arrives.
    pub fn as_slice(&self) -> &[i32] {
        &self.costs
    }
}

impl AsRef<[i32]> for Field {
    fn as_ref(&self) -> &[i32] {
        &self.costs
    }
}

impl From<Field> for Vec<i32> {
    fn from(field: Field) -> Self {
        field.costs
    }
}

/// The next move from every cell toward the nearest goal. Following the moves gives a shortest path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directions {
    pub(super) shape: Shape,
    /// [`Move::index`], or -1.
    pub(super) moves: Vec<i8>,
}

impl Directions {
    /// (rows, columns), or (rows, columns, 4) under a heading rule, where the move depends on the heading.
    pub fn shape(&self) -> Vec<usize> {
        self.shape.dimensions()
    }

    /// The next move from a cell, or `None` at a goal and where no goal can be reached. `facing` matters only under
    /// a heading rule.
    pub fn get(&self, cell: Cell, facing: Heading) -> Option<Move> {
        u8::try_from(self.shape.entry(&self.moves, cell, facing)?).ok().map(Move)
    }
}

/// Every move's [`Move::index`], row by row, with -1 where there is none.
impl From<Directions> for Vec<i8> {
    fn from(directions: Directions) -> Self {
        directions.moves
    }
}
