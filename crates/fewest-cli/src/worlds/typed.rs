//! What the worlds share whose states users type: puzzles and words.

use std::io::Write;

use fewest::puzzle::Puzzle;
use fewest::{Cost, Limits, Path, Search, Searcher, Space};
use fewest_io::forms::{Distances, Name, PathForm};
use fewest_io::read::pairs::Notation;
use fewest_io::{Error, Result};

use super::{Trip, World};
use crate::ask::Request;
use crate::output::{Answer, Format};
use crate::{Status, paths};

/// States have no fixed order, so there is no array of them.
pub const FORMATS: [Format; 3] = [Format::Json, Format::Csv, Format::Dot];

/// What the command needs to know about a puzzle whose states are typed.
pub trait Typed: Puzzle + Sized {
    const NAMED_MOVES: bool = true;
    const NOTATION: Notation = Notation::Names;

    fn default_trip(&self) -> Trip<Self::State> {
        Trip::default()
    }

    fn all_states(search: &Search<Self>, limits: &Limits) -> Result<Vec<Self::State>>;

    fn review(&self, _trip: &Trip<Self::State>) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Whether a state is called `text`, which starts with `@`.
    fn has_state(&self, text: &str) -> bool {
        self.parse(text).is_ok()
    }

    /// States that a list of distances shows as unreached.
    fn unreached(&self, _reached: &[(Self::State, Cost)]) -> Vec<&str> {
        Vec::new()
    }
}

pub fn answer<P: Typed>(puzzle: P, request: Request) -> Result<Status> {
    let search = Search::new(puzzle);
    request.answer(&TypedWorld(search.fork()), search)
}

/// Shares the puzzle with the searcher that is asked.
pub struct TypedWorld<P: Space>(pub Search<P>);

impl<P: Typed> World for TypedWorld<P> {
    type Search = Search<P>;

    fn place(&self, text: &str, _is_source: bool) -> Result<P::State> {
        self.0.space().parse(text.trim()).map_err(Error::from)
    }

    fn name(&self, state: &P::State) -> Name {
        Name::Text(self.0.space().name(state))
    }

    fn notation(&self) -> Notation {
        P::NOTATION
    }

    fn has_place(&self, text: &str) -> bool {
        self.0.space().has_state(text)
    }

    fn defaults(&self, _sources_given: bool, _goals_given: bool) -> Trip<P::State> {
        self.0.space().default_trip()
    }

    fn everywhere(&self, limits: &Limits) -> Result<Vec<P::State>> {
        P::all_states(&self.0, limits)
    }

    fn review(&self, trip: &Trip<P::State>) -> Result<Vec<String>> {
        self.0.space().review(trip)
    }

    fn view<'a>(&'a self, reached: &'a Vec<(P::State, Cost)>) -> Distances<'a> {
        let unreached = self.0.space().unreached(reached);
        let costs =
            reached.iter().map(|&(_, cost)| cost as i32).chain(unreached.iter().map(|_| fewest::UNREACHED)).collect();
        let name = move |index: usize| match reached.get(index) {
            Some((state, _)) => self.0.space().name(state).into(),
            None => unreached[index - reached.len()].into(),
        };
        Distances::Named { name: Box::new(name), costs }
    }

    fn sort(&self, states: &mut [P::State]) {
        // By length first, which puts numbers in order too.
        states.sort_by_cached_key(|state| Some(self.0.space().name(state)).map(|name| (name.len(), name)));
    }

    fn path_form(&self, path: Option<Path<P::State>>) -> PathForm {
        PathForm::new(path, P::NAMED_MOVES, |state| self.name(state))
    }

    fn find_paths(&self, search: &mut Search<P>, trip: &Trip<P::State>, request: &mut Request) -> Result<Status> {
        paths::answer(self, search, trip, request)
    }

    fn draw(
        &self,
        search: &mut Search<P>,
        trip: &Trip<P::State>,
        _: &Answer,
        _: Format,
        out: &mut dyn Write,
    ) -> Result<()> {
        paths::write_dot(self, search, trip, out)
    }
}
