//! Preparing a grid, and whether that pays.

use super::engine::Engine;
use crate::Result;
use crate::grid::model::{Cell, Coarse};

/// A smaller batch is not worth a trial.
const FEWEST_PAIRS: usize = 200;
const PAIRS_TRIED: usize = 12;
/// Rough nanoseconds for each cell: of preparing, and of a search that finds no path.
const PREPARING: usize = 120;
const FAILING: usize = 2;

impl Engine {
    pub(super) fn prepare(&mut self) -> Result<()> {
        let plan = Coarse::of(&self.plan).map_or(self.plan, |coarse| coarse.plan);
        let (board, kernels, setting) = self.for_kernels(&plan, f64::INFINITY);
        kernels.prepare(board, setting)
    }

    /// Tries a few of the pairs. It counts their work and does not time it, so the choice is the same on every run.
    pub(super) fn repays_preparing(&self, pairs: &[(Cell, Cell)]) -> bool {
        let cells = self.given().walls().len();
        if pairs.len() < FEWEST_PAIRS || self.limits.afford(cells * 128).is_err() {
            return false;
        }
        let (mut trial, each) = (self.twin(), pairs.len() / PAIRS_TRIED);
        trial.limits = self.limits.clone();
        let spared = pairs.iter().skip(each / 2).step_by(each).map(|&(from, to)| match trial.cost(&[from], &[to]) {
            Ok(Some(_)) => trial.kernels.spared_by_landmarks(trial.kernel),
            Ok(None) if trial.within().is_infinite() => cells * FAILING,
            _ => 0,
        });
        spared.sum::<usize>().saturating_mul(each) > cells * PREPARING
    }
}
