//! Rides on a map. A feature whose stops have no position has no geometry.

use std::io::{self, Write};

use fewest::Cost;
use serde_json::{Value, json};

use crate::forms::Itinerary;
use crate::read::StopInfo;

/// GeoJSON puts the longitude first.
fn coordinates(stop: &StopInfo) -> Option<[f64; 2]> {
    stop.position.map(|(latitude, longitude)| [longitude, latitude])
}

fn collection(out: &mut dyn Write, features: impl Iterator<Item = (Option<Value>, Value)>) -> io::Result<()> {
    let feature = |(geometry, properties)| json!({"type": "Feature", "geometry": geometry, "properties": properties});
    writeln!(out, "{}", json!({"type": "FeatureCollection", "features": features.map(feature).collect::<Value>()}))
}

/// A line for each ride and each walk.
pub fn itinerary(out: &mut dyn Write, itinerary: &Itinerary) -> io::Result<()> {
    let features = itinerary.stretches.iter().map(|stretch| {
        let points: Vec<_> = stretch.stops.iter().copied().filter_map(coordinates).collect();
        ((points.len() > 1).then(|| json!({"type": "LineString", "coordinates": points})), stretch.json())
    });
    collection(out, features)
}

/// A point for each stop, with its cost.
pub fn stops<'a>(out: &mut dyn Write, stops: impl Iterator<Item = (&'a StopInfo, i32)>) -> io::Result<()> {
    let features = stops.map(|(stop, cost)| {
        let point = coordinates(stop).map(|point| json!({"type": "Point", "coordinates": point}));
        (point, json!({"id": stop.id, "name": stop.name, "cost": Cost::try_from(cost).ok()}))
    });
    collection(out, features)
}
