//! The graphs: real ones from the data folder, and generated ones.

use std::path::Path;

use fewest::graph::{Edges, Graph, Vertex};
use fewest_io::read::{GraphOptions, Input, read_graph};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::Result;
use crate::measure::seeded;

pub type Named = (String, Graph);

pub fn read(data: &Path, files: &[(&str, Edges)]) -> Result<Vec<Named>> {
    let read = |&(file, edges): &(&str, Edges)| {
        let mut options = GraphOptions::default();
        options.edges = Some(edges);
        Ok((file.into(), read_graph(Input::open(data.join("graphs").join(file))?, &options)?.graph))
    };
    files.iter().map(read).collect()
}

/// The Graph 500 recipe: 16 edges for each of 2^`scale` vertices, whose numbers are then shuffled.
pub fn kronecker_edges(scale: u32) -> Vec<(Vertex, Vertex)> {
    let (mut random, mut names) = (seeded(), (0..1 << scale).collect::<Vec<Vertex>>());
    names.shuffle(&mut random);
    let mut edge = || {
        let (from, to) = (0..scale).fold((0, 0), |(from, to), _| {
            let share = random.random_range(0..100);
            (from * 2 + usize::from(share >= 76), to * 2 + usize::from((57..76).contains(&share) || share >= 95))
        });
        (names[from], names[to])
    };
    (0..16_u32 << scale).map(|_| edge()).collect()
}

pub fn kronecker(scale: u32) -> Result<Named> {
    Ok((format!("Kronecker 2^{scale}"), Graph::from_edges(1 << scale, kronecker_edges(scale), Edges::Undirected)?))
}

/// A square lattice that has lost three in ten of its edges.
pub fn streets(side: u32) -> Result<Named> {
    let mut random = seeded();
    let links =
        (0..side * side).flat_map(|at| [(at, at + 1, (at + 1) % side > 0), (at, at + side, at + side < side * side)]);
    let kept = links.filter(|link| link.2 && random.random_bool(0.7)).map(|(from, to, _)| (from, to));
    Ok((format!("streets {side}x{side}"), Graph::from_edges((side * side) as usize, kept, Edges::Undirected)?))
}

/// Seeded vertices that have an edge.
pub fn some_vertices(graph: &Graph, count: usize) -> Vec<Vertex> {
    let mut random = seeded();
    std::iter::repeat_with(|| random.random_range(graph.vertices()))
        .filter(|&vertex| !graph.neighbours(vertex).is_empty())
        .take(count)
        .collect()
}
