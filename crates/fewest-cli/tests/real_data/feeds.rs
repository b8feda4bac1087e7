//! Rides on real feeds, against a naive search over every trip that shares no code with the product.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use serde_json::Value;

use crate::common::run;

/// A stop, and whether one may board and leave there.
type Call = (usize, bool, bool);

type Row = HashMap<String, String>;

fn table(feed: &Path, name: &str) -> Vec<Row> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(feed).unwrap()).unwrap();
    let Ok(file) = archive.by_name(name) else { return Vec::new() };
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file);
    let header = reader.headers().unwrap().clone();
    reader
        .records()
        .map(|row| header.iter().map(String::from).zip(row.unwrap().iter().map(String::from)).collect())
        .collect()
}

struct Naive {
    ids: Vec<String>,
    /// Each trip's route, and its calls: the stop, and whether one may board and leave.
    trips: Vec<(String, Vec<Call>)>,
    /// For each stop, where one change leads. That includes the stop itself.
    changes: Vec<BTreeSet<usize>>,
}

impl Naive {
    fn new(feed: &Path) -> Self {
        let cell = |row: &Row, column: &str| row.get(column).cloned().unwrap_or_default();
        let stops = table(feed, "stops.txt");
        let ids: Vec<String> = stops.iter().map(|stop| stop["stop_id"].clone()).collect();
        let index: HashMap<&String, usize> = ids.iter().zip(0..).collect();
        let routes: HashMap<String, String> =
            table(feed, "trips.txt").iter().map(|trip| (cell(trip, "trip_id"), cell(trip, "route_id"))).collect();
        let mut calls: BTreeMap<String, BTreeMap<u32, _>> = BTreeMap::new();
        for row in table(feed, "stop_times.txt") {
            let call = (index[&row["stop_id"]], cell(&row, "pickup_type") != "1", cell(&row, "drop_off_type") != "1");
            calls.entry(cell(&row, "trip_id")).or_default().insert(row["stop_sequence"].parse().unwrap(), call);
        }
        let trips =
            calls.into_iter().map(|(trip, calls)| (routes[&trip].clone(), calls.into_values().collect())).collect();

        let stations: Vec<usize> = stops
            .iter()
            .zip(0..)
            .map(|(stop, own)| index.get(&cell(stop, "parent_station")).copied().unwrap_or(own))
            .collect();
        let transfers = table(feed, "transfers.txt");
        assert!(
            transfers.iter().all(|row| ["0", "1", "2"].contains(&&*row["transfer_type"])),
            "this search knows no forbidden changes"
        );
        let listed: BTreeSet<(usize, usize)> =
            transfers.iter().map(|row| (index[&row["from_stop_id"]], index[&row["to_stop_id"]])).collect();
        let radians: Vec<[f64; 2]> = stops
            .iter()
            .map(|stop| ["stop_lat", "stop_lon"].map(|column| stop[column].parse::<f64>().unwrap().to_radians()))
            .collect();
        let is_near = |[lat, lon]: [f64; 2], [other_lat, other_lon]: [f64; 2]| {
            let haversine = || {
                ((lat - other_lat) / 2.0).sin().powi(2)
                    + lat.cos() * other_lat.cos() * ((lon - other_lon) / 2.0).sin().powi(2)
            };
            (lat - other_lat).abs() < 1e-4 && 2.0 * 6_371_000.0 * haversine().sqrt().asin() <= 200.0
        };
        let joined = |a: usize, b: usize| {
            let by_row =
                [a, stations[a]].iter().any(|&from| [b, stations[b]].iter().any(|&to| listed.contains(&(from, to))));
            stations[a] == stations[b] || by_row || is_near(radians[a], radians[b])
        };
        let changes = (0..ids.len()).map(|from| (0..ids.len()).filter(|&to| joined(from, to)).collect()).collect();
        Self { ids, trips, changes }
    }

    /// For each stop: the fewest rides, and the fewest stops passed with so many.
    fn search(&self, source: usize) -> BTreeMap<usize, (u64, usize)> {
        let mut ready: BTreeMap<usize, (u64, usize)> =
            self.changes[source].iter().map(|&stop| (stop, (0, 0))).collect();
        for rides in 1.. {
            let mut left: BTreeMap<usize, usize> = BTreeMap::new();
            for (_, calls) in &self.trips {
                let mut passed: Option<usize> = None;
                for &(stop, pickup, drop_off) in calls {
                    passed = passed.map(|passed| passed + 1);
                    if let Some(passed) = passed.filter(|_| drop_off) {
                        left.entry(stop).and_modify(|best| *best = passed.min(*best)).or_insert(passed);
                    }
                    passed = ready
                        .get(&stop)
                        .filter(|best| pickup && best.0 == rides - 1)
                        .map(|best| best.1)
                        .into_iter()
                        .chain(passed)
                        .min();
                }
            }
            if left.is_empty() {
                break;
            }
            for (to, passed) in
                left.into_iter().flat_map(|(stop, passed)| self.changes[stop].iter().map(move |&to| (to, passed)))
            {
                ready.entry(to).and_modify(|best| *best = (rides, passed).min(*best)).or_insert((rides, passed));
            }
        }
        ready
    }

    /// Follows an itinerary through the feed. Returns where it ends, its rides and the stops that it passes.
    fn replay(&self, mut at: usize, itinerary: &Value) -> (usize, (u64, usize)) {
        let stop = |id: &Value| self.ids.iter().position(|known| id == known).unwrap();
        let (legs, mut walks, mut passed) =
            (itinerary["legs"].as_array().unwrap(), itinerary["walks"].as_array().unwrap().iter().peekable(), 0);
        for done in 0..=legs.len() {
            if let Some(walk) = walks.next_if(|walk| walk["after_legs"] == done) {
                assert!(stop(&walk["from"]) == at && self.changes[at].contains(&stop(&walk["to"])), "{walk}");
                at = stop(&walk["to"]);
            }
            let Some(leg) = legs.get(done) else { break };
            let (to, length) = (stop(&leg["to"]), leg["stops"].as_u64().unwrap() as usize);
            let mut rides =
                self.trips.iter().filter(|trip| leg["route"] == trip.0).flat_map(|trip| trip.1.windows(length + 1));
            assert!(stop(&leg["from"]) == at && rides.any(|calls| (calls[0].0, calls[0].1, calls[length].0, calls[length].2) == (at, true, to, true)), "{leg}");
            (at, passed) = (to, passed + length);
        }
        assert_eq!(walks.next(), None);
        (at, (legs.len() as u64, passed))
    }
}

pub fn rides_on_feeds(data: &Path) {
    for name in ["sample-feed-1", "cairns_gtfs", "poa_eptc", "nyc_subway"] {
        let naive = Naive::new(&data.join(format!("gtfs/{name}.zip")));
        let served: Vec<usize> = naive
            .trips
            .iter()
            .flat_map(|trip| &trip.1)
            .map(|call| call.0)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        let spread = |count: usize, offset: usize| {
            (0..count).map(|step| served[(step * served.len() / count + offset) % served.len()]).collect::<Vec<_>>()
        };
        let (sources, goals) = (spread(8, 0), spread(8, served.len() / 3 + 1));
        let ask = |flags: String| run(data, &format!("rides gtfs/{name}.zip --json{flags}"), b"").json();
        let table = ask(sources
            .iter()
            .fold(" --distances --each".into(), |flags, &source| flags + " --from " + &naive.ids[source]));
        for (index, (&source, goal)) in sources.iter().zip(goals).enumerate() {
            let best = naive.search(source);
            let rides: Value =
                served.iter().map(|stop| (naive.ids[*stop].clone(), best.get(stop).map(|best| best.0))).collect();
            assert!(table["distances"][index] == rides, "{name}, from {}", naive.ids[source]);
            let itinerary = ask(format!(" --from {} --to {}", naive.ids[source], naive.ids[goal]));
            let replayed = itinerary["cost"].as_u64().map(|_| naive.replay(source, &itinerary));
            assert_eq!(replayed, best.get(&goal).map(|&best| (goal, best)), "{name}: {itinerary}");
        }
    }
    let ambiguous = run(data, "rides gtfs/nyc_subway.zip --from @- --layers", b"86 St");
    assert!(ambiguous.code == 2 && ambiguous.err.contains("means 6 places"), "{ambiguous:?}");
}
