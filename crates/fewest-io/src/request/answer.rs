//! The shapes that answers have.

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

/// A cost for each place.
pub enum Field<P> {
    Array {
        shape: Vec<usize>,
        costs: Vec<i32>,
    },
    /// Nearest first, in a world that has no list of its places.
    Reached(Vec<(P, Cost)>),
}

impl From<grid::Field> for Field<grid::Cell> {
    fn from(field: grid::Field) -> Self {
        Self::Array { shape: field.shape(), costs: field.into() }
    }
}

impl<P> From<Vec<i32>> for Field<P> {
    fn from(costs: Vec<i32>) -> Self {
        Self::Array { shape: vec![costs.len()], costs }
    }
}

impl<P> From<Vec<(P, Cost)>> for Field<P> {
    fn from(reached: Vec<(P, Cost)>) -> Self {
        Self::Reached(reached)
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
        match (self, field) {
            (Self::Each(take), field) => take(field),
            (Self::Array(rest), Field::Array { costs, .. }) => {
                let row = rest.split_off_mut(..costs.len()).ok_or_else(|| Error::bad("the array is too small"));
                row.map(|row| row.copy_from_slice(&costs))
            }
            _ => Err(Error::bad("there is nowhere to put these fields")),
        }
    }

    /// The answer to a question that has one field.
    pub(super) fn answer(mut self, field: impl Into<Field<P>>) -> Result<Answer<P>> {
        match self {
            Self::Answer => Ok(Answer::Field(field.into())),
            _ => self.send(field.into()).map(|()| Answer::Sent),
        }
    }
}
