//! The searcher for rides.

use std::sync::Arc;

use super::rounds::Rounds;
use super::{Network, Place, Stop, Trip};
use crate::search::batch::Worker;
use crate::search::by_index::{self, ByIndex};
use crate::search::searcher::worker;
use crate::{At, Cost, Layer, Layers, Limits, Result, Searcher, UNREACHED};

/// Answers questions about one network, where a cost is a number of rides. Make it with [`Network::into_search`]. Its
/// distances have an entry for each of the [`served`](Self::served) stops, with [`UNREACHED`] where nothing arrives.
pub struct RideSearch {
    network: Arc<Network>,
    served: Arc<[Stop]>,
    limits: Limits,
    rounds: Rounds,
    spare: Vec<i32>,
}

impl Network {
    /// A searcher for this network, with no limits.
    pub fn into_search(self) -> RideSearch {
        RideSearch::new(self.served().collect(), Arc::new(self))
    }
}

impl RideSearch {
    fn new(served: Arc<[Stop]>, network: Arc<Network>) -> Self {
        Self { network, served, limits: Limits::new(), rounds: Rounds::default(), spare: Vec::new() }
    }

    /// The network that is searched.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The stops at which any route calls, in order.
    pub fn served(&self) -> &[Stop] {
        &self.served
    }

    /// A way with the fewest rides, or `None` if there is none.
    pub fn trip(&mut self, from: &[Place], to: &[Place]) -> Result<Option<Trip>> {
        let goals = to.concat();
        self.run(from, &goals).map(|()| self.rounds.trip(&self.network, &goals))
    }

    fn run(&mut self, from: &[Place], goals: &[Stop]) -> Result<()> {
        let sources = from.concat();
        self.network.check(sources.iter().chain(goals).copied())?;
        self.rounds.run(&self.network, &sources, goals, &self.limits)
    }
}

impl Worker for RideSearch {
    worker!(|this| Self::new(Arc::clone(&this.served), Arc::clone(&this.network)));
}

impl ByIndex for RideSearch {
    fn place_count(&self) -> usize {
        self.served.len()
    }

    fn place(&self, index: usize) -> Place {
        vec![self.served[index]]
    }

    fn settle(&mut self, from: &[Place], out: &mut [i32]) -> Result<()> {
        self.run(from, &[])?;
        for (entry, &stop) in out.iter_mut().zip(&*self.served) {
            *entry = self.rounds.rides_to(stop).map_or(UNREACHED, |rides| rides as i32);
        }
        Ok(())
    }

    fn spare(&mut self) -> &mut Vec<i32> {
        &mut self.spare
    }
}

impl Searcher for RideSearch {
    type Place = Place;
    type Distances = Vec<i32>;

    fn kernel(&self) -> &'static str {
        "rounds"
    }

    fn cost(&mut self, from: &[Place], to: &[Place]) -> Result<Option<Cost>> {
        Ok(self.trip(from, to)?.map(|trip| trip.rides))
    }

    fn distances(&mut self, from: &[Place]) -> Result<Vec<i32>> {
        by_index::distances(self, from)
    }

    fn layers(&mut self, from: &[Place]) -> Result<Layers> {
        let served = Arc::clone(&self.served);
        by_index::layers(self, from, from.iter().flatten().filter(|stop| served.binary_search(stop).is_ok()))
    }

    fn at(&mut self, from: &[Place], at: At) -> Result<Layer<Place>> {
        by_index::at(self, from, at)
    }
}
