//! Writers: tables and pictures, into files that appear whole or not at all.

pub mod dot;
mod file;
pub mod geojson;
pub mod npy;
pub mod picture;
pub mod table;

pub use file::OutFile;
