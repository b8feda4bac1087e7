//! Puts the question to any world, and sends the answer to the outputs.

use std::time::{Duration, Instant};

use fewest::Searcher;
use fewest_io::forms::LayerForm;
use fewest_io::{Error, Notes, Result, Setting};

use crate::Status;
use crate::args::{CommonArgs, QuestionArgs};
use crate::output::{Answer, Format, Outputs, Table};
use crate::question::Question;
use crate::session::Session;
use crate::terminal;
use crate::worlds::{Place, Trip, World};

/// A question, and all that answering it takes but the world.
pub struct Request {
    pub question: Question,
    pub from: Vec<String>,
    pub to: Vec<String>,
    pub outputs: Outputs,
    pub session: Session,
    within: Option<u64>,
}

impl Request {
    /// Checks all that can be checked before a file is read. `formats` are those that the world can write.
    pub fn new(args: &QuestionArgs, common: &CommonArgs, formats: &[Format]) -> Result<Self> {
        let question = Question::new(args)?;
        let outputs = Outputs::open(common, &question, formats)?;
        Ok(Self {
            question,
            from: args.from.clone(),
            to: args.to.clone(),
            outputs,
            session: Session::new(common, args.within),
            within: args.within,
        })
    }

    pub fn answer<W: World>(mut self, world: &W, search: W::Search) -> Result<Status> {
        let mut search = search.with_limits(self.session.limits.clone());
        let status = if let Question::Pairs(file) = self.question.clone() {
            let mut notes = Notes::default();
            let pairs = world.read_pairs(&self.session.open(file)?.into_text()?, &mut notes)?;
            notes.spelt(Setting::flag).iter().for_each(|note| self.session.note(note));
            let costs = self.session.search(|| search.pairs(&pairs))?;
            let name = |index: usize| [world.name(&pairs[index].0), world.name(&pairs[index].1)];
            self.deliver(world, &mut search, &Trip::default(), &Answer::Costs { costs, name: &name })?;
            Status::Answered
        } else {
            let trip = self.trip(world)?;
            if self.question.is_about_paths() {
                world.find_paths(&mut search, &trip, &mut self)?
            } else {
                self.spread(world, &mut search, &trip).map(|()| Status::Answered)?
            }
        };
        if let (Status::NoPath, Some(within)) = (status, self.within) {
            self.session.note(&format!("only costs up to {within} were searched; --within is a cost, not a length"));
        }
        self.outputs.commit()?;
        self.session.finish();
        Ok(status)
    }

    /// The sources and goals: those given, or else the world's own.
    pub fn trip<W: World>(&self, world: &W) -> Result<Trip<Place<W>>> {
        let about_paths = self.question.is_about_paths();
        let defaults = world.defaults(!self.from.is_empty(), about_paths && !self.to.is_empty());
        let places = |given: &[String], default: Vec<Place<W>>, are_sources: bool| -> Result<_> {
            let all_pairs = self.question == Question::Layers { each: true };
            match given {
                [] if all_pairs || (self.question == Question::Table && default.is_empty()) => {
                    world.everywhere(&self.session.limits)
                }
                [] if default.is_empty() => Err(world.missing(are_sources)),
                [] => Ok(default),
                _ => Ok(given
                    .iter()
                    .map(|text| self.places(world, text, are_sources))
                    .collect::<Result<Vec<_>>>()?
                    .concat()),
            }
        };
        let trip = match (about_paths, world.spreads_from_goals()) {
            (true, _) => {
                Trip { from: places(&self.from, defaults.from, true)?, to: places(&self.to, defaults.to, false)? }
            }
            (false, false) => Trip { from: places(&self.from, defaults.from, true)?, to: Vec::new() },
            (false, true) => Trip { from: places(&self.to, defaults.to, false)?, to: Vec::new() },
        };
        world.review(&trip)?.iter().for_each(|note| self.session.note(note));
        Ok(trip)
    }

    /// The place that `text` names, or those in the file of `@FILE`.
    fn places<W: World>(&self, world: &W, text: &str, are_sources: bool) -> Result<Vec<Place<W>>> {
        let Some(file) = text.strip_prefix('@').filter(|_| !world.has_place(text)) else {
            return Ok(vec![world.place(text, are_sources)?]);
        };
        let (list, mut notes) = (self.session.open(file)?.into_text()?, Notes::default());
        let places = world.places().read_list(&list, are_sources, &mut notes)?;
        notes.spelt(Setting::flag).iter().for_each(|note| self.session.note(note));
        Ok(places)
    }

    fn spread<W: World>(&mut self, world: &W, search: &mut W::Search, trip: &Trip<Place<W>>) -> Result<()> {
        let distances;
        let answer = match self.question {
            Question::Table => return self.stream_table(world, search, &trip.from),
            Question::Layers { each: true } => {
                Answer::Layers(self.session.search(|| search.layers_each(&trip.from))?.into())
            }
            Question::Layers { each: false } => {
                Answer::Layers(self.session.search(|| search.layers(&trip.from))?.into())
            }
            Question::At(at) => {
                let mut layer = self.session.search(|| search.at(&trip.from, at))?;
                world.sort(&mut layer.places);
                Answer::Layer(LayerForm::new(&layer, |place| world.name(place)))
            }
            _ => {
                distances = self.session.search(|| search.distances(&trip.from))?;
                Answer::Distances(world.view(&distances))
            }
        };
        self.deliver(world, search, trip, &answer)
    }

    fn stream_table<W: World>(&mut self, world: &W, search: &mut W::Search, sources: &[Place<W>]) -> Result<()> {
        let mut table = Table::start(&mut self.outputs, sources.len(), world.field_shape(search))?;
        let (mut names, mut writing) = (sources.iter().map(|source| world.name(source)), Duration::ZERO);
        self.session.search(|| {
            search.table(sources, |distances| {
                let start = Instant::now();
                names.next().map(|source| table.push(&source, &world.view(&distances))).transpose()?;
                writing += start.elapsed();
                Ok::<_, Error>(())
            })
        })?;
        self.session.discount(writing);
        self.session.used_kernel(search.kernel());
        table.finish()
    }

    /// Writes an answer to every file, and then to standard output.
    pub fn deliver<W: World>(
        &mut self,
        world: &W,
        search: &mut W::Search,
        trip: &Trip<Place<W>>,
        answer: &Answer,
    ) -> Result<()> {
        self.session.used_kernel(search.kernel());
        self.outputs.write_files(|format, out| {
            if format.is_data() { answer.write(format, out) } else { world.draw(search, trip, answer, format, out) }
        })?;
        self.outputs.commit()?;
        let (json, saved) = (self.outputs.json, self.outputs.has_files());
        self.outputs.print(|out| {
            if json {
                return answer.write(Format::Json, out);
            }
            terminal::describe(answer, saved, out)?;
            world.illustrate(search, trip, answer, saved, out)
        })
    }
}
