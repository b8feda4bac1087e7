//! Answers with their places named, as they stand in JSON.

use std::borrow::Cow;
use std::fmt;

use fewest::grid::Cell;
use fewest::{Action, Cost, Count, Layer, Layers, Path};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// A place as users write it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(untagged)]
pub enum Name {
    Cell(Cell),
    Text(String),
}

impl Name {
    pub fn cell(&self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(*cell) } else { None }
    }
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
pub struct PathForm {
    pub cost: Option<Cost>,
    pub moves: Option<usize>,
    pub path: Option<Vec<Name>>,
    /// Left out where the world has no names for moves, and `null` where there is no path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Option<Vec<Action>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path_metres: Option<Option<Vec<(f64, f64)>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_metres: Option<Option<f64>>,
}

impl PathForm {
    pub fn new<P>(path: Option<Path<P>>, has_actions: bool, name: impl Fn(&P) -> Name) -> Self {
        Self {
            cost: path.as_ref().map(|path| path.cost),
            moves: path.as_ref().map(Path::moves),
            path: path.as_ref().map(|path| path.places.iter().map(name).collect()),
            actions: has_actions.then(|| path.map(|path| path.actions)),
            ..Self::default()
        }
    }

    pub fn places(&self) -> &[Name] {
        self.path.as_deref().unwrap_or_default()
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.places().iter().filter_map(Name::cell).collect()
    }

    pub fn action_names(&self) -> &[Action] {
        self.actions.as_ref().and_then(Option::as_deref).unwrap_or_default()
    }
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct CountForm {
    pub cost: Option<Cost>,
    /// In decimal, since JSON numbers lose digits.
    pub count: String,
    pub on_paths: usize,
}

impl From<Count> for CountForm {
    fn from(count: Count) -> Self {
        Self { cost: count.cost, count: count.count.to_string(), on_paths: count.on_paths }
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct CostForm {
    pub cost: Option<Cost>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct LayersForm {
    pub layers: Vec<u64>,
    pub reached: u64,
    pub farthest: Cost,
    pub mean: Option<f64>,
}

impl From<Layers> for LayersForm {
    fn from(layers: Layers) -> Self {
        Self {
            layers: layers.sizes().to_vec(),
            reached: layers.reached(),
            farthest: layers.farthest(),
            mean: layers.mean(),
        }
    }
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct LayerForm {
    pub cost: Cost,
    pub places: Vec<Name>,
}

impl LayerForm {
    pub fn new<P>(layer: &Layer<P>, name: impl Fn(&P) -> Name) -> Self {
        Self { cost: layer.cost, places: layer.places.iter().map(name).collect() }
    }
}

/// The cost of every place, with -1 where nothing arrives. In JSON it is rows for a grid, and else an object by name.
pub enum Distances<'a> {
    Grid { shape: Vec<usize>, costs: &'a [i32] },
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
            Self::Grid { shape, .. } => shape.clone(),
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
            Self::Named { name, costs } => {
                let mut object = serializer.serialize_map(Some(costs.len()))?;
                costs
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, &cost)| object.serialize_entry(&name(index), &Cost::try_from(cost).ok()))?;
                object.end()
            }
        }
    }
}
