//! GEXF, as Gephi writes it. Vertices within vertices all belong to one graph, and times are ignored.

use fewest::graph::Edges;
use foldhash::HashMap;

use super::network::{Labels, Network, OTHER_XML, Weight, second_graph};
use crate::Result;
use crate::read::graph::parsed::{Parsed, WAYS};
use crate::read::xml::{Element, Xml};

struct Reader<'a> {
    network: Network<'a>,
    /// The title of each attribute of edges.
    titles: HashMap<String, String>,
    default_weight: Weight,
}

pub(super) fn read(network: Network) -> Result<Parsed> {
    let (text, mut usual) = (network.text, None);
    let mut reader = Reader { network, titles: HashMap::default(), default_weight: Weight::NONE };
    Xml::read(text, "gexf", OTHER_XML, |xml, root| {
        xml.children(root, |xml, child| match child.name() {
            "graph" if usual.is_some() => Err(second_graph()),
            "graph" => {
                usual = Some(child.choice("defaultedgetype", &WAYS)?.unwrap_or(Edges::Undirected));
                if child.attribute("mode")?.is_some_and(|mode| mode == "dynamic") {
                    reader.network.notes.push("the graph changes over time; every edge is read, with its last weight");
                }
                reader.parts(xml, child)
            }
            _ => Ok(()),
        })
    })?;
    reader.network.finish("GEXF", usual, Labels::BeatNumbers)
}

impl Reader<'_> {
    fn parts(&mut self, xml: &mut Xml, parent: &Element) -> Result<()> {
        xml.children(parent, |xml, child| match child.name() {
            "attributes" if child.attribute("class")?.is_some_and(|class| class == "edge") => {
                xml.children(child, |xml, attribute| self.attribute(xml, attribute))
            }
            "nodes" | "edges" => self.parts(xml, child),
            "node" => {
                let vertex = self.network.declare(&child.required("id")?)?;
                self.network.label(vertex, &child.attribute("label")?.unwrap_or_default());
                self.parts(xml, child)
            }
            "edge" => self.edge(xml, child),
            _ => Ok(()),
        })
    }

    fn attribute(&mut self, xml: &mut Xml, attribute: &Element) -> Result<()> {
        let id = attribute.required("id")?;
        let title = attribute.attribute("title")?.unwrap_or(id.clone());
        self.titles.insert(id.into(), title.to_string());
        xml.children(attribute, |xml, child| {
            if child.name() == "default" {
                self.network.weigh(&mut self.default_weight, &title, &xml.text(child)?, child.at);
            }
            Ok(())
        })
    }

    fn edge(&mut self, xml: &mut Xml, edge: &Element) -> Result<()> {
        let (from, to) =
            (self.network.vertex(&edge.required("source")?)?, self.network.vertex(&edge.required("target")?)?);
        let mut weight = self.default_weight;
        for name in ["weight", "label"] {
            edge.attribute(name)?.inspect(|value| self.network.weigh(&mut weight, name, value, edge.at));
        }
        xml.children(edge, |xml, child| match child.name() {
            "attvalues" => xml.children(child, |_, value| {
                // Before version 1.1, `for` was called `id`.
                let id = value.attribute("id")?.map_or_else(|| value.required("for"), Ok)?;
                let title = self.titles.get(&*id).map_or(&*id, String::as_str);
                self.network.weigh(&mut weight, title, &value.required("value")?, value.at);
                Ok(())
            }),
            _ => Ok(()),
        })?;
        self.network.edge(from, to, weight, edge.choice("type", &WAYS)?).map(drop)
    }
}
