//! The one way in which Python asks a question, of any world.

use std::sync::Arc;

use fewest::Cost;
use fewest_io::request::{Ask, Question, Request, Sink};
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::PyClass;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::options::Options;
use crate::signals::Gil;
use crate::values::from_python;
use crate::world::{Object, World};

type Out<'a> = Option<&'a mut [i32]>;
type Asker = dyn for<'py> Fn(Python<'py>, Request<Object<'py>>, Options, Out) -> PyResult<Object<'py>> + Send + Sync;

/// Any world. One that has more to offer than answers is a subclass.
#[pyclass(frozen, subclass, module = "fewest._native")]
pub struct Engine(Box<Asker>);

impl Engine {
    pub fn of(world: impl World) -> Self {
        let world = Arc::new(world);
        Self(Box::new(move |py, Request { question, from, to, initial }, options, out| {
            let request = Request { question, from: world.places(&from)?, to: world.places(&to)?, initial };
            let gil = if question.kind().is_batch { Gil::ReleasedForBatch } else { Gil::Released };
            let sink = out.map_or(Sink::Answer, Sink::Array);
            Arc::clone(&world).plain(py, world.run(py, gil, options, |search| search.ask(&request, sink))?)
        }))
    }

    pub fn with<T: PyClass<BaseType = Self>>(self, subclass: T) -> PyClassInitializer<T> {
        PyClassInitializer::from(self).add_subclass(subclass)
    }
}

#[pymethods]
impl Engine {
    /// Fields go to `out`, a C-ordered array, if there is one.
    #[pyo3(signature = (question, sources, goals, options, out=None, initial=None))]
    fn ask<'py>(
        &self,
        question: &Object<'py>,
        sources: Vec<Object<'py>>,
        goals: Vec<Object<'py>>,
        options: Options,
        out: Option<&Bound<PyArrayDyn<i32>>>,
        initial: Option<Vec<Cost>>,
    ) -> PyResult<Object<'py>> {
        let busy = |_| PyValueError::new_err("out is read-only, or another search is writing to it");
        let mut out = out.map(|out| out.try_readwrite()).transpose().map_err(busy)?;
        let (py, question) = (question.py(), from_python::<Question>(question)?);
        let request = Request { question, from: sources, to: goals, initial: initial.unwrap_or_default() };
        (self.0)(py, request, options, out.as_mut().map(|out| out.as_slice_mut()).transpose()?)
    }
}
