//! The tables that pandas writes as JSON: a table of edges in any orientation, or an adjacency matrix.

use fewest::graph::{Edges, Vertex};
use foldhash::HashMap;

use super::json_value::{Json, Object};
use super::network::{Labels, Network};
use super::node_link::{self, SOURCES, TARGETS};
use crate::read::graph::matrix::Matrix;
use crate::read::graph::options::{GraphFormat, GraphOptions};
use crate::read::graph::parsed::Parsed;
use crate::read::table::is_number;
use crate::{Error, Notes, Result, message};

/// Cells under two keys. Either kind of key may be the columns'.
pub(super) struct Frame<'a> {
    top: Json<'a>,
    outer: Vec<String>,
    inner: Vec<String>,
    cells: Vec<Vec<Json<'a>>>,
}

pub(super) enum Table<'a> {
    Edges(Vec<Object<'a>>),
    Matrix(Frame<'a>),
}

/// The table that an object is, unless it is more likely an object of neighbours.
pub(super) fn find<'a>(top: Json<'a>, object: &Object<'a>, options: &GraphOptions) -> Result<Option<Table<'a>>> {
    if let Some(rows) = object.get(&["data"]).filter(|rows| rows.holds_structures()) {
        let schema = object.get(&["schema"]).and_then(|schema| schema.object().ok());
        if schema.is_some_and(|schema| schema.get(&["fields"]).is_some_and(Json::is_list)) {
            let rows: Vec<Object> = rows.list()?.into_iter().map(Json::object).collect::<Result<_>>()?;
            return Ok(Some(Table::Edges(rows.into_iter().map(|row| record(row.0)).collect())));
        }
        if let Some(columns) = object.get(&["columns"]).filter(|columns| columns.is_list()) {
            return split_rows(columns, rows).map(|rows| Some(Table::Edges(rows)));
        }
    }
    Frame::of(top, object).map_or(Ok(None), |frame| frame.into_table(options))
}

fn split_rows<'a>(columns: Json<'a>, rows: Json<'a>) -> Result<Vec<Object<'a>>> {
    let names: Vec<String> = columns.list()?.into_iter().map(|name| name.plain().into()).collect();
    if !name_ends(&names) {
        return Err(columns.blame(no_ends().help(NAME_THE_ENDS)));
    }
    let read = |row: Json<'a>| match row.list()? {
        cells if cells.len() == names.len() => Ok(record(names.iter().cloned().zip(cells))),
        _ => Err(row.blame(Error::bad("expected one value for each column here"))),
    };
    rows.list()?.into_iter().map(read).collect()
}

fn record<'a>(cells: impl IntoIterator<Item = (String, Json<'a>)>) -> Object<'a> {
    Object(cells.into_iter().map(|(name, cell)| (name.to_ascii_lowercase(), cell)).collect())
}

fn name_ends(names: &[String]) -> bool {
    [SOURCES, TARGETS].iter().all(|end| names.iter().any(|name| end.contains(&&*name.to_ascii_lowercase())))
}

const NAME_THE_ENDS: &str = "call the columns of an edge's ends `source` and `target`, or save the table as CSV";

fn no_ends() -> Error {
    Error::bad("this looks like a table from pandas, but no columns are called source and target")
}

impl<'a> Frame<'a> {
    /// The frame of two or more objects that all have the same keys, and no objects within them.
    fn of(top: Json<'a>, object: &Object<'a>) -> Option<Self> {
        let keys = |object: &Object| object.0.iter().map(|(key, _)| key.clone()).collect::<Vec<_>>();
        let inner = keys(&object.0.get(1)?.1.object().ok()?);
        let cells_of = |value: Json<'a>| {
            let Object(entries) = value.object().ok()?;
            let fits =
                entries.iter().map(|(key, _)| key).eq(&inner) && entries.iter().all(|(_, cell)| !cell.is_object());
            fits.then(|| entries.into_iter().map(|(_, cell)| cell).collect())
        };
        let cells = object.0.iter().map(|(_, value)| cells_of(*value)).collect::<Option<_>>()?;
        (!inner.is_empty()).then(|| Self { top, outer: keys(object), inner, cells })
    }

    fn into_table(self, options: &GraphOptions) -> Result<Option<Table<'a>>> {
        let Self { outer, inner, cells, .. } = &self;
        if self.row_positions().is_some() {
            let has_gaps = cells.iter().flatten().any(|cell| number(*cell) == Some(0.0));
            return Ok((has_gaps || options.format == Some(GraphFormat::Matrix)).then_some(Table::Matrix(self)));
        }
        let has_words = cells.iter().flatten().any(|cell| cell.raw.starts_with('"') && !is_number(&cell.plain()));
        let label_rows = |keys: &[String]| has_words || keys.iter().all(|key| key.parse::<u64>().is_ok());
        if name_ends(outer) && label_rows(inner) {
            let row = |index: usize| record(outer.iter().cloned().zip(cells.iter().map(|column| column[index])));
            return Ok(Some(Table::Edges((0..inner.len()).map(row).collect())));
        }
        if name_ends(inner) && label_rows(outer) {
            let row = |cells: &Vec<Json<'a>>| record(inner.iter().cloned().zip(cells.iter().copied()));
            return Ok(Some(Table::Edges(cells.iter().map(row).collect())));
        }
        let count_up = |keys: &[String]| keys.iter().zip(0..).all(|(key, index)| key.parse() == Ok(index));
        if count_up(inner) || (count_up(outer) && inner.len() > 1) {
            let help = message!("{}; if its keys are vertices, give {--format adjacency}", NAME_THE_ENDS);
            return Err(self.top.blame(no_ends().help(help)));
        }
        Ok(None)
    }

    /// Where each outer key is among the inner ones, if both are the same names.
    fn row_positions(&self) -> Option<Vec<usize>> {
        let mut positions: HashMap<&String, usize> = self.inner.iter().zip(0..).collect();
        let found: Option<Vec<usize>> = self.outer.iter().map(|name| positions.remove(name)).collect();
        found.filter(|found| found.len() == self.inner.len())
    }

    fn read_matrix(self, options: &GraphOptions) -> Result<Parsed> {
        let mut matrix = Matrix::new(self.inner.len(), options)?;
        for (row, position) in self.cells.iter().zip(self.row_positions().unwrap_or_default()) {
            let cells = row.iter().map(|cell| cell.in_matrix());
            matrix.add_row(Some(position as Vertex), cells).map_err(|error| row[0].blame(error))?;
        }
        matrix.names = self.inner;
        let is_told = options.format == Some(GraphFormat::Matrix);
        let mut notes = Notes::default();
        if !is_told {
            notes.push(message!(
                "read as a matrix, where 0 is no edge; {--format adjacency} makes it an edge that costs 0"
            ));
        }
        let parsed = matrix.finish(options, notes)?;
        if parsed.direction.is_some() && !is_told && options.edges != Some(Edges::Undirected) {
            let error = Error::bad("this matrix is not symmetric, and its outer keys may be its rows or its columns");
            return Err(self.top.blame(error.help(message!(
                "{--format matrix} takes them for rows, where edges start; pandas writes that only with orient=\"index\""
            ))));
        }
        Ok(parsed)
    }
}

fn number(cell: Json) -> Option<f64> {
    if matches!(cell.raw, "null" | "false") { Some(0.0) } else { cell.raw.parse().ok() }
}

impl Table<'_> {
    pub fn read(self, mut network: Network) -> Result<Parsed> {
        match self {
            Self::Matrix(frame) => frame.read_matrix(network.options),
            Self::Edges(rows) => {
                rows.iter().try_for_each(|row| node_link::read_record(&mut network, row))?;
                network.finish("a JSON table of edges", None, Labels::AreNames)
            }
        }
    }
}
