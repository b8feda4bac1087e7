//! The shapes that answers have.

use std::borrow::Cow;

use fewest::transit::Trip;
use fewest::{AllPaths, Cost, Count, Layer, Layers, Path, grid};

use crate::{Error, Result};

/// `None` is no path, and so is -1 in an array.
pub enum Answer<P> {
    Cost(Option<Cost>),
    Path(Option<Path<P>>),
    /// What rides have in place of a path.
    Trip(Option<Trip>),
    Count(Count, Option<AllPaths<P>>),
    /// Each path is built only when it is taken.
    Paths(Option<AllPaths<P>>),
    Field(Field<P>),
    Layers(Layers),
    Layer(Layer<P>),
    Costs(Vec<i32>),
    /// The fields went to the [`Sink`].
    Sent,
}

impl<P> Answer<P> {
    pub fn is_no_path(&self) -> bool {
        matches!(
            self,
            Self::Cost(None) | Self::Path(None) | Self::Trip(None) | Self::Count(_, None) | Self::Paths(None)
        )
    }
}

/// A cost for each place, with -1 where nothing arrives.
pub struct Field<P> {
    /// Rows and columns, and perhaps headings; or one length.
    pub shape: Vec<usize>,
    pub costs: Vec<i32>,
    /// Whose costs they are, nearest first, in a world that has no list of its places.
    pub places: Option<Vec<P>>,
}

impl<P> Field<P> {
    /// The least cost of each place.
    pub fn by_place(&self) -> Cow<'_, [i32]> {
        // As unsigned numbers, -1 is the greatest.
        let least = |cell: &[i32]| cell.iter().map(|&cost| cost as u32).fold(u32::MAX, u32::min) as i32;
        self.shape.get(2).map_or(Cow::Borrowed(&self.costs), |&depth| self.costs.chunks(depth).map(least).collect())
    }
}

impl From<grid::Field> for Field<grid::Cell> {
    fn from(field: grid::Field) -> Self {
        Self { shape: field.shape(), costs: field.into(), places: None }
    }
}

impl<P> From<Vec<i32>> for Field<P> {
    fn from(costs: Vec<i32>) -> Self {
        Self { shape: vec![costs.len()], costs, places: None }
    }
}

impl<P> From<Vec<(P, Cost)>> for Field<P> {
    fn from(reached: Vec<(P, Cost)>) -> Self {
        let costs: Vec<i32> = reached.iter().map(|&(_, cost)| cost as i32).collect();
        Self { places: Some(reached.into_iter().map(|(place, _)| place).collect()), ..costs.into() }
    }
}

/// Where fields go.
pub enum Sink<'a, P> {
    /// Into the answer, which has room for one.
    Answer,
    /// One after another into an array that the caller keeps.
    Array(&'a mut [i32]),
    Each(&'a mut (dyn FnMut(Field<P>) -> Result<()> + Send)),
}

impl<P> Sink<'_, P> {
    pub(super) fn send(&mut self, field: Field<P>) -> Result<()> {
        let row = match self {
            Self::Each(take) => return take(field),
            Self::Array(rest) => rest.split_off_mut(..field.costs.len()),
            Self::Answer => None,
        };
        row.map(|row| row.copy_from_slice(&field.costs)).ok_or_else(|| Error::bad("there is no room for these fields"))
    }

    /// The answer to a question that has one field.
    pub(super) fn answer(mut self, field: impl Into<Field<P>>) -> Result<Answer<P>> {
        match self {
            Self::Answer => Ok(Answer::Field(field.into())),
            _ => self.send(field.into()).map(|()| Answer::Sent),
        }
    }
}
