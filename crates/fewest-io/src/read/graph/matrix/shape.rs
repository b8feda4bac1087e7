//! Whether a table is an adjacency matrix, and where its names and numbers are.

use foldhash::HashSet;

use crate::read::column_names::is_column_name;
use crate::read::graph::options::GraphOptions;
use crate::read::table::{Sample, SampleRow, is_number};
use crate::read::text::{Line, MOST_TITLES};
use crate::{Error, Result, message};

pub fn is_infinite(cell: &str) -> bool {
    ["inf", "+inf", "infinity", "∞"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The number in a cell, which is 0 where there is no edge.
pub fn value(cell: &str) -> Option<f64> {
    match cell {
        "0" | "" | "-" | "." => Some(0.0),
        "nan" | "NaN" => Some(f64::NAN),
        _ if is_infinite(cell) || cell.eq_ignore_ascii_case("false") => Some(0.0),
        _ if cell.eq_ignore_ascii_case("true") => Some(1.0),
        _ => cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

/// Where the names and the numbers are, among the rows of a sample.
#[derive(Clone, Copy)]
pub struct Shape<'r, 'a> {
    /// The names along the top.
    pub names: Option<&'r [String]>,
    pub has_row_names: bool,
    pub body: &'r [SampleRow<'a>],
    pub size: usize,
}

impl<'r, 'a> Shape<'r, 'a> {
    /// The shape of a matrix whose first row, of names or numbers, is the first of `rows`.
    pub fn of(rows: &'r [SampleRow<'a>], header: Option<bool>) -> Option<Self> {
        let (top, below) = rows.split_first()?;
        let along_top: HashSet<&str> = top.fields.iter().map(String::as_str).collect();
        let along_side: HashSet<&str> = below.iter().map(|row| row.get(0)).collect();
        let has_corner = !along_side.contains(top.get(0));
        let names = top.fields.get(usize::from(has_corner)..)?;
        // Two numbers above wider rows are a contest's header.
        let overhangs =
            below.iter().any(|row| row.fields.len() > names.len()) && (names.len() > 2 || !is_number(top.get(0)));
        let has_both = header != Some(false)
            && along_side.len() == below.len()
            && (along_side.is_subset(&along_top) || (top.get(0).is_empty() && !along_side.is_disjoint(&along_top)))
            && if has_corner { !is_number(top.get(0)) } else { overhangs };
        if has_both && !below.is_empty() {
            return Some(Self { names: Some(names), has_row_names: true, body: below, size: names.len() });
        }
        let width = top.fields.len();
        let are_names = top.fields.iter().skip(1).any(|field| value(field).is_none())
            || (below.len() == width && along_top.len() == width);
        if header.unwrap_or(are_names) {
            return Some(Self { names: Some(&top.fields), has_row_names: false, body: below, size: width });
        }
        let has_row_names = value(top.get(0)).is_none();
        let widest = rows.iter().map(|row| row.fields.len()).max()?;
        Some(Self { names: None, has_row_names, body: rows, size: widest.checked_sub(usize::from(has_row_names))? })
    }

    /// The number of titles above the first shape that is square and all numbers, and that shape.
    pub fn find(sample: &'r Sample<'a>, is_whole: bool, header: Option<bool>) -> Option<(usize, Self)> {
        let is_title = |row: &&SampleRow| row.fields.len() < 3 || !row.fields[1..].iter().all(|field| is_number(field));
        let titles = sample.rows.iter().take(MOST_TITLES).take_while(is_title).count();
        let fits = |shape: &Self| {
            let is_square = shape.body.len() == shape.size || (!is_whole && shape.body.len() < shape.size);
            is_square && shape.size > 1 && shape.cells().all(|(_, _, number)| number.is_some())
        };
        // Above rows with names, a row as wide as they are holds names too, though other ones.
        let skips_names = |titles: usize, shape: &Self| {
            let is_as_wide = |row: &SampleRow| (shape.size..=shape.size + 1).contains(&row.fields.len());
            shape.has_row_names && shape.names.is_none() && sample.rows[..titles].last().is_some_and(is_as_wide)
        };
        let shape_below = |titles: usize| {
            Self::of(&sample.rows[titles..], header).filter(|shape| fits(shape) && !skips_names(titles, shape))
        };
        (0..=titles).find_map(|titles| Some((titles, shape_below(titles)?)))
    }

    /// Whether it is a matrix but for a cell or a row.
    fn is_nearly_one(self) -> bool {
        let numbers = self.cells().filter(|(_, _, number)| number.is_some()).count();
        let has_no_loops =
            self.cells().all(|(row, column, number)| row != column || number.is_none_or(|number| number == 0.0));
        let is_square = self.body.len() == self.size && numbers * 2 > self.size * self.size;
        is_square
            && ((self.names.is_some() && self.has_row_names)
                || (self.names.is_none() && !self.has_row_names && has_no_loops))
    }

    fn cells(self) -> impl Iterator<Item = (usize, usize, Option<f64>)> {
        self.body.iter().enumerate().flat_map(move |(index, row)| {
            let cells = row.fields.iter().skip(usize::from(self.has_row_names));
            cells.enumerate().map(move |(column, cell)| (index, column, value(cell)))
        })
    }
}

/// Whether a table is a matrix. It is an error if it is as likely to be three weighted edges.
pub fn is_one(sample: &Sample, is_whole: bool, options: &GraphOptions) -> Result<bool> {
    if sample.rows.iter().all(|row| row.fields.len() < 3) {
        return Ok(false);
    }
    let is_bit = |cell: &String| value(cell).is_some_and(|number| number == 0.0 || number == 1.0);
    let Some((titles, shape)) = Shape::find(sample, is_whole, options.header) else {
        // The reader then says what is wrong with it.
        let are_bits = sample.rows.iter().all(|row| row.fields.iter().all(is_bit));
        return Ok(
            sample.width > 3 && (are_bits || Shape::of(&sample.rows, options.header).is_some_and(Shape::is_nearly_one))
        );
    };
    let (skip, names) = (usize::from(shape.has_row_names), shape.names.unwrap_or_default());
    let are_bits = shape.body.iter().all(|row| row.fields.iter().skip(skip).all(is_bit));
    let has_no_loops = shape.cells().all(|(row, column, number)| row != column || number == Some(0.0));
    if !names.is_empty() && shape.has_row_names {
        // This is also how pandas saves a few edges whose columns have no names.
        if (names == ["0", "1"] || names == ["0", "1", "2"])
            && sample.rows[titles].get(0).is_empty()
            && !are_bits
            && !has_no_loops
        {
            return Err(ask(shape.body[0].line, "edges in numbered rows"));
        }
        // With no numbers at all, it is one vertex's neighbours and then a line for each.
        return Ok(shape.cells().next().is_some());
    }
    // Rows of different lengths are lists of neighbours, unless a separator keeps their empty cells in place.
    let is_ragged = sample.separator == ' ' && shape.body.iter().any(|row| row.fields.len() != shape.size + skip);
    let heads_edges = |row: &SampleRow| {
        row.fields.iter().filter(|name| is_column_name(name)).count() > 1 && !row.get(0).ends_with(char::is_numeric)
    };
    if shape.size < 3 || is_ragged || sample.rows.iter().take(titles + 1).any(heads_edges) {
        return Ok(false);
    }
    if shape.size == 3 && !are_bits && has_no_loops && !shape.has_row_names {
        return Err(ask(shape.body[0].line, "three edges with weights"));
    }
    Ok(are_bits || has_no_loops)
}

fn ask(line: Line, other_reading: &str) -> Error {
    let error = Error::bad(format!("this could be an adjacency matrix, or {other_reading}"));
    line.blame(error.help(message!("give {--format matrix} or {--format edges}")))
}
