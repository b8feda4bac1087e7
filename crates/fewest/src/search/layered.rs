//! Layers of a unit-cost space by hashing, with no labels and no trail.
//!
//! States are split among the threads by hash. In each round every thread expands some of its own states and posts
//! the results to their owners, and then files what it was sent. Where every move has an opposite, a move from
//! layer n ends in layer n - 1, n or n + 1, so older layers are forgotten.

use std::hash::Hash;
use std::ops::Range;

use super::seen::{Seen, hash_of};
use super::threads::side_by_side;
use super::{Backward, Cost, Costs, Layers, Limits, Result, Space, Weight};

/// States that each thread expands in a round: few for one thread, whose post then stays in the cache, and enough
/// for several to pay for starting them.
const ROUND_ALONE: usize = 64;
const ROUND_TOGETHER: usize = 8192;

/// What a walk through the layers found.
pub(crate) struct Swept<T> {
    pub layers: Layers,
    /// The last layer that was not empty, if it was asked for.
    pub last: Vec<T>,
}

type Post<T> = Vec<(u64, T)>;

struct Shard<T> {
    seen: Seen<T>,
    /// The ids of the current layer, and of its part that is not yet expanded.
    layer: Range<usize>,
    waiting: Range<usize>,
    /// By owner while expanding, and by sender while filing.
    post: Vec<Post<T>>,
    /// The memory that its last round of moves takes.
    posted_bytes: usize,
}

impl<T: Eq + Hash> Shard<T> {
    /// Expands up to `count` states. Moves past `room` bytes are counted and dropped, and the round then fails.
    fn expand<W: Weight>(&mut self, space: &impl Space<W, State = T>, count: usize, room: usize) -> Result<()> {
        let (mut odd_cost, mut bytes) = (None, 0);
        for id in self.waiting.by_ref().take(count) {
            space.moves(&self.seen.states()[id], |next, cost| {
                odd_cost = if cost == 1.into() { odd_cost } else { Some(cost) };
                bytes += size_of::<(u64, T)>() + space.heap_bytes(&next);
                if bytes <= room {
                    send(&mut self.post, next);
                }
            });
            // End the round early, while another state's moves are still likely to fit.
            if bytes > room / 8 {
                break;
            }
        }
        self.posted_bytes = if bytes > room { usize::MAX } else { bytes };
        odd_cost.map_or(Ok(()), |cost| Err(Costs::Unit.broken_by(cost)))
    }

    fn file<W: Weight>(&mut self, space: &impl Space<W, State = T>) -> Result<()> {
        const TOUCHED_TOGETHER: usize = 32;
        for post in &mut self.post {
            let mut letters = post.drain(..);
            while letters.len() > 0 {
                letters.as_slice().iter().take(TOUCHED_TOGETHER).for_each(|&(hash, _)| self.seen.touch(hash));
                for (hash, state) in letters.by_ref().take(TOUCHED_TOGETHER) {
                    self.seen.insert(space, hash, state)?;
                }
            }
        }
        Ok(())
    }

    fn next_layer<W: Weight>(&mut self, space: &impl Space<W, State = T>) {
        let mut old = self.layer.start;
        // Forgetting rebuilds the table, so wait until it frees a fair share.
        if space.backward() == Backward::Symmetric && old > 4096 && old * 4 > self.seen.len() {
            self.seen.forget_oldest(space, old);
        } else {
            old = 0;
        }
        self.layer = self.layer.end - old..self.seen.len();
        self.waiting = self.layer.clone();
    }
}

fn send<T: Hash>(post: &mut [Post<T>], state: T) {
    let hash = hash_of(&state);
    // The table takes the top half of the hash, so owners go by the bottom half.
    post[((u64::from(hash as u32) * post.len() as u64) >> 32) as usize].push((hash, state));
}

/// Walks the layers up to `limits.within`. Gives up, with `None`, once more than `most` states have been reached.
pub(crate) fn sweep<S: Space<W>, W: Weight>(
    space: &S,
    sources: &[S::State],
    limits: &Limits,
    keep_last: bool,
    most: u64,
) -> Result<Option<Swept<S::State>>> {
    // One shard lists a layer in the order in which it was found, whatever the thread count.
    let count = if keep_last { 1 } else { limits.threads };
    let new_shard =
        |_| Shard { seen: Seen::default(), layer: 0..0, waiting: 0..0, post: vec![Vec::new(); count], posted_bytes: 0 };
    let mut shards: Vec<Shard<S::State>> = (0..count).map(new_shard).collect();
    sources.iter().for_each(|source| send(&mut shards[0].post, source.clone()));
    let new_states = |shards: &[Shard<_>]| shards.iter().map(|s| (s.seen.len() - s.layer.end) as u64).sum::<u64>();
    deliver(space, &mut shards, false, limits, 0, 0)?;
    let mut layers = Layers::new(Vec::new(), new_states(&shards));
    let mut reached = 0;
    for cost in 0.. {
        let size = new_states(&shards);
        if size == 0 {
            break;
        }
        layers.add(cost, size)?;
        reached += size;
        shards.iter_mut().for_each(|shard| shard.next_layer(space));
        let together = count > 1 && size as usize >= ROUND_TOGETHER;
        while cost < limits.within && shards.iter().any(|shard| !shard.waiting.is_empty()) {
            let round = if together { ROUND_TOGETHER } else { ROUND_ALONE };
            let room = limits.room(shards.iter().map(|shard| shard.seen.bytes()).sum()) / count;
            for_each(&mut shards, together, |shard| shard.expand(space, round, room))?;
            let so_far = reached + new_states(&shards);
            if so_far > most {
                return Ok(None);
            }
            deliver(space, &mut shards, together, &limits.beside(size_of_val(layers.sizes())), so_far, cost)?;
        }
    }
    let last = if keep_last { shards[0].seen.states()[shards[0].layer.clone()].to_vec() } else { Vec::new() };
    Ok(Some(Swept { layers, last }))
}

/// Hands each shard its post, makes room for it, and has it filed.
fn deliver<S: Space<W>, W: Weight>(
    space: &S,
    shards: &mut [Shard<S::State>],
    together: bool,
    limits: &Limits,
    reached: u64,
    cost: Cost,
) -> Result<()> {
    for sender in 1..shards.len() {
        let (before, rest) = shards.split_at_mut(sender);
        for (owner, shard) in before.iter_mut().enumerate() {
            std::mem::swap(&mut shard.post[sender], &mut rest[0].post[owner]);
        }
    }
    let mut held = shards
        .iter()
        .fold(0_usize, |held, shard| held.saturating_add(shard.seen.bytes()).saturating_add(shard.posted_bytes));
    limits.afford_at(held, reached as usize, cost)?;
    for shard in shards.iter_mut() {
        let (incoming, before) = (shard.post.iter().map(Vec::len).sum(), shard.seen.bytes());
        shard.seen.reserve_hashed(incoming, |more| limits.afford_at(held + more, reached as usize, cost))?;
        held += shard.seen.bytes() - before;
    }
    limits.check(held, reached as usize, cost)?;
    for_each(shards, together, |shard| shard.file(space))
}

fn for_each<T: Send>(shards: &mut [T], together: bool, work: impl Fn(&mut T) -> Result<()> + Sync) -> Result<()> {
    if together { side_by_side(shards, work).into_iter().collect() } else { shards.iter_mut().try_for_each(work) }
}
