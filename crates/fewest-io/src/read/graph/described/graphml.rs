//! GraphML. The vertices and edges of nested graphs all belong to one graph, and ports are ignored.

use fewest::graph::{Edges, Vertex};
use foldhash::HashMap;

use super::network::{Labels, Network, OTHER_XML, Weight, second_graph};
use crate::read::graph::parsed::Parsed;
use crate::read::xml::{Element, Xml};
use crate::{Error, Result};

const DEFAULTS: [(&str, Edges); 2] = [("directed", Edges::Directed), ("undirected", Edges::Undirected)];
const FLAGS: [(&str, Edges); 4] =
    [("true", Edges::Directed), ("1", Edges::Directed), ("false", Edges::Undirected), ("0", Edges::Undirected)];

struct Reader<'a> {
    network: Network<'a>,
    /// The name of each key.
    keys: HashMap<String, String>,
    default_weight: Weight,
}

pub(super) fn read(network: Network) -> Result<Parsed> {
    let (text, mut graphs) = (network.text, 0);
    let mut reader = Reader { network, keys: HashMap::default(), default_weight: Weight::NONE };
    Xml::read(text, "graphml", OTHER_XML, |xml, root| {
        xml.children(root, |xml, child| match child.name() {
            "key" => reader.key(xml, child),
            "graph" if graphs > 0 => Err(second_graph()),
            "graph" => {
                graphs += 1;
                reader.graph(xml, child, None)
            }
            _ => Ok(()),
        })
    })?;
    reader.network.finish("GraphML", None, Labels::BeatMadeUpIds)
}

impl Reader<'_> {
    fn key(&mut self, xml: &mut Xml, key: &Element) -> Result<()> {
        let id = key.required("id")?;
        let name = key.attribute("attr.name")?.unwrap_or(id.clone());
        let is_for_edges = key.attribute("for")?.is_none_or(|kind| kind == "edge" || kind == "all");
        self.keys.insert(id.into(), name.to_string());
        xml.children(key, |xml, child| {
            if child.name() == "default" && is_for_edges {
                self.network.weigh(&mut self.default_weight, &name, &xml.text(child)?, child.at);
            }
            Ok(())
        })
    }

    fn graph(&mut self, xml: &mut Xml, graph: &Element, outer: Option<Edges>) -> Result<()> {
        let way = graph.choice("edgedefault", &DEFAULTS)?.or(outer);
        xml.children(graph, |xml, child| match child.name() {
            "node" => self.node(xml, child, way),
            "edge" => self.edge(xml, child, way),
            "hyperedge" => Err(Error::bad("a hyperedge cannot be read").help("write it as edges between two vertices")),
            "locator" => {
                Err(Error::bad("this graph is kept in another file, which is never opened").help("give that file"))
            }
            _ => Ok(()),
        })
    }

    fn node(&mut self, xml: &mut Xml, node: &Element, way: Option<Edges>) -> Result<()> {
        let (vertex, mut has_name) = (self.network.declare(&node.required("id")?)?, false);
        xml.children(node, |xml, child| match child.name() {
            "graph" => self.graph(xml, child, way),
            "data" if !has_name => {
                let name = key_name(&self.keys, child)?.to_lowercase();
                has_name = name == "name";
                self.label(xml, child, vertex, has_name || name == "label")
            }
            _ => Ok(()),
        })
    }

    /// Takes an element's text as a label if `is_label`, or else the one that yEd draws somewhere within it.
    fn label(&mut self, xml: &mut Xml, element: &Element, vertex: Vertex, is_label: bool) -> Result<()> {
        let text = xml.content(element, |xml, child| self.label(xml, child, vertex, child.name() == "NodeLabel"))?;
        if is_label && !text.trim().is_empty() {
            self.network.label(vertex, text.trim());
        }
        Ok(())
    }

    fn edge(&mut self, xml: &mut Xml, edge: &Element, way: Option<Edges>) -> Result<()> {
        let (from, to) =
            (self.network.vertex(&edge.required("source")?)?, self.network.vertex(&edge.required("target")?)?);
        let mut weight = self.default_weight;
        xml.children(edge, |xml, child| {
            match child.name() {
                "graph" => self.graph(xml, child, way)?,
                "data" => self.network.weigh(&mut weight, &key_name(&self.keys, child)?, &xml.text(child)?, child.at),
                _ => {}
            }
            Ok(())
        })?;
        self.network.edge(from, to, weight, edge.choice("directed", &FLAGS)?.or(way)).map(drop)
    }
}

/// A key that was never declared goes by its id.
fn key_name(keys: &HashMap<String, String>, data: &Element) -> Result<String> {
    let id = data.required("key")?;
    Ok(keys.get(&*id).map_or_else(|| id.into(), String::clone))
}
