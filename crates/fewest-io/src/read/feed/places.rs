//! A network, what riders know its stops and routes by, and the stops that they mean by what they type.

use fewest::transit::{Place, RideSearch, Stop};
use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::sphere::metres_between;
use crate::read::number::two_numbers;
use crate::read::reading::Reading;
use crate::wording::{did_you_mean, excerpt, printable};
use crate::{Error, Result};

/// What riders know a stop by.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StopInfo {
    /// Its id in the file.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// Its latitude and longitude, in degrees.
    pub position: Option<(f64, f64)>,
    /// The station that it is part of.
    pub station: Option<Stop>,
    /// For a station, its platforms.
    pub platforms: Vec<Stop>,
    /// Whether it is an entrance or the like, where no vehicle calls.
    pub(super) is_passage: bool,
    /// Whether it is a part of the platform that is its `station`.
    pub(super) is_boarding_area: bool,
}

/// What riders know one of the network's routes by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RouteInfo {
    /// Its id in the file. In a plain list that is its label, or else its index from 0.
    pub id: String,
    /// The name of its line.
    pub line: String,
    /// Its headsign, or else the name of its last stop.
    pub direction: String,
}

/// A network, and the names that go with its numbers.
pub struct Feed {
    pub(super) stops: Vec<StopInfo>,
    pub(super) routes: Vec<RouteInfo>,
    /// How the file was read.
    pub reading: Reading,
    pub(super) search: RideSearch,
    pub(super) by_id: HashMap<String, Stop>,
}

impl Feed {
    /// The stops, by number.
    pub fn stops(&self) -> &[StopInfo] {
        &self.stops
    }

    /// The routes, by number. Each is one pattern of stops, in one direction.
    pub fn routes(&self) -> &[RouteInfo] {
        &self.routes
    }

    /// The stops at which any route calls, in order.
    #[doc(hidden)]
    pub fn served(&self) -> &[Stop] {
        self.search.served()
    }

    /// A searcher for the network, with no limits.
    pub fn search(&self) -> RideSearch {
        fewest::Searcher::fork(&self.search)
    }

    /// The stops that `text` stands for: an id, a name, or `LAT,LON` for the nearest served stop. A station stands
    /// for its platforms, and stops of one name that changes connect are one place.
    pub fn place(&self, text: &str) -> Result<Place> {
        let text = text.trim();
        if let Some(&stop) = self.by_id.get(text) {
            return Ok(self.standing_for(stop));
        }
        let folded = |name: &str| name.to_lowercase().nfc().collect::<String>();
        let wanted = folded(text);
        let named = |matches: &dyn Fn(&StopInfo) -> bool| -> Vec<Stop> {
            self.stops
                .iter()
                .zip(0..)
                .filter(|(stop, _)| matches(stop))
                .flat_map(|(_, stop)| self.standing_for(stop))
                .collect()
        };
        let stops = Some(named(&|stop| stop.name == text))
            .filter(|stops| !stops.is_empty())
            .unwrap_or_else(|| named(&|stop| folded(&stop.name) == wanted));
        let mut places = self.connected(stops);
        if places.iter().flatten().any(|&stop| self.is_served(stop)) {
            places.retain(|place| place.iter().any(|&stop| self.is_served(stop)));
        }
        match &mut places[..] {
            [] => self
                .nearest(text)
                .map(|(stop, _)| self.standing_for(self.stops[stop as usize].station.unwrap_or(stop)))
                .ok_or_else(|| {
                    let near = did_you_mean(text, self.stops.iter().map(|stop| &*stop.name));
                    Error::bad(format!("there is no stop {}", excerpt(text)))
                        .help(near.unwrap_or_else(|| "give a stop's id, its name or LAT,LON".into()))
                }),
            [only] => Ok(std::mem::take(only)),
            several => {
                let listed: Vec<String> = several.iter().map(|place| format!("\n  {}", self.describe(place))).collect();
                Err(Error::bad(format!("{} means {} places:{}", excerpt(text), several.len(), listed.concat()))
                    .help("give one of these ids"))
            }
        }
    }

    /// If `text` is `LAT,LON` and no id: the nearest served stop, and how many metres away it is.
    pub fn nearest(&self, text: &str) -> Option<(Stop, f64)> {
        let point = two_numbers::<f64>(text).filter(|(latitude, longitude)| {
            latitude.abs() <= 90.0 && longitude.abs() <= 180.0 && !self.by_id.contains_key(text)
        })?;
        let apart = |&stop: &Stop| Some((stop, metres_between(point, self.stops[stop as usize].position?)));
        self.search.served().iter().filter_map(apart).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The stop by which a place is known: the station, where it is all of one.
    #[doc(hidden)]
    pub fn representative(&self, place: &[Stop]) -> Option<&StopInfo> {
        let first = self.stops.get(*place.first()? as usize)?;
        Some(first.station.filter(|_| place.len() > 1).map_or(first, |station| &self.stops[station as usize]))
    }

    fn is_served(&self, stop: Stop) -> bool {
        self.search.served().binary_search(&stop).is_ok()
    }

    fn standing_for(&self, stop: Stop) -> Place {
        let info = &self.stops[stop as usize];
        let stop = info.station.filter(|_| info.is_passage).unwrap_or(stop);
        let platforms = &self.stops[stop as usize].platforms;
        platforms.iter().copied().chain((platforms.is_empty() || self.is_served(stop)).then_some(stop)).collect()
    }

    /// The groups that changes, in either direction, make of some stops.
    fn connected(&self, stops: Vec<Stop>) -> Vec<Place> {
        let mut linked: HashMap<Stop, Vec<Stop>> = stops.iter().map(|&stop| (stop, Vec::new())).collect();
        for (from, to) in stops.iter().flat_map(|&from| self.search.network().changes(from).map(move |to| (from, to))) {
            if let [Some(one), Some(other)] = linked.get_disjoint_mut([&from, &to]) {
                one.push(to);
                other.push(from);
            }
        }
        let group_from = |&first: &Stop| {
            let (mut group, mut open) = (Vec::new(), vec![first]);
            while let Some(stop) = open.pop() {
                open.extend(linked.remove(&stop).inspect(|_| group.push(stop)).into_iter().flatten());
            }
            group.sort_unstable();
            group
        };
        stops.iter().map(group_from).filter(|group| !group.is_empty()).collect()
    }

    /// Enough to tell a place from others of its name: its ids, its lines and its position.
    fn describe(&self, place: &[Stop]) -> String {
        let distinct = |mut names: Vec<&str>| {
            names.sort_unstable();
            names.dedup();
            printable(&names.join(" "))
        };
        let ids = place.iter().map(|&stop| &*self.stops[self.stops[stop as usize].station.unwrap_or(stop) as usize].id);
        let calling = self
            .search
            .network()
            .routes()
            .zip(&self.routes)
            .filter(|(calls, _)| calls.iter().any(|call| place.contains(&call.stop)));
        let position = self.stops[place[0] as usize]
            .position
            .map_or_else(String::new, |(latitude, longitude)| format!(", at {latitude},{longitude}"));
        format!(
            "{} (lines {}{position})",
            distinct(ids.collect()),
            distinct(calling.map(|(_, route)| &*route.line).collect())
        )
    }
}
