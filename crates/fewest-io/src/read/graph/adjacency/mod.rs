//! Adjacency lists: a vertex and its neighbours on each line, perhaps with a colon or an arrow between them.

mod dialect;

pub(super) use dialect::is_one;
use dialect::{Dialect, cut_label, unquoted};
use fewest::Limits;
use fewest::graph::Builder;

use super::options::GraphOptions;
use super::parsed::{Parsed, afford, note_on_one_sided_lists};
use super::weight::no_weights;
use crate::read::stream::Stream;
use crate::read::table::{Row, Sample, Splitter, is_marked, is_number};
use crate::read::text::{Line, is_blank_row, is_comment, is_wrapping};
use crate::wording::excerpt;
use crate::{Error, Notes, Result};

pub(super) fn read(stream: Stream, options: &GraphOptions, limits: &Limits) -> Result<Parsed> {
    if options.wants_weights() {
        return Err(no_weights());
    }
    let mut notes = Notes::default();
    let dialect = Dialect::sniff(stream.sample()?, options, &mut notes);
    if !dialect.has_labels {
        let Sample { rows, .. } = Sample::new(stream.sample()?, Some(dialect.separator));
        let mut lists = rows.iter().filter(|row| row.line.number > dialect.skip_through && !is_marked(row.line.text));
        lists.try_for_each(|row| row.check_brackets(0))?;
    }
    let (mut builder, mut splitter) = (Builder::new(), Splitter::new(dialect.separator));
    let mut has_chains = false;
    stream.each_block(|lines| {
        for line in lines.filter(|line| line.number > dialect.skip_through) {
            let is_aside = is_comment(line.text) || is_blank_row(line.text) || is_wrapping(line.text);
            if !is_aside {
                read_line(line, &dialect, &mut splitter, &mut builder).map_err(|error| line.blame(error))?;
                splitter.finish()?;
                has_chains |= dialect.has_labels && line.text.matches("->").nth(1).is_some();
            }
        }
        afford(&builder, limits)
    })?;
    notes.extend(note_on_odd_name(&builder));
    notes.extend(has_chains.then_some("in `a -> b -> c`, both b and c are read as neighbours of a"));
    if options.edges.is_none() {
        notes.extend(note_on_one_sided_lists(&builder));
    }
    Ok(Parsed { builder, how: "an adjacency list".into(), notes, ..Parsed::default() })
}

/// A note on a name that is more likely two names, or a weight.
fn note_on_odd_name(builder: &Builder) -> Option<String> {
    let starts_with_word = builder.names().next().is_some_and(|name| !is_number(&name));
    let is_odd = |name: &str| {
        name.starts_with('#')
            || name.contains([',', ';', ':', '(', '=', '\u{a0}'])
            || (starts_with_word && is_number(name))
    };
    let name = builder.names().find(|name| is_odd(name))?;
    Some(format!("read {} as one name; these lists hold only names, and no weights", excerpt(&name)))
}

fn read_line(line: Line, dialect: &Dialect, splitter: &mut Splitter, builder: &mut Builder) -> Result<()> {
    let text = line.text.split_once(" # ").filter(|_| dialect.separator == ' ').map_or(line.text, |(text, _)| text);
    let (head, list) = match cut_label(text) {
        _ if !dialect.has_labels => (None, text),
        Some((head, list)) => (Some(unquoted(head)), list.trim_end_matches(',')),
        None => {
            let error = Error::bad("this line has no colon or arrow after its vertex, as the others have");
            return Err(error.help("write it as `a: b c`"));
        }
    };
    let within = |[open, close]: [char; 2]| list.strip_prefix(open)?.strip_suffix(close);
    let bracketed = [['[', ']'], ['{', '}']].into_iter().find_map(within).filter(|_| head.is_some());
    let row = splitter.split(Line { text: bracketed.unwrap_or(list), ..line })?;
    if head.is_none() && row.is_some_and(|row| row.get(0).is_empty()) {
        return Err(Error::bad("this line names no vertex before its neighbours").help("fill in its first field"));
    }
    let names =
        row.into_iter().flat_map(Row::iter).filter(|name| !name.is_empty() && (head.is_none() || *name != "->"));
    let mut names = head.into_iter().chain(names.map(|name| if bracketed.is_some() { unquoted(name) } else { name }));
    if let Some(from) = names.next() {
        let from = builder.vertex(from)?;
        for name in names {
            if name.starts_with('{') {
                let error = Error::bad("an adjacency list holds only names, and these are attributes");
                return Err(line.blame_part(name, error.help("save the graph as an edge list, GraphML or JSON")));
            }
            let to = builder.vertex(name)?;
            builder.edge(from, to, 1)?;
        }
    }
    Ok(())
}
