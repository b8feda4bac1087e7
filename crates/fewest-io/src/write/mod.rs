//! Writers: tables and pictures, into files that appear whole or not at all.

pub mod dot;
#[cfg(feature = "system")]
mod file;
pub mod geojson;
pub mod npy;
pub mod picture;
pub mod table;

#[cfg(feature = "system")]
pub use file::OutFile;
