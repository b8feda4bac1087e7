//! ROS maps: a YAML file that names a picture, and says how to read its greys and where it lies.

use std::path::Path;

use fewest::Limits;
use serde_json::{Map, Value};

use super::pixels::{USUAL_UNKNOWN, walls_of};
use super::{Frame, GridFile, GridFormat, GridOptions};
use crate::read::Input;
use crate::read::input::Beside;
use crate::read::text::Text;
use crate::wording::excerpt;
use crate::{Error, Result};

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
    let (image, companion) = match beside {
        Beside::Folder(folder) => {
            let path = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder }.join(name);
            if !path.is_file() {
                let error = yaml.fault("image", format!("names {}, which is missing", path.display()));
                return Err(
                    error.help("the path is relative to the YAML file; put the picture there, or correct this line")
                );
            }
            (Input::open(&path)?, Some(path))
        }
        Beside::File(given, bytes) if name.rsplit(['/', '\\']).next() == Some(&given) => {
            (Input::from_bytes(&given, bytes), None)
        }
        _ => {
            let error = yaml.fault("image", format!("names {name}, which did not come with it"));
            return Err(error.help("open the YAML file and its picture together"));
        }
    };

    let mut usual_unknown_is_free = false;
    let grid = walls_of(image.with_limits(limits), |[red, green, blue, alpha]| {
        let sum = u32::from(red) + u32::from(green) + u32::from(blue);
        let occupancy = f64::from(if negate { sum } else { 765 - sum }) / 765.0;
        let is_free = alpha == u8::MAX && occupancy <= free;
        let is_unknown = alpha < u8::MAX || (!is_free && occupancy < occupied);
        usual_unknown_is_free |= is_free && [red, green, blue] == [USUAL_UNKNOWN; 3];
        (is_free || (is_unknown && options.allow_unknown)) == options.invert
    })?;
    let frame = Frame::new(resolution, origin, &grid);
    let mut file = GridFile { frame: Some(frame), companion, ..GridFile::new(grid, GridFormat::Ros, "a ROS map") };
    file.reading.summary += &format!(", {resolution} m a cell");
    if usual_unknown_is_free {
        let note = format!(
            "grey {USUAL_UNKNOWN} usually means unknown, but free_thresh {free} makes it floor; 0.196 would keep it unknown"
        );
        file.reading.add_notes([note]);
    }
    Ok(file)
}
