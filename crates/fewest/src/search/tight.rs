//! From settled costs to paths, whichever kernel settled them.
//!
//! A move is *tight* when it makes up the whole difference between the costs at its ends. Least-cost paths are the
//! walks over tight moves. The shortest of them have the fewest free moves, so they come from one more search, over
//! tight moves alone, in which a free move costs 1 and any other nothing.

use super::all_paths::AllPaths;
use super::dag::Dag;
use super::one_way::{Explorer, Flow};
use super::seen::Id;
use super::{Action, Cost, Costs, Error, Limits, Numbering, Path, Result, Space};

/// Which way a walk runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walk {
    /// From the sources, as costs rise.
    Forward,
    /// From the goals, over a space whose moves are reversed. This meets only states on least-cost paths.
    Backward,
}

/// The cost of each state from the sources, behind a reference.
pub(crate) type Labels<'a, T> = &'a (dyn Fn(&T) -> Option<Cost> + Send + Sync);

/// The tight moves of a space.
pub(crate) struct Tight<'a, S, L> {
    pub space: &'a S,
    /// The cost from the sources: exact on least-cost paths, and never too low elsewhere.
    pub label: L,
    pub walk: Walk,
    /// The cost of the paths.
    pub cost: Cost,
}

impl<S: Space, L: Fn(&S::State) -> Option<Cost> + Send + Sync> Space for Tight<'_, S, L> {
    type State = S::State;

    fn moves(&self, state: &S::State, mut visit: impl FnMut(S::State, Cost)) {
        let Some(here) = (self.label)(state) else { return };
        self.space.moves(state, |next, step| {
            let due = match self.walk {
                Walk::Forward => here.checked_add(step).filter(|&cost| cost <= self.cost),
                Walk::Backward => here.checked_sub(step),
            };
            if due.is_some() && (self.label)(&next) == due {
                visit(next, Cost::from(step == 0));
            }
        });
    }

    fn costs(&self) -> Costs {
        Costs::ZeroOrOne
    }

    fn numbering(&self) -> Option<&impl Numbering<S::State>> {
        self.space.numbering()
    }

    fn heap_bytes(&self, state: &S::State) -> usize {
        self.space.heap_bytes(state)
    }
}

impl<S: Space, L: Fn(&S::State) -> Option<Cost> + Send + Sync> Tight<'_, S, L> {
    /// One shortest path where no move is free: every tight move backwards leads to a source, so take the first.
    pub fn descend(&self, goal: S::State, is_source: impl Fn(&S::State) -> bool) -> Path<S::State> {
        let earlier = |state: &S::State| {
            let mut first = None;
            if !is_source(state) {
                self.moves(state, |next, _| first = first.take().or(Some(next)));
            }
            first
        };
        let mut states: Vec<_> = std::iter::successors(Some(goal), earlier).collect();
        states.reverse();
        path_through(self.space, self.cost, states)
    }

    /// One shortest path between any of `starts` and a state that `is_end`.
    pub fn one(
        &self,
        explorer: &mut Explorer<S::State>,
        starts: Vec<S::State>,
        is_end: impl Fn(&S::State) -> bool,
        limits: &Limits,
    ) -> Result<Option<Path<S::State>>> {
        let ends = self.explore(explorer, starts, is_end, limits, Flow::Stop)?;
        Ok(ends.first().map(|&end| {
            let mut states: Vec<_> = explorer.trail(end).collect();
            if self.walk == Walk::Forward {
                states.reverse();
            }
            path_through(self.space, self.cost, states)
        }))
    }

    /// Every shortest path between any of `starts` and a state that `is_end`.
    pub fn all(
        &self,
        explorer: &mut Explorer<S::State>,
        starts: Vec<S::State>,
        is_end: impl Fn(&S::State) -> bool,
        limits: &Limits,
    ) -> Result<Option<AllPaths<S::State>>> {
        let ends = self.explore(explorer, starts.clone(), is_end, limits, Flow::FinishCost)?;
        let Some(free_moves) = ends.first().map(|&end| explorer.cost(end)) else { return Ok(None) };
        let starts: Vec<Id> = starts.iter().filter_map(|start| explorer.find(self, start)).collect();
        let mut edges = Vec::new();
        for (state, id) in explorer.states().iter().zip(0..).filter(|&(_, id)| explorer.cost(id) <= free_moves) {
            if id % 4096 == 0 {
                let bytes = explorer.bytes() + Dag::peak_bytes::<S::State>(id as usize, edges.len());
                limits.check(bytes, explorer.states().len(), self.cost)?;
            }
            self.moves(state, |next, free| {
                let next = explorer.find(self, &next).filter(|&next| explorer.cost(next) == explorer.cost(id) + free);
                edges.extend(next.map(|next| if self.walk == Walk::Forward { (id, next) } else { (next, id) }));
            });
        }
        let (sources, goals) = if self.walk == Walk::Forward { (starts, ends) } else { (ends, starts) };
        let (dag, kept) = Dag::between(explorer.states().len(), edges, &sources, &goals);
        let states = kept.into_iter().map(|id| explorer.states()[id as usize].clone()).collect();
        Ok(Some(AllPaths::new(self.space, self.cost, dag, states)))
    }

    fn explore(
        &self,
        explorer: &mut Explorer<S::State>,
        starts: Vec<S::State>,
        is_end: impl Fn(&S::State) -> bool,
        limits: &Limits,
        at_end: Flow,
    ) -> Result<Vec<Id>> {
        let mut ends = Vec::new();
        // This search counts free moves, on which the caller's bound has no say.
        let limits = limits.clone().within(Cost::MAX);
        let explored = explorer.run(self, starts.into_iter().map(|state| (state, 0)), &limits, |id, state, _| {
            let ended = is_end(state);
            ends.extend(ended.then_some(id));
            Ok(if ended { at_end } else { Flow::Continue })
        });
        match explored {
            Err(Error::Memory { limit, states, .. }) => Err(Error::Memory { limit, states, cost: self.cost }),
            explored => explored.map(|()| ends),
        }
    }
}

/// The path through these states, with the names of its moves.
pub(crate) fn path_through<S: Space>(space: &S, cost: Cost, states: Vec<S::State>) -> Path<S::State> {
    let actions: Vec<Action> = states.windows(2).map_while(|pair| space.action(&pair[0], &pair[1])).collect();
    Path { cost, places: states, actions }
}
