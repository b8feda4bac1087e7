//! What the page holds: a map, its marks and the rules. A cell is its entry cost, or -1 for a wall.

use fewest::grid::{Cell, Grid, GridSearch};
use fewest::{Limits, Searcher};
use fewest_io::forms::{Ground, RuleFlags};
use fewest_io::read::GridFile;
use fewest_io::request::Question;
use fewest_io::thin_walls::ThinWalls;
use fewest_io::wording::grouped;
use fewest_io::{Error, Result, message};
use serde_json::json;

use crate::wire;

pub const MOST_CELLS: usize = 20_000_000;
const WALL: i32 = -1;

#[derive(serde::Deserialize)]
pub struct Drawing {
    rows: usize,
    cols: usize,
    pub sources: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub rules: RuleFlags,
    /// The count, unless it is given.
    pub question: Option<Question>,
}

fn check_size(rows: usize, cols: usize) -> Result<usize> {
    match Grid::check_size(rows, cols)? {
        cells @ ..=MOST_CELLS => Ok(cells),
        _ => Err(Error::limit(format!("the playground takes maps of up to {} cells", grouped(MOST_CELLS)))
            .help("use `fewest grid` for this one")),
    }
}

/// The page holds whole numbers, and must not round.
fn refuse_real_costs(grid: &Grid, rules: &RuleFlags) -> Result<()> {
    let cause = if grid.real_costs().is_some() {
        message!("this map's costs are real")
    } else if rules.ask_for_real() {
        message!("takes no decimals, {--euclidean}, {--octile} or {--real}")
    } else {
        return Ok(());
    };
    Err(Error::bad(message!("the playground counts in whole costs, and {}", cause))
        .help("use `fewest grid`, whose pictures show real costs"))
}

/// The drawing in a request, and a searcher for it, whose fields keep any headings apart.
pub fn open(request: &[u8], limits: &Limits) -> Result<(Drawing, GridSearch)> {
    let (drawing, body): (Drawing, _) = wire::unpack(request)?;
    if body.len() != check_size(drawing.rows, drawing.cols)? * size_of::<i32>() {
        return Err(Error::bad("the request's cells do not fill its map"));
    }
    let cells = || body.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes));
    let grid = Grid::from_walls(drawing.rows, drawing.cols, cells().map(|cell| cell < 0).collect())?;
    let grid = grid.with_costs(cells().map(|cell| cell.try_into().unwrap_or(1)).collect())?;
    refuse_real_costs(&grid, &drawing.rules)?;
    let rules = drawing.rules.rules(Ground::of(&grid))?;
    let search = grid.search(rules.by_heading(rules.has_headings()))?.with_limits(limits.clone());
    Ok((drawing, search))
}

/// A maze of thin walls with a cell for each room, wall and post, since the page has only cells.
fn as_blocks(file: &GridFile) -> Result<Option<GridFile>> {
    let Some(walls) = ThinWalls::of(&file.grid) else { return Ok(None) };
    let (rows, cols) = (2 * file.grid.rows() + 1, 2 * file.grid.cols() + 1);
    let is_wall = |row: usize, col: usize| match (row % 2, col % 2) {
        (0, 0) => true,
        (0, _) => walls.across((row / 2, col / 2)),
        (_, 0) => walls.down((row / 2, col / 2)),
        _ => file.grid.is_wall((row / 2, col / 2)),
    };
    let cells = (0..check_size(rows, cols)?).map(|index| is_wall(index / cols, index % cols)).collect();
    let mut blocks = file.clone();
    blocks.grid = Grid::from_walls(rows, cols, cells)?;
    for (row, col) in blocks.sources.iter_mut().chain(&mut blocks.goals) {
        (*row, *col) = (2 * *row + 1, 2 * *col + 1);
    }
    Ok(Some(blocks))
}

/// The message for a file's drawing. Without `rules`, the page keeps its own.
pub fn of_file(file: &GridFile, rules: Option<&RuleFlags>) -> Result<Vec<u8>> {
    if file.is_surface {
        return Err(Error::bad("the playground cannot search a surface, on which a step costs the mean of two cells")
            .help(
                "use `fewest grid`; or if its numbers are whole, `fewest play FILE --digits` takes them as entry costs",
            ));
    }
    refuse_real_costs(&file.grid, rules.unwrap_or(&RuleFlags::default()))?;
    let blocks = as_blocks(file)?;
    let GridFile { grid, sources, goals, reading, .. } = blocks.as_ref().unwrap_or(file);
    check_size(grid.rows(), grid.cols())?;
    let costs = || grid.costs().into_iter().flatten().copied().chain(std::iter::repeat(1)).zip(grid.walls());
    let cells: Vec<i32> = costs().map(|(cost, &wall)| if wall { WALL } else { cost as i32 }).collect();
    let mut notes = reading.notes.clone();
    if blocks.is_some() {
        notes.push("the playground shows thin walls as blocks, so a move from room to room counts as two".into());
    }
    if costs().any(|(cost, &wall)| wall && cost != 1) {
        notes.push("in the playground every wall costs 1 to break".into());
    }
    let header = json!({
        "rows": grid.rows(), "cols": grid.cols(), "sources": sources, "goals": goals, "rules": rules,
        "summary": reading.summary, "notes": notes,
    });
    wire::pack(&header, &[&cells])
}
