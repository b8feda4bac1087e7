//! A round for each ride, in which each route is scanned once (as in RAPTOR: Delling, Pajor and Werneck, 2012).
//!
//! "Left a vehicle here" and "ready to board here" are kept apart, since changes do not chain. A route that was
//! boarded in an earlier round has already been ridden to its end, so it is scanned only up to that point, and a whole
//! search is linear in the size of the network.

use super::{Network, Stop};
use crate::{Cost, Limits, Result};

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

/// What a way has taken, in the order in which it is compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    rides: Cost,
    stops: u64,
    /// A change counts a metre more than it is long, so that staying beats one of no length.
    walking: u64,
}

#[derive(Clone, Copy)]
struct Ride {
    effort: Effort,
    route: u32,
    boarded: u32,
    left: u32,
}

#[derive(Clone, Copy)]
struct Change {
    effort: Effort,
    from: Stop,
    metres: u32,
}

#[derive(Default)]
pub(super) struct Rounds {
    /// For each stop: the best ride that ends there, the best change after which one may board there, and the best
    /// change with which a trip may end there.
    left: Vec<Option<Ride>>,
    ready: Vec<Option<Change>>,
    reached: Vec<Option<Change>>,
    /// For each route: the earliest call at which it has been boarded, and at which it can be in this round.
    boarded: Vec<u32>,
    boardable: Vec<u32>,
}

/// Keeps the better change, and returns whether it is the first.
fn improve(best: &mut Option<Change>, change: Change) -> bool {
    let first = best.is_none();
    *best = best.filter(|best| best.effort <= change.effort).or(Some(change));
    first
}

impl Rounds {
    /// Searches until a round reaches one of `goals`, or nothing new.
    pub fn run(&mut self, network: &Network, sources: &[Stop], goals: &[Stop], limits: &Limits) -> Result<()> {
        let (stops, routes) = (network.calls.len(), network.routes.len());
        let bytes = stops * (size_of::<Option<Ride>>() + 2 * size_of::<Option<Change>>()) + routes * 8;
        limits.afford(bytes)?;
        refill(&mut self.left, stops, None);
        refill(&mut self.ready, stops, None);
        refill(&mut self.reached, stops, None);
        refill(&mut self.boarded, routes, u32::MAX);
        refill(&mut self.boardable, routes, u32::MAX);
        let mut is_goal = vec![false; stops];
        goals.iter().for_each(|&goal| is_goal[goal as usize] = true);
        let (mut alighted, mut newly_ready, mut due) = (sources.to_vec(), Vec::new(), Vec::new());
        for rides in 0.. {
            limits.check(bytes, alighted.len(), rides)?;
            let mut at_goal = false;
            for from in alighted.drain(..) {
                let before =
                    self.left[from as usize].map_or(Effort { rides: 0, stops: 0, walking: 0 }, |ride| ride.effort);
                for &(to, metres) in [(from, 0)].iter().chain(&network.changes[from as usize]) {
                    let effort =
                        Effort { walking: before.walking + u64::from(metres) + u64::from(to != from), ..before };
                    let change = Change { effort, from, metres };
                    improve(&mut self.reached[to as usize], change);
                    at_goal |= is_goal[to as usize];
                    if (rides == 0 || !network.forbidden.contains(&(from, to)))
                        && improve(&mut self.ready[to as usize], change)
                    {
                        newly_ready.push(to);
                    }
                }
            }
            if at_goal || newly_ready.is_empty() || rides == limits.within {
                break;
            }
            for &(route, index) in newly_ready.drain(..).flat_map(|stop| &network.calls[stop as usize]) {
                let (boarded, boardable) = (self.boarded[route as usize], &mut self.boardable[route as usize]);
                if index < *boardable && network.routes[route as usize][index as usize].pickup {
                    due.extend((*boardable == boarded).then_some(route));
                    *boardable = index;
                }
            }
            due.drain(..).for_each(|route| self.ride(network, route, &mut alighted));
        }
        Ok(())
    }

    /// Rides a route from where it can now be boarded to where it was boarded before.
    fn ride(&mut self, network: &Network, route: u32, alighted: &mut Vec<Stop>) {
        let first = self.boardable[route as usize];
        let last = std::mem::replace(&mut self.boarded[route as usize], first);
        let mut aboard: Option<Ride> = None;
        for (call, index) in network.routes[route as usize][first as usize..].iter().zip(first..=last) {
            if let Some(ride) = &mut aboard {
                (ride.effort.stops, ride.left) = (ride.effort.stops + 1, index);
                let best = &mut self.left[call.stop as usize];
                if call.drop_off && best.is_none_or(|best| ride.effort < best.effort) {
                    alighted.extend(best.replace(*ride).is_none().then_some(call.stop));
                }
            }
            if let Some(change) = self.ready[call.stop as usize].filter(|_| call.pickup) {
                let effort = Effort { rides: change.effort.rides + 1, ..change.effort };
                aboard = aboard.filter(|ride| ride.effort <= effort).or(Some(Ride {
                    effort,
                    route,
                    boarded: index,
                    left: index,
                }));
            }
        }
    }

    pub fn rides_to(&self, stop: Stop) -> Option<Cost> {
        self.reached[stop as usize].map(|change| change.effort.rides)
    }

    pub fn trip(&self, network: &Network, goals: &[Stop]) -> Option<Trip> {
        let ends = goals.iter().filter_map(|&goal| Some((goal, self.reached[goal as usize]?)));
        let (mut to, mut change) = ends.min_by_key(|(_, change)| change.effort)?;
        let mut trip = Trip { rides: change.effort.rides, parts: Vec::new() };
        loop {
            trip.parts.extend((change.from != to).then_some(Part::Walk {
                from: change.from,
                to,
                metres: change.metres,
            }));
            if change.effort.rides == 0 {
                trip.parts.reverse();
                return Some(trip);
            }
            let Ride { route, boarded, left, .. } = self.left[change.from as usize]?;
            let stops: Vec<Stop> =
                network.routes[route as usize][boarded as usize..=left as usize].iter().map(|call| call.stop).collect();
            (to, change) = (stops[0], self.ready[stops[0] as usize]?);
            trip.parts.push(Part::Ride { route: route as usize, stops });
        }
    }
}

fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}
