//! Carries costs from row to row of a window, sixteen cells at once.

use fearless_simd::{Simd, f64x4, prelude::*};

pub const SIDE: usize = 16;
const LANES: usize = 4;
const PARTS: usize = SIDE / LANES;
/// Room before and after a plane's cells, so that a row can be read one cell to either side.
const MARGIN: usize = LANES;

/// The rows of a window, or its columns.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Plane([f64; SIDE * SIDE + 2 * MARGIN]);

impl Plane {
    pub const ZERO: Self = Self([0.0; _]);

    #[inline(always)]
    pub fn rows(&self) -> &[[f64; SIDE]] {
        self.0[MARGIN..MARGIN + SIDE * SIDE].as_chunks().0
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [[f64; SIDE]] {
        self.0[MARGIN..MARGIN + SIDE * SIDE].as_chunks_mut().0
    }

    /// Part of a row, read `shift` cells to the right.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, row: usize, part: usize, shift: isize) -> f64x4<S> {
        f64x4::from_slice(
            simd,
            &self.0[(MARGIN + row % SIDE * SIDE + part * LANES).wrapping_add_signed(shift)..][..LANES],
        )
    }

    #[inline(always)]
    pub fn transpose<S: Simd>(&self, _simd: S, to: &mut Self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = _simd.level().as_avx2() {
            return transpose_avx2(avx2, self, to);
        }
        for (row, cells) in self.rows().iter().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                to.rows_mut()[col][row] = cell;
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Rows r and r + 2 are loaded into the halves of one vector, which leaves one shuffle for each that is stored.
    #[inline(always)]
    fn transpose_avx2(avx2: Avx2, from: &Plane, to: &mut Plane) {
        use std::arch::x86_64::{__m256d, _mm256_unpackhi_pd, _mm256_unpacklo_pd};

        use fearless_simd::f64x2;

        let (from, to) = (from.rows(), to.rows_mut());
        for row in (0..SIDE).step_by(LANES) {
            for col in (0..SIDE).step_by(2) {
                let two = |row: usize| f64x2::from_slice(avx2, &from[row][col..col + 2]);
                let (even, odd) = (__m256d::from(two(row).combine(two(row + 2))), two(row + 1).combine(two(row + 3)));
                f64x4::simd_from(avx2, _mm256_unpacklo_pd(even, odd.into()))
                    .store_slice(&mut to[col][row..row + LANES]);
                f64x4::simd_from(avx2, _mm256_unpackhi_pd(even, odd.into()))
                    .store_slice(&mut to[col + 1][row..row + LANES]);
            }
        }
    }
);

/// A step from one row to the next costs `(leave + enter) * factor`. Walls are infinite in `enter` and in `open`.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub leave: &'a Plane,
    pub enter: &'a Plane,
    /// Zero on floor. Only read where a diagonal needs its corners.
    pub open: &'a Plane,
    pub straight: f64,
    pub diagonal: f64,
}

/// The rows that a sweep lowered, and the lanes, as a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Lowered {
    pub rows: u16,
    pub lanes: u16,
}

/// Sweeps toward the last row, or with `back` toward the first, from each of the rows that are `due`.
#[inline(always)]
pub fn sweep<S: Simd, const DIAGONALS: bool, const CORNERS: bool>(
    simd: S,
    costs: &mut Plane,
    ground: Ground,
    due: u16,
    back: bool,
) -> Lowered {
    let (mut due, flip) = if back { (due.reverse_bits(), SIDE - 1) } else { (due, 0) };
    let far = f64x4::splat(simd, f64::INFINITY);
    let (mut lowered, mut lanes) = (Lowered::default(), [far.simd_lt(far); PARTS]);
    due &= u16::MAX >> 1;
    while due != 0 {
        let mut done = due.trailing_zeros() as usize;
        let mut row = [far; PARTS];
        for (part, row) in row.iter_mut().enumerate() {
            *row = costs.load(simd, done ^ flip, part, 0);
        }
        // A row that is lowered is due too, and is still in the registers.
        loop {
            let (from, to) = ((done ^ flip) % SIDE, ((done + 1) ^ flip) % SIDE);
            let (offers, mut any) = (step::<S, DIAGONALS, CORNERS>(simd, row, ground, from, to), far.simd_lt(far));
            for part in 0..PARTS {
                let old = costs.load(simd, to, part, 0);
                let is_lower = offers[part].simd_lt(old);
                (row[part], lanes[part], any) = (offers[part].min(old), lanes[part] | is_lower, any | is_lower);
                row[part].store_slice(&mut costs.rows_mut()[to][part * LANES..][..LANES]);
            }
            let changed = any.any_true();
            lowered.rows |= u16::from(changed) << to;
            due &= !(1 << done);
            done += 1;
            if done == SIDE - 1 || !(changed || due >> done & 1 == 1) {
                break;
            }
        }
    }
    for (part, lanes) in lanes.into_iter().enumerate() {
        lowered.lanes |= (lanes.to_bitmask() as u16) << (part * LANES);
    }
    lowered
}

/// The least cost of reaching each cell of row `to`, from row `from` with `costs`.
#[inline(always)]
fn step<S: Simd, const DIAGONALS: bool, const CORNERS: bool>(
    simd: S,
    costs: [f64x4<S>; PARTS],
    Ground { leave, enter, open, straight, diagonal }: Ground,
    from: usize,
    to: usize,
) -> [f64x4<S>; PARTS] {
    let (far, mut offers, mut leaving) = (f64x4::splat(simd, f64::INFINITY), costs, costs);
    if CORNERS {
        // One cell beside a diagonal is in the lane that is left, and the other in the lane that is entered.
        for (part, leaving) in leaving.iter_mut().enumerate() {
            *leaving += open.load(simd, to, part, 0);
        }
    }
    for part in 0..PARTS {
        let enter = enter.load(simd, to, part, 0);
        offers[part] += (leave.load(simd, from, part, 0) + enter) * straight;
        if DIAGONALS {
            let before = if part == 0 { far } else { leaving[part - 1] };
            let after = if part == PARTS - 1 { far } else { leaving[part + 1] };
            let from_left = before.slide::<3>(leaving[part]) + (leave.load(simd, from, part, -1) + enter) * diagonal;
            let from_right = leaving[part].slide::<1>(after) + (leave.load(simd, from, part, 1) + enter) * diagonal;
            let slanting = from_left.min(from_right);
            offers[part] = offers[part].min(if CORNERS { slanting + open.load(simd, from, part, 0) } else { slanting });
        }
    }
    offers
}
