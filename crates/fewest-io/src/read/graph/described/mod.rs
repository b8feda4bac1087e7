//! The formats in which vertices and edges have attributes. Each reader tells a `Network` what its text says.

mod dot;
mod dot_tokens;
mod frame;
#[cfg(feature = "xml")]
mod gexf;
mod gml;
#[cfg(feature = "xml")]
mod graphml;
mod json;
mod json_value;
mod network;
mod node_link;
mod pajek;

use super::options::{GraphFormat, GraphOptions};
use super::parsed::Parsed;
use crate::read::input::Input;
use crate::{Result, with_feature};
use network::Network;

/// The format that a text's start gives away.
pub(super) fn signature(head: &str) -> Option<GraphFormat> {
    let head = head.trim_start();
    let head = if head.starts_with("```") { head.split_once(['\n', '\r'])?.1.trim_start() } else { head };
    if ["<?xml", "<!--", "<!DOCTYPE", "<graphml", "<gexf"].iter().any(|start| head.starts_with(start)) {
        return Some(if head.contains("<gexf") { GraphFormat::Gexf } else { GraphFormat::Graphml });
    }
    (json::starts(head).then_some(GraphFormat::Json))
        .or_else(|| pajek::starts(head).then_some(GraphFormat::Pajek))
        .or_else(|| gml::starts(head).then_some(GraphFormat::Gml))
        .or_else(|| dot::starts(head).then_some(GraphFormat::Dot))
}

pub(super) fn read(mut input: Input, format: GraphFormat, options: &GraphOptions) -> Result<Parsed> {
    let limits = input.limits.clone();
    input.believe_xml_declaration()?;
    let text = input.into_text()?;
    let network = Network::new(&text, options, &limits);
    match format {
        GraphFormat::Graphml => with_feature!("xml", graphml::read(network)),
        GraphFormat::Gexf => with_feature!("xml", gexf::read(network)),
        GraphFormat::Gml => gml::read(network),
        GraphFormat::Pajek => pajek::read(network),
        GraphFormat::Dot => dot::read(network),
        _ => json::read(network),
    }
}
