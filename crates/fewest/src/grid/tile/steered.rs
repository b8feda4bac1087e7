//! Four states a cell: a heading is a sweep direction.
//!
//! A tile has a plane for each heading, north and south by rows, east and west by columns. What leaves a cell going
//! south is the least of its four planes plus the cost of turning south, a forbidden turn costing `FAR`. This one
//! form gives forbidden turns, turn costs and rotation in place.

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Lane, Plane, Row, SIDE, any, load, lower, splat, transposed};
use super::map::{Block, edge_row};
use super::pattern::{BLANK, HORIZONTAL, Inbox, Pattern, VERTICAL};
use super::step::{Step, ground};
use crate::grid::compass::opposite;
use crate::grid::rules::Steering;

/// The cost of being ready to step after turning by 0 to 3 quarters clockwise, or `u64::MAX`.
#[derive(Clone, Copy)]
pub(super) struct TurnCosts {
    pub by_quarters: [u64; 4],
    pub rotate: bool,
}

impl TurnCosts {
    /// A reverse search faces backwards, which swaps left and right.
    pub fn new(steering: Steering, reverse: bool) -> Self {
        let [_, right, back, left] = steering.turn.map(|cost| cost.map_or(u64::MAX, u64::from));
        let (right, left) = if reverse { (left, right) } else { (right, left) };
        let by_quarters = if steering.rotate {
            [0, right.min(left.saturating_mul(3)), right.min(left).saturating_mul(2), left.min(right.saturating_mul(3))]
        } else {
            [0, right, back, left]
        };
        Self { by_quarters, rotate: steering.rotate }
    }

    #[inline(always)]
    pub fn between(&self, from: usize, to: usize) -> u64 {
        self.by_quarters[(to + 4 - from) % 4]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Steered<T> {
    pub step: T,
    pub turns: TurnCosts,
}

/// The turn costs as rows.
struct Turning<R> {
    right: R,
    back: R,
    left: R,
}

impl<T: Step> Steered<T> {
    #[inline(always)]
    fn turning<L: Lane, S: Simd>(&self, simd: S) -> Turning<Row<L, S>> {
        let [_, right, back, left] = self.turns.by_quarters;
        Turning {
            right: splat(simd, L::clamped(right)),
            back: splat(simd, L::clamped(back)),
            left: splat(simd, L::clamped(left)),
        }
    }

    /// The cost of turning into `heading` from either side, for each cell, laid out as the side headings are.
    #[inline(always)]
    fn sideways<L: Lane, S: Simd>(&self, simd: S, planes: &[Plane<L>], heading: usize) -> Plane<L> {
        let (turning, mut plane) = (self.turning::<L, S>(simd), Plane::FAR);
        for row in 0..SIDE {
            let by_right = load(simd, &planes[(heading + 3) % 4].0[row]).saturating_add(turning.right);
            let by_left = load(simd, &planes[(heading + 1) % 4].0[row]).saturating_add(turning.left);
            by_right.min(by_left).store_slice(&mut plane.0[row]);
        }
        plane
    }

    /// Carries costs along `HEADING`. Returns what leaves the last row, and the lanes that a step lowered.
    #[inline(always)]
    fn sweep<const HEADING: usize, L: Lane, S: Simd>(
        &self,
        simd: S,
        planes: &mut [Plane<L>; 4],
        turned: &Plane<L>,
        entering: &mut [L; SIDE],
        costs: &Plane<u16>,
    ) -> (Row<L, S>, Row<L, S>) {
        let back = self.turning::<L, S>(simd).back;
        // Under rotation a cell holds its cost after turning too. Steps that merely match a turn in place, as most
        // do in open ground, then change nothing.
        let stored_turns = splat(simd, if self.turns.rotate { L::default() } else { L::FAR });
        let (mut arriving, mut changes) = (load(simd, entering), splat(simd, L::default()));
        let mut leaving = arriving;
        for done in 0..SIDE {
            let (row, previous) =
                if edge_row(HEADING) == 0 { (SIDE - 1 - done, SIDE - done) } else { (done, done.wrapping_sub(1)) };
            if done > 0 {
                arriving =
                    self.step.step::<L, S>(simd, leaving, ground::<L, S>(simd, &costs.0[previous], &costs.0[row]));
            }
            let about = load(simd, &planes[opposite(HEADING)].0[row]).saturating_add(back);
            let turns = about.min(load(simd, &turned.0[row]));
            let old = load(simd, &planes[HEADING].0[row]).min(turns | stored_turns);
            let new = old.min(arriving);
            new.store_slice(&mut planes[HEADING].0[row]);
            changes |= old ^ new;
            leaving = old.min(turns).min(arriving);
        }
        *entering = planes[HEADING].0[edge_row(opposite(HEADING))];
        (leaving, changes)
    }

    /// Settles the headings `FORTH` and its opposite `BACK` against the other two. Returns whether a step lowered
    /// anything.
    #[inline(always)]
    fn settle_axis<const FORTH: usize, const BACK: usize, L: Lane, S: Simd>(
        &self,
        simd: S,
        planes: &mut [Plane<L>; 4],
        inbox: &mut Inbox<L>,
        (costs, blank): (&Plane<u16>, bool),
        leaving: &mut [Row<L, S>; 4],
    ) -> bool {
        let [_, right, back, left] = self.turns.by_quarters;
        let mut turned = [Plane::FAR; 2];
        if !blank {
            L::transpose(simd, &self.sideways(simd, planes, FORTH), &mut turned[0]);
            if right != left {
                L::transpose(simd, &self.sideways(simd, planes, BACK), &mut turned[1]);
            }
        }
        // What enters going back can turn round at once, so the first sweep must see it.
        let entering = load(simd, &inbox[FORTH]);
        let edge = &mut planes[BACK].0[edge_row(FORTH)];
        let mut changed = any::<L, S>(simd, load(simd, edge) ^ lower(simd, edge, entering));
        loop {
            let (out, forth_changes) = self.sweep::<FORTH, L, S>(simd, planes, &turned[0], &mut inbox[BACK], costs);
            leaving[FORTH] = out;
            let turned = &turned[usize::from(right != left)];
            let (out, back_changes) = self.sweep::<BACK, L, S>(simd, planes, turned, &mut inbox[FORTH], costs);
            leaving[BACK] = out;
            changed |= any::<L, S>(simd, forth_changes | back_changes);
            // A U-turn and a step may use what the second sweep found. Under rotation that never pays: it is cheaper
            // to turn round one cell earlier.
            if self.turns.rotate || back == u64::MAX || !any::<L, S>(simd, back_changes) {
                return changed;
            }
        }
    }
}

impl<T: Step> Pattern for Steered<T> {
    const PLANES: usize = 4;
    type Step = T;

    #[inline(always)]
    fn step(&self) -> &T {
        &self.step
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
        let planes: &mut [Plane<L>; 4] = planes.try_into().expect("a tile has a plane for each heading");
        let mut leaving = [splat(simd, L::FAR); 4];
        let mut axis = if news & VERTICAL != 0 { VERTICAL } else { HORIZONTAL };
        let (mut blank, mut due) = (news & BLANK != 0, news & !BLANK);
        while due != 0 {
            let changed = if axis == VERTICAL {
                self.settle_axis::<2, 0, L, S>(simd, planes, inbox, (&costs.0[0], blank), &mut leaving)
            } else {
                self.settle_axis::<1, 3, L, S>(simd, planes, inbox, (&costs.0[1], blank), &mut leaving)
            };
            due &= !axis;
            axis ^= VERTICAL | HORIZONTAL;
            due |= if changed { axis } else { 0 };
            blank = false;
        }
        leaving
    }

    #[inline(always)]
    fn leaving<L: Lane, S: Simd>(&self, simd: S, planes: &[Plane<L>], heading: usize) -> Plane<L> {
        let back = self.turning::<L, S>(simd).back;
        let mut plane = transposed(simd, &self.sideways(simd, planes, heading));
        for row in 0..SIDE {
            let about = load(simd, &planes[opposite(heading)].0[row]).saturating_add(back);
            lower(simd, &mut plane.0[row], about.min(load(simd, &planes[heading].0[row])));
        }
        plane
    }

    #[inline(always)]
    fn arrivals(heading: usize) -> (usize, bool) {
        (heading, true)
    }

    #[inline(always)]
    fn least<'a, L: Lane, S: Simd>(&self, simd: S, planes: &'a [Plane<L>], spare: &'a mut Plane<L>) -> &'a Plane<L> {
        let mut by_cols = planes[1];
        for row in 0..SIDE {
            lower(simd, &mut by_cols.0[row], load(simd, &planes[3].0[row]));
        }
        L::transpose(simd, &by_cols, spare);
        for row in 0..SIDE {
            lower(simd, &mut spare.0[row], load(simd, &planes[0].0[row]).min(load(simd, &planes[2].0[row])));
        }
        spare
    }
}
