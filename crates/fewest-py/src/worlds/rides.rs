//! Transit networks.

use std::path::PathBuf;

use fewest::transit::{Place, RideSearch};
use fewest_io::forms::Itinerary;
use fewest_io::read::{Feed, FeedOptions, read_feed};
use pyo3::IntoPyObjectExt;

use crate::options::DEFAULT_LIMITS;
use crate::questions::prelude::*;
use crate::values::{format_named, notes, to_python};

#[pyclass(frozen, module = "fewest._native")]
pub struct Rides(Feed);

impl World for Rides {
    type Search = RideSearch;

    /// A number is an index into the served stops, and stands for that stop alone.
    fn place(&self, object: &Object) -> PyResult<Place> {
        match object.extract::<usize>().ok().and_then(|index| self.0.search().served().get(index).copied()) {
            Some(stop) => Ok(vec![stop]),
            None => self.0.place(&object.extract::<String>()?).raise(),
        }
    }

    fn name<'py>(&self, py: Python<'py>, place: &Place) -> PyResult<Object<'py>> {
        self.0.representative(place).map(|stop| &stop.id).into_bound_py_any(py)
    }

    fn lend<R>(&self, work: impl FnOnce(&mut RideSearch) -> R) -> R {
        work(&mut self.0.search())
    }
}

cost_questions!(Rides);
array_questions!(Rides);

#[pymethods]
impl Rides {
    #[new]
    fn new(py: Python, path: PathBuf, format: Option<&str>, walk: Option<f64>, date: Option<&str>) -> PyResult<Self> {
        let mut options = FeedOptions::default();
        (options.format, options.walk) = (format_named(format)?, walk);
        options.date =
            date.map(str::parse).transpose().map_err(|error| PyValueError::new_err(format!("date: {error}")))?;
        py.detach(|| read_feed(path, &options, &DEFAULT_LIMITS)).map(Self).raise()
    }

    fn notes(&self) -> Vec<String> {
        notes(&self.0.reading)
    }

    /// The ids of the stops that trips serve.
    fn stops(&self) -> Vec<&str> {
        self.0.search().served().iter().map(|&stop| &*self.0.stops()[stop as usize].id).collect()
    }

    fn fill(&self, sources: Vec<Object>, out: &Bound<PyArrayDyn<i32>>, options: Options) -> PyResult<()> {
        let from = self.places(&sources)?;
        let costs = self.ask(out.py(), Gil::Released, options, |search| search.distances(&from))?;
        writable(out)?.as_slice_mut()?.iter_mut().zip(costs).for_each(|(entry, cost)| *entry = cost);
        Ok(())
    }

    /// The command's JSON for a trip.
    fn trip<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<Object>,
        goals: Vec<Object>,
        options: Options,
    ) -> PyResult<Object<'py>> {
        let (from, to) = (self.places(&sources)?, self.places(&goals)?);
        let trip = self.ask(py, Gil::Released, options, |search| search.trip(&from, &to))?;
        to_python(py, &Itinerary::new(&self.0, trip.as_ref()).json())
    }
}
