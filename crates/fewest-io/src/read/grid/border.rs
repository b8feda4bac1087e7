//! The border of a maze: its gaps, and the blank margin that may lie round it.

use fewest::grid::{Cell, Grid};

use super::file::GridFile;
use crate::{Result, message};

/// The outermost rows and columns of a rectangle of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Border {
    pub top: usize,
    pub left: usize,
    pub bottom: usize,
    pub right: usize,
}

impl Border {
    pub fn of_whole(grid: &Grid) -> Self {
        Self { top: 0, left: 0, bottom: grid.rows() - 1, right: grid.cols() - 1 }
    }

    /// The border of a maze that has a margin, and so a way round from one gap to another. Each of its sides is
    /// mostly wall, which tells it from obstacles in an open field.
    pub fn within_margin(grid: &Grid) -> Option<Self> {
        Self::of_maze(grid, Self::round_walls(grid)?)
    }

    /// The border of the maze that fills `ink`, if that is one and has a margin.
    pub fn of_maze(grid: &Grid, ink: Self) -> Option<Self> {
        if ink == Self::of_whole(grid) {
            return None;
        }
        // The ends of lines may stick out a little.
        let slack = (ink.bottom - ink.top).min(ink.right - ink.left) / 100;
        let across = |&row: &usize| is_mostly_wall(grid, (ink.left..=ink.right).map(|col| (row, col)));
        let down = |&col: &usize| is_mostly_wall(grid, (ink.top..=ink.bottom).map(|row| (row, col)));
        let border = Self {
            top: (ink.top..=ink.top + slack).find(across)?,
            left: (ink.left..=ink.left + slack).find(down)?,
            bottom: (ink.bottom - slack..=ink.bottom).rfind(across)?,
            right: (ink.right - slack..=ink.right).rfind(down)?,
        };
        // Rows of shelves have many gaps, and the way round them is a true one.
        let (gaps, ring) = (border.gaps(grid), border.ring().len());
        let is_maze = gaps.len() == 2 || (gaps.len() > 2 && gaps.iter().map(Vec::len).sum::<usize>() * 10 <= ring);
        is_maze.then_some(border)
    }

    fn round_walls(grid: &Grid) -> Option<Self> {
        let spans = grid.walls().chunks(grid.cols()).enumerate().filter_map(|(row, walls)| {
            let (left, right) = (walls.iter().position(|&wall| wall)?, walls.iter().rposition(|&wall| wall)?);
            Some(Self { top: row, left, bottom: row, right })
        });
        spans.reduce(|above, span| Self {
            top: above.top,
            left: above.left.min(span.left),
            right: above.right.max(span.right),
            ..span
        })
    }

    pub fn holds(self, (row, col): Cell) -> bool {
        (self.top..=self.bottom).contains(&row) && (self.left..=self.right).contains(&col)
    }

    /// Its cells, clockwise.
    pub fn ring(self) -> Vec<Cell> {
        let Self { top, left, bottom, right } = self;
        let mut ring: Vec<Cell> = (left..=right).map(|col| (top, col)).collect();
        ring.extend((top + 1..=bottom).map(|row| (row, right)));
        if bottom > top && right > left {
            ring.extend((left..right).rev().map(|col| (bottom, col)));
            ring.extend((top + 1..bottom).rev().map(|row| (row, left)));
        }
        ring
    }

    /// Whether it is a wall round something, gaps apart.
    pub fn encloses(self, grid: &Grid) -> bool {
        self.bottom - self.top > 1 && self.right - self.left > 1 && is_mostly_wall(grid, self.ring().into_iter())
    }

    /// The runs of floor in it, and the cells of each, in reading order.
    pub fn gaps(self, grid: &Grid) -> Vec<Vec<Cell>> {
        let mut ring: Vec<_> = self.ring().into_iter().map(|cell| grid.is_floor(cell).then_some(cell)).collect();
        if self.bottom == self.top || self.right == self.left {
            // The ends of a single line do not meet.
            ring.push(None);
        }
        runs(ring)
    }

    /// Turns all that lies beyond it into wall, so that no path goes round the maze.
    pub fn shut_out_margin(self, file: &mut GridFile) -> Result<()> {
        let (rows, cols) = (file.grid.rows(), file.grid.cols());
        let mut walls = vec![true; rows * cols];
        for row in self.top..=self.bottom {
            let inside = row * cols + self.left..=row * cols + self.right;
            walls[inside.clone()].copy_from_slice(&file.grid.walls()[inside]);
        }
        let grid = Grid::from_walls(rows, cols, walls)?;
        file.grid = match (file.grid.costs(), file.grid.real_costs()) {
            (Some(costs), _) => grid.with_costs(costs.to_vec())?,
            (_, Some(costs)) => grid.with_real_costs(costs.to_vec())?,
            _ => grid,
        };
        file.note(message!(
            "the maze runs from {},{} to {},{}, and the blank margin round it counts as wall; {--keep-margin} makes it floor",
            self.top,
            self.left,
            self.bottom,
            self.right
        ));
        Ok(())
    }
}

fn is_mostly_wall(grid: &Grid, cells: impl Iterator<Item = Cell>) -> bool {
    cells.map(|cell| if grid.is_wall(cell) { 1 } else { -1 }).sum::<isize>() > 0
}

/// The unbroken runs of cells in a ring, and the cells of each, in reading order.
pub(super) fn runs(mut ring: Vec<Option<Cell>>) -> Vec<Vec<Cell>> {
    // Start at a break, so that a run through the ring's start is one run.
    let first_break = ring.iter().position(Option::is_none).unwrap_or(0);
    ring.rotate_left(first_break);
    let mut runs: Vec<Vec<Cell>> = Vec::new();
    for run in ring.split(Option::is_none).filter(|run| !run.is_empty()) {
        let mut cells: Vec<Cell> = run.iter().copied().flatten().collect();
        cells.sort_unstable();
        cells.dedup();
        runs.push(cells);
    }
    runs.sort_unstable();
    runs
}
