//! The part that needs the `cluster` feature.

use fewest::{Search, Searcher};
use fewest_cluster::Cluster;
use fewest_io::wording::grouped;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::hosts::read_hosts;
use super::{ClusterArgs, Error, Request, Result, Status, Typed, typed};
use crate::output::Answer;
use crate::question::Question;

/// `job` holds whatever sets this puzzle apart that its first moves may not show.
pub fn answer<P>(args: &ClusterArgs, job: &str, puzzle: P, mut request: Request) -> Result<Status>
where
    P: Typed<State: Serialize + DeserializeOwned> + Clone + 'static,
{
    let (Some(hosts), Some(process)) = (&args.hosts, args.process) else { return typed::answer(puzzle, request) };
    if request.question != (Question::Layers { each: false }) {
        return Err(Error::bad("--hosts goes with --layers alone").help("other questions run on one machine"));
    }
    let hosts = request.session.open(hosts)?.into_text()?;
    let cluster = Cluster::new(read_hosts(&hosts)?, process).map_err(|error| translated(error).in_file(&hosts.name))?;
    let world = typed::TypedWorld(Search::new(puzzle.clone()));
    let (trip, limits) = (request.trip(&world)?, request.session.limits.clone());
    silence_timely();
    let found = request.session.search(|| cluster.job(job).layers(puzzle, &trip.from, &limits)).map_err(translated)?;
    let (held, reached) = (grouped(found.held), grouped(found.layers.reached()));
    request.session.note(&format!("process {process} held {held} of the {reached} states"));
    request.deliver(&world, &mut world.0.fork(), &trip, &Answer::Layers(found.layers.into()))?;
    request.session.used_kernel("cluster");
    request.session.finish();
    Ok(Status::Answered)
}

fn translated(error: fewest_cluster::Error) -> Error {
    match error {
        fewest_cluster::Error::Search(error) => error.into(),
        fewest_cluster::Error::Peer { is_limit: true, .. } => Error::limit(error),
        _ => Error::bad(error),
    }
}

/// Timely's threads panic when a connection is lost, which the error already says.
fn silence_timely() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !std::thread::current().name().is_some_and(|name| name.starts_with("timely")) {
            usual(panic);
        }
    }));
}
