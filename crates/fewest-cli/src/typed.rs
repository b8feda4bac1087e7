//! What the worlds share whose states users type: puzzles and words.

use fewest::puzzle::Puzzle;
use fewest::{Search, Searcher, Space};
use fewest_io::Result;
use fewest_io::forms::{Name, Names};
use fewest_io::read::pairs::Notation;
use fewest_io::request::{Field, Request};

use crate::job::Job;
use crate::output::outputs::Format;
use crate::session::Status;
use crate::world::World;

/// States have no fixed order, so there is no array of them.
pub const FORMATS: [Format; 3] = [Format::Json, Format::Csv, Format::Dot];

/// What sets a puzzle apart from the others as a [`World`].
pub trait Typed: Puzzle + Sized {
    const NAMED_MOVES: bool = true;
    const NOTATION: Notation = Notation::Names;

    fn defaults(&self) -> [Vec<Self::State>; 2] {
        Default::default()
    }

    fn all_states(search: &Search<Self>) -> Result<Vec<Self::State>>;

    fn review(&self, _request: &Request<Self::State>) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn has_state(&self, text: &str) -> bool {
        self.parse(text).is_ok()
    }

    fn complete(&self, _field: &mut Field<Self::State>) {}
}

pub fn answer<P: Typed>(puzzle: P, job: Job) -> Result<Status> {
    let search = Search::new(puzzle);
    job.answer(&TypedWorld(search.fork()), search)
}

/// Shares the puzzle with the searcher that is asked.
pub struct TypedWorld<P: Space>(pub Search<P>);

impl<P: Typed> Names for TypedWorld<P> {
    type Place = P::State;
    const HAS_ACTIONS: bool = P::NAMED_MOVES;

    fn name(&self, state: &P::State) -> Name {
        Name::Text(self.0.space().name(state))
    }
}

impl<P: Typed> World for TypedWorld<P> {
    type Search = Search<P>;

    fn place(&self, text: &str, _is_source: bool) -> Result<P::State> {
        Ok(self.0.space().parse(text.trim())?)
    }

    fn notation(&self) -> Notation {
        P::NOTATION
    }

    fn has_place(&self, text: &str) -> bool {
        self.0.space().has_state(text)
    }

    fn defaults(&self, _any_given: bool) -> [Vec<P::State>; 2] {
        self.0.space().defaults()
    }

    fn everywhere(&self, search: &Search<P>) -> Result<Vec<P::State>> {
        P::all_states(search)
    }

    fn review(&self, request: &Request<P::State>) -> Result<Vec<String>> {
        self.0.space().review(request)
    }

    fn complete(&self, field: &mut Field<P::State>) {
        self.0.space().complete(field);
    }

    fn sort(&self, states: &mut [P::State]) {
        // By length first, which puts numbers in order too.
        states.sort_by_cached_key(|state| Some(self.0.space().name(state)).map(|name| (name.len(), name)));
    }
}
