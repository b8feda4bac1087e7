//! What the wave needs to know about the states of one tile, and the simplest case: one state a cell.

use fearless_simd::Simd;

use super::lanes::{Lane, Plane, Row, SIDE, any, load, lower, splat, transposed};
use super::map::{Block, edge_row};
use super::step::{Step, ground};

/// For each side of a tile, north first and clockwise: the least known cost of entering its edge cells from outside.
pub(super) type Inbox<L> = [[L; SIDE]; 4];

/// The axes on which a tile has news, as bits: `1 << (side % 2)`.
pub(super) const VERTICAL: u8 = 1;
pub(super) const HORIZONTAL: u8 = 2;
pub(super) const BOTH_AXES: u8 = VERTICAL | HORIZONTAL;
/// Set until the first visit, while the tile's planes hold nothing.
pub(super) const BLANK: u8 = 4;

/// How the states of a tile are laid out in planes, and how they lower each other.
pub(super) trait Pattern: Copy {
    const PLANES: usize;
    type Step: Step;

    fn step(&self) -> &Self::Step;

    /// Takes in the inbox and sweeps until nothing changes. Leaves the edges' costs in the inbox, and returns the
    /// cost of leaving by each side.
    fn settle<L: Lane, S: Simd>(
        &self,
        simd: S,
        planes: &mut [Plane<L>],
        inbox: &mut Inbox<L>,
        news: u8,
        costs: &Block,
    ) -> [Row<L, S>; 4];

    /// The cost of being ready to step from each cell with `heading`: by rows for north and south, else by columns.
    fn leaving<L: Lane, S: Simd>(&self, simd: S, planes: &[Plane<L>], heading: usize) -> Plane<L>;

    /// The plane that steps with `heading` arrive in, and whether it is laid out as [`Self::leaving`] is.
    fn arrivals(heading: usize) -> (usize, bool);

    /// The least cost of each cell, by rows. `spare` is for a pattern that has to work it out.
    fn least<'a, L: Lane, S: Simd>(&self, simd: S, planes: &'a [Plane<L>], spare: &'a mut Plane<L>) -> &'a Plane<L>;
}

/// One plane, by rows.
#[derive(Clone, Copy)]
pub(super) struct Flat<T>(pub T);

impl<T: Step> Flat<T> {
    /// Carries costs down and up a plane at once (the two chains do not wait for each other), from the inbox rows
    /// at its ends. Returns whether anything changed.
    #[inline(always)]
    fn sweep<L: Lane, S: Simd>(
        &self,
        simd: S,
        plane: &mut Plane<L>,
        ends: [&[L; SIDE]; 2],
        costs: &Plane<u16>,
    ) -> bool {
        let mut changes = splat(simd, L::default());
        let (mut down, mut up) = (load(simd, ends[0]), load(simd, ends[1]));
        for upper in 0..SIDE {
            let lower_row = SIDE - 1 - upper;
            if upper > 0 {
                down = self.0.step::<L, S>(simd, down, ground::<L, S>(simd, &costs.0[upper - 1], &costs.0[upper]));
                up = self.0.step::<L, S>(simd, up, ground::<L, S>(simd, &costs.0[lower_row + 1], &costs.0[lower_row]));
            }
            let old = load(simd, &plane.0[upper]);
            down = lower(simd, &mut plane.0[upper], down);
            changes |= old ^ down;
            let old = load(simd, &plane.0[lower_row]);
            up = lower(simd, &mut plane.0[lower_row], up);
            changes |= old ^ up;
        }
        any::<L, S>(simd, changes)
    }
}

impl<T: Step> Pattern for Flat<T> {
    const PLANES: usize = 1;
    type Step = T;

    #[inline(always)]
    fn step(&self) -> &T {
        &self.0
    }

    #[inline(always)]
    fn settle<L: Lane, S: Simd>(
        &self,
        simd: S,
        planes: &mut [Plane<L>],
        inbox: &mut Inbox<L>,
        news: u8,
        costs: &Block,
    ) -> [Row<L, S>; 4] {
        let (by_rows, mut by_cols) = (&mut planes[0], Plane::FAR);
        if news & VERTICAL != 0 {
            self.sweep(simd, by_rows, [&inbox[0], &inbox[2]], &costs.0[0]);
        }
        let mut blank = news & (BLANK | VERTICAL) == BLANK;
        // A sweep leaves its own axis settled, so the first that changes nothing ends the visit.
        loop {
            if !std::mem::take(&mut blank) {
                L::transpose(simd, by_rows, &mut by_cols);
            }
            if !self.sweep(simd, &mut by_cols, [&inbox[3], &inbox[1]], &costs.0[1]) {
                break;
            }
            L::transpose(simd, &by_cols, by_rows);
            if !self.sweep(simd, by_rows, [&inbox[0], &inbox[2]], &costs.0[0]) {
                break;
            }
        }
        *inbox = [by_rows.0[edge_row(0)], by_cols.0[edge_row(1)], by_rows.0[edge_row(2)], by_cols.0[edge_row(3)]];
        [load(simd, &inbox[0]), load(simd, &inbox[1]), load(simd, &inbox[2]), load(simd, &inbox[3])]
    }

    #[inline(always)]
    fn leaving<L: Lane, S: Simd>(&self, simd: S, planes: &[Plane<L>], heading: usize) -> Plane<L> {
        if heading.is_multiple_of(2) { planes[0] } else { transposed(simd, &planes[0]) }
    }

    #[inline(always)]
    fn arrivals(heading: usize) -> (usize, bool) {
        (0, heading.is_multiple_of(2))
    }

    #[inline(always)]
    fn least<'a, L: Lane, S: Simd>(&self, _: S, planes: &'a [Plane<L>], _: &'a mut Plane<L>) -> &'a Plane<L> {
        &planes[0]
    }
}
