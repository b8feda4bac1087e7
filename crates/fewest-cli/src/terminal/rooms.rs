//! A grid with thin walls, drawn in the terminal as rooms between posts.

use std::io::{self, Write};

use anstyle::Style;
use fewest::grid::{Cell, Grid};
use fewest_io::thin_walls::ThinWalls;

/// The lines and the columns that a drawing takes, if each room is `width` characters wide.
pub fn size(grid: &Grid, width: usize) -> (usize, usize) {
    (2 * grid.rows() + 1, grid.cols() * (width + 1) + 1)
}

/// `room` gives what a room shows, which is centred in it. Walls that `route` goes through are drawn as `*`.
pub fn draw(
    grid: &Grid,
    route: &[Cell],
    (width, wall): (usize, Style),
    room: impl Fn(Cell) -> (String, Style),
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(walls) = ThinWalls::of(grid) else { return Ok(()) };
    let is_crossed = |one: Cell, other: Cell| route.windows(2).any(|two| two == [one, other] || two == [other, one]);
    for row in 0..=grid.rows() {
        let across = |col: usize| match walls.across((row, col)) {
            true if is_crossed((row.wrapping_sub(1), col), (row, col)) => format!("{:-^width$}+", '*'),
            true => format!("{:-^width$}+", ""),
            false => format!("{:width$}+", ""),
        };
        writeln!(out, "{wall}+{}{wall:#}", (0..grid.cols()).map(across).collect::<String>())?;
        if row == grid.rows() {
            break;
        }
        let down = |col: usize| match walls.down((row, col)) {
            true if is_crossed((row, col.wrapping_sub(1)), (row, col)) => '*',
            true => '|',
            false => ' ',
        };
        for col in 0..grid.cols() {
            let (text, style) = room((row, col));
            write!(out, "{wall}{}{wall:#}{style}{text:^width$}{style:#}", down(col))?;
        }
        writeln!(out, "{wall}{}{wall:#}", down(grid.cols()))?;
    }
    Ok(())
}
