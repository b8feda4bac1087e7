//! Text mazes and matrices, as people save them: with a title, a size, blank rows, margins and lost trailing spaces.

use super::preamble::{Header, count_titles};
use fewest::Limits;

use super::layout::Layout;
use super::legend::{Cells, Legend, PlainBytes};
use super::{GridFile, GridFormat, GridOptions};
use crate::read::text::{Line, Text, is_blank_row};
use crate::wording::{counted, excerpt};
use crate::{Error, Message, Notes, Result, message};

pub(super) fn read(text: &Text, options: &GridOptions, limits: &Limits) -> Result<GridFile> {
    let legend = Legend::for_text(options)?;
    let lines: Vec<Line> = text.lines().collect();
    let is_blank = |line: &Line| is_blank_row(line.text) && !line.text.chars().any(|c| c != ' ' && options.names(c));
    let mut filled: Vec<Line> = lines.iter().copied().filter(|line| !is_blank(line)).collect();
    let as_list = |given: &&String| given.contains(',') && given.split(',').all(|part| !part.is_empty());
    if let Some(list) = [&options.walls, &options.floor].into_iter().find(as_list)
        && Layout::by_separator(&filled, &GridOptions::default()) == Some(Layout::Separated(','))
    {
        let error = Error::bad(format!("{} makes the comma a cell, and here it separates cells", excerpt(list)));
        return Err(error.help(message!(
            "give {--walls} and {--floor} single characters with nothing between, such as {--walls 23}"
        )));
    }
    let mut notes = Notes::default();
    let titles = count_titles(&filled, options, &legend);
    notes.extend(
        filled[..titles]
            .iter()
            .map(|line| format!("line {}: skipped {} as a title", line.number, excerpt(line.text.trim()))),
    );
    let mut before: Vec<Line> = filled.drain(..titles).collect();
    let header = Header::find(&filled, options, &legend)?;
    before.extend(filled.drain(..header.as_ref().map_or(0, |header| header.lines)));
    if filled.is_empty() {
        let error =
            Error::bad("there is no map here").help("draw it in rows, with # for wall and . or space for floor");
        return Err(before.last().iter().fold(error, |error, line| line.blame(error)));
    }
    let body = &lines[lines.partition_point(|line| before.last().is_some_and(|last| line.number <= last.number))..];
    let shape = Shape::of(&filled, header.as_ref(), options, &legend);
    let rows = shape.rows(body, &filled, header.as_ref(), &legend, &mut notes);
    let cols = shape.cols(&rows, header.as_ref(), text.content.len(), &mut notes)?;
    if let Some(header) =
        header.filter(|_| matches!(shape.layout, Layout::Separated(_) | Layout::Alternate(_)) && cols == 2)
    {
        notes.push(format!("line {}: read as the map's size, and not as its first row", header.line.number));
    }
    notes.extend(shape.doubts(&rows, cols, options));
    let mut file = shape.fill(&rows, cols, &legend, limits)?;
    file.reading.add_notes(notes);
    Ok(file)
}

/// What the filled rows show about the map.
pub(super) struct Shape {
    layout: Layout,
    /// Whether floor is left blank, so that rows may have lost their ends.
    blank_floor: bool,
    /// Blank cells before every row that are no part of the map.
    margin: usize,
    width: usize,
}

impl Shape {
    fn of(filled: &[Line], header: Option<&Header>, options: &GridOptions, legend: &Legend) -> Self {
        let layout = Layout::of(filled, options, legend);
        let longest = || filled.iter().map(|row| row.text.trim_end().chars().count()).max();
        let as_drawn =
            matches!(layout, Layout::Alternate(_)) && header.is_some_and(|header| Some(header.size.1) >= longest());
        let layout = if as_drawn { Layout::Characters } else { layout };
        let is_blank = |cell: &&str| cell.trim().is_empty();
        let indent = |row: &Line| layout.cells(row.text).take_while(is_blank).count();
        let drawn_floor = filled.iter().any(|row| layout.cells(row.text).any(|cell| legend.is_drawn_floor(cell)));
        let margin = if drawn_floor && !options.names(' ') { filled.iter().map(indent).min().unwrap_or(0) } else { 0 };
        let has_gap = |row: &Line| row.text.trim_end().chars().skip(margin).any(|c| c == ' ');
        let blank_floor = !drawn_floor
            || (layout == Layout::Characters && filled.iter().any(|row| row.text.contains(' ') && has_gap(row)));
        let mut shape = Self { layout, blank_floor, margin, width: 0 };
        shape.width = filled.iter().map(|row| shape.len(row)).max().unwrap_or(0);
        shape
    }

    /// For rows that are known to have a character for each cell, and spaces for floor.
    pub fn with_blank_floor(filled: &[Line]) -> Self {
        let width = filled.iter().map(|row| row.text.trim_end().chars().count()).max().unwrap_or(0);
        Self { layout: Layout::Characters, blank_floor: true, margin: 0, width }
    }

    /// The cells of a row that count. A spreadsheet's empty cells at the end count where floor is blank.
    fn len(&self, row: &Line) -> usize {
        let cells = match self.layout {
            Layout::Characters => row.text.trim_end().chars().count(),
            _ if self.blank_floor => self.layout.cells(row.text).count(),
            _ => self
                .layout
                .cells(row.text)
                .enumerate()
                .filter(|(_, cell)| !cell.trim().is_empty())
                .last()
                .map_or(0, |last| last.0 + 1),
        };
        cells.saturating_sub(self.margin)
    }

    /// The map's rows: the filled ones, and those of the blank ones that are floor.
    pub fn rows<'a>(
        &self,
        body: &[Line<'a>],
        filled: &[Line<'a>],
        header: Option<&Header>,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Vec<Line<'a>> {
        let index = |row: &Line| body.partition_point(|line| line.number < row.number);
        let (mut first, mut end) = (index(&filled[0]), index(&filled[filled.len() - 1]) + 1);
        let promised = header.map(|header| header.size.0);
        if !self.blank_floor || promised == Some(filled.len()) {
            return filled.to_vec();
        }
        let walled = |row: &Line| {
            let cells = || self.layout.cells(row.text);
            let last = cells().filter(|cell| !cell.trim().is_empty()).last();
            [cells().next(), last].iter().all(|cell| cell.is_some_and(|cell| legend.is_drawn_wall(cell)))
        };
        // A row of floor would cut through the wall around the map.
        let enclosed = self.width > 2 && filled.iter().all(walled);
        if let Some(promised) = promised.filter(|&promised| (end..=body.len()).contains(&promised) && !enclosed) {
            return body[..promised].to_vec();
        }
        let drawn_in_full = |line: &Line| match self.layout {
            Layout::Separated(_) => self.len(line) == self.width,
            _ => line.text.chars().count() >= self.width && line.text.chars().count() <= 2 * self.width,
        };
        let double_spaced = filled.len() > 2
            && end - first == 2 * filled.len() - 1
            && filled.windows(2).all(|two| two[1].number - two[0].number == 2);
        let stray = enclosed || (double_spaced && !drawn_in_full(&body[first + 1]));
        if !stray {
            first -= body[..first].iter().rev().take_while(|line| drawn_in_full(line)).count();
            end += body[end..].iter().take_while(|line| drawn_in_full(line)).count();
        }
        if let Some(blank) =
            body[first..end].iter().find(|line| filled.binary_search_by_key(&line.number, |row| row.number).is_err())
        {
            let reading = if stray { "skipped" } else { "read as rows of floor" };
            notes.push(format!("blank lines are {reading}, the first being line {}", blank.number));
        }
        if stray { filled.to_vec() } else { body[first..end].to_vec() }
    }

    pub fn cols(&self, rows: &[Line], header: Option<&Header>, file_bytes: usize, notes: &mut Notes) -> Result<usize> {
        if let Some(odd) = rows.iter().find(|row| !self.blank_floor && self.len(row) != self.len(&rows[0])) {
            // The first row may be the odd one.
            let usual = self.len(&rows[rows.len() / 2]);
            let (odd, usual) =
                if rows.len() > 2 && self.len(odd) == usual { (&rows[0], usual) } else { (odd, self.len(&rows[0])) };
            let error =
                Error::bad(format!("this row has {}, but the others have {usual}", counted(self.len(odd), "cell")));
            return Err(odd.blame(error.help("make all rows the same length, or check that the file is whole")));
        }
        let Some(header) = header else { return Ok(self.width) };
        let (promised_rows, cols) = header.size;
        if (promised_rows, cols) == (self.width, rows.len()) {
            return Ok(self.width);
        }
        if promised_rows != rows.len() {
            return Err(header.lies(format!("the map has {}", counted(rows.len(), "row"))));
        }
        // Lost trailing spaces explain a somewhat wider header, and nothing explains a huge one.
        let plausible = self.blank_floor && cols.saturating_mul(rows.len()) <= (1 << 16).max(file_bytes * 16);
        if cols < self.width || (cols > self.width && !plausible) {
            return Err(header.lies(format!("its longest row has {}", counted(self.width, "cell"))));
        }
        if cols > self.width {
            notes.push(format!("no row is as wide as the header's {cols} columns; the rest is floor"));
        }
        Ok(cols)
    }

    /// The ways in which this reading could surprise.
    fn doubts(&self, rows: &[Line], cols: usize, options: &GridOptions) -> impl Iterator<Item = Message> {
        let (separated, first_row) = (matches!(self.layout, Layout::Separated(_)), || self.layout.cells(rows[0].text));
        let indented = self.blank_floor
            && !separated
            && rows.iter().all(|row| row.text.starts_with("  ") || row.text.trim().is_empty());
        let doubts = [
            (separated && first_row().count() > cols, "empty columns at the edge are skipped".into()),
            (
                separated && cols > 2 && options.digits && first_row().eq((0..cols).map(|col| col.to_string())),
                "the first row counts from 0 like a header, but is read as costs; remove it if it is one".into(),
            ),
            (
                self.blank_floor && matches!(self.layout, Layout::Alternate(_)),
                message!("every second column is blank, so it is read as a separator; {--floor ' '} makes it floor"),
            ),
            (
                indented,
                "every row is indented, and the indent counts as floor; remove it if it is only a margin".into(),
            ),
        ];
        doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| doubt.1)
    }

    fn fill(&self, rows: &[Line], cols: usize, legend: &Legend, limits: &Limits) -> Result<GridFile> {
        let (mut cells, plain) = (Cells::new(rows.len(), cols, limits)?, PlainBytes::new(legend));
        for row in rows {
            let mut len = self.len(row);
            if is_blank_row(row.text)
                && self.layout == Layout::Characters
                && row.text.trim().chars().all(|c| legend.of_char(c).is_none())
            {
                len = 0;
            } else if self.layout == Layout::Characters {
                let text = row.text.trim_end();
                let start = text.char_indices().nth(self.margin).map_or(text.len(), |(at, _)| at);
                cells
                    .push_characters(&text[start..], legend, &plain)
                    .map_err(|(part, error)| row.blame_part(part, error))?;
            } else {
                len = len.min(cols);
                for cell in self.layout.cells(row.text).skip(self.margin).take(len) {
                    if cell.is_empty() && !self.blank_floor {
                        return Err(row.blame_part(
                            cell,
                            Error::bad("this cell is empty").help("fill it in as the other cells are"),
                        ));
                    }
                    legend
                        .of_cell(cell)
                        .and_then(|kind| cells.push(kind))
                        .map_err(|error| row.blame_part(cell, error))?;
                }
            }
            (len..cols).try_for_each(|_| cells.push(legend.of_cell(" ")?))?;
        }
        cells.finish(GridFormat::Text, self.layout.describe())
    }
}
