//! A graph once it is built, and the space that defines its answers.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::csr::{Csr, Edges, Vertex};
use super::names::Names;
use crate::{Backward, Cost, Costs, Numbering, Space};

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
    pub(super) fn new(names: Names, edges: Edges, outgoing: Csr) -> Self {
        let range = outgoing.costs.iter().fold((1, 1), |(least, most), &cost| (cost.min(least), cost.max(most)));
        let costs = Costs::between(range.0.into(), range.1.into());
        Self(Arc::new(Inner { names, edges, costs, outgoing, incoming: OnceLock::new() }))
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

    pub(super) fn costs(&self) -> Costs {
        self.0.costs
    }

    pub(super) fn outgoing(&self) -> &Csr {
        &self.0.outgoing
    }

    pub(super) fn incoming(&self) -> &Csr {
        match self.direction() {
            Edges::Directed => self.0.incoming.get_or_init(|| self.0.outgoing.reversed()),
            Edges::Undirected => &self.0.outgoing,
        }
    }
}

pub(super) struct GraphSpace(pub Graph);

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
        self.0.costs()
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
