//! Pictures of a grid and an answer. A [`Scene`] is laid out once, as cells and shapes, and drawn as PNG or SVG.

mod cells;
mod layout;
#[cfg(feature = "pictures")]
mod raster;
#[cfg(feature = "pictures")]
mod svg;
#[cfg(feature = "pictures")]
mod wave;

use std::io::{self, Write};

pub use cells::{Colour, heat};
use fewest::grid::{Cell, Grid};
use layout::{STILL, Sheet};

use crate::with_feature;

/// What a picture shows.
#[derive(Clone)]
pub struct Scene<'a> {
    pub grid: &'a Grid,
    /// The grid with its walls thickened, where there is a clearance. Otherwise the same grid.
    pub searched: &'a Grid,
    pub sources: &'a [Cell],
    pub goals: &'a [Cell],
    pub route: &'a [Cell],
    /// Cells to pick out, such as those on any shortest path, and what they are.
    pub picked: Option<(&'a [Cell], &'a str)>,
    /// A cost for each cell, for a heat map.
    pub field: Option<&'a [i32]>,
    /// One line of plain ASCII.
    pub caption: String,
}

impl<'a> Scene<'a> {
    /// The grid alone.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            searched: grid,
            sources: &[],
            goals: &[],
            route: &[],
            picked: None,
            field: None,
            caption: String::new(),
        }
    }

    pub fn png(&self, out: &mut dyn Write) -> io::Result<()> {
        with_feature!("pictures", raster::write(out, &Sheet::new(self, STILL)))
    }

    pub fn svg(&self, out: &mut dyn Write) -> io::Result<()> {
        with_feature!("pictures", svg::write(out, &Sheet::new(self, STILL)))
    }

    /// The wave of `self.field` spreading, and then the whole scene.
    pub fn gif(&self, out: &mut dyn Write) -> io::Result<()> {
        with_feature!("pictures", wave::write(out, self))
    }

    /// The colours of the cells, a square block of cells to each so that they fit in `rows` by `cols`, and the number
    /// in a row.
    pub fn colours(&self, rows: usize, cols: usize) -> (Vec<Colour>, usize) {
        let blocks = cells::Blocks::new(self, self.grid.rows().div_ceil(rows).max(self.grid.cols().div_ceil(cols)));
        (blocks.colours, blocks.cols)
    }

    /// The greatest cost in the field.
    pub fn farthest(&self) -> i32 {
        self.field.unwrap_or_default().iter().copied().fold(0, i32::max)
    }
}
