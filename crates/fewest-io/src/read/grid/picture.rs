//! PNG and PGM pictures: dark is wall.

use fewest::grid::{Cell, Grid};

use super::pixels::{USUAL_UNKNOWN, walls_of};
use super::{GridFile, GridFormat, GridOptions};
use crate::Result;
use crate::read::Input;

pub(super) fn read(input: Input, options: &GridOptions) -> Result<GridFile> {
    options.refuse_legend("a picture")?;
    let (is_pgm, mut transparent, mut grey, mut unknown) = (input.extension() == "pgm", false, false, false);
    let grid = walls_of(input, |[red, green, blue, alpha]| {
        let luma = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) + 500) / 1000;
        // What shows through is taken to be white, as it is on a page.
        let luma = 255 - (255 - luma) * u32::from(alpha) / 255;
        transparent |= alpha < u8::MAX;
        grey |= (64..192).contains(&luma);
        unknown |= is_pgm && luma == u32::from(USUAL_UNKNOWN);
        (luma < 128) != options.invert
    })?;
    let openings = openings(&grid);
    let mut file = GridFile::new(grid, GridFormat::Image, "a picture");
    if let [entrance, exit] = &openings[..] {
        (file.sources, file.goals) = (entrance.clone(), exit.clone());
    }
    let notes = [
        (transparent, "transparent pixels count as white"),
        (grey, "some pixels are neither dark nor light; luma below 128 counts as dark"),
        (unknown, "grey 205 counts as light; in a ROS map it means unknown, so give the map's YAML file"),
    ];
    file.reading.add_notes(notes.into_iter().filter(|note| note.0).map(|note| note.1));
    Ok(file)
}

/// The runs of floor in the border, and the cells of each, in reading order.
fn openings(grid: &Grid) -> Vec<Vec<Cell>> {
    let (bottom, right) = (grid.rows() - 1, grid.cols() - 1);
    let mut ring: Vec<Cell> = (0..=right).map(|col| (0, col)).chain((1..=bottom).map(|row| (row, right))).collect();
    if bottom > 0 && right > 0 {
        ring.extend((0..right).rev().map(|col| (bottom, col)).chain((1..bottom).rev().map(|row| (row, 0))));
        // Start at a wall, so that a run around the top left corner is one run.
        let wall = ring.iter().position(|&cell| grid.is_wall(cell)).unwrap_or(0);
        ring.rotate_left(wall);
    }
    let mut runs: Vec<Vec<Cell>> =
        ring.split(|&cell| grid.is_wall(cell)).filter(|run| !run.is_empty()).map(<[Cell]>::to_vec).collect();
    runs.iter_mut().for_each(|run| run.sort_unstable());
    runs.sort_unstable();
    runs
}
