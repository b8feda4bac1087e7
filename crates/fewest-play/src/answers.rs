//! What the page can ask.

use fewest::prelude::*;
use fewest::{Limits, UNREACHED};
use fewest_io::forms::{CountForm, Distances, Name, PathForm};
use fewest_io::read::{GridOptions, Input, read_grid};
use fewest_io::{Error, Result};
use serde_json::json;

use crate::{drawing, wire};

/// In a field, floor that a clearance has closed.
const TOO_NEAR_A_WALL: i32 = -2;

/// One shortest path, then each cell's cost, the costs at which any cell lies, and each heading's cost, if any.
pub fn route(request: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let (drawing, mut search) = drawing::open(request, limits)?;
    let path = PathForm::new(search.path(&drawing.sources, &drawing.goals)?, true, |&cell| Name::Cell(cell));
    let field = search.distances(if drawing.rules.reverse { &drawing.goals } else { &drawing.sources })?;
    // The field is copied for the layers, and again into the answer.
    limits.afford(3 * size_of_val(field.as_slice()))?;
    let mut costs = Distances::Grid { shape: field.shape(), costs: field.as_slice() }.by_place().into_owned();
    let mut layers: Vec<i32> = costs.iter().copied().filter(|&cost| cost != UNREACHED).collect();
    layers.sort_unstable();
    layers.dedup();
    for ((cost, given), searched) in costs.iter_mut().zip(search.grid().walls()).zip(search.searched_grid().walls()) {
        if *cost == UNREACHED && searched > given {
            *cost = TOO_NEAR_A_WALL;
        }
    }
    let by_heading = if field.as_slice().len() > costs.len() { field.as_slice() } else { &[] };
    Ok(wire::pack(&json!({"path": path, "layers": layers.len()}), &[&costs, &layers, by_heading]))
}

/// How many shortest paths there are, and the index of each cell on any of them.
pub fn count(request: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let (drawing, mut search) = drawing::open(request, limits)?;
    let all = search.all(&drawing.sources, &drawing.goals)?;
    let count = all.as_ref().map(|all| all.count(limits)).transpose()?.unwrap_or_default();
    let cols = search.grid().cols();
    let cells: Vec<i32> = all.iter().flat_map(|all| all.places()).map(|(row, col)| (row * cols + col) as i32).collect();
    Ok(wire::pack(&json!(CountForm::from(count)), &[&cells]))
}

/// The drawing in a file that was dropped. A ROS map comes with its picture. Nothing is opened on this machine.
pub fn read(request: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    #[derive(serde::Deserialize)]
    struct Dropped {
        name: String,
        size: usize,
        /// The name of the file that follows it.
        companion: Option<String>,
        options: GridOptions,
    }
    let (dropped, body): (Dropped, _) = wire::unpack(request)?;
    let (content, rest) = body.split_at_checked(dropped.size).ok_or_else(|| Error::bad("the file is cut off"))?;
    let mut input = Input::from_bytes(&dropped.name, content).with_limits(limits);
    if let Some(name) = &dropped.companion {
        input = input.with_companion(name, rest.to_vec());
    }
    drawing::of_file(&read_grid(input, &dropped.options)?, None).map_err(|error| error.in_file(&dropped.name))
}
