//! Rides against the generic search over a rider's states, on seeded networks.

use fewest::prelude::*;
use fewest::transit::{Call, Network, Part, Stop};
use fewest::{Limits, search_with_costs};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A ride costs so much more than a stop, and a stop than a walk, that one sum orders trips as three would.
const RIDE: u32 = 1_000_000;
const STOP: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rider {
    Starting(Stop),
    Ready(Stop),
    Left(Stop),
    Done(Stop),
}

#[test]
fn trips_are_legal_and_as_good_as_the_generic_searchs() {
    let mut changes_made = 0;
    for seed in 0..1500 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let stops = random.random_range(1..14);
        let mut pairs = |most| {
            (0..random.random_range(0..most))
                .map(|_| (random.random_range(0..stops), random.random_range(0..stops)))
                .collect::<Vec<_>>()
        };
        let (changes, forbidden, mut network) = (pairs(9), pairs(20), Network::new(stops));
        let metres = |from: Stop, to: Stop| (from * 7 + to) % 5;
        changes.iter().for_each(|&(from, to)| network.add_change(from, to, metres(from, to)).unwrap());
        forbidden.iter().for_each(|&(from, to)| network.forbid_change(from, to).unwrap());
        for _ in 0..random.random_range(1..8) {
            let calls = (0..random.random_range(1..6)).map(|_| {
                let mut call = Call::at(random.random_range(0..stops));
                (call.pickup, call.drop_off) = (random.random_bool(0.85), random.random_bool(0.85));
                call
            });
            network.add_route(calls).unwrap();
        }
        let routes: Vec<Vec<Call>> = network.routes().map(<[Call]>::to_vec).collect();
        let moves = |&rider: &Rider| {
            let mut moves = Vec::new();
            match rider {
                Rider::Starting(from) | Rider::Left(from) => {
                    for to in (0..stops).filter(|&to| to == from || changes.contains(&(from, to))) {
                        let walk = if to == from { 0 } else { metres(from, to) + 1 };
                        moves.push((Rider::Done(to), walk));
                        moves.extend(
                            (rider == Rider::Starting(from) || !forbidden.contains(&(from, to)))
                                .then_some((Rider::Ready(to), walk)),
                        );
                    }
                }
                Rider::Ready(stop) => {
                    for onward in routes.iter().flat_map(|calls| (0..calls.len()).map(|index| &calls[index..])) {
                        let exits = onward
                            .iter()
                            .zip(0..)
                            .skip(1)
                            .filter(|(call, _)| call.drop_off && onward[0].stop == stop && onward[0].pickup);
                        moves.extend(exits.map(|(call, passed)| (Rider::Left(call.stop), RIDE + passed * STOP)));
                    }
                }
                Rider::Done(_) => {}
            }
            moves
        };
        let from = vec![random.random_range(0..stops), random.random_range(0..stops).min(1)];
        let best = search_with_costs(Rider::Starting(from[0]), moves)
            .also_from([Rider::Starting(from[1])])
            .distances()
            .unwrap();
        let effort_to = |stop| best.iter().find(|entry| entry.0 == Rider::Done(stop)).map(|entry| entry.1);

        let (mut search, from) = (network.into_search(), [from]);
        let rides: Vec<i32> =
            search.served().iter().map(|&stop| effort_to(stop).map_or(-1, |effort| (effort / RIDE) as i32)).collect();
        assert_eq!(search.distances(&from).unwrap(), rides, "seed {seed}");
        for goal in 0..stops {
            let replayed = search.trip(&from, &[vec![goal]]).unwrap().map(|trip| {
                let mut ways: Vec<(Rider, u32)> = from[0].iter().map(|&stop| (Rider::Starting(stop), 0)).collect();
                let mut go = |next: Rider, exact: Option<u32>| {
                    let steps = ways
                        .iter()
                        .flat_map(|&(at, sum)| moves(&at).into_iter().map(move |(to, cost)| (to, cost, sum)));
                    ways = steps
                        .filter(|step| step.0 == next && exact.is_none_or(|cost| cost == step.1))
                        .map(|step| (next, step.1 + step.2))
                        .collect();
                };
                let mut walk = 0;
                for part in &trip.parts {
                    match part {
                        Part::Walk { metres, .. } => {
                            (walk, changes_made) = (walk * 1000 + metres + 1, changes_made + 1)
                        }
                        Part::Ride { route, stops, .. } => {
                            assert!(
                                routes[*route]
                                    .windows(stops.len())
                                    .any(|calls| calls.iter().map(|call| &call.stop).eq(stops)),
                                "seed {seed}"
                            );
                            go(Rider::Ready(stops[0]), Some(std::mem::take(&mut walk)));
                            go(Rider::Left(stops[stops.len() - 1]), Some(RIDE + (stops.len() as u32 - 1) * STOP));
                        }
                    }
                }
                go(Rider::Done(goal), Some(walk));
                (trip.rides, ways.first().map(|way| way.1))
            });
            assert_eq!(
                replayed,
                effort_to(goal).map(|effort| (effort / RIDE, Some(effort))),
                "seed {seed}, goal {goal}"
            );
        }
        search.set_limits(Limits::new().within(1));
        assert_eq!(
            search.distances(&from).unwrap(),
            rides.iter().map(|&rides| if rides > 1 { -1 } else { rides }).collect::<Vec<_>>()
        );
    }
    assert!(changes_made > 1000);
}
