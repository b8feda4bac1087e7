//! Edge lists and CSV files, streamed.

use std::borrow::Cow;

use fewest::graph::{Builder, Edges, Vertex};
use fewest::{Cost, Limits};

use super::contest::{add_lone_vertices, check_counts, may_start_with_counts, two_counts, without_first_edge};
use super::layout::Layout;
use super::rows::{is_number, split_row};
use super::{GraphOptions, Parsed, afford, weight};
use crate::read::stream::Stream;
use crate::read::text::{Line, Lines, is_comment, unescaped};
use crate::wording::{counted, grouped};
use crate::{Error, Notes, Result, message};

pub(super) fn read(stream: Stream, options: &GraphOptions, weighted: bool, limits: &Limits) -> Result<Parsed> {
    let mut notes = Notes::default();
    let comments: Vec<String> =
        stream.sample()?.take(50).filter(|line| is_comment(line.text)).map(|line| line.text.to_lowercase()).collect();
    let layout = Layout::new(stream.sample()?, options, weighted, &mut notes)?;
    let mut list = EdgeList { builder: Builder::new(), by_number: Vec::new(), first: None, layout };
    stream.each_block(|lines| list.read_block(lines).and_then(|()| afford(&list.builder, limits)))?;
    let EdgeList { mut builder, first, layout, .. } = list;

    let rows = builder.edges().len() as u64;
    match (layout.counts, first) {
        (_, None) => return Err(Error::bad("there are no edges here").help("write one on each line, as two names")),
        (Some((line, counts)), _) => {
            check_counts(&builder, 0, counts).map_err(|error| error.on_line(line))?;
            notes.extend(add_lone_vertices(&mut builder, counts[0])?);
        }
        _ if options.header.is_some() || layout.has_header => {}
        (None, Some((line, Some(counts)))) if rows > 1 && check_counts(&builder, 1, counts).is_ok() => {
            builder = without_first_edge(&builder)?;
            notes.push(message!(
                "line {}: read as the numbers of vertices and edges; {--no-header} makes it an edge",
                line
            ));
            notes.extend(add_lone_vertices(&mut builder, counts[0])?);
        }
        (None, Some((line, _))) if may_start_with_counts(&builder) => notes.push(format!(
            "line {line}: read as an edge, though it may be the numbers of vertices and edges; if so, remove it"
        )),
        (None, Some((line, _))) if rows > 1 && builder.edges().skip(1).all(|(from, to, _)| from.min(to) > 1) => {
            notes
                .push(message!("line {}: read as an edge, though neither name comes again; {--header} skips it", line));
        }
        (None, Some(_)) => {}
    }
    let says = |word: &str| {
        comments.iter().any(|comment| comment.split(|c: char| !c.is_alphabetic()).any(|found| found == word))
    };
    if options.edges.is_none() && (says("directed") || says("asym")) {
        notes.push(
            message!("a comment says that the graph is directed, but it is read as undirected; {--directed} follows edges one way")
        );
    }
    let promised = comments
        .iter()
        .find_map(|comment| comment.split_once("edges:")?.1.split_whitespace().next()?.parse::<u64>().ok());
    if let Some(promised) = promised.filter(|&promised| promised > rows) {
        notes.push(format!(
            "a comment promises {}, but the file has {}; it may be cut off",
            counted(promised, "edge"),
            grouped(rows)
        ));
    }
    let how = format!(
        "columns {},{} of {}{}",
        layout.ends[0] + 1,
        layout.ends[1] + 1,
        layout.width,
        if layout.has_header { ", under a header" } else { "" }
    );
    Ok(Parsed { builder, edges: Edges::Undirected, how, has_weights: layout.has_weights, notes })
}

struct EdgeList {
    layout: Layout,
    builder: Builder,
    /// For names that are small numbers: the vertex plus 1, or 0. It spares hashing the name.
    by_number: Vec<Vertex>,
    /// The line of the first edge, and its fields if they are two counts.
    first: Option<(usize, Option<[u64; 2]>)>,
}

/// The names of its ends, and its cost.
type Edge<'a> = ([Cow<'a, str>; 2], Cost);

impl EdgeList {
    fn read_block(&mut self, lines: &mut Lines) -> Result<()> {
        const BATCH: usize = 32;
        let Layout { separator, width, ends, weight, skip_through, .. } = self.layout;
        let mut batch = Vec::new();
        let (plain, mut fields) = (width == 2 && ends == [0, 1] && weight.is_none(), Vec::new());
        // The table of numbers grows with the file, so a few huge ids take no room.
        let numbers = (1 << 16) + 4 * self.builder.edges().len();
        loop {
            while plain
                && self.first.is_some()
                && let Some([from, to]) = lines.next_two_numbers(separator)
            {
                if !batch.is_empty() {
                    self.add(&mut batch)?;
                }
                let ends = (self.numbered(from, numbers)?, self.numbered(to, numbers)?);
                self.builder.edge(ends.0, ends.1, 1)?;
            }
            let Some(line) = lines.next() else { return self.add(&mut batch) };
            if line.number > skip_through && split_row(line.text, separator, width, &mut fields) {
                batch.push(self.read_row(line, &fields).map_err(|error| line.blame(error))?);
            }
            if batch.len() == BATCH {
                self.add(&mut batch)?;
            }
        }
    }

    fn add(&mut self, batch: &mut Vec<Edge>) -> Result<()> {
        self.builder.expect(batch.iter().flat_map(|(ends, _)| ends).map(|name| &**name));
        for ([from, to], cost) in batch.drain(..) {
            let ends = (self.builder.vertex(&from)?, self.builder.vertex(&to)?);
            self.builder.edge(ends.0, ends.1, cost)?;
        }
        Ok(())
    }

    #[inline]
    fn numbered(&mut self, (name, number): (&str, usize), bound: usize) -> Result<Vertex> {
        if let Some(known) = self.by_number.get(number).and_then(|known| known.checked_sub(1)) {
            return Ok(known);
        }
        let vertex = self.builder.vertex(name)?;
        if number < bound {
            self.by_number.resize(self.by_number.len().max(number + 1), 0);
            self.by_number[number] = vertex + 1;
        }
        Ok(vertex)
    }

    fn read_row<'a>(&mut self, line: Line, fields: &[&'a str]) -> Result<Edge<'a>> {
        let Layout { separator, width, ends, .. } = self.layout;
        let field = |column: usize| {
            fields.get(column).copied().filter(|field| !field.is_empty()).ok_or_else(|| match fields {
                [only] => Error::bad("this line has one field, and an edge needs two").help(
                    if self.first.is_none() && is_number(only) {
                        "if it is a number of test cases or of edges, remove it; a file holds one graph"
                    } else {
                        "write both ends, separated as in the other lines, or start a comment with `# `"
                    },
                ),
                _ => Error::bad(format!("column {} of this line is empty", column + 1))
                    .help("fill it in, or remove the line"),
            })
        };
        // After an edge there may be attributes, a comment, or a weight if its ends are numbers. Anything else may
        // mean that a name, or a number with a comma in it, was cut in two.
        let may_be_cut = separator == ',' && (width > 2 || self.layout.has_header);
        let trailing = |extra: &&str| {
            extra.starts_with(['{', '#', '%']) || (is_number(extra) && is_number(fields[ends[0]]) && !may_be_cut)
        };
        if separator == '\t'
            && !line.text.contains('\t')
            && fields.len() > 1
            && (self.layout.spaced_names || fields.len() != width)
        {
            let error = Error::bad("this line has no tab, so it is one field, and an edge needs two");
            return Err(error.help("separate its fields with tabs, as in the other lines"));
        }
        if fields.get(width).is_some_and(|extra| !trailing(extra) && (self.layout.has_header || separator != '\t')) {
            let error = Error::bad(format!("this line has {} fields, but the others have {width}", fields.len()));
            return Err(error.help("put quotes around a field that holds the separator"));
        }
        if let Some(open) =
            fields.iter().find(|field| separator != ' ' && field.starts_with('"') && field.matches('"').count() == 1)
        {
            return Err(line.blame_part(
                open,
                Error::bad("this quote is not closed on its line").help("close it, and keep each row on one line"),
            ));
        }
        let (from, to) = (field(ends[0])?, field(ends[1])?);
        let cost = self.layout.weight.map_or(Ok(1), |column| {
            field(column).and_then(|text| weight(text).map_err(|error| line.blame_part(text, error)))
        })?;
        self.first.get_or_insert_with(|| (line.number, two_counts(fields)));
        Ok(([from, to].map(|end| unescaped(line.text, end)), cost))
    }
}
