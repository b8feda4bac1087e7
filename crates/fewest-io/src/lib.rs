//! Reads the files that people have into worlds for [`fewest`].
//!
//! ```
//! use fewest::grid::Rules;
//! use fewest::prelude::*;
//! use fewest_io::read::{GridOptions, Input, read_grid};
//!
//! let maze = read_grid(Input::from_bytes("maze.txt", "S#F\r\n...\r\n"), &GridOptions::default())?;
//! let cost = maze.grid.search(Rules::new())?.cost(&maze.sources, &maze.goals)?;
//! assert_eq!(cost, Some(4));
//! # Ok::<(), fewest_io::Error>(())
//! ```
//!
//! [`read`], [`Error`] and [`default_memory_limit`] are the interface. The hidden modules are shared by the command,
//! the playground and the Python module, and change with them.

// A build that leaves a feature out does not use all that the feature shares with the rest.
#![cfg_attr(not(feature = "default"), allow(unused))]

mod error;
mod features;
#[doc(hidden)]
pub mod forms;
mod memory;
#[doc(hidden)]
mod message;
pub mod read;
#[doc(hidden)]
pub mod request;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod thin_walls;
#[doc(hidden)]
pub mod wording;
#[doc(hidden)]
pub mod write;

pub use error::{Error, ErrorKind, Result};
pub use memory::default_memory_limit;
#[doc(hidden)]
pub use memory::{memory_ceiling, within_reach};
#[doc(hidden)]
pub use message::{Message, Notes, Setting};
