//! Which rows at the top of a list of edges or pairs are titles, and which is its header.

use super::sample::{Sample, SampleRow, is_number};
use crate::read::column_names::{GOAL_WORDS, SOURCE_WORDS, has_word, is_column_name};
use crate::read::text::MOST_TITLES;

impl Sample<'_> {
    /// How many rows at the top are titles, if no header is looked for.
    pub fn titles(&self) -> usize {
        (0..self.rows.len().min(MOST_TITLES)).take_while(|&index| self.is_title(index)).count()
    }

    /// The index of the header, which has the `wanted` names if there are any. The rows above it are titles.
    pub fn header(&self, wanted: &[&str]) -> Option<usize> {
        let top = self.rows.len().min(MOST_TITLES);
        (0..top)
            .find(|&index| self.names_columns(index, wanted))
            .filter(|&found| (0..found).all(|above| self.is_unlike_data(above)))
            .or_else(|| (self.titles()..top).take_while(|&index| self.heads_numbers(index)).last())
    }

    /// Whether a row has the `wanted` names or, if there are none, two usual ones.
    pub fn names_columns(&self, index: usize, wanted: &[&str]) -> bool {
        let fields = &self.rows[index].fields;
        if !wanted.is_empty() {
            return wanted.iter().all(|name| fields.iter().any(|field| field.eq_ignore_ascii_case(name)));
        }
        let names = fields.iter().filter(|field| is_column_name(field) && !self.comes_again(index, field)).count();
        // Vertices may be called node1, node2 and so on.
        let last = self.rows[index + 1..].last();
        names >= 2 && last.is_none_or(|last| !last.first_two().iter().all(|field| is_column_name(field)))
    }

    /// Whether a row names an edge's two ends so plainly that it is a header even where vertices have those names.
    pub fn names_ends(&self, index: usize) -> bool {
        let Some((row, last)) = self.rows.get(index).zip(self.rows.last()) else { return false };
        let is_name = |field: &String| is_column_name(field) && !field.contains(char::is_numeric);
        let has = |words: &[&str]| row.fields.iter().any(|field| is_name(field) && has_word(field, words));
        let starts_with_names = |row: &SampleRow| row.fields.len() > 1 && row.first_two().iter().all(is_name);
        let is_data = |field: &String| is_number(field) || (!field.is_empty() && self.comes_again(index, field));
        ((has(&SOURCE_WORDS) && has(&GOAL_WORDS)) || (starts_with_names(row) && !starts_with_names(last)))
            && row.fields.iter().all(|field| is_name(field) || !is_data(field))
    }

    fn is_unlike_data(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let is_known = |end: &String| !end.is_empty() && self.comes_again(index, end);
        row.line.text.contains(char::is_alphabetic) && !row.first_two().iter().any(is_known)
    }

    fn is_title(&self, index: usize) -> bool {
        let SampleRow { line, fields } = &self.rows[index];
        let misshapen = match &fields[..] {
            [only] => only.contains(' ') || self.heads_numbers(index),
            _ => {
                self.separator == ' '
                    && fields.len() > self.width
                    && !is_number(&fields[0])
                    && !fields[self.width].starts_with(['{', '#'])
                    && !fields[self.width..].iter().all(|field| is_number(field))
            }
        };
        let lacks_tab = self.separator == '\t' && !line.text.trim_end().contains('\t');
        index + 1 < self.rows.len() && self.is_unlike_data(index) && (misshapen || lacks_tab)
    }

    /// Whether a row is words above a column of numbers.
    fn heads_numbers(&self, index: usize) -> bool {
        let (rows, row) = (&self.rows, &self.rows[index]);
        // A title's date is no edge, so the numbers start below the last row at the top that has none.
        let wordy = |row: &SampleRow| !row.fields.iter().any(|field| is_number(field));
        let last_wordy = rows.iter().take(MOST_TITLES).rposition(wordy).filter(|&last| last + 1 < rows.len());
        let below = &rows[last_wordy.unwrap_or(0).max(index) + 1..];
        let numeric = |column| below.iter().all(|row| is_number(row.get(column)));
        wordy(row)
            && !below.is_empty()
            && (0..self.width).any(numeric)
            && !row.fields.iter().any(|field| self.comes_again(index, field))
    }
}
