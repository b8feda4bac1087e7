//! Matrix Market coordinates. Every stored entry is an edge.

use fewest::graph::Edges;

use super::format::{Body, Format, Header, Weights, counts, unexpected};
use crate::read::graph::parsed::Parsed;
use crate::{Error, Result};

#[derive(Default)]
pub struct MatrixMarket {
    /// From the banner: the edges' direction, and their values.
    kind: Option<(Edges, Weights)>,
    has_zeros: bool,
}

impl Format for MatrixMarket {
    const NAME: &str = "Matrix Market";
    const HEADER: &str =
        "`%%MatrixMarket matrix coordinate pattern symmetric` or the like, and then `ROWS COLUMNS ENTRIES`";
    const ENTRY: &str = "entry/entries";

    fn read_header(&mut self, words: &[&str]) -> Result<Option<Header>> {
        let Some((edges, weights)) = self.kind else {
            self.kind = Some(banner(words).ok_or_else(|| unexpected("the banner of a matrix in coordinates"))?);
            return Ok(None);
        };
        if words[0].starts_with('%') {
            return Ok(None);
        }
        match counts(words)?[..] {
            [rows, cols, entries] if rows == cols => Ok(Some(Header { vertices: rows, entries, edges, weights })),
            [rows, cols, _] => Err(Error::bad(format!("the matrix is {rows} by {cols}, and a graph's must be square"))),
            _ => Err(unexpected("three counts")),
        }
    }

    fn read_entries(&mut self, words: &[&str], body: &mut Body) -> Result<()> {
        match words {
            _ if words.first().is_none_or(|first| first.starts_with('%')) => Ok(()),
            [row, col, value @ ..] => {
                self.has_zeros |= row != col && matches!(value, [real] if is_zero(real));
                body.add(body.vertex(row)?, col, value.first()).map(drop)
            }
            _ => Err(unexpected("a row and a column").help("check that the file is whole")),
        }
    }

    fn remark(&self, parsed: &mut Parsed, weighted: bool) {
        if self.has_zeros {
            parsed.notes.push("an entry that is stored with the value 0 is read as an edge too");
        }
        parsed.on_parallel_edges =
            weighted.then(|| "of entries that come twice the least is kept, and not their sum".into());
    }
}

fn is_zero(value: &str) -> bool {
    value.bytes().take_while(|byte| !b"eE".contains(byte)).all(|byte| b"+-.0".contains(&byte))
}

fn banner(words: &[&str]) -> Option<(Edges, Weights)> {
    let banner = words.join(" ").to_lowercase();
    let words: Vec<&str> = banner.trim_start_matches('%').split(' ').collect();
    let ["matrixmarket", "matrix", "coordinate", values, symmetry] = words[..] else { return None };
    let edges = match symmetry {
        "general" => Edges::Directed,
        "symmetric" | "skew-symmetric" | "hermitian" => Edges::Undirected,
        _ => return None,
    };
    let weights = match (values, symmetry) {
        ("pattern", _) => Weights::None,
        ("complex", _) => Weights::Unusable("the values are complex"),
        (_, "skew-symmetric") => Weights::Unusable("in a skew-symmetric matrix half of the values are negative"),
        _ => Weights::Always,
    };
    Some((edges, weights))
}
