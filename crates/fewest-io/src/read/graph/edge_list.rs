//! Edge lists and CSV files, streamed.

use fewest::Limits;
use fewest::graph::{Builder, Edges, Vertex};

use super::layout::{Layout, is_comment, is_number, is_remark, split, two_counts};
use super::{GraphOptions, Parsed, afford, weight};
use crate::read::stream::Stream;
use crate::read::text::{Line, Lines, is_blank_row, is_wrapping, unescaped};
use crate::wording::{counted, excerpt, grouped};
use crate::{Error, Result};

pub(super) fn read(stream: Stream, options: &GraphOptions, weighted: bool, limits: &Limits) -> Result<Parsed> {
    let mut notes = Vec::new();
    let comments: Vec<String> =
        stream.sample()?.take(50).filter(|line| is_comment(line.text)).map(|line| line.text.to_lowercase()).collect();
    let layout = Layout::new(stream.sample()?, options, weighted, &mut notes)?;
    let mut list = EdgeList { builder: Builder::new(), by_number: Vec::new(), first: None, layout };
    stream.each_block(|lines| list.read_block(lines).and_then(|()| afford(&list.builder, limits)))?;
    let EdgeList { mut builder, first, layout, .. } = list;

    let rows = builder.edges().len() as u64;
    match (layout.counts, first) {
        (_, None) => return Err(Error::bad("there are no edges here").help("write one on each line, as two names")),
        (Some((line, counts)), _) => check_counts(&builder, 0, counts).map_err(|error| error.on_line(line))?,
        (None, Some((line, Some(counts))))
            if options.header.is_none()
                && !layout.has_header
                && rows > 1
                && check_counts(&builder, 1, counts).is_ok() =>
        {
            builder = without_first_edge(&builder)?;
            notes.push(format!("line {line}: read as the numbers of vertices and edges; --no-header makes it an edge"));
        }
        (None, Some((line, _))) => {
            let apart = rows > 1 && builder.edges().skip(1).all(|(from, to, _)| from.min(to) > 1);
            if apart && options.header.is_none() && !layout.has_header {
                notes.push(format!("line {line}: read as an edge, though neither name comes again; --header skips it"));
            }
        }
    }
    let says = |word: &str| {
        comments.iter().any(|comment| comment.split(|c: char| !c.is_alphabetic()).any(|found| found == word))
    };
    if options.edges.is_none() && (says("directed") || says("asym")) {
        notes.push(
            "a comment says that the graph is directed, but it is read as undirected; --directed follows edges one way"
                .into(),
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

/// Whether the edges after the first `skipped` are what a contest's `n m` says.
fn check_counts(builder: &Builder, skipped: usize, [vertices, edges]: [u64; 2]) -> Result<()> {
    let wrong = |what: String| {
        let error = Error::bad(format!(
            "the header says {} and {}, but {what}",
            counted(vertices, "vertex/vertices"),
            counted(edges, "edge")
        ));
        Err(error.help("correct it, or check that the file is whole; --no-header makes it an edge, and --header --columns 1,2 skips it"))
    };
    let found = (builder.edges().len() - skipped) as u64;
    if found != edges {
        return wrong(format!("the file has {}", counted(found, "edge")));
    }
    let mut used = vec![false; builder.names().len()];
    builder.edges().skip(skipped).for_each(|(from, to, _)| (used[from as usize], used[to as usize]) = (true, true));
    let names = || builder.names().zip(&used).filter(|(_, used)| **used).map(|(name, _)| name);
    match names().find(|name| name.parse::<u64>().is_ok_and(|number| number > vertices)) {
        Some(name) => wrong(format!("there is a vertex {}", excerpt(&name))),
        None if names().count() as u64 > vertices => {
            wrong(format!("the file has {}", counted(names().count(), "vertex/vertices")))
        }
        None => Ok(()),
    }
}

/// A contest's header is known for one only at the end, and must leave no vertex behind.
fn without_first_edge(old: &Builder) -> Result<Builder> {
    let (names, mut new): (Vec<_>, _) = (old.names().collect(), Builder::new());
    for (from, to, cost) in old.edges().skip(1) {
        let ends = (new.vertex(&names[from as usize])?, new.vertex(&names[to as usize])?);
        new.edge(ends.0, ends.1, cost)?;
    }
    Ok(new)
}

struct EdgeList {
    layout: Layout,
    builder: Builder,
    /// For names that are small numbers: the vertex plus 1, or 0. It spares hashing the name.
    by_number: Vec<Vertex>,
    /// The line of the first edge, and its fields if they are two counts.
    first: Option<(usize, Option<[u64; 2]>)>,
}

impl EdgeList {
    fn read_block(&mut self, lines: &mut Lines) -> Result<()> {
        let Layout { separator, width, ends, weight, skip_through, .. } = self.layout;
        let (plain, mut fields) = (width == 2 && ends == [0, 1] && weight.is_none(), Vec::new());
        // The table of numbers grows with the file, so a few huge ids take no room.
        let numbers = (1 << 16) + 4 * self.builder.edges().len();
        loop {
            while plain
                && self.first.is_some()
                && let Some([from, to]) = lines.next_two_numbers(separator)
            {
                let ends = (self.numbered(from, numbers)?, self.numbered(to, numbers)?);
                self.builder.edge(ends.0, ends.1, 1)?;
            }
            let Some(line) = lines.next() else { return Ok(()) };
            if line.number > skip_through
                && !is_blank_row(line.text)
                && !is_comment(line.text)
                && !is_wrapping(line.text)
            {
                split(line.text, separator, &mut fields);
                if !is_remark(line.text, &fields, separator, width) {
                    self.read_row(line, &fields).map_err(|error| line.blame(error))?;
                }
            }
        }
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

    fn read_row(&mut self, line: Line, fields: &[&str]) -> Result<()> {
        let Layout { separator, width, ends, .. } = self.layout;
        let field = |column: usize| {
            fields.get(column).copied().filter(|field| !field.is_empty()).ok_or_else(|| match fields.len() {
                1 => Error::bad("this line has one field, and an edge needs two")
                    .help("write both ends, separated as in the other lines, or start a comment with `# `"),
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
        let ends = (self.builder.vertex(&unescaped(line.text, from))?, self.builder.vertex(&unescaped(line.text, to))?);
        self.first.get_or_insert_with(|| (line.number, two_counts(fields)));
        Ok(self.builder.edge(ends.0, ends.1, cost)?)
    }
}
