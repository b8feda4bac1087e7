//! The worlds. Each file has a command's flags, reads its input, and says how its places are named.

pub mod graph;
pub mod grid;
pub mod puzzle;
pub mod rides;
pub mod typed;
pub mod words;

use std::io::Write;

use fewest::{Limits, Path, Searcher};
use fewest_io::forms::{Distances, Name, PathForm};
use fewest_io::read::Text;
use fewest_io::read::pairs::{Notation, Places};
use fewest_io::{Error, Notes, Result};

use crate::Status;
use crate::ask::Request;
use crate::output::{Answer, Format};

pub type Place<W> = <<W as World>::Search as Searcher>::Place;

/// Where a question starts and ends. One that spreads over the whole world has only starts.
pub struct Trip<P> {
    pub from: Vec<P>,
    pub to: Vec<P>,
}

impl<P> Default for Trip<P> {
    fn default() -> Self {
        Self { from: Vec::new(), to: Vec::new() }
    }
}

/// What the command needs to know about a world besides its searcher.
pub trait World: Sync + Sized {
    type Search: Searcher;

    fn place(&self, text: &str, is_source: bool) -> Result<Place<Self>>;

    fn name(&self, place: &Place<Self>) -> Name;

    fn notation(&self) -> Notation {
        Notation::Names
    }

    /// Whether a place has this very name, so that `@name` is no file.
    fn has_place(&self, text: &str) -> bool {
        self.place(text, true).is_ok()
    }

    /// The sources and goals that hold where none are given.
    fn defaults(&self, _sources_given: bool, _goals_given: bool) -> Trip<Place<Self>> {
        Trip::default()
    }

    /// The error for having no source, or no goal.
    fn missing(&self, source: bool) -> Error {
        let (what, cure) = if source {
            ("source", "give one with --from")
        } else {
            ("goal", "give one with --to, or ask for --distances or --layers")
        };
        Error::bad(format!("there is no {what}")).help(cure)
    }

    /// Every place, for questions about all pairs.
    fn everywhere(&self, limits: &Limits) -> Result<Vec<Place<Self>>>;

    /// Whether fields give the cost to the goals, and not from the sources.
    fn spreads_from_goals(&self) -> bool {
        false
    }

    /// Refuses a trip that makes no sense, or returns notes on one that may surprise.
    fn review(&self, _trip: &Trip<Place<Self>>) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn read_pairs(&self, text: &Text, notes: &mut Notes) -> Result<Vec<(Place<Self>, Place<Self>)>> {
        self.places().read_pairs(text, notes)
    }

    fn places(&self) -> Places<'_, Place<Self>> {
        Places { parse: Box::new(|text, is_source| self.place(text, is_source)), notation: self.notation() }
    }

    fn view<'a>(&'a self, distances: &'a <Self::Search as Searcher>::Distances) -> Distances<'a>;

    /// The shape of every array of distances, where it does not depend on the source.
    fn field_shape(&self, _search: &Self::Search) -> Option<Vec<usize>> {
        None
    }

    /// Puts the places of a layer in an order that depends on nothing but the places.
    fn sort(&self, _places: &mut [Place<Self>]) {}

    fn path_form(&self, path: Option<Path<Place<Self>>>) -> PathForm {
        PathForm::new(path, false, |place| self.name(place))
    }

    fn find_paths(&self, search: &mut Self::Search, trip: &Trip<Place<Self>>, request: &mut Request) -> Result<Status>;

    /// Writes one of this world's own formats.
    fn draw(
        &self,
        search: &mut Self::Search,
        trip: &Trip<Place<Self>>,
        answer: &Answer,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<()>;

    /// Adds to the answer for people. `saved` says that a file has the answer too.
    fn illustrate(
        &self,
        _search: &mut Self::Search,
        _trip: &Trip<Place<Self>>,
        _answer: &Answer,
        _saved: bool,
        _out: &mut dyn Write,
    ) -> Result<()> {
        Ok(())
    }
}
