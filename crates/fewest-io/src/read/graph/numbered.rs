//! The formats that number their vertices from 1 and state their counts in a header.

use fewest::graph::{Builder, Edges, Vertex};
use fewest::{Cost, Limits};

use super::{Parsed, afford, weight};
use crate::read::input::too_big;
use crate::read::stream::Stream;
use crate::read::text::is_wrapping;
use crate::wording::{counted, excerpt};
use crate::{Error, Notes, Result, message};

/// A header may name this many vertices besides those that its edges could touch.
const SPARE_VERTICES: u64 = 1 << 24;

pub(super) struct Header {
    vertices: u64,
    /// How many entries must follow.
    entries: u64,
    edges: Edges,
    has_weights: bool,
}

pub(super) trait Format: Default {
    const NAME: &str;
    /// What its header looks like.
    const HEADER: &str;
    const ENTRY: &str;

    /// Reads a line that comes before the entries, and returns the header once it is whole.
    fn read_header(&mut self, words: &[&str]) -> Result<Option<Header>>;

    /// Reads a later line, which may be blank.
    fn read_entries(&mut self, words: &[&str], body: &mut Body) -> Result<()>;

    /// What is wrong with the file as a whole, besides its number of entries.
    fn flaw(&self, _header: &Header) -> Option<String> {
        None
    }
}

pub(super) struct Body {
    builder: Builder,
    header: Header,
    weighted: bool,
}

impl Body {
    fn vertex(&self, word: &str) -> Result<Vertex> {
        let count = self.header.vertices;
        let number = word.parse::<u64>().ok().filter(|number| (1..=count).contains(number));
        number.map(|number| (number - 1) as Vertex).ok_or_else(|| {
            Error::bad(format!("{} is no vertex: the header says that they run from 1 to {count}", excerpt(word)))
                .help("correct the header or this line")
        })
    }

    fn add(&mut self, from: Vertex, to: &str, weight_text: Option<&&str>) -> Result<()> {
        let cost: Cost = match weight_text {
            Some(text) if self.weighted => weight(text)?,
            None if self.header.has_weights => {
                return Err(Error::bad("this edge has no weight").help("add it, or check that the file is whole"));
            }
            _ => 1,
        };
        let to = self.vertex(to)?;
        Ok(self.builder.edge(from, to, cost)?)
    }
}

pub(super) fn read<F: Format>(stream: Stream, weighted: bool, limits: &Limits) -> Result<Parsed> {
    let cure = message!("a {} file starts with {}; for an edge list, give {--format edges}", F::NAME, F::HEADER);
    let (mut format, mut body, mut header_line) = (F::default(), None::<Body>, 1);
    stream.each_block(|lines| {
        let mut words = Vec::new();
        for line in lines.filter(|line| !is_wrapping(line.text)) {
            words.clear();
            words.extend(line.text.split_whitespace());
            let read = match &mut body {
                Some(body) => format.read_entries(&words, body),
                None if words.is_empty() => Ok(()),
                None => format.read_header(&words).map_err(|error| error.help(cure.clone())).and_then(|header| {
                    header_line = line.number;
                    header.map(|header| start(header, weighted)).transpose().map(|started| body = started)
                }),
            };
            read.map_err(|error| line.blame(error))?;
        }
        // The vertices take no room until the counts are known to be true.
        match &body {
            Some(body) if body.builder.edges().len() as u64 * 2 > body.header.vertices => afford(&body.builder, limits),
            Some(body) => limits.afford(body.builder.edges().len() * 16).map_err(|error| too_big(&error)),
            None => Ok(()),
        }
    })?;
    let Body { builder, header, .. } = body.ok_or_else(|| Error::bad("the file has no header").help(cure))?;
    let found = builder.edges().len() as u64;
    let miscounted = || format!("the header promises {}, but the file has {found}", counted(header.entries, F::ENTRY));
    if let Some(flaw) = format.flaw(&header).or_else(|| (found != header.entries).then(miscounted)) {
        return Err(Error::bad(flaw).help("correct the header, or check that the file is whole").on_line(header_line));
    }
    Ok(Parsed {
        builder,
        edges: header.edges,
        how: F::NAME.into(),
        has_weights: header.has_weights,
        notes: Notes::default(),
    })
}

fn start(header: Header, weighted: bool) -> Result<Body> {
    if weighted && !header.has_weights {
        return Err(Error::bad("this file has no weights").help(message!("drop {--weighted}")));
    }
    if header.vertices == 0 || header.vertices > header.entries.saturating_mul(2).saturating_add(SPARE_VERTICES) {
        let (vertices, entries) =
            (counted(header.vertices, "vertex/vertices"), counted(header.entries, "entry/entries"));
        return Err(Error::bad(format!("the header promises {vertices} for {entries}"))
            .help("correct it; an edge list takes ids of any size"));
    }
    Ok(Body { builder: Builder::numbered(header.vertices.try_into().unwrap_or(usize::MAX), 1)?, header, weighted })
}

fn counts(words: &[&str]) -> Result<Vec<u64>> {
    words.iter().map(|word| word.parse().map_err(|_| Error::bad(format!("{} is not a count", excerpt(word))))).collect()
}

fn unexpected(what: &str) -> Error {
    Error::bad(format!("expected {what} here"))
}

#[derive(Default)]
pub(super) struct MatrixMarket {
    /// From the banner: the edges' direction, and whether they have values.
    kind: Option<(Edges, bool)>,
}

impl Format for MatrixMarket {
    const NAME: &str = "Matrix Market";
    const HEADER: &str =
        "`%%MatrixMarket matrix coordinate pattern symmetric` or the like, and then `ROWS COLUMNS ENTRIES`";
    const ENTRY: &str = "entry/entries";

    fn read_header(&mut self, words: &[&str]) -> Result<Option<Header>> {
        let Some((edges, has_weights)) = self.kind else {
            let banner = words.join(" ").to_lowercase();
            self.kind = Some(match banner.trim_start_matches('%').split(' ').collect::<Vec<_>>()[..] {
                ["matrixmarket", "matrix", "coordinate", values, "general"] => (Edges::Directed, values != "pattern"),
                ["matrixmarket", "matrix", "coordinate", values, "symmetric" | "skew-symmetric" | "hermitian"] => {
                    (Edges::Undirected, values != "pattern")
                }
                _ => return Err(unexpected("the banner of a matrix in coordinates")),
            });
            return Ok(None);
        };
        if words[0].starts_with('%') {
            return Ok(None);
        }
        match counts(words)?[..] {
            [rows, cols, entries] if rows == cols => Ok(Some(Header { vertices: rows, entries, edges, has_weights })),
            [rows, cols, _] => Err(Error::bad(format!("the matrix is {rows} by {cols}, and a graph's must be square"))),
            _ => Err(unexpected("three counts")),
        }
    }

    fn read_entries(&mut self, words: &[&str], body: &mut Body) -> Result<()> {
        match words {
            _ if words.first().is_none_or(|first| first.starts_with('%')) => Ok(()),
            [row, col, value @ ..] => body.add(body.vertex(row)?, col, value.first()),
            _ => Err(unexpected("a row and a column").help("check that the file is whole")),
        }
    }
}

#[derive(Default)]
pub(super) struct Dimacs;

impl Format for Dimacs {
    const NAME: &str = "DIMACS";
    const HEADER: &str = "`p sp VERTICES ARCS`";
    const ENTRY: &str = "arc";

    fn read_header(&mut self, words: &[&str]) -> Result<Option<Header>> {
        match words {
            ["c", ..] => Ok(None),
            ["p", problem @ ("sp" | "edge" | "col"), sizes @ ..] if sizes.len() == 2 => {
                let (sizes, edges) =
                    (counts(sizes)?, if *problem == "sp" { Edges::Directed } else { Edges::Undirected });
                Ok(Some(Header { vertices: sizes[0], entries: sizes[1], edges, has_weights: *problem == "sp" }))
            }
            _ => Err(unexpected("the problem line")),
        }
    }

    fn read_entries(&mut self, words: &[&str], body: &mut Body) -> Result<()> {
        match words {
            [] | ["c", ..] => Ok(()),
            ["a" | "e", from, to, weight @ ..] => body.add(body.vertex(from)?, to, weight.first()),
            _ => Err(unexpected("`a FROM TO WEIGHT`").help("correct this line, or check that the file is whole")),
        }
    }
}

#[derive(Default)]
pub(super) struct Metis {
    /// How many numbers about the vertex itself start each line.
    vertex_fields: usize,
    lines: u64,
    /// The sum of a hash of each edge, added for one direction and subtracted for the other.
    imbalance: u64,
}

impl Format for Metis {
    const NAME: &str = "METIS";
    const HEADER: &str = "`VERTICES EDGES`, perhaps with a format code";
    const ENTRY: &str = "neighbour (two for each edge)/neighbours (two for each edge)";

    fn read_header(&mut self, words: &[&str]) -> Result<Option<Header>> {
        if words[0].starts_with('%') {
            return Ok(None);
        }
        let numbers = counts(words)?;
        let (code, weights_each) = (numbers.get(2).copied().unwrap_or(0), numbers.get(3).copied().unwrap_or(1));
        if !(2..=4).contains(&numbers.len()) || ![0, 1, 10, 11, 100, 101, 110, 111].contains(&code) {
            return Err(unexpected("two counts and perhaps a format code"));
        }
        self.vertex_fields = (code / 100).saturating_add(code / 10 % 10 * weights_each) as usize;
        Ok(Some(Header {
            vertices: numbers[0],
            entries: numbers[1].saturating_mul(2),
            edges: Edges::Undirected,
            has_weights: code % 10 == 1,
        }))
    }

    fn read_entries(&mut self, words: &[&str], body: &mut Body) -> Result<()> {
        use std::hash::BuildHasher;
        let is_past_the_end = self.lines == body.header.vertices;
        if words.first().map_or(is_past_the_end, |first| first.starts_with('%')) {
            return Ok(());
        }
        if is_past_the_end {
            let error = Error::bad(format!(
                "the header promises {}, and this line is one more",
                counted(self.lines, "vertex/vertices")
            ));
            return Err(error.help("correct the header, or remove stray blank lines: each is a vertex with no edges"));
        }
        // A blank line is a vertex with no edges.
        let from = self.lines as Vertex;
        self.lines += 1;
        for entry in
            words.get(self.vertex_fields..).unwrap_or_default().chunks(1 + usize::from(body.header.has_weights))
        {
            body.add(from, entry[0], entry.get(1))?;
            let hash = |edge: (Vertex, Vertex)| foldhash::quality::FixedState::default().hash_one(edge);
            let to = body.vertex(entry[0])?;
            self.imbalance = self.imbalance.wrapping_add(hash((from, to))).wrapping_sub(hash((to, from)));
        }
        Ok(())
    }

    fn flaw(&self, header: &Header) -> Option<String> {
        let lines = counted(self.lines, "line");
        let short = || {
            format!(
                "the header promises {}, but the file has {lines} for them (one with no edges needs a blank line)",
                counted(header.vertices, "vertex/vertices")
            )
        };
        (self.lines < header.vertices)
            .then(short)
            .or_else(|| (self.imbalance != 0).then(|| "an edge is listed at only one of its ends".into()))
    }
}
