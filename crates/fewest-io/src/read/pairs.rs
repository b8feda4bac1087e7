//! Lists of places, and of pairs of places, in any world.

use super::column_names::{GOAL_WORDS, SOURCE_WORDS, find_word, is_column_name, words};
use super::text::{Line, Text, fields, is_blank_row, is_comment, unescaped};
use crate::wording::excerpt;
use crate::{Error, Notes, Result, message};

/// Reads a source (`true`) or a goal.
pub type Parser<'a, P> = Box<dyn Fn(&str, bool) -> Result<P> + 'a>;

/// Turns text into places of one world.
pub struct Places<'a, P> {
    pub parse: Parser<'a, P>,
    pub notation: Notation,
}

/// How places are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Names,
    /// Any text is a place, as any word is, so a header or a comment cannot be told by failing to be one.
    Words,
    /// A row and a column, separated in any way.
    Cells,
    /// An x and a y, separated in any way.
    Metres,
}

impl<P> Places<'_, P> {
    /// One place to a line.
    pub fn read_list(&self, text: &Text, are_sources: bool, notes: &mut Notes) -> Result<Vec<P>> {
        self.read(text, notes, |line| match self.numbers(line.text, 2) {
            Some(places) => (self.parse)(&places[0], are_sources),
            None => (self.parse)(line.text, are_sources).or_else(|error| {
                let mut cells = fields(line.text, ',').filter(|field| !field.is_empty());
                match (cells.next(), cells.next()) {
                    (Some(only), None) => (self.parse)(&unescaped(line.text, only), are_sources),
                    _ => Err(error),
                }
            }),
        })
    }

    /// One `FROM TO` to a line.
    pub fn read_pairs(&self, text: &Text, notes: &mut Notes) -> Result<Vec<(P, P)>> {
        self.read(text, notes, |line| {
            let pair = |two: &[String]| Ok(((self.parse)(&two[0], true)?, (self.parse)(&two[1], false)?));
            if let Some(places) = self.numbers(line.text, 4) {
                return pair(&places);
            }
            let separators = if line.text.contains('\t') { &['\t'][..] } else { &[' ', ',', ';'] };
            let split = |&separator: &char| -> Vec<String> {
                let filled = fields(line.text, separator).filter(|field| !field.is_empty());
                filled.map(|field| unescaped(line.text, field).into()).collect()
            };
            // `a, b` splits at its space too, into a name with a comma, so go on to the next way if that fails.
            let mut readings = separators.iter().map(split).filter(|two| two.len() == 2).map(|two| pair(&two));
            let first = readings.next().unwrap_or_else(|| {
                let cure = match self.notation {
                    Notation::Cells => "write a source and a goal on each line, such as `0,0 5,7`",
                    Notation::Metres => "write a source and a goal on each line as X,Y, such as `-3.5,2 0.5,1`",
                    _ => "write a source and a goal on each line; put a tab between names with spaces, or quote them",
                };
                Err(Error::bad("this is not a pair of places").help(cure))
            });
            first.or_else(|error| readings.find(Result::is_ok).unwrap_or(Err(error)))
        })
    }

    /// The places on a line of exactly `count` numbers.
    fn numbers(&self, text: &str, count: usize) -> Option<Vec<String>> {
        let numbers: Vec<&str> = pieces(text).collect();
        let fits = self.notation.is_two_numbers()
            && numbers.len() == count
            && numbers.iter().all(|number| number.parse::<f64>().is_ok());
        fits.then(|| numbers.chunks(2).map(|two| two.join(",")).collect())
    }

    fn read<T>(&self, text: &Text, notes: &mut Notes, read: impl Fn(Line) -> Result<T>) -> Result<Vec<T>> {
        let mut entries = Vec::new();
        for line in text.filled_lines().filter(|line| !is_blank_row(line.text)) {
            let is_header =
                || entries.is_empty() && pieces(line.text).count() > 1 && pieces(line.text).all(is_column_name);
            let is_aside = self.notation == Notation::Words && (is_comment(line.text) || is_header());
            match if is_aside { Err(Error::bad("no entry")) } else { read(line) } {
                Ok(entry) => entries.push(entry),
                Err(_) if is_comment(line.text) => {}
                Err(_) if entries.is_empty() && self.is_title(line.text) => {
                    self.notation.check_order(line.text).map_err(|error| line.blame(error).in_file(&text.name))?;
                    notes.push(format!(
                        "{}, line {}: skipped {} as a header",
                        text.name,
                        line.number,
                        excerpt(line.text)
                    ));
                }
                Err(error) => return Err(line.blame(error).in_file(&text.name)),
            }
        }
        if entries.is_empty() {
            return Err(Error::bad("it lists no places").in_file(&text.name));
        }
        Ok(entries)
    }

    /// A misspelt first entry must not pass for a title: skipping it would shift every answer.
    fn is_title(&self, text: &str) -> bool {
        let words: Vec<&str> = pieces(text).collect();
        if self.notation.is_two_numbers() {
            return words.iter().filter(|word| word.parse::<f64>().is_ok()).count() * 2 < words.len();
        }
        let is_prose = words.len() > 2 && !text.trim_end_matches(['\t', ',', ';']).contains(['\t', ',', ';', '"']);
        words.iter().all(|word| is_column_name(word))
            || (is_prose && words.iter().all(|word| (self.parse)(word, true).is_err()))
    }
}

impl Notation {
    fn is_two_numbers(self) -> bool {
        matches!(self, Self::Cells | Self::Metres)
    }

    /// Columns go by their position, so a header that names another order must not just be skipped.
    fn check_order(self, header: &str) -> Result<()> {
        let ends = find_word(header, &SOURCE_WORDS).zip(find_word(header, &GOAL_WORDS));
        let axes: Vec<char> = words(header).iter().filter_map(|word| axis(word)).collect();
        let in_order = |wanted: [&str; 2]| {
            axes.len() < 2 || axes.iter().zip(wanted.iter().cycle()).all(|(&axis, wanted)| wanted.contains(axis))
        };
        let (fault, cure) = match self {
            _ if ends.is_some_and(|(source, goal)| goal < source) => {
                ("puts the goal before the source", "swap the columns".into())
            }
            Self::Cells if !in_order(["ry", "cx"]) => (
                "does not name each place as ROW,COL",
                message!(
                    "put the row, or y, before the column; or if x is the row, remove the header; or for metres on a ROS map, add {--world}"
                ),
            ),
            Self::Metres if !in_order(["x", "y"]) => (
                "does not name each place as X,Y",
                message!("put each x before its y; or for rows and columns, drop {--world}"),
            ),
            _ => return Ok(()),
        };
        Err(Error::bad(format!("columns are read by position, and this header {fault}")).help(cure))
    }
}

/// Which of `r`, `c`, `x` and `y` a word of a header names, such as `col` or `gx` for a goal's x.
fn axis(word: &str) -> Option<char> {
    match word.as_bytes() {
        b"row" | b"col" | b"column" => word.chars().next(),
        [last] | [b's' | b'g' | b'f' | b't' | b'e', last] => Some(char::from(*last)).filter(|&c| "rcxy".contains(c)),
        _ => None,
    }
}

pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;\"()[]".contains(c)).filter(|piece| !piece.is_empty())
}
