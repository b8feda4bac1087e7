//! Mazes, game maps and robot maps.
//!
//! ```
//! use fewest::grid::{Grid, Heading, Rules, Turns};
//! use fewest::prelude::*;
//!
//! let grid = Grid::from_rows(&["...", "...", "#.."], '#')?;
//! let mut search = grid.search(Rules::new().facing(Heading::North).turns(Turns::RIGHT))?;
//!
//! // The goal is just to the left, and it takes three right turns to face it.
//! let path = search.path(&[(1, 1)], &[(1, 0)])?.expect("there is room to go round");
//! assert_eq!(path.actions, ["N", "E", "S", "W", "W"]);
//! assert_eq!(search.distances(&[(1, 1)])?.get((1, 0)), Some(5));
//! # Ok::<(), fewest::Error>(())
//! ```

mod board;
mod clearance;
mod compass;
mod corridor;
mod descent;
mod detour;
mod field;
mod flow;
mod kernels;
mod map;
mod plan;
mod routes;
mod rules;
mod search;
mod space;
mod strips;
#[cfg(test)]
mod tests;
mod tile;

pub use compass::{Heading, Move};
pub use field::{Directions, Field};
pub use map::{Cell, Grid, MAX_CELLS};
pub use rules::{Clash, Minimize, Moves, Rule, Rules, Turns};
pub use search::GridSearch;
