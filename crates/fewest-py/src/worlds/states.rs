//! States that a Python function makes. Each gets a number when it is first met, so the engine never hashes or
//! compares a Python object.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fewest::{Cost, Costs, MAX_COST, Search, Searcher, Space};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::engine::Engine;
use crate::errors::LimitError;
use crate::options::Options;
use crate::signals::Gil;
use crate::world::{Object, Work, World};

/// It lasts for one question.
#[pyclass(frozen, extends = Engine, module = "fewest._native")]
pub struct States(Search<Callback>);

pub struct Callback {
    moves: Py<PyAny>,
    weighted: bool,
    numbers: Py<PyDict>,
    states: Py<PyList>,
    /// Once Python has raised, no state has any moves, and so the search runs out.
    raised: Mutex<Option<PyErr>>,
}

impl Callback {
    fn raised(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn number(&self, state: &Object) -> PyResult<usize> {
        let (numbers, states) = (self.numbers.bind(state.py()), self.states.bind(state.py()));
        if let Some(number) = numbers.get_item(state)? {
            return number.extract();
        }
        let number = states.len();
        numbers.set_item(state, number).and_then(|()| states.append(state)).map(|()| number)
    }

    /// Calls Python with a state, unless it has raised already.
    fn call<R: Default>(&self, number: usize, call: impl FnOnce(&Object) -> PyResult<R>) -> R {
        if self.raised().is_some() {
            return R::default();
        }
        let called = Python::attach(|py| call(&self.states.bind(py).get_item(number)?));
        called.unwrap_or_else(|error| {
            *self.raised() = Some(error);
            R::default()
        })
    }
}

fn state_and_cost<'py>(next: &Object<'py>) -> PyResult<(Object<'py>, Cost)> {
    let refusal = || {
        PyValueError::new_err(format!(
            "with weighted=True a move is (state, cost), the cost whole and from 0; moves gave {next:?}"
        ))
    };
    let (state, cost): (Object, u64) = next.extract().map_err(|_| refusal())?;
    let fitting = Cost::try_from(cost).ok().filter(|&cost| cost <= MAX_COST);
    Ok((state, fitting.ok_or_else(|| LimitError::new_err(format!("the cost {cost} is past the limit of {MAX_COST}")))?))
}

impl Space for Callback {
    type State = usize;

    fn moves(&self, &number: &usize, mut visit: impl FnMut(usize, Cost)) {
        self.call(number, |state| {
            self.moves.bind(state.py()).call1((state,))?.try_iter()?.try_for_each(|next| {
                let (next, cost) = if self.weighted { state_and_cost(&next?)? } else { (next?, 1) };
                self.number(&next).map(|number| visit(number, cost))
            })
        });
    }

    fn costs(&self) -> Costs {
        if self.weighted { Costs::Any } else { Costs::Unit }
    }

    /// A small tuple, its number, and its entries in the dict and the list.
    fn heap_bytes(&self, _: &usize) -> usize {
        200
    }
}

impl World for Search<Callback> {
    type Search = Self;

    fn place(&self, state: &Object) -> PyResult<usize> {
        self.space().number(state)
    }

    fn name<'py>(&self, py: Python<'py>, &number: &usize) -> PyResult<Object<'py>> {
        self.space().states.bind(py).get_item(number)
    }

    fn lend<R>(&self, work: impl FnOnce(&mut Self) -> R) -> R {
        work(&mut self.fork())
    }

    fn run<R: Send>(&self, py: Python, _: Gil, options: Options, work: impl Work<Self, R>) -> PyResult<R> {
        let answer = self.run_within(py, Gil::Held, options.limits()?.threads(1), work);
        self.space().raised().take().map_or(answer, Err)
    }
}

#[pymethods]
impl States {
    #[new]
    fn new(moves: Object, weighted: bool) -> PyClassInitializer<Self> {
        let (numbers, states) = (PyDict::new(moves.py()).unbind(), PyList::empty(moves.py()).unbind());
        let search =
            Search::new(Callback { moves: moves.unbind(), weighted, numbers, states, raised: Mutex::new(None) });
        Engine::of(search.fork()).with(Self(search))
    }

    fn path_where<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<Object>,
        is_goal: Py<PyAny>,
        options: Options,
    ) -> PyResult<Option<Object<'py>>> {
        let from = self.0.places(&sources)?;
        let test = |&number: &usize| {
            self.0.space().call(number, |state| is_goal.bind(state.py()).call1((state,))?.is_truthy())
        };
        let path = self.0.run(py, Gil::Held, options, |search| Ok(search.path_where(&from, test)?))?;
        path.map(|path| World::path(&self.0, py, path)).transpose()
    }
}
