//! Networks of named vertices, directed or not, with or without costs.
//!
//! ```
//! use fewest::graph::{Builder, Edges};
//! use fewest::prelude::*;
//!
//! let mut builder = Builder::new();
//! for (one, other) in [("Ada", "Bo"), ("Bo", "Cy"), ("Cy", "Di"), ("Bo", "Di")] {
//!     let ends = (builder.vertex(one)?, builder.vertex(other)?);
//!     builder.edge(ends.0, ends.1, 1)?;
//! }
//! let graph = builder.build(Edges::Undirected);
//! let [ada, di] = ["Ada", "Di"].map(|name| graph.vertex(name).expect("it was added"));
//!
//! let mut search = graph.search();
//! assert_eq!(search.cost(&[ada], &[di])?, Some(2));
//! assert_eq!(search.layers_each(&graph.vertices().collect::<Vec<_>>())?.sizes(), [4, 8, 4]);
//! # Ok::<(), fewest::Error>(())
//! ```

mod builder;
mod csr;
mod many_sources;
mod names;
mod one_pair;
mod one_source;
mod search;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use builder::Builder;
use csr::Csr;
use names::Names;
pub use search::GraphSearch;

use crate::{Backward, Cost, Costs, Numbering, Result, Space};

/// A vertex. They are numbered from 0, in the order in which they were added.
pub type Vertex = u32;

/// The most vertices in a graph.
pub const MAX_VERTICES: usize = u32::MAX as usize - 1;

/// Which way edges can be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// From the first end to the second.
    Directed,
    /// Both ways.
    Undirected,
}

/// A graph that no longer changes. It has no loops, and of parallel edges only the cheapest. Clones share it.
#[derive(Clone, Debug)]
pub struct Graph(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    names: Names,
    edges: Edges,
    costs: Costs,
    outgoing: Csr,
    /// For a directed graph, built when a search first needs it.
    incoming: OnceLock<Csr>,
}

impl Graph {
    /// A graph of `vertices` vertices, named by their numbers from 0, whose edges all cost 1.
    pub fn from_edges(vertices: usize, ends: impl IntoIterator<Item = (Vertex, Vertex)>, edges: Edges) -> Result<Self> {
        let mut builder = Builder::numbered(vertices, 0)?;
        ends.into_iter().try_for_each(|(from, to)| builder.edge(from, to, 1))?;
        Ok(builder.build(edges))
    }

    /// A searcher for this graph, with no limits.
    pub fn search(&self) -> GraphSearch {
        GraphSearch::new(self.clone())
    }

    /// Every vertex.
    pub fn vertices(&self) -> Range<Vertex> {
        0..self.0.names.len() as Vertex
    }

    /// The number of edges. An undirected edge counts once.
    pub fn edge_count(&self) -> usize {
        self.0.outgoing.targets.len() / if self.direction() == Edges::Directed { 1 } else { 2 }
    }

    /// Which way edges can be followed.
    pub fn direction(&self) -> Edges {
        self.0.edges
    }

    /// The vertex with this name.
    pub fn vertex(&self, name: &str) -> Option<Vertex> {
        self.0.names.find(name)
    }

    /// The name of a vertex.
    ///
    /// # Panics
    /// If the graph has no such vertex.
    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        self.0.names.name(vertex)
    }

    /// The vertices that one edge leads to.
    ///
    /// # Panics
    /// If the graph has no such vertex.
    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        self.0.outgoing.of(vertex)
    }

    /// As [`neighbours`](Self::neighbours), each with the cost of its edge.
    pub fn edges_from(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = (Vertex, Cost)> {
        self.0.outgoing.edges_from(vertex)
    }

    fn outgoing(&self) -> &Csr {
        &self.0.outgoing
    }

    fn incoming(&self) -> &Csr {
        match self.direction() {
            Edges::Directed => self.0.incoming.get_or_init(|| self.0.outgoing.reversed()),
            Edges::Undirected => &self.0.outgoing,
        }
    }
}

/// A graph as a space, for the questions that no kernel answers.
struct GraphSpace(Graph);

impl Space for GraphSpace {
    type State = Vertex;

    #[inline]
    fn moves(&self, &vertex: &Vertex, mut visit: impl FnMut(Vertex, Cost)) {
        self.0.edges_from(vertex).for_each(|(next, cost)| visit(next, cost));
    }

    fn moves_back(&self, &vertex: &Vertex, mut visit: impl FnMut(Vertex, Cost)) {
        self.0.incoming().edges_from(vertex).for_each(|(before, cost)| visit(before, cost));
    }

    fn costs(&self) -> Costs {
        self.0.0.costs
    }

    fn backward(&self) -> Backward {
        Backward::Listed
    }

    fn numbering(&self) -> Option<&impl Numbering<Vertex>> {
        Some(self)
    }
}

impl Numbering<Vertex> for GraphSpace {
    fn count(&self) -> u64 {
        self.0.vertices().end.into()
    }

    fn number(&self, &vertex: &Vertex) -> u64 {
        vertex.into()
    }

    fn state(&self, number: u64) -> Vertex {
        number as Vertex
    }
}
