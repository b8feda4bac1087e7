//! What may stand above a text map: a title, and a line that gives its size.

use super::GridOptions;
use super::layout::Layout;
use super::legend::Legend;
use crate::read::text::Line;
use crate::wording::counted;
use crate::{Error, Result};

/// A title is mostly letters that mean nothing in a map, and is not shaped like the rows below it.
pub(super) fn count_titles(filled: &[Line], options: &GridOptions, legend: &Legend) -> usize {
    const MOST: usize = 8;
    let is_prose = |line: &&Line| {
        let letters = || line.text.chars().filter(|c| c.is_alphabetic());
        let unknown = letters().filter(|&c| legend.of_char(c).is_none());
        let is_boolean = ["true", "false"]
            .iter()
            .any(|word| line.text.trim_start_matches(['"', ' ']).to_lowercase().starts_with(word));
        // `~T~TT~` is terrain that the legend has not been told of. Words have more kinds of letter.
        let kinds = unknown.clone().take(100).collect::<std::collections::BTreeSet<_>>().len();
        let cells = line
            .text
            .chars()
            .filter(|&c| !c.is_whitespace() && !c.is_alphanumeric() && legend.of_char(c).is_some())
            .count();
        kinds >= 3 && unknown.count() * 2 > letters().count() && letters().count() > cells && !is_boolean
    };
    let count = filled.iter().take(MOST).take_while(is_prose).count();
    let Some(row) = filled.get(count) else { return 0 };
    // A first row with a stray word in it must be reported, since skipping it would shift every place.
    let is_row = |line: &Line| match Layout::by_separator(&[*row], options) {
        Some(layout) => layout.cells(line.text).any(|cell| !cell.is_empty() && legend.of_cell(cell).is_ok()),
        None => {
            let (ours, theirs) = (line.text.trim_end(), row.text.trim_end());
            let cells = ours.split_whitespace().filter(|word| word.chars().all(|c| legend.of_char(c).is_some()));
            ours.chars().count() == theirs.chars().count()
                || cells.count() * 2 > ours.split_whitespace().count()
                || ours.chars().filter(|&c| !c.is_alphanumeric() && c != ' ' && legend.of_char(c).is_some()).count() > 2
        }
    };
    let misshapen = filled[..count].iter().any(is_row) || filled[count..].iter().take(MOST).any(|line| is_prose(&line));
    if misshapen { 0 } else { count }
}

/// A first line that gives the size.
pub(super) struct Header<'a> {
    pub line: Line<'a>,
    pub size: (usize, usize),
    /// 2 where a judge's count of mazes comes first.
    pub lines: usize,
}

pub(super) fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty());
    let number =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX));
    words.take(3).map(number).collect()
}

impl<'a> Header<'a> {
    pub fn find(filled: &[Line<'a>], options: &GridOptions, legend: &Legend) -> Result<Option<Self>> {
        let numbers_on = |index: usize| filled.get(index).and_then(|line| numbers(line.text));
        let (size, lines) = match (numbers_on(0).as_deref(), numbers_on(1).as_deref()) {
            (Some(&[rows, cols]), _) => ((rows, cols), 1),
            (Some(&[1]), Some(&[rows, cols])) => ((rows, cols), 2),
            (Some(&[mazes]), Some(&[_, _]))
                if legend.of_number(mazes as i64).is_err()
                    && mazes < filled.len()
                    && !filled[0].text.trim().bytes().all(|b| b == b'1') =>
            {
                let error = Error::bad(format!("this looks like a judge's file of {mazes} mazes, and a map is one"));
                return Err(filled[0].blame(error.help("answer them all with `fewest solve no-left-turns`")));
            }
            _ => return Ok(None),
        };
        let (line, rest) = (filled[lines - 1], &filled[lines..]);
        // In a matrix of two columns, and in a maze with walls of 1, two numbers may be a row.
        let two_columns =
            rest.iter().all(|row| row.text.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty()).count() == 2);
        let all_cells = match Layout::of(filled, options, legend) {
            Layout::Characters => line.text.trim().chars().all(|c| c == ' ' || c == '1') && size.0 != rest.len(),
            _ => {
                two_columns
                    && size != (rest.len(), 2)
                    && [size.0, size.1].iter().all(|&number| legend.of_number(number as i64).is_ok())
            }
        };
        Ok((!all_cells && !rest.is_empty() || rest.is_empty() && size.0.max(size.1) > 1 && !options.digits)
            .then_some(Self { line, size, lines }))
    }

    pub fn lies(&self, what: String) -> Error {
        let (rows, cols) = self.size;
        let error =
            Error::bad(format!("the header says {} of {}, but {what}", counted(rows, "row"), counted(cols, "column")));
        self.line.blame(error.help("correct the header, or check that the file is whole"))
    }
}
