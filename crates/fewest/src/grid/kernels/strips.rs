//! The map as a bit for each floor cell, in upright strips one word wide.

use crate::grid::model::{Cell, Grid};

pub(super) const WIDTH: usize = u64::BITS as usize;

#[derive(Clone)]
pub(super) struct Strips {
    rows: usize,
    count: usize,
    /// The rows of the first strip, then those of the next. The lowest bit is on the left.
    words: Vec<u64>,
}

impl Strips {
    pub fn new(grid: &Grid) -> Self {
        let (rows, count) = (grid.rows(), grid.cols().div_ceil(WIDTH));
        let mut words = vec![0; rows * count];
        for (row, walls) in grid.walls().chunks(grid.cols()).enumerate() {
            let (whole, rest) = walls.as_chunks();
            whole.iter().enumerate().for_each(|(strip, walls)| words[strip * rows + row] = floor_bits(walls));
            if !rest.is_empty() {
                let mut padded = [true; WIDTH];
                padded[..rest.len()].copy_from_slice(rest);
                words[whole.len() * rows + row] = floor_bits(&padded);
            }
        }
        Self { rows, count, words }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words[strip * self.rows..][..self.rows]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    pub fn patch(&mut self, grid: &Grid, cell @ (row, col): Cell) {
        let (word, bit) = (&mut self.words[col / WIDTH * self.rows + row], 1 << (col % WIDTH));
        *word = if grid.is_wall(cell) { *word & !bit } else { *word | bit };
    }
}

#[inline]
pub fn floor_bits(walls: &[bool; WIDTH]) -> u64 {
    // The product gathers the low bit of each byte in its top byte.
    let gather = |eight: &[bool; 8]| u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    !walls.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}
