//! The first rows of a table, and the separator and width that most of them have.

use foldhash::HashMap;

use super::rows::{Splitter, is_marked};
use crate::read::text::{Line, SEPARATORS, fields, is_blank_row, is_comment, is_wrapping};

/// How many rows are looked at.
const ROWS: usize = 1000;

pub(crate) fn is_number(field: &str) -> bool {
    let parsed = if field.contains(',') { field.replace(',', ".").parse() } else { field.parse() };
    parsed.is_ok_and(f64::is_finite)
}

/// Whether text starts as `# of items` does, which is a name and no comment.
pub(crate) fn is_number_of(text: &str) -> bool {
    text.trim_start().strip_prefix(['#', '%']).is_some_and(|rest| rest.starts_with(" of "))
}

pub(crate) struct SampleRow<'a> {
    /// Its last line: its only one, unless a quoted field runs on.
    pub line: Line<'a>,
    /// Less the empty ones at its end.
    pub fields: Vec<String>,
}

impl SampleRow<'_> {
    /// The field in a column, which is empty past the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// The fields that are usually an edge's ends.
    pub fn first_two(&self) -> &[String] {
        &self.fields[..self.fields.len().min(2)]
    }
}

pub(crate) struct Sample<'a> {
    pub separator: char,
    /// The usual number of fields in a row.
    pub width: usize,
    /// Blank rows and sure comments are left out.
    pub rows: Vec<SampleRow<'a>>,
    /// The first and the last row that hold each field.
    rows_with: HashMap<String, [usize; 2]>,
}

impl<'a> Sample<'a> {
    pub fn new(lines: impl Iterator<Item = Line<'a>> + Clone, separator: Option<char>) -> Self {
        let starts = starts_of_rows(lines.clone());
        // Lines that may be comments have a say only where there are no others.
        let all_marked = starts.iter().all(|line| is_marked(line.text));
        let has_a_say = |line: &Line| all_marked || !is_marked(line.text);
        let separator = separator.unwrap_or_else(|| usual_separator(starts.iter().copied().filter(has_a_say)));

        let (mut splitter, mut rows) = (Splitter::new(separator).or_spaces(), Vec::new());
        for line in lines {
            // The parser that follows reports a broken row.
            let (true, Ok(row)) = (rows.len() < ROWS, splitter.split(line)) else { break };
            let Some(row) = row else { continue };
            if !is_comment(row.line.text) || (separator != ' ' && is_number_of(row.line.text)) {
                rows.push(SampleRow { line, fields: row.iter().map(String::from).collect() });
            }
        }
        let width = usual_width(rows.iter().filter(|row| has_a_say(&row.line)));
        let fits = |row: &SampleRow| {
            row.fields.len() == width || (row.fields.len() > 1 && fields(row.line.text, separator).count() == width)
        };
        rows.retain(|row| !is_marked(row.line.text) || fits(row));

        let mut rows_with = HashMap::<String, [usize; 2]>::default();
        for (index, row) in rows.iter().enumerate() {
            for field in &row.fields {
                rows_with.entry(field.clone()).or_insert([index; 2])[1] = index;
            }
        }
        Self { separator, width, rows, rows_with }
    }

    /// Whether there may be more rows in the lines that were sampled.
    pub fn is_full(&self) -> bool {
        self.rows.len() > ROWS / 2
    }

    /// Whether a row below the one at `index` holds this field.
    pub fn comes_again(&self, index: usize, field: &str) -> bool {
        self.rows_with.get(field).is_some_and(|&[_, last]| last > index)
    }

    /// Whether any row but the one at `index` holds this field.
    pub fn is_elsewhere(&self, index: usize, field: &str) -> bool {
        self.rows_with.get(field).is_some_and(|&rows| rows != [index; 2])
    }
}

/// The first lines that hold data and do not continue a quoted field.
fn starts_of_rows<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<Line<'a>> {
    let opens = |text: &str| {
        let has_quoted_field = |separator| fields(text, separator).any(|field| field.starts_with('"'));
        !is_marked(text) && SEPARATORS.into_iter().any(has_quoted_field)
    };
    let mut is_inside = false;
    let starts_a_row = |line: &Line| {
        let was_inside = is_inside;
        is_inside ^= line.text.matches('"').count() % 2 == 1 && (is_inside || opens(line.text));
        !was_inside && !is_blank_row(line.text) && !is_comment(line.text) && !is_wrapping(line.text)
    };
    lines.filter(starts_a_row).take(ROWS).collect()
}

fn usual_separator<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> char {
    // In `1 2 0,5` and `a b {'x': 1, 'y': 2}`, the comma comes after the edge and separates nothing.
    let has_more_after_edge = |line: Line| {
        line.text.split_whitespace().nth(2).is_some_and(|third| third.starts_with('{') || is_number(third))
            && line.text.split_whitespace().take(2).all(|end| !end.contains([',', ';']))
    };
    if lines.clone().all(|line| has_more_after_edge(line) && !line.text.contains('\t')) {
        return ' ';
    }
    let votes = |separator: char| {
        (lines.clone())
            .filter(|line| fields(line.text.trim(), separator).filter(|field| !field.is_empty()).nth(1).is_some())
            .filter(|line| separator == '\t' || !only_in_quotes(line.text, separator))
            .count()
    };
    let counted = SEPARATORS.map(|separator| (separator, votes(separator)));
    match counted.iter().map(|&(_, votes)| votes).fold(votes(' '), usize::max) {
        0 if votes('|') > 0 => '|',
        most => counted.into_iter().find(|&(_, votes)| votes * 2 > most).map_or(' ', |(separator, _)| separator),
    }
}

/// In a short file it must not be a title's, so the last row breaks ties.
fn usual_width<'r>(rows: impl Iterator<Item = &'r SampleRow<'r>>) -> usize {
    let widths: Vec<usize> = rows.map(|row| row.fields.len()).filter(|&width| width > 1).collect();
    let mut counts = HashMap::<usize, usize>::default();
    widths.iter().for_each(|&width| *counts.entry(width).or_default() += 1);
    widths.into_iter().max_by_key(|width| counts[width]).unwrap_or(2)
}

fn only_in_quotes(text: &str, separator: char) -> bool {
    text.matches('"').count().is_multiple_of(2)
        && !text.split('"').step_by(2).any(|outside| outside.contains(separator))
}
