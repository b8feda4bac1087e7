//! A grid as the searches see it, with the forms of it that the kernels read: built when first needed, shared among
//! threads, and patched when a cell changes.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::corridor::Exits;
use super::plan::Plan;
use super::strips::Strips;
use super::tile::{Tariff, TileMap};
use super::{Cell, Grid, clearance};
use crate::search::error::invalid;
use crate::{Cost, Limits, Result};

/// A search with breaks reads three tile maps. One more lets two sets of rules take turns.
const TILE_MAPS_KEPT: usize = 4;

pub(super) struct Board {
    /// The grid as it was given.
    pub given: Grid,
    /// The grid with its walls thickened, where there is a clearance.
    thickened: Option<Grid>,
    clearance: f64,
    wrap: bool,
    openness: OnceLock<f32>,
    exits: (OnceLock<Exits<4>>, OnceLock<Exits<8>>),
    strips: OnceLock<Strips>,
    tile_maps: Mutex<Vec<Arc<TileMap>>>,
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self {
            given: self.given.clone(),
            thickened: self.thickened.clone(),
            openness: self.openness.clone(),
            exits: self.exits.clone(),
            strips: self.strips.clone(),
            tile_maps: Mutex::new(self.tile_maps.lock().unwrap_or_else(PoisonError::into_inner).clone()),
            ..*self
        }
    }
}

impl Board {
    pub fn new(given: Grid, &Plan { clearance, wrap, .. }: &Plan) -> Self {
        let thickened = (clearance > 0.0).then(|| given.with_walls(clearance::thicken(&given, clearance, wrap)));
        let (openness, exits, strips, tile_maps) = Default::default();
        Self { given, thickened, clearance, wrap, openness, exits, strips, tile_maps }
    }

    /// Whether `plan` sees the same walls.
    pub fn suits(&self, plan: &Plan) -> bool {
        plan.clearance == self.clearance && (plan.wrap == self.wrap || self.thickened.is_none())
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        self.thickened.as_ref().unwrap_or(&self.given)
    }

    /// Pairs of neighbouring floor cells for each floor cell: 1 in a maze of corridors, and 2 on an empty map.
    pub fn openness(&self) -> f32 {
        *self.openness.get_or_init(|| {
            // A sample of rows says enough, and keeps a short search on a large map short.
            const ROWS_SAMPLED: usize = 200;
            let (walls, cols, rows) = (self.grid().walls(), self.grid().cols(), self.grid().rows());
            let pairs = |a: &[bool], b: &[bool]| a.iter().zip(b).map(|(&a, &b)| usize::from(!(a | b))).sum::<usize>();
            let (mut floor, mut links) = (0, 0);
            // Mazes alternate two kinds of row, so the stride is odd.
            for start in (0..rows).step_by((rows / ROWS_SAMPLED) | 1).map(|row| row * cols) {
                let row = &walls[start..start + cols];
                floor += pairs(row, row);
                links += pairs(row, &row[1..]) + pairs(row, &walls[start + cols..]);
            }
            links as f32 / floor.max(1) as f32
        })
    }

    pub fn four_exits(&self) -> &Exits<4> {
        self.exits.0.get_or_init(|| Exits::new(self.grid()))
    }

    pub fn eight_exits(&self) -> &Exits<8> {
        self.exits.1.get_or_init(|| Exits::new(self.grid()))
    }

    pub fn strips(&self) -> &Strips {
        self.strips.get_or_init(|| Strips::new(self.grid()))
    }

    pub fn tile_map(&self, tariff: Tariff, limits: &Limits) -> Result<Arc<TileMap>> {
        let mut maps = self.tile_maps.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(map) = maps.iter().find(|map| map.tariff == tariff) {
            return Ok(Arc::clone(map));
        }
        if maps.len() == TILE_MAPS_KEPT {
            maps.remove(0);
        }
        let map = Arc::new(TileMap::new(self.grid(), tariff, limits)?);
        maps.push(Arc::clone(&map));
        Ok(map)
    }

    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.given.set_wall(cell, wall)?;
        let (radius, wrap) = (self.clearance, self.wrap);
        for near in clearance::disc(&self.given, cell, radius, wrap) {
            if let Some(thickened) = &mut self.thickened {
                let covered = wall || clearance::disc(&self.given, near, radius, wrap).any(|at| self.given.is_wall(at));
                thickened.set_wall(near, covered)?;
            }
            self.patch(near);
        }
        Ok(())
    }

    pub fn set_cost(&mut self, cell: Cell, cost: Cost) -> Result<()> {
        self.given.set_cost(cell, cost)?;
        self.thickened.as_mut().map(|thickened| thickened.set_cost(cell, cost)).transpose()?;
        self.patch(cell);
        Ok(())
    }

    fn patch(&mut self, cell: Cell) {
        let grid = self.thickened.as_ref().unwrap_or(&self.given);
        self.exits.0.get_mut().into_iter().for_each(|exits| exits.patch(grid, cell));
        self.exits.1.get_mut().into_iter().for_each(|exits| exits.patch(grid, cell));
        self.strips.get_mut().into_iter().for_each(|strips| strips.patch(grid, cell));
        let maps = self.tile_maps.get_mut().unwrap_or_else(PoisonError::into_inner);
        maps.iter_mut().for_each(|map| Arc::make_mut(map).patch(grid, cell));
    }

    /// The index of a source or a goal.
    pub fn endpoint(&self, cell @ (row, col): Cell, role: &str, may_be_wall: bool) -> Result<u32> {
        let index = self.grid().locate(cell, role)?;
        if self.grid().walls()[index] && !may_be_wall {
            let place = if self.given.is_wall(cell) { "on a wall" } else { "within the clearance of a wall" };
            invalid!("{role} {row},{col} is {place}{}", self.grid().swap_hint(cell));
        }
        Ok(index as u32)
    }
}
