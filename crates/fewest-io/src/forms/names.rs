//! How a world names what is in an answer, and the answer in JSON.

use std::borrow::Cow;

use fewest::graph::Vertex;
use fewest::grid::{Cell, Grid};
use fewest::transit::{Place, Trip};
use fewest::{Cost, Path};
use serde::ser::{Error, Serialize, SerializeMap, Serializer};

use super::itinerary::Itinerary;
use super::places::{Distances, Name, PathForm};
use crate::read::{Feed, GraphFile};
use crate::request::{Answer, Field};

pub trait Names {
    type Place;
    /// Whether moves have names.
    const HAS_ACTIONS: bool = false;

    fn name(&self, place: &Self::Place) -> Name;

    /// The name of an entry of a flat array of distances.
    fn entry(&self, index: usize) -> Cow<'_, str> {
        index.to_string().into()
    }

    /// The places that a list of distances shows as unreached.
    fn unreached(&self, _reached: &[(Self::Place, Cost)]) -> Vec<&str> {
        Vec::new()
    }

    fn path_form<'a>(&self, path: Option<&'a Path<Self::Place>>) -> PathForm<'a> {
        PathForm::new(path, Self::HAS_ACTIONS, |place| self.name(place))
    }

    fn itinerary(&self, _trip: Option<&Trip>) -> Itinerary<'_> {
        unreachable!("only rides have trips")
    }

    fn view<'a>(&'a self, field: &'a Field<Self::Place>) -> Distances<'a> {
        match field {
            Field::Array { shape, costs } if shape.len() > 1 => Distances::Grid { shape, costs },
            Field::Array { costs, .. } => {
                Distances::Named { name: Box::new(|index| self.entry(index)), costs: costs.into() }
            }
            Field::Reached(reached) => {
                let unreached = self.unreached(reached);
                let costs = reached.iter().map(|&(_, cost)| cost as i32);
                let costs = costs.chain(unreached.iter().map(|_| fewest::UNREACHED)).collect();
                let name = move |index: usize| match reached.get(index) {
                    Some((place, _)) => self.name(place).to_string().into(),
                    None => unreached[index - reached.len()].into(),
                };
                Distances::Named { name: Box::new(name), costs }
            }
        }
    }
}

impl Names for Grid {
    type Place = Cell;
    const HAS_ACTIONS: bool = true;

    fn name(&self, &cell: &Cell) -> Name {
        Name::Cell(cell)
    }
}

impl Names for GraphFile {
    type Place = Vertex;

    fn name(&self, &vertex: &Vertex) -> Name {
        Name::Text(self.graph.name(vertex).into())
    }

    fn entry(&self, index: usize) -> Cow<'_, str> {
        self.graph.name(index as Vertex)
    }
}

impl Names for Feed {
    type Place = Place;

    fn name(&self, place: &Place) -> Name {
        Name::Text(self.representative(place).map_or_else(String::new, |stop| stop.id.clone()))
    }

    fn entry(&self, index: usize) -> Cow<'_, str> {
        self.stops()[self.served()[index] as usize].id.as_str().into()
    }

    fn itinerary(&self, trip: Option<&Trip>) -> Itinerary<'_> {
        Itinerary::new(self, trip)
    }
}

/// An answer as JSON.
pub struct Json<'a, N: Names>(pub &'a N, pub &'a Answer<N::Place>);

impl<N: Names> Serialize for Json<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Unlike `json!`, this makes no copy of a long list.
        macro_rules! object {
            ($($key:literal: $value:expr),*) => {{
                let mut object = serializer.serialize_map(None)?;
                $(object.serialize_entry($key, &$value)?;)*
                object.end()
            }};
        }
        let Self(names, answer) = *self;
        match answer {
            Answer::Cost(cost) => object! {"cost": cost},
            Answer::Path(path) => names.path_form(path.as_ref()).serialize(serializer),
            Answer::Trip(trip) => names.itinerary(trip.as_ref()).json().serialize(serializer),
            // The count is text, since JSON numbers lose digits.
            Answer::Count(count, _) => {
                object! {"cost": count.cost, "count": count.count.to_string(), "on_paths": count.on_paths}
            }
            Answer::Field(field) => object! {"distances": names.view(field)},
            Answer::Layers(layers) => object! {
                "layers": layers.sizes(), "reached": layers.reached(), "farthest": layers.farthest(), "mean": layers.mean()
            },
            Answer::Layer(layer) => {
                let places: Vec<Name> = layer.places.iter().map(|place| names.name(place)).collect();
                object! {"cost": layer.cost, "places": places}
            }
            Answer::Costs(costs) => serializer.collect_seq(costs.iter().map(|&cost| Cost::try_from(cost).ok())),
            Answer::Paths(_) | Answer::Sent => Err(S::Error::custom("this answer is a stream, and not one value")),
        }
    }
}
