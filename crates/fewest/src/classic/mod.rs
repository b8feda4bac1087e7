//! Thirteen well-known problems, each in its own input and answer conventions, and each a few lines over the engine.
//!
//! `None` stands for the judges' -1. A judge's size limits are not enforced.
//!
//! ```
//! use fewest::{Limits, classic};
//!
//! let oranges = [vec![2, 1, 1], vec![1, 1, 0], vec![0, 1, 1]];
//! assert_eq!(classic::rotting_oranges(&oranges, &Limits::new())?, Some(4));
//! # Ok::<(), fewest::Error>(())
//! ```

mod grids;
mod matrix;
mod states;

pub use grids::*;
pub use states::*;
