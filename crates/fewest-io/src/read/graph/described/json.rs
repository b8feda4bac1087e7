//! JSON in its usual shapes: node-link, an object of neighbours, and lists of edges, of neighbours or of a matrix's rows.

use fewest::graph::Vertex;

use super::json_value::{Json, Object};
use super::network::{Labels, Network};
use super::{frame, node_link};
use crate::read::graph::matrix::Matrix;
use crate::read::graph::options::GraphFormat;
use crate::read::graph::parsed::Parsed;
use crate::{Error, Notes, Result, message};

pub(super) fn starts(head: &str) -> bool {
    // JSON has no comments, but a file with one is still no edge list.
    let lines = head.lines().skip_while(|line| ["//", "/*", "#"].iter().any(|mark| line.starts_with(mark)));
    let start: Vec<char> = lines.flat_map(str::chars).filter(|c| !c.is_whitespace()).take(3).collect();
    matches!(start[..], ['{', '"' | '\'' | '}', ..] | ['[', '{', '"'] | ['[', '[', '0'..='9' | '-' | '"' | '[' | ']'])
}

pub(super) fn read(network: Network) -> Result<Parsed> {
    let top = Json::of(network.text)?;
    // Each item takes a slice while its list is read.
    network.afford(0, top.raw.matches(',').count() / 4)?;
    if top.is_list() {
        return read_list(network, top);
    }
    let object = top.object()?;
    if network.options.format == Some(GraphFormat::Adjacency) {
        return read_object(network, &object);
    }
    if let Some(graph) = node_link::find(&object)? {
        return graph.read(network);
    }
    match frame::find(top, &object, network.options)? {
        Some(table) => table.read(network),
        None => read_object(network, &object),
    }
}

fn read_object(mut network: Network, object: &Object) -> Result<Parsed> {
    let vertices: Vec<Vertex> = object.0.iter().map(|(name, _)| network.mention(name)).collect::<Result<_>>()?;
    vertices.into_iter().zip(&object.0).try_for_each(|(from, (_, others))| neighbours(&mut network, from, *others))?;
    network.is_listed = true;
    network.finish("a JSON object of neighbours", None, Labels::AreNames)
}

/// Reads `["b"]`, `[["b", 5]]`, `[{"id": "b", "weight": 5}]`, `{"b": 5}` or `{"b": {"weight": 5}}`.
fn neighbours(network: &mut Network, from: Vertex, others: Json) -> Result<()> {
    let mut add = |name: &str, value: Option<Json>| {
        let (to, weight) = (network.mention(name)?, node_link::weight_of(network, value)?);
        network.edge(from, to, weight, None).map(drop)
    };
    if others.is_object() {
        return others.object()?.0.iter().try_for_each(|(name, value)| add(name, Some(*value)));
    }
    if !others.is_list() && others.raw != "null" {
        let shapes =
            r#"write {"a": ["b", "c"]}, or {"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"}]}"#;
        return Err(others.blame(Error::bad("expected a vertex's neighbours here").help(shapes)));
    }
    for other in others.list().unwrap_or_default() {
        if other.is_object() {
            let name = other.object()?.get(&["id", "to", "target", "node", "name"]).unwrap_or(other);
            add(&name.name()?, Some(other))?;
        } else if !other.is_list() {
            add(&other.name()?, None)?;
        } else if let [name, weight] = other.list()?[..] {
            add(&name.name()?, Some(weight))?;
        } else {
            return Err(other.blame(Error::bad("expected a neighbour and its weight here")));
        }
    }
    Ok(())
}

fn read_list(mut network: Network, top: Json) -> Result<Parsed> {
    let items = top.list()?;
    let format = match network.options.format {
        Some(format @ (GraphFormat::Adjacency | GraphFormat::Matrix)) => format,
        _ if items.iter().all(|item| item.is_object()) => GraphFormat::Edges,
        _ => kind_of_lists(&items, &mut network.notes)?,
    };
    match format {
        GraphFormat::Matrix => {
            let mut matrix = Matrix::new(items.len(), network.options)?;
            for row in items {
                let cells = row.list()?.into_iter().map(Json::in_matrix);
                matrix.add_row(None, cells).map_err(|error| row.blame(error))?;
            }
            matrix.finish(network.options, Notes::default())
        }
        GraphFormat::Adjacency => read_object(
            network,
            &Object(items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()),
        ),
        _ => {
            node_link::read_elements(&mut network, &items)?;
            network.finish("a JSON list of edges", None, Labels::BeatMadeUpIds)
        }
    }
}

/// What a list of lists is, where only one reading is likely.
fn kind_of_lists(items: &[Json], notes: &mut Notes) -> Result<GraphFormat> {
    let rows: Vec<Vec<Json>> = items.iter().map(|item| item.list()).collect::<Result<_>>()?;
    let have = |width: usize| rows.iter().all(|row| row.len() == width);
    let has_no_loops = || rows.iter().enumerate().all(|(index, row)| row[index].raw.parse() == Ok(0.0));
    let are_bits = || rows.iter().flatten().all(|cell| matches!(cell.raw, "0" | "1"));
    if rows.len() > 2 && have(rows.len()) && (rows.len() > 3 || has_no_loops() || are_bits()) {
        Ok(GraphFormat::Matrix)
    } else if have(2) || have(3) {
        if !rows.is_empty() && rows.iter().flatten().all(|cell| cell.is_list()) {
            notes.push(message!(
                "each list is read as an edge between tuples; if it holds neighbours with weights, give {--format adjacency}"
            ));
        }
        Ok(GraphFormat::Edges)
    } else {
        Err(Error::bad("these lists are neither edges nor the rows of a matrix")
            .help(message!("if each holds the neighbours of a vertex, numbered from 0, give {--format adjacency}")))
    }
}
