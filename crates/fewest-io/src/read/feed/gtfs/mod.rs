//! GTFS: the stops, and the trips reduced to their distinct patterns of stops.

mod calendar;
mod changes;
mod pathways;
mod tables;

use fewest::Limits;
use fewest::transit::{Call, Network, Stop};
use foldhash::{HashMap, HashSet};
pub(super) use tables::Tables;
use tables::code;

use super::options::FeedOptions;
use super::places::{Feed, RouteInfo, StopInfo};
use crate::read::input::too_big;
use crate::read::reading::Reading;
use crate::wording::{counted, excerpt};
use crate::{Error, Notes, Result};

const DEFAULT_WALK: f64 = 200.0;
/// About what a stop, a route or a trip takes besides its text.
const ROW_BYTES: usize = 300;

fn repeated(column: &str, id: &str) -> Error {
    Error::bad(format!("{column} {} comes twice, with other values", excerpt(id))).help("remove one of the rows")
}

/// Counts what is held, and stops a feed that would not fit.
struct Budget<'a>(&'a Limits, usize);

impl Budget<'_> {
    fn take(&mut self, bytes: usize, texts: &[&str]) -> Result<()> {
        self.1 += bytes + 2 * texts.iter().map(|text| text.len()).sum::<usize>();
        self.0.afford(self.1).map_err(|error| too_big(&error))
    }
}

struct ListedTrip {
    route: RouteInfo,
    runs: bool,
    /// Each call's `stop_sequence` and line, and the call.
    calls: Vec<(u32, u32, Call)>,
}

pub(super) fn read(mut tables: Tables, options: &FeedOptions, limits: &Limits) -> Result<Feed> {
    tables.encoding = options.encoding;
    let (mut notes, mut budget) = (Notes::default(), Budget(limits, 0));
    let (stops, by_id) = read_stops(&mut tables, &mut budget, &mut notes)?;
    let services = options.date.map(|day| calendar::services_on(day, &mut tables)).transpose()?;
    let (mut trips, trip_ids) = read_trips(&mut tables, services.as_ref(), &mut notes, &mut budget)?;
    read_calls(&mut tables, (&mut trips, &trip_ids), &by_id, &mut notes, &mut budget)?;

    let (mut network, mut routes, mut patterns) = (Network::new(stops.len() as u32), Vec::new(), HashSet::default());
    let running = trips.iter().filter(|trip| !trip.calls.is_empty()).count();
    for ListedTrip { mut route, mut calls, .. } in trips {
        calls.sort_by_key(|call| call.0);
        calls.dedup_by_key(|call| (call.0, call.2));
        if let Some(two) = calls.windows(2).find(|two| two[0].0 == two[1].0) {
            return Err(repeated("this trip's stop_sequence", &two[1].0.to_string())
                .on_line(two[1].1 as usize)
                .in_file(&tables.path("stop_times.txt")));
        }
        let calls: Vec<Call> = calls.into_iter().map(|call| call.2).collect();
        let Some(last) = calls.last() else { continue };
        if route.direction.is_empty() {
            route.direction = stops[last.stop as usize].name.clone();
        }
        if patterns.insert((route.id.clone(), calls.clone())) {
            network.add_route(calls)?;
            routes.push(route);
        }
    }
    let walk = options.walk.unwrap_or(DEFAULT_WALK);
    changes::add(&mut network, &mut tables, (&stops, &by_id), walk, limits, &mut notes)?;
    let search = network.into_search();
    let day = options.date.map_or_else(|| "on any day".into(), |day| format!("on {day}"));
    let [served, trips] = [counted(search.served().len(), "stop"), counted(running, "trip")];
    let summary = format!("a GTFS feed, {served} served by {trips} {day}, walks of up to {walk} m; times are ignored");
    Ok(Feed { stops, routes, reading: Reading::new(summary, notes), search, by_id })
}

/// The rows of a table that are left out for one reason.
#[derive(Default)]
struct LeftOut {
    rows: usize,
    /// The line of the first, and the id at fault there.
    first: Option<(usize, String)>,
}

impl LeftOut {
    fn add(&mut self, line: usize, id: &str) {
        self.rows += 1;
        self.first.get_or_insert_with(|| (line, excerpt(id)));
    }

    fn note(&self, why: &str) -> Option<String> {
        let ((line, id), rows) = (self.first.as_ref()?, counted(self.rows, "row"));
        Some(format!("left out {rows} of stop_times.txt whose {why}, such as {id} on line {line}"))
    }
}

fn read_calls(
    tables: &mut Tables,
    (trips, trip_ids): (&mut [ListedTrip], &HashMap<String, usize>),
    stop_ids: &HashMap<String, Stop>,
    notes: &mut Notes,
    budget: &mut Budget,
) -> Result<()> {
    let (mut stopless, mut kept, mut last_trip) = (0, 0, (String::new(), None));
    let (mut unknown_trips, mut unknown_stops) = (LeftOut::default(), LeftOut::default());
    let columns = ["trip_id", "stop_id", "stop_sequence", "pickup_type?", "drop_off_type?"];
    tables.read("stop_times.txt", columns, |[trip_id, stop_id, sequence, pickup, drop_off], line| {
        // The rows of a trip usually stand together.
        if last_trip.0 != trip_id || last_trip.1.is_none() {
            last_trip = (trip_id.to_owned(), trip_ids.get(trip_id).copied());
        }
        let sequence =
            code("stop_sequence", if sequence.is_empty() { "blank" } else { sequence }, 0..=u32::MAX.into())?;
        match (last_trip.1.map(|trip| &mut trips[trip]), stop_ids.get(stop_id)) {
            (None, _) => unknown_trips.add(line, trip_id),
            (_, None) if stop_id.is_empty() => stopless += 1,
            (_, None) => unknown_stops.add(line, stop_id),
            (Some(trip), Some(&stop)) => {
                let mut call = Call::at(stop);
                call.pickup = code("pickup_type", pickup, 0..=3)? != 1;
                call.drop_off = code("drop_off_type", drop_off, 0..=3)? != 1;
                trip.calls.extend(trip.runs.then_some((sequence as u32, line as u32, call)));
                kept += 1;
            }
        }
        budget.take(2 * size_of::<(u32, u32, Call)>(), &[])
    })?;
    let orphans =
        [unknown_trips.note("trip_id is not in trips.txt"), unknown_stops.note("stop_id is not in stops.txt")];
    if let Some(orphans) = orphans.iter().flatten().next().filter(|_| kept == 0) {
        let error = Error::bad(format!("no trip calls at any stop: {orphans}"));
        return Err(error.help("check that the tables are of one feed").in_file(&tables.name));
    }
    notes.extend(orphans.into_iter().flatten());
    notes.extend(
        (stopless > 0).then(|| format!("left out {} of stop_times.txt with no stop_id", counted(stopless, "row"))),
    );
    Ok(())
}

fn read_stops(
    tables: &mut Tables,
    budget: &mut Budget,
    notes: &mut Notes,
) -> Result<(Vec<StopInfo>, HashMap<String, Stop>)> {
    let (mut stops, mut by_id, mut parents) = (Vec::<StopInfo>::new(), HashMap::<String, Stop>::default(), Vec::new());
    let mut nameless = 0;
    let columns = ["stop_id", "stop_name?", "stop_lat?", "stop_lon?", "location_type?", "parent_station?"];
    tables.read("stops.txt", columns, |row @ [id, name, latitude, longitude, kind, parent], _| {
        let degrees = |column: &str, text: &str, most: f64| {
            let number =
                text.replace(',', ".").replace('−', "-").parse::<f64>().ok().filter(|degrees| degrees.abs() <= most);
            number.ok_or_else(|| {
                Error::bad(format!("{column} is {}", excerpt(text)))
                    .help(format!("it must be degrees from -{most} to {most}"))
            })
        };
        let position = match (latitude, longitude) {
            ("", "") => None,
            _ => Some((degrees("stop_lat", latitude, 90.0)?, degrees("stop_lon", longitude, 180.0)?)),
        };
        // Feeds write 0,0 for a position that is not known, and such stops are not near each other.
        let position = position.filter(|&position| position != (0.0, 0.0));
        let (name, kind) = (if name.is_empty() { id } else { name }.into(), code("location_type", kind, 0..=4)?);
        let (is_passage, is_boarding_area) = (kind > 1, kind == 4);
        let stop = StopInfo { id: id.into(), name, position, is_passage, is_boarding_area, ..StopInfo::default() };
        match by_id.get(id) {
            _ if id.is_empty() => nameless += 1,
            Some(&earlier) if stops[earlier as usize] == stop => {}
            Some(_) => return Err(repeated("stop_id", id)),
            None => {
                by_id.insert(id.into(), stops.len() as Stop);
                parents.push(parent.to_owned());
                stops.push(stop);
            }
        }
        budget.take(ROW_BYTES, &row)
    })?;
    let listed = stops.len();
    for (parent, stop) in parents.into_iter().zip(0..).filter(|(parent, _)| !parent.is_empty()) {
        // Platforms that name one missing station are still one station.
        let station = *by_id.entry(parent).or_insert_with_key(|id| {
            stops.push(StopInfo { id: id.clone(), name: stops[stop as usize].name.clone(), ..StopInfo::default() });
            stops.len() as Stop - 1
        });
        if station != stop {
            stops[stop as usize].station = Some(station);
            let is_platform = !stops[stop as usize].is_passage;
            stops[station as usize].platforms.extend(is_platform.then_some(stop));
        }
    }
    if stops.len() > listed {
        notes.push(format!(
            "stops.txt lacks {} that its stops name; their platforms still count as one",
            counted(stops.len() - listed, "parent station")
        ));
    }
    notes.extend((nameless > 0).then(|| format!("left out {} of stops.txt with no stop_id", counted(nameless, "row"))));
    Ok((stops, by_id))
}

fn read_trips(
    tables: &mut Tables,
    services: Option<&HashMap<String, bool>>,
    notes: &mut Notes,
    budget: &mut Budget,
) -> Result<(Vec<ListedTrip>, HashMap<String, usize>)> {
    let (mut lines, mut undated) = (HashMap::default(), 0);
    tables.read_if_present(
        "routes.txt",
        ["route_id", "route_short_name?", "route_long_name?"],
        |row @ [id, short, long], _| {
            lines.extend(
                [short, long].into_iter().find(|name| !name.is_empty()).map(|name| (id.to_owned(), name.to_owned())),
            );
            budget.take(ROW_BYTES, &row)
        },
    )?;
    let (mut trips, mut by_id) = (Vec::<ListedTrip>::new(), HashMap::<String, usize>::default());
    let columns =
        ["trip_id", "route_id", if services.is_some() { "service_id" } else { "service_id?" }, "trip_headsign?"];
    tables.read("trips.txt", columns, |row @ [id, route, service, headsign], _| {
        let route = RouteInfo {
            id: route.into(),
            line: lines.get(route).map_or(route, String::as_str).into(),
            direction: headsign.into(),
        };
        let runs = services.map_or(Some(true), |running| running.get(service).copied());
        undated += usize::from(runs.is_none());
        let runs = runs.unwrap_or(false);
        match by_id.get(id) {
            Some(&earlier) if trips[earlier].route == route && trips[earlier].runs == runs => {}
            Some(_) => return Err(repeated("trip_id", id)),
            None => {
                by_id.insert(id.into(), trips.len());
                trips.push(ListedTrip { route, runs, calls: Vec::new() });
            }
        }
        budget.take(ROW_BYTES, &row)
    })?;
    notes.extend(
        (undated > 0).then(|| format!("left out {} whose service_id is in no calendar", counted(undated, "trip"))),
    );
    Ok((trips, by_id))
}
