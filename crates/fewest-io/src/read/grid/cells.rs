//! A grid being filled in, cell by cell in reading order.

use fewest::grid::Grid;
use fewest::{Cost, Limits};

use super::file::GridFile;
use super::legend::{FLOOR, Kind, Legend, WALL, unknown};
use super::options::GridFormat;
use crate::read::input::too_big;
use crate::{Error, Result};

pub(super) struct Cells<'a> {
    rows: usize,
    cols: usize,
    walls: Vec<bool>,
    /// Left empty while every cost is 1.
    costs: Vec<Cost>,
    marks: [Vec<usize>; 2],
    legend: &'a Legend,
    plain: PlainBytes,
    limits: &'a Limits,
}

impl<'a> Cells<'a> {
    pub fn new(rows: usize, cols: usize, legend: &'a Legend, limits: &'a Limits) -> Result<Self> {
        let cells = Grid::check_size(rows, cols)?;
        limits.afford(cells).map_err(|error| too_big(&error))?;
        let (walls, plain) = (Vec::with_capacity(cells), PlainBytes::new(legend));
        Ok(Self { rows, cols, walls, costs: Vec::new(), marks: Default::default(), legend, plain, limits })
    }

    #[inline]
    pub fn push(&mut self, kind: Kind) -> Result<()> {
        if kind.cost != 1 {
            if self.costs.is_empty() {
                self.limits.afford(self.rows * self.cols * (1 + size_of::<Cost>())).map_err(|error| too_big(&error))?;
                self.costs = vec![1; self.rows * self.cols];
            }
            self.costs[self.walls.len()] = kind.cost;
        }
        self.marks[0].extend(kind.source.then_some(self.walls.len()));
        self.marks[1].extend(kind.goal.then_some(self.walls.len()));
        self.walls.push(kind.wall);
        Ok(())
    }

    /// Appends a row of characters, which must fit. A fault comes with the text from the character at fault.
    pub fn push_characters<'t>(&mut self, row: &'t str) -> Result<(), (&'t str, Error)> {
        // Nearly every row of a large map is ASCII walls and floor, which one table look-up each can take.
        let (start, mut seen) = (self.walls.len(), 0);
        self.walls.extend(
            row.bytes()
                .map(|byte| self.plain.0[usize::from(byte)])
                .inspect(|class| seen |= class)
                .map(|class| class == 1),
        );
        if seen < PlainBytes::OTHER {
            return Ok(());
        }
        self.walls.truncate(start);
        for (at, character) in row.char_indices() {
            let kind = self.legend.of_char(character).ok_or_else(|| unknown(character.encode_utf8(&mut [0; 4])));
            kind.and_then(|kind| self.push(kind)).map_err(|error| (&row[at..], error))?;
        }
        Ok(())
    }

    pub fn finish(self, format: GridFormat, kind: &str) -> Result<GridFile> {
        let grid = Grid::from_walls(self.rows, self.cols, self.walls)?;
        let grid = if self.costs.is_empty() { grid } else { grid.with_costs(self.costs)? };
        let [sources, goals] =
            self.marks.map(|marks| marks.into_iter().map(|at| (at / self.cols, at % self.cols)).collect());
        let mut file = GridFile { sources, goals, ..GridFile::new(grid, format, kind) };
        file.reading.add_notes(self.legend.notes());
        Ok(file)
    }
}

/// For each byte: 0 if it is plain floor, 1 if it is plain wall, and otherwise `OTHER`.
struct PlainBytes([u8; 256]);

impl PlainBytes {
    const OTHER: u8 = 2;

    fn new(legend: &Legend) -> Self {
        Self(std::array::from_fn(|byte| match legend.of_char(char::from(byte as u8)).filter(|_| byte < 128) {
            Some(FLOOR) => 0,
            Some(WALL) => 1,
            _ => Self::OTHER,
        }))
    }
}
