//! What the legend options name: single characters, or where cells are separated, whole cells.

use std::borrow::Cow;

use foldhash::HashSet;

use super::options::{Entry, GridOptions, Meaning};
use crate::read::number::{whole, whole_float};
use crate::wording::excerpt;
use crate::{Error, Notes, Result, message};

/// A cell as it is written, but with one spelling for each number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Symbol<'a> {
    /// The numbers from 0 to 9 too.
    Character(char),
    Whole(i64),
    Word(Cow<'a, str>),
}

impl<'a> Symbol<'a> {
    /// An empty cell is a space.
    pub fn of_cell(cell: &'a str) -> Self {
        let mut characters = cell.chars();
        if let (only, None) = (characters.next().unwrap_or(' '), characters.next()) {
            return Self::Character(only);
        }
        if let Some(number) = whole(cell).filter(is_exact) {
            return Self::of_whole(number);
        }
        let fraction = cell.parse().ok().filter(|&number| whole_float(number).filter(is_exact).is_none());
        fraction.map_or(Self::Word(cell.into()), Self::of_float)
    }

    pub fn of_whole(number: i64) -> Self {
        if (0..=9).contains(&number) { Self::Character(char::from(b'0' + number as u8)) } else { Self::Whole(number) }
    }

    pub fn of_float(number: f64) -> Self {
        whole_float(number).filter(is_exact).map_or_else(|| Self::Word(number.to_string().into()), Self::of_whole)
    }

    /// The value of a cell that is a number of several characters.
    #[inline]
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Character(_) => None,
            Self::Whole(number) => Some(*number as f64),
            Self::Word(word) => word.parse().ok(),
        }
    }

    pub fn into_owned(self) -> Symbol<'static> {
        match self {
            Self::Character(character) => Symbol::Character(character),
            Self::Whole(number) => Symbol::Whole(number),
            Self::Word(word) => Symbol::Word(word.into_owned().into()),
        }
    }
}

/// Whether a whole number is the one that was written, and not the greatest that fits.
fn is_exact(number: &i64) -> bool {
    number.unsigned_abs() < i64::MAX as u64
}

impl std::fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Character(character) => character.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// The symbols that the options name in one map.
#[derive(Default)]
pub(super) struct Named {
    pub symbols: Vec<(Symbol<'static>, Meaning)>,
    pub notes: Notes,
}

impl Named {
    /// For a map in which each character is a cell.
    pub fn among_characters(options: &GridOptions) -> Result<Self> {
        let mut named = Self::default();
        for entry in options.entries() {
            if entry.is_one_cell && !matches!(Symbol::of_cell(&entry.text), Symbol::Character(_)) {
                let error = Error::bad(format!(
                    "the legend names the cell {}, but in this map each character is a cell",
                    excerpt(&entry.text)
                ));
                return Err(error.help("name single characters, or separate the map's cells with commas"));
            }
            named.add(&entry, entry.is_one_cell);
        }
        Ok(named)
    }

    /// For a map of separated `cells`, where `23` may be one cell, or the two cells `2` and `3`. The cells are looked
    /// at only if a value leaves that open.
    pub fn among_cells<'a>(options: &GridOptions, cells: impl Iterator<Item = Symbol<'a>>) -> Self {
        let entries = options.entries();
        let is_long = |entry: &Entry| entry.text.chars().nth(1).is_some();
        let long = || entries.iter().filter(|entry| is_long(entry));
        let mut absent: HashSet<Symbol> = HashSet::default();
        for entry in long() {
            absent.extend(entry.text.chars().map(Symbol::Character));
            absent.insert(Symbol::of_cell(&entry.text).into_owned());
        }
        if long().any(|entry| !entry.is_one_cell) {
            for cell in cells {
                absent.remove(&cell);
            }
        }
        let is_held = |entry: &Entry| entry.is_one_cell || !absent.contains(&Symbol::of_cell(&entry.text));
        let held_parts =
            |entry: &Entry| entry.text.chars().filter(|&c| !absent.contains(&Symbol::Character(c))).count();
        let any_is_held = long().any(|entry| is_held(entry) && is_number(&entry.text));

        let mut named = Self::default();
        for entry in &entries {
            let (text, parts) = (&*entry.text, entry.text.chars().count());
            if entry.is_one_cell || !is_long(entry) {
                named.add(entry, entry.is_one_cell);
                continue;
            }
            let repeats = text.chars().collect::<HashSet<_>>().len() < parts;
            let fits_as_list = !repeats && held_parts(entry) == parts;
            let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
            let is_one_cell = if is_number(text) {
                is_held(entry) || (!fits_as_list && (repeats || !is_digits || any_is_held))
            } else {
                // `01` and `.0` are lists, though they could be read as 1 and 0.
                is_held(entry) && !matches!(Symbol::of_cell(text), Symbol::Character(_))
            };
            named.add(entry, is_one_cell);
            if is_one_cell && fits_as_list {
                named.notes.push(format!(
                    "{} names that one cell; to name each of its characters, give them one at a time",
                    excerpt(text)
                ));
            } else if !is_one_cell && is_number(text) && (1..parts).contains(&held_parts(entry)) {
                named.notes.push(message!("no cell is {}, so it names each of its digits", excerpt(text)));
            }
        }
        named
    }

    fn add(&mut self, Entry { text, meaning, .. }: &Entry, is_one_cell: bool) {
        if is_one_cell {
            self.symbols.push((Symbol::of_cell(text).into_owned(), *meaning));
        } else {
            self.symbols.extend(text.chars().map(|character| (Symbol::Character(character), *meaning)));
        }
    }
}

/// Whether text is a number as a program would write it, which `.0`, `01` and `+1` are not.
fn is_number(text: &str) -> bool {
    let has_plain_ends = match text.strip_prefix('-').unwrap_or(text).as_bytes() {
        [b'0', b'0'..=b'9', ..] | [b'.' | b'+', ..] | [.., b'.'] => false,
        digits => !digits.is_empty(),
    };
    has_plain_ends && text.parse::<f64>().is_ok()
}
