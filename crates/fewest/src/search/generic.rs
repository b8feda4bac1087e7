//! Every question for any [`Space`], each by the best strategy that the space allows.

use std::sync::Arc;

use foldhash::HashSet;

use super::layered::{self, Swept};
use super::one_way::{Explorer, Flow};
use super::searcher::{limits_field, sealed::Sealed, up_to};
use super::seen::{Id, Seen};
use super::tight::{Labels, Tight, Walk, path_through};
use super::two_way::{self, Meeting};
use super::{AllPaths, At, Backward, Cost, Costs, Layer, Layers, Limits, Numbering, Path, PathFinder, Result};
use super::{Searcher, Space, two_bit};

/// Hashing gives way to two bits a state once it has reached one state in this many.
const TWO_BIT_SHARE: u64 = 512;

/// The searcher for any [`Space`]. Its places are the space's states, and its distances list each place with its
/// cost, nearest first.
pub struct Search<S: Space> {
    space: Arc<S>,
    limits: Limits,
    forward: Explorer<S::State>,
    backward: Explorer<S::State>,
    tight: Explorer<S::State>,
    kernel: &'static str,
}

/// Where a search ended.
enum Found {
    Goal(Id),
    Meeting(Meeting),
}

/// What ends a search.
pub(crate) enum Goals<'a, T> {
    Places(Vec<T>),
    Where(&'a dyn Fn(&T) -> bool),
}

/// A path question. Each source has a starting cost.
pub(crate) struct Trip<'a, T> {
    pub sources: Vec<(T, Cost)>,
    pub goals: Goals<'a, T>,
}

impl<'a, T: Clone> Trip<'a, T> {
    fn new(from: &[T], goals: Goals<'a, T>) -> Self {
        Self { sources: at_no_cost(from).collect(), goals }
    }
}

fn at_no_cost<T: Clone>(states: &[T]) -> impl Iterator<Item = (T, Cost)> {
    states.iter().map(|state| (state.clone(), 0))
}

impl<T: Clone + Eq + std::hash::Hash> Goals<'_, T> {
    fn test<'s>(&'s self, space: &'s impl Space<State = T>) -> impl Fn(&T) -> bool + 's {
        let listed = if let Self::Places(places) = self { &places[..] } else { &[] };
        let places: HashSet<T> = listed.iter().map(|goal| space.place(goal).unwrap_or_else(|| goal.clone())).collect();
        move |state| match self {
            Self::Where(test) => test(state),
            Self::Places(_) => places.contains(space.place(state).as_ref().unwrap_or(state)),
        }
    }
}

impl<S: Space> Search<S> {
    /// A searcher for `space`, with no limits.
    pub fn new(space: S) -> Self {
        Self::shared(Arc::new(space))
    }

    pub(crate) fn shared(space: Arc<S>) -> Self {
        let [forward, backward, tight] = std::array::from_fn(|_| Explorer::default());
        Self { space, limits: Limits::new(), forward, backward, tight, kernel: "none" }
    }

    /// The space that is searched.
    pub fn space(&self) -> &S {
        &self.space
    }

    /// One shortest path to the nearest state that `is_goal`.
    pub fn path_where(
        &mut self,
        from: &[S::State],
        is_goal: impl Fn(&S::State) -> bool,
    ) -> Result<Option<Path<S::State>>> {
        self.trip_path(&Trip::new(from, Goals::Where(&is_goal)))
    }

    /// Every shortest path to the nearest states that `is_goal`.
    pub fn all_where(
        &mut self,
        from: &[S::State],
        is_goal: impl Fn(&S::State) -> bool,
    ) -> Result<Option<AllPaths<S::State>>> {
        self.trip_all(&Trip::new(from, Goals::Where(&is_goal)))
    }

    /// A goal that not even it may reach is left out, or it would be found at cost 0 when it is also a source.
    fn trip<'a>(&self, from: &[S::State], to: &[S::State]) -> Trip<'a, S::State> {
        Trip::new(from, Goals::Places(to.iter().filter(|goal| self.space.may_reach(goal, goal)).cloned().collect()))
    }

    pub(crate) fn trip_cost(&mut self, trip: &Trip<S::State>) -> Result<Option<Cost>> {
        Ok(self.find(trip, Flow::Stop)?.map(|found| self.cost_of(&found)))
    }

    pub(crate) fn trip_path(&mut self, trip: &Trip<S::State>) -> Result<Option<Path<S::State>>> {
        let unit = self.space.costs() == Costs::Unit;
        let Some(found) = self.find(trip, if unit { Flow::Stop } else { Flow::FinishCost })? else { return Ok(None) };
        if self.forward.met_free_move {
            return self.walk_tight(trip, &found, |tight, explorer, starts, is_end, limits| {
                tight.one(explorer, starts, is_end, limits)
            });
        }
        let (Found::Goal(end) | Found::Meeting(Meeting { forward: end, .. })) = found;
        let mut states: Vec<_> = self.forward.trail(end).collect();
        states.reverse();
        if let Found::Meeting(meeting) = found {
            states.extend(self.backward.trail(meeting.backward).skip(1));
        }
        Ok(Some(path_through(&*self.space, self.cost_of(&found), states)))
    }

    pub(crate) fn trip_all(&mut self, trip: &Trip<S::State>) -> Result<Option<AllPaths<S::State>>> {
        let Some(found) = self.find(trip, Flow::FinishCost)? else { return Ok(None) };
        self.walk_tight(trip, &found, |tight, explorer, starts, is_end, limits| {
            tight.all(explorer, starts, is_end, limits)
        })
    }

    fn cost_of(&self, found: &Found) -> Cost {
        match *found {
            Found::Goal(id) => self.forward.cost(id),
            Found::Meeting(meeting) => meeting.cost,
        }
    }

    fn find(&mut self, trip: &Trip<S::State>, at_goal: Flow) -> Result<Option<Found>> {
        // Asking about every pair is quadratic, so it is done only for a few.
        const FEW_PAIRS: usize = 1 << 16;
        let space = &*self.space;
        if let Goals::Places(goals) = &trip.goals {
            let hopeful = |goal| trip.sources.iter().any(|(source, _)| space.may_reach(source, goal));
            if goals.len().saturating_mul(trip.sources.len()) <= FEW_PAIRS && !goals.iter().any(hopeful) {
                self.kernel = "ruled-out";
                return Ok(None);
            }
            let plain = |(state, cost): &(S::State, Cost)| *cost == 0 && self.stands_alone(state);
            if space.costs() == Costs::Unit && space.backward() != Backward::Unknown && trip.sources.iter().all(plain) {
                self.kernel = "two-way";
                let sources: Vec<_> = trip.sources.iter().map(|(state, _)| state.clone()).collect();
                let (forward, backward) = ((&mut self.forward, &*sources), (&mut self.backward, &goals[..]));
                return Ok(two_way::meet(space, forward, backward, &self.limits, at_goal)?.map(Found::Meeting));
            }
        }
        let (is_goal, mut first) = (trip.goals.test(space), None);
        self.forward.run(space, trip.sources.iter().cloned(), &self.limits, |id, state, _| {
            first = first.or_else(|| is_goal(state).then_some(id));
            Ok(if first.is_some() { at_goal } else { Flow::Continue })
        })?;
        self.kernel = self.forward.kernel;
        Ok(first.map(Found::Goal))
    }

    /// Whether a state is its own place and has nothing to spend.
    fn stands_alone(&self, state: &S::State) -> bool {
        self.space.place(state).is_none() && self.space.spent(state).is_none()
    }

    /// Hands `read` the tight moves of the search just made, and where they start and end.
    fn walk_tight<R>(
        &mut self,
        trip: &Trip<S::State>,
        found: &Found,
        read: impl FnOnce(
            &Tight<S, Labels<S::State>>,
            &mut Explorer<S::State>,
            Vec<S::State>,
            &dyn Fn(&S::State) -> bool,
            &Limits,
        ) -> R,
    ) -> R {
        let (space, cost, forward) = (&*self.space, self.cost_of(found), &self.forward);
        let backward = matches!(found, Found::Meeting(_)).then_some(&self.backward);
        // Beyond the forward ball, a state on a shortest path is as far from the sources as its way back leaves over.
        let label = |state: &S::State| {
            forward.cost_of(space, state).or_else(|| cost.checked_sub(backward?.cost_of(space, state)?))
        };
        let starts = trip.sources.iter().filter(|(state, start)| *start <= cost && label(state) == Some(*start));
        let starts = starts.map(|(state, _)| state.clone()).collect();
        let is_goal = trip.goals.test(space);
        let limits = self.limits.beside(forward.bytes() + backward.map_or(0, Explorer::bytes));
        let tight = Tight { space, label: &label as _, walk: Walk::Forward, cost };
        read(&tight, &mut self.tight, starts, &|state| is_goal(state) && label(state) == Some(cost), &limits)
    }

    /// Calls `visit` for every state, nearest first.
    pub(crate) fn each_state(
        &mut self,
        sources: impl IntoIterator<Item = (S::State, Cost)>,
        mut visit: impl FnMut(&S::State, Cost) -> Result<()>,
    ) -> Result<()> {
        let settle = |_, state: &_, cost| visit(state, cost).map(|()| Flow::Continue);
        self.forward.run(&*self.space, sources, &self.limits, settle)?;
        self.kernel = self.forward.kernel;
        Ok(())
    }

    /// Calls `visit` for every place, nearest first.
    fn each_place(&mut self, from: &[S::State], mut visit: impl FnMut(&S::State, Cost) -> Result<()>) -> Result<()> {
        let (space, mut places) = (Arc::clone(&self.space), Seen::default());
        self.each_state(at_no_cost(from), |state, cost| match space.place(state) {
            None => visit(state, cost),
            Some(place) => match places.add(&*space, place)? {
                (id, true) => visit(&places.states()[id as usize], cost),
                (_, false) => Ok(()),
            },
        })
    }

    fn can_sweep(&self, from: &[S::State]) -> bool {
        self.space.costs() == Costs::Unit && from.iter().all(|state| self.stands_alone(state))
    }

    /// The layers of a unit-cost space, keeping as little as the space allows.
    fn sweep(&mut self, from: &[S::State], keep_last: bool) -> Result<Swept<S::State>> {
        let (space, limits) = (&*self.space, &self.limits);
        // A search that ends early, or reaches few states, must not pay for a table of them all. So hash first.
        let numbering =
            space.numbering().filter(|n| n.count() < 1 << 40 && limits.afford(two_bit::bytes_for(n.count())).is_ok());
        let most = numbering.map_or(u64::MAX, |numbering| numbering.count() / TWO_BIT_SHARE);
        self.kernel = if space.backward() == Backward::Symmetric { "three-layer" } else { "hashed-layers" };
        match (layered::sweep(space, from, limits, keep_last, most), numbering) {
            (Ok(Some(swept)), _) => Ok(swept),
            (Ok(None) | Err(super::Error::Memory { .. }), Some(numbering)) => {
                self.kernel = "two-bit";
                two_bit::sweep(space, numbering, from, limits, keep_last)
            }
            (Err(error), _) => Err(error),
            (Ok(None), None) => unreachable!("without a numbering, hashing is never told to give up"),
        }
    }
}

impl<S: Space> Sealed for Search<S> {}

impl<S: Space> Searcher for Search<S> {
    type Place = S::State;
    type Distances = Vec<(S::State, Cost)>;

    limits_field!();

    fn fork(&self) -> Self {
        Self::shared(Arc::clone(&self.space)).with_limits(self.limits.clone())
    }

    fn kernel(&self) -> &'static str {
        self.kernel
    }

    fn cost(&mut self, from: &[S::State], to: &[S::State]) -> Result<Option<Cost>> {
        self.trip_cost(&self.trip(from, to))
    }

    fn distances(&mut self, from: &[S::State]) -> Result<Self::Distances> {
        // The answer is a second copy of every state, so the search may take only its share.
        let limits = self.limits.clone();
        self.limits = limits.shared_by(2);
        let mut distances = Vec::new();
        let done = self.each_place(from, |place, cost| {
            distances.push((place.clone(), cost));
            Ok(())
        });
        self.limits = limits;
        done.map(|()| distances)
    }

    fn layers(&mut self, from: &[S::State]) -> Result<Layers> {
        if self.can_sweep(from) {
            return Ok(self.sweep(from, false)?.layers);
        }
        let sources: HashSet<_> =
            from.iter().map(|state| self.space.place(state).unwrap_or_else(|| state.clone())).collect();
        let mut layers = Layers::new(Vec::new(), sources.len() as u64);
        self.each_place(from, |_, cost| layers.add(cost, 1))?;
        Ok(layers)
    }

    fn at(&mut self, from: &[S::State], at: At) -> Result<Layer<S::State>> {
        let mut last = Layer { cost: 0, places: Vec::new() };
        up_to(self, at, |search| {
            if search.can_sweep(from) {
                return search
                    .sweep(from, true)
                    .map(|swept| last = Layer { cost: swept.layers.farthest(), places: swept.last });
            }
            search.each_place(from, |place, cost| {
                if cost > last.cost {
                    last = Layer { cost, places: Vec::new() };
                }
                last.places.push(place.clone());
                Ok(())
            })
        })?;
        Ok(match at {
            At::Cost(cost) if cost != last.cost => Layer { cost, places: Vec::new() },
            _ => last,
        })
    }
}

impl<S: Space> PathFinder for Search<S> {
    fn path(&mut self, from: &[S::State], to: &[S::State]) -> Result<Option<Path<S::State>>> {
        self.trip_path(&self.trip(from, to))
    }

    fn all(&mut self, from: &[S::State], to: &[S::State]) -> Result<Option<AllPaths<S::State>>> {
        self.trip_all(&self.trip(from, to))
    }
}
