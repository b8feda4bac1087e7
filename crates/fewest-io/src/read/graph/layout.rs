//! How an edge list is laid out, told from its first lines.

use super::GraphOptions;
use super::columns::{Columns, WEIGHT_WORDS};
use super::contest::two_counts;
use super::header::Top;
use super::rows::{Row, has_data, is_marked, is_number, is_remark};
use crate::read::column_names::has_word;
use crate::read::text::{Line, SEPARATORS, fields};
use crate::wording::excerpt;
use crate::{Error, Notes, Result, message};

/// How many rows are looked at.
const SAMPLE: usize = 1000;

pub(super) struct Layout {
    pub separator: char,
    /// The number of fields in a row.
    pub width: usize,
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    /// Lines up to this one are titles and headers.
    pub skip_through: usize,
    /// The first line, if it has two fields where edges have more, or was said to be a header: a contest's `n m`.
    pub counts: Option<(usize, [u64; 2])>,
    pub has_header: bool,
    pub has_weights: bool,
    /// Whether a name between tabs holds a space, so that spaces cannot stand in for a tab.
    pub spaced_names: bool,
}

impl Layout {
    pub fn new<'a>(
        sample: impl Iterator<Item = Line<'a>>,
        options: &GraphOptions,
        weighted: bool,
        notes: &mut Notes,
    ) -> Result<Self> {
        let lines: Vec<Line> = sample.filter(|line| has_data(line.text)).take(SAMPLE).collect();
        // Lines that may be comments have a say only where there are no others.
        let all_marked = lines.iter().all(|line| is_marked(line.text));
        let voters: Vec<Line> = lines.iter().copied().filter(|line| all_marked || !is_marked(line.text)).collect();
        let separator = usual_separator(&voters);
        let width = usual_width(&voters, separator);
        let rows = lines.iter().map(|&line| Row::new(line, separator));
        let rows: Vec<Row> = rows.filter(|row| !is_remark(row.line.text, &row.fields, separator, width)).collect();
        if options.columns.is_none() && is_adjacency_matrix(&rows, width) {
            let error = Error::bad("this looks like an adjacency matrix, and an edge list has an edge on each line");
            return Err(rows[0]
                .line
                .blame(error.help(message!("write it as one; if it is one already, give {--columns A,B}"))));
        }

        let (titles, header) = Top { rows: &rows, separator, width }.titles_and_header(options);
        for title in &rows[..titles] {
            notes.push(format!("line {}: skipped {} as a title", title.line.number, excerpt(title.line.text.trim())));
        }
        let (skipped, body) = rows.split_at(titles + usize::from(header.is_some()));
        let counts = header
            .and_then(|header| Some((header.line.number, two_counts(&header.fields)?)))
            .filter(|(_, [vertices, _])| *vertices > 0 && (options.columns.is_none() || width > 2));
        let columns = Columns::new(header.filter(|_| counts.is_none()), width);
        let ends = columns.ends(options, notes)?;
        let looks_weighted =
            |row: &Row| row.fields.get(2).is_some_and(|field| is_number(field) || field.contains("weight"));
        Ok(Self {
            separator,
            width: columns.width,
            ends,
            weight: columns.weight(options, weighted, ends, notes)?,
            skip_through: skipped.last().map_or(0, |row| row.line.number),
            counts,
            has_header: columns.header.is_some(),
            has_weights: columns.names().iter().any(|name| has_word(name, &WEIGHT_WORDS))
                || (ends.iter().all(|&end| end < 2) && body.iter().any(looks_weighted)),
            spaced_names: body.iter().flat_map(Row::first_two).any(|name| name.contains(' ')),
        })
    }
}

fn usual_separator(lines: &[Line]) -> char {
    // In `1 2 0,5` and `a b {'x': 1, 'y': 2}`, the comma comes after the edge and separates nothing.
    let has_more_after_edge = |line: &Line| {
        line.text.split_whitespace().nth(2).is_some_and(|third| third.starts_with('{') || is_number(third))
            && line.text.split_whitespace().take(2).all(|end| !end.contains([',', ';']))
    };
    if lines.iter().all(|line| has_more_after_edge(line) && !line.text.contains('\t')) {
        return ' ';
    }
    let votes = |separator: char| {
        lines
            .iter()
            .filter(|line| fields(line.text.trim(), separator).filter(|field| !field.is_empty()).count() > 1)
            .filter(|line| separator == '\t' || !only_in_quotes(line.text, separator))
            .count()
    };
    let most = SEPARATORS.map(votes).into_iter().fold(votes(' '), usize::max);
    SEPARATORS.into_iter().find(|&separator| votes(separator) * 2 > most).unwrap_or(' ')
}

/// In a short file it must not be a title's, so the last row breaks ties.
fn usual_width(lines: &[Line], separator: char) -> usize {
    let widths = lines.iter().map(|&line| Row::new(line, separator).fields.len());
    let widths: Vec<usize> = widths.filter(|&width| width > 1).collect();
    widths.iter().copied().max_by_key(|&width| widths.iter().filter(|&&other| other == width).count()).unwrap_or(2)
}

fn only_in_quotes(text: &str, separator: char) -> bool {
    text.matches('"').count().is_multiple_of(2)
        && !text.split('"').step_by(2).any(|outside| outside.contains(separator))
}

/// Whether the same names head the columns and the rows, or the rows are a square of zeros and ones.
fn is_adjacency_matrix(rows: &[Row], width: usize) -> bool {
    let [top, below @ ..] = rows else { return false };
    let labelled = below.len() > 1 && top.fields.iter().skip(1).eq(below.iter().filter_map(|row| row.fields.first()));
    let bare = rows.len() == width && rows.iter().flat_map(|row| &row.fields).all(|field| matches!(*field, "0" | "1"));
    width > 2
        && (bare
            || (labelled
                && below.iter().flat_map(|row| row.fields.iter().skip(1)).all(|field| is_number(field))
                && !top.fields.iter().any(|field| is_number(field))))
}
