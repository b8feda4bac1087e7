//! A JSON matrix: a list of rows, each a string or a list of cells, perhaps as the only value of an object.

use std::collections::BTreeMap;

use fewest::Limits;
use serde_json::value::RawValue;

use super::legend::{Cells, Legend, PlainBytes};
use super::{GridFile, GridFormat, GridOptions};
use crate::read::Text;
use crate::wording::counted;
use crate::{Error, Result};

enum Row<'a> {
    Text(String),
    Cells(Vec<&'a RawValue>),
}

pub(super) fn read(text: &Text, options: &GridOptions, limits: &Limits) -> Result<GridFile> {
    let shape = r##"write a list of rows, such as [[0, 1], [0, 0]] or ["S#", ".F"]"##;
    let mut matrix: &RawValue = text.json().map_err(|error| error.help(shape))?;
    if let Ok(object) = serde_json::from_str::<BTreeMap<String, &RawValue>>(matrix.get()) {
        let is_matrix = |value: &&RawValue| {
            value.get().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['[', '"']))
        };
        matrix = match object.into_values().filter(is_matrix).collect::<Vec<_>>()[..] {
            [only] => only,
            _ => {
                return Err(
                    text.at(matrix.get(), Error::bad("this object does not hold exactly one matrix").help(shape))
                );
            }
        };
    }
    let not_a =
        |what: &str, value: &RawValue| text.at(value.get(), Error::bad(format!("this is not a {what}")).help(shape));
    let rows: Vec<&RawValue> = serde_json::from_str(matrix.get()).map_err(|_| not_a("list of rows", matrix))?;
    let parse = |row: &'_ RawValue| -> Result<usize> { Ok(Row::parse(row).ok_or_else(|| not_a("row", row))?.len()) };
    let cols = rows.first().map_or(Ok(0), |row| parse(row))?;
    if let Some(odd) = rows.iter().find(|row| row.get().len() < cols) {
        return Err(text.at(odd.get(), ragged(parse(odd)?, cols)));
    }
    let legend = Legend::for_text(options)?;
    let (mut cells, plain) = (Cells::new(rows.len(), cols, limits)?, PlainBytes::new(&legend));
    for raw in rows {
        match Row::parse(raw).ok_or_else(|| not_a("row", raw))? {
            row if row.len() != cols => return Err(text.at(raw.get(), ragged(row.len(), cols))),
            Row::Text(row) => {
                cells.push_characters(&row, &legend, &plain).map_err(|(_, error)| text.at(raw.get(), error))?
            }
            Row::Cells(row) => {
                for cell in row.into_iter().map(RawValue::get) {
                    let quoted = cell.starts_with('"').then(|| serde_json::from_str::<String>(cell).ok()).flatten();
                    let kind = legend.of_cell(quoted.as_deref().unwrap_or(cell));
                    kind.and_then(|kind| cells.push(kind)).map_err(|error| text.at(cell, error))?;
                }
            }
        }
    }
    cells.finish(GridFormat::Json, "a JSON matrix")
}

fn ragged(len: usize, cols: usize) -> Error {
    Error::bad(format!("this row has {}, but the first has {cols}", counted(len, "cell")))
        .help("make all rows the same length")
}

impl<'a> Row<'a> {
    fn parse(raw: &'a RawValue) -> Option<Self> {
        serde_json::from_str(raw.get())
            .map(Self::Cells)
            .or_else(|_| serde_json::from_str(raw.get()).map(Self::Text))
            .ok()
    }

    fn len(&self) -> usize {
        match self {
            Self::Text(text) => text.chars().count(),
            Self::Cells(cells) => cells.len(),
        }
    }
}
