//! The search that defines every answer: settle states in order of cost, outward from the sources.

use std::hash::Hash;

use super::error::fitting;
use super::frontier::{Deque, Frontier, RadixHeap};
use super::least_spent::LeastSpent;
use super::seen::{Id, Seen};
use super::{Cost, Costs, Limits, Result, Space, Weight};

/// How many states are expanded before their moves are looked up together.
const BATCH: usize = 16;
/// How many states are expanded between checkpoints.
const CHECK_EVERY: usize = 256;

/// What a search does after settling a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    /// Settle the other states of this cost, and no more.
    FinishCost,
    Stop,
}

#[derive(Clone, Copy)]
struct Label<W> {
    cost: W,
    /// A source comes from itself.
    came_from: Id,
}

/// One search, and afterwards the cost of every state that it settled.
pub(crate) struct Explorer<T, W = Cost> {
    seen: Seen<T>,
    labels: Vec<Label<W>>,
    /// With unit costs, ids are the queue: this is the first state not yet expanded.
    head: usize,
    /// Moves that wait to be looked up: where to, the label that they offer, and the key.
    moves: Vec<(T, Label<W>, u64)>,
    move_bytes: usize,
    deque: Deque<W>,
    heap: RadixHeap<W>,
    least_spent: LeastSpent<T, W>,
    expanded: usize,
    /// Whether any expanded state had a move of cost 0.
    pub met_free_move: bool,
    pub kernel: &'static str,
}

impl<T, W> Default for Explorer<T, W> {
    fn default() -> Self {
        Self {
            seen: Seen::default(),
            labels: Vec::new(),
            head: 0,
            moves: Vec::new(),
            move_bytes: 0,
            deque: Deque::default(),
            heap: RadixHeap::default(),
            least_spent: LeastSpent::default(),
            expanded: 0,
            met_free_move: false,
            kernel: "queue",
        }
    }
}

impl<T: Clone + Eq + Hash, W: Weight> Explorer<T, W> {
    /// Calls `settle` once for each state, in order of cost, when that cost is final.
    ///
    /// A cost past the limit is an error, except in a numbered space. That has an end, so the search goes on, with
    /// sums that saturate, and `settle` must refuse such a cost only if the answer needs it.
    pub fn run<S: Space<W, State = T>>(
        &mut self,
        space: &S,
        sources: impl IntoIterator<Item = (T, W)>,
        limits: &Limits,
        mut settle: impl FnMut(Id, &T, W) -> Result<Flow>,
    ) -> Result<()> {
        self.start(space, sources, limits)?;
        let level_start = self.labels.iter().all(|label| label.cost == 0.into());
        match space.costs() {
            Costs::Unit if level_start => {
                self.kernel = "queue";
                let mut flow = Flow::Continue;
                for (state, id) in self.seen.states().iter().zip(0..) {
                    match settle(id, state, 0.into())? {
                        Flow::Stop => return Ok(()),
                        Flow::FinishCost => flow = Flow::FinishCost,
                        Flow::Continue => {}
                    }
                }
                while flow == Flow::Continue && self.waiting() > 0 && self.depth().whole() < limits.within {
                    flow = self.grow_layer::<false, S>(space, limits, &mut settle)?;
                }
                Ok(())
            }
            Costs::ZeroOrOne if level_start => {
                self.kernel = "deque";
                let mut deque = std::mem::take(&mut self.deque);
                let done = self.run_weighted(space, &mut deque, limits, settle);
                self.deque = deque;
                done
            }
            _ => {
                self.kernel = "radix-heap";
                let mut heap = std::mem::take(&mut self.heap);
                let done = self.run_weighted(space, &mut heap, limits, settle);
                self.heap = heap;
                done
            }
        }
    }

    /// Forgets the last search and labels the sources of the next.
    pub fn start(
        &mut self,
        space: &impl Space<W, State = T>,
        sources: impl IntoIterator<Item = (T, W)>,
        limits: &Limits,
    ) -> Result<()> {
        // A table that an earlier question grew must not use up this one's memory.
        if self.bytes() > limits.room(0) / 8 {
            *self = Self::default();
        }
        self.seen.clear(space);
        self.least_spent.clear(space);
        self.labels.clear();
        self.moves.clear();
        (self.head, self.move_bytes, self.expanded, self.met_free_move) = (0, 0, 0, false);
        for (state, cost) in sources {
            match self.seen.add(space, state)? {
                (id, true) => self.labels.push(Label { cost, came_from: id }),
                (id, false) if cost < self.cost(id) => self.labels[id as usize].cost = cost,
                _ => {}
            }
        }
        Ok(())
    }

    /// With unit costs: the size of the newest layer.
    pub fn waiting(&self) -> usize {
        self.labels.len() - self.head
    }

    /// With unit costs: the cost of the newest layer.
    pub fn depth(&self) -> W {
        self.labels.last().map_or(0.into(), |label| label.cost)
    }

    /// With unit costs: finds the next layer. A state is marked, and settled, as it enters the queue.
    pub fn grow_layer<const BACK: bool, S: Space<W, State = T>>(
        &mut self,
        space: &S,
        limits: &Limits,
        settle: &mut impl FnMut(Id, &T, W) -> Result<Flow>,
    ) -> Result<Flow> {
        let (end, cost) = (self.labels.len(), self.depth().plus(1.into()));
        let mut flow = Flow::Continue;
        while self.head < end {
            for id in self.head..end.min(self.head + BATCH) {
                self.expand::<BACK>(space, id as Id, limits, 0)?;
                self.head += 1;
            }
            self.key_moves(space, limits, cost)?;
            for (state, label, key) in self.moves.drain(..) {
                if let (id, true) = self.seen.insert(space, key, state)? {
                    self.labels.push(label);
                    match settle(id, &self.seen.states()[id as usize], cost)? {
                        Flow::Stop => return Ok(Flow::Stop),
                        Flow::FinishCost => flow = Flow::FinishCost,
                        Flow::Continue => {}
                    }
                }
            }
        }
        Ok(flow)
    }

    fn run_weighted(
        &mut self,
        space: &impl Space<W, State = T>,
        frontier: &mut impl Frontier<W>,
        limits: &Limits,
        mut settle: impl FnMut(Id, &T, W) -> Result<Flow>,
    ) -> Result<()> {
        let mut within = limits.bound();
        frontier.clear();
        self.labels.iter().zip(0..).for_each(|(label, id)| frontier.push(label.cost, id));
        while let Some((cost, id)) = frontier.pop().filter(|&(cost, _)| cost <= within) {
            if cost != self.labels[id as usize].cost {
                continue;
            }
            if space.numbering().is_none() {
                fitting(cost)?;
            }
            match settle(id, &self.seen.states()[id as usize], cost)? {
                Flow::Stop => break,
                Flow::FinishCost => within = cost,
                Flow::Continue => {}
            }
            self.expand::<false>(space, id, limits, frontier.len() * size_of::<(W, Id)>())?;
            self.key_moves(space, limits, cost)?;
            for (state, label, key) in self.moves.drain(..).filter(|(_, label, _)| label.cost <= within) {
                let (next, new) = self.seen.insert(space, key, state)?;
                if new {
                    self.labels.push(label);
                } else if label.cost < self.labels[next as usize].cost {
                    self.labels[next as usize] = label;
                } else {
                    continue;
                }
                frontier.push(label.cost, next);
            }
        }
        Ok(())
    }

    /// Lists the moves of a settled state in `self.moves`.
    #[inline]
    fn expand<const BACK: bool>(
        &mut self,
        space: &impl Space<W, State = T>,
        id: Id,
        limits: &Limits,
        frontier_bytes: usize,
    ) -> Result<()> {
        let (state, cost) = (&self.seen.states()[id as usize], self.labels[id as usize].cost);
        let held = self.bytes() + frontier_bytes;
        if self.expanded.is_multiple_of(CHECK_EVERY) {
            limits.check(held, self.seen.len(), cost.whole())?;
        }
        self.expanded += 1;
        if let Some((base, spent)) = space.spent(state)
            && self.least_spent.is_wasteful(space, base, spent, cost)?
        {
            return Ok(());
        }
        let (promise, room, mut broken) = (space.costs(), limits.room(held), None);
        let offer = |next, step: W| {
            broken = if promise.allows(step) { broken } else { Some(step) };
            self.met_free_move |= promise != Costs::Unit && cost.plus(step) == cost;
            // The moves of a single state may be more than there is room for.
            self.move_bytes += size_of::<(T, Label<W>, u64)>() + space.heap_bytes(&next);
            if self.move_bytes <= room {
                self.moves.push((next, Label { cost: cost.plus(step), came_from: id }, 0));
            }
        };
        if BACK {
            space.moves_back(state, offer)
        } else {
            space.moves(state, offer)
        }
        limits.afford_at(held + self.move_bytes, self.seen.len(), cost.whole())?;
        broken.map_or(Ok(()), |step| Err(promise.broken_by(step)))
    }

    #[inline]
    fn key_moves(&mut self, space: &impl Space<W, State = T>, limits: &Limits, cost: W) -> Result<()> {
        let (held, states) = (self.bytes() + std::mem::take(&mut self.move_bytes), self.seen.len());
        self.seen.reserve(space, self.moves.len(), |more| limits.afford_at(held + more, states, cost.whole()))?;
        for (state, _, key) in &mut self.moves {
            *key = self.seen.key(space, state);
            self.seen.touch(*key);
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes() + size_of_val(&*self.labels) + self.least_spent.bytes()
    }

    /// Every state met, by id. Only the settled ones have a final cost.
    pub fn states(&self) -> &[T] {
        self.seen.states()
    }

    pub fn find(&self, space: &impl Space<W, State = T>, state: &T) -> Option<Id> {
        self.seen.find(space, state)
    }

    pub fn cost(&self, id: Id) -> W {
        self.labels[id as usize].cost
    }

    pub fn cost_of(&self, space: &impl Space<W, State = T>, state: &T) -> Option<W> {
        self.find(space, state).map(|id| self.cost(id))
    }

    /// The states from `id` back to its source.
    pub fn trail(&self, id: Id) -> impl Iterator<Item = T> {
        let back = |&id: &Id| Some(self.labels[id as usize].came_from).filter(|&from| from != id);
        std::iter::successors(Some(id), back).map(|id| self.seen.states()[id as usize].clone())
    }
}
