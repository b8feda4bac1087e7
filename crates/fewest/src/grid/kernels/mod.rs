//! The accelerators. Each says which plans it `accepts`, and does nothing but settle costs.

mod board;
mod choice;
mod corridor;
mod detour;
mod exits;
mod setting;
mod shelf;
mod strips;
mod tile;

pub use board::Board;
pub use choice::{Kernel, Kernels};
pub use setting::{Detail, Setting, Want};
