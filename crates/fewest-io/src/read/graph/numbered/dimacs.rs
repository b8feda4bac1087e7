//! The DIMACS challenges' formats for shortest paths and for colouring, and PACE's form of the latter.

use fewest::graph::Edges;

use super::format::{Body, Format, Header, Weights, counts, unexpected};
use crate::Result;

#[derive(Default)]
pub struct Dimacs {
    /// Whether an edge's line is just its two ends.
    has_bare_edges: bool,
}

impl Format for Dimacs {
    const NAME: &str = "DIMACS";
    const HEADER: &str = "`p sp VERTICES ARCS`";
    const ENTRY: &str = "arc";

    fn read_header(&mut self, words: &[&str]) -> Result<Option<Header>> {
        let (edges, weights) = match words {
            [comment, ..] if comment.starts_with('c') => return Ok(None),
            ["p", "sp", _, _] => (Edges::Directed, Weights::Always),
            ["p", "edge" | "edges" | "col" | "clq" | "tw" | "td", _, _] => (Edges::Undirected, Weights::Perhaps),
            _ => return Err(unexpected("the problem line")),
        };
        self.has_bare_edges = matches!(words[1], "tw" | "td");
        let sizes = counts(&words[2..])?;
        Ok(Some(Header { vertices: sizes[0], entries: sizes[1], edges, weights }))
    }

    fn read_entries(&mut self, words: &[&str], body: &mut Body) -> Result<()> {
        match words {
            ["a" | "e", from, to, weight @ ..] => body.add(body.vertex(from)?, to, weight.first()).map(drop),
            // A vertex's value or position, or a parameter of the program that made the graph.
            [] | ["n" | "d" | "v" | "x", _, ..] => Ok(()),
            [comment, ..] if comment.starts_with('c') => Ok(()),
            [from, to] if self.has_bare_edges => body.add(body.vertex(from)?, to, None).map(drop),
            _ => Err(unexpected("`a FROM TO WEIGHT`").help("correct this line, or check that the file is whole")),
        }
    }
}
