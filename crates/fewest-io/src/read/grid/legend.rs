//! What characters and numbers mean, and the grid that they add up to.

use fewest::grid::Grid;
use fewest::{Cost, Limits};
use foldhash::HashMap;

use super::{GridFile, GridFormat, GridOptions};
use crate::read::input::too_big;
use crate::read::number::{checked_cost, whole};
use crate::wording::excerpt;
use crate::{Error, Result, message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    wall: bool,
    source: bool,
    goal: bool,
    cost: Cost,
}

const FLOOR: Kind = Kind { wall: false, source: false, goal: false, cost: 1 };
const WALL: Kind = Kind { wall: true, ..FLOOR };

pub(super) struct Legend {
    ascii: [Option<Kind>; 128],
    others: HashMap<char, Kind>,
    /// What a character that is not listed means, if anything.
    unlisted: Option<Kind>,
    digits: bool,
    invert: bool,
    /// What `--walls` and `--floor` were given, as if they took a list of numbers.
    mistaken: Vec<i64>,
}

impl Legend {
    pub fn for_text(options: &GridOptions) -> Result<Self> {
        // A no-break space is what a space becomes on its way through a web page.
        Self::new(options, "#Xx@*1█", " .0\u{a0}", ["S", "FEG"], None)
    }

    pub fn for_moving_ai(options: &GridOptions) -> Result<Self> {
        Self::new(options, "", ".GSE", ["", ""], Some(WALL))
    }

    fn new(options: &GridOptions, walls: &str, floor: &str, marks: [&str; 2], unlisted: Option<Kind>) -> Result<Self> {
        let (sources, goals) = (options.sources.as_deref(), options.goals.as_deref());
        let as_floor = [Some(&*options.floor), sources, goals];
        if let Some(both) = options.walls.chars().find(|&c| as_floor.iter().flatten().any(|list| list.contains(c))) {
            return Err(
                Error::bad(format!("`{both}` is given as a wall and as floor or a mark")).help("name it in one flag")
            );
        }
        if options.digits && options.invert {
            let error = Error::bad(message!(
                "{--invert} does not combine with {--digits}, since it would make every cost a wall"
            ));
            return Err(error.help(message!("name the walls with {--walls}, and other floor with {--floor}")));
        }
        let swapped = |kind: Kind| Kind { wall: kind.wall != options.invert, ..kind };
        let mut kinds: HashMap<char, Kind> = HashMap::default();
        kinds.extend(walls.chars().map(|c| (c, swapped(WALL))).chain(floor.chars().map(|c| (c, swapped(FLOOR)))));
        kinds.extend(marks[0].chars().map(|c| (c, Kind { source: sources.is_none(), ..FLOOR })));
        kinds.extend(marks[1].chars().map(|c| (c, Kind { goal: goals.is_none(), ..FLOOR })));
        let digits = ('0'..='9').zip(0..).filter(|_| options.digits);
        kinds.extend(digits.map(|(digit, cost)| (digit, Kind { cost, ..FLOOR })));
        kinds.extend(options.floor.chars().map(|c| (c, swapped(FLOOR))));
        for c in sources.into_iter().chain(goals).flat_map(str::chars) {
            let listed = |list: Option<&str>| list.is_some_and(|list| list.contains(c));
            let cost = kinds.get(&c).map_or(1, |kind| kind.cost);
            kinds.insert(c, Kind { source: listed(sources), goal: listed(goals), cost, ..FLOOR });
        }
        for (&c, &cost) in &options.cost {
            kinds.insert(c, Kind { wall: false, cost: checked_cost(cost)?, ..*kinds.get(&c).unwrap_or(&FLOOR) });
        }
        for c in options.walls.chars() {
            kinds.insert(
                c,
                Kind { cost: if options.cost.contains_key(&c) { kinds[&c].cost } else { 1 }, ..swapped(WALL) },
            );
        }
        let ascii = std::array::from_fn(|byte| kinds.get(&char::from(byte as u8)).copied().or(unlisted.map(swapped)));
        Ok(Self {
            ascii,
            others: kinds,
            unlisted: unlisted.map(swapped),
            digits: options.digits,
            invert: options.invert,
            mistaken: [&options.walls, &options.floor]
                .iter()
                .flat_map(|list| list.split(','))
                .filter_map(whole)
                .collect(),
        })
    }

    pub fn of_char(&self, character: char) -> Option<Kind> {
        self.ascii
            .get(character as usize)
            .copied()
            .unwrap_or_else(|| self.others.get(&character).copied().or(self.unlisted))
    }

    pub fn of_bool(&self, is_floor: bool) -> Kind {
        Kind { wall: is_floor == self.invert, ..FLOOR }
    }

    pub fn of_number(&self, number: i64) -> Result<Kind> {
        match number {
            0..=9 => self.ascii[usize::from(b'0' + number as u8)],
            _ if self.mistaken.contains(&number) => {
                let error = Error::bad(message!(
                    "{--walls} and {--floor} take single characters, so they cannot name the cell {}",
                    number
                ));
                return Err(error.help(
                    "renumber the cells from 0 to 9, or in Python give fewest.Grid(walls=np.isin(cells, [...]))",
                ));
            }
            _ if !self.digits => None,
            ..0 => Some(WALL),
            _ => Some(Kind { cost: checked_cost(number as u64)?, ..FLOOR }),
        }
        .ok_or_else(|| unknown(&number.to_string()))
    }

    /// The meaning of one cell of a matrix. An empty cell is a space.
    pub fn of_cell(&self, cell: &str) -> Result<Kind> {
        let mut characters = cell.chars();
        match (characters.next().unwrap_or(' '), characters.next(), whole(cell)) {
            (only, None, _) => self.of_char(only).ok_or_else(|| unknown(cell)),
            (.., Some(number)) => self.of_number(number),
            _ => cell.to_lowercase().parse().map(|is_floor| self.of_bool(is_floor)).map_err(|_| unknown(cell)),
        }
    }

    /// Whether a cell is ground that is drawn: not a wall as written, not a mark and not a space.
    pub fn is_drawn_floor(&self, cell: &str) -> bool {
        let plain = |kind: Kind| !kind.source && !kind.goal && (kind.wall == self.invert || kind.cost != 1);
        !cell.trim().is_empty() && !matches!(cell, "S" | "F" | "E" | "G") && self.of_cell(cell).is_ok_and(plain)
    }

    /// Whether a cell is a wall as written, before any inverting.
    pub fn is_drawn_wall(&self, cell: &str) -> bool {
        self.of_cell(cell).is_ok_and(|kind| kind == Kind { wall: !self.invert, ..FLOOR })
    }
}

pub(super) fn unknown(cell: &str) -> Error {
    let what = match cell.chars().collect::<Vec<_>>()[..] {
        [only] if only.is_ascii_graphic() => format!("character `{only}`"),
        [only] => format!("character {} (U+{:04X})", excerpt(cell), u32::from(only)),
        _ => format!("cell {}", excerpt(cell)),
    };
    Error::bad(format!("unknown {what}")).help(if cell.parse::<f64>().is_ok() {
        message!("0 is floor and 1 is wall; if whole numbers are entry costs, add {--digits}; or see {--walls}, {--floor}, {--sources}, {--goals} and {--cost}")
    } else {
        message!("say what it means with {--walls}, {--floor}, {--sources}, {--goals}, {--cost CHAR=N} or {--digits}")
    })
}

/// A grid being filled in, cell by cell in reading order.
pub(super) struct Cells<'a> {
    rows: usize,
    cols: usize,
    walls: Vec<bool>,
    /// Left empty while every cost is 1.
    costs: Vec<Cost>,
    marks: [Vec<usize>; 2],
    limits: &'a Limits,
}

impl<'a> Cells<'a> {
    pub fn new(rows: usize, cols: usize, limits: &'a Limits) -> Result<Self> {
        let cells = Grid::check_size(rows, cols)?;
        limits.afford(cells).map_err(|error| too_big(&error))?;
        Ok(Self { rows, cols, walls: Vec::with_capacity(cells), costs: Vec::new(), marks: Default::default(), limits })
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
    pub fn push_characters<'t>(
        &mut self,
        row: &'t str,
        legend: &Legend,
        plain: &PlainBytes,
    ) -> Result<(), (&'t str, Error)> {
        // Nearly every row of a large map is ASCII walls and floor, which one table look-up each can take.
        let (start, mut seen) = (self.walls.len(), 0);
        self.walls.extend(
            row.bytes().map(|byte| plain.0[usize::from(byte)]).inspect(|class| seen |= class).map(|class| class == 1),
        );
        if seen < PlainBytes::OTHER {
            return Ok(());
        }
        self.walls.truncate(start);
        for (at, character) in row.char_indices() {
            let kind = legend.of_char(character).ok_or_else(|| unknown(character.encode_utf8(&mut [0; 4])));
            kind.and_then(|kind| self.push(kind)).map_err(|error| (&row[at..], error))?;
        }
        Ok(())
    }

    pub fn finish(self, format: GridFormat, kind: &str) -> Result<GridFile> {
        let grid = Grid::from_walls(self.rows, self.cols, self.walls)?;
        let grid = if self.costs.is_empty() { grid } else { grid.with_costs(self.costs)? };
        let [sources, goals] =
            self.marks.map(|marks| marks.into_iter().map(|at| (at / self.cols, at % self.cols)).collect());
        Ok(GridFile { sources, goals, ..GridFile::new(grid, format, kind) })
    }
}

/// For each byte: 0 if it is plain floor, 1 if it is plain wall, and otherwise `OTHER`.
pub(super) struct PlainBytes([u8; 256]);

impl PlainBytes {
    const OTHER: u8 = 2;

    pub fn new(legend: &Legend) -> Self {
        Self(std::array::from_fn(|byte| match legend.ascii.get(byte) {
            Some(&Some(FLOOR)) => 0,
            Some(&Some(WALL)) => 1,
            _ => Self::OTHER,
        }))
    }
}
