//! `fewest rides`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use fewest::transit::{Place, RideSearch, Stop};
use fewest::{Limits, Searcher};
use fewest_io::forms::{Distances, Itinerary, Name};
use fewest_io::read::{Date, Feed, FeedFormat, FeedOptions, read_feed};
use fewest_io::write::geojson;
use fewest_io::{Error, Result};

use super::{Trip, World};
use crate::Status;
use crate::args::{CommonArgs, QuestionArgs};
use crate::ask::Request;
use crate::output::{Answer, Format};

#[derive(Args)]
#[command(mut_arg("count", |flag| flag.hide(true)), mut_arg("all", |flag| flag.hide(true)), mut_arg("limit", |flag| flag.hide(true)))]
#[command(after_help = "\
A place is a stop's id, its name, or LAT,LON for the nearest stop. A cost is a number of rides. Times are ignored.

Examples:
  fewest rides subway.zip --from 'Astor Pl' --to 'Coney Island - Stillwell Av' --out trip.geojson
  fewest rides routes.txt --from Harbour --layers")]
pub struct RidesArgs {
    /// A GTFS zip or folder, or a list of routes: JSON, or one on each line
    feed: PathBuf,
    #[command(flatten)]
    question: QuestionArgs,
    /// The farthest walk between two stops; 0 for none [default: 200]
    #[arg(long, value_name = "METRES", help_heading = "Reading the feed", allow_negative_numbers = true)]
    walk: Option<f64>,
    /// Keep only the trips that run on this day
    #[arg(long, value_name = "YYYY-MM-DD", help_heading = "Reading the feed")]
    date: Option<Date>,
    /// The feed's format, where the guess is wrong
    #[arg(long, hide_possible_values = true, value_name = "gtfs|text|json", help_heading = "Reading the feed")]
    format: Option<FeedFormat>,
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &RidesArgs) -> Result<Status> {
    if args.question.count || args.question.all {
        return Err(Error::bad("rides are not counted or listed")
            .help("ask for one trip, or for --distances, --layers, --at or --pairs"));
    }
    let request =
        Request::new(&args.question, &args.common, &[Format::Json, Format::Csv, Format::Npy, Format::Geojson])?;
    let mut options = FeedOptions::default();
    (options.format, options.walk, options.date) = (args.format, args.walk, args.date);
    request.session.claim(&args.feed)?;
    let feed = read_feed(&args.feed, &options, &request.session.limits)?;
    request.session.report(&args.feed.display().to_string(), &feed.reading);
    if request.outputs.has_drawings() && feed.stops().iter().all(|stop| stop.position.is_none()) {
        return Err(Error::bad("these stops have no positions to put in GeoJSON").help("write .json or .csv"));
    }
    for text in request.from.iter().chain(&request.to) {
        if let Some((stop, metres)) = feed.nearest(text) {
            request.session.note(&format!(
                "the nearest stop to {text} is {}, {metres:.0} m away",
                feed.stops()[stop as usize].name
            ));
        }
    }
    let search = feed.search();
    request.answer(&Rides { served: search.served().to_vec(), feed }, search)
}

struct Rides {
    feed: Feed,
    served: Vec<Stop>,
}

impl World for Rides {
    type Search = RideSearch;

    fn place(&self, text: &str, _is_source: bool) -> Result<Place> {
        self.feed.place(text)
    }

    fn name(&self, place: &Place) -> Name {
        Name::Text(self.feed.representative(place).map_or_else(String::new, |stop| stop.id.clone()))
    }

    fn everywhere(&self, _: &Limits) -> Result<Vec<Place>> {
        Ok(self.served.iter().map(|&stop| vec![stop]).collect())
    }

    fn review(&self, trip: &Trip<Place>) -> Result<Vec<String>> {
        let is_unserved = |place: &&Place| !place.iter().any(|stop| self.served.binary_search(stop).is_ok());
        let note = |place| format!("no trip calls at {}, so only a change leads there", self.name(place));
        Ok(trip.from.iter().chain(&trip.to).filter(is_unserved).take(3).map(note).collect())
    }

    fn view<'a>(&'a self, costs: &'a Vec<i32>) -> Distances<'a> {
        Distances::Named {
            name: Box::new(|index| self.feed.stops()[self.served[index] as usize].id.as_str().into()),
            costs: costs.into(),
        }
    }

    fn field_shape(&self, _: &RideSearch) -> Option<Vec<usize>> {
        Some(vec![self.served.len()])
    }

    fn find_paths(&self, search: &mut RideSearch, trip: &Trip<Place>, request: &mut Request) -> Result<Status> {
        let found = request.session.search(|| search.trip(&trip.from, &trip.to))?;
        let answer = Answer::Itinerary(Itinerary::new(&self.feed, found.as_ref()));
        request.deliver(self, search, trip, &answer).map(|()| Status::found(found.is_some()))
    }

    fn draw(
        &self,
        search: &mut RideSearch,
        trip: &Trip<Place>,
        answer: &Answer,
        _: Format,
        out: &mut dyn Write,
    ) -> Result<()> {
        let only = match answer {
            Answer::Itinerary(itinerary) => return Ok(geojson::itinerary(out, itinerary)?),
            Answer::Layer(layer) => Some(i64::from(layer.cost)),
            _ => None,
        };
        let stops =
            self.served.iter().map(|&stop| &self.feed.stops()[stop as usize]).zip(search.distances(&trip.from)?);
        Ok(geojson::stops(out, stops.filter(|&(_, cost)| only.is_none_or(|only| only == i64::from(cost))))?)
    }
}
