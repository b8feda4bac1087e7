//! How the rows of a text map divide into cells.

use crate::read::grid::legend::Legend;
use crate::read::text::{Line, fields};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Division {
    /// Each character is a cell.
    Characters,
    /// Every second character is a cell, from this byte of the row on, and a blank one is a space.
    Alternate(usize),
    /// Cells are separated by this, where a space stands for any run of white space.
    Separated(char),
}

impl Division {
    /// The separator that most rows have, if they have one.
    pub fn by_separator(rows: &[Line], legend: &Legend) -> Option<Self> {
        // A tab after a whole row is stray white space, but after one cell it separates empty ones.
        let ends_in_empty_cells =
            |row: &Line, separator| row.text.contains(separator) && row.text.trim().chars().count() <= 1;
        let having = |separator: char| {
            rows.iter()
                .filter(|row| row.text.trim_end().contains(separator) || ends_in_empty_cells(row, separator))
                .count()
        };
        let candidates = [',', ';', '\t'].into_iter().filter(|&separator| !legend.names(separator));
        let (count, separator) =
            candidates.map(|separator| (having(separator), separator)).max_by_key(|pair| pair.0)?;
        (count * 2 > rows.len()).then_some(Self::Separated(separator))
    }

    /// The division of rows that are not blank, and are nothing but the map.
    pub fn of(rows: &[Line], legend: &Legend) -> Self {
        if let Some(division) = Self::by_separator(rows, legend) {
            return division;
        }
        let words = |row: &Line<'_>| row.text.split_whitespace().count();
        let all_words = |test: &dyn Fn(&str) -> bool| rows.iter().all(|row| fields(row.text, ' ').all(test));
        if legend.names(' ') || !rows.iter().any(|row| row.text.trim().contains(' ')) {
            return Self::Characters;
        }
        let indent = rows.iter().map(|row| row.text.len() - row.text.trim_start_matches(' ').len()).min().unwrap_or(0);
        if rows.iter().all(|row| row.text[indent..].trim_end().chars().skip(1).step_by(2).all(|c| c == ' ')) {
            // An even indent is whole cells of floor, unless floor is drawn; that is settled with the margins.
            return Self::Alternate(indent % 2);
        }
        // `11  1` is a maze with walls of 1, but `1  0  1` and `1.0 0.0` are matrices.
        let is_cell = |word: &str| legend.of_cell(word).is_ok() || word.parse::<f64>().is_ok();
        let is_run = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
        let even = rows.iter().all(|row| words(row) == words(&rows[0]));
        let drawn_floor = || !all_words(&|word| !legend.is_drawn_floor(word));
        let runs = || !all_words(&|word| !is_run(word));
        let named_cells = || !all_words(&|word| !legend.names_whole(word));
        if all_words(&is_cell) && (legend.digits || ((even || !runs() || named_cells()) && drawn_floor())) {
            Self::Separated(' ')
        } else {
            Self::Characters
        }
    }

    /// Whether rows are one column of decimals, and not digits with `.` for floor. Where they could be either, it
    /// takes a file that is named as a table.
    pub fn is_column(rows: &[Line], is_table: bool, legend: &Legend) -> bool {
        let is_unlike_map = |row: &Line| {
            row.text.trim().len() != rows[0].text.trim().len()
                || row.text.trim().chars().any(|c| legend.of_char(c).is_none())
        };
        are_lone_numbers(rows, legend)
            && rows.iter().any(|row| row.text.contains('.'))
            && (is_table || rows.iter().any(is_unlike_map))
    }

    /// The cells of a row, as slices of it. A cell that is empty or white space is a space.
    pub fn cells<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let characters = |from: usize| row.trim_end().get(from..).unwrap_or("").split_inclusive(|_| true);
        match self {
            Self::Characters => Box::new(characters(0)),
            Self::Alternate(from) => Box::new(characters(from).step_by(2)),
            Self::Separated(separator) => Box::new(fields(row, separator)),
        }
    }

    pub fn is_separated(self) -> bool {
        self != Self::Characters
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Characters => "a text map",
            Self::Separated(',') => "a matrix separated by commas",
            Self::Separated(';') => "a matrix separated by semicolons",
            Self::Separated('\t') => "a matrix separated by tabs",
            Self::Separated(_) | Self::Alternate(_) => "a matrix separated by spaces",
        }
    }
}

/// Whether each row could be one cost, as a program would write it.
pub(super) fn are_lone_numbers(rows: &[Line], legend: &Legend) -> bool {
    let is_number = |text: &str| text.parse::<f64>().is_ok() && !text.starts_with('.') && !text.ends_with('.');
    legend.digits && !legend.names('.') && rows.iter().all(|row| is_number(row.text.trim()))
}
