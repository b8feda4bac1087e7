//! A trip with its stops and lines named, as a rider would follow it.

use fewest::Cost;
use fewest::transit::{Part, Stop, Trip};
use serde_json::{Value, json};

use crate::read::{Feed, RouteInfo, StopInfo};

/// A ride or a walk.
pub struct Stretch<'a> {
    /// Every stop from its start to its end.
    pub stops: Vec<&'a StopInfo>,
    pub by: Means<'a>,
}

pub enum Means<'a> {
    Ride(&'a RouteInfo),
    Walk { metres: u32 },
}

pub struct Itinerary<'a> {
    pub cost: Option<Cost>,
    pub stretches: Vec<Stretch<'a>>,
}

impl<'a> Stretch<'a> {
    pub fn ends(&self) -> [&'a StopInfo; 2] {
        [self.stops[0], self.stops[self.stops.len() - 1]]
    }

    pub fn json(&self) -> Value {
        let [from, to] = self.ends();
        match self.by {
            Means::Ride(route) => json!({
                "route": route.id, "from": from.id, "to": to.id, "line": route.line, "direction": route.direction,
                "from_name": from.name, "to_name": to.name, "stops": self.stops.len() - 1,
            }),
            Means::Walk { metres } => {
                json!({"from": from.id, "to": to.id, "from_name": from.name, "to_name": to.name, "metres": metres})
            }
        }
    }
}

impl<'a> Itinerary<'a> {
    pub fn new(feed: &'a Feed, trip: Option<&Trip>) -> Self {
        let named = |stops: &[Stop]| stops.iter().map(|&stop| &feed.stops()[stop as usize]).collect();
        let stretch = |part: &Part| match *part {
            Part::Ride { route, ref stops, .. } => {
                Stretch { stops: named(stops), by: Means::Ride(&feed.routes()[route]) }
            }
            Part::Walk { from, to, metres, .. } => Stretch { stops: named(&[from, to]), by: Means::Walk { metres } },
        };
        Self {
            cost: trip.map(|trip| trip.rides),
            stretches: trip.iter().flat_map(|trip| &trip.parts).map(stretch).collect(),
        }
    }

    /// A walk says where it belongs by `after_legs`, the number of rides before it.
    pub fn json(&self) -> Value {
        let (mut legs, mut walks) = (Vec::new(), Vec::new());
        for stretch in &self.stretches {
            let mut entry = stretch.json();
            if let Means::Walk { .. } = stretch.by {
                entry["after_legs"] = legs.len().into();
                walks.push(entry);
            } else {
                legs.push(entry);
            }
        }
        json!({"cost": self.cost, "legs": self.cost.map(|_| legs), "walks": self.cost.map(|_| walks)})
    }
}
