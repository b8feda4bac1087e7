//! A network, and what riders know its stops and routes by.

use fewest::transit::{RideSearch, Stop};
use foldhash::HashMap;

use crate::read::reading::Reading;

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

    /// A searcher for the network, with no limits.
    pub fn search(&self) -> RideSearch {
        fewest::Searcher::fork(&self.search)
    }
}
