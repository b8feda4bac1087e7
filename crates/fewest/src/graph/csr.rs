//! Edges in compressed sparse rows: every vertex's neighbours, end to end.

use std::ops::Range;

use crate::Cost;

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

#[derive(Debug)]
pub(super) struct Csr {
    starts: Vec<usize>,
    pub targets: Vec<Vertex>,
    /// Empty if every edge costs 1.
    pub costs: Vec<Cost>,
    pub max_degree: usize,
}

impl Csr {
    /// Built by counting, in two passes over the edges. Loops are left out.
    pub fn new(
        vertices: usize,
        list: impl Iterator<Item = (Vertex, Vertex, Cost)> + Clone,
        edges: Edges,
        weighted: bool,
    ) -> Self {
        let (list, both_ways) = (list.filter(|edge| edge.0 != edge.1), edges == Edges::Undirected);
        // Each vertex's entry is kept one place late, so that filling its row moves the entry to where it belongs.
        let mut starts = vec![0; vertices + 2];
        list.clone().for_each(|(from, to, _)| {
            starts[from as usize + 2] += 1;
            starts[to as usize + 2] += usize::from(both_ways);
        });
        let max_degree = starts.iter().copied().max().unwrap_or(0);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let total = starts.pop().unwrap_or(0);
        let (mut targets, mut costs) = (vec![0; total], vec![0; if weighted { total } else { 0 }]);
        let mut place = |from: Vertex, to, cost| {
            let slot = &mut starts[from as usize + 1];
            targets[*slot] = to;
            if weighted {
                costs[*slot] = cost;
            }
            *slot += 1;
        };
        list.for_each(|(from, to, cost)| {
            place(from, to, cost);
            if both_ways {
                place(to, from, cost);
            }
        });
        Self { starts, targets, costs, max_degree }
    }

    /// Keeps the first of each vertex's edges to another, at the least of their costs.
    pub fn merge_parallel_edges(&mut self) {
        // Looking through a row this short is quicker than a cache miss in `position`.
        const SHORT_ROW: usize = 32;
        // Where in its row each target was last put. The row itself tells whether that still holds.
        let mut position = vec![0_u32; self.vertices()];
        let (mut kept, mut start) = (0, 0);
        for vertex in 0..self.vertices() {
            let (row_start, end) = (kept, self.starts[vertex + 1]);
            for edge in start..end {
                let target = self.targets[edge];
                let slot = if end - start <= SHORT_ROW {
                    (row_start..kept).find(|&earlier| self.targets[earlier] == target).unwrap_or(kept)
                } else {
                    let earlier = row_start + position[target as usize] as usize;
                    let slot = if earlier >= kept || self.targets[earlier] != target { kept } else { earlier };
                    position[target as usize] = (slot - row_start) as u32;
                    slot
                };
                let is_new = slot == kept;
                self.targets[slot] = target;
                if let Some(&cost) = self.costs.get(edge) {
                    self.costs[slot] = if is_new { cost } else { cost.min(self.costs[slot]) };
                }
                kept += usize::from(is_new);
            }
            (start, self.starts[vertex + 1]) = (end, kept);
        }
        self.targets.truncate(kept);
        self.targets.shrink_to_fit();
        self.costs.truncate(kept);
        self.costs.shrink_to_fit();
    }

    pub fn reversed(&self) -> Self {
        let edges = (0..self.vertices() as Vertex)
            .flat_map(|from| self.row(from).map(move |edge| (self.targets[edge], from, self.cost(edge))));
        Self::new(self.vertices(), edges, Edges::Directed, !self.costs.is_empty())
    }

    #[inline(always)]
    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn row(&self, vertex: Vertex) -> Range<usize> {
        self.starts[vertex as usize]..self.starts[vertex as usize + 1]
    }

    #[inline(always)]
    fn cost(&self, edge: usize) -> Cost {
        self.costs.get(edge).copied().unwrap_or(1)
    }

    #[inline(always)]
    pub fn of(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.row(vertex)]
    }

    #[inline(always)]
    pub fn degree(&self, vertex: Vertex) -> usize {
        let row = self.row(vertex);
        row.end - row.start
    }

    #[inline]
    pub fn edges_from(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = (Vertex, Cost)> {
        self.row(vertex).map(|edge| (self.targets[edge], self.cost(edge)))
    }
}

/// A set of vertices is a slice of words, a bit for each.
pub(super) mod bits {
    use super::Vertex;

    #[inline(always)]
    pub fn has(set: &[u64], vertex: Vertex) -> bool {
        set[vertex as usize / 64] >> (vertex % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn add(set: &mut [u64], vertex: Vertex) {
        set[vertex as usize / 64] |= 1 << (vertex % 64);
    }

    /// The members of the word at `index` in a set.
    #[inline(always)]
    pub fn members(index: usize, mut word: u64) -> impl Iterator<Item = Vertex> {
        std::iter::from_fn(move || {
            let member = (word != 0).then(|| index as Vertex * 64 + word.trailing_zeros());
            word &= word.wrapping_sub(1);
            member
        })
    }
}
