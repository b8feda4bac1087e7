//! A class for each world.

pub mod graph;
pub mod grid;
pub mod puzzles;
pub mod rides;
pub mod states;
