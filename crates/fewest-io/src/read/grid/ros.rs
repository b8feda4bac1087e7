//! ROS maps: a YAML file that names a picture, and says how to read its greys and where it lies.

use std::path::{Path, PathBuf};

use fewest::Limits;
use fewest::grid::Grid;
use serde_json::{Map, Value};
use serde_saphyr::NonFiniteFloatPolicy;

use super::file::GridFile;
use super::frame::Frame;
use super::occupancy::{Mode, Occupancy, Thresholds, grey};
use super::options::{GridFormat, GridOptions};
use super::pixels::{self, Pixels, USUAL_UNKNOWN, Upright};
use crate::read::Input;
use crate::read::input::Beside;
use crate::read::text::Text;
use crate::wording::excerpt;
use crate::{Error, Notes, Result};

struct Yaml<'a> {
    text: &'a Text,
    values: Map<String, Value>,
}

impl<'a> Yaml<'a> {
    fn parse(text: &'a Text) -> Result<Self> {
        let lines: Vec<&str> = text.lines().map(|line| line.text).collect();
        let policy = serde_saphyr::options! { non_finite_float_policy: NonFiniteFloatPolicy::AsString };
        let values =
            serde_saphyr::from_str_with_options(&lines.join("\n").replace('\u{a0}', " "), policy).map_err(|error| {
                let cause = error.without_snippet().to_string();
                let fault = Error::bad(format!("this is not the YAML of a ROS map ({cause})"))
                    .help("write one `key: value` on each line, and start a title with #");
                let line = error.location().and_then(|at| text.lines().nth((at.line() as usize).saturating_sub(1)));
                line.iter().fold(fault, |fault, line| line.blame(fault))
            })?;
        let yaml = Self { text, values };
        let is_miscased =
            |key: &&String| key.to_lowercase() != **key && ["mode", "negate"].contains(&&*key.to_lowercase());
        match yaml.values.keys().find(is_miscased) {
            Some(key) => Err(yaml.fault(key, "must be in lower case")),
            None => Ok(yaml),
        }
    }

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

    fn negate(&self) -> Result<bool> {
        Ok(self.values.contains_key("negate")
            && self.number("negate", "0 or 1", |flag| flag == 0.0 || flag == 1.0)? == 1.0)
    }

    fn mode(&self) -> Result<Mode> {
        let name = |mode: &Value| mode.as_str().map_or_else(|| mode.to_string(), str::to_lowercase);
        match &*self.value("mode").map_or("trinary".into(), name) {
            "trinary" => self.thresholds().map(Mode::Trinary),
            "scale" => self.thresholds().map(Mode::Scale),
            "raw" => Ok(Mode::Raw),
            other => Err(self.fault("mode", format!("is {}", excerpt(other))).help("write trinary, scale or raw")),
        }
    }

    fn thresholds(&self) -> Result<Thresholds> {
        let threshold = |key| self.number(key, "a number from 0 to 1", |share| (0.0..=1.0).contains(&share));
        let (free, occupied) = (threshold("free_thresh")?, threshold("occupied_thresh")?);
        if free > occupied {
            return Err(self.fault("free_thresh", "is above `occupied_thresh`").help("swap them"));
        }
        Ok(Thresholds { free, occupied, negate: self.negate()? })
    }

    fn origin(&self, notes: &mut Notes) -> Result<[f64; 3]> {
        let fault = || self.fault("origin", "must be three numbers: [x, y, yaw]");
        let Some([x, y, yaw]) = self.value("origin")?.as_array().map(Vec::as_slice) else { return Err(fault()) };
        // Map savers write this when the mapper left the orientation unset.
        let is_nan =
            yaw.as_str().is_some_and(|yaw| yaw.trim_start_matches(['-', '+', '.']).eq_ignore_ascii_case("nan"));
        notes.extend(is_nan.then_some("the origin's yaw is not a number, and is taken as 0"));
        let yaw = if is_nan { Some(0.0) } else { number(yaw) };
        Ok([number(x).ok_or_else(fault)?, number(y).ok_or_else(fault)?, yaw.ok_or_else(fault)?])
    }

    /// The picture, and its path if it is a file.
    fn image(&self, beside: Beside) -> Result<(Input<'static>, Option<PathBuf>)> {
        let name = self.value("image")?.as_str().ok_or_else(|| self.fault("image", "must be a file's name"))?;
        match beside {
            Beside::Folder(folder) => {
                let path = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder }.join(name);
                if !path.is_file() {
                    let error = self.fault("image", format!("names {}, which is missing", path.display()));
                    return Err(error
                        .help("the path is relative to the YAML file; put the picture there, or correct this line"));
                }
                Ok((Input::open(&path)?, Some(path)))
            }
            Beside::File(given, bytes) if name.rsplit(['/', '\\']).next() == Some(&given) => {
                Ok((Input::from_bytes(&given, bytes), None))
            }
            _ => {
                let error = self.fault("image", format!("names {name}, which did not come with it"));
                Err(error.help("open the YAML file and its picture together"))
            }
        }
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
    let (yaml, mut notes) = (Yaml::parse(text)?, Notes::default());
    let mode = yaml.mode()?;
    let resolution = yaml.number("resolution", "a number of metres above 0", |metres| metres > 0.0)?;
    let origin = yaml.origin(&mut notes)?;
    let (image, companion) = yaml.image(beside)?;

    let (mut usual_unknown_is_free, mut partly, mut colour_matters) = (false, false, false);
    let pixels = pixels::read(image.with_limits(limits), Upright::AsStored, |[red, green, blue, alpha]| {
        let (grey, opaque) = (grey([red, green, blue]), alpha == u16::MAX);
        let occupancy = mode.judge(grey, opaque);
        let mean = (u32::from(red) + u32::from(green) + u32::from(blue)) / (3 * 257);
        usual_unknown_is_free |= occupancy == Occupancy::Free && grey == USUAL_UNKNOWN && red == blue;
        partly |= occupancy == Occupancy::Partly;
        colour_matters |= occupancy != mode.judge(mean as u8, opaque);
        let is_wall = occupancy == Occupancy::Occupied || (occupancy == Occupancy::Unknown && !options.allow_unknown);
        u8::from(is_wall != options.invert)
    });
    let Pixels { rows, cols, kinds, .. } = pixels?;
    let grid = Grid::from_walls(rows, cols, kinds.into_iter().map(|kind| kind != 0).collect())?;

    notes.extend(partly.then_some("cells that are only partly occupied are floor"));
    notes.extend(colour_matters.then_some(
        "colours count by their luma, as in today's Nav2; ROS 1 and older Nav2 average them, and read other walls",
    ));
    match mode {
        Mode::Raw => notes.extend(yaml.negate()?.then_some("`negate` plays no part in raw mode")),
        Mode::Trinary(Thresholds { free, .. }) | Mode::Scale(Thresholds { free, .. }) if usual_unknown_is_free => {
            notes.push(format!(
                "grey {USUAL_UNKNOWN} usually means unknown, but free_thresh {free} makes it floor; 0.196 would keep it unknown"
            ));
        }
        _ => {}
    }
    let frame = Frame::new(resolution, origin, &grid);
    let mut file = GridFile { frame: Some(frame), companion, ..GridFile::new(grid, GridFormat::Ros, "a ROS map") };
    file.reading.summary += &format!(", {resolution} m a cell");
    file.reading.add_notes(notes);
    Ok(file)
}
