//! The searcher for rides.

use std::sync::Arc;

use super::rounds::Rounds;
use super::{Network, Place, Stop, Trip};
use crate::search::searcher::{limits_field, sealed::Sealed};
use crate::{At, Cost, Layer, Layers, Limits, Result, Searcher, UNREACHED};

/// Answers questions about one network, where a cost is a number of rides. Make it with [`Network::into_search`]. Its
/// distances have an entry for each of the [`served`](Self::served) stops, with [`UNREACHED`] where nothing arrives.
pub struct RideSearch {
    network: Arc<Network>,
    served: Arc<[Stop]>,
    limits: Limits,
    rounds: Rounds,
}

impl RideSearch {
    pub(super) fn new(network: Network) -> Self {
        Self {
            served: network.served().collect(),
            network: Arc::new(network),
            limits: Limits::new(),
            rounds: Rounds::default(),
        }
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

impl Sealed for RideSearch {}

impl Searcher for RideSearch {
    type Place = Place;
    type Distances = Vec<i32>;

    limits_field!();

    fn fork(&self) -> Self {
        Self {
            network: Arc::clone(&self.network),
            served: Arc::clone(&self.served),
            limits: self.limits.clone(),
            rounds: Rounds::default(),
        }
    }

    fn kernel(&self) -> &'static str {
        "rounds"
    }

    fn cost(&mut self, from: &[Place], to: &[Place]) -> Result<Option<Cost>> {
        Ok(self.trip(from, to)?.map(|trip| trip.rides))
    }

    fn distances(&mut self, from: &[Place]) -> Result<Vec<i32>> {
        self.run(from, &[])?;
        Ok(self.served.iter().map(|&stop| self.rounds.rides_to(stop).map_or(UNREACHED, |rides| rides as i32)).collect())
    }

    fn layers(&mut self, from: &[Place]) -> Result<Layers> {
        let counted: Vec<&Stop> =
            from.iter().flatten().filter(|stop| self.served.binary_search(stop).is_ok()).collect();
        Layers::of_field(&self.distances(from)?, &counted)
    }

    fn at(&mut self, from: &[Place], at: At) -> Result<Layer<Place>> {
        Ok(Layer::of_field(&self.distances(from)?, at, |index| vec![self.served[index]]))
    }
}
