//! ROS maps: a YAML file that names a picture, and says how to read its greys and where it lies.

use std::path::Path;

use fewest::Limits;
use fewest::grid::Cell;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{GridFile, GridFormat, GridOptions, picture};
use crate::read::Input;
use crate::read::input::Beside;
use crate::read::text::Text;
use crate::wording::excerpt;
use crate::{Error, Result};

/// The grey that map savers write for cells that were never seen.
const USUAL_UNKNOWN: u8 = 205;

/// Where the cells of a ROS map lie, in metres.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
pub struct Frame {
    resolution: f64,
    /// The map's bottom left corner, and the angle by which it is turned about that.
    origin: [f64; 3],
    rows: usize,
    cols: usize,
}

impl Frame {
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

struct Yaml<'a> {
    text: &'a Text,
    values: Map<String, Value>,
}

impl Yaml<'_> {
    fn fault(&self, key: &str, message: impl std::fmt::Display) -> Error {
        let line = self.text.lines().find(|line| line.text.trim_start_matches([' ', '"', '\'']).starts_with(key));
        line.iter().fold(Error::bad(format!("`{key}` {message}")), |error, line| line.blame(error))
    }

    fn value(&self, key: &str) -> Result<&Value> {
        self.values.get(key).filter(|value| !value.is_null()).ok_or_else(|| {
            self.fault(key, "is missing")
                .help("a ROS map has image, resolution, origin, negate, occupied_thresh and free_thresh")
        })
    }

    fn number(&self, key: &str, wanted: &str, fits: impl Fn(f64) -> bool) -> Result<f64> {
        number(self.value(key)?)
            .filter(|&number| fits(number))
            .ok_or_else(|| self.fault(key, format!("must be {wanted}")))
    }
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => {
            text.trim().parse().ok().or_else(|| text.to_lowercase().parse::<bool>().ok().map(f64::from))
        }
        Value::Bool(flag) => Some(f64::from(*flag)),
        other => other.as_f64(),
    }
    .filter(|number| number.is_finite())
}

pub(super) fn read(text: &Text, beside: Beside, options: &GridOptions, limits: &Limits) -> Result<GridFile> {
    options.refuse_legend("a ROS map")?;
    let lines: Vec<&str> = text.lines().map(|line| line.text).collect();
    let values = serde_saphyr::from_str(&lines.join("\n").replace('\u{a0}', " ")).map_err(|error| {
        let cause = error.without_snippet().to_string();
        let fault = Error::bad(format!("this is not the YAML of a ROS map ({cause})"))
            .help("write one `key: value` on each line, and start a title with #");
        let line = error.location().and_then(|at| text.lines().nth((at.line() as usize).saturating_sub(1)));
        line.iter().fold(fault, |fault, line| line.blame(fault))
    })?;
    let yaml = Yaml { text, values };
    if let Some(key) =
        yaml.values.keys().find(|key| key.to_lowercase() != **key && ["mode", "negate"].contains(&&*key.to_lowercase()))
    {
        return Err(yaml.fault(key, "must be in lower case"));
    }
    let mode = yaml
        .value("mode")
        .map_or("trinary".into(), |mode| mode.as_str().map_or_else(|| mode.to_string(), str::to_lowercase));
    if mode != "trinary" {
        let error = yaml.fault("mode", format!("is {}, and only `trinary` is supported", excerpt(&mode)));
        return Err(
            error.help("save the map with `--mode trinary`, or remove this line to read its greys by the thresholds")
        );
    }
    let resolution = yaml.number("resolution", "a number of metres above 0", |metres| metres > 0.0)?;
    let origin = yaml
        .value("origin")?
        .as_array()
        .and_then(|list| list.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok());
    let origin = origin.ok_or_else(|| yaml.fault("origin", "must be three numbers: [x, y, yaw]"))?;
    let negate = yaml.values.contains_key("negate")
        && yaml.number("negate", "0 or 1", |flag| flag == 0.0 || flag == 1.0)? == 1.0;
    let threshold = |key| yaml.number(key, "a number from 0 to 1", |share| (0.0..=1.0).contains(&share));
    let (free, occupied) = (threshold("free_thresh")?, threshold("occupied_thresh")?);
    if free > occupied {
        return Err(yaml.fault("free_thresh", "is above `occupied_thresh`").help("swap them"));
    }
    let name = yaml.value("image")?.as_str().ok_or_else(|| yaml.fault("image", "must be a file's name"))?;
    let image = match beside {
        Beside::Folder(folder) => {
            let path = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder }.join(name);
            if !path.is_file() {
                let error = yaml.fault("image", format!("names {}, which is missing", path.display()));
                return Err(
                    error.help("the path is relative to the YAML file; put the picture there, or correct this line")
                );
            }
            Input::open(path)?
        }
        Beside::File(given, bytes) if name.rsplit(['/', '\\']).next() == Some(&given) => {
            Input::from_bytes(&given, bytes)
        }
        _ => {
            let error = yaml.fault("image", format!("names {name}, which did not come with it"));
            return Err(error.help("open the YAML file and its picture together"));
        }
    };

    let mut usual_unknown_is_free = false;
    let grid = picture::walls_of(image.with_limits(limits), |[red, green, blue, alpha]| {
        let sum = u32::from(red) + u32::from(green) + u32::from(blue);
        let occupancy = f64::from(if negate { sum } else { 765 - sum }) / 765.0;
        let is_free = alpha == u8::MAX && occupancy <= free;
        let is_unknown = alpha < u8::MAX || (!is_free && occupancy < occupied);
        usual_unknown_is_free |= is_free && [red, green, blue] == [USUAL_UNKNOWN; 3];
        (is_free || (is_unknown && options.allow_unknown)) == options.invert
    })?;
    let frame = Frame { resolution, origin, rows: grid.rows(), cols: grid.cols() };
    let mut file = GridFile { frame: Some(frame), ..GridFile::new(grid, GridFormat::Ros, "a ROS map") };
    file.reading.summary += &format!(", {resolution} m a cell");
    if usual_unknown_is_free {
        let note = format!(
            "grey {USUAL_UNKNOWN} usually means unknown, but free_thresh {free} makes it floor; 0.196 would keep it unknown"
        );
        file.reading.notes.push(note);
    }
    Ok(file)
}
