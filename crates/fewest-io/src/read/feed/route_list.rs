//! Plain lists of routes: a JSON list of lists, or a route on each line.

use fewest::Limits;
use fewest::transit::{Call, Network, Stop};
use foldhash::HashMap;
use serde_json::value::RawValue;

use super::places::{Feed, RouteInfo, StopInfo};
use super::route_lines::{self, Route};
use crate::read::input::too_big;
use crate::read::reading::Reading;
use crate::read::text::Text;
use crate::wording::{counted, look_alikes};
use crate::{Error, Notes, Result};

pub(super) fn read<'a>(text: &'a Text, json: Option<bool>, limits: &Limits) -> Result<Feed> {
    // Each mention of a stop is a slice, a number, and a call in both directions.
    const BYTES_PER_MENTION: usize = 80;
    const BYTES_PER_STOP: usize = 400;
    let mentions = text.content.split([',', ';', '\t', ' ', '\n']).filter(|word| !word.is_empty()).count();
    let afford = |stops: usize| {
        limits.afford(mentions * BYTES_PER_MENTION + stops * BYTES_PER_STOP).map_err(|error| too_big(&error))
    };
    afford(0)?;
    let mut notes = Notes::default();
    let listed = if json.unwrap_or(text.content.trim_start().starts_with(['[', '{'])) {
        from_json(text)?
    } else {
        route_lines::read(text, &mut notes)?
    };
    let (mut stops, mut by_id) = (Vec::new(), HashMap::default());
    let mut number = |id: &str| {
        if let Some(&stop) = by_id.get(id) {
            return Ok(stop);
        }
        let stop = stops.len() as Stop;
        stops.push(StopInfo { id: id.into(), name: id.into(), ..StopInfo::default() });
        by_id.insert(id.to_owned(), stop);
        afford(stops.len()).map(|()| stop)
    };
    let numbered = |(label, ids): Route<'a>| Ok((label, ids.iter().map(|id| number(id)).collect::<Result<_>>()?));
    let listed: Vec<(_, Vec<Stop>)> = listed.into_iter().map(numbered).collect::<Result<_>>()?;
    if stops.is_empty() {
        return Err(Error::bad("there are no routes here").help("write one on each line, as its stops in order"));
    }
    notes.extend(look_alikes(stops.iter().map(|stop| &stop.id)));
    let (mut network, mut routes) = (Network::new(stops.len() as u32), Vec::new());
    let count = listed.len();
    for (index, (label, mut calls)) in listed.into_iter().enumerate() {
        let id = label.map_or_else(|| index.to_string(), String::from);
        for _ in 0..2 {
            network.add_route(calls.iter().copied().map(Call::at))?;
            let direction = calls.last().map_or_else(String::new, |&last| stops[last as usize].name.clone());
            routes.push(RouteInfo { id: id.clone(), line: id.clone(), direction });
            calls.reverse();
        }
    }
    let summary =
        format!("a list of {} over {}, each ridden either way", counted(count, "route"), counted(stops.len(), "stop"));
    Ok(Feed { stops, routes, reading: Reading::new(summary, notes), search: network.into_search(), by_id })
}

fn from_json<'t>(text: &'t Text) -> Result<Vec<Route<'t>>> {
    #[derive(serde::Deserialize)]
    struct Case<'a> {
        #[serde(borrow)]
        routes: Vec<Vec<&'a RawValue>>,
    }
    let shape = r#"write a list of routes, each a list of stops: [[1, 2, 7], ["A", "B"]]; to name them, write text lines such as `Red: A, B`"#;
    let routes = if text.content.trim_start().starts_with('{') {
        text.json().map(|case: Case| case.routes)
    } else {
        text.json()
    };
    let stop = |value: &&'t RawValue| match serde_json::from_str(value.get()) {
        Ok(serde_json::Value::String(name)) if !name.is_empty() => Ok(name.into()),
        Ok(serde_json::Value::Number(_)) => Ok(value.get().into()),
        _ => Err(text.at(value.get(), Error::bad("a stop must be a name or a number").help(shape))),
    };
    routes
        .map_err(|error| error.help(shape))?
        .iter()
        .map(|route| Ok((None, route.iter().map(stop).collect::<Result<_>>()?)))
        .collect()
}
