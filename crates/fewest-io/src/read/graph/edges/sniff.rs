//! Tells an edge list's dialect from its first rows. What the caller says overrides each guess.

use foldhash::HashSet;

use super::columns::Columns;
use super::comments::Comments;
use super::dialect::{Dialect, Direction, WeightAt};
use super::preamble::Preamble;
use super::{attributes, contest, index, signs};
use crate::read::column_names::has_word;
use crate::read::graph::options::GraphOptions;
use crate::read::graph::weight::{WEIGHT_NAMES, no_attribute, wanted_names};
use crate::read::table::{Sample, SampleRow, is_marked, is_number};
use crate::read::text::Lines;
use crate::wording::excerpt;
use crate::{Notes, Result};

/// What the top of the file says that only all of its edges can confirm, or that is just for notes.
pub(super) struct Hints {
    /// A header that is a contest's `n m`, and its line.
    pub counts: Option<(usize, [u64; 2])>,
    /// Whether nothing has settled that the first row is an edge.
    pub may_start_with_header: bool,
    /// The line of a header that may be an edge after all, and what it has for the two ends.
    pub guessed_header: Option<(usize, [String; 2])>,
    pub promised_edges: Option<u64>,
    pub has_weights: bool,
}

pub(super) fn sniff(lines: Lines, options: &GraphOptions, notes: &mut Notes) -> Result<(Dialect, Hints)> {
    let preamble = Preamble::new(lines.clone());
    let sample = Sample::new(lines.clone().map(|line| attributes::cut(line).0), options.separator);
    let (titles, header) = top(&sample, &lines, options);
    for title in &sample.rows[..titles] {
        notes.push(format!("line {}: skipped {} as a title", title.line.number, excerpt(title.line.text.trim())));
    }
    let (skipped, body) = sample.rows.split_at(titles + usize::from(header.is_some()));
    let counts = header
        .and_then(|header| Some((header.line.number, contest::two_counts(&header.fields)?)))
        .filter(|(_, [vertices, _])| *vertices > 0 && (options.columns.is_none() || sample.width > 2));
    let header = header.filter(|_| counts.is_none()).map(|header| index::aligned(header, body));
    let header = header.as_ref();
    header.map_or(Ok(()), |header| index::review(header, body, options, notes))?;

    let columns = Columns::new(header, body, sample.width);
    let ends = columns.ends(options, notes)?;
    let mut unmarked = body.iter().filter(|row| !is_marked(row.line.text));
    unmarked.try_for_each(|row| ends.iter().try_for_each(|&end| row.check_brackets(end)))?;
    let keys = attribute_keys(lines, body);
    let weight = weight_at(&columns, body, ends, keys.as_deref(), options, notes)?;
    let weight_column = if let WeightAt::Column(column) = weight { Some(column) } else { None };
    let direction = preamble.direction().map_or_else(|| columns.direction(options, ends, weight_column), Ok)?;
    let dialect = Dialect {
        separator: sample.separator,
        width: columns.width,
        skip_through: skipped.last().map_or(0, |row| row.line.number),
        has_header: header.is_some(),
        comments: Comments::new(&sample, skipped.len(), ends),
        ends,
        weight,
        direction,
        has_attributes: keys.is_some(),
        has_two_sides: preamble.konect() == Some("bip"),
        lone_vertex: columns.called("_id").filter(|_| columns.neo4j_ends().is_some()),
        has_spaced_names: body.iter().flat_map(|row| &row.fields).any(|name| name.contains(' ')),
    };

    if dialect.has_two_sides {
        notes.push("the two columns are different vertices, so they are called L1, L2, ... and R1, R2, ...");
    }
    if options.edges.is_none() && direction == Direction::Unsaid {
        notes.extend(signs::of_direction(&preamble, &columns));
    }
    let may_start_with_header = options.header.is_none() && header.is_none() && preamble.konect().is_none();
    // A contest's `n m start` says nothing of the rows below it.
    let edges = &body[usize::from(may_start_with_header && contest::has_odd_first_row(body))..];
    if ends == [0, 1] && options.columns.is_none() && options.format.is_none() && preamble.konect().is_none() {
        notes.extend(signs::of_neighbours(edges, header.is_some()));
    }
    let has_third_number = |row: &SampleRow| is_number(row.get(2)) || row.get(2).contains("weight");
    let with_third = edges.iter().filter(|row| has_third_number(row)).count();
    let has_weights = (columns.names().iter().chain(keys.iter().flatten())).any(|name| has_word(name, &WEIGHT_NAMES))
        || (ends.iter().all(|&end| end < 2) && with_third * 2 > edges.len());
    let guessed_header = header
        .filter(|header| options.header.is_none() && options.columns.is_none() && !is_marked(header.line.text))
        .map(|header| (header.line.number, ends.map(|end| header.get(end).to_owned())));
    Ok((
        dialect,
        Hints { counts, may_start_with_header, guessed_header, promised_edges: preamble.promised_edges(), has_weights },
    ))
}

/// The number of titles, and the header below them.
fn top<'r, 'a>(sample: &'r Sample<'a>, lines: &Lines, options: &GraphOptions) -> (usize, Option<&'r SampleRow<'a>>) {
    let columns = options.columns.iter().flatten().chain(&options.weight_column);
    let wanted: Vec<&str> = columns.map(String::as_str).filter(|column| column.parse::<usize>().is_err()).collect();
    let (mut titles, mut header) = (sample.titles(), sample.header(&wanted).or_else(|| sample.header(&[])));
    // `#my graph` is words above numbers too, and a contest's header may still follow it.
    let is_remark = |&index: &usize| {
        is_marked(sample.rows[index].line.text) && sample.width == 2 && !sample.names_columns(index, &wanted)
    };
    if let Some(remark) = header.filter(is_remark).filter(|_| options.header.is_none()) {
        (titles, header) = (remark + 1, None);
    }
    let has_counts = sample.width > 2 && contest::heads_wider_rows(&sample.rows[titles..]);
    // The sample lacks the dictionaries, and a row that ends in one is an edge.
    let has_dictionary = |row: &SampleRow| {
        lines.clone().find(|line| line.number == row.line.number).is_some_and(|line| attributes::cut(line).1.is_some())
    };
    let names_ends = sample.names_ends(titles) && !has_dictionary(&sample.rows[titles]);
    let is_header = has_counts || names_ends || index::has_gap(&sample.rows[titles..]);
    let header = match options.header {
        Some(false) => None,
        Some(true) => header.or(Some(titles)),
        None => header.or(is_header.then_some(titles)),
    };
    (header.unwrap_or(titles), header.and_then(|index| sample.rows.get(index)))
}

/// The keys of the dictionaries that rows end in, if any do.
fn attribute_keys(lines: Lines, body: &[SampleRow]) -> Option<Vec<String>> {
    let last_line = body.last()?.line.number;
    let bare = lines.take_while(|line| line.number <= last_line).filter_map(|line| attributes::cut(line).1);
    let quoted = body.iter().filter_map(|row| row.fields.get(2..)?.last()).filter(|field| field.starts_with('{'));
    let dictionaries: Vec<&str> = bare.chain(quoted.map(String::as_str)).collect();
    let mut seen = HashSet::default();
    let keys = dictionaries.iter().flat_map(|text| attributes::entries(text)).filter(|(key, _)| seen.insert(*key));
    (!dictionaries.is_empty()).then(|| keys.map(|(key, _)| key.to_owned()).collect())
}

fn weight_at(
    columns: &Columns,
    body: &[SampleRow],
    ends: [usize; 2],
    keys: Option<&[String]>,
    options: &GraphOptions,
    notes: &mut Notes,
) -> Result<WeightAt> {
    if !options.wants_weights() {
        return Ok(WeightAt::Nowhere);
    }
    let is_in_a_column = match &options.weight_column {
        Some(wanted) => columns.find(wanted).is_ok(),
        None => !columns.named_weights(ends).is_empty() || body.last().is_some_and(|row| is_number(row.get(2))),
    };
    let Some(keys) = keys.filter(|_| !is_in_a_column) else {
        return columns.weight(options, ends, notes).map(WeightAt::Column);
    };
    let wanted = wanted_names(options);
    let found = wanted.iter().find_map(|name| keys.iter().find(|key| key.eq_ignore_ascii_case(name)));
    found.map(|key| WeightAt::Attribute(key.clone())).ok_or_else(|| no_attribute(&wanted, keys))
}
