//! Graphs, from any of their formats.

mod columns;
mod contest;
mod edge_list;
mod header;
mod layout;
mod numbered;
mod rows;

use fewest::graph::{Builder, Edges, Graph, Vertex};
use fewest::{Cost, Limits};

use super::input::too_big;
use super::number::{checked_cost, whole};
use super::stream::Stream;
use super::{Input, Reading};
use crate::wording::{counted, did_you_mean, excerpt, look_alikes};
use crate::{Error, Notes, Result, message};

/// The formats of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum GraphFormat {
    /// An edge on each line, in columns separated by spaces, tabs, commas or semicolons
    #[cfg_attr(feature = "clap", value(aliases = ["edgelist", "edge-list", "csv", "tsv", "txt", "text"]))]
    Edges,
    /// Matrix Market coordinates
    #[cfg_attr(feature = "clap", value(aliases = ["matrix-market"]))]
    Mtx,
    /// The DIMACS challenge's format
    #[cfg_attr(feature = "clap", value(aliases = ["gr"]))]
    Dimacs,
    /// METIS adjacency lists
    #[cfg_attr(feature = "clap", value(aliases = ["graph"]))]
    Metis,
}

/// How to read a graph. Start from the default, and set what you need. A column is a header's name, or a number from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphOptions {
    /// The format, where the guess is wrong.
    pub format: Option<GraphFormat>,
    /// Which way edges go. By default an edge list is undirected, and the other formats say it themselves.
    pub edges: Option<Edges>,
    /// The columns of an edge's two ends.
    pub columns: Option<[String; 2]>,
    /// Whether the first row is a header, where the guess is wrong.
    pub header: Option<bool>,
    /// Whether edges cost their weights, and not 1.
    pub weighted: bool,
    /// The column of the weights, in place of the third. It implies `weighted`.
    pub weight_column: Option<String>,
}

/// A graph, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph. Its vertices are in order of first appearance, or of number where the format numbers them.
    pub graph: Graph,
    /// How the file was read.
    pub reading: Reading,
}

impl GraphFile {
    /// The vertex with this name, or an error that offers the nearest names.
    pub fn vertex(&self, name: &str) -> Result<Vertex> {
        // Comparing a name costs far more than reading it, so a huge graph offers names from a part of itself.
        const COMPARED: usize = 200_000;
        self.graph.vertex(name).or_else(|| self.graph.vertex(name.trim())).ok_or_else(|| {
            let alike =
                |candidate: &str| candidate.get(..1).zip(name.get(..1)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
            let names = self.graph.vertices().map(|vertex| self.graph.name(vertex));
            let names: Vec<_> = names
                .filter(|candidate| self.graph.vertices().len() <= COMPARED || alike(candidate))
                .take(COMPARED)
                .collect();
            let first: Vec<String> =
                self.graph.vertices().take(3).map(|vertex| excerpt(&self.graph.name(vertex))).collect();
            let help = did_you_mean(name, names.iter().map(|name| &**name));
            Error::bad(format!("there is no vertex {}", excerpt(name)))
                .help(help.unwrap_or_else(|| format!("the first vertices are {}", first.join(", "))))
        })
    }
}

/// What a format's reader found.
struct Parsed {
    builder: Builder,
    edges: Edges,
    /// How it was read, in a few words.
    how: String,
    has_weights: bool,
    notes: Notes,
}

/// Reads a graph, telling its format from its content and its name.
pub fn read_graph(input: Input, options: &GraphOptions) -> Result<GraphFile> {
    let (name, extension, limits) = (input.name().to_owned(), input.extension(), input.limits.clone());
    let weighted = options.weighted || options.weight_column.is_some();
    let read = || {
        let stream = Stream::new(input)?;
        let format = options.format.map_or_else(|| guess_format(&stream, &extension), Ok)?;
        if format != GraphFormat::Edges
            && (options.columns.is_some() || options.header.is_some() || options.weight_column.is_some())
        {
            let error = Error::bad(message!(
                "{--columns}, {--header}, {--no-header} and {--weight-column} are for edge lists, and this is none"
            ));
            return Err(error.help(message!("drop them, or give {--format edges}")));
        }
        let parsed = match format {
            GraphFormat::Edges => edge_list::read(stream, options, weighted, &limits),
            GraphFormat::Mtx => numbered::read::<numbered::MatrixMarket>(stream, weighted, &limits),
            GraphFormat::Dimacs => numbered::read::<numbered::Dimacs>(stream, weighted, &limits),
            GraphFormat::Metis => numbered::read::<numbered::Metis>(stream, weighted, &limits),
        }?;
        afford(&parsed.builder, &limits).map(|()| (format, parsed))
    };
    let (format, Parsed { builder, mut edges, how, has_weights, mut notes }) =
        read().map_err(|error| error.in_file(&name))?;
    match options.edges {
        Some(Edges::Directed) if edges == Edges::Undirected && format != GraphFormat::Edges => {
            notes.push(message!("the file says that its edges go both ways, so {--directed} changes nothing"));
        }
        wanted => edges = wanted.unwrap_or(edges),
    }
    if has_weights && !weighted {
        notes.push(message!("the file seems to have weights, but every edge costs 1: the fewest edges are not the least cost; {--weighted} uses them"));
    }
    notes.extend((format == GraphFormat::Edges).then(|| look_alikes(builder.names())).flatten());
    let graph = builder.build(edges);
    let (vertices, links) = (counted(graph.vertices().len(), "vertex/vertices"), counted(graph.edge_count(), "edge"));
    let summary = format!(
        "{vertices}, {links}, {}{}, {how}",
        format!("{edges:?}").to_lowercase(),
        if weighted { ", weighted" } else { "" }
    );
    Ok(GraphFile { graph, reading: Reading::new(summary, notes) })
}

fn guess_format(stream: &Stream, extension: &str) -> Result<GraphFormat> {
    let mut lines = stream
        .sample()?
        .map(|line| line.text.split_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .peekable();
    let banner =
        lines.peek().is_some_and(|words| words[0].to_lowercase().trim_start_matches(['%', '"']) == "matrixmarket");
    let problem = matches!(lines.find(|words| words[0] != "c").as_deref(), Some(["p", _, vertices, _]) if whole(vertices).is_some());
    Ok(match extension {
        _ if banner => GraphFormat::Mtx,
        _ if problem => GraphFormat::Dimacs,
        "mtx" => GraphFormat::Mtx,
        "gr" | "dimacs" => GraphFormat::Dimacs,
        "graph" | "metis" => GraphFormat::Metis,
        _ => GraphFormat::Edges,
    })
}

fn afford(builder: &Builder, limits: &Limits) -> Result<()> {
    limits.afford(builder.peak_bytes()).map_err(|error| too_big(&error))
}

fn weight(text: &str) -> Result<Cost> {
    let number = whole(text).and_then(|number| u64::try_from(number).ok()).ok_or_else(|| {
        let error = Error::bad(format!("the weight {} is not a whole number from 0", excerpt(text)));
        error.help(message!("write weights as whole numbers with no thousands separator, name their column with {--weight-column}, or drop {--weighted} to count edges"))
    });
    checked_cost(number?)
}
