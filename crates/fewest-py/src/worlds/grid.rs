//! Grids.

use std::path::PathBuf;
use std::sync::Arc;

use fewest::grid::{Cell, GridSearch, Move, Rules};
use fewest::{Cost, Path};
use fewest_io::forms::RuleFlags;
use fewest_io::read::{Frame, GridOptions, Input, read_grid};
use fewest_io::wording::shortened;
use fewest_io::write::picture::Scene;
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList};

use crate::engine::Engine;
use crate::errors::Raise;
use crate::options::Options;
use crate::pool::Pool;
use crate::signals::Gil;
use crate::values::{encoding_named, format_named, from_keywords, json_object, notes};
use crate::world::{Object, Work, World, action_names};

#[derive(Clone)]
#[pyclass(frozen, extends = Engine, module = "fewest._native")]
pub struct Grid {
    searchers: Arc<Pool<GridSearch>>,
    frame: Option<Frame>,
}

/// A grid, its marked sources and goals, whether those are only for paths, and the notes on its file.
type GridParts = (Py<Grid>, Vec<Cell>, Vec<Cell>, bool, Vec<String>);

impl World for Grid {
    type Search = GridSearch;

    fn place(&self, object: &Object) -> PyResult<Cell> {
        object.extract::<[usize; 2]>().map(Cell::from).map_err(|_| {
            let hint = if self.frame.is_some() { ", or add world=True for metres" } else { "" };
            let quoted = shortened(format!("{object:?}"));
            PyValueError::new_err(format!("{quoted} is not a cell; write (row, col), whole numbers from 0{hint}"))
        })
    }

    fn name<'py>(&self, py: Python<'py>, cell: &Cell) -> PyResult<Object<'py>> {
        cell.into_bound_py_any(py)
    }

    fn lend<R>(&self, work: impl FnOnce(&mut GridSearch) -> R) -> R {
        self.searchers.lend(work)
    }

    fn path<'py>(&self, py: Python<'py>, path: Path<Cell>) -> PyResult<Object<'py>> {
        Route(path).into_bound_py_any(py)
    }

    fn run<R: Send>(&self, py: Python, gil: Gil, mut options: Options, work: impl Work<Self, R>) -> PyResult<R> {
        let mut keywords = options.take_rules();
        let in_metres = keywords.remove("world").map_or(Some(false), |flag| flag.as_bool());
        let in_metres = in_metres.ok_or_else(|| PyValueError::new_err("world must be True or False"))?;
        let cell_size = if in_metres { self.frame()?.resolution() } else { 1.0 };
        let has_entry_costs = self.searchers.look(|search| search.grid().costs().is_some());
        let rules = from_keywords::<RuleFlags>(keywords)?.rules(cell_size, has_entry_costs).raise()?;
        self.run_within(py, gil, options.limits()?, |search| search.set_rules(rules).map(|()| work(search))?)
    }
}

impl Grid {
    fn of(grid: &fewest::grid::Grid, frame: Option<Frame>) -> PyResult<PyClassInitializer<Self>> {
        let this = Self { searchers: Arc::new(Pool::new(grid.search(Rules::new()).raise()?)), frame };
        Ok(Engine::of(this.clone()).with(this))
    }

    fn frame(&self) -> PyResult<Frame> {
        self.frame.ok_or_else(|| PyValueError::new_err("metres need a ROS map; read the map's YAML file"))
    }

    fn grid(&self) -> fewest::grid::Grid {
        self.searchers.look(|search| search.grid().clone())
    }
}

#[pymethods]
impl Grid {
    /// A cell is a wall where `marks` is not 0, or with `marks_floor` where it is.
    #[new]
    fn new(
        marks: PyReadonlyArray2<u8>,
        marks_floor: bool,
        costs: Option<PyReadonlyArray2<Cost>>,
        frame: Option<&str>,
        thin_walls: Option<&[u8]>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (rows, cols) = marks.as_array().dim();
        let mut walls = Vec::with_capacity(fewest::grid::Grid::check_size(rows, cols).raise()?);
        let is_wall = |mark: &u8| (*mark == 0) == marks_floor;
        for row in marks.as_array().rows() {
            match row.as_slice() {
                Some(marks) => walls.extend(marks.iter().map(is_wall)),
                None => walls.extend(row.iter().map(is_wall)),
            }
        }
        let mut grid = fewest::grid::Grid::from_walls(rows, cols, walls).raise()?;
        if let Some(costs) = costs {
            grid = grid.with_costs(costs.as_array().iter().copied().collect()).raise()?;
        }
        if let Some(sides) = thin_walls {
            grid = grid.with_thin_walls(sides.into()).raise()?;
        }
        Self::of(&grid, frame.map(|json| Frame::from_json(json, &grid)).transpose().raise()?)
    }

    /// Reads `content`, or if there is none the file at `path`.
    #[staticmethod]
    fn read(
        path: PathBuf,
        content: Option<&[u8]>,
        format: Option<&str>,
        encoding: Option<&str>,
        legend: &Bound<PyDict>,
    ) -> PyResult<GridParts> {
        let mut options: GridOptions = from_keywords(json_object(legend)?)?;
        options.format = format_named(format)?;
        let encoding = encoding_named(encoding)?;
        let open = || {
            content.map_or_else(|| Input::open(&path), |bytes| Ok(Input::from_bytes(&path.to_string_lossy(), bytes)))
        };
        let file = legend.py().detach(|| read_grid(open()?.with_encoding(encoding), &options)).raise()?;
        let (grid, only_for_paths) =
            (Py::new(legend.py(), Self::of(&file.grid, file.frame)?)?, file.ends_are_only_for_paths());
        Ok((grid, file.sources, file.goals, only_for_paths, notes(&file.reading)))
    }

    #[staticmethod]
    fn moves() -> Vec<(&'static str, (isize, isize))> {
        Move::all().map(|step| (step.name(), step.offset())).collect()
    }

    fn shape(&self) -> (usize, usize) {
        self.searchers.look(|search| (search.grid().rows(), search.grid().cols()))
    }

    fn walls<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, self.grid().walls())
    }

    fn costs<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<Cost>>> {
        self.grid().costs().map(|costs| PyArray1::from_slice(py, costs))
    }

    fn thin_walls<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyBytes>> {
        self.grid().thin_walls().map(|sides| PyBytes::new(py, sides))
    }

    fn frame_json(&self) -> Option<String> {
        self.frame.as_ref().map(Frame::to_json)
    }

    fn cell_at(&self, point: [f64; 2]) -> PyResult<Cell> {
        self.frame()?.cell(point.into()).raise()
    }

    /// The centres of a path's cells, and its length.
    fn in_metres(&self, cells: Vec<Object>) -> PyResult<(Vec<(f64, f64)>, f64)> {
        let (frame, cells) = (self.frame()?, self.places(&cells)?);
        Ok((cells.iter().map(|&cell| frame.centre(cell)).collect(), frame.length(&cells)))
    }

    fn set_wall(&self, cell: &Object, wall: bool) -> PyResult<()> {
        let cell = self.place(cell)?;
        self.searchers.change(|search| search.set_wall(cell, wall)).raise()
    }

    fn set_cost(&self, cell: &Object, cost: Cost) -> PyResult<()> {
        let cell = self.place(cell)?;
        // The last question's rules may allow no costs, and they are no longer in force.
        let set = |search: &mut GridSearch| {
            search
                .set_cost(cell, cost)
                .or_else(|_| search.set_rules(Rules::new()).and_then(|()| search.set_cost(cell, cost)))
        };
        self.searchers.change(set).raise()
    }

    fn floor(&self, py: Python, options: Options) -> PyResult<Vec<Cell>> {
        self.run(py, Gil::Released, options, |search| Ok(search.searched_grid().floor().collect()))
    }

    fn directions<'py>(
        &self,
        py: Python<'py>,
        goals: Vec<Object>,
        options: Options,
    ) -> PyResult<Bound<'py, PyArrayDyn<i8>>> {
        let goals = self.places(&goals)?;
        let directions = self.run(py, Gil::Released, options, |search| Ok(search.directions(&goals)?))?;
        let shape = directions.shape();
        PyArray1::from_vec(py, directions.into()).reshape(shape)
    }

    fn png<'py>(
        &self,
        py: Python<'py>,
        ends: [Vec<Object>; 2],
        route: Vec<Object>,
        field: Option<PyReadonlyArray2<i32>>,
        caption: String,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (grid, sources, goals, route) =
            (self.grid(), self.places(&ends[0])?, self.places(&ends[1])?, self.places(&route)?);
        let outside =
            sources.iter().chain(&goals).chain(&route).any(|&cell| !grid.is_wall(cell) && !grid.is_floor(cell));
        if outside || field.as_ref().is_some_and(|field| field.shape() != [grid.rows(), grid.cols()]) {
            return Err(PyValueError::new_err("the path or the field is not of this grid"));
        }
        let field = field.as_ref().map(PyReadonlyArray2::as_slice).transpose()?;
        let scene = Scene { sources: &sources, goals: &goals, route: &route, field, caption, ..Scene::new(&grid) };
        let mut png = Vec::new();
        py.detach(|| scene.png(&mut png))?;
        Ok(PyBytes::new(py, &png))
    }
}

/// A path whose cells are not yet Python objects, which take longer to make than the search.
#[pyclass(frozen, module = "fewest._native")]
pub struct Route(Path<Cell>);

#[pymethods]
impl Route {
    fn cost_and_moves(&self) -> (Cost, usize) {
        (self.0.cost, self.0.moves())
    }

    fn places<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        // A straight step keeps its row or its column, and so can share that number with the cell before.
        let mut last = [0_usize; 2].map(|number| (number, PyInt::new(py, number)));
        let cells = self.0.places.iter().map(|&(row, col)| {
            for (kept, number) in last.iter_mut().zip([row, col]).filter(|(kept, number)| kept.0 != *number) {
                *kept = (number, PyInt::new(py, number));
            }
            (last[0].1.clone(), last[1].1.clone())
        });
        Ok(PyList::new(py, cells)?.into_any())
    }

    fn actions<'py>(&self, py: Python<'py>) -> Vec<Object<'py>> {
        action_names(py, &self.0.actions)
    }

    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, numpy::PyArray2<isize>>> {
        let cells: Vec<_> = self.0.places.iter().map(|&(row, col)| [row as isize, col as isize]).collect();
        PyArray1::from_vec(py, cells.into_flattened()).reshape([self.0.places.len(), 2])
    }
}
