//! Stops, routes and changes.

use foldhash::HashSet;

use crate::Result;
use crate::search::error::invalid;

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
    pub(super) routes: Vec<Vec<Call>>,
    /// For each stop: the routes that call, each with the index of that call.
    pub(super) calls: Vec<Vec<(u32, u32)>>,
    /// For each stop: where a change leads, and how many metres away.
    pub(super) changes: Vec<Vec<(Stop, u32)>>,
    pub(super) forbidden: HashSet<(Stop, Stop)>,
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

    pub(super) fn check(&self, stops: impl IntoIterator<Item = Stop>) -> Result<()> {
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
}
