//! The questions about paths: one, how many, and all.

use std::io::Write;

use fewest::{AllPaths, PathFinder, Searcher};
use fewest_io::Result;
use fewest_io::forms::{CountForm, Name};
use fewest_io::write::dot;
use foldhash::HashMap;

use crate::Status;
use crate::ask::Request;
use crate::output::{Answer, PathList};
use crate::question::Question;
use crate::worlds::{Place, Trip, World};

pub fn answer<W: World<Search: PathFinder>>(
    world: &W,
    search: &mut W::Search,
    trip: &Trip<Place<W>>,
    request: &mut Request,
) -> Result<Status> {
    if request.question == Question::Path {
        let path = request.session.search(|| search.path(&trip.from, &trip.to))?;
        let status = Status::found(path.is_some());
        return request.deliver(world, search, trip, &Answer::Path(world.path_form(path))).map(|()| status);
    }
    let all = request.session.search(|| search.all(&trip.from, &trip.to))?;
    let status = Status::found(all.is_some());
    request.session.used_kernel(search.kernel());
    // Counting can take far longer than listing a few, so it is done only if something shows the count.
    if request.question == Question::Count || request.outputs.has_drawings() {
        let count = request.session.search(|| all.as_ref().map(|all| all.count(search.limits())).transpose())?;
        let places = || all.iter().flat_map(AllPaths::places).map(|place| world.name(place)).collect();
        let answer = Answer::Count { form: CountForm::from(count.unwrap_or_default()), places: &places };
        if request.question == Question::Count {
            return request.deliver(world, search, trip, &answer).map(|()| status);
        }
        request.outputs.write_files(|format, out| {
            if format.is_data() { Ok(()) } else { world.draw(search, trip, &answer, format, out) }
        })?;
    }
    let limit = if let Question::All { limit } = request.question { limit } else { 0 };
    let mut paths = all.into_iter().flatten().take(limit);
    let mut list = PathList::new(&mut request.outputs);
    while let Some(form) = request.session.search(|| paths.next().map(|path| world.path_form(Some(path)))) {
        list.push(&form)?;
    }
    list.finish().map(|()| status)
}

/// The graph of all shortest paths, for Graphviz.
pub fn write_dot<W: World<Search: PathFinder>>(
    world: &W,
    search: &mut W::Search,
    trip: &Trip<Place<W>>,
    out: &mut dyn Write,
) -> Result<()> {
    let all = search.all(&trip.from, &trip.to)?;
    let names: Vec<Name> = all.iter().flat_map(AllPaths::places).map(|place| world.name(place)).collect();
    let index: HashMap<&Name, usize> = names.iter().zip(0..).collect();
    let moves =
        all.iter().flat_map(AllPaths::moves).map(|(from, to)| (index[&world.name(from)], index[&world.name(to)]));
    Ok(dot::write(out, &names.iter().map(Name::to_string).collect::<Vec<_>>(), moves)?)
}
