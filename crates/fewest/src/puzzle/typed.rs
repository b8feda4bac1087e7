//! States as text.

use crate::{Result, Space};

/// A space whose states people can type and read. Search only from states that the same puzzle made.
pub trait Puzzle: Space {
    /// The state that `text` names.
    fn parse(&self, text: &str) -> Result<Self::State>;

    /// The text that [`parse`](Self::parse) reads back.
    fn name(&self, state: &Self::State) -> String;
}
