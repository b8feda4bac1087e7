//! Jump point search, for one pair under eight moves that cut no corner, where every cell costs the same.
//!
//! Of the many paths that tie, only those that take their diagonals first are followed, and they turn only at a wall's
//! corner: a *jump point*. So A* queues nothing else, and runs from one to the next along lines of bits (Harabor and
//! Grastien, 2011 and 2014). A prepared map adds landmarks to its bound.

mod lines;
mod search;

pub(super) use lines::Lines;
pub use search::{Jump, accepts};
