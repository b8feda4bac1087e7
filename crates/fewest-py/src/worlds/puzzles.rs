//! Puzzles and word ladders. Places are the text that the command takes.

use std::path::PathBuf;

use fewest::Search;
use fewest::puzzle::{self, Puzzle};
use fewest_io::read::{Input, read_permutation, read_words};
use pyo3::IntoPyObjectExt;

use crate::questions::prelude::*;
use crate::values::notes;

macro_rules! puzzles {
    ($($class:ident),*) => {$(
        #[pyclass(frozen, module = "fewest._native")]
        pub struct $class(Search<puzzle::$class>);

        impl World for $class {
            type Search = Search<puzzle::$class>;

            fn place(&self, object: &Object) -> PyResult<crate::questions::Place<Self>> {
                self.0.space().parse(&object.extract::<String>()?).raise()
            }

            fn name<'py>(&self, py: Python<'py>, state: &crate::questions::Place<Self>) -> PyResult<Object<'py>> {
                self.0.space().name(state).into_bound_py_any(py)
            }

            /// A search may take gigabytes, so none is kept.
            fn lend<R>(&self, work: impl FnOnce(&mut Self::Search) -> R) -> R {
                work(&mut self.0.fork())
            }
        }

        cost_questions!($class);
        path_questions!($class);
        state_questions!($class);
    )*};
}
puzzles!(Lock, Multiply, Pancake, Permutation, Slide, Words);

#[pymethods]
impl Lock {
    #[new]
    fn new(wheels: u16, dead: Vec<String>) -> PyResult<Self> {
        puzzle::Lock::new(wheels.into(), &dead).map(Search::new).map(Self).raise()
    }
}

#[pymethods]
impl Multiply {
    #[new]
    fn new(factors: Vec<u64>, modulus: u64) -> PyResult<Self> {
        puzzle::Multiply::new(&factors, modulus).map(Search::new).map(Self).raise()
    }
}

#[pymethods]
impl Pancake {
    #[new]
    fn new(size: usize) -> PyResult<Self> {
        puzzle::Pancake::new(size).map(Search::new).map(Self).raise()
    }
}

#[pymethods]
impl Slide {
    #[new]
    fn new(rows: usize, cols: usize) -> PyResult<Self> {
        puzzle::Slide::new(rows, cols).map(Search::new).map(Self).raise()
    }
}

impl Permutation {
    fn of(puzzle: puzzle::Permutation, inverses: bool) -> Self {
        Self(Search::new(if inverses { puzzle.with_inverses() } else { puzzle }))
    }
}

#[pymethods]
impl Permutation {
    #[new]
    fn new(solved: Vec<String>, moves: Vec<(String, Vec<usize>)>, inverses: bool) -> PyResult<Self> {
        Ok(Self::of(puzzle::Permutation::new(&solved, moves).raise()?, inverses))
    }

    #[staticmethod]
    fn read(path: PathBuf, inverses: bool) -> PyResult<Self> {
        Ok(Self::of(Input::open(path).and_then(read_permutation).raise()?.puzzle, inverses))
    }

    fn solved(&self) -> String {
        self.0.space().name(&self.0.space().solved())
    }
}

#[pymethods]
impl Words {
    #[new]
    fn new(words: Vec<String>) -> Self {
        Self(Search::new(puzzle::Words::new(words)))
    }

    /// The words, and the notes on their file.
    #[staticmethod]
    fn read(py: Python, path: Option<PathBuf>) -> PyResult<(Self, Vec<String>)> {
        let read =
            || read_words(Input::open(path.map_or_else(fewest_io::read::system_dictionary, Ok)?)?, &Default::default());
        let file = py.detach(read).raise()?;
        Ok((Self(Search::new(file.words)), notes(&file.reading)))
    }

    fn words(&self) -> Vec<&str> {
        self.0.space().iter().collect()
    }

    #[staticmethod]
    fn check_lengths(one: &str, other: &str) -> PyResult<()> {
        puzzle::Words::check_lengths(one, other).raise()
    }
}
