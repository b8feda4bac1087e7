//! Signs that an edge list was meant otherwise than it is read. Each is too weak to act on, so it earns a note.

use foldhash::HashSet;

use super::columns::Columns;
use super::preamble::Preamble;
use crate::read::table::{SampleRow, is_marked, is_number};
use crate::wording::excerpt;
use crate::{Message, message};

/// A note where something hints that edges go one way, and the list is read as undirected all the same.
pub(super) fn of_direction(preamble: &Preamble, columns: &Columns) -> Option<Message> {
    let sign = if preamble.has_word("directed") || preamble.has_word("asym") {
        "a comment says that the graph is directed".into()
    } else if columns.neo4j_ends().is_some() {
        "Neo4j's relationships have a direction".into()
    } else {
        let column =
            ["oneway", "one_way", "directed", "direction"].into_iter().find_map(|name| columns.called(name))?;
        format!("the graph has a column {}", excerpt(&columns.names()[column]))
    };
    Some(message!("{}, but it is read as undirected; {--directed} follows edges one way", sign))
}

/// A note where the columns beyond the first two may hold more neighbours.
pub(super) fn of_neighbours(rows: &[SampleRow], has_header: bool) -> Option<Message> {
    let rows: Vec<&SampleRow> = rows.iter().filter(|row| !is_marked(row.line.text)).collect();
    let vertices: HashSet<&String> = rows.iter().flat_map(|row| row.first_two()).collect();
    let is_vertex = |field: &String| !field.is_empty() && vertices.contains(field);
    let is_named = |row: &SampleRow| row.fields.iter().skip(2).any(|field| !is_number(field) && is_vertex(field));
    let wider: Vec<&SampleRow> = rows.iter().copied().filter(|row| is_number(row.get(2))).collect();
    let is_ragged = rows.iter().any(|row| row.fields.len() != rows[0].fields.len());
    // Weights look like vertices too, but a list of neighbours has one row for each vertex, and no name twice in a row.
    let looks_listed = || {
        are_distinct(rows.iter().map(|row| row.get(0)))
            && rows.iter().all(|row| are_distinct(row.fields.iter().map(String::as_str)))
            && wider.iter().any(|row| is_vertex(&row.fields[2]))
    };
    let is_square = rows.len() > 3 && rows.iter().all(|row| row.fields.len() == rows.len());
    let numbered = wider.first().filter(|_| !has_header && (is_ragged || is_square || looks_listed()));
    let row = rows.iter().find(|row| is_named(row)).or(numbered)?;
    let others = if is_square { message!(" or {--format matrix}") } else { "".into() };
    Some(message!(
        "line {}: only the first two fields are read as vertices; if a line lists a vertex's neighbours, give {--format adjacency}{}",
        row.line.number,
        others
    ))
}

fn are_distinct<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::default();
    names.all(|name| seen.insert(name))
}
