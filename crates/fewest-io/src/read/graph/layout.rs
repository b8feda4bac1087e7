//! How an edge list is laid out, told from its first lines.

use super::GraphOptions;
use crate::read::headings::{GOAL_WORDS, SOURCE_WORDS, has_word, is_heading};
use crate::read::text::{Line, fields, is_blank_row, is_wrapping};
use crate::wording::{counted, excerpt};
use crate::{Error, Result};

/// How many rows are looked at, and how many of them may be a title.
const SAMPLE: usize = 1000;
const MOST_TITLES: usize = 8;
const WEIGHT_WORDS: [&str; 4] = ["weight", "cost", "distance", "length"];

pub(super) struct Layout {
    pub separator: char,
    /// The number of fields in a row.
    pub width: usize,
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    /// Lines up to this one are titles and headers.
    pub skip_through: usize,
    /// The first line, if it has two fields where edges have more, or was said to be a header: a contest's `n m`.
    pub counts: Option<(usize, [u64; 2])>,
    pub has_header: bool,
    pub has_weights: bool,
    /// Whether a name between tabs holds a space, so that spaces cannot stand in for a tab.
    pub spaced_names: bool,
}

/// Real names start with `#` and `%`, so these alone make a comment only before a space, the end or themselves.
pub(super) fn is_comment(text: &str) -> bool {
    let mut characters = text.trim_start().chars();
    matches!((characters.next(), characters.next()), (Some(mark @ ('#' | '%')), next) if next.is_none_or(|next| next == mark || next.is_whitespace()))
}

fn is_marked(text: &str) -> bool {
    text.trim_start().starts_with(['#', '%'])
}

/// Whether a row starts like a comment and lacks the file's number of fields, with or without its empty ones.
pub(super) fn is_remark(text: &str, filled: &[&str], separator: char, width: usize) -> bool {
    is_marked(text) && filled.len() != width && (filled.len() < 2 || fields(text, separator).count() != width)
}

pub(super) fn is_number(field: &str) -> bool {
    field.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}

/// The fields of a row, less the empty ones at its end. A row with no tab in a list with tabs was typed by hand.
pub(super) fn split<'a>(text: &'a str, separator: char, into: &mut Vec<&'a str>) {
    into.clear();
    into.extend(fields(text, if separator == '\t' && !text.contains('\t') { ' ' } else { separator }));
    into.truncate(into.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
}

fn only_in_quotes(text: &str, separator: char) -> bool {
    text.matches('"').count().is_multiple_of(2)
        && !text.split('"').step_by(2).any(|outside| outside.contains(separator))
}

struct Row<'a> {
    line: Line<'a>,
    fields: Vec<&'a str>,
}

/// Whether the same names head the columns and the rows, or the rows are a square of zeros and ones.
fn is_adjacency_matrix(rows: &[Row], width: usize) -> bool {
    let [top, below @ ..] = rows else { return false };
    let labelled = below.len() > 1 && top.fields.iter().skip(1).eq(below.iter().filter_map(|row| row.fields.first()));
    let bare = rows.len() == width && rows.iter().flat_map(|row| &row.fields).all(|field| matches!(*field, "0" | "1"));
    width > 2
        && (bare
            || (labelled
                && below.iter().flat_map(|row| row.fields.iter().skip(1)).all(|field| is_number(field))
                && !top.fields.iter().any(|field| is_number(field))))
}

pub(super) fn two_counts(fields: &[&str]) -> Option<[u64; 2]> {
    fields.iter().map(|field| field.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl Layout {
    pub fn new<'a>(
        sample: impl Iterator<Item = Line<'a>>,
        options: &GraphOptions,
        weighted: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let lines: Vec<Line> = sample
            .filter(|line| !is_blank_row(line.text) && !is_comment(line.text) && !is_wrapping(line.text))
            .take(SAMPLE)
            .collect();
        // Lines that may be comments have a say only where there are no others.
        let all_marked = lines.iter().all(|line| is_marked(line.text));
        let voters = || lines.iter().filter(|line| all_marked || !is_marked(line.text));
        let votes = |separator: char| {
            voters()
                .filter(|line| fields(line.text.trim(), separator).filter(|field| !field.is_empty()).count() > 1)
                .filter(|line| separator == '\t' || !only_in_quotes(line.text, separator))
                .count()
        };
        // In `1 2 0,5` and `a b {'x': 1, 'y': 2}`, the comma comes after the edge and separates nothing.
        let after_edge = |line: &&Line| {
            line.text.split_whitespace().nth(2).is_some_and(|third| third.starts_with('{') || is_number(third))
                && line.text.split_whitespace().take(2).all(|end| !end.contains([',', ';']))
        };
        let by_spaces = voters().all(|line| after_edge(&line)) && !voters().any(|line| line.text.contains('\t'));
        let most = ['\t', ';', ',', ' '].map(votes).into_iter().max().unwrap_or(0);
        let separator =
            ['\t', ';', ','].into_iter().find(|&separator| !by_spaces && votes(separator) * 2 > most).unwrap_or(' ');
        let row = |line: &Line<'a>| {
            let mut fields = Vec::new();
            split(line.text, separator, &mut fields);
            Row { line: *line, fields }
        };
        // In a short file the median must not be a title's, so the last row breaks ties.
        let widths: Vec<usize> = voters().map(|line| row(line).fields.len()).filter(|&width| width > 1).collect();
        let width = widths
            .iter()
            .copied()
            .max_by_key(|&width| widths.iter().filter(|&&other| other == width).count())
            .unwrap_or(2);
        let rows: Vec<Row> =
            lines.iter().map(row).filter(|row| !is_remark(row.line.text, &row.fields, separator, width)).collect();

        if options.columns.is_none() && is_adjacency_matrix(&rows, width) {
            let error = Error::bad("this looks like an adjacency matrix, and an edge list has an edge on each line");
            return Err(rows[0].line.blame(error.help("write it as one; if it is one already, give --columns A,B")));
        }
        let mut layout = Self {
            separator,
            width,
            ends: [0, 1],
            weight: None,
            skip_through: 0,
            counts: None,
            has_header: false,
            has_weights: false,
            spaced_names: false,
        };
        let (titles, header) = layout.find_header(&rows, options);
        for title in &rows[..titles] {
            notes.push(format!("line {}: skipped {} as a title", title.line.number, excerpt(title.line.text.trim())));
        }
        let body = &rows[titles + usize::from(header.is_some())..];
        layout.skip_through = rows[..rows.len() - body.len()].last().map_or(0, |row| row.line.number);
        layout.counts = header
            .and_then(|header| Some((header.line.number, two_counts(&header.fields)?)))
            .filter(|(_, [vertices, _])| *vertices > 0 && (options.columns.is_none() || width > 2));
        layout.spaced_names = body.iter().any(|row| row.fields.iter().take(2).any(|name| name.contains(' ')));
        let names = header.filter(|_| layout.counts.is_none());
        layout.has_header = names.is_some();
        layout.width = width.max(names.map_or(0, |header| header.fields.len()));
        layout.choose_columns(names, options, weighted, notes)?;
        let third = (0..).find(|column| !layout.ends.contains(column)).unwrap_or(2);
        let named_weight = names.is_some_and(|header| header.fields.iter().any(|name| has_word(name, &WEIGHT_WORDS)));
        let looks_weighted =
            |row: &Row| row.fields.get(2).is_some_and(|field| is_number(field) || field.contains("weight"));
        layout.has_weights = named_weight || (third == 2 && body.iter().any(looks_weighted));
        Ok(layout)
    }

    /// The number of title rows, and the header after them.
    fn find_header<'r, 'a>(&self, rows: &'r [Row<'a>], options: &GraphOptions) -> (usize, Option<&'r Row<'a>>) {
        let wanted: Vec<&String> = options
            .columns
            .iter()
            .flatten()
            .chain(&options.weight_column)
            .filter(|column| column.parse::<usize>().is_err())
            .collect();
        let comes_again = |index: usize, field: &str| rows[index + 1..].iter().any(|row| row.fields.contains(&field));
        let names_columns = |index: usize| {
            let fields = &rows[index].fields;
            let headings = fields.iter().filter(|field| is_heading(field) && !comes_again(index, field)).count();
            if wanted.is_empty() {
                // Vertices may be called node1, node2 and so on.
                let last = rows[index + 1..].last();
                headings >= 2 && last.is_none_or(|last| !last.fields.iter().take(2).all(|field| is_heading(field)))
            } else {
                wanted.iter().all(|name| fields.iter().any(|field| field.eq_ignore_ascii_case(name)))
            }
        };
        // Words above a column of numbers.
        let heads_numbers = |index: usize| {
            // A title's date is no edge, so the numbers start below the last row at the top that has none.
            let wordy = |row: &Row| !row.fields.iter().any(|field| is_number(field));
            let last_wordy = rows.iter().take(MOST_TITLES).rposition(wordy).filter(|&last| last + 1 < rows.len());
            let (row, below) = (&rows[index], &rows[last_wordy.unwrap_or(0).max(index) + 1..]);
            let numeric = |column: usize| {
                !below.is_empty()
                    && below.iter().all(|row| row.fields.get(column).is_some_and(|field| is_number(field)))
            };
            !row.fields.iter().any(|field| is_number(field))
                && (0..self.width).any(numeric)
                && !row.fields.iter().any(|field| comes_again(index, field))
        };
        let is_title = |index: usize| {
            let Row { line, fields } = &rows[index];
            let is_prose = line.text.contains(char::is_alphabetic)
                && index + 1 < rows.len()
                && !fields.iter().take(2).any(|field| comes_again(index, field));
            let misshapen = match fields[..] {
                [only] => only.contains(' ') || heads_numbers(index),
                _ => {
                    self.separator == ' '
                        && fields.len() > self.width
                        && !is_number(fields[0])
                        && !fields[self.width].starts_with(['{', '#'])
                        && !fields[self.width..].iter().all(|field| is_number(field))
                }
            };
            is_prose && (misshapen || (self.separator == '\t' && !line.text.trim_end().contains('\t')))
        };
        let top = 0..rows.len().min(MOST_TITLES);
        let titles = top.clone().take_while(|&index| is_title(index)).count();
        // Rows above a header are a title only if they do not look like edges themselves.
        let could_be_title = |index: usize| {
            !rows[index].fields.iter().take(2).any(|field| comes_again(index, field))
                && rows[index].line.text.contains(char::is_alphabetic)
        };
        let named = top.clone().find(|&index| names_columns(index)).filter(|&found| (0..found).all(could_be_title));
        let worded = (titles..top.end).take_while(|&index| heads_numbers(index)).last();
        let counted = rows.get(titles).filter(|row| {
            self.width > 2
                && two_counts(&row.fields).is_some()
                && rows[titles + 1..].iter().all(|row| row.fields.len() > 2)
        });
        match (options.header, named.or(worded).or(counted.map(|_| titles))) {
            (Some(false), _) | (None, None) => (titles, None),
            (_, found) => (found.unwrap_or(titles), rows.get(found.unwrap_or(titles))),
        }
    }

    fn choose_columns(
        &mut self,
        header: Option<&Row>,
        options: &GraphOptions,
        weighted: bool,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let names = header.map_or(&[][..], |header| &header.fields);
        let width = self.width;
        let column = |wanted: &str| {
            let by_name = names
                .iter()
                .position(|name| *name == wanted)
                .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
            by_name.or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < width)).ok_or_else(
                || {
                    let listed = if names.is_empty() {
                        "and no header".into()
                    } else {
                        format!("called {}", names.iter().map(|name| excerpt(name)).collect::<Vec<_>>().join(", "))
                    };
                    let error = Error::bad(format!("there is no column {}", excerpt(wanted)));
                    error.help(format!("the file has {}, numbered from 1, {listed}", counted(width, "column")))
                },
            )
        };
        let named = |words: &[&str]| names.iter().position(|name| is_heading(name) && has_word(name, words));
        let ask_for_columns = |why: &str| {
            let error = Error::bad(why).help("choose the two ends with --columns A,B");
            header.iter().fold(error, |error, header| header.line.blame(error))
        };
        match (&options.columns, named(&SOURCE_WORDS).zip(named(&GOAL_WORDS))) {
            (Some([from, to]), _) => self.ends = [column(from)?, column(to)?],
            // An edge runs from its tail in graph theory, and from its head in a knowledge graph.
            (None, Some((from, _))) if width == 2 && has_word(names[from], &["tail"]) => {}
            (None, Some((from, to))) if from != to && [from, to] != self.ends => {
                // Beside two other columns, a start and an end may well be times.
                if has_word(names[from], &["tail"]) || (from.min(to) > 1 && has_word(names[from], &["start"])) {
                    return Err(ask_for_columns("the header leaves open which columns are an edge's two ends"));
                }
                self.ends = [from, to];
                notes.push(format!(
                    "edges go from column {} to column {}; --columns chooses others",
                    excerpt(names[from]),
                    excerpt(names[to])
                ));
            }
            (None, None)
                if width > 2
                    && names
                        .first()
                        .is_some_and(|first| matches!(&*first.to_lowercase(), "" | "id" | "index" | "weight")) =>
            {
                return Err(ask_for_columns("the first column does not look like an end of an edge"));
            }
            (None, _) => {}
        }
        let by_heading =
            || names.iter().position(|name| name.eq_ignore_ascii_case("weight")).filter(|_| self.ends.contains(&2));
        let only_other = (0..3).find(|column| !self.ends.contains(column)).filter(|_| width == 3);
        self.weight = match &options.weight_column {
            Some(wanted) => Some(column(wanted)?),
            None if weighted && width < 3 => {
                return Err(Error::bad("there is no third column of weights").help("drop --weighted"));
            }
            None => weighted.then(|| by_heading().or(only_other).unwrap_or(2)),
        };
        if let Some(weight) = self.weight.filter(|_| options.weight_column.is_none()) {
            if self.ends.contains(&weight) {
                let error =
                    Error::bad("weights are in the third column unless told, and here that is an end of the edge");
                return Err(error.help("name their column with --weight-column C"));
            }
            let doubted = names.get(weight).filter(|name| width > 3 && !has_word(name, &WEIGHT_WORDS));
            notes.extend(
                doubted
                    .map(|name| format!("weights are from column {}; --weight-column chooses another", excerpt(name))),
            );
        }
        if self.ends[0] == self.ends[1] || self.weight.is_some_and(|weight| self.ends.contains(&weight)) {
            return Err(Error::bad("one column is used for two things")
                .help("choose different columns with --columns A,B and --weight-column C"));
        }
        Ok(())
    }
}
