//! A graph that was read, and its vertices by the names that users type.

use fewest::graph::{Graph, Vertex};
use foldhash::HashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::read::reading::Reading;
use crate::wording::{did_you_mean, excerpt};
use crate::{Error, Result};

/// A graph, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph. Its vertices are in order of first appearance, or of number where the format numbers them.
    pub graph: Graph,
    /// How the file was read.
    pub reading: Reading,
    /// Other names that vertices go by: a label beside an id, or a name's composed form in Unicode.
    #[doc(hidden)]
    pub aliases: HashMap<String, Vertex>,
}

impl GraphFile {
    pub(super) fn new(graph: Graph, reading: Reading, aliases: Vec<(String, Vertex)>, is_ascii: bool) -> Self {
        let mut file = Self { graph, reading, aliases: aliases.into_iter().collect() };
        let mut twins = None;
        for vertex in file.graph.vertices().take_while(|_| !is_ascii) {
            let name = file.graph.name(vertex);
            if !name.is_ascii() && !is_nfc(&name) {
                let composed: String = name.nfc().collect();
                let twin = file.graph.vertex(&composed).or(file.aliases.insert(composed, vertex));
                twins = twins.or_else(|| twin.map(|_| excerpt(&name)));
            }
        }
        let is_noted = file.reading.notes.iter().any(|note| note.contains("spelt differently in Unicode"));
        let twins = twins.filter(|_| !is_noted);
        file.reading.add_notes(twins.map(|name| format!("{name} has two spellings in Unicode, so it is two places")));
        file
    }

    /// The vertex with this name, or an error that offers the nearest names.
    pub fn vertex(&self, name: &str) -> Result<Vertex> {
        let find = |name: &str| self.graph.vertex(name).or_else(|| self.aliases.get(name).copied());
        let found = find(name).or_else(|| find(name.trim())).or_else(|| find(&name.trim().nfc().collect::<String>()));
        found.ok_or_else(|| self.no_vertex(name))
    }

    fn no_vertex(&self, name: &str) -> Error {
        // Comparing a name costs far more than reading it, so a huge graph offers names from a part of itself.
        const COMPARED: usize = 200_000;
        let alike =
            |candidate: &str| candidate.get(..1).zip(name.get(..1)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
        let names = self.graph.vertices().map(|vertex| self.graph.name(vertex));
        let names: Vec<_> = names
            .filter(|candidate| self.graph.vertices().len() <= COMPARED || alike(candidate))
            .take(COMPARED)
            .collect();
        let first: Vec<String> =
            self.graph.vertices().take(3).map(|vertex| excerpt(&self.graph.name(vertex))).collect();
        let help = did_you_mean(name, names.iter().map(|name| &**name));
        Error::bad(format!("there is no vertex {}", excerpt(name)))
            .help(help.unwrap_or_else(|| format!("the first vertices are {}", first.join(", "))))
    }
}
