//! What the page can ask.

use fewest::grid::{Cell, GridSearch};
use fewest::{AllPaths, Limits, UNREACHED};
use fewest_io::forms::Json;
use fewest_io::read::{GridOptions, Input, read_grid};
use fewest_io::request::{Answer, Ask, Question, Request, Sink};
use fewest_io::{Error, Result};
use serde_json::json;

use crate::drawing::{self, Drawing};
use crate::wire;

/// In a field, floor that a clearance has closed.
const TOO_NEAR_A_WALL: i32 = -2;

fn answer(question: Question, drawing: &Drawing, search: &mut GridSearch) -> Result<Answer<Cell>> {
    if question == Question::Table {
        return Err(Error::bad("`table` is a stream, and not one value").help("ask for `distances` from each source"));
    }
    let from = if drawing.rules.reverse && !question.kind().has_goals { &drawing.goals } else { &drawing.sources };
    search.ask(&Request::new(question, from.clone(), drawing.goals.clone()), Sink::Answer)
}

/// The answer to the drawing's question, as the command's JSON. A field follows as numbers, and so does the index of
/// each cell on a counted path.
pub fn ask(request: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let (drawing, mut search) = drawing::open(request, limits)?;
    let answer = answer(drawing.question.unwrap_or(Question::Count), &drawing, &mut search)?;
    let index = |(row, col): &Cell| (row * search.grid().cols() + col) as i32;
    let cells = match &answer {
        Answer::Field(field) => return wire::pack(&json!({"shape": field.shape}), &[&field.costs]),
        Answer::Count(_, all) => all.iter().flat_map(AllPaths::places).map(index).collect(),
        _ => Vec::new(),
    };
    wire::pack(&Json(search.grid(), &answer), &[&cells])
}

/// One shortest path, then each cell's cost, the costs at which any cell lies, and each heading's cost, if any.
pub fn route(request: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let (drawing, mut search) = drawing::open(request, limits)?;
    let path = answer(Question::Path, &drawing, &mut search)?;
    let Answer::Field(field) = answer(Question::Distances, &drawing, &mut search)? else {
        unreachable!("no sink takes it")
    };
    // The field is copied for the layers, and again into the answer.
    limits.afford(3 * size_of_val(&field.costs[..]))?;
    let mut costs = field.by_place().into_owned();
    let mut layers: Vec<i32> = costs.iter().copied().filter(|&cost| cost != UNREACHED).collect();
    layers.sort_unstable();
    layers.dedup();
    for ((cost, given), searched) in costs.iter_mut().zip(search.grid().walls()).zip(search.searched_grid().walls()) {
        if *cost == UNREACHED && searched > given {
            *cost = TOO_NEAR_A_WALL;
        }
    }
    let by_heading = if field.costs.len() > costs.len() { &field.costs[..] } else { &[] };
    wire::pack(&json!({"path": Json(search.grid(), &path), "layers": layers.len()}), &[&costs, &layers, by_heading])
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
