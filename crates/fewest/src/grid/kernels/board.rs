//! A grid with the forms of it that the kernels read, which are patched when a cell changes.

use std::sync::OnceLock;

use super::exits::Exits;
use super::shelf::Shelf;
use super::strips::Strips;
use super::tile::TileMap;
use crate::grid::model::{Cell, Cleared, Grid};
use crate::{Cost, Result};

#[derive(Clone)]
pub struct Board {
    pub map: Cleared,
    pub(super) four_exits: Shelf<Exits<4>>,
    pub(super) eight_exits: Shelf<Exits<8>>,
    pub(super) tile_maps: Shelf<TileMap>,
    strips: OnceLock<Strips>,
    openness: OnceLock<f32>,
}

impl Board {
    pub fn new(map: Cleared) -> Self {
        let (four_exits, eight_exits, tile_maps, strips, openness) = Default::default();
        Self { map, four_exits, eight_exits, tile_maps, strips, openness }
    }

    /// The grid as it is searched.
    #[inline]
    pub fn grid(&self) -> &Grid {
        self.map.grid()
    }

    /// Pairs of neighbouring floor cells for each floor cell: 1 in a maze of corridors, and 2 on an empty map.
    pub(super) fn openness(&self) -> f32 {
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

    pub(super) fn strips(&self) -> &Strips {
        self.strips.get_or_init(|| Strips::new(self.grid()))
    }

    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.map.set_wall(cell, wall)?;
        self.map.around(cell).for_each(|near| self.patch(near));
        Ok(())
    }

    pub fn set_cost(&mut self, cell: Cell, cost: Cost) -> Result<()> {
        self.map.set_cost(cell, cost).map(|()| self.patch(cell))
    }

    fn patch(&mut self, cell: Cell) {
        let grid = self.map.grid();
        self.four_exits.patch(|exits| exits.patch(grid, cell));
        self.eight_exits.patch(|exits| exits.patch(grid, cell));
        self.tile_maps.patch(|map| map.patch(grid, cell));
        self.strips.get_mut().into_iter().for_each(|strips| strips.patch(grid, cell));
    }
}
