//! The problems on graphs and state spaces.

use foldhash::HashMap;

use crate::graph::{Edges, Graph, Vertex};
use crate::puzzle::{Lock, Multiply, Puzzle, Words};
use crate::search::error::invalid;
use crate::{Cost, Limits, PathFinder, Result, Search, Searcher, search};

/// The distance from `src` to each of `n` vertices, over undirected edges.
pub fn unweighted_graph(n: usize, edges: &[(usize, usize)], src: usize, limits: &Limits) -> Result<Vec<Option<Cost>>> {
    if let Some(vertex) = edges.iter().flat_map(|&(a, b)| [a, b]).chain([src]).find(|&vertex| vertex >= n) {
        invalid!("vertex {vertex} is out of range: `n` is {n}, and vertices are numbered from 0");
    }
    limits.afford(n.saturating_mul(3 * size_of::<usize>()))?;
    let graph = Graph::from_edges(n, edges.iter().map(|&(a, b)| (a as Vertex, b as Vertex)), Edges::Undirected)?;
    let distances = graph.search().with_limits(limits.clone()).distances(&[src as Vertex])?;
    Ok(distances.into_iter().map(|cost| Cost::try_from(cost).ok()).collect())
}

/// The fewest multiplications by numbers of `arr`, modulo 100000, that lead from `start` to `end`.
pub fn multiply_mod(arr: &[u64], start: u64, end: u64, limits: &Limits) -> Result<Option<Cost>> {
    let puzzle = Multiply::new(arr, Multiply::CLASSIC_MODULUS)?;
    let (start, end) = (puzzle.parse(&start.to_string())?, puzzle.parse(&end.to_string())?);
    Search::new(puzzle).with_limits(limits.clone()).cost(&[start], &[end])
}

/// The fewest turns from all zeros to `target`. `None` also when the start or the target is a dead end.
pub fn open_the_lock(deadends: &[impl AsRef<str>], target: &str, limits: &Limits) -> Result<Option<Cost>> {
    let lock = Lock::new(target.chars().count(), deadends)?;
    let (zeros, target) = (lock.zeros(), lock.parse(target)?);
    Search::new(lock).with_limits(limits.clone()).cost(&[zeros], &[target])
}

/// The number of *words* in the shortest ladder, or 0 if there is none.
pub fn word_ladder(begin: &str, end: &str, list: &[impl AsRef<str>], limits: &Limits) -> Result<Cost> {
    let (mut ladders, begin, end) = ladders(begin, end, list, limits)?;
    Ok(ladders.cost(&[begin], &[end])?.map_or(0, |moves| moves + 1))
}

/// Every shortest ladder, sorted.
pub fn word_ladder_ii(begin: &str, end: &str, list: &[impl AsRef<str>], limits: &Limits) -> Result<Vec<Vec<String>>> {
    let (mut ladders, begin, end) = ladders(begin, end, list, limits)?;
    let word_bytes = size_of::<String>() + begin.len() + 16;
    let Some(all) = ladders.all(&[begin], &[end])? else { return Ok(Vec::new()) };
    // A short list can hold more ladders than any memory, so count them first.
    let count = usize::try_from(all.count(limits)?.count).unwrap_or(usize::MAX);
    limits.afford(count.saturating_mul((all.cost() as usize + 1) * word_bytes))?;
    let mut all: Vec<_> = all.into_iter().map(|ladder| ladder.places).collect();
    all.sort_unstable();
    Ok(all)
}

fn ladders(
    begin: &str,
    end: &str,
    list: &[impl AsRef<str>],
    limits: &Limits,
) -> Result<(Search<Words>, String, String)> {
    Words::check_lengths(begin, end)?;
    let words = Words::new(list);
    let (begin, end) = (words.parse(begin)?, words.parse(end)?);
    Ok((Search::new(words).with_limits(limits.clone()), begin, end))
}

/// The fewest buses from `source` to `target`, where each route is a loop of stops.
pub fn bus_routes(routes: &[Vec<i64>], source: i64, target: i64, limits: &Limits) -> Result<Option<Cost>> {
    // A bus is a state too, so its stops are listed once, not once for each stop where it is boarded.
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Rider {
        AtStop(i64),
        OnBus(usize),
    }
    let mut links: HashMap<Rider, Vec<Rider>> = HashMap::default();
    for (bus, stops) in routes.iter().enumerate() {
        stops.iter().for_each(|&stop| links.entry(Rider::AtStop(stop)).or_default().push(Rider::OnBus(bus)));
        links.insert(Rider::OnBus(bus), stops.iter().copied().map(Rider::AtStop).collect());
    }
    let trip = search(Rider::AtStop(source), |rider| links.get(rider).into_iter().flatten().copied());
    Ok(trip
        .with_limits(limits.clone().within(limits.within.saturating_mul(2)))
        .cost(Rider::AtStop(target))?
        .map(|boardings_and_exits| boardings_and_exits / 2))
}
