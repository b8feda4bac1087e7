//! Graphviz's DOT. An edge to a subgraph is an edge to each of its vertices, and ports are ignored.

use std::borrow::Cow;

use fewest::graph::{Edges, Vertex};
use foldhash::{HashMap, HashSet};

use super::dot_tokens::Tokens;
use super::network::{Labels, Network, Weight, second_graph};
use crate::read::depth::check_depth;
use crate::read::graph::parsed::Parsed;
use crate::wording::excerpt;
use crate::{Error, Result};

/// Reads `strict digraph name {`, and returns whether the graph is strict and which way it goes.
fn opening(tokens: &mut Tokens) -> Option<(bool, Edges)> {
    let is_strict = tokens.skip("strict");
    let way =
        if tokens.skip("digraph") { Edges::Directed } else { tokens.skip("graph").then_some(Edges::Undirected)? };
    if tokens.next.is_id {
        tokens.take();
    }
    tokens.skip("{").then_some((is_strict, way))
}

pub(super) fn starts(head: &str) -> bool {
    let mut tokens = Tokens::new(head);
    if opening(&mut tokens).is_none() {
        return false;
    }
    // NetworkX's edge from `graph` to `b` is `graph b {}` or `graph b {'weight': 5}`.
    if tokens.skip("}") { tokens.next.is("") } else { !tokens.next.is("'") }
}

/// A graph or a subgraph, which may be opened more than once.
#[derive(Default)]
struct Scope {
    vertices: Vec<Vertex>,
    has: HashSet<Vertex>,
    /// What its own `edge [...]` statements set.
    weight: Option<Weight>,
    /// Its subgraphs with names.
    named: HashMap<String, Scope>,
}

impl Scope {
    fn add(&mut self, vertices: &[Vertex]) {
        self.vertices.extend(vertices.iter().filter(|&&vertex| self.has.insert(vertex)));
    }
}

struct Reader<'a> {
    network: Network<'a>,
    tokens: Tokens<'a>,
    way: Edges,
    /// In a strict graph, an edge that comes again is the same edge, with more attributes.
    strict_edges: Option<HashMap<(Vertex, Vertex), usize>>,
    has_other_arrows: bool,
    /// Whether vertices have a `name`, as igraph writes beside ids that are only positions.
    has_names: bool,
    /// How many vertices subgraphs have handed on, which bounds the work.
    handed_on: usize,
}

pub(super) fn read(network: Network) -> Result<Parsed> {
    let text = network.text;
    let mut tokens = Tokens::new(&text.content);
    let (is_strict, way) = opening(&mut tokens)
        .ok_or_else(|| text.at(tokens.next.text, unexpected("`graph {` or `digraph {`", &tokens)))?;
    let strict_edges = is_strict.then(HashMap::default);
    let mut reader =
        Reader { network, tokens, way, strict_edges, has_other_arrows: false, has_names: false, handed_on: 0 };
    let read = reader.statements(&mut Scope::default(), Weight::NONE, 0).and_then(|()| {
        reader.tokens.skip(";");
        match reader.tokens.next {
            end if end.is("") => Ok(()),
            start if ["strict", "graph", "digraph"].iter().any(|word| start.is(word)) => Err(second_graph()),
            _ => Err(unexpected("the end of the file", &reader.tokens)),
        }
    });
    read.map_err(|error| text.at(reader.tokens.next.text, error))?;
    if reader.has_other_arrows {
        reader.network.notes.push("`dir` only changes how an edge is drawn, so it is ignored");
    }
    let labels = if reader.has_names { Labels::BeatNumbersAndMadeUpIds } else { Labels::BeatMadeUpIds };
    reader.network.finish("DOT", Some(way), labels)
}

fn unexpected(wanted: &str, tokens: &Tokens) -> Error {
    match tokens.next.text {
        "" | "\"" | "<" => {
            Error::bad("the DOT ends too soon").help("check that the file is whole, and its quotes closed")
        }
        found => Error::bad(format!("expected {wanted}, and not {}", excerpt(found)))
            .help("put quotes around a name with marks in it"),
    }
}

impl<'a> Reader<'a> {
    /// Reads up to and with a closing brace. Edges start from the weight `outer`.
    fn statements(&mut self, scope: &mut Scope, outer: Weight, depth: usize) -> Result<()> {
        check_depth(depth)?;
        while !self.tokens.skip("}") {
            if self.tokens.skip("edge") {
                let set = self.edge_attributes()?;
                scope.weight = Some(scope.weight.unwrap_or(Weight::NONE).updated(set));
            } else if self.tokens.skip("node") || self.tokens.skip("graph") {
                self.attributes(|_, _, _, _| {})?;
            } else if !self.tokens.skip(";") {
                self.chain(scope, outer.updated(scope.weight.unwrap_or(Weight::NONE)), depth)?;
            }
        }
        Ok(())
    }

    /// Reads `name = value`, some vertices, or edges from one end to the next.
    fn chain(&mut self, scope: &mut Scope, default: Weight, depth: usize) -> Result<()> {
        let first = if self.tokens.next.is_id { Some(self.id()?) } else { None };
        if first.is_some() && self.tokens.skip("=") {
            return self.id().map(drop);
        }
        let (arrow, other) = if self.way == Edges::Directed { ("->", "--") } else { ("--", "->") };
        let mut ends = vec![self.end(first, scope, default, depth)?];
        while self.tokens.skip(arrow) {
            ends.push(self.end(None, scope, default, depth)?);
        }
        if self.tokens.next.is(other) {
            return Err(Error::bad(format!("this graph's edges are written `{arrow}`"))
                .help("a `graph` has `--`, and a `digraph` has `->`"));
        }
        if let [vertices] = &ends[..] {
            let mut label = None;
            self.attributes(|reader, name, value, _| {
                reader.has_names |= name == "name";
                // `\N` stands for the vertex's id, and `name` is what igraph writes.
                if (name == "label" && !value.contains("\\N")) || name == "name" {
                    label = Some(value.to_owned());
                }
            })?;
            label.zip(vertices.first()).inspect(|(label, vertex)| self.network.label(**vertex, label));
            return Ok(());
        }
        let own = self.edge_attributes()?;
        for two in ends.windows(2) {
            self.network.afford(0, two[0].len().saturating_mul(two[1].len()).saturating_add(self.handed_on / 16))?;
            self.handed_on += two[0].len() * two[1].len();
            two[0].iter().try_for_each(|&from| two[1].iter().try_for_each(|&to| self.edge(from, to, default, own)))?;
        }
        Ok(())
    }

    fn edge(&mut self, from: Vertex, to: Vertex, default: Weight, own: Weight) -> Result<()> {
        let key = if self.way == Edges::Directed { (from, to) } else { (from.min(to), from.max(to)) };
        if let Some(&index) = self.strict_edges.as_ref().and_then(|edges| edges.get(&key)) {
            self.network.update(index, own);
            return Ok(());
        }
        let index = self.network.edge(from, to, default.updated(own), None)?;
        self.strict_edges.iter_mut().for_each(|edges| _ = edges.insert(key, index));
        Ok(())
    }

    /// The vertices of a subgraph, or of a list whose `first` id may have been read already.
    fn end(
        &mut self,
        mut first: Option<Cow<'a, str>>,
        scope: &mut Scope,
        default: Weight,
        depth: usize,
    ) -> Result<Vec<Vertex>> {
        let mut vertices = Vec::new();
        if first.is_none() && (self.tokens.skip("subgraph") || self.tokens.next.is("{")) {
            vertices = self.subgraph(scope, default, depth)?;
        } else {
            while vertices.is_empty() || self.tokens.skip(",") {
                let id = first.take().map_or_else(|| self.id(), Ok)?;
                vertices.push(self.network.mention(&id)?);
                while self.tokens.skip(":") {
                    self.id()?;
                }
            }
        }
        if depth > 0 {
            scope.add(&vertices);
        }
        Ok(vertices)
    }

    fn subgraph(&mut self, scope: &mut Scope, default: Weight, depth: usize) -> Result<Vec<Vertex>> {
        let name = if self.tokens.next.is_id { Some(self.id()?) } else { None };
        if !self.tokens.skip("{") {
            return Err(unexpected("`{`", &self.tokens));
        }
        let mut nameless = Scope::default();
        let inner = name.map_or(&mut nameless, |name| scope.named.entry(name.into()).or_default());
        self.statements(inner, default, depth + 1)?;
        self.handed_on += inner.vertices.len();
        self.network.afford(0, self.handed_on / 16).map(|()| inner.vertices.clone())
    }

    fn id(&mut self) -> Result<Cow<'a, str>> {
        let mut id = Cow::Borrowed("");
        loop {
            if !self.tokens.next.is_id {
                return Err(unexpected("a name", &self.tokens));
            }
            id += self.tokens.take().value();
            if !self.tokens.skip("+") {
                return Ok(id);
            }
        }
    }

    fn edge_attributes(&mut self) -> Result<Weight> {
        let mut weight = Weight::NONE;
        self.attributes(|reader, name, value, at| {
            let usual = if reader.way == Edges::Directed { "forward" } else { "none" };
            reader.has_other_arrows |= name == "dir" && value != usual;
            reader.network.weigh(&mut weight, name, value, at);
        })?;
        Ok(weight)
    }

    /// Hands `read` each name and value of any lists in brackets, and where the value is written.
    fn attributes(&mut self, mut read: impl FnMut(&mut Self, &str, &str, &str)) -> Result<()> {
        while self.tokens.skip("[") {
            while !self.tokens.skip("]") {
                let name = self.id()?;
                if self.tokens.skip("=") {
                    let (at, value) = (self.tokens.next.text, self.id()?);
                    read(self, &name, &value, at);
                }
                _ = self.tokens.skip(",") || self.tokens.skip(";");
            }
        }
        Ok(())
    }
}
