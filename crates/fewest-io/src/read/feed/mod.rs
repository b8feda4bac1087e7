//! Transit networks: GTFS feeds, and plain lists of routes.

mod calendar;
mod changes;
mod gtfs;
mod places;
mod route_lines;
mod route_list;
mod tables;

use std::path::Path;

pub use calendar::Date;
use fewest::Limits;
use fewest::transit::{RideSearch, Stop};
use foldhash::HashMap;

use super::{Input, Reading};
use crate::{Error, Result, message};

/// The formats of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum FeedFormat {
    /// A GTFS zip or folder
    #[cfg_attr(feature = "clap", value(alias = "zip"))]
    Gtfs,
    /// One route on each line
    #[cfg_attr(feature = "clap", value(aliases = ["routes", "csv", "txt"]))]
    Text,
    /// A JSON list of routes
    Json,
}

/// How to read a network. Start from the default, and set what you need.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FeedOptions {
    /// The format, where the guess is wrong.
    pub format: Option<FeedFormat>,
    /// How many metres a change on foot may cover in a GTFS feed: 200 unless set, and 0 for none.
    pub walk: Option<f64>,
    /// Keeps only the trips of a GTFS feed that run on this day.
    pub date: Option<Date>,
}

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
    is_passage: bool,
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
    stops: Vec<StopInfo>,
    routes: Vec<RouteInfo>,
    /// How the file was read.
    pub reading: Reading,
    search: RideSearch,
    by_id: HashMap<String, Stop>,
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

/// Reads a GTFS zip or folder, or a list of routes that can be ridden either way. `-` is standard input.
pub fn read_feed(path: impl AsRef<Path>, options: &FeedOptions, limits: &Limits) -> Result<Feed> {
    let path = path.as_ref();
    if let Some(metres) = options.walk.filter(|metres| !(*metres >= 0.0 && metres.is_finite())) {
        return Err(Error::bad(format!("`walk` must be a number of metres from 0, not {metres}")));
    }
    if path.is_dir() {
        return gtfs::read(tables::Tables::folder(path, limits)?, options, limits);
    }
    let mut input = Input::open(path)?.with_limits(limits);
    let (name, is_zip) =
        (input.name().to_owned(), input.extension() == "zip" || input.head()?.starts_with(b"PK\x03\x04"));
    if options.format.map_or(is_zip, |format| format == FeedFormat::Gtfs) {
        return gtfs::read(tables::Tables::zip(input)?, options, limits);
    }
    if options.walk.is_some_and(|metres| metres > 0.0) || options.date.is_some() {
        return Err(Error::bad(message!("{--walk} and {--date} are for GTFS feeds, and this is a list of routes"))
            .help("drop them")
            .in_file(&name));
    }
    route_list::read(&input.into_text()?, options.format.map(|format| format == FeedFormat::Json), limits)
        .map_err(|error| error.in_file(&name))
}
