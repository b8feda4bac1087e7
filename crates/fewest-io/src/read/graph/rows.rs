//! A line of an edge list, cut into fields.

use crate::read::text::{Line, fields, is_blank_row, is_comment, is_wrapping};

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

/// Whether a line is neither blank, nor a comment, nor wrapping.
pub(super) fn has_data(text: &str) -> bool {
    !is_blank_row(text) && !is_comment(text) && !is_wrapping(text)
}

/// Splits a line of a list with `width` fields to a row. Returns whether it is a row.
#[inline]
pub(super) fn split_row<'a>(text: &'a str, separator: char, width: usize, into: &mut Vec<&'a str>) -> bool {
    if split_plain(text, separator, into) {
        return true;
    }
    split(text, separator, into);
    has_data(text) && !is_remark(text, into, separator, width)
}

/// The fields of a row, less the empty ones at its end. A row with no tab in a list with tabs was typed by hand.
fn split<'a>(text: &'a str, separator: char, into: &mut Vec<&'a str>) {
    into.clear();
    into.extend(fields(text, if separator == '\t' && !text.contains('\t') { ' ' } else { separator }));
    into.truncate(into.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
}

/// As [`split`], for a row that is nothing but printable ASCII names between single separators, as nearly every row of
/// a large file is. Returns whether this is one.
#[inline]
fn split_plain<'a>(text: &'a str, separator: char, into: &mut Vec<&'a str>) -> bool {
    into.clear();
    let mut start = 0;
    for (at, byte) in text.bytes().enumerate() {
        if char::from(byte) == separator && at > start {
            into.push(&text[start..at]);
            start = at + 1;
        } else if !byte.is_ascii_graphic() || matches!(byte, b'"' | b',' | b';') {
            return false;
        }
    }
    into.push(&text[start..]);
    into.len() > 1 && start < text.len() && !text.starts_with(['#', '%', '`'])
}

#[test]
fn a_plain_row_splits_as_any_other_does() {
    let pieces = ["a", "sep=", " ", "\t", ",", ";", "\"", "#", "%", "```", "é"];
    let (mut plain, mut quick, mut usual) = (0, Vec::new(), Vec::new());
    let texts: Vec<String> = (0..pieces.len().pow(5))
        .map(|code| (0..3 + code as u32 % 3).map(|at| pieces[code / pieces.len().pow(at) % pieces.len()]).collect())
        .collect();
    for (text, separator) in texts.iter().flat_map(|text| ['\t', ';', ',', ' '].map(|separator| (text, separator))) {
        if split_plain(text, separator, &mut quick) {
            split(text, separator, &mut usual);
            assert_eq!(quick, usual, "{text:?}");
            assert!(has_data(text) && !is_marked(text), "{text:?}");
            plain += 1;
        }
    }
    assert!(plain > 1000, "{plain}");
}
