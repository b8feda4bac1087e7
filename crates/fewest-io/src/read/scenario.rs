//! Moving AI scenarios.

use fewest::grid::{Cell, Grid};

use super::number::whole;
use super::pairs::pieces;
use super::text::{SEPARATORS, Text, fields, is_blank_row, is_comment};
use crate::wording::excerpt;
use crate::{Error, Notes, Result};

/// Whether a list of pairs is a Moving AI scenario.
pub fn is_scenario(text: &Text) -> bool {
    let name = text.name.to_lowercase();
    name.trim_end_matches(".gz").ends_with(".scen") || text.filled_lines().take(5).any(|line| is_version(line.text))
}

fn is_version(text: &str) -> bool {
    let words: Vec<&str> = pieces(text).collect();
    matches!(words[..], [version, number] if version.eq_ignore_ascii_case("version") && number.parse::<f64>().is_ok())
}

/// The pairs of a Moving AI scenario, whose lines end with the map's width and height, x and y of the start, x and y
/// of the goal, and a length. `check` is given each source (`true`) and goal.
pub fn read_scenario(
    text: &Text,
    grid: &Grid,
    check: impl Fn(Cell, bool) -> Result<()>,
    notes: &mut Notes,
) -> Result<Vec<(Cell, Cell)>> {
    let mut pairs = Vec::new();
    for line in text.filled_lines().filter(|line| !is_blank_row(line.text) && !is_version(line.text)) {
        let separator =
            SEPARATORS.into_iter().find(|&separator| line.text.matches(separator).count() >= 8).unwrap_or(' ');
        let cells: Vec<&str> = fields(line.text, separator).filter(|field| !field.is_empty()).collect();
        let number = |field: &&str| whole(field).and_then(|number| usize::try_from(number).ok());
        // The map's name may hold spaces, so where spaces separate, count from the end.
        let start = if separator == ' ' { cells.len().saturating_sub(7) } else { 2 };
        let numbers: Option<Vec<usize>> =
            cells.get(start..start + 6).filter(|_| cells.len() >= 9).and_then(|six| six.iter().map(number).collect());
        let read = || match numbers.as_deref() {
            Some(&[width, height, x, y, goal_x, goal_y]) if (height, width) == (grid.rows(), grid.cols()) => {
                check((y, x), true)?;
                check((goal_y, goal_x), false).map(|()| ((y, x), (goal_y, goal_x)))
            }
            Some(&[width, height, ..]) => Err(Error::bad(format!(
                "this scenario is for a map {width} wide and {height} high, but the map is {} wide and {} high",
                grid.cols(),
                grid.rows()
            ))
            .help("give the map that the scenario names")),
            _ => Err(Error::bad("this is no scenario line, or it is cut short")
                .help("a line has nine fields: bucket, map, width, height, start x, start y, goal x, goal y, length")),
        };
        if (pairs.is_empty() && cells.first().and_then(number).is_none() && numbers.is_none()) || is_comment(line.text)
        {
            notes.push(format!("{}, line {}: skipped {} as a header", text.name, line.number, excerpt(line.text)));
        } else {
            pairs.push(read().map_err(|error| line.blame(error).in_file(&text.name))?);
        }
    }
    if pairs.is_empty() {
        return Err(Error::bad("the scenario has no pairs").in_file(&text.name));
    }
    notes.push(
        "a scenario's own lengths are octile (a diagonal is 1.414), so they equal these only where no diagonal exists",
    );
    Ok(pairs)
}
