//! Plain lists of routes: a JSON list of lists, or a route on each line, perhaps after `Label:`.

use fewest::Limits;
use fewest::transit::{Call, Network, Stop};
use foldhash::{HashMap, HashSet};
use serde_json::value::RawValue;

use super::{Feed, RouteInfo, StopInfo};
use crate::read::headings::{has_word, is_heading};
use crate::read::input::too_big;
use crate::read::text::{Line, fields, is_blank_row, unescaped};
use crate::read::{Reading, Text};
use crate::wording::{counted, excerpt, look_alikes};
use crate::{Error, Result};

/// A route's label, and its stops.
type Route = (Option<String>, Vec<String>);

pub(super) fn read(text: &Text, json: Option<bool>, limits: &Limits) -> Result<Feed> {
    // Each mention of a stop is a string, and a call in both directions.
    const BYTES_PER_MENTION: usize = 100;
    let mentions = text.content.split([',', ';', '\t', ' ', '\n']).filter(|word| !word.is_empty()).count();
    limits.afford(mentions * BYTES_PER_MENTION).map_err(|error| too_big(&error))?;
    let mut notes = Vec::new();
    let listed = if json.unwrap_or(text.content.trim_start().starts_with(['[', '{'])) {
        from_json(text)?
    } else {
        from_lines(text, &mut notes)?
    };
    let (mut stops, mut by_id) = (Vec::new(), HashMap::default());
    for id in listed.iter().flat_map(|route| &route.1) {
        by_id.entry(id.clone()).or_insert_with(|| {
            stops.push(StopInfo { id: id.clone(), name: id.clone(), ..StopInfo::default() });
            stops.len() as Stop - 1
        });
    }
    if stops.is_empty() {
        return Err(Error::bad("there are no routes here").help("write one on each line, as its stops in order"));
    }
    notes.extend(look_alikes(stops.iter().map(|stop| &stop.id)));
    let (mut network, mut routes) = (Network::new(stops.len() as u32), Vec::new());
    for (index, (label, ids)) in listed.iter().enumerate() {
        let (id, mut ids) = (label.clone().unwrap_or_else(|| index.to_string()), ids.iter().collect::<Vec<_>>());
        for _ in 0..2 {
            network.add_route(ids.iter().map(|&id| Call::at(by_id[id])))?;
            routes.push(RouteInfo {
                id: id.clone(),
                line: id.clone(),
                direction: ids.last().map_or_else(String::new, |&last| last.clone()),
            });
            ids.reverse();
        }
    }
    let summary = format!(
        "a list of {} over {}, each ridden either way",
        counted(listed.len(), "route"),
        counted(stops.len(), "stop")
    );
    Ok(Feed { stops, routes, reading: Reading { summary, notes }, search: network.into_search(), by_id })
}

fn from_json(text: &Text) -> Result<Vec<Route>> {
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
    let stop = |value: &&RawValue| match serde_json::from_str(value.get()) {
        Ok(serde_json::Value::String(name)) if !name.is_empty() => Ok(name),
        Ok(serde_json::Value::Number(_)) => Ok(value.get().to_owned()),
        _ => Err(text.at(value.get(), Error::bad("a stop must be a name or a number").help(shape))),
    };
    routes
        .map_err(|error| error.help(shape))?
        .iter()
        .map(|route| Ok((None, route.iter().map(stop).collect::<Result<_>>()?)))
        .collect()
}

fn from_lines(text: &Text, notes: &mut Vec<String>) -> Result<Vec<Route>> {
    let is_comment = |line: &Line| line.text == "#" || line.text.starts_with("# ");
    let lines: Vec<Line> = text.filled_lines().filter(|line| !is_blank_row(line.text) && !is_comment(line)).collect();
    if let Some(table) =
        lines.first().filter(|line| ["stop_id", "trip_id", "route_id"].iter().any(|column| line.text.contains(column)))
    {
        return Err(table.blame(Error::bad("this is one table of a GTFS feed").help("give the feed's folder or zip")));
    }
    if let Some(json) = lines.iter().find(|line| line.text.starts_with('[')) {
        return Err(json.blame(
            Error::bad("this line is JSON, but the file does not start as JSON")
                .help("remove what stands before the list"),
        ));
    }
    let having = |separator: char| lines.iter().filter(|line| line.text.contains(separator)).count();
    let separator = ['\t', ';', ','].into_iter().find(|&separator| having(separator) * 2 >= lines.len()).unwrap_or(' ');
    let later_fields = lines.iter().flat_map(|line| fields(line.text, separator).skip(1));
    let stops_with_colons: HashSet<&str> =
        later_fields.filter(|stop| stop.trim_end_matches(':').contains(':')).collect();
    let route = |line: &Line| -> Route {
        let colon = if stops_with_colons.is_empty() { ":" } else { ": " };
        let is_stop = fields(line.text, separator).next().is_some_and(|first| stops_with_colons.contains(first));
        let labelled =
            line.text.split_once(colon).filter(|(label, _)| !is_stop && !label.contains(['\t', ';', ',', '"']));
        let stops = fields(labelled.map_or(line.text, |(_, stops)| stops), separator).filter(|stop| !stop.is_empty());
        (labelled.map(|(label, _)| label.to_owned()), stops.map(|stop| unescaped(line.text, stop).into()).collect())
    };
    let mut routes: Vec<Route> = lines.iter().map(route).collect();
    let is_header =
        |route: &Route| route.0.is_none() && route.1.len() > 1 && route.1.iter().all(|name| is_heading(name));
    if let Some((line, (_, names))) = lines
        .iter()
        .zip(&routes)
        .take(8)
        .find(|(_, route)| is_header(route) && has_word(&route.1[0], &["route", "line"]))
    {
        let error = Error::bad(format!(
            "this is a table with a column {}, and every field of a list of routes is a stop",
            excerpt(&names[0])
        ));
        return Err(line.blame(error.help("write a route on each line, as `Red: A, B, C`, with no header")));
    }
    let is_numeric = |route: &Route| route.1.iter().all(|stop| stop.parse::<f64>().is_ok());
    let first_numeric = routes.iter().position(is_numeric).filter(|&first| routes[first..].iter().all(is_numeric));
    // A title is a lone phrase, or words above routes of numbers. Either way it shares no stop with a route.
    let stops_are_headings = routes.last().is_some_and(is_header);
    let is_odd = |index: usize| {
        let (label, stops) = &routes[index];
        matches!(&stops[..], [only] if only.contains(' '))
            || (is_header(&routes[index]) && !stops_are_headings)
            || first_numeric.is_some_and(|first| index < first && first < 8 && label.is_none())
    };
    let is_title = |&index: &usize| {
        let stops = &routes[index].1;
        is_odd(index)
            && stops.first().is_some_and(|first| first.parse::<f64>().is_err())
            && stops
                .iter()
                .collect::<HashSet<_>>()
                .is_disjoint(&routes[index + 1..].iter().flat_map(|route| &route.1).collect())
    };
    let titles = (0..routes.len().saturating_sub(1).min(8)).take_while(is_title).count();
    if titles + 1 < routes.len() && is_odd(titles) {
        notes.push(format!("line {}: read as a route; if it is a title, start it with `# `", lines[titles].number));
    }
    notes.extend(
        lines[..titles].iter().map(|line| format!("line {}: skipped {} as a title", line.number, excerpt(line.text))),
    );
    let kept = || lines.iter().zip(&routes).skip(titles);
    let tight = kept().find(|(line, route)| route.0.is_some() && !line.text.contains(": "));
    notes.extend(
        tight.map(|(line, _)| format!("line {}: read what stands before the colon as the route's label", line.number)),
    );
    let is_link = |stop: &String| stop.contains("->") || stop.chars().all(|c| "-–—=<>→↔|/".contains(c));
    let linked = kept().find_map(|(line, route)| Some((line, route.1.iter().find(|stop| is_link(stop))?)));
    if let Some((line, link)) = linked {
        let error = Error::bad(format!("{} would be a stop here", excerpt(link)));
        return Err(line.blame(error.help("separate stops with commas, semicolons or tabs, as in `Red: A, B, C`")));
    }
    let mixed = kept().find(|(_, route)| match &route.1[..] {
        [only] => only.contains([' ', '\t', ',', ';']),
        stops => separator == ' ' && stops.iter().any(|stop| stop.ends_with([',', ';'])),
    });
    if let Some((line, _)) = mixed {
        return Err(line.blame(
            Error::bad("this route's stops are not separated as the others' are").help("use one separator throughout"),
        ));
    }
    Ok(routes.split_off(titles))
}
