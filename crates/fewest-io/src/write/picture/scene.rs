//! A grid and an answer, before they are laid out.

use fewest::grid::{Cell, Grid};

use super::heat_map::HeatMap;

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
    pub field: Option<&'a HeatMap<'a>>,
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
}
