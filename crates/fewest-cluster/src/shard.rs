//! One worker's part of the search: the states whose hash is its own.
//!
//! In each round it expands a few states of the current layer, posts the results to their owners, and files what it is
//! sent. All workers read the same news in their letters, so all end a layer, finish or fail in the same round.

use std::hash::{BuildHasher, Hash};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fewest::{Backward, Cost, Layers, Limits, MAX_LAYERS, Space};
use foldhash::HashSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use timely::worker::Worker;

use crate::Error;
use crate::post::Post;

/// The moves that a worker posts in a round. It bounds what is in flight.
const ROUND: usize = 1 << 16;

/// What a cluster found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The layers of the whole search.
    pub layers: Layers,
    /// How many of its states belonged to this process.
    pub held: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Letter<T> {
    states: Vec<T>,
    /// The size of the sender's part of the current layer, and whether all of it has now been expanded.
    layer: u64,
    expanded: bool,
    /// The sender's process, its error, and whether that is a limit.
    fault: Option<(usize, String, bool)>,
}

fn hash(value: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// A number that differs between processes which would search, or split the states, differently.
pub fn fingerprint<S: Space>(space: &S, sources: &[S::State], limits: &Limits, job: &str) -> u64 {
    const SAMPLE: usize = 4096;
    let mut states = sources.to_vec();
    for index in 0..SAMPLE {
        let Some(state) = states.get(index).filter(|_| states.len() < sources.len() + SAMPLE).cloned() else { break };
        space.moves(&state, |next, _| states.push(next));
    }
    hash(&(env!("CARGO_PKG_VERSION"), job, limits.max_cost(), sources.len(), states))
}

/// Some states, and the memory that they own.
struct States<T> {
    set: HashSet<T>,
    heap_bytes: usize,
}

impl<T> Default for States<T> {
    fn default() -> Self {
        Self { set: HashSet::default(), heap_bytes: 0 }
    }
}

impl<T: Eq + Hash> States<T> {
    fn add(&mut self, space: &impl Space<State = T>, state: T) {
        let bytes = space.heap_bytes(&state);
        self.heap_bytes += if self.set.insert(state) { bytes } else { 0 };
    }

    /// The most that it takes while `more` are added: a table that grows holds its old slots and its new ones.
    fn peak_bytes(&self, more: usize) -> usize {
        let (wanted, room) = (self.set.len() + more, self.set.capacity());
        (room + if wanted > room { 2 * wanted } else { 0 }) * 8 / 7 * (size_of::<T>() + 1) + self.heap_bytes
    }
}

pub fn search<S: Space<State: Serialize + DeserializeOwned + 'static>>(
    worker: &mut Worker,
    threads: usize,
    space: &S,
    sources: &[S::State],
    limits: &Limits,
) -> Result<Answer, Error> {
    let (index, workers) = (worker.index(), worker.peers());
    let owner = |state: &S::State| ((u128::from(hash(state)) * workers as u128) >> 64) as usize;
    // In a symmetric space `past` is the layer before the current one, and otherwise all earlier layers.
    let ([mut past, mut current, mut next], keeps_all) =
        (<[States<_>; 3]>::default(), space.backward() != Backward::Symmetric);
    sources.iter().filter(|source| owner(source) == index).for_each(|source| current.add(space, source.clone()));
    let (mut post, mut sizes, mut held) = (Post::new(worker), Vec::new(), 0);
    let (mut reached, mut fault) = (0, None::<fewest::Error>);
    loop {
        let (cost, layer) = (sizes.len() as Cost, current.set.len() as u64);
        let mut waiting = current.set.iter().take(if cost < limits.max_cost() { usize::MAX } else { 0 });
        let size = loop {
            let (mut outbox, mut posted) = (vec![Vec::new(); workers], 0);
            let expand = || {
                while posted < ROUND
                    && let Some(state) = waiting.next()
                {
                    space.moves(state, |after, step| {
                        if step != 1 {
                            fault = Some(fewest::Error::Invalid(format!("a move costs {step}, and a cluster needs 1")));
                        }
                        posted += 1;
                        outbox[owner(&after)].push(after);
                    });
                }
            };
            // A worker that unwound would leave the others waiting for its letter.
            if catch_unwind(AssertUnwindSafe(expand)).is_err() {
                fault = Some(fewest::Error::Invalid("the space's `moves` panicked".into()));
            }
            let told = fault.as_ref().map(|error| (index / threads, error.to_string(), error.is_limit()));
            let letter = |states| Letter { states, layer, expanded: waiting.len() == 0, fault: told.clone() };
            let letters = post.round(outbox.into_iter().map(letter));
            if let Some((process, why, is_limit)) = letters.iter().filter_map(|letter| letter.fault.clone()).min() {
                return Err(fault.map_or(Error::Peer { process, why, is_limit }, Error::Search));
            }
            let size: u64 = letters.iter().map(|letter| letter.layer).sum();
            let expanded = letters.iter().all(|letter| letter.expanded);
            let arriving = letters.iter().map(|letter| letter.states.len()).sum();
            let joining_past = if keeps_all { current.set.len() } else { 0 };
            let bytes = past.peak_bytes(joining_past) + current.peak_bytes(0) + next.peak_bytes(arriving);
            fault = limits.check(bytes * threads, (reached + size) as usize, cost).err();
            let arrivals = letters.into_iter().flat_map(|letter| letter.states).take_while(|_| fault.is_none());
            let new = arrivals.filter(|state| !current.set.contains(state) && !past.set.contains(state));
            new.for_each(|state| next.add(space, state));
            if expanded {
                break size;
            }
        };
        if size == 0 {
            let sources = sizes.first().copied().unwrap_or(0);
            return Ok(Answer { layers: Layers::new(sizes, sources), held });
        }
        if sizes.len() == MAX_LAYERS {
            return Err(fewest::Error::TOO_MANY_LAYERS.into());
        }
        sizes.push(size);
        (held, reached) = (held + layer, reached + size);
        let finished = std::mem::replace(&mut current, std::mem::take(&mut next));
        if keeps_all {
            finished.set.into_iter().for_each(|state| past.add(space, state));
        } else {
            past = finished;
        }
    }
}
