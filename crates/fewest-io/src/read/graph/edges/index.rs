//! The column of row numbers that pandas and R write before a table's own, with no name above it.

use crate::read::graph::options::GraphOptions;
use crate::read::table::SampleRow;
use crate::{Error, Notes, Result, message};

/// Whether the first row is a header that leaves a gap above a column of whole numbers.
pub(super) fn has_gap(rows: &[SampleRow]) -> bool {
    let [top, body @ ..] = rows else { return false };
    let has_empty_corner = top.get(0).is_empty() && top.fields.len() > 2 && names_are_positions(&top.fields[1..]);
    let has_numbers = !body.is_empty() && body.iter().all(|row| row.get(0).parse::<u64>().is_ok());
    has_numbers && (has_empty_corner || is_set_in(top, body))
}

/// Whether a header is one name short, and starts only past the first column, as `DataFrame.to_string` has it.
fn is_set_in(header: &SampleRow, body: &[SampleRow]) -> bool {
    let indent = header.line.text.bytes().take_while(|&byte| byte == b' ').count();
    let ends_before = |row: &SampleRow| row.line.text.find(row.get(0)).is_some_and(|at| at + row.get(0).len() < indent);
    is_one_short(header, body) && body.iter().all(ends_before)
}

fn is_one_short(header: &SampleRow, body: &[SampleRow]) -> bool {
    header.fields.len() > 1 && !body.is_empty() && body.iter().all(|row| row.fields.len() == header.fields.len() + 1)
}

/// Whether the names are 0, 1, 2 and so on, which pandas gives to columns that have none.
fn names_are_positions(names: &[String]) -> bool {
    names.iter().zip(0..).all(|(name, position)| name.parse() == Ok(position))
}

/// The header with each name above its own column. Positions from 0 are dropped, since columns count from 1 here.
pub(super) fn aligned<'a>(header: &SampleRow<'a>, body: &[SampleRow]) -> SampleRow<'a> {
    let mut fields = header.fields.clone();
    if is_set_in(header, body) {
        fields.insert(0, String::new());
    }
    if fields.split_first().is_some_and(|(corner, names)| corner.is_empty() && names_are_positions(names)) {
        fields.fill(String::new());
    }
    SampleRow { line: header.line, fields }
}

/// A header that is one name short may lack its first name or its last. Rows that count up make the first likely.
pub(super) fn review(header: &SampleRow, body: &[SampleRow], options: &GraphOptions, notes: &mut Notes) -> Result<()> {
    let count_from = |first: u64| body.iter().zip(first..).all(|(row, number)| row.get(0).parse() == Ok(number));
    let is_settled = options.columns.iter().flatten().any(|column| column.parse::<usize>().is_ok());
    if is_settled || !is_one_short(header, body) || !(count_from(0) || count_from(1)) {
        return Ok(());
    }
    let doubt = "the header is one name short, and the first column may number the rows";
    if header.fields.len() > 2 {
        let help = message!("give {--columns 2,3} if it does, and else {--columns 1,2}");
        return Err(header.line.blame(Error::bad(doubt).help(help)));
    }
    notes.push(message!("line {}: {}; if it does, give {--columns 2,3}", header.line.number, doubt));
    Ok(())
}
