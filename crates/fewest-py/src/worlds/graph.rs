//! Graphs. Places are numbers here, and Python puts names to them.

use std::path::PathBuf;

use fewest::Cost;
use fewest::graph::{Builder, Edges, GraphSearch, Vertex};
use fewest_io::forms::GraphFlags;
use fewest_io::read::{GraphFile, Input, read_graph};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine::Engine;
use crate::errors::Raise;
use crate::options::DEFAULT_LIMITS;
use crate::pool::Pool;
use crate::values::{encoding_named, format_named, from_keywords, json_object, notes};
use crate::world::{Object, World};

#[pyclass(frozen, extends = Engine, module = "fewest._native")]
pub struct Graph(fewest::graph::Graph);

impl World for Pool<GraphSearch> {
    type Search = GraphSearch;

    fn place(&self, object: &Object) -> PyResult<Vertex> {
        object.extract()
    }

    fn name<'py>(&self, py: Python<'py>, vertex: &Vertex) -> PyResult<Object<'py>> {
        vertex.into_bound_py_any(py)
    }

    fn lend<R>(&self, work: impl FnOnce(&mut GraphSearch) -> R) -> R {
        self.lend(work)
    }
}

/// The graph, the names of its vertices, their other names, and the notes on its file.
type GraphParts = (Py<Graph>, Vec<String>, Vec<(String, Vertex)>, Vec<String>);
type Numbers<'py> = Bound<'py, PyArray1<u32>>;

fn edges(directed: bool) -> Edges {
    if directed { Edges::Directed } else { Edges::Undirected }
}

fn native(graph: fewest::graph::Graph) -> PyClassInitializer<Graph> {
    Engine::of(Pool::new(graph.search())).with(Graph(graph))
}

#[pymethods]
impl Graph {
    #[new]
    fn new(
        py: Python,
        vertices: usize,
        ends: [PyReadonlyArray1<Vertex>; 2],
        costs: Option<PyReadonlyArray1<Cost>>,
        directed: bool,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (from, to, costs) = (ends[0].as_array(), ends[1].as_array(), costs.as_ref().map(|costs| costs.as_array()));
        let build = || -> fewest::Result<_> {
            let mut builder = Builder::numbered(vertices, 0)?;
            let costs = costs.iter().flatten().chain(std::iter::repeat(&1));
            from.iter().zip(&to).zip(costs).try_for_each(|((&from, &to), &cost)| builder.edge(from, to, cost))?;
            DEFAULT_LIMITS.afford(builder.peak_bytes())?;
            Ok(builder.build(edges(directed)))
        };
        py.detach(build).map(native).raise()
    }

    #[staticmethod]
    fn read(
        path: PathBuf,
        format: Option<&str>,
        encoding: Option<&str>,
        keywords: &Bound<PyDict>,
    ) -> PyResult<GraphParts> {
        let flags = GraphFlags { format: format_named(format)?, ..from_keywords(json_object(keywords)?)? };
        let encoding = encoding_named(encoding)?;
        let read = || read_graph(Input::open(path)?.with_encoding(encoding), &flags.options()?);
        let GraphFile { graph, reading, aliases, .. } = keywords.py().detach(read).raise()?;
        let names = graph.vertices().map(|vertex| graph.name(vertex).into()).collect();
        Ok((Py::new(keywords.py(), native(graph))?, names, aliases.into_iter().collect(), notes(&reading)))
    }

    /// An offer of the names that are spelt most like `wanted`.
    #[staticmethod]
    fn did_you_mean(wanted: &str, names: Vec<String>) -> Option<String> {
        fewest_io::wording::did_you_mean(wanted, names.iter().map(String::as_str))
    }

    fn directed(&self) -> bool {
        self.0.direction() == Edges::Directed
    }

    fn edge_count(&self) -> usize {
        self.0.edge_count()
    }

    /// Each edge's two ends and its cost. An undirected edge is listed once.
    fn edges<'py>(&self, py: Python<'py>) -> [Numbers<'py>; 3] {
        let all = self.0.vertices().flat_map(|from| self.0.edges_from(from).map(move |(to, cost)| (from, to, cost)));
        let (from, to, costs): (Vec<_>, Vec<_>, Vec<_>) =
            all.filter(|(from, to, _)| self.directed() || from < to).collect();
        [from, to, costs].map(|numbers| PyArray1::from_vec(py, numbers))
    }
}
