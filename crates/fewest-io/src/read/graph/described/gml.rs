//! GML: keys with values, where a value is a number, a string or a list of more keys in brackets.

use std::borrow::Cow;

use fewest::graph::Edges;
use html_escape::decode_html_entities;

use super::network::{Labels, Network, Weight, second_graph};
use crate::read::depth::check_depth;
use crate::read::graph::parsed::Parsed;
use crate::read::text::Text;
use crate::wording::excerpt;
use crate::{Error, Result};

/// Brackets, strings with their quotes, and words.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut rest = self.0.trim_start();
        while rest.starts_with('#') {
            rest = rest[rest.find(['\n', '\r']).unwrap_or(rest.len())..].trim_start();
        }
        let len = match rest.chars().next()? {
            '[' | ']' => 1,
            '"' => rest[1..].find('"').map_or(1, |end| end + 2),
            _ => rest.find(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"')).unwrap_or(rest.len()),
        };
        self.0 = &rest[len..];
        Some(&rest[..len])
    }
}

pub(super) fn starts(head: &str) -> bool {
    let top: Vec<&str> = Tokens(head).take(10).collect();
    let is_preamble = |pair: &&[&str]| ["creator", "version", "comment"].contains(&&*pair[0].to_lowercase());
    top.chunks(2).find(|pair| !is_preamble(pair)).is_some_and(|pair| pair == ["graph", "["])
}

struct Gml<'a> {
    text: &'a Text,
    tokens: Tokens<'a>,
    depth: usize,
}

impl<'a> Gml<'a> {
    /// Hands `read` each key of the list that was just opened, with its value: `[` for a list, which is skipped unless
    /// `read` reads it.
    fn list(&mut self, read: &mut dyn FnMut(&mut Self, &'a str, &'a str) -> Result<()>) -> Result<()> {
        let (text, depth) = (self.text, self.depth);
        let cut_off =
            || Error::bad("the GML ends too soon").help("check that the file is whole, and its quotes closed");
        loop {
            let key = match self.tokens.next() {
                None if depth == 0 => return Ok(()),
                None => return Err(text.at(&text.content[text.content.trim_end().len()..], cut_off())),
                Some("]") if depth > 0 => {
                    self.depth -= 1;
                    return Ok(());
                }
                Some(key) => key,
            };
            let value = match self.tokens.next() {
                _ if !key.starts_with(|c: char| c.is_alphabetic() || c == '_') => Err(unexpected("a key", key)),
                None | Some("\"") => Err(cut_off()),
                Some("]") => Err(unexpected("a value", "]")),
                Some(value) => Ok(value),
            };
            let step = value.and_then(|value| {
                self.depth += usize::from(value == "[");
                check_depth(self.depth).and_then(|()| read(self, key, value))
            });
            step.map_err(|error| text.at(key, error))?;
            if self.depth > depth {
                self.list(&mut |_, _, _| Ok(()))?;
            }
        }
    }
}

fn unexpected(wanted: &str, found: &str) -> Error {
    Error::bad(format!("expected {wanted}, and not {}", excerpt(found)))
        .help("GML is keys with values, as in `node [ id 1 ]`")
}

fn plain(value: &str) -> Cow<'_, str> {
    let text = decode_html_entities(value.trim_matches('"'));
    if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text }
}

fn way(value: &str) -> Result<Edges> {
    match &*plain(value).to_lowercase() {
        "1" | "true" => Ok(Edges::Directed),
        "0" | "false" => Ok(Edges::Undirected),
        _ => Err(unexpected("0 or 1", value)),
    }
}

fn missing(what: &str, key: &str) -> Error {
    Error::bad(format!("this {what} has no `{key}`")).help(format!("add it, or remove the {what}"))
}

pub(super) fn read(mut network: Network) -> Result<Parsed> {
    let (text, mut usual, mut graphs) = (network.text, None, 0);
    Gml { text, tokens: Tokens(&text.content), depth: 0 }.list(&mut |gml, key, value| match (key, value) {
        ("graph", "[") if graphs > 0 => Err(second_graph()),
        ("graph", "[") => {
            graphs += 1;
            gml.list(&mut |gml, key, value| match (key, value) {
                ("node", "[") => node(gml, &mut network),
                ("edge", "[") => edge(gml, &mut network),
                ("directed", _) => way(value).map(|way| usual = Some(way)),
                _ => Ok(()),
            })
        }
        _ => Ok(()),
    })?;
    network.finish("GML", usual, Labels::AreNames)
}

fn node(gml: &mut Gml, network: &mut Network) -> Result<()> {
    let [mut id, mut label, mut name] = [None; 3];
    gml.list(&mut |_, key, value| {
        match key {
            _ if value == "[" => {}
            "id" => id = Some(value),
            "label" => label = Some(value),
            // What igraph writes.
            "name" => name = Some(value),
            _ => {}
        }
        Ok(())
    })?;
    let vertex = network.declare(&plain(id.ok_or_else(|| missing("node", "id"))?))?;
    network.label(vertex, &plain(label.or(name).unwrap_or_default()));
    Ok(())
}

fn edge(gml: &mut Gml, network: &mut Network) -> Result<()> {
    let (mut from, mut to, mut own_way, mut weight) = (None, None, None, Weight::NONE);
    gml.list(&mut |_, key, value| {
        match key {
            _ if value == "[" => {}
            "source" if from.is_some() => return Err(unexpected("one source", value)),
            "target" if to.is_some() => return Err(unexpected("one target", value)),
            "source" => from = Some(network.vertex(&plain(value))?),
            "target" => to = Some(network.vertex(&plain(value))?),
            "directed" => own_way = way(value).ok(),
            _ => network.weigh(&mut weight, key, value.trim_matches('"'), value),
        }
        Ok(())
    })?;
    let (from, to) = (from.ok_or_else(|| missing("edge", "source"))?, to.ok_or_else(|| missing("edge", "target"))?);
    network.edge(from, to, weight, own_way).map(drop)
}
