//! Readers: a file for each format, over one text decoder.

mod column_names;
mod feed;
mod graph;
mod grid;
mod input;
pub(crate) mod number;
#[doc(hidden)]
pub mod pairs;
mod permutation;
#[doc(hidden)]
pub mod scenario;
mod stream;
pub(crate) mod text;
mod words;

pub use feed::{Date, Feed, FeedFormat, FeedOptions, RouteInfo, StopInfo, read_feed};
pub use graph::{GraphFile, GraphFormat, GraphOptions, read_graph};
#[doc(hidden)]
pub use grid::read_judge_mazes;
pub use grid::{Frame, GridFile, GridFormat, GridOptions, read_grid};
pub use input::Input;
pub use permutation::{PermutationFile, read_permutation};
#[doc(hidden)]
pub use text::Text;
pub use words::{WordsFile, WordsFormat, WordsOptions, read_words, system_dictionary};

use crate::{Message, Notes, Setting};

/// How a file was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// One line, such as "a text maze of 10 rows and 14 columns".
    pub summary: String,
    /// Each guess that could change an answer.
    pub notes: Vec<String>,
    messages: Notes,
}

#[doc(hidden)]
impl Reading {
    pub fn new(summary: String, notes: Notes) -> Self {
        Self { summary, notes: notes.spelt(Setting::flag), messages: notes }
    }

    pub fn add_notes(&mut self, notes: impl IntoIterator<Item: Into<Message>>) {
        self.messages.extend(notes);
        self.notes = self.messages.spelt(Setting::flag);
    }

    /// The notes, for a front end that has its own names for settings.
    pub fn messages(&self) -> &Notes {
        &self.messages
    }
}
