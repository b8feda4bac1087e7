//! `fewest rides`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use fewest::Searcher;
use fewest::transit::{Place, RideSearch};
use fewest_io::forms::Names;
use fewest_io::read::{Date, Feed, FeedFormat, FeedOptions, read_feed};
use fewest_io::request::{Answer, Question, Request};
use fewest_io::write::geojson;
use fewest_io::{Error, Result};

use crate::args::{CommonArgs, QuestionArgs};
use crate::job::Job;
use crate::output::outputs::Format;
use crate::session::Status;
use crate::world::{Outcome, World};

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
    if matches!(args.question.question()?, Question::Count | Question::All) {
        return Err(Error::bad("rides are not counted or listed")
            .help("ask for one trip, or for --distances, --layers, --at or --pairs"));
    }
    let job = Job::new(&args.question, &args.common, &[Format::Json, Format::Csv, Format::Npy, Format::Geojson])?;
    let mut options = FeedOptions::default();
    (options.format, options.walk, options.date) = (args.format, args.walk, args.date);
    options.encoding = job.session.encoding;
    job.session.claim(&args.feed)?;
    let feed = read_feed(&args.feed, &options, &job.session.limits)?;
    job.session.report(&args.feed.display().to_string(), &feed.reading);
    if job.outputs.has_drawings() && feed.stops().iter().all(|stop| stop.position.is_none()) {
        return Err(Error::bad("these stops have no positions to put in GeoJSON").help("write .json or .csv"));
    }
    for text in job.args.from.iter().chain(&job.args.to) {
        if let Some((stop, metres)) = feed.nearest(text) {
            let name = &feed.stops()[stop as usize].name;
            job.session.note(&format!("the nearest stop to {text} is {name}, {metres:.0} m away"));
        }
    }
    job.answer(&feed, feed.search())
}

impl World for Feed {
    type Search = RideSearch;

    fn place(&self, text: &str, _is_source: bool) -> Result<Place> {
        self.place(text)
    }

    fn everywhere(&self, _: &RideSearch) -> Result<Vec<Place>> {
        Ok(self.served().iter().map(|&stop| vec![stop]).collect())
    }

    fn review(&self, request: &Request<Place>) -> Result<Vec<String>> {
        let is_unserved = |place: &&Place| !place.iter().any(|stop| self.served().binary_search(stop).is_ok());
        let note = |place| format!("no trip calls at {}, so only a change leads there", self.name(place));
        Ok(request.from.iter().chain(&request.to).filter(is_unserved).take(3).map(note).collect())
    }

    fn field_shape(&self) -> Vec<usize> {
        vec![self.served().len()]
    }

    fn draw(&self, outcome: &Outcome<Self>, _: Format, out: &mut dyn Write) -> Result<()> {
        let only = match outcome.answer {
            Answer::Trip(trip) => return Ok(geojson::itinerary(out, &self.itinerary(trip.as_ref()))?),
            Answer::Layer(layer) => Some(i64::from(layer.cost)),
            _ => None,
        };
        let costs = outcome.search.fork().distances(&outcome.request.from)?;
        let stops = self.served().iter().map(|&stop| &self.stops()[stop as usize]).zip(costs);
        Ok(geojson::stops(out, stops.filter(|&(_, cost)| only.is_none_or(|only| only == i64::from(cost))))?)
    }
}
