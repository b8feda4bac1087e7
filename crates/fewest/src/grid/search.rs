//! The searcher for grids.

use std::sync::Arc;

use super::board::Board;
use super::field::Shape;
use super::kernels::Kernels;
use super::plan::{Breaks, Plan};
use super::routes::TightMemory;
use super::space::{GridSpace, NO_HEADING, State};
use super::tile::{Setting, Want};
use super::{Cell, Field, Grid, Rules};
use crate::search::cpu::Cpu;
use crate::search::error::invalid;
use crate::search::searcher::{limits_field, sealed::Sealed, up_to};
use crate::{At, Cost, Error, Layer, Layers, Limits, MAX_COST, Result, Search, Searcher, UNREACHED};

/// Answers questions about one grid under one set of rules. Make it with [`Grid::search`].
///
/// It prepares the map when first asked, and reuses that and its kernels' memory for every later question.
pub struct GridSearch {
    pub(super) board: Arc<Board>,
    rules: Rules,
    pub(super) plan: Plan,
    pub(super) limits: Limits,
    pub(super) cpu: Cpu,
    pub(super) kernels: Kernels,
    pub(super) kernel: &'static str,
    /// The current question's sources with their starting costs, and its goals, both in order.
    pub(super) sources: Vec<(u32, Cost)>,
    pub(super) goals: Vec<u32>,
    pub(super) tight: TightMemory,
    /// The field behind layers, kept for the next.
    spare: Vec<i32>,
}

impl Grid {
    /// A searcher for this grid, or the reason why the rules do not combine.
    pub fn search(&self, rules: Rules) -> Result<GridSearch> {
        let plan = rules.plan(self)?;
        Ok(GridSearch::new(Arc::new(Board::new(self.clone(), &plan)), rules, plan))
    }
}

impl GridSearch {
    fn new(board: Arc<Board>, rules: Rules, plan: Plan) -> Self {
        let (limits, kernels, sources, goals, tight, spare) = Default::default();
        Self { board, rules, plan, limits, cpu: Cpu::best(), kernels, kernel: "none", sources, goals, tight, spare }
    }

    /// The grid as it was given, with the changes made since.
    pub fn grid(&self) -> &Grid {
        &self.board.given
    }

    /// The grid as it is searched: with the cells within the clearance of a wall as walls.
    pub fn searched_grid(&self) -> &Grid {
        self.board.grid()
    }

    /// The shape of its fields: (rows, columns), or (rows, columns, 4) with [`Rules::by_heading`].
    pub fn field_shape(&self) -> Vec<usize> {
        self.shape(&self.plan).dimensions()
    }

    /// Changes the rules. What has been prepared is kept wherever it still holds.
    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        let plan = rules.plan(self.grid())?;
        if !self.board.suits(&plan) {
            self.kernels.tiles.release_map();
            self.board = Arc::new(Board::new(self.grid().clone(), &plan));
        }
        (self.rules, self.plan) = (rules, plan);
        Ok(())
    }

    /// Makes a cell wall or floor for later questions. Nothing is rebuilt. The grid that this searcher was made from,
    /// and its forks, keep their cells.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        self.kernels.tiles.release_map();
        Arc::make_mut(&mut self.board).set_wall(cell, wall)
    }

    /// Sets the entry cost of a cell for later questions, as [`set_wall`](Self::set_wall) does.
    pub fn set_cost(&mut self, cell: Cell, cost: Cost) -> Result<()> {
        // Refuse a cost that the rules do not allow before anything has changed.
        self.rules.plan(&Grid::new(1, 1)?.with_costs(vec![cost])?)?;
        self.kernels.tiles.release_map();
        Arc::make_mut(&mut self.board).set_cost(cell, cost)?;
        self.set_rules(self.rules)
    }

    /// Fails, as a question would, if `cell` cannot be a source.
    pub fn check_source(&self, cell: Cell) -> Result<()> {
        self.board.endpoint(cell, "the source", false).map(drop)
    }

    /// Fails, as a question would, if `cell` cannot be a goal.
    pub fn check_goal(&self, cell: Cell) -> Result<()> {
        self.goal_index(cell).map(drop)
    }

    pub(super) fn goal_index(&self, cell: Cell) -> Result<u32> {
        self.board.endpoint(cell, "the goal", self.plan.breaks != Breaks::Never)
    }

    /// The field from sources that each have a starting cost.
    pub fn distances_from(&mut self, from: &[(Cell, Cost)]) -> Result<Field> {
        let shape = self.shape(&self.plan);
        self.limits.afford(shape.len() * size_of::<i32>())?;
        let mut costs = vec![0; shape.len()];
        self.fill(from, &mut costs)?;
        Ok(Field { shape, costs })
    }

    /// As [`distances_from`](Self::distances_from), into an array of [`field_shape`](Self::field_shape) that the
    /// caller keeps.
    pub fn fill(&mut self, from: &[(Cell, Cost)], out: &mut [i32]) -> Result<()> {
        let (plan, len) = (self.plan, self.shape(&self.plan).len());
        if out.len() != len {
            invalid!("the array for this field needs {len} entries, not {}", out.len());
        }
        self.field(&plan, from.iter().copied(), out)
    }

    pub(super) fn shape(&self, plan: &Plan) -> Shape {
        Shape { rows: self.grid().rows(), cols: self.grid().cols(), depth: plan.depth() }
    }

    /// Checks the places that a search starts from. For a reverse field they are goals.
    pub(super) fn set_sources(&mut self, from: impl Iterator<Item = (Cell, Cost)>, are_goals: bool) -> Result<()> {
        self.sources.clear();
        for (cell, start) in from {
            if start > MAX_COST {
                return Err(Error::COST);
            }
            let index = if are_goals { self.goal_index(cell) } else { self.board.endpoint(cell, "the source", false) };
            self.sources.push((index?, start));
        }
        self.sources.sort_unstable();
        self.sources.dedup_by_key(|source| source.0);
        Ok(())
    }

    fn field(&mut self, plan: &Plan, from: impl Iterator<Item = (Cell, Cost)>, out: &mut [i32]) -> Result<()> {
        self.set_sources(from, plan.reverse)?;
        self.field_with_walls(plan, out)?;
        if plan.reverse && plan.breaks != Breaks::Never {
            let cells = out.chunks_mut(plan.depth()).zip(self.board.grid().walls());
            cells.filter(|(_, wall)| **wall).for_each(|(entries, _)| entries.fill(UNREACHED));
        }
        Ok(())
    }

    /// The field from `self.sources`. In reverse, walls that can be entered have costs too.
    pub(super) fn field_with_walls(&mut self, plan: &Plan, out: &mut [i32]) -> Result<()> {
        let limits = self.limits.beside(size_of_val(out));
        let setting = Setting { board: &self.board, plan, cpu: self.cpu, limits: &limits };
        if let Some((kernel, _)) = self.kernels.run(setting, &self.sources, Want::Field(out))? {
            self.kernel = kernel.name();
            return Ok(());
        }
        out.fill(UNREACHED);
        let depth = plan.depth();
        self.each_state(plan, limits, |state, cost| {
            let headings = match usize::from(state.heading) {
                _ if depth == 1 => 0..1,
                // A source with no heading stands for all four. In reverse, no entry stands for it.
                _ if state.heading == NO_HEADING => 0..if plan.reverse { 0 } else { 4 },
                heading => heading..heading + 1,
            };
            let entries = &mut out[state.cell as usize * depth..][headings];
            entries.iter_mut().filter(|entry| **entry == UNREACHED).for_each(|entry| *entry = cost as i32);
            Ok(())
        })
    }

    /// Runs the generic search from `self.sources`.
    fn each_state(&mut self, plan: &Plan, limits: Limits, visit: impl FnMut(&State, Cost) -> Result<()>) -> Result<()> {
        let (space, mut starts) = (GridSpace::new(&self.board, plan, plan.reverse), Vec::new());
        for &(cell, start) in &self.sources {
            if plan.reverse {
                starts.extend(space.goal_states(cell).map(|state| (state, start)));
            } else {
                starts.push((space.source(cell), start));
            }
        }
        let mut search = Search::new(space).with_limits(limits);
        search.each_state(starts, visit).map(|()| self.kernel = search.kernel())
    }

    /// Whether the bound keeps a search to so few cells that a field of the whole map would cost more.
    fn stays_near(&self, sources: usize) -> bool {
        const GENERIC_COST: f64 = 50.0;
        let moves = f64::from(self.limits.within) / self.plan.move_range(self.grid()).0 as f64;
        (2.0 * moves + 1.0).powi(2) * sources as f64 * GENERIC_COST < self.grid().walls().len() as f64
    }

    /// Hands `read` the cost of each cell, the least over its headings.
    fn read_cells<R>(&mut self, from: &[Cell], read: impl FnOnce(&[i32], &Grid) -> Result<R>) -> Result<R> {
        let (plan, cells) = (Plan { by_heading: false, ..self.plan }, self.grid().walls().len());
        self.limits.afford(cells * size_of::<i32>())?;
        let mut field = std::mem::take(&mut self.spare);
        field.resize(cells, 0);
        let done = self.field(&plan, from.iter().map(|&cell| (cell, 0)), &mut field);
        self.spare = field;
        done.and_then(|()| read(&self.spare, self.grid()))
    }
}

impl Sealed for GridSearch {}

impl Searcher for GridSearch {
    type Place = Cell;
    type Distances = Field;

    limits_field!();

    fn fork(&self) -> Self {
        Self::new(Arc::clone(&self.board), self.rules, self.plan).with_limits(self.limits.clone())
    }

    fn kernel(&self) -> &'static str {
        self.kernel
    }

    fn cost(&mut self, from: &[Cell], to: &[Cell]) -> Result<Option<Cost>> {
        self.find_cost(from, to)
    }

    fn distances(&mut self, from: &[Cell]) -> Result<Field> {
        self.distances_from(&from.iter().map(|&cell| (cell, 0)).collect::<Vec<_>>())
    }

    fn layers(&mut self, from: &[Cell]) -> Result<Layers> {
        let counted: Vec<Cell> = from.iter().copied().filter(|&cell| self.searched_grid().is_floor(cell)).collect();
        if !self.stays_near(from.len()) {
            return self.read_cells(from, |field, _| Layers::of_field(field, &counted));
        }
        let (plan, board) = (self.plan, Arc::clone(&self.board));
        let (mut layers, mut seen) = (Layers::of_field(&[], &counted)?, foldhash::HashSet::default());
        self.set_sources(from.iter().map(|&cell| (cell, 0)), plan.reverse)?;
        self.each_state(&plan, self.limits.clone(), |state, cost| {
            let counts = !(plan.reverse && board.grid().walls()[state.cell as usize]) && seen.insert(state.cell);
            if counts { layers.add(cost, 1) } else { Ok(()) }
        })?;
        Ok(layers)
    }

    fn at(&mut self, from: &[Cell], at: At) -> Result<Layer<Cell>> {
        up_to(self, at, |search| {
            search.read_cells(from, |field, grid| Ok(Layer::of_field(field, at, |index| grid.cell(index))))
        })
    }
}
