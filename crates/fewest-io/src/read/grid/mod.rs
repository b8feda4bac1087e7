//! Grids, from any of their formats.

mod frame;
mod json;
mod judge;
mod layout;
mod legend;
mod maze;
mod moving_ai;
#[cfg(feature = "npy")]
mod npy;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod pixels;
mod preamble;
#[cfg(feature = "ros")]
mod ros;

use std::collections::BTreeMap;
use std::path::PathBuf;

use fewest::grid::{Cell, Grid};
pub use frame::Frame;
pub use judge::read_judge_mazes;

use super::{Input, Reading};
use crate::wording::counted;
use crate::{Error, Notes, Result, message, with_feature};

/// The formats of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GridFormat {
    /// A maze drawn in characters, or a matrix with separators
    #[cfg_attr(feature = "clap", value(aliases = ["txt", "csv", "tsv", "maze"]))]
    Text,
    /// A JSON list of rows
    Json,
    /// A Moving AI map
    #[cfg_attr(feature = "clap", value(aliases = ["movingai", "moving-ai"]))]
    Map,
    /// A PNG or PGM picture
    #[cfg_attr(feature = "clap", value(aliases = ["png", "pgm"]))]
    Image,
    /// A ROS map's YAML file
    #[cfg_attr(feature = "clap", value(aliases = ["yaml", "yml"]))]
    Ros,
    /// A NumPy array
    Npy,
}

/// How to read a grid. Start from the default, and set what you need.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GridOptions {
    /// The format, where the guess is wrong.
    pub format: Option<GridFormat>,
    /// More characters that are walls.
    pub walls: String,
    /// More characters that are floor.
    pub floor: String,
    /// The characters that mark sources, in place of `S`.
    pub sources: Option<String>,
    /// The characters that mark goals, in place of `F`, `E` and `G`.
    pub goals: Option<String>,
    /// Entry costs by character. Such a cell is floor, unless it is also in `walls`.
    pub cost: BTreeMap<char, u64>,
    /// Whether each digit, or each number of a matrix, is its own entry cost. A negative number is then a wall.
    pub digits: bool,
    /// Whether to swap wall and floor.
    pub invert: bool,
    /// Whether the unknown cells of a ROS map are floor.
    pub allow_unknown: bool,
}

/// A grid, and what else its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridFile {
    /// The cells.
    pub grid: Grid,
    /// The cells marked as sources, in reading order.
    pub sources: Vec<Cell>,
    /// The cells marked as goals, in reading order.
    pub goals: Vec<Cell>,
    /// The format that was read.
    pub format: GridFormat,
    /// Where the cells lie in metres, for a ROS map.
    pub frame: Option<Frame>,
    /// The other file that was opened: a ROS map's picture.
    pub companion: Option<PathBuf>,
    /// How the file was read.
    pub reading: Reading,
}

impl GridFile {
    fn new(grid: Grid, format: GridFormat, kind: &str) -> Self {
        let summary = format!("{kind}, {} by {}", counted(grid.rows(), "row"), counted(grid.cols(), "column"));
        Self {
            grid,
            sources: Vec::new(),
            goals: Vec::new(),
            format,
            frame: None,
            companion: None,
            reading: Reading::new(summary, Notes::default()),
        }
    }
}

/// Reads a grid, telling its format from its content and its name.
pub fn read_grid(mut input: Input, options: &GridOptions) -> Result<GridFile> {
    let name = input.name().to_owned();
    let read = || {
        let (limits, extension) = (input.limits.clone(), input.extension());
        let binary = match input.head()? {
            [0x89, b'P', b'N', b'G', ..] | [b'P', b'1'..=b'6', b'\n' | b'\r' | b' ' | b'\t', ..] => {
                Some(GridFormat::Image)
            }
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(GridFormat::Npy),
            _ if matches!(&*extension, "png" | "pgm") => Some(GridFormat::Image),
            _ => (extension == "npy").then_some(GridFormat::Npy),
        };
        match options.format.or(binary) {
            Some(GridFormat::Image) => with_feature!("pictures", picture::read(input, options)),
            Some(GridFormat::Npy) => with_feature!("npy", npy::read(&input.into_bytes()?, options, &limits)),
            format => {
                let beside = std::mem::take(&mut input.beside);
                let text = input.into_text()?;
                match format.unwrap_or_else(|| guess_text_format(&text, &extension, options)) {
                    GridFormat::Ros => with_feature!("ros", ros::read(&text, beside, options, &limits)),
                    GridFormat::Map => moving_ai::read(&text, options, &limits),
                    GridFormat::Json => json::read(&text, options, &limits),
                    GridFormat::Text => maze::read(&text, options, &limits),
                    GridFormat::Image | GridFormat::Npy => unreachable!("they are no text"),
                }
            }
        }
    };
    let mut file = read().map_err(|error| error.in_file(&name))?;
    if options.allow_unknown && file.format != GridFormat::Ros {
        return Err(Error::bad(message!("{--allow-unknown} is for ROS maps, and this is none"))
            .help("give the map's YAML file")
            .in_file(&name));
    }
    if file.grid.costs().is_none() && !file.grid.walls().contains(&true) {
        let note =
            message!("the map has no wall and no costs; if that is wrong, see {--walls}, {--invert} and {--digits}");
        file.reading.add_notes([note]);
    }
    Ok(file)
}

fn guess_text_format(text: &super::Text, extension: &str, options: &GridOptions) -> GridFormat {
    let starts = |prefix: &str| {
        text.filled_lines().take(20).any(|line| line.text.trim_start_matches('"').to_lowercase().starts_with(prefix))
    };
    let first = text.content.trim_start().chars().next();
    if matches!(extension, "yaml" | "yml") || starts("image:") {
        GridFormat::Ros
    } else if starts("height") && starts("width") || starts("type octile") {
        GridFormat::Map
    } else if first.is_some_and(|first| "[{".contains(first) && !options.names(first)) {
        GridFormat::Json
    } else {
        GridFormat::Text
    }
}

impl GridOptions {
    /// Whether an option gives this character a meaning.
    fn names(&self, character: char) -> bool {
        let lists = [Some(&self.walls), Some(&self.floor), self.sources.as_ref(), self.goals.as_ref()];
        lists.into_iter().flatten().any(|list| list.contains(character)) || self.cost.contains_key(&character)
    }

    /// Fails if an option about characters is set, for a format that has none.
    fn refuse_legend(&self, kind: &str) -> Result<()> {
        if *self
            == (Self { format: self.format, invert: self.invert, allow_unknown: self.allow_unknown, ..Self::default() })
        {
            return Ok(());
        }
        let message = message!(
            "{--walls}, {--floor}, {--sources}, {--goals}, {--cost} and {--digits} name characters, and {} has none",
            kind
        );
        Err(Error::bad(message)
            .help(message!("give places with {--from} and {--to}, and swap wall and floor with {--invert}")))
    }
}
