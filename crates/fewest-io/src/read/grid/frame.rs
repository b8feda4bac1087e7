//! Between cells and metres.

use fewest::grid::{Cell, Grid};

use crate::{Error, Result};

/// Where the cells of a ROS map lie, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    resolution: f64,
    /// The map's bottom left corner, and the angle by which it is turned about that.
    origin: [f64; 3],
    rows: usize,
    cols: usize,
}

impl Frame {
    pub(super) fn new(resolution: f64, origin: [f64; 3], grid: &Grid) -> Self {
        Self { resolution, origin, rows: grid.rows(), cols: grid.cols() }
    }

    /// As Python's pickles hold it, so the keys must stay.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        let Self { resolution, origin, rows, cols } = self;
        serde_json::json!({"resolution": resolution, "origin": origin, "rows": rows, "cols": cols}).to_string()
    }

    #[doc(hidden)]
    pub fn from_json(json: &str, grid: &Grid) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Stored {
            resolution: f64,
            origin: [f64; 3],
        }
        serde_json::from_str(json)
            .map(|Stored { resolution, origin }| Self::new(resolution, origin, grid))
            .map_err(Error::bad)
    }

    /// The side of a cell, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The cell that holds the point (x, y).
    pub fn cell(&self, (x, y): (f64, f64)) -> Result<Cell> {
        let [left, bottom, yaw] = self.origin;
        let ((sin, cos), dx, dy) = (yaw.sin_cos(), x - left, y - bottom);
        // A point on a cell's edge belongs to the cell above or to the right, whichever way the division rounds.
        let [col, up] =
            [dx * cos + dy * sin, dy * cos - dx * sin].map(|metres| (metres / self.resolution + 1e-9).floor());
        if (0.0..self.cols as f64).contains(&col) && (0.0..self.rows as f64).contains(&up) {
            return Ok((self.rows - 1 - up as usize, col as usize));
        }
        let (right, top) = self.point(self.cols as f64, self.rows as f64);
        Err(Error::bad(format!("{x},{y} is outside the map, which runs from {left},{bottom} to {right},{top} metres")))
    }

    /// The centre of a cell, as (x, y).
    pub fn centre(&self, (row, col): Cell) -> (f64, f64) {
        self.point(col as f64 + 0.5, self.rows as f64 - row as f64 - 0.5)
    }

    fn point(&self, across: f64, up: f64) -> (f64, f64) {
        let [left, bottom, yaw] = self.origin;
        let ((sin, cos), across, up) = (yaw.sin_cos(), across * self.resolution, up * self.resolution);
        (tidy(left + across * cos - up * sin), tidy(bottom + across * sin + up * cos))
    }

    /// The length in metres of a path through cells.
    pub fn length(&self, cells: &[Cell]) -> f64 {
        // No move goes more than two cells, so a longer one has wrapped round an edge.
        let gap = |a: usize, b: usize, size: usize| if a.abs_diff(b) > 2 { size - a.abs_diff(b) } else { a.abs_diff(b) } as f64;
        let steps =
            cells.windows(2).map(|two| gap(two[0].0, two[1].0, self.rows).hypot(gap(two[0].1, two[1].1, self.cols)));
        tidy(steps.sum::<f64>() * self.resolution)
    }
}

/// Rounds away the noise of binary fractions, below a nanometre.
fn tidy(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e9 + 0.0
}
