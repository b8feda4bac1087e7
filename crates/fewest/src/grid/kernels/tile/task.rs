//! One search in the kernel's terms.

use super::aim::Aim;
use super::map::TileMap;
use super::steered::{FORBIDDEN, TurnCosts};
use crate::Limits;
use crate::grid::model::{Grid, Plan};

pub(super) struct Task<'a> {
    pub grid: &'a Grid,
    pub plan: &'a Plan,
    pub map: &'a TileMap,
    /// The entry costs of walls alone, and how many may be broken.
    pub breach: Option<(&'a TileMap, u32)>,
    pub turns: Option<TurnCosts>,
    pub aim: Option<Aim>,
    /// Each goal's tile and cell, in order.
    pub goals: &'a [(usize, u32)],
    pub settle_ties: bool,
    pub keep_levels: bool,
    pub limits: &'a Limits,
}

impl Task<'_> {
    /// Whether a state's cost includes turning in place: under rotation, and before the first step of a reverse field.
    pub fn states_may_turn(&self) -> bool {
        self.plan.reverse || self.turns.is_some_and(|turns| turns.rotate)
    }

    /// No move adds more than this to a cost in a plane, with the turns that reading the plane may add.
    pub fn dearest_move(&self) -> u64 {
        let turns = self.turns.iter().flat_map(|turns| turns.by_quarters);
        self.plan.move_range().1 + turns.filter(|&cost| cost != FORBIDDEN).max().unwrap_or(0)
    }
}
