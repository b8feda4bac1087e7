//! The questions, written once as macros that add methods to each world's class.

use fewest::{Action, Cost, Path, Searcher};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::options::Options;
use crate::signals::{Gil, interruptibly};

pub type Place<W> = <<W as World>::Search as Searcher>::Place;
pub type Object<'py> = Bound<'py, PyAny>;
/// A cost, places and actions.
pub type PathParts<'py> = (Cost, Vec<Object<'py>>, Vec<Object<'py>>);

pub trait World: Sync + Sized {
    type Search: Searcher;

    fn place(&self, object: &Object) -> PyResult<Place<Self>>;

    fn name<'py>(&self, py: Python<'py>, place: &Place<Self>) -> PyResult<Object<'py>>;

    fn lend<R>(&self, work: impl FnOnce(&mut Self::Search) -> R) -> R;

    /// Runs `work` on a searcher that has these options.
    fn ask<R: Send>(
        &self,
        py: Python,
        gil: Gil,
        options: Options,
        work: impl FnOnce(&mut Self::Search) -> fewest::Result<R> + Send,
    ) -> PyResult<R> {
        self.ask_within(py, gil, options.limits()?, work)
    }

    fn ask_within<R: Send>(
        &self,
        py: Python,
        gil: Gil,
        limits: fewest::Limits,
        work: impl FnOnce(&mut Self::Search) -> fewest::Result<R> + Send,
    ) -> PyResult<R> {
        interruptibly(py, gil, limits, |limits| {
            self.lend(|search| {
                search.set_limits(limits);
                work(search)
            })
        })
    }

    fn places(&self, objects: &[Object]) -> PyResult<Vec<Place<Self>>> {
        objects.iter().map(|object| self.place(object)).collect()
    }

    fn names<'py>(&self, py: Python<'py>, places: &[Place<Self>]) -> PyResult<Vec<Object<'py>>> {
        places.iter().map(|place| self.name(py, place)).collect()
    }

    fn path_parts<'py>(&self, py: Python<'py>, path: &Path<Place<Self>>) -> PyResult<PathParts<'py>> {
        Ok((path.cost, self.names(py, &path.places)?, action_names(py, &path.actions)))
    }
}

/// Paths run straight for long, so most moves can share the string of the one before.
pub fn action_names<'py>(py: Python<'py>, actions: &[Action]) -> Vec<Object<'py>> {
    let runs = actions.chunk_by(|one, next| one == next);
    runs.flat_map(|run| std::iter::repeat_n(PyString::new(py, &run[0]).into_any(), run.len())).collect()
}

/// Borrows a C-ordered array to write to.
pub fn writable<'py, T: Element>(out: &Bound<'py, PyArrayDyn<T>>) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    out.try_readwrite().map_err(|_| PyValueError::new_err("out is read-only, or another search is writing to it"))
}

type NextPath = dyn for<'py> FnMut(Python<'py>) -> PyResult<Option<PathParts<'py>>> + Send + Sync;

/// Shortest paths, each built when it is asked for.
#[pyclass(module = "fewest._native")]
pub struct Paths(pub Box<NextPath>);

#[pymethods]
impl Paths {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<PathParts<'py>>> {
        (self.0)(py)
    }
}

/// What the macros' methods use.
pub mod prelude {
    pub use fewest::prelude::*;
    pub use fewest::{At, BigUint, Cost, UNREACHED};
    pub use numpy::{PyArray1, PyArrayDyn};
    pub use pyo3::exceptions::PyValueError;
    pub use pyo3::prelude::*;

    pub use super::{Object, PathParts, Paths, World, writable};
    pub(crate) use super::{array_questions, cost_questions, path_questions, state_questions};
    pub use crate::errors::Raise;
    pub use crate::options::Options;
    pub use crate::signals::Gil;
}

/// The questions of every world.
macro_rules! cost_questions {
    ($class:ty) => {
        #[pymethods]
        impl $class {
            fn cost(
                &self,
                py: Python,
                sources: Vec<Object>,
                goals: Vec<Object>,
                options: Options,
            ) -> PyResult<Option<Cost>> {
                let (from, to) = (self.places(&sources)?, self.places(&goals)?);
                self.ask(py, Gil::Released, options, |search| search.cost(&from, &to))
            }

            /// The size of each layer, and how many of the places are sources.
            fn layers(
                &self,
                py: Python,
                sources: Vec<Object>,
                each: bool,
                options: Options,
            ) -> PyResult<(Vec<u64>, u64)> {
                let from = self.places(&sources)?;
                let layers = if each {
                    self.ask(py, Gil::ReleasedForBatch, options, |search| search.layers_each(&from))
                } else {
                    self.ask(py, Gil::Released, options, |search| search.layers(&from))
                }?;
                Ok((layers.sizes().to_vec(), layers.sources()))
            }

            fn at<'py>(
                &self,
                py: Python<'py>,
                sources: Vec<Object>,
                cost: Option<Cost>,
                options: Options,
            ) -> PyResult<(Cost, Vec<Object<'py>>)> {
                let (from, at) = (self.places(&sources)?, cost.map_or(At::Farthest, At::Cost));
                let layer = self.ask(py, Gil::Released, options, |search| search.at(&from, at))?;
                Ok((layer.cost, self.names(py, &layer.places)?))
            }

            fn pairs<'py>(
                &self,
                py: Python<'py>,
                sources: Vec<Object>,
                goals: Vec<Object>,
                options: Options,
            ) -> PyResult<Bound<'py, PyArray1<i32>>> {
                let pairs: Vec<_> = self.places(&sources)?.into_iter().zip(self.places(&goals)?).collect();
                let costs = self.ask(py, Gil::ReleasedForBatch, options, |search| search.pairs(&pairs))?;
                Ok(PyArray1::from_iter(py, costs.into_iter().map(|cost| cost.map_or(UNREACHED, |cost| cost as i32))))
            }
        }
    };
}

/// The questions of a world whose searcher is a `PathFinder`.
macro_rules! path_questions {
    ($class:ty) => {
        #[pymethods]
        impl $class {
            fn path<'py>(
                &self,
                py: Python<'py>,
                sources: Vec<Object>,
                goals: Vec<Object>,
                options: Options,
            ) -> PyResult<Option<PathParts<'py>>> {
                let (from, to) = (self.places(&sources)?, self.places(&goals)?);
                let path = self.ask(py, Gil::Released, options, |search| search.path(&from, &to))?;
                path.map(|path| self.path_parts(py, &path)).transpose()
            }

            fn count(
                &self,
                py: Python,
                sources: Vec<Object>,
                goals: Vec<Object>,
                options: Options,
            ) -> PyResult<(Option<Cost>, BigUint, usize)> {
                let (from, to) = (self.places(&sources)?, self.places(&goals)?);
                let count = self.ask(py, Gil::Released, options, |search| search.count(&from, &to))?;
                Ok((count.cost, count.count, count.on_paths))
            }

            fn paths(
                this: Py<Self>,
                py: Python,
                sources: Vec<Object>,
                goals: Vec<Object>,
                options: Options,
            ) -> PyResult<Paths> {
                let (from, to) = (this.get().places(&sources)?, this.get().places(&goals)?);
                let mut paths = this.get().ask(py, Gil::Released, options, |search| search.paths(&from, &to))?;
                Ok(Paths(Box::new(move |py| paths.next().map(|path| this.get().path_parts(py, &path)).transpose())))
            }
        }
    };
}

/// The questions of a world whose distances are an array.
macro_rules! array_questions {
    ($class:ty) => {
        #[pymethods]
        impl $class {
            /// Writes the distances from each source to its row of `out`.
            fn table(&self, sources: Vec<Object>, out: &Bound<PyArrayDyn<i32>>, options: Options) -> PyResult<()> {
                let (from, mut array) = (self.places(&sources)?, writable(out)?);
                let mut rest = array.as_slice_mut()?;
                self.ask(out.py(), Gil::ReleasedForBatch, options, |search| {
                    search.table(&from, |distances| {
                        let costs: &[i32] = distances.as_ref();
                        let too_small = || fewest::Error::Invalid("out is too small".into());
                        rest.split_off_mut(..costs.len()).ok_or_else(too_small).map(|row| row.copy_from_slice(costs))
                    })
                })
            }
        }
    };
}

/// The questions of a world whose distances list the states that were reached.
macro_rules! state_questions {
    ($class:ty) => {
        #[pymethods]
        impl $class {
            fn reached<'py>(
                &self,
                py: Python<'py>,
                sources: Vec<Object>,
                options: Options,
            ) -> PyResult<Vec<(Object<'py>, Cost)>> {
                let from = self.places(&sources)?;
                let reached = self.ask(py, Gil::Released, options, |search| search.distances(&from))?;
                reached
                    .iter()
                    .map(|(state, cost)| py.check_signals().and_then(|()| Ok((self.name(py, state)?, *cost))))
                    .collect()
            }
        }
    };
}

pub(crate) use {array_questions, cost_questions, path_questions, state_questions};
