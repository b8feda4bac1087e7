//! What GeoTIFF and ESRI ASCII grids share: a number for each cell, some of them no data, and a place in the world.

use fewest::Limits;
use fewest::grid::Grid;

use super::cells::Cells;
use super::file::GridFile;
use super::frame::{Frame, Transform, Unit};
use super::legend::{Legend, WALL};
use super::options::{GridFormat, GridOptions};
use super::symbols::Symbol;
use crate::read::input::too_big;
use crate::read::number::check_whole_costs;
use crate::wording::{counted, rounded};
use crate::{Notes, Result, message};

/// No real cost is this great, but the usual marks for no data are.
const HUGE: f64 = 1e30;

/// The number that a file writes for no data.
#[derive(Clone, Copy)]
pub(super) struct NoData(pub Option<f64>);

impl NoData {
    #[inline]
    pub fn is(self, value: f64) -> bool {
        // Writers round the same single-precision number differently in the header and in the cells.
        self.0.is_some_and(|mark| {
            value == mark
                || value == f64::from(mark as f32)
                || (value.abs() > HUGE && (value / mark - 1.0).abs() < 1e-3)
        })
    }
}

pub(super) struct Raster {
    pub rows: usize,
    pub cols: usize,
    /// Row by row, with NaN for no data.
    pub values: Vec<f64>,
    pub placing: Option<(Transform, Unit)>,
}

impl Raster {
    /// Fails unless a raster of this size fits beside `other_bytes`. Call it before allocating.
    pub fn afford(rows: usize, cols: usize, other_bytes: usize, limits: &Limits) -> Result<()> {
        let bytes = Grid::check_size(rows, cols)?.saturating_mul(size_of::<f64>() + 1);
        limits.afford(bytes.saturating_add(other_bytes)).map_err(|error| too_big(&error))
    }

    pub fn into_file(self, format: GridFormat, kind: &str, options: &GridOptions, limits: &Limits) -> Result<GridFile> {
        let (placing, is_surface, legend) =
            (self.placing, options.surface || !options.digits, options.with_numbers_as_costs()?);
        let (mut file, notes) = if options.entries().is_empty() {
            let notes = self.surprises();
            (GridFile::new(Grid::from_surface(self.rows, self.cols, self.values)?, format, kind), notes)
        } else {
            (self.by_legend(format, kind, &legend, limits)?, Notes::default())
        };
        if !legend.real {
            check_whole_costs(&file.grid)?;
        }
        file.is_surface = is_surface;
        file.reading.add_notes(notes);
        if let Some((transform, unit)) = placing {
            place(&mut file, transform, unit);
        }
        Ok(file)
    }

    fn surprises(&self) -> Notes {
        let count = |test: fn(f64) -> bool| self.values.iter().filter(|&&value| test(value)).count();
        let (negative, huge) = (count(|value| value < 0.0), count(|value| value > HUGE && value.is_finite()));
        let mut notes = Notes::default();
        if negative > 0 {
            notes.push(format!("negative numbers are walls, here in {}", counted(negative, "cell")));
        }
        if huge > 0 {
            let cells = counted(huge, "cell");
            notes.push(format!("a cost is above {HUGE:e} in {cells}; if that means no data, the file must say so"));
        }
        notes
    }

    fn by_legend(&self, format: GridFormat, kind: &str, options: &GridOptions, limits: &Limits) -> Result<GridFile> {
        let legend = Legend::for_cells(options, self.values.iter().copied().map(Symbol::of_float))?;
        let mut cells = Cells::new(self.rows, self.cols, &legend, limits)?;
        for &value in &self.values {
            cells.push(if value.is_nan() { WALL } else { legend.of_number(value, || Symbol::of_float(value))? })?;
        }
        cells.finish(format, kind)
    }
}

fn place(file: &mut GridFile, transform: Transform, unit: Unit) {
    file.frame = Frame::of_raster(transform, unit, &file.grid);
    let Some(frame) = file.frame else {
        return file
            .note(message!("the cells are not rectangles, so {--world} cannot be used; gdalwarp makes them so"));
    };
    let (height, width) = frame.cell_size();
    let [high, wide] = [height, width].map(rounded);
    file.reading.summary += &format!(", each {wide} by {high} {}", frame.unit());
    let (x, y) = frame.centre((0, 0));
    let may_be_degrees = unit == Unit::Unknown && width < 0.5 && x.abs() <= 360.0 && y.abs() <= 90.0;
    if unit == Unit::Degrees || may_be_degrees {
        let is = if may_be_degrees { "seems to be" } else { "is" };
        file.note(format!(
            "the raster {is} in degrees, which are not equally long everywhere; for true lengths, project it first"
        ));
    } else if !frame.has_square_cells() && !file.is_surface {
        file.note("the cells are not square, but a move costs the same in each direction");
    } else if !frame.has_square_cells() {
        file.note(message!("the cells are not square, which counts only with {--world}"));
    }
}
