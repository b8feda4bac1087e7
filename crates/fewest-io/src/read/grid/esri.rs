//! ESRI ASCII grids: a header of names and numbers, and then the cells from the top left, wrapped at any point.

use fewest::Limits;

use super::cells::Cells;
use super::file::GridFile;
use super::legend::{Legend, WALL};
use super::options::{GridFormat, GridOptions};
use super::symbols::Symbol;
use crate::read::text::{Line, Text};
use crate::wording::{counted, excerpt};
use crate::{Error, Notes, Result, message};

const SHAPE: &str =
    "an ESRI ASCII grid starts with ncols, nrows, xllcorner, yllcorner, cellsize and perhaps NODATA_value";

/// Each pair is x and then y, in the file's units.
struct Header {
    rows: usize,
    cols: usize,
    cell_size: [f64; 2],
    /// The outer corner of the bottom left cell.
    corner: [f64; 2],
    no_data: Option<f64>,
}

impl Header {
    const NAMES: [&str; 10] =
        ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

    fn is_name(word: &str) -> bool {
        Self::NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
    }

    fn parse(lines: &[Line]) -> Result<Self> {
        let mut values: Vec<(String, f64, &Line)> = Vec::new();
        for line in lines {
            let entry = match words(line.text).collect::<Vec<_>>()[..] {
                [name, value] => value.parse().ok().map(|value| (name.to_lowercase(), value, line)),
                _ => None,
            };
            let entry = entry.filter(|entry| values.iter().all(|earlier| earlier.0 != entry.0));
            let fault = || Error::bad("expected a new name and one number here, with a point for decimals");
            values.push(entry.ok_or_else(|| line.blame(fault().help(SHAPE)))?);
        }
        let find = |name: &str| values.iter().find(|entry| entry.0 == name);
        let checked = |name: &str, wanted: &str, fits: fn(f64) -> bool| match find(name) {
            Some(&(_, value, _)) if fits(value) => Ok(value),
            Some((_, _, line)) => Err(line.blame(Error::bad(format!("`{name}` must be {wanted}")).help(SHAPE))),
            None => Err(Error::bad(format!("the header has no `{name}`")).help(SHAPE)),
        };
        let count = |name| checked(name, "a whole number above 0", |count| count > 0.0 && count.fract() == 0.0);
        let side = |own| {
            let name = if find(own).is_some() { own } else { "cellsize" };
            checked(name, "a number above 0", |side| side > 0.0 && side.is_finite())
        };
        let edge = |corner, centre, side: f64| match find(centre) {
            Some(_) => checked(centre, "a number", f64::is_finite).map(|centre| centre - side / 2.0),
            None => checked(corner, "a number", f64::is_finite),
        };
        let cell_size @ [width, height] = [side("dx")?, side("dy")?];
        Ok(Self {
            rows: count("nrows")? as usize,
            cols: count("ncols")? as usize,
            cell_size,
            corner: [edge("xllcorner", "xllcenter", width)?, edge("yllcorner", "yllcenter", height)?],
            no_data: find("nodata_value").map(|entry| entry.1),
        })
    }

    fn is_no_data(&self, value: f64) -> bool {
        // Writers round the same single-precision extreme differently in the header and in the cells.
        let is_same = |no_data: f64| no_data == value || (no_data.abs() > 1e30 && (value / no_data - 1.0).abs() < 1e-5);
        value.is_nan() || self.no_data.is_some_and(is_same)
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split_whitespace()
}

pub(super) fn read(text: &Text, options: &GridOptions, limits: &Limits) -> Result<GridFile> {
    let lines: Vec<Line> = text.filled_lines().collect();
    let is_header = |line: &Line| words(line.text).next().is_some_and(Header::is_name);
    let (titles, lines) = lines.split_at(lines.iter().position(is_header).unwrap_or(0));
    let (head, body) = lines.split_at(lines.iter().take_while(|line| is_header(line)).count());
    let header @ Header { rows, cols, cell_size: [width, height], corner: [x, y], .. } = Header::parse(head)?;
    if !options.digits {
        let error = Error::bad(message!("an ESRI ASCII grid is read only with {--digits}"));
        return Err(error.help(message!("add {--digits} to take each number as the cost of entering its cell")));
    }
    let values = || body.iter().flat_map(|line| words(line.text).map(move |word| (line, word)));
    let number = |(line, word): (&Line, &str)| {
        let fault = || Error::bad(format!("{} is not a number", excerpt(word)));
        word.parse::<f64>().map_err(|_| {
            line.blame_part(word, fault().help("separate cells with spaces, and write decimals with a point"))
        })
    };
    let count = values().try_fold(0, |count, value| number(value).map(|_| count + 1))?;
    if rows.checked_mul(cols) != Some(count) {
        let (rows, cols, count) = (counted(rows, "row"), counted(cols, "column"), counted(count, "cell"));
        let error = Error::bad(format!("the header says {rows} of {cols}, but the file holds {count}"));
        return Err(head[0].blame(error.help("correct the header, or check that the file is whole")));
    }
    let legend = Legend::for_cells(options, values().filter_map(|value| number(value).ok()).map(Symbol::of_float))?;
    let mut cells = Cells::new(rows, cols, &legend, limits)?;
    for (line, word) in values() {
        let value = number((line, word))?;
        let kind =
            if header.is_no_data(value) { Ok(WALL) } else { legend.of_number(value, || Symbol::of_float(value)) };
        kind.and_then(|kind| cells.push(kind)).map_err(|error| line.blame_part(word, error))?;
    }
    let mut file = cells.finish(GridFormat::Asc, "an ESRI ASCII grid")?;
    file.reading.summary += &format!(", each {width} by {height}, from {x},{y} at the bottom left");
    let mut notes = Notes::default();
    notes.extend(titles.iter().map(|line| format!("line {}: skipped {} as a title", line.number, excerpt(line.text))));
    notes.extend((width != height).then_some("the cells are not square, but a move costs the same in each direction"));
    file.reading.add_notes(notes);
    Ok(file)
}
