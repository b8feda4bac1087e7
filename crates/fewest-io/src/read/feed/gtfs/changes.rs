//! The free changes of a GTFS feed: within a station, along a row of `transfers.txt`, along pathways, and on foot.

use std::collections::BTreeMap;

use fewest::Limits;
use fewest::transit::{Network, Stop};
use foldhash::HashMap;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::pathways::Pathways;
use super::tables::{Tables, code};
use crate::read::feed::places::StopInfo;
use crate::read::feed::sphere::{EARTH_RADIUS, metres_between, on_sphere};
use crate::read::input::too_big;
use crate::wording::counted;
use crate::{Notes, Result, message};

pub(super) fn add(
    network: &mut Network,
    tables: &mut Tables,
    (stops, by_id): (&[StopInfo], &HashMap<String, Stop>),
    walk: f64,
    limits: &Limits,
    notes: &mut Notes,
) -> Result<()> {
    // The changes of a crowd of stops grow as the square of their number.
    let afford = |changes: usize| {
        limits
            .afford(changes * 64)
            .map_err(|error| too_big(&error).help(message!("give a shorter {--walk}, or raise {--max-memory}")))
    };
    let rules = read_transfers(tables, (stops, by_id), &afford, notes)?;
    let pathways = Pathways::read(tables, (stops, by_id), &afford, notes)?;
    let mut served = vec![false; stops.len()];
    network.served().for_each(|stop| served[stop as usize] = true);
    let standable = |&stop: &Stop| {
        served[stop as usize] || (stops[stop as usize].platforms.is_empty() && !stops[stop as usize].is_passage)
    };
    let located = (0..stops.len() as Stop)
        .filter(standable)
        .filter_map(|stop| Some(GeomWithData::new(on_sphere(stops[stop as usize].position?), stop)));
    let tree = RTree::bulk_load(located.collect());
    let chord = 2.0 * (walk / EARTH_RADIUS / 2.0).min(std::f64::consts::FRAC_PI_2).sin();
    let mut total = 0;
    for from in (0..stops.len() as Stop).filter(standable) {
        let here = &stops[from as usize];
        let metres =
            |to: Stop| here.position.zip(stops[to as usize].position).map(|(here, there)| metres_between(here, there));
        let mut targets: Vec<Stop> =
            here.station.map_or_else(Vec::new, |station| stops[station as usize].platforms.clone());
        if let Some(position) = here.position.filter(|_| walk > 0.0) {
            let near = tree.locate_within_distance(on_sphere(position), (chord + 1e-9).powi(2)).map(|found| found.data);
            targets.extend(near.filter(|&to| metres(to).is_some_and(|metres| metres <= walk)));
        }
        let passed = pathways.reached_from(from, |stop| standable(&stop));
        total += passed.len();
        targets.extend(passed.into_iter().filter(standable));
        for (&(_, to), rule) in rules.range((from, 0)..=(from, Stop::MAX)) {
            if rule.forbids { network.forbid_change(from, to)? } else { targets.push(to) }
        }
        targets.sort_unstable();
        targets.dedup();
        total += targets.len();
        afford(total)?;
        targets
            .into_iter()
            .try_for_each(|to| network.add_change(from, to, metres(to).map_or(0, |metres| metres.round() as u32)))?;
    }
    Ok(())
}

/// What `transfers.txt` says of a change. The greater rule wins: the one that names more platforms, and then the ban.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rule {
    platforms_named: u8,
    forbids: bool,
}

fn read_transfers(
    tables: &mut Tables,
    (stops, by_id): (&[StopInfo], &HashMap<String, Stop>),
    afford: &dyn Fn(usize) -> Result<()>,
    notes: &mut Notes,
) -> Result<BTreeMap<(Stop, Stop), Rule>> {
    let (mut rules, mut specific, mut dangling) = (BTreeMap::new(), 0, 0);
    let columns = [
        "from_stop_id?",
        "to_stop_id?",
        "transfer_type",
        "from_route_id?",
        "to_route_id?",
        "from_trip_id?",
        "to_trip_id?",
    ];
    tables.read_if_present("transfers.txt", columns, |[from, to, kind, vehicles @ ..], _| {
        let kind = code("transfer_type", kind, 0..=5)?;
        if kind > 3 || vehicles.iter().any(|id| !id.is_empty()) {
            specific += 1;
            return Ok(());
        }
        let Some(ends) = by_id.get(from).zip(by_id.get(to)).map(<[_; 2]>::from) else {
            dangling += 1;
            return Ok(());
        };
        let platforms = ends.map(|&stop| &stops[stop as usize].platforms[..]);
        let rule = Rule {
            platforms_named: platforms.iter().map(|platforms| u8::from(platforms.is_empty())).sum(),
            forbids: kind == 3,
        };
        let [from, to] = [0, 1].map(|end| platforms[end].iter().chain([ends[end]]).copied());
        for change in from.flat_map(|from| to.clone().map(move |to| (from, to))) {
            rules.entry(change).and_modify(|known: &mut Rule| *known = rule.max(*known)).or_insert(rule);
            afford(rules.len())?;
        }
        Ok(())
    })?;
    for (count, why) in
        [(specific, "about certain trips or routes"), (dangling, "about stops that are not in stops.txt")]
    {
        notes.extend((count > 0).then(|| format!("left out {} of transfers.txt {why}", counted(count, "row"))));
    }
    Ok(rules)
}
