//! The judges' matrices, checked.

use crate::Result;
use crate::grid::{Cell, Grid};
use crate::search::error::invalid;

/// Rows of equal length, with at least one cell, that hold only the values allowed.
pub(super) struct Matrix<'a, T>(&'a [Vec<T>]);

impl<'a, T: Copy + PartialEq + std::fmt::Debug> Matrix<'a, T> {
    /// `None` if the matrix has no cells. `name` is the argument's name, for messages.
    pub fn new(name: &str, rows: &'a [Vec<T>], allowed: &[T]) -> Result<Option<Self>> {
        let cols = rows.first().map_or(0, Vec::len);
        for (row, values) in rows.iter().enumerate() {
            if values.len() != cols {
                invalid!("`{name}` is ragged: row {row} has {} values, but row 0 has {cols}", values.len());
            }
            if let Some(col) = values.iter().position(|value| !allowed.contains(value)) {
                invalid!("`{name}` has {:?} at row {row}, column {col}; it may hold only {allowed:?}", values[col]);
            }
        }
        Ok((cols > 0).then_some(Self(rows)))
    }

    /// As [`Self::new`], for a problem that has no answer without cells.
    pub fn filled(name: &str, rows: &'a [Vec<T>], allowed: &[T]) -> Result<Self> {
        match Self::new(name, rows, allowed)? {
            Some(matrix) => Ok(matrix),
            None => invalid!("`{name}` is empty; it needs at least one cell"),
        }
    }

    pub fn grid(&self, is_wall: impl Fn(T) -> bool) -> Result<Grid> {
        Grid::from_walls(self.0.len(), self.0[0].len(), self.0.iter().flatten().map(|&value| is_wall(value)).collect())
    }

    pub fn cells(&self, wanted: T) -> Vec<Cell> {
        let in_row = |(row, values): (usize, &'a Vec<T>)| {
            (0..values.len()).filter(move |&col| values[col] == wanted).map(move |col| (row, col))
        };
        self.0.iter().enumerate().flat_map(in_row).collect()
    }

    pub fn far_corner(&self) -> Cell {
        (self.0.len() - 1, self.0[0].len() - 1)
    }

    /// A matrix of the same size, from each cell and its value.
    pub fn map<U>(&self, entry: impl Fn(Cell, T) -> U) -> Vec<Vec<U>> {
        let row = |(row, values): (usize, &Vec<T>)| {
            values.iter().enumerate().map(|(col, &value)| entry((row, col), value)).collect()
        };
        self.0.iter().enumerate().map(row).collect()
    }
}
