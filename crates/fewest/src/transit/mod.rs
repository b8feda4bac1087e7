//! The fewest vehicles between two stops. Times play no part.
//!
//! A ride boards a route and leaves it at a later stop. Before, between and after rides there may be one free change,
//! and never a chain of them.
//!
//! ```
//! use fewest::transit::{Call, Network, Part};
//!
//! let mut network = Network::new(5);
//! network.add_route([0, 1, 2].map(Call::at))?;
//! network.add_route([3, 4].map(Call::at))?;
//! network.add_change(1, 3, 80)?;
//!
//! let trip = network.into_search().trip(&[vec![0]], &[vec![4]])?.expect("the routes pass close by");
//! assert_eq!(trip.rides, 2);
//! assert!(matches!(trip.parts[1], Part::Walk { from: 1, to: 3, metres: 80, .. }));
//! # Ok::<(), fewest::Error>(())
//! ```

mod rounds;
mod search;

use foldhash::HashSet;
pub use search::RideSearch;

use crate::search::error::invalid;
use crate::{Cost, Result};

/// A stop, numbered from 0.
pub type Stop = u32;

/// Stops that stand for one place, such as the platforms of a station.
pub type Place = Vec<Stop>;

/// A route's call at a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Call {
    /// The stop.
    pub stop: Stop,
    /// Whether one may board here.
    pub pickup: bool,
    /// Whether one may leave here.
    pub drop_off: bool,
}

impl Call {
    /// A call where one may board and leave.
    pub fn at(stop: Stop) -> Self {
        Self { stop, pickup: true, drop_off: true }
    }
}

/// Stops, the routes that call at them, and the changes between them.
#[derive(Clone, Debug)]
pub struct Network {
    routes: Vec<Vec<Call>>,
    /// For each stop: the routes that call, each with the index of that call.
    calls: Vec<Vec<(u32, u32)>>,
    /// For each stop: where a change leads, and how many metres away.
    changes: Vec<Vec<(Stop, u32)>>,
    forbidden: HashSet<(Stop, Stop)>,
}

impl Network {
    /// A network of this many stops, with no routes yet.
    pub fn new(stops: u32) -> Self {
        let stops = stops as usize;
        Self {
            routes: Vec::new(),
            calls: vec![Vec::new(); stops],
            changes: vec![Vec::new(); stops],
            forbidden: HashSet::default(),
        }
    }

    fn check(&self, stops: impl IntoIterator<Item = Stop>) -> Result<()> {
        match stops.into_iter().find(|&stop| stop as usize >= self.calls.len()) {
            Some(stop) => invalid!("there is no stop {stop}: the network has {}, numbered from 0", self.calls.len()),
            None => Ok(()),
        }
    }

    /// Adds a route that runs one way through these calls, and returns its number. They count from 0.
    pub fn add_route(&mut self, calls: impl IntoIterator<Item = Call>) -> Result<usize> {
        let (route, calls) = (self.routes.len(), calls.into_iter().collect::<Vec<_>>());
        self.check(calls.iter().map(|call| call.stop))?;
        calls.iter().zip(0..).for_each(|(call, index)| self.calls[call.stop as usize].push((route as u32, index)));
        self.routes.push(calls);
        Ok(route)
    }

    /// Allows a change from one stop to another, in that direction. Staying at a stop is always one.
    pub fn add_change(&mut self, from: Stop, to: Stop, metres: u32) -> Result<()> {
        self.check([from, to])?;
        self.changes[from as usize].extend((from != to).then_some((to, metres)));
        Ok(())
    }

    /// Forbids leaving one vehicle at `from` and boarding the next at `to`, which may be the same stop. The change
    /// is still allowed before the first ride and after the last.
    pub fn forbid_change(&mut self, from: Stop, to: Stop) -> Result<()> {
        self.check([from, to]).map(|()| _ = self.forbidden.insert((from, to)))
    }

    /// The calls of each route.
    pub fn routes(&self) -> impl ExactSizeIterator<Item = &[Call]> {
        self.routes.iter().map(Vec::as_slice)
    }

    /// The other stops that one change leads to.
    pub fn changes(&self, from: Stop) -> impl Iterator<Item = Stop> {
        self.changes.get(from as usize).into_iter().flatten().map(|change| change.0)
    }

    /// The stops at which any route calls, in order. Distances and layers are about these.
    pub fn served(&self) -> impl Iterator<Item = Stop> {
        (0..self.calls.len() as Stop).filter(|&stop| !self.calls[stop as usize].is_empty())
    }

    /// A searcher for this network, with no limits.
    pub fn into_search(self) -> RideSearch {
        RideSearch::new(self)
    }
}

/// A way with the fewest rides. Among those it passes the fewest stops, and then walks the least.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trip {
    /// The number of rides.
    pub rides: Cost,
    /// The rides and the changes, in order. Staying at a stop is not listed.
    pub parts: Vec<Part>,
}

/// One part of a [`Trip`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// A ride.
    #[non_exhaustive]
    Ride {
        /// The route's number.
        route: usize,
        /// Every stop from boarding to leaving.
        stops: Vec<Stop>,
    },
    /// A change from one stop to another.
    #[non_exhaustive]
    Walk {
        /// Where it starts.
        from: Stop,
        /// Where it ends.
        to: Stop,
        /// Its length.
        metres: u32,
    },
}
