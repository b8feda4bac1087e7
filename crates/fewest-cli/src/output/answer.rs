//! A whole answer, as JSON, CSV or an array.

use std::io::{self, Write};

use fewest::Cost;
use fewest_io::Result;
use fewest_io::forms::{CostForm, CountForm, Distances, Itinerary, LayerForm, LayersForm, Means, Name, PathForm};
use fewest_io::write::npy;
use fewest_io::write::table::{Field, Table};
use serde::Serialize;

use super::Format;

pub enum Answer<'a> {
    Path(PathForm),
    Itinerary(Itinerary<'a>),
    Count { form: CountForm, places: &'a dyn Fn() -> Vec<Name> },
    Distances(Distances<'a>),
    Layers(LayersForm),
    Layer(LayerForm),
    Costs { costs: Vec<Option<Cost>>, name: &'a dyn Fn(usize) -> [Name; 2] },
}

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

fn or_unreached(cost: Option<Cost>) -> i32 {
    cost.map_or(fewest::UNREACHED, |cost| cost as i32)
}

impl Answer<'_> {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match (format, self) {
            (Format::Csv, _) => Ok(self.write_csv(Table::new(out))?),
            (Format::Npy, Self::Distances(distances)) => Ok(npy::array(out, &distances.shape(), distances.costs())?),
            (Format::Npy, Self::Layers(form)) => Ok(npy::array(out, &[form.layers.len()], &form.layers)?),
            (Format::Npy, Self::Costs { costs, .. }) => {
                Ok(npy::array(out, &[costs.len()], &costs.iter().copied().map(or_unreached).collect::<Vec<_>>())?)
            }
            (_, Self::Path(form)) => write_json(form, out),
            (_, Self::Itinerary(itinerary)) => write_json(&itinerary.json(), out),
            (_, Self::Count { form, .. }) => write_json(form, out),
            (_, Self::Distances(distances)) => {
                write_json(&std::collections::BTreeMap::from([("distances", distances)]), out)
            }
            (_, Self::Layers(form)) => write_json(form, out),
            (_, Self::Layer(form)) => write_json(form, out),
            (_, Self::Costs { costs, .. }) => costs.iter().try_for_each(|&cost| write_json(&CostForm { cost }, out)),
        }
    }

    fn write_csv(&self, mut table: Table) -> io::Result<()> {
        let cost = |cost| Field::Number(or_unreached(cost).into());
        match self {
            Self::Path(form) => table.header(&path_columns(form)).and_then(|()| table.path(form, None))?,
            Self::Itinerary(itinerary) => {
                table.header("by,route,line,direction,from,from_name,to,to_name")?;
                for stretch in &itinerary.stretches {
                    let by = if let Means::Ride(route) = stretch.by {
                        ["ride", &route.id, &route.line, &route.direction]
                    } else {
                        ["walk", "", "", ""]
                    };
                    table.row(
                        by.into_iter()
                            .chain(stretch.ends().into_iter().flat_map(|stop| [&*stop.id, &stop.name]))
                            .map(Field::Text),
                    )?;
                }
            }
            Self::Count { form, .. } => {
                table.header("cost,count,on_paths")?;
                table.row([cost(form.cost), Field::Text(&form.count), Field::Number(form.on_paths as i64)])?;
            }
            Self::Distances(Distances::Grid { shape, costs }) if shape.len() == 2 => {
                costs
                    .chunks(shape[1])
                    .try_for_each(|row| table.row(row.iter().map(|&cost| Field::Number(cost.into()))))?;
            }
            Self::Distances(distances) => {
                table.header(distance_columns(distances)).and_then(|()| table.distances(distances, None))?
            }
            Self::Layers(form) => {
                table.header("cost,places")?;
                form.layers
                    .iter()
                    .zip(0..)
                    .try_for_each(|(&size, cost)| table.row([cost, size as i64].map(Field::Number)))?;
            }
            Self::Layer(form) => {
                table.header(&(place_columns("place", form.places.first()) + ",cost"))?;
                form.places.iter().try_for_each(|place| table.row([Field::Place(place), cost(Some(form.cost))]))?;
            }
            Self::Costs { costs, name } => {
                let like = (!costs.is_empty()).then(|| name(0)).map(|[source, _]| source);
                table.header(&format!(
                    "{},{},cost",
                    place_columns("from", like.as_ref()),
                    place_columns("to", like.as_ref())
                ))?;
                for (index, &found) in costs.iter().enumerate() {
                    table.row(name(index).iter().map(Field::Place).chain([cost(found)]))?;
                }
            }
        }
        table.finish()
    }
}
