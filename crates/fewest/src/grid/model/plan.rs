//! The rules once they are checked against a grid, as the searches read them.

use super::compass::{Heading, KNIGHT};
use super::map::Grid;
use super::rules::{Minimize, Rules};
use super::topology::Topology;
use crate::{Cost, Costs, Result};

/// Every kernel's `accepts` takes this apart, so a new field compiles only once each has answered for it.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub topology: Topology,
    pub facing: Option<Heading>,
    pub arrive: Option<Heading>,
    pub breaks: Breaks,
    pub prices: Prices,
    pub by_heading: bool,
    /// Whether the search runs backward, from the goals.
    pub reverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breaks {
    Never,
    UpTo(u32),
    /// So many that they need not be counted.
    Any,
}

/// What it costs to enter each kind of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices {
    pub floor: Price,
    pub wall: Price,
    /// No cell that can be entered costs less, or more.
    pub least: Cost,
    pub most: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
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
    pub fn new(rules: &Rules, grid: &Grid) -> Result<Self> {
        rules.check(grid)?;
        let breaks = rules.breaks.unwrap_or(if rules.minimize == Some(Minimize::Walls) { u64::MAX } else { 0 });
        let (floor, wall, (least, most)) = match rules.minimize {
            None => (Price::Own, Price::Own, grid.cost_range),
            Some(Minimize::Turns) => (Price::Fixed(0), Price::Fixed(0), (0, 0)),
            Some(Minimize::Walls) => (Price::Fixed(0), Price::Fixed(1), (0, Cost::from(breaks > 0))),
        };
        let plan = Self {
            topology: Topology::new(rules, grid),
            facing: rules.facing,
            arrive: rules.arrive,
            breaks: Breaks::Never,
            prices: Prices { floor, wall, least, most },
            by_heading: rules.by_heading,
            reverse: rules.reverse,
        };
        Ok(match breaks {
            0 => plan,
            most if most >= plan.longest_path_through_walls() => Self { breaks: Breaks::Any, ..plan },
            most => Self { breaks: Breaks::UpTo(most as u32), ..plan },
        })
    }

    /// Bounds on the cost of any move.
    pub fn move_range(&self) -> (u64, u64) {
        let Topology { straight, diagonal, turns, .. } = self.topology;
        let least = u64::from(self.prices.least) * u64::from(straight.min(diagonal));
        let most = u64::from(self.prices.most) * u64::from(straight.max(diagonal));
        let turn = turns.and_then(|turns| turns.by_quarters[1..].iter().flatten().max().copied());
        match (turn.map(u64::from), turns.is_some_and(|turns| turns.rotate)) {
            (None, _) => (least, most),
            (Some(turn), true) => (least.min(turn), most.max(turn)),
            (Some(turn), false) => (least, most + turn),
        }
    }

    pub fn costs(&self) -> Costs {
        let (least, most) = self.move_range();
        Costs::between(least, most)
    }

    pub fn has_headings(&self) -> bool {
        self.topology.turns.is_some()
    }

    /// How many entries a field has for each cell.
    pub fn depth(&self) -> usize {
        if self.by_heading { 4 } else { 1 }
    }

    /// No shortest path has more steps than this when walls can be entered freely.
    fn longest_path_through_walls(&self) -> u64 {
        let (Topology { rows, cols, moves, .. }, (least, most)) = (self.topology, self.move_range());
        let straight_lines_win = least == most && !self.has_headings() && moves != KNIGHT;
        let states = (rows * cols) as u64 * if self.has_headings() { 4 } else { 1 };
        if straight_lines_win { (rows + cols) as u64 } else { states.min(u32::MAX.into()) }
    }
}
