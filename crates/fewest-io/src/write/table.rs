//! CSV tables. An unreached place has the cost -1, as in an array.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::forms::{Distances, Name, PathForm};

/// Writes rows in which users' text stays text.
pub struct Table<'a>(csv::Writer<&'a mut dyn Write>);

/// One or two fields of a row.
pub enum Field<'a> {
    Number(i64),
    Text(&'a str),
    /// A cell is two fields, its row and its column.
    Place(&'a Name),
}

/// A spreadsheet runs a field that starts like a formula, so such a field gets an apostrophe first.
fn inert(text: &str) -> Cow<'_, str> {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Keeps the writer's own error, which names the file.
fn plain(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

impl<'a> Table<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(out))
    }

    /// A header, given as names with commas between them.
    pub fn header(&mut self, names: &str) -> io::Result<()> {
        self.0.write_record(names.split(',')).map_err(plain)
    }

    pub fn row<'f>(&mut self, fields: impl IntoIterator<Item = Field<'f>>) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        for field in fields {
            match field {
                Field::Number(number) => self.0.write_field(digits.format(number)),
                Field::Text(text) => self.0.write_field(&*inert(text)),
                Field::Place(Name::Text(text)) => self.0.write_field(&*inert(text)),
                Field::Place(Name::Cell((row, col))) => {
                    self.0.write_field(digits.format(*row)).and_then(|()| self.0.write_field(digits.format(*col)))
                }
            }
            .map_err(plain)?;
        }
        self.0.write_record(None::<&[u8]>).map_err(plain)
    }

    /// A row for each place of a path, after the path's `number` if it has one.
    pub fn path(&mut self, path: &PathForm, number: Option<usize>) -> io::Result<()> {
        for (step, place) in path.places().iter().enumerate() {
            let action = path
                .actions
                .as_ref()
                .map(|_| step.checked_sub(1).and_then(|index| path.action_names().get(index)).map_or("", |name| name));
            let fields = number
                .into_iter()
                .chain([step])
                .map(|number| Field::Number(number as i64))
                .chain([Field::Place(place)]);
            self.row(fields.chain(action.map(Field::Text)))?;
        }
        Ok(())
    }

    /// A row for each place, after the `source` if there is one.
    pub fn distances(&mut self, distances: &Distances, source: Option<&Name>) -> io::Result<()> {
        let depth = distances.shape().get(2).copied().unwrap_or(1);
        for (index, costs) in distances.costs().chunks(depth).enumerate() {
            let place = match distances {
                Distances::Grid { shape, .. } => Name::Cell((index / shape[1], index % shape[1])),
                Distances::Named { name, .. } => Name::Text(name(index).into()),
            };
            self.row(
                source
                    .into_iter()
                    .chain([&place])
                    .map(Field::Place)
                    .chain(costs.iter().map(|&cost| Field::Number(cost.into()))),
            )?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
