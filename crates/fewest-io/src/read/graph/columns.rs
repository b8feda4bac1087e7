//! Which columns of an edge list hold the two ends, and the weight.

use super::GraphOptions;
use super::rows::Row;
use crate::read::column_names::{GOAL_WORDS, SOURCE_WORDS, has_word, is_column_name};
use crate::wording::{counted, excerpt};
use crate::{Error, Notes, Result, message};

pub(super) const WEIGHT_WORDS: [&str; 4] = ["weight", "cost", "distance", "length"];

pub(super) struct Columns<'r, 'a> {
    pub header: Option<&'r Row<'a>>,
    pub width: usize,
}

impl<'r, 'a> Columns<'r, 'a> {
    pub fn new(header: Option<&'r Row<'a>>, width: usize) -> Self {
        Self { header, width: width.max(header.map_or(0, |header| header.fields.len())) }
    }

    pub fn names(&self) -> &[&'a str] {
        self.header.map_or(&[], |header| &header.fields)
    }

    pub fn ends(&self, options: &GraphOptions, notes: &mut Notes) -> Result<[usize; 2]> {
        if let Some([from, to]) = &options.columns {
            let ends = [self.find(from)?, self.find(to)?];
            return if ends[0] == ends[1] { Err(used_twice()) } else { Ok(ends) };
        }
        let names = self.names();
        let named = |words: &[&str]| names.iter().position(|name| is_column_name(name) && has_word(name, words));
        let is_no_end = |name: &&str| matches!(&*name.to_lowercase(), "" | "id" | "index" | "weight");
        match named(&SOURCE_WORDS).zip(named(&GOAL_WORDS)) {
            // An edge runs from its tail in graph theory, and from its head in a knowledge graph.
            Some((from, _)) if self.width == 2 && has_word(names[from], &["tail"]) => Ok([0, 1]),
            Some((from, to)) if from != to && [from, to] != [0, 1] => {
                // Beside two other columns, a start and an end may well be times.
                if has_word(names[from], &["tail"]) || (from.min(to) > 1 && has_word(names[from], &["start"])) {
                    return Err(self.ask_for_ends("the header leaves open which columns are an edge's two ends"));
                }
                let [one, other] = [from, to].map(|column| excerpt(names[column]));
                notes.push(message!("edges go from column {} to column {}; {--columns} chooses others", one, other));
                Ok([from, to])
            }
            None if self.width > 2 && names.first().is_some_and(is_no_end) => {
                Err(self.ask_for_ends("the first column does not look like an end of an edge"))
            }
            _ => Ok([0, 1]),
        }
    }

    pub fn weight(
        &self,
        options: &GraphOptions,
        weighted: bool,
        ends: [usize; 2],
        notes: &mut Notes,
    ) -> Result<Option<usize>> {
        if let Some(wanted) = &options.weight_column {
            let column = self.find(wanted)?;
            return if ends.contains(&column) { Err(used_twice()) } else { Ok(Some(column)) };
        }
        if !weighted {
            return Ok(None);
        }
        if self.width < 3 {
            return Err(Error::bad("there is no third column of weights").help(message!("drop {--weighted}")));
        }
        let named = self.names().iter().position(|name| name.eq_ignore_ascii_case("weight"));
        let only_other = (0..3).find(|column| !ends.contains(column)).filter(|_| self.width == 3);
        let column = named.filter(|_| ends.contains(&2)).or(only_other).unwrap_or(2);
        if ends.contains(&column) {
            let error = Error::bad("weights are in the third column unless told, and here that is an end of the edge");
            return Err(error.help(message!("name their column with {--weight-column C}")));
        }
        if let Some(name) = self.names().get(column).filter(|name| self.width > 3 && !has_word(name, &WEIGHT_WORDS)) {
            notes.push(message!("weights are from column {}; {--weight-column} chooses another", excerpt(name)));
        }
        Ok(Some(column))
    }

    /// The column with this name, or this number from 1.
    fn find(&self, wanted: &str) -> Result<usize> {
        let names = self.names();
        let found = (names.iter().position(|name| *name == wanted))
            .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
            .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.width));
        found.ok_or_else(|| {
            let names: Vec<String> = names.iter().map(|name| excerpt(name)).collect();
            let listed = if names.is_empty() { "and no header".into() } else { format!("called {}", names.join(", ")) };
            Error::bad(format!("there is no column {}", excerpt(wanted)))
                .help(format!("the file has {}, numbered from 1, {listed}", counted(self.width, "column")))
        })
    }

    fn ask_for_ends(&self, why: &str) -> Error {
        let error = Error::bad(why).help(message!("choose the two ends with {--columns A,B}"));
        self.header.iter().fold(error, |error, header| header.line.blame(error))
    }
}

fn used_twice() -> Error {
    Error::bad("one column is used for two things")
        .help(message!("choose different columns with {--columns A,B} and {--weight-column C}"))
}
