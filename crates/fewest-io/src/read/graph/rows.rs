//! A line of an edge list, cut into fields.

use crate::read::text::{Line, fields};

pub(super) struct Row<'a> {
    pub line: Line<'a>,
    pub fields: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn new(line: Line<'a>, separator: char) -> Self {
        let mut fields = Vec::new();
        split(line.text, separator, &mut fields);
        Self { line, fields }
    }

    /// The fields that are usually an edge's ends.
    pub fn first_two(&self) -> &[&'a str] {
        &self.fields[..self.fields.len().min(2)]
    }
}

pub(super) fn is_marked(text: &str) -> bool {
    text.trim_start().starts_with(['#', '%'])
}

/// Whether a row starts like a comment and lacks the file's number of fields, with or without its empty ones.
pub(super) fn is_remark(text: &str, filled: &[&str], separator: char, width: usize) -> bool {
    is_marked(text) && filled.len() != width && (filled.len() < 2 || fields(text, separator).count() != width)
}

pub(super) fn is_number(field: &str) -> bool {
    field.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}

/// The fields of a row, less the empty ones at its end. A row with no tab in a list with tabs was typed by hand.
pub(super) fn split<'a>(text: &'a str, separator: char, into: &mut Vec<&'a str>) {
    into.clear();
    into.extend(fields(text, if separator == '\t' && !text.contains('\t') { ' ' } else { separator }));
    into.truncate(into.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
}
