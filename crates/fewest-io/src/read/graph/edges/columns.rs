//! Which columns of an edge list hold the two ends, the weight and the direction.

use fewest::graph::Edges;

use super::dialect::Direction;
use crate::read::column_names::{GOAL_WORDS, SOURCE_WORDS, has_word, is_column_name, words};
use crate::read::graph::options::GraphOptions;
use crate::read::graph::parsed::way_called;
use crate::read::graph::weight::WEIGHT_NAMES;
use crate::read::table::{SampleRow, is_number};
use crate::wording::{counted, excerpt};
use crate::{Error, Notes, Result, message};

pub(super) struct Columns<'r, 'a> {
    header: Option<&'r SampleRow<'a>>,
    body: &'r [SampleRow<'a>],
    pub width: usize,
}

impl<'r, 'a> Columns<'r, 'a> {
    pub fn new(header: Option<&'r SampleRow<'a>>, body: &'r [SampleRow<'a>], width: usize) -> Self {
        Self { header, body, width: width.max(header.map_or(0, |header| header.fields.len())) }
    }

    pub fn names(&self) -> &'r [String] {
        self.header.map_or(&[], |header| &header.fields)
    }

    /// The column with this name in any case, perhaps before a type as in `weight:int`.
    pub fn called(&self, wanted: &str) -> Option<usize> {
        let names = self.names();
        (names.iter().position(|name| name == wanted))
            .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
            .or_else(|| names.iter().position(|name| name.split_once(':').is_some_and(|(name, _)| name == wanted)))
    }

    /// The column with this name, or this number from 1.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.width);
        self.called(wanted).or_else(numbered).ok_or_else(|| {
            let names: Vec<String> = self.names().iter().take(40).map(|name| excerpt(name)).collect();
            let listed = if names.is_empty() { "and no header".into() } else { format!("called {}", names.join(", ")) };
            Error::bad(format!("there is no column {}", excerpt(wanted)))
                .help(format!("the file has {}, numbered from 1, {listed}", counted(self.width, "column")))
        })
    }

    /// The columns of the ends in one of Neo4j's files.
    pub fn neo4j_ends(&self) -> Option<[usize; 2]> {
        let both = |[from, to]: [&str; 2]| Some([self.called(from)?, self.called(to)?]);
        both(["_start", "_end"]).or_else(|| both([":START_ID", ":END_ID"]))
    }

    pub fn ends(&self, options: &GraphOptions, notes: &mut Notes) -> Result<[usize; 2]> {
        if let Some([from, to]) = &options.columns {
            let ends = [self.find(from)?, self.find(to)?];
            return if ends[0] == ends[1] { Err(used_twice()) } else { Ok(ends) };
        }
        if let Some(ends) = self.neo4j_ends() {
            return Ok(ends);
        }
        let is_link = |row: &SampleRow| matches!(row.get(1), "-" | "--" | "<->" | "–" | "—");
        if self.width > 2 && !self.body.is_empty() && self.body.iter().all(is_link) {
            return Ok([0, 2]);
        }
        let names = self.names();
        if names.len() > 2 && names.iter().all(String::is_empty) {
            notes.push(message!(
                "column 1 numbers the rows, so edges go from column 2 to column 3; {--columns} chooses others"
            ));
            return Ok([1, 2]);
        }
        let named = |words: &[&str]| names.iter().position(|name| is_column_name(name) && has_word(name, words));
        let is_no_end = |name: &String| matches!(&*name.to_lowercase(), "" | "id" | "index" | "weight");
        match named(&SOURCE_WORDS).zip(named(&GOAL_WORDS)) {
            // An edge runs from its tail in graph theory, and from its head in a knowledge graph.
            Some((from, _)) if self.width == 2 && has_word(&names[from], &["tail"]) => Ok([0, 1]),
            Some((from, to)) if from != to && [from, to] != [0, 1] => {
                // Beside two other columns, a start and an end may well be times.
                if has_word(&names[from], &["tail"]) || (from.min(to) > 1 && has_word(&names[from], &["start"])) {
                    return Err(self.ask_for_ends("the header leaves open which columns are an edge's two ends"));
                }
                let [one, other] = [from, to].map(|column| excerpt(&names[column]));
                notes.push(message!("edges go from column {} to column {}; {--columns} chooses others", one, other));
                Ok([from, to])
            }
            None if self.width > 2 && names.first().is_some_and(is_no_end) => {
                Err(self.ask_for_ends("the first column does not look like an end of an edge"))
            }
            _ => Ok([0, 1]),
        }
    }

    /// The columns that have one of the names of weights, the likeliest first.
    pub fn named_weights(&self, ends: [usize; 2]) -> Vec<usize> {
        let mut named: Vec<usize> = WEIGHT_NAMES.iter().filter_map(|name| self.called(name)).collect();
        named.retain(|column| !ends.contains(column));
        named.sort_by_key(|&column| (self.reverse_of(column).is_none(), column != 2));
        named
    }

    pub fn weight(&self, options: &GraphOptions, ends: [usize; 2], notes: &mut Notes) -> Result<usize> {
        if let Some(wanted) = &options.weight_column {
            let column = self.find(wanted)?;
            return if ends.contains(&column) { Err(used_twice()) } else { Ok(column) };
        }
        if self.width < 3 {
            return Err(Error::bad("there is no third column of weights").help(message!("drop {--weighted}")));
        }
        let (names, named) = (self.names(), self.named_weights(ends));
        let only_other = (0..3).find(|column| !ends.contains(column)).filter(|_| self.width == 3);
        let third = Some(2).filter(|column| !ends.contains(column));
        // A name such as `length_m` is a weaker sign than numbers in the third column, unless those number parallel edges.
        let has_numbers = |&column: &usize| {
            self.called("key") != Some(column) && self.body.last().is_some_and(|row| is_number(row.get(column)))
        };
        let hinted =
            || (0..names.len()).find(|column| !ends.contains(column) && has_word(&names[*column], &WEIGHT_NAMES));
        let column = named.first().copied().or(only_other).or(third.filter(has_numbers)).or_else(hinted).or(third);
        let column = column.ok_or_else(|| {
            Error::bad("weights are in the third column unless told, and here that is an end of the edge")
                .help(message!("name their column with {--weight-column C}"))
        })?;
        let is_plain =
            |name: &String| named.len() == 1 || (named.is_empty() && column == 2 && has_word(name, &WEIGHT_NAMES));
        if let Some(name) = names.get(column).filter(|name| self.width > 3 && !is_plain(name)) {
            notes.push(message!("weights are from column {}; {--weight-column} chooses another", excerpt(name)));
        }
        Ok(column)
    }

    /// The column called `reverse_` and then the name of this one.
    fn reverse_of(&self, column: usize) -> Option<usize> {
        let wanted = [vec!["reverse".to_owned()], words(self.names().get(column)?)].concat();
        self.names().iter().position(|name| words(name) == wanted)
    }

    pub fn direction(&self, options: &GraphOptions, ends: [usize; 2], weight: Option<usize>) -> Result<Direction> {
        let with_reverse = |column: usize| Some([column, self.reverse_of(column)?]);
        if let Some(costs) = weight.and_then(with_reverse).or_else(|| with_reverse(self.called("cost")?)) {
            return Ok(Direction::Costs(costs));
        }
        if let Some(back) = self.called("reverse_cost") {
            let there = weight.or(self.named_weights(ends).first().copied()).ok_or_else(|| {
                Error::bad("there is a column `reverse_cost`, but none called `cost`")
                    .help(message!("name the column of the costs with {--weight-column C}"))
            })?;
            return Ok(Direction::Costs([there, back]));
        }
        let says_ways = |&column: &usize| {
            let mut words = self.body.iter().map(|row| row.get(column));
            !ends.contains(&column) && words.any(|word| way_called(word).is_some())
        };
        let unsaid = options.edges.unwrap_or(Edges::Undirected);
        Ok(self
            .called("type")
            .filter(says_ways)
            .map_or(Direction::Unsaid, |column| Direction::TypeColumn(column, unsaid)))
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
