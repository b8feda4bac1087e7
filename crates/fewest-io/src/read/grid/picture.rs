//! PNG and PGM pictures: dark is wall.

use std::io::Cursor;

use fewest::grid::{Cell, Grid};
use image::{ColorType, DynamicImage, GenericImageView, ImageDecoder, ImageReader};

use super::{GridFile, GridFormat, GridOptions};
use crate::read::Input;
use crate::read::input::too_big;
use crate::{Error, Result};

pub(super) fn read(input: Input, options: &GridOptions) -> Result<GridFile> {
    options.refuse_legend("a picture")?;
    let (mut transparent, mut grey) = (false, false);
    let grid = walls_of(input, |[red, green, blue, alpha]| {
        let luma = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) + 500) / 1000;
        // What shows through is taken to be white, as it is on a page.
        let luma = 255 - (255 - luma) * u32::from(alpha) / 255;
        transparent |= alpha < u8::MAX;
        grey |= (64..192).contains(&luma);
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
    ];
    file.reading.notes.extend(notes.into_iter().filter(|note| note.0).map(|note| note.1.into()));
    Ok(file)
}

/// Decodes a picture, and asks `is_wall` of each pixel's red, green, blue and alpha.
pub(super) fn walls_of(input: Input, mut is_wall: impl FnMut([u8; 4]) -> bool) -> Result<Grid> {
    let (name, limits) = (input.name().to_owned(), input.limits.clone());
    let damaged = |cause: &dyn std::fmt::Display| {
        let cause = cause.to_string();
        Error::bad(format!("the picture is damaged, cut off, or no PNG or PGM ({})", cause.trim()))
            .help("save or copy it again")
            .in_file(&name)
    };
    let bytes = input.into_bytes()?;
    let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(|error| damaged(&error))?;
    let (cols, rows) = decoder.dimensions();
    // A byte holds eight pixels at most, and deflate packs 1,032 bytes into one at most.
    let most_pixels = bytes.len() as u64 * 8 * if bytes.starts_with(b"P") { 1 } else { 1032 };
    if u64::from(rows) * u64::from(cols) > most_pixels {
        return Err(damaged(&format!(
            "its header claims {cols} x {rows} pixels, more than {} bytes can hold",
            bytes.len()
        )));
    }
    let cells = Grid::check_size(rows as usize, cols as usize)?;
    limits.afford(bytes.len() + cells + decoder.total_bytes() as usize).map_err(|error| too_big(&error))?;
    let picture = DynamicImage::from_decoder(decoder).map_err(|error| damaged(&error))?;
    let samples = picture.as_bytes();
    let walls = match picture.color() {
        ColorType::L8 => samples.iter().map(|&grey| is_wall([grey, grey, grey, u8::MAX])).collect(),
        ColorType::Rgb8 => {
            samples.as_chunks().0.iter().map(|&[red, green, blue]| is_wall([red, green, blue, u8::MAX])).collect()
        }
        _ => picture.pixels().map(|(_, _, colour)| is_wall(colour.0)).collect(),
    };
    Ok(Grid::from_walls(rows as usize, cols as usize, walls)?)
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
