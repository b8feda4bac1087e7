//! What a reader says of its work.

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
