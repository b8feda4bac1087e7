//! Counts the layers of a [`Space`] that is too big for one machine's memory.
//!
//! Every process runs the same program with the same list of hosts, and its own index in that list. States are split
//! among all their threads by hash, and travel over [`timely`]. Each process gets the whole table.
//!
//! **The connections are neither authenticated nor encrypted.** Use a network that you trust.
//!
//! ```
//! use fewest::Limits;
//! use fewest::puzzle::Pancake;
//! use fewest_cluster::Cluster;
//!
//! // With two machines: Cluster::new(["10.0.0.1:2101", "10.0.0.2:2101"], index).
//! let cluster = Cluster::new(["127.0.0.1:0"], 0)?;
//! let puzzle = Pancake::new(4)?;
//! let sorted = puzzle.solved();
//! assert_eq!(cluster.layers(puzzle, &[sorted], &Limits::new())?.layers.sizes(), [1, 3, 6, 11, 3]);
//! # Ok::<(), fewest_cluster::Error>(())
//! ```

mod connect;
mod error;
mod post;
mod shard;
mod workers;

use std::time::Duration;

use fewest::{Costs, Limits, Space};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use error::Error;
pub use shard::Answer;

/// The processes that share a search, as one of them sees it.
#[derive(Clone, Debug)]
pub struct Cluster {
    hosts: Vec<String>,
    process: usize,
    patience: Duration,
    job: String,
}

impl Cluster {
    /// Process number `process`, from 0, of those that listen at `hosts` (each `HOST:PORT`).
    pub fn new(hosts: impl IntoIterator<Item = impl Into<String>>, process: usize) -> Result<Self, Error> {
        let hosts: Vec<String> = hosts.into_iter().map(Into::into).collect();
        if process >= hosts.len() {
            let count = hosts.len();
            return Err(invalid(format!("there is no process {process}: there are {count} hosts, numbered from 0")));
        }
        Ok(Self { hosts, process, patience: Duration::from_secs(120), job: String::new() })
    }

    /// How long to wait for the others to start: two minutes unless set.
    #[must_use]
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// A description of the search, which every process must give alike. Without one, they compare only their
    /// sources, their bound, and the first few thousand moves.
    #[must_use]
    pub fn job(self, description: impl Into<String>) -> Self {
        Self { job: description.into(), ..self }
    }

    /// How many states lie at each cost from `sources`. Every move must cost 1, and every state be its own place. A
    /// [symmetric](fewest::Backward::Symmetric) space keeps three layers in memory, and any other all of them.
    ///
    /// The memory limit is for this process. All processes use the least of their thread counts.
    ///
    /// If a process is lost, the others return [`Error::Connection`]. Their threads, whose names start with `timely`,
    /// end by panicking, which the panic hook prints.
    pub fn layers<S>(&self, space: S, sources: &[S::State], limits: &Limits) -> Result<Answer, Error>
    where
        S: Space<State: Serialize + DeserializeOwned> + 'static,
    {
        if space.costs() != Costs::Unit || sources.iter().any(|source| space.place(source).is_some()) {
            return Err(invalid("a cluster needs a space with Costs::Unit, in which each state is its own place"));
        }
        let fingerprint = shard::fingerprint(&space, sources, limits, &self.job);
        let links = connect::join(&self.hosts, self.process, self.patience, fingerprint, limits)?;
        let (sources, limits, threads) = (sources.to_vec(), limits.clone(), links.threads);
        let parts = workers::run(links, move |worker| shard::search(worker, threads, &space, &sources, &limits))?;
        let held = parts.iter().map(|part| part.held).sum();
        Ok(Answer { layers: parts.into_iter().next().map(|part| part.layers).unwrap_or_default(), held })
    }
}

fn invalid(why: impl Into<String>) -> Error {
    fewest::Error::Invalid(why.into()).into()
}
