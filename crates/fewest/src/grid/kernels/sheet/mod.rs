//! The sheet kernel: the tile kernel's sweeps, in doubles.
//!
//! Rounding is monotone, so lowering costs by `min(cost, neighbour + step)` in any order ends where Dijkstra's search
//! does, bit for bit. Doubles are large, so the map is not cut up ahead: a visit copies a *window* of 16 x 16 cells out
//! of the field, sweeps it and copies it back. Windows overlap by one cell, so every move lies within one of them, and
//! a window is woken when another lowers the border that they share.

mod search;
mod sweep;
mod window;

pub(super) use search::{Sheet, accepts};
