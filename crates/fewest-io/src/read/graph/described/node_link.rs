//! Node-link JSON: a list of nodes and a list of links, as NetworkX, D3, Cytoscape, graphology and JGF each spell them.

use fewest::graph::{Edges, Vertex};
use foldhash::HashSet;

use super::json_value::{Json, Object};
use super::network::{Labels, Network, Weight, second_graph};
use crate::read::graph::parsed::{Parsed, way_called};
use crate::{Error, Result};

pub(super) const SOURCES: [&str; 3] = ["source", "from", "src"];
pub(super) const TARGETS: [&str; 3] = ["target", "to", "dst"];

pub(super) struct NodeLink<'a> {
    nodes: Option<Json<'a>>,
    links: Option<Json<'a>>,
    /// NetworkX's other shape: for each node, a list of its links.
    adjacency: Option<Json<'a>>,
    way: Option<Edges>,
}

/// The graph that an object is or wraps, unless its keys are more likely the names of vertices.
pub(super) fn find<'a>(object: &Object<'a>) -> Result<Option<NodeLink<'a>>> {
    if let Some(graph) = parts(object)? {
        return Ok(Some(graph));
    }
    let wrapped = match object.get(&["graph", "graphs", "elements"]) {
        Some(inner) if inner.is_object() => inner,
        Some(links) if links.holds_structures() && object.get(&["elements"]).is_some() => {
            return Ok(Some(NodeLink { nodes: None, links: Some(links), adjacency: None, way: way_of(object)? }));
        }
        Some(graphs) if graphs.holds_structures() => match graphs.list()?[..] {
            [_, second, ..] => return Err(second.blame(second_graph())),
            ref only => only[0],
        },
        _ => return Ok(None),
    };
    let Some(mut graph) = parts(&wrapped.object()?)? else { return Ok(None) };
    // In the JSON Graph Format, a graph is directed unless it says otherwise.
    let usual = object.get(&["elements"]).is_none().then_some(Edges::Directed);
    graph.way = graph.way.or(way_of(object)?).or(usual);
    Ok(Some(graph))
}

fn parts<'a>(object: &Object<'a>) -> Result<Option<NodeLink<'a>>> {
    let (nodes, links) = (object.get(&["nodes", "vertices"]), object.get(&["links", "edges"]));
    let adjacency = object.get(&["adjacency"]).filter(|lists| lists.holds_structures() && nodes.is_some());
    let has_no_links = links.is_some_and(|links| links.is_list() && links.raw[1..].trim_start() == "]");
    if links.is_some_and(Json::holds_structures) || adjacency.is_some() || (has_no_links && nodes.is_some()) {
        return Ok(Some(NodeLink { nodes, links, adjacency, way: way_of(object)? }));
    }
    Ok(None)
}

/// What a graph or a link says of its direction.
fn way_of(object: &Object) -> Result<Option<Edges>> {
    let way = |value: Json, if_true: bool| match &*value.plain().to_lowercase() {
        word @ ("true" | "1" | "false" | "0") => {
            Ok(if matches!(word, "true" | "1") == if_true { Edges::Directed } else { Edges::Undirected })
        }
        _ => Err(value.blame(Error::bad("expected true or false here"))),
    };
    let said = object.get(&["directed"]).map(|value| way(value, true));
    let said = said.or_else(|| object.get(&["undirected"]).map(|value| way(value, false))).transpose()?;
    let options = object.get(&["options"]).and_then(|options| options.object().ok());
    let kind = options.as_ref().unwrap_or(object).get(&["type"]).map(Json::plain);
    // In graphology's mixed graphs, a link is directed unless it says otherwise.
    let is_mixed = options.is_some() && kind.as_deref() == Some("mixed");
    Ok(said.or_else(|| way_called(&kind?)).or(is_mixed.then_some(Edges::Directed)))
}

/// An object's entries, with those of the object in which some programs keep its attributes.
fn flattened(value: Json) -> Result<Object> {
    let mut object = value.object()?;
    if let Some(inner) = object.get(&["data", "attributes", "metadata"]).filter(|inner| inner.is_object()) {
        object.0.extend(inner.object()?.0);
    }
    Ok(object)
}

/// The weight in a number, or in an object of attributes.
pub(super) fn weight_of(network: &mut Network, value: Option<Json>) -> Result<Weight> {
    let mut weight = Weight::NONE;
    match value {
        Some(object) if object.is_object() => return Ok(weight_among(network, &flattened(object)?)),
        Some(number) if !matches!(number.raw, "null" | "true") => {
            network.weigh(&mut weight, "weight", &number.plain(), number.raw)
        }
        _ => {}
    }
    Ok(weight)
}

fn weight_among(network: &mut Network, attributes: &Object) -> Weight {
    let mut weight = Weight::NONE;
    let is_end = |key: &str| SOURCES.contains(&key) || TARGETS.contains(&key);
    for (key, value) in attributes.0.iter().filter(|(key, value)| value.raw != "null" && !is_end(key)) {
        network.weigh(&mut weight, key, &value.plain(), value.raw);
    }
    weight
}

/// Declares a node, which goes by `fallback` if it has no id. Returns its id too.
fn declare(network: &mut Network, node: Json, fallback: &str) -> Result<(Vertex, String)> {
    let object = if node.is_object() { flattened(node)? } else { Object(vec![("id".into(), node)]) };
    let label = object.get(&["name", "label"]).filter(|label| label.is_scalar());
    let id = object.get(&["id", "key"]).or(label).map_or(Ok(fallback.into()), Json::name)?;
    let vertex = network.declare(&id)?;
    label.inspect(|label| network.label(vertex, &label.plain()));
    Ok((vertex, id.into()))
}

struct Link<'a> {
    ends: [Json<'a>; 2],
    weight: Weight,
    way: Option<Edges>,
}

impl<'a> Link<'a> {
    fn read(network: &mut Network, link: Json<'a>) -> Result<Self> {
        let fault = || link.blame(no_ends());
        if link.is_list() {
            let [from, to, ref rest @ ..] = link.list()?[..] else { return Err(fault()) };
            return Ok(Self { ends: [from, to], weight: weight_of(network, rest.last().copied())?, way: None });
        }
        Self::of(network, &flattened(link)?, fault)
    }

    fn of(network: &mut Network, object: &Object<'a>, fault: impl Fn() -> Error) -> Result<Self> {
        // Once D3 has laid a graph out, a link holds its whole nodes.
        let end = |keys: &[&str]| {
            let end = object.get(keys).ok_or_else(&fault)?;
            Ok::<_, Error>(if end.is_object() { end.object()?.get(&["id", "name"]).unwrap_or(end) } else { end })
        };
        Ok(Self { ends: [end(&SOURCES)?, end(&TARGETS)?], weight: weight_among(network, object), way: way_of(object)? })
    }

    fn add(&self, network: &mut Network) -> Result<()> {
        let (from, to) = (network.vertex(&self.ends[0].name()?)?, network.vertex(&self.ends[1].name()?)?);
        network.edge(from, to, self.weight, self.way).map(drop)
    }
}

fn no_ends() -> Error {
    Error::bad("this link does not name its two ends").help(r#"write {"source": "a", "target": "b"} or ["a", "b"]"#)
}

/// Reads a row of a table as a link.
pub(super) fn read_record(network: &mut Network, row: &Object) -> Result<()> {
    let fault = || row.0.first().map_or_else(no_ends, |(_, cell)| cell.blame(no_ends()));
    Link::of(network, row, fault)?.add(network)
}

/// Reads a list of links, among which Cytoscape also keeps its nodes.
pub(super) fn read_elements(network: &mut Network, elements: &[Json]) -> Result<()> {
    for &element in elements {
        let data = element.is_object().then(|| element.object()).transpose()?.and_then(|object| object.get(&["data"]));
        match data.and_then(|data| data.object().ok()) {
            Some(data)
                if data.get(&["id"]).is_some() && flattened(element)?.get(&[SOURCES, TARGETS].concat()).is_none() =>
            {
                declare(network, element, "").map(drop)
            }
            _ => Link::read(network, element)?.add(network),
        }?;
    }
    Ok(())
}

impl NodeLink<'_> {
    pub fn read(self, mut network: Network) -> Result<Parsed> {
        let nodes = match self.nodes {
            Some(nodes) if nodes.is_object() => declare_by_key(&mut network, &nodes.object()?)?,
            Some(nodes) => (nodes.list()?.into_iter().enumerate())
                .map(|(index, node)| declare(&mut network, node, &index.to_string()))
                .collect::<Result<_>>()?,
            None => Vec::new(),
        };
        let links = self.links.map_or(Ok(Vec::new()), Json::list)?;
        if nodes.is_empty() {
            read_elements(&mut network, &links)?;
        } else {
            add_links(&mut network, &nodes, &links)?;
        }
        let lists = self.adjacency.map_or(Ok(Vec::new()), Json::list)?;
        if let Some(adjacency) = self.adjacency.filter(|_| lists.len() != nodes.len()) {
            return Err(adjacency.blame(Error::bad("expected one list for each node here")));
        }
        for (&(from, _), list) in nodes.iter().zip(lists) {
            for link in list.list()? {
                let to = network.vertex(&link.object()?.get(&["id"]).unwrap_or(link).name()?)?;
                let weight = weight_of(&mut network, Some(link))?;
                network.edge(from, to, weight, None)?;
            }
        }
        network.finish("node-link JSON", self.way, Labels::BeatMadeUpIds)
    }
}

fn declare_by_key(network: &mut Network, nodes: &Object) -> Result<Vec<(Vertex, String)>> {
    let declare = |(id, node): &(String, Json)| {
        let vertex = network.declare(id)?;
        let label = node.object().ok().and_then(|node| node.get(&["name", "label"])).filter(|label| label.is_scalar());
        label.inspect(|label| network.label(vertex, &label.plain()));
        Ok((vertex, id.clone()))
    };
    nodes.0.iter().map(declare).collect()
}

/// Older programs give a link's ends as positions in the list of nodes. That shows where numbers are no ids.
fn add_links(network: &mut Network, nodes: &[(Vertex, String)], links: &[Json]) -> Result<()> {
    let links: Vec<Link> = links.iter().map(|&link| Link::read(network, link)).collect::<Result<_>>()?;
    let ids: HashSet<&str> = nodes.iter().map(|(_, id)| id.as_str()).collect();
    let at = |end: Json| nodes.get(end.raw.parse::<usize>().ok()?).map(|&(vertex, _)| vertex);
    let ends = || links.iter().flat_map(|link| link.ends);
    if !ends().all(|end| at(end).is_some()) || ends().all(|end| ids.contains(end.raw)) {
        return links.iter().try_for_each(|link| link.add(network));
    }
    if ends().any(|end| ids.contains(end.raw)) {
        network.notes.push("some ends of links are no ids of nodes, so all are read as positions in the list of nodes");
    }
    for Link { ends: [from, to], weight, way } in links {
        at(from).zip(at(to)).map(|(from, to)| network.edge(from, to, weight, way)).transpose()?;
    }
    Ok(())
}
