//! A lower bound on the cost to the goals, which turns the wave toward them.

use std::ops::RangeInclusive;

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Lane, Row, SIDE, splat};
use super::map::edge_row;
use crate::grid::model::{Cell, EIGHT, Plan};

/// The bound is the cost of reaching the goals' bounding box on an empty map of the cheapest cells.
pub(super) struct Aim {
    /// The box's rows and columns.
    spans: [RangeInclusive<usize>; 2],
    /// The cost for each cell of the longer gap to the box, and of the shorter.
    long: u64,
    short: u64,
}

impl Aim {
    pub fn new(plan: &Plan, goals: impl Iterator<Item = Cell>) -> Self {
        let [mut rows, mut cols] = [(usize::MAX, 0); 2];
        for (row, col) in goals {
            (rows, cols) = ((rows.0.min(row), rows.1.max(row)), (cols.0.min(col), cols.1.max(col)));
        }
        let (straight, diagonal) = (u64::from(plan.topology.straight), u64::from(plan.topology.diagonal));
        let (long, short) = if plan.topology.moves == EIGHT {
            (straight.min(diagonal), diagonal.saturating_sub(straight).min(straight))
        } else {
            (straight, straight)
        };
        let entry = u64::from(plan.prices.least);
        Self { spans: [rows.0..=rows.1, cols.0..=cols.1], long: long * entry, short: short * entry }
    }

    /// How far `count` rows (axis 0) or columns (axis 1) from `first` are from the box.
    #[inline(always)]
    fn gap(&self, axis: usize, first: usize, count: usize) -> u64 {
        let span = &self.spans[axis];
        span.start().saturating_sub(first + count - 1).max(first.saturating_sub(*span.end())) as u64
    }

    #[inline(always)]
    fn cost(&self, one: u64, other: u64) -> u64 {
        self.long * one.max(other) + self.short * one.min(other)
    }

    /// The gaps, in rows and in columns, between the box and the tile whose top left cell is `corner`.
    #[inline(always)]
    pub fn tile_gaps(&self, corner: Cell) -> (u64, u64) {
        (self.gap(0, corner.0, SIDE), self.gap(1, corner.1, SIDE))
    }

    /// A bound for every cell of a tile.
    #[inline(always)]
    pub fn tile_bound(&self, corner: Cell) -> u64 {
        let (rows, cols) = self.tile_gaps(corner);
        self.cost(rows, cols)
    }

    /// The least of cost plus bound along one side of a tile.
    #[inline(always)]
    pub fn edge_key<L: Lane, S: Simd>(&self, simd: S, corner: Cell, side: usize, costs: Row<L, S>) -> u64 {
        const STEEPEST: u64 = u16::MAX as u64 / SIDE as u64;
        const LANES: [u16; SIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let (across, along, corner) = (side % 2, 1 - side % 2, [corner.0, corner.1]);
        let (gap_across, gap_along) =
            (self.gap(across, corner[across] + edge_row(side), 1), self.gap(along, corner[along], SIDE));
        // The bound is convex along the edge, so its slope at the nearest lane holds for all.
        let slope = if gap_along >= gap_across { self.long } else { self.short };
        let first = self.spans[along].start().saturating_sub(corner[along]).min(SIDE - 1);
        let last = self.spans[along].end().saturating_sub(corner[along]).min(SIDE - 1);
        let lanes = L::costs(simd, &LANES);
        let beyond = splat(simd, L::from(first as u16)).saturating_sub(lanes)
            | lanes.saturating_sub(splat(simd, L::from(last as u16)));
        let least: u32 = costs.saturating_add(beyond * L::from(slope.min(STEEPEST) as u16)).reduce_min().into();
        u64::from(least) + self.cost(gap_across, gap_along)
    }
}
