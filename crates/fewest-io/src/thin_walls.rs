//! The walls between cells, post by post.

use fewest::grid::{Cell, Grid};

/// The bit for a wall on each side of a cell.
pub(crate) const NORTH: u8 = 1;
pub(crate) const EAST: u8 = 2;
pub(crate) const SOUTH: u8 = 4;
pub(crate) const WEST: u8 = 8;

/// A corner of cells: that at the top left of the cell with this row and column.
pub type Post = (usize, usize);

/// The thin walls of a grid that has them.
#[derive(Clone, Copy)]
pub struct ThinWalls<'a> {
    sides: &'a [u8],
    rows: usize,
    cols: usize,
}

impl<'a> ThinWalls<'a> {
    pub fn of(grid: &'a Grid) -> Option<Self> {
        Some(Self { sides: grid.thin_walls()?, rows: grid.rows(), cols: grid.cols() })
    }

    fn lists(self, (row, col): Cell, side: u8) -> bool {
        row < self.rows && col < self.cols && self.sides[row * self.cols + col] & side != 0
    }

    /// Whether a wall runs right from a post.
    pub fn across(self, (row, col): Post) -> bool {
        self.lists((row, col), NORTH) || self.lists((row.wrapping_sub(1), col), SOUTH)
    }

    /// Whether a wall runs down from a post.
    pub fn down(self, (row, col): Post) -> bool {
        self.lists((row, col), WEST) || self.lists((row, col.wrapping_sub(1)), EAST)
    }

    /// Whether a wall stands between two cells that share a side.
    pub fn between(self, one: Cell, other: Cell) -> bool {
        match (one.0.abs_diff(other.0), one.1.abs_diff(other.1)) {
            (1, 0) => self.across(one.max(other)),
            (0, 1) => self.down(one.max(other)),
            _ => false,
        }
    }

    /// Each straight stretch of wall, from its top or left post to its other.
    pub fn stretches(self) -> Vec<(Post, Post)> {
        let mut stretches = Vec::new();
        for post @ (row, col) in (0..=self.rows).flat_map(|row| (0..=self.cols).map(move |col| (row, col))) {
            if self.across(post) && !self.across((row, col.wrapping_sub(1))) {
                stretches.extend((col..).find(|&col| !self.across((row, col))).map(|end| (post, (row, end))));
            }
            if self.down(post) && !self.down((row.wrapping_sub(1), col)) {
                stretches.extend((row..).find(|&row| !self.down((row, col))).map(|end| (post, (end, col))));
            }
        }
        stretches
    }
}
