//! What the comments at the top of an edge list say about it.

use fewest::graph::Edges;

use super::dialect::Direction;
use crate::read::text::{Lines, is_comment};

/// The comments at the top, in lower case.
pub(super) struct Preamble(Vec<String>);

impl Preamble {
    pub fn new(lines: Lines) -> Self {
        let is_konect = |text: &str| ["%sym ", "%asym ", "%bip "].iter().any(|start| text.starts_with(start));
        let comments = lines.take(50).filter(|line| is_comment(line.text) || is_konect(line.text));
        Self(comments.map(|line| line.text.trim().to_lowercase()).collect())
    }

    /// The word that a KONECT file starts with, before the kind of its weights.
    pub fn konect(&self) -> Option<&str> {
        let mut words = self.0.first()?.strip_prefix('%')?.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        words.next().filter(|word| matches!(*word, "sym" | "asym" | "bip") && words.count() <= 2)
    }

    pub fn direction(&self) -> Option<Direction> {
        Some(Direction::All(if self.konect()? == "asym" { Edges::Directed } else { Edges::Undirected }))
    }

    pub fn has_word(&self, wanted: &str) -> bool {
        self.0.iter().any(|comment| comment.split(|c: char| !c.is_alphabetic()).any(|word| word == wanted))
    }

    pub fn promised_edges(&self) -> Option<u64> {
        let first_number = |text: &str| text.split_whitespace().next()?.parse().ok();
        match self.konect() {
            Some(_) => first_number(self.0.get(1)?.strip_prefix('%')?),
            None => self.0.iter().find_map(|comment| first_number(comment.split_once("edges:")?.1)),
        }
    }
}
