//! `--hosts` and `--process`: the layers of a puzzle, on several machines.

mod hosts;

use std::path::Path;

use fewest::Search;
use fewest_cluster::Cluster;
use fewest_io::request::{Answer, Question};
use fewest_io::wording::grouped;
use fewest_io::{Error, Result};
use hosts::read_hosts;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::Job;
use crate::session::Status;
use crate::typed::{Typed, TypedWorld};

/// `mark` holds whatever sets this puzzle apart that its first moves may not show.
pub fn answer<P>(hosts: &Path, process: usize, mark: &str, puzzle: P, mut job: Job) -> Result<Status>
where
    P: Typed<State: Serialize + DeserializeOwned> + Clone + 'static,
{
    if job.question != Question::Layers {
        return Err(Error::bad("--hosts goes with --layers alone").help("other questions run on one machine"));
    }
    let hosts = job.session.open(hosts)?.into_text()?;
    let cluster = Cluster::new(read_hosts(&hosts)?, process).map_err(|error| translated(error).in_file(&hosts.name))?;
    let world = TypedWorld(Search::new(puzzle.clone()));
    let (request, limits) = (job.request(&world, &world.0)?, job.session.limits.clone());
    silence_timely();
    let found = job.session.search(|| cluster.job(mark).layers(puzzle, &request.from, &limits)).map_err(translated)?;
    let (held, reached) = (grouped(found.held), grouped(found.layers.reached()));
    job.session.note(&format!("process {process} held {held} of the {reached} states"));
    job.deliver(&world, &world.0, &request, Answer::Layers(found.layers, None))?;
    job.session.kernel = "cluster";
    job.session.finish();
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
