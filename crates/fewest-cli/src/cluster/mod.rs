//! `--hosts` and `--process`: the layers of a puzzle, on several machines.

mod hosts;
pub mod layers;
