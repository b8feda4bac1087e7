//! The rules once they are checked, as the searches read them.

use super::Moves;
use super::{Grid, Heading, Move};
use crate::{Cost, Costs};
use std::ops::Range;

/// Checked rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub moves: Moves,
    pub cut_corners: bool,
    pub wrap: bool,
    /// `None` where headings play no part.
    pub steering: Option<Steering>,
    pub facing: Option<Heading>,
    pub arrive: Option<Heading>,
    pub breaks: Breaks,
    pub floor: Price,
    pub wall: Price,
    pub straight: Cost,
    pub diagonal: Cost,
    pub clearance: f64,
    pub by_heading: bool,
    pub reverse: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    pub rotate: bool,
    /// The cost of turning by 0 to 3 quarters clockwise in one move, where that is allowed.
    pub turn: [Option<Cost>; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Breaks {
    Never,
    UpTo(u32),
    /// So many that they need not be counted.
    Any,
}

/// What it costs to enter a kind of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Price {
    /// The cell's cost in the grid.
    Own,
    Fixed(Cost),
    Closed,
}

impl Price {
    #[inline]
    pub fn of(self, own: Cost) -> Option<Cost> {
        match self {
            Self::Own => Some(own),
            Self::Fixed(cost) => Some(cost),
            Self::Closed => None,
        }
    }
}

impl Plan {
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Move> + use<> {
        let indexes: Range<u8> = match self.moves {
            Moves::Four => 0..4,
            Moves::Eight => 0..8,
            Moves::Knight => 8..16,
        };
        indexes.map(Move)
    }

    /// Bounds on the cost of entering any cell that can be entered.
    pub fn entry_range(&self, grid: &Grid) -> (u64, u64) {
        let range = |price| if let Price::Fixed(cost) = price { (cost, cost) } else { grid.cost_range };
        let (floor, wall) =
            (range(self.floor), range(if self.breaks == Breaks::Never { self.floor } else { self.wall }));
        (floor.0.min(wall.0).into(), floor.1.max(wall.1).into())
    }

    /// Bounds on the cost of any move.
    pub fn move_range(&self, grid: &Grid) -> (u64, u64) {
        let (least, most) = self.entry_range(grid);
        let least = least * u64::from(self.straight.min(self.diagonal));
        let most = most * u64::from(self.straight.max(self.diagonal));
        let turn = self.steering.and_then(|steering| steering.turn[1..].iter().flatten().max().copied());
        match (turn.map(u64::from), self.steering.is_some_and(|steering| steering.rotate)) {
            (None, _) => (least, most),
            (Some(turn), true) => (least.min(turn), most.max(turn)),
            (Some(turn), false) => (least, most + turn),
        }
    }

    pub fn costs(&self, grid: &Grid) -> Costs {
        let (least, most) = self.move_range(grid);
        Costs::between(least, most)
    }

    /// How many entries a field has for each cell.
    pub fn depth(&self) -> usize {
        if self.by_heading { 4 } else { 1 }
    }

    /// No shortest path has more steps than this when walls can be entered freely.
    pub fn longest_path_through_walls(&self, grid: &Grid) -> u64 {
        let (least, most) = self.move_range(grid);
        let straight_lines_win = least == most && self.steering.is_none() && self.moves != Moves::Knight;
        let states = grid.walls().len() as u64 * if self.steering.is_some() { 4 } else { 1 };
        if straight_lines_win { (grid.rows() + grid.cols()) as u64 } else { states.min(u32::MAX.into()) }
    }
}
