//! Every cell's exits, worked out ahead, and the steps through them.

use std::sync::Arc;

use super::setting::Setting;
use super::shelf::Shelf;
use crate::Result;
use crate::grid::model::{Cell, Grid, Offset, Topology};

/// A *step* is a cell and the move that enters it, as `cell * MOVES + move`.
#[derive(Clone)]
pub(super) struct Exits<const MOVES: usize> {
    pub topology: Topology,
    pub bits: Vec<u8>,
    /// For each set of exits: what to add to `cell * MOVES` to get the steps through them, and their number.
    steps: Box<[[u32; MOVES]; 256]>,
    counts: [u8; 256],
    /// For each move: the exits after it that lead beyond the cell before, and beyond where that cell's own lead.
    pub onward: [u8; MOVES],
}

impl<const MOVES: usize> Exits<MOVES> {
    /// Whether a topology can be held like this, with four moves or with eight.
    pub fn can_tell(topology: &Topology) -> bool {
        let steps_fit = (topology.rows * topology.cols * topology.moves.len()) as u64 <= 1 << u32::BITS;
        topology.is_told_by_exits() && matches!(topology.moves.len(), 4 | 8) && steps_fit
    }

    pub fn from_shelf(shelf: &Shelf<Self>, Setting { grid, plan, limits, .. }: Setting) -> Result<Arc<Self>> {
        let build = || limits.afford(grid.walls().len()).map(|()| Self::new(grid, plan.topology));
        shelf.get(|exits| exits.topology.joins_as(&plan.topology), build)
    }

    fn new(grid: &Grid, topology: Topology) -> Self {
        let offsets: [Offset; MOVES] = std::array::from_fn(|index| topology.moves[index].offset());
        let mut steps = Box::new([[0; MOVES]; 256]);
        for (exits, steps) in steps.iter_mut().enumerate().take(1 << MOVES) {
            for (step, index) in steps.iter_mut().zip((0..MOVES).filter(|index| exits >> index & 1 == 1)) {
                let cells = offsets[index].0 * grid.cols() as isize + offsets[index].1;
                *step = (cells as u32).wrapping_mul(MOVES as u32) | index as u32;
            }
        }
        let needs_only_floor = topology.cut_corners && grid.thin_walls().is_none();
        let leads_on = |sum: Offset| sum != (0, 0) && !(needs_only_floor && offsets.contains(&sum));
        let onward = offsets.map(|first| {
            let sums = offsets.iter().map(|second| (first.0 + second.0, first.1 + second.1));
            sums.rev().fold(0, |exits, sum| exits << 1 | u8::from(leads_on(sum)))
        });
        let bits = match grid.thin_walls() {
            None => by_rows(grid, &topology),
            Some(_) => (0..grid.walls().len()).map(|index| topology.exits(grid, grid.cell(index))).collect(),
        };
        Self { topology, bits, steps, counts: std::array::from_fn(|exits| exits.count_ones() as u8), onward }
    }

    pub fn patch(&mut self, grid: &Grid, (row, col): Cell) {
        for (down, right) in self.topology.moves.iter().map(|step| step.offset()) {
            let near = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if let Some(index) = grid.index(near) {
                self.bits[index] = self.topology.exits(grid, near);
            }
        }
    }

    /// Writes the steps from `cell` through `exits`, and returns their number.
    #[inline(always)]
    pub fn queue(&self, cell: u32, exits: u8, into: &mut [u32]) -> usize {
        let steps = self.steps[usize::from(exits)].map(|step| step.wrapping_add(cell * MOVES as u32));
        into[..MOVES].copy_from_slice(&steps);
        self.counts[usize::from(exits)].into()
    }
}

/// [`Topology::exits`] for every cell, a row and a move at a time.
fn by_rows(grid: &Grid, topology: &Topology) -> Vec<u8> {
    let (walls, cols) = (grid.walls(), grid.cols());
    let mut bits = vec![0_u8; walls.len()];
    for (row, bits) in bits.chunks_mut(cols).enumerate() {
        for (index, offset) in topology.moves.iter().map(|step| step.offset()).enumerate() {
            for (down, right) in std::iter::once(offset).chain(topology.corners(offset).into_iter().flatten()) {
                let Some(start) = grid.index((row.wrapping_add_signed(down), 0)) else { continue };
                let skipped = |by: isize| (by.max(0) as usize).min(cols);
                let cells = bits[skipped(-right)..].iter_mut().zip(&walls[start..start + cols][skipped(right)..]);
                if (down, right) == offset {
                    cells.for_each(|(bits, &wall)| *bits |= u8::from(!wall) << index);
                } else {
                    cells.for_each(|(bits, &wall)| *bits &= !(u8::from(wall) << index));
                }
            }
        }
    }
    bits
}
