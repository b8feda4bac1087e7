//! A whole answer, as JSON, CSV or an array.

use std::io::{self, Write};

use fewest::{Cost, UNREACHED};
use fewest_io::Result;
use fewest_io::forms::{Distances, Json, Means, Name, Names, PathForm};
use fewest_io::request::{Answer, Request};
use fewest_io::write::npy;
use fewest_io::write::table::{Field, Table};
use serde::Serialize;

use super::outputs::Format;

/// One value on one line.
pub fn write_json(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    write_json_part(value, out).and_then(|()| Ok(out.write_all(b"\n")?))
}

pub(super) fn write_json_part(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    // The serializer makes many small writes, which must not each go through a trait object.
    let mut buffered = io::BufWriter::new(&mut *out);
    serde_json::to_writer(&mut buffered, value).map_err(io::Error::from)?;
    buffered.into_inner().map(drop).map_err(|failed| failed.into_error().into())
}

/// The header of the columns that hold a place like this one.
pub(super) fn place_columns(role: &str, like: Option<&Name>) -> String {
    match (like, role) {
        (Some(Name::Cell(_)), "place") => "row,col".into(),
        (Some(Name::Cell(_)), _) => format!("{role}_row,{role}_col"),
        _ => role.into(),
    }
}

pub(super) fn path_columns(path: &PathForm) -> String {
    format!(
        "step,{}{}",
        place_columns("place", path.places().first()),
        if path.actions.is_some() { ",action" } else { "" }
    )
}

pub(super) fn distance_columns(distances: &Distances) -> &'static str {
    ["place,cost", "row,col,cost", "row,col,N,E,S,W"][distances.shape().len() - 1]
}

pub fn write<N: Names>(
    names: &N,
    request: &Request<N::Place>,
    answer: &Answer<N::Place>,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    match (format, answer) {
        (Format::Csv, _) => Ok(write_csv(names, request, answer, Table::new(out))?),
        (Format::Npy, Answer::Field(field)) => {
            let distances = names.view(field);
            Ok(npy::array(out, &distances.shape(), distances.costs())?)
        }
        (Format::Npy, Answer::Layers(layers)) => Ok(npy::array(out, &[layers.sizes().len()], layers.sizes())?),
        (Format::Npy, Answer::Costs(costs)) => Ok(npy::array(out, &[costs.len()], costs)?),
        (_, Answer::Costs(costs)) => {
            costs.iter().try_for_each(|&cost| write_json(&Json(names, &Answer::Cost(cost.try_into().ok())), out))
        }
        _ => write_json(&Json(names, answer), out),
    }
}

fn write_csv<N: Names>(
    names: &N,
    request: &Request<N::Place>,
    answer: &Answer<N::Place>,
    mut table: Table,
) -> io::Result<()> {
    let cost = |cost: Option<Cost>| Field::Number(cost.map_or(UNREACHED.into(), i64::from));
    let columns =
        |role, places: &[N::Place]| place_columns(role, places.first().map(|place| names.name(place)).as_ref());
    match answer {
        Answer::Path(path) => {
            let form = names.path_form(path.as_ref());
            table.header(&path_columns(&form)).and_then(|()| table.path(&form, None))?
        }
        Answer::Trip(trip) => {
            table.header("by,route,line,direction,from,from_name,to,to_name")?;
            for stretch in names.itinerary(trip.as_ref()).stretches {
                let by = match stretch.by {
                    Means::Ride(route) => ["ride", &route.id, &route.line, &route.direction],
                    Means::Walk { .. } => ["walk", "", "", ""],
                };
                let ends = stretch.ends().into_iter().flat_map(|stop| [&*stop.id, &stop.name]);
                table.row(by.into_iter().chain(ends).map(Field::Text))?;
            }
        }
        Answer::Count(count, _) => {
            table.header("cost,count,on_paths")?;
            table.row([
                cost(count.cost),
                Field::Text(&count.count.to_string()),
                Field::Number(count.on_paths as i64),
            ])?;
        }
        Answer::Field(field) => match names.view(field) {
            Distances::Grid { shape: &[_, cols], costs } => {
                costs.chunks(cols).try_for_each(|row| table.row(row.iter().map(|&cost| Field::Number(cost.into()))))?
            }
            distances => table.header(distance_columns(&distances)).and_then(|()| table.distances(&distances, None))?,
        },
        Answer::Layers(layers) => {
            table.header("cost,places")?;
            (0..)
                .zip(layers.sizes())
                .try_for_each(|(cost, &size)| table.row([cost, size as i64].map(Field::Number)))?;
        }
        Answer::Layer(layer) => {
            table.header(&(columns("place", &layer.places) + ",cost"))?;
            let mut places = layer.places.iter().map(|place| names.name(place));
            places.try_for_each(|place| table.row([Field::Place(&place), cost(Some(layer.cost))]))?;
        }
        Answer::Costs(costs) => {
            table.header(&format!("{},{},cost", columns("from", &request.from), columns("to", &request.to)))?;
            for ((from, to), &cost) in request.from.iter().zip(&request.to).zip(costs) {
                table.row([
                    Field::Place(&names.name(from)),
                    Field::Place(&names.name(to)),
                    Field::Number(cost.into()),
                ])?;
            }
        }
        Answer::Cost(_) | Answer::Paths(_) | Answer::Sent => {}
    }
    table.finish()
}
