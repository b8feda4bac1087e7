//! Which rows at the top of an edge list are titles, and which is its header.

use super::GraphOptions;
use super::contest::two_counts;
use super::rows::{Row, is_number};
use crate::read::column_names::is_column_name;
use crate::read::text::MOST_TITLES;

/// The first rows, and the shape that most of them have.
pub(super) struct Top<'r, 'a> {
    pub rows: &'r [Row<'a>],
    pub separator: char,
    pub width: usize,
}

impl<'r, 'a> Top<'r, 'a> {
    /// The number of title rows, and the header after them.
    pub fn titles_and_header(&self, options: &GraphOptions) -> (usize, Option<&'r Row<'a>>) {
        let columns = options.columns.iter().flatten().chain(&options.weight_column);
        let wanted: Vec<&String> = columns.filter(|column| column.parse::<usize>().is_err()).collect();
        let top = self.rows.len().min(MOST_TITLES);
        let titles = (0..top).take_while(|&index| self.is_title(index)).count();
        let header = (0..top)
            .find(|&index| self.names_columns(index, &wanted))
            .filter(|&found| (0..found).all(|above| self.is_unlike_an_edge(above)))
            .or_else(|| (titles..top).take_while(|&index| self.heads_numbers(index)).last())
            .or_else(|| self.counts_wider_rows(titles).then_some(titles));
        match (options.header, header) {
            (Some(false), _) | (None, None) => (titles, None),
            (_, found) => (found.unwrap_or(titles), self.rows.get(found.unwrap_or(titles))),
        }
    }

    fn comes_again(&self, index: usize, field: &str) -> bool {
        self.rows[index + 1..].iter().any(|row| row.fields.contains(&field))
    }

    fn is_unlike_an_edge(&self, index: usize) -> bool {
        let row = &self.rows[index];
        row.line.text.contains(char::is_alphabetic) && !row.first_two().iter().any(|end| self.comes_again(index, end))
    }

    fn is_title(&self, index: usize) -> bool {
        let Row { line, fields } = &self.rows[index];
        let misshapen = match fields[..] {
            [only] => only.contains(' ') || self.heads_numbers(index),
            _ => {
                self.separator == ' '
                    && fields.len() > self.width
                    && !is_number(fields[0])
                    && !fields[self.width].starts_with(['{', '#'])
                    && !fields[self.width..].iter().all(|field| is_number(field))
            }
        };
        let lacks_tab = self.separator == '\t' && !line.text.trim_end().contains('\t');
        index + 1 < self.rows.len() && self.is_unlike_an_edge(index) && (misshapen || lacks_tab)
    }

    /// Whether a row has the `wanted` names or, if there are none, two usual ones.
    fn names_columns(&self, index: usize, wanted: &[&String]) -> bool {
        let fields = &self.rows[index].fields;
        if !wanted.is_empty() {
            return wanted.iter().all(|name| fields.iter().any(|field| field.eq_ignore_ascii_case(name)));
        }
        let names = fields.iter().filter(|field| is_column_name(field) && !self.comes_again(index, field)).count();
        // Vertices may be called node1, node2 and so on.
        let last = self.rows[index + 1..].last();
        names >= 2 && last.is_none_or(|last| !last.first_two().iter().all(|field| is_column_name(field)))
    }

    /// Whether a row is words above a column of numbers.
    fn heads_numbers(&self, index: usize) -> bool {
        let (rows, row) = (self.rows, &self.rows[index]);
        // A title's date is no edge, so the numbers start below the last row at the top that has none.
        let wordy = |row: &Row| !row.fields.iter().any(|field| is_number(field));
        let last_wordy = rows.iter().take(MOST_TITLES).rposition(wordy).filter(|&last| last + 1 < rows.len());
        let below = &rows[last_wordy.unwrap_or(0).max(index) + 1..];
        let numeric =
            |column| below.iter().all(|row| row.fields.get(column).is_some_and(|field: &&str| is_number(field)));
        wordy(row)
            && !below.is_empty()
            && (0..self.width).any(numeric)
            && !row.fields.iter().any(|field| self.comes_again(index, field))
    }

    /// Whether a row is two numbers, above rows that all have more.
    fn counts_wider_rows(&self, index: usize) -> bool {
        let [row, below @ ..] = &self.rows[index..] else { return false };
        self.width > 2 && two_counts(&row.fields).is_some() && below.iter().all(|row| row.fields.len() > 2)
    }
}
