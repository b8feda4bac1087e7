//! The searcher for grids: its rules, its edits, and the places of a question.

use std::sync::Arc;

use super::field::Shape;
use crate::grid::kernels::{Board, Kernel, Kernels, Setting, Want};
use crate::grid::model::{Breaks, Cell, Cleared, Grid, Plan, Rules, State};
use crate::search::cpu::Cpu;
use crate::search::error::fitting;
use crate::search::one_way::Explorer;
use crate::{Cost, Limits, Result};

/// Answers questions about one grid under one set of rules. Make it with [`Grid::search`].
///
/// It prepares the map when first asked, and reuses that and its kernels' memory for every later question.
pub struct GridSearch {
    pub(super) board: Arc<Board>,
    pub(super) rules: Rules,
    pub(super) plan: Plan,
    pub(super) limits: Limits,
    pub(in crate::grid) cpu: Cpu,
    pub(in crate::grid) kernels: Kernels,
    pub(super) kernel: &'static str,
    /// The current question's sources with their starting costs, and its goals, both in order.
    pub(super) sources: Vec<(u32, Cost)>,
    pub(super) goals: Vec<u32>,
    pub(super) tight: TightMemory,
    pub(super) spare: Vec<i32>,
}

/// The memory for searches over tight moves. Its index goes by state numbers, which some rules change.
#[derive(Default)]
pub(super) struct TightMemory {
    explorer: Explorer<State>,
    numbered_for: Option<(bool, Breaks)>,
}

impl TightMemory {
    pub fn explorer(&mut self, plan: &Plan) -> &mut Explorer<State> {
        let numbered_for = Some((plan.has_headings(), plan.breaks));
        if self.numbered_for != numbered_for {
            *self = Self { explorer: Explorer::default(), numbered_for };
        }
        &mut self.explorer
    }
}

impl Grid {
    /// A searcher for this grid, or the reason why the rules do not combine.
    pub fn search(&self, rules: Rules) -> Result<GridSearch> {
        let plan = Plan::new(&rules, self)?;
        Ok(GridSearch::new(Arc::new(Board::new(Cleared::new(self.clone(), &rules))), rules, plan))
    }
}

impl GridSearch {
    pub(super) fn new(board: Arc<Board>, rules: Rules, plan: Plan) -> Self {
        let (limits, kernels, sources, goals, tight, spare) = Default::default();
        Self { board, rules, plan, limits, cpu: Cpu::best(), kernels, kernel: "none", sources, goals, tight, spare }
    }

    /// The grid as it was given, with the changes made since.
    pub fn grid(&self) -> &Grid {
        &self.board.map.given
    }

    /// The grid as it is searched: with the cells within the clearance of a wall as walls.
    pub fn searched_grid(&self) -> &Grid {
        self.board.grid()
    }

    /// The shape of its fields: (rows, columns), or (rows, columns, 4) with [`Rules::by_heading`].
    pub fn field_shape(&self) -> Vec<usize> {
        Shape::of(&self.plan).dimensions()
    }

    /// Changes the rules. What has been prepared is kept wherever it still holds.
    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        (self.plan, self.rules) = (Plan::new(&rules, self.grid())?, rules);
        if !self.board.map.suits(&rules) {
            self.kernels.tiles.release_map();
            self.board = Arc::new(Board::new(Cleared::new(self.grid().clone(), &rules)));
        }
        Ok(())
    }

    /// Makes a cell wall or floor for later questions. Nothing is rebuilt. The grid that this searcher was made from,
    /// and its forks, keep their cells.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.edit(|board| board.set_wall(cell, wall))
    }

    /// Sets the entry cost of a cell for later questions, as [`set_wall`](Self::set_wall) does.
    pub fn set_cost(&mut self, cell: Cell, cost: Cost) -> Result<()> {
        self.rules.refuse_clashes(cost != 1)?;
        self.edit(|board| board.set_cost(cell, cost))
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Board) -> Result<()>) -> Result<()> {
        self.kernels.tiles.release_map();
        edit(Arc::make_mut(&mut self.board))?;
        self.set_rules(self.rules)
    }

    /// Fails, as a question would, if `cell` cannot be a source.
    pub fn check_source(&self, cell: Cell) -> Result<()> {
        self.source_index(cell).map(drop)
    }

    /// Fails, as a question would, if `cell` cannot be a goal.
    pub fn check_goal(&self, cell: Cell) -> Result<()> {
        self.goal_index(cell).map(drop)
    }

    fn source_index(&self, cell: Cell) -> Result<u32> {
        self.board.map.endpoint(cell, "the source", false)
    }

    pub(super) fn goal_index(&self, cell: Cell) -> Result<u32> {
        self.board.map.endpoint(cell, "the goal", self.plan.breaks != Breaks::Never)
    }

    /// Checks the places that a search starts from. In reverse they are goals.
    pub(super) fn set_sources(&mut self, from: impl Iterator<Item = (Cell, Cost)>, plan: &Plan) -> Result<()> {
        self.sources.clear();
        for (cell, start) in from {
            let index = if plan.reverse { self.goal_index(cell) } else { self.source_index(cell) };
            self.sources.push((index?, fitting(start)?));
        }
        self.sources.sort_unstable();
        self.sources.dedup_by_key(|source| source.0);
        Ok(())
    }

    /// Runs the best kernel from the sources: for a field, or else toward the goals. `None` means that only the
    /// generic search can.
    pub(super) fn run_kernel(&mut self, plan: &Plan, want: Want) -> Result<Option<(Kernel, Option<Cost>)>> {
        let (grid, sources, goals) = (self.board.grid(), &self.sources, &self.goals);
        let setting = Setting { grid, plan, sources, goals, cpu: self.cpu, limits: &self.limits };
        let settled = self.kernels.run(&self.board, setting, want)?;
        self.kernel = settled.map_or(self.kernel, |(kernel, _)| kernel.name());
        Ok(settled)
    }
}

/// Cells as sources that start at no cost.
pub(super) fn at_no_cost(cells: &[Cell]) -> impl Iterator<Item = (Cell, Cost)> {
    cells.iter().map(|&cell| (cell, 0))
}
