//! A judge's file of several mazes.

use super::preamble::{Header, numbers};
use super::sniff::with_blank_floor;
use crate::read::grid::legend::Legend;
use crate::read::grid::options::GridOptions;
use crate::read::text::{Line, Text};
use crate::wording::{counted, excerpt};
use crate::{Error, Result};

/// The mazes in a judge's file: their number, and then for each its rows and columns, and its rows. Each comes with
/// the line of its size, and its rows are filled out to their full width.
pub fn read_judge_mazes(text: &Text) -> Result<Vec<(usize, Vec<String>)>> {
    let shape = "the file is the number of mazes, and then for each a line `ROWS COLS` and its rows";
    let mut lines = text.lines().peekable();
    let is_blank = |line: &Line| line.text.trim().is_empty();
    let (mut promised, mut mazes) = (None, Vec::new());
    while let Some(line) = lines.find(|line| !is_blank(line)) {
        match numbers(line.text).as_deref() {
            Some(&[count]) if promised.is_none() && mazes.is_empty() => promised = Some((line, count)),
            Some(&[rows, cols]) => {
                let header = Header { line, rows, cols: Some(cols), lines: 1 };
                let body: Vec<Line> =
                    std::iter::from_fn(|| lines.next_if(|row| is_blank(row) || numbers(row.text).is_none())).collect();
                let filled: Vec<Line> = body.iter().copied().filter(|row| !is_blank(row)).collect();
                if filled.is_empty() {
                    return Err(header.lies("no rows follow".into()));
                }
                let legend = Legend::for_characters(&GridOptions::default())?;
                let layout = with_blank_floor(header, &body, &filled, &legend, text.content.len())?;
                let (body, cols) = (layout.rows, layout.cols);
                if let Some((row, at)) =
                    body.iter().find_map(|row| Some((row, row.text.trim_end().find(|c| !"X SF".contains(c))?)))
                {
                    let error = Error::bad(format!(
                        "unknown character {}",
                        excerpt(row.text[at..].split_inclusive(|_| true).next().unwrap_or(""))
                    ));
                    return Err(row.blame_part(
                        &row.text[at..],
                        error.help("a maze holds only X, space, S and F; `fewest grid --no-left-turns` reads others"),
                    ));
                }
                mazes.push((
                    line.number,
                    body.iter()
                        .map(|row| row.text.trim_end().to_owned() + &" ".repeat(cols - row.text.trim_end().len()))
                        .collect(),
                ));
            }
            _ => return Err(line.blame(Error::bad("expected a maze's rows and columns here").help(shape))),
        }
    }
    match promised {
        Some((line, count)) if count != mazes.len() => {
            let error = Error::bad(format!("the file promises {}, but holds {}", counted(count, "maze"), mazes.len()));
            Err(line.blame(error.help("correct this line, or check that the file is whole")))
        }
        _ => Ok(mazes),
    }
}
