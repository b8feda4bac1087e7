//! Names may start with `#` and `%`, so some lines could be either a comment or an edge.

use foldhash::HashSet;

use crate::read::table::{Row, Sample, SampleRow, is_marked, is_number, is_number_of};
use crate::read::text::is_comment;

/// What the top of a file says of the lines that start with a mark and have the fields of an edge.
#[derive(Debug, Default)]
pub(super) struct Comments {
    /// Whether the vertices are numbers, so that no name has a mark.
    all: bool,
    /// Those that are comments, though no space follows the mark.
    lines: Vec<usize>,
    /// The names with a mark that stand later in some row.
    names: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Comment,
    LikelyComment,
    LikelyEdge,
    Edge,
}

impl Comments {
    /// From the rows of `sample` from `first` on.
    pub fn new(sample: &Sample, first: usize, ends: [usize; 2]) -> Self {
        let rows = || sample.rows.iter().enumerate().skip(first);
        let later_fields = rows().flat_map(|(_, row)| row.fields.iter().skip(1));
        let names: HashSet<String> = later_fields.filter(|field| is_marked(field)).cloned().collect();
        let (marked, plain): (Vec<_>, Vec<_>) = rows().partition(|(_, row)| is_marked(row.line.text));
        if marked.len() > plain.len() || !ends.contains(&0) {
            return Self { names, ..Self::default() };
        }
        let all = !plain.is_empty() && plain.iter().all(|(_, row)| row.first_two().iter().all(|end| is_number(end)));
        let is_struck_out =
            |index, row: &SampleRow| sample.is_elsewhere(index, row.get(0).trim_start_matches(['#', '%']));
        let is_prose = |index, row: &SampleRow| {
            let is_apart = !row.first_two().iter().any(|field| sample.is_elsewhere(index, field));
            let is_wordy = !row.fields.iter().any(|field| is_number(field));
            is_apart && is_wordy && names.is_empty() && (index == 0 || sample.separator == ' ')
        };
        // Where one name has a mark, so may others.
        let are_comments = marked.iter().all(|&(index, row)| is_struck_out(index, row) || is_prose(index, row));
        let comments = marked.iter().filter(|&&(index, row)| are_comments || index == 0 && is_prose(index, row));
        Self { all, lines: comments.map(|(_, row)| row.line.number).collect(), names }
    }

    /// What a row that starts with a mark is, in a list of `width` columns.
    pub fn judge(&self, row: Row, separator: char, width: usize) -> Verdict {
        let (text, name) = (row.line.text, row.get(0));
        let is_url_encoded = name.strip_prefix('%').and_then(|rest| rest.get(..2)).is_some_and(|code| {
            code.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'A'..=b'F')) && !is_number(&name[1..])
        });
        if !row.fits(width) || (is_comment(text) && (separator == ' ' || !text.contains(separator))) {
            Verdict::Comment
        } else if self.names.contains(name) || is_number_of(name) || is_url_encoded {
            Verdict::Edge
        } else if is_comment(text) || self.all || self.lines.contains(&row.line.number) {
            Verdict::LikelyComment
        } else {
            Verdict::LikelyEdge
        }
    }
}
