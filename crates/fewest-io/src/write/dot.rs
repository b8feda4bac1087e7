//! The graph of all shortest paths, for Graphviz.

use std::io::{self, Write};

use crate::wording::printable;

/// Writes each place once, and then each move as a pair of indexes into `places`.
pub fn write(
    out: &mut dyn Write,
    places: &[String],
    moves: impl IntoIterator<Item = (usize, usize)>,
) -> io::Result<()> {
    writeln!(out, "digraph shortest_paths {{\n  rankdir=LR;\n  node [shape=box, style=rounded];")?;
    for (index, name) in places.iter().enumerate() {
        // In a label, a backslash starts an escape and an ampersand an entity.
        let label = printable(name).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        writeln!(out, "  n{index} [label=\"{label}\"];")?;
    }
    moves.into_iter().try_for_each(|(from, to)| writeln!(out, "  n{from} -> n{to};"))?;
    writeln!(out, "}}")
}
