//! Places, paths and fields as users write and read them.

use std::borrow::Cow;
use std::fmt;

use fewest::grid::Cell;
use fewest::{Action, Cost, Path};
use serde::ser::{Serialize, Serializer};

use crate::Error;
use crate::read::number::two_numbers;
use crate::wording::excerpt;

/// A place as users write it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(untagged)]
pub enum Name {
    Cell(Cell),
    Text(String),
}

/// The cell in `ROW,COL`.
pub fn parse_cell(text: &str) -> Result<Cell, Error> {
    let whole = |number: f64| (number >= 0.0 && number.fract() == 0.0).then_some(number as usize);
    two_numbers(text).and_then(|(row, col)| Some((whole(row)?, whole(col)?))).ok_or_else(|| {
        Error::bad(format!("{} is not a cell", excerpt(text)))
            .help("write ROW,COL, both whole numbers from 0 at the top left, such as 4,2")
    })
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell((row, col)) => write!(f, "{row},{col}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct PathForm<'a> {
    pub cost: Option<Cost>,
    pub moves: Option<usize>,
    pub path: Option<Vec<Name>>,
    /// Left out where the world has no names for moves, and `null` where there is no path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Option<&'a [Action]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path_metres: Option<Option<Vec<(f64, f64)>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_metres: Option<Option<f64>>,
}

impl<'a> PathForm<'a> {
    pub fn new<P>(path: Option<&'a Path<P>>, has_actions: bool, name: impl Fn(&P) -> Name) -> Self {
        Self {
            cost: path.map(|path| path.cost),
            moves: path.map(Path::moves),
            path: path.map(|path| path.places.iter().map(name).collect()),
            actions: has_actions.then(|| path.map(|path| &path.actions[..])),
            ..Self::default()
        }
    }

    pub fn places(&self) -> &[Name] {
        self.path.as_deref().unwrap_or_default()
    }

    pub fn action_names(&self) -> &[Action] {
        self.actions.flatten().unwrap_or_default()
    }
}

/// The cost of every place, with -1 where nothing arrives. In JSON it is rows for a grid, and else an object by name.
pub enum Distances<'a> {
    Grid { shape: &'a [usize], costs: &'a [i32] },
    Named { name: Box<dyn Fn(usize) -> Cow<'a, str> + 'a>, costs: Cow<'a, [i32]> },
}

impl Distances<'_> {
    pub fn costs(&self) -> &[i32] {
        match self {
            Self::Grid { costs, .. } => costs,
            Self::Named { costs, .. } => costs,
        }
    }

    pub fn shape(&self) -> Vec<usize> {
        match self {
            Self::Grid { shape, .. } => shape.to_vec(),
            Self::Named { costs, .. } => vec![costs.len()],
        }
    }

    /// The least cost of each place.
    pub fn by_place(&self) -> Cow<'_, [i32]> {
        match self {
            // As unsigned numbers, -1 is the greatest.
            Self::Grid { shape, costs } if shape.len() == 3 => costs
                .chunks(shape[2])
                .map(|cell| cell.iter().map(|&cost| cost as u32).fold(u32::MAX, u32::min) as i32)
                .collect(),
            _ => self.costs().into(),
        }
    }
}

/// A slice as nested lists of the given shape.
struct Nested<'a>(&'a [usize], &'a [i32]);

impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self([len, rest @ ..], costs) if !rest.is_empty() => {
                serializer.collect_seq(costs.chunks(costs.len() / len).map(|part| Nested(rest, part)))
            }
            Self(_, costs) => serializer.collect_seq(costs.iter().map(|&cost| Cost::try_from(cost).ok())),
        }
    }
}

impl Serialize for Distances<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Grid { shape, costs } => Nested(shape, costs).serialize(serializer),
            Self::Named { name, costs } => serializer
                .collect_map(costs.iter().enumerate().map(|(index, &cost)| (name(index), Cost::try_from(cost).ok()))),
        }
    }
}
