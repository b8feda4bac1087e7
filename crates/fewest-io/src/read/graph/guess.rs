//! Tells a graph's format from its content and its name.

use foldhash::HashSet;

use super::options::{GraphFormat, GraphOptions};
use super::{adjacency, described, matrix};
use crate::read::number::whole;
use crate::read::stream::Stream;
use crate::read::table::Sample;
use crate::read::text::Lines;
use crate::{Error, Result, message};

/// The format of a file that starts with `head`, if it is one of those that are read whole.
pub(super) fn described_format(head: &str, extension: &str, given: Option<GraphFormat>) -> Option<GraphFormat> {
    use GraphFormat::{Adjacency, Dimacs, Dot, Edges, Gexf, Gml, Graphml, Json, Matrix, Metis, Mtx, Pajek};
    let by_extension = || match extension {
        "graphml" => Some(Graphml),
        "gexf" => Some(Gexf),
        "gml" => Some(Gml),
        "dot" | "gv" => Some(Dot),
        "paj" => Some(Pajek),
        _ => None,
    };
    match given {
        Some(Edges | Mtx | Dimacs | Metis) => None,
        Some(Adjacency | Matrix) => described::signature(head).filter(|&format| format == Json),
        Some(format) => Some(format),
        None => described::signature(head).or_else(by_extension),
    }
}

pub(super) fn streamed_format(stream: &Stream, extension: &str, options: &GraphOptions) -> Result<GraphFormat> {
    let mut lines = (stream.sample()?)
        .map(|line| line.text.split_whitespace().take(6).collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .peekable();
    let has_banner =
        lines.peek().is_some_and(|words| words[0].to_lowercase().trim_start_matches(['%', '"']) == "matrixmarket");
    let problem = lines.find(|words| !words[0].starts_with('c'));
    let has_problem = matches!(problem.as_deref(), Some(["p", _, vertices, _]) if whole(vertices).is_some());
    Ok(match extension {
        _ if has_banner => GraphFormat::Mtx,
        _ if has_problem => GraphFormat::Dimacs,
        "mtx" => GraphFormat::Mtx,
        "gr" | "dimacs" => GraphFormat::Dimacs,
        "graph" | "mgraph" | "metis" => GraphFormat::Metis,
        _ if options.columns.is_some() || options.weight_column.is_some() => GraphFormat::Edges,
        "adjlist" => GraphFormat::Adjacency,
        _ if extension == "lgl" || is_lgl(stream.sample()?) => {
            return Err(Error::bad("this looks like LGL, which is not read").help(message!(
                "save the graph as NCOL or GraphML; if the lines with # are comments, give {--format edges}"
            )));
        }
        _ => table_format(stream, options)?,
    })
}

/// Whether the text is lines of `# vertex`, each above its neighbours and their weights, and not comments above edges.
fn is_lgl(lines: Lines) -> bool {
    let (mut heads, mut neighbours, mut head) = (HashSet::default(), HashSet::default(), None);
    for line in lines.take(1000) {
        match line.text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [] => {}
            ["#", vertex] => {
                head = Some(vertex);
                heads.insert(vertex);
            }
            [name] if head.is_some() => _ = neighbours.insert(name),
            [name, weight] if head.is_some_and(|head| head != name) && weight.parse::<f64>().is_ok() => {
                neighbours.insert(name);
            }
            _ => return false,
        }
    }
    !heads.is_disjoint(&neighbours)
}

fn table_format(stream: &Stream, options: &GraphOptions) -> Result<GraphFormat> {
    let sample = Sample::new(stream.sample()?, options.separator);
    let is_whole = stream.is_short() && !sample.is_full();
    Ok(if matrix::is_one(&sample, is_whole, options)? {
        GraphFormat::Matrix
    } else if adjacency::is_one(&sample, is_whole) {
        GraphFormat::Adjacency
    } else {
        GraphFormat::Edges
    })
}
