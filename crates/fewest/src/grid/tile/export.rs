//! From tiles to a field, row by row.

use fearless_simd::{Simd, prelude::*};

use super::Task;
use super::lanes::{Job, Lane, Plane, SIDE, gains, load, splat, transposed};
use super::pattern::Pattern;
use super::wave::Wave;
use crate::UNREACHED;
use crate::grid::compass::opposite;

pub(super) struct Export<'a, L, P> {
    pub wave: &'a Wave<L>,
    pub task: &'a Task<'a>,
    pub pattern: P,
    pub out: &'a mut [i32],
}

impl<L: Lane, P: Pattern> Job for Export<'_, L, P> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { wave, task, pattern, out } = self;
        let (map, depth) = (task.map, task.plan.depth());
        let beyond = splat(simd, L::clamped(u64::from(task.limits.within) + 1));
        let mut spare = [Plane::FAR; 4];
        for (band, top) in out.chunks_mut(SIDE * map.cols * depth).zip((0..).step_by(SIDE)) {
            for left in (0..map.cols).step_by(SIDE) {
                let (start, len) = (left * depth, SIDE.min(map.cols - left) * depth);
                let lines = band.chunks_exact_mut(map.cols * depth);
                match wave.planes_of(map.locate((top, left)).0, u32::MAX) {
                    None => {
                        for line in lines {
                            match line[start..start + len].as_mut_array::<SIDE>() {
                                Some(cells) => *cells = [UNREACHED; SIDE],
                                None => line[start..start + len].fill(UNREACHED),
                            }
                        }
                    }
                    Some(planes) if P::PLANES == 1 || depth == 1 => {
                        for (line, row) in lines.zip(&pattern.least(simd, planes, &mut spare[0]).0) {
                            let costs = L::answer(simd, gains::<L, S>(simd, load(simd, row), beyond));
                            match line[start..start + len].as_mut_array() {
                                Some(cells) => *cells = costs,
                                None => line[start..start + len].copy_from_slice(&costs[..len]),
                            }
                        }
                    }
                    Some(planes) => {
                        for (heading, by_rows) in spare.iter_mut().enumerate() {
                            let held = if task.reverse { opposite(heading) } else { heading };
                            *by_rows =
                                if task.states_may_turn() { pattern.leaving(simd, planes, held) } else { planes[held] };
                            if held % 2 == 1 {
                                *by_rows = transposed(simd, by_rows);
                            }
                        }
                        for (line, row) in lines.zip(0..SIDE) {
                            let mut costs = [[0; SIDE]; 4];
                            // Two perfect shuffles put the four headings of each cell side by side.
                            let (north_south, east_west) = (
                                load(simd, &spare[0].0[row]).interleave(load(simd, &spare[2].0[row])),
                                load(simd, &spare[1].0[row]).interleave(load(simd, &spare[3].0[row])),
                            );
                            let (low, high) =
                                (north_south.0.interleave(east_west.0), north_south.1.interleave(east_west.1));
                            for (costs, row) in costs.iter_mut().zip([low.0, low.1, high.0, high.1]) {
                                *costs = L::answer(simd, gains::<L, S>(simd, row, beyond));
                            }
                            line[start..start + len].copy_from_slice(&costs.as_flattened()[..len]);
                        }
                    }
                }
            }
        }
    }
}
