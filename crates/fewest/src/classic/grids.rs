//! The problems on grids.

use super::matrix::Matrix;
use crate::grid::{Grid, GridSearch, Minimize, Moves, Rules, Turns};
use crate::search::error::invalid;
use crate::{Cost, Limits, Result, Searcher};

/// An empty room in [`walls_and_gates`].
pub const ROOM: i64 = i32::MAX as i64;

fn searcher(grid: &Grid, rules: Rules, limits: &Limits) -> Result<GridSearch> {
    Ok(grid.search(rules)?.with_limits(limits.clone()))
}

/// The fewest moves from `S` to `F` among walls of `X`, never turning left or back. The first move may go any way.
/// Unless all rows have one length, their trailing spaces are taken to be stray or lost.
pub fn no_left_turns(maze: &[impl AsRef<str>], limits: &Limits) -> Result<Option<Cost>> {
    let ragged = maze.windows(2).any(|two| two[0].as_ref().len() != two[1].as_ref().len());
    let trimmed = || maze.iter().map(|row| row.as_ref().trim_end_matches(|c| ragged && c == ' ').chars());
    let cols = trimmed().map(Iterator::count).max().unwrap_or(0);
    limits.afford(maze.len().saturating_mul(cols).saturating_mul(size_of::<char>()))?;
    let rows: Vec<Vec<char>> = trimmed().map(|row| row.chain(std::iter::repeat(' ')).take(cols).collect()).collect();
    let maze = Matrix::filled("maze", &rows, &['X', ' ', 'S', 'F'])?;
    let (start, finish) = (maze.cells('S'), maze.cells('F'));
    if start.is_empty() || finish.is_empty() {
        invalid!("`maze` has no {}", if start.is_empty() { "start: mark it with S" } else { "finish: mark it with F" });
    }
    searcher(&maze.grid(|cell| cell == 'X')?, Rules::new().turns(Turns::RIGHT), limits)?.cost(&start, &finish)
}

/// The minutes until no orange is fresh (0 empty, 1 fresh, 2 rotten), or `None` if one never rots.
pub fn rotting_oranges(grid: &[Vec<i64>], limits: &Limits) -> Result<Option<Cost>> {
    let Some(tray) = Matrix::new("grid", grid, &[0, 1, 2])? else { return Ok(Some(0)) };
    let oranges = tray.grid(|cell| cell == 0)?;
    let rot = searcher(&oranges, Rules::new(), limits)?.layers(&tray.cells(2))?;
    Ok((rot.reached() == oranges.floor().count() as u64).then_some(rot.farthest()))
}

/// Each cell's distance to the nearest 0, or `None` throughout if there is no 0.
pub fn zero_one_matrix(mat: &[Vec<i64>], limits: &Limits) -> Result<Vec<Vec<Option<Cost>>>> {
    let Some(matrix) = Matrix::new("mat", mat, &[0, 1])? else { return Ok(vec![Vec::new(); mat.len()]) };
    let field = searcher(&matrix.grid(|_| false)?, Rules::new(), limits)?.distances(&matrix.cells(0))?;
    Ok(matrix.map(|cell, _| field.get(cell)))
}

/// The rooms (-1 wall, 0 gate, [`ROOM`] empty), each filled with its distance to a gate if it has one.
pub fn walls_and_gates(rooms: &[Vec<i64>], limits: &Limits) -> Result<Vec<Vec<i64>>> {
    let Some(plan) = Matrix::new("rooms", rooms, &[-1, 0, ROOM])? else { return Ok(rooms.to_vec()) };
    let field = searcher(&plan.grid(|cell| cell == -1)?, Rules::new(), limits)?.distances(&plan.cells(0))?;
    Ok(plan.map(|cell, value| field.get(cell).map_or(value, i64::from)))
}

/// The number of *cells* on the shortest eight-move path over 0s between the corners.
pub fn binary_matrix(grid: &[Vec<i64>], limits: &Limits) -> Result<Option<Cost>> {
    let matrix = Matrix::filled("grid", grid, &[0, 1])?;
    let (grid, goal) = (matrix.grid(|cell| cell == 1)?, matrix.far_corner());
    if grid.is_wall((0, 0)) || grid.is_wall(goal) {
        return Ok(None);
    }
    Ok(searcher(&grid, Rules::new().moves(Moves::Eight), limits)?.cost(&[(0, 0)], &[goal])?.map(|moves| moves + 1))
}

/// The fewest steps between the corners, at most `k` of them onto an obstacle (1).
pub fn obstacle_elimination(grid: &[Vec<i64>], k: u64, limits: &Limits) -> Result<Option<Cost>> {
    across_obstacles(grid, Rules::new().breaks(k), limits)
}

/// The fewest obstacles (1) stepped onto between the corners.
pub fn obstacle_removal(grid: &[Vec<i64>], limits: &Limits) -> Result<Option<Cost>> {
    across_obstacles(grid, Rules::new().minimize(Minimize::Walls), limits)
}

fn across_obstacles(grid: &[Vec<i64>], rules: Rules, limits: &Limits) -> Result<Option<Cost>> {
    let matrix = Matrix::filled("grid", grid, &[0, 1])?;
    let mut grid = matrix.grid(|cell| cell == 1)?;
    // The first cell is never stepped onto.
    grid.set_wall((0, 0), false)?;
    searcher(&grid, rules, limits)?.cost(&[(0, 0)], &[matrix.far_corner()])
}
