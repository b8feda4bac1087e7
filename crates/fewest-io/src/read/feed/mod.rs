//! Transit networks: GTFS feeds, and plain lists of routes.

#[cfg(feature = "gtfs")]
mod gtfs;
mod options;
mod places;
mod route_lines;
mod route_list;
mod sphere;

use std::path::Path;

use fewest::Limits;
pub use options::{Date, FeedFormat, FeedOptions};
pub use places::{Feed, RouteInfo, StopInfo};

use super::input::Input;
use crate::{Error, Result, message, with_feature};

/// Reads a GTFS zip or folder, or a list of routes that can be ridden either way. `-` is standard input.
pub fn read_feed(path: impl AsRef<Path>, options: &FeedOptions, limits: &Limits) -> Result<Feed> {
    let path = path.as_ref();
    if let Some(metres) = options.walk.filter(|metres| !(*metres >= 0.0 && metres.is_finite())) {
        return Err(Error::bad(format!("`walk` must be a number of metres from 0, not {metres}")));
    }
    if path.is_dir() {
        return with_feature!("gtfs", gtfs::read(gtfs::Tables::folder(path, limits)?, options, limits))
            .map_err(|error: Error| error.in_file(&path.display().to_string()));
    }
    let mut input = Input::open(path)?.with_limits(limits).with_encoding(options.encoding);
    let (name, is_zip) =
        (input.name().to_owned(), input.extension() == "zip" || input.head()?.starts_with(b"PK\x03\x04"));
    if options.format.map_or(is_zip, |format| format == FeedFormat::Gtfs) {
        return with_feature!("gtfs", gtfs::read(gtfs::Tables::zip(input)?, options, limits))
            .map_err(|error: Error| error.in_file(&name));
    }
    if options.walk.is_some_and(|metres| metres > 0.0) || options.date.is_some() {
        return Err(Error::bad(message!("{--walk} and {--date} are for GTFS feeds, and this is a list of routes"))
            .help("drop them")
            .in_file(&name));
    }
    route_list::read(&input.into_text()?, options.format.map(|format| format == FeedFormat::Json), limits)
        .map_err(|error| error.in_file(&name))
}
