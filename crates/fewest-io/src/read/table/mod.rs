//! Text in rows and columns. A [`Sample`] of the top tells the layout, and a [`Splitter`] then cuts every row by it.

mod brackets;
mod header;
mod rows;
mod sample;

pub(crate) use rows::{Row, Splitter, is_marked};
pub(crate) use sample::{Sample, SampleRow, is_number, is_number_of};
