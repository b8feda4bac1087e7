//! Rides and paths on a map. A feature whose stops have no position has no geometry.

use std::io::{self, Write};

use fewest::grid::Cell;
use fewest::{Cost, Path};
use serde_json::{Value, json};

use crate::forms::Itinerary;
use crate::read::{Frame, StopInfo};
use crate::request::Number;

/// GeoJSON puts the longitude first.
fn coordinates(stop: &StopInfo) -> Option<[f64; 2]> {
    stop.position.map(|(latitude, longitude)| [longitude, latitude])
}

fn collection(features: impl Iterator<Item = (Option<Value>, Value)>) -> Value {
    let feature = |(geometry, properties)| json!({"type": "Feature", "geometry": geometry, "properties": properties});
    json!({"type": "FeatureCollection", "features": features.map(feature).collect::<Value>()})
}

/// A line for each ride and each walk.
pub fn itinerary(out: &mut dyn Write, itinerary: &Itinerary) -> io::Result<()> {
    let features = itinerary.stretches.iter().map(|stretch| {
        let points: Vec<_> = stretch.stops.iter().copied().filter_map(coordinates).collect();
        ((points.len() > 1).then(|| json!({"type": "LineString", "coordinates": points})), stretch.json())
    });
    writeln!(out, "{}", collection(features))
}

/// A point for each stop, with its cost.
pub fn stops<'a>(out: &mut dyn Write, stops: impl Iterator<Item = (&'a StopInfo, i32)>) -> io::Result<()> {
    let features = stops.map(|(stop, cost)| {
        let point = coordinates(stop).map(|point| json!({"type": "Point", "coordinates": point}));
        (point, json!({"id": stop.id, "name": stop.name, "cost": Cost::try_from(cost).ok()}))
    });
    writeln!(out, "{}", collection(features))
}

/// A line through the centres of a path's cells, in the map's own coordinates. With no path there is no feature.
pub fn path<W: Number>(
    out: &mut dyn Write,
    path: Option<&Path<Cell, W>>,
    frame: &Frame,
    epsg: Option<u16>,
) -> io::Result<()> {
    let mut collection = collection(path.into_iter().map(|Path { cost, places, actions, .. }| {
        // A line needs two points, even where the source is the goal.
        let points: Vec<_> = places.iter().cycle().take(places.len().max(2)).map(|&cell| frame.centre(cell)).collect();
        let properties = json!({"cost": cost, "moves": actions.len(), "length": frame.length(places)});
        (Some(json!({"type": "LineString", "coordinates": points})), properties)
    }));
    // Longitude and latitude in WGS 84 are what GeoJSON means where it names nothing.
    if let Some(code) = epsg.filter(|&code| code != 4326) {
        collection["crs"] = json!({"type": "name", "properties": {"name": format!("urn:ogc:def:crs:EPSG::{code}")}});
    }
    writeln!(out, "{collection}")
}
