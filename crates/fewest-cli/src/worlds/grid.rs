//! `fewest grid`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use fewest::grid::{Cell, Field, GridSearch};
use fewest::{Limits, Path, Searcher};
use fewest_io::forms::{Distances, Name, PathForm, RuleFlags, parse_cell, two_numbers};
use fewest_io::read::pairs::Notation;
use fewest_io::read::{Frame, GridFile, GridFormat, Text, read_grid, scenario};
use fewest_io::wording::excerpt;
use fewest_io::write::picture::Scene;
use fewest_io::{Error, Notes, Result};

use super::{Trip, World};
use crate::args::{CommonArgs, QuestionArgs};
use crate::ask::Request;
use crate::map_flags::MapFlags;
use crate::output::{Answer, Format};
use crate::question::Question;
use crate::{Status, paths, terminal};

#[derive(Args)]
#[command(after_help = "\
A place is ROW,COL, from 0 at the top left. In text, walls are # X x @ * 1 █, floor is space . 0, \
S is a source and F, E, G are goals.

Examples:
  fewest grid maze.txt --no-left-turns
  fewest grid level.map --from 10,4 --to 80,95 --moves 8 --step-costs 10,14 --out route.png
  fewest grid map.yaml --world --from -2,0.5 --to 1.5,0.5 --clearance 0.15
  fewest grid floor.map --distances --each --reverse --by-heading --rotate --to @goals.txt --out table.npy")]
pub struct GridArgs {
    /// A text maze or matrix, Moving AI .map, PNG or PGM picture, ROS .yaml, JSON or .npy; - for standard input
    file: PathBuf,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: MapFlags,
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &GridArgs) -> Result<Status> {
    const FORMATS: [Format; 6] = [Format::Json, Format::Csv, Format::Npy, Format::Png, Format::Svg, Format::Gif];
    let request = Request::new(&args.question, &args.common, &FORMATS)?;
    if args.rules.reverse && !request.question.is_about_a_field() {
        return Err(
            Error::bad("--reverse goes with --distances, --layers or --at").help("for a path, swap --from and --to")
        );
    }
    if args.rules.by_heading && !matches!(request.question, Question::Distances | Question::Table) {
        return Err(Error::bad("--by-heading goes with --distances").help("for a path's last heading, use --arrive"));
    }
    // Checked before reading too, since a map in which such cells happen to cost 1 has no entry costs.
    _ = args.rules.rules(1.0, args.reading.digits || !args.reading.cost.is_empty())?;
    let input = request.session.open(&args.file)?;
    let name = input.name().to_owned();
    let file = read_grid(input, &args.reading.options())?;
    file.companion.iter().try_for_each(|picture| request.session.claim(picture))?;
    request.session.report(&name, &file.reading);
    let no_metres = || {
        Error::bad("--world needs a ROS map, which says how large a cell is")
            .help("give the map's YAML file")
            .in_file(&name)
    };
    let frame = args.reading.world.then(|| file.frame.ok_or_else(no_metres)).transpose()?;
    if args.rules.clearance.is_some() {
        request.session.limits.afford(file.grid.walls().len() * 6)?;
    }
    let cell_size = frame.map_or(1.0, |frame| frame.resolution());
    let search = file.grid.search(args.rules.rules(cell_size, file.grid.costs().is_some())?)?;
    if args.rules.reverse && !args.question.from.is_empty() && args.question.to.is_empty() && file.goals.is_empty() {
        return Err(
            Error::bad("--reverse starts from the goals, and there are none").help("give these places with --to")
        );
    }
    let ignored = [
        (
            frame.is_none() && args.rules.clearance.is_some_and(|radius| radius > 0.0 && radius < 1.0),
            "a --clearance below 1 cell changes nothing; for metres on a ROS map, add --world",
        ),
        (
            args.rules.reverse && args.rules.facing.is_some(),
            "--facing plays no part with --reverse; --by-heading gives every heading",
        ),
        (
            args.rules.reverse && !args.question.from.is_empty(),
            "--from plays no part with --reverse, which starts from the goals",
        ),
        (
            !args.rules.reverse && request.question.is_about_a_field() && args.rules.arrive.is_some(),
            "--arrive plays no part where there is no goal",
        ),
    ];
    ignored.iter().filter(|rule| rule.0).for_each(|rule| request.session.note(rule.1));
    let world = GridWorld { name, file, frame, reverse: args.rules.reverse, judge: search.fork() };
    request.answer(&world, search)
}

struct GridWorld {
    name: String,
    file: GridFile,
    /// Set where places are in metres.
    frame: Option<Frame>,
    reverse: bool,
    /// Knows which cells may be sources and goals.
    judge: GridSearch,
}

impl GridWorld {
    fn check(&self, cell: Cell, is_source: bool) -> Result<()> {
        Ok(if is_source { self.judge.check_source(cell) } else { self.judge.check_goal(cell) }?)
    }

    /// Hands `show` the picture of an answer. `wave` adds the field even where the answer is none.
    fn with_scene(
        &self,
        search: &mut GridSearch,
        trip: &Trip<Cell>,
        answer: &Answer,
        wave: bool,
        show: impl FnOnce(&Scene) -> std::io::Result<()>,
    ) -> Result<()> {
        let cells = |names: &[Name]| names.iter().filter_map(Name::cell).collect::<Vec<_>>();
        let (route, picked, cost) = match answer {
            Answer::Path(form) => (form.cells(), None, form.cost),
            Answer::Count { form, places } => (Vec::new(), Some((cells(&places()), "on a shortest path")), form.cost),
            Answer::Layer(layer) => (Vec::new(), Some((cells(&layer.places), "at this cost")), None),
            _ => (Vec::new(), None, None),
        };
        let (spread, spread_view);
        let field = match answer {
            Answer::Distances(distances) => Some(distances.by_place()),
            _ if wave => {
                // The wave stops where it meets the goal.
                let limits = search.limits().clone();
                spread = search
                    .fork()
                    .with_limits(cost.map_or(limits.clone(), |cost| limits.within(cost)))
                    .distances(&trip.from)?;
                spread_view = self.view(&spread);
                Some(spread_view.by_place())
            }
            _ => None,
        };
        let (sources, goals) = if self.reverse { (&trip.to, &trip.from) } else { (&trip.from, &trip.to) };
        let picked = picked.as_ref().map(|(cells, meaning)| (&cells[..], *meaning));
        let (grid, searched, caption) = (search.grid(), search.searched_grid(), caption(answer));
        Ok(show(&Scene { grid, searched, sources, goals, route: &route, picked, field: field.as_deref(), caption })?)
    }
}

/// The headline, with a count of many digits rounded so that it fits under a picture.
fn caption(answer: &Answer) -> String {
    let headline = terminal::headline(answer);
    match (answer, headline.split_once(' ')) {
        (Answer::Count { form, .. }, Some((_, rest))) if form.count.len() > 15 => {
            format!("{}.{}e{} {rest}", &form.count[..1], &form.count[1..3], form.count.len() - 1)
        }
        _ => headline,
    }
}

impl World for GridWorld {
    type Search = GridSearch;

    fn place(&self, text: &str, is_source: bool) -> Result<Cell> {
        let Some(frame) = self.frame else {
            let in_metres = self.file.frame.map(|_| "a place is ROW,COL in cells; for X,Y in metres, add --world");
            let cell = parse_cell(text).map_err(|error| error.maybe_help(in_metres))?;
            return self.check(cell, is_source).map(|()| cell).map_err(|error| error.maybe_help(in_metres));
        };
        let not_a_point = || {
            Error::bad(format!("{} is not a point", excerpt(text)))
                .help("with --world, write X,Y in metres, such as -3.5,2; a heading goes in --facing or --arrive")
        };
        let cell = frame.cell(two_numbers(text).ok_or_else(not_a_point)?)?;
        self.check(cell, is_source).map(|()| cell).map_err(|_| {
            let (place, cure) = if self.file.grid.is_wall(cell) {
                ("on a wall", "choose a free point; unknown cells count as walls unless you add --allow-unknown")
            } else {
                ("within the clearance of a wall", "choose a point farther from it, or a smaller --clearance")
            };
            Error::bad(format!(
                "the {} at {text} m (cell {},{}) is {place}",
                if is_source { "source" } else { "goal" },
                cell.0,
                cell.1
            ))
            .help(cure)
        })
    }

    fn name(&self, &cell: &Cell) -> Name {
        Name::Cell(cell)
    }

    fn notation(&self) -> Notation {
        if self.frame.is_some() { Notation::Metres } else { Notation::Cells }
    }

    fn defaults(&self, sources_given: bool, goals_given: bool) -> Trip<Cell> {
        if self.file.format != GridFormat::Image {
            return Trip { from: self.file.sources.clone(), to: self.file.goals.clone() };
        }
        // Openings are only a guess at what is wanted, and a clearance may narrow them.
        let usable = |cell: &Cell| !sources_given && !goals_given && self.judge.searched_grid().is_floor(*cell);
        let [from, to] =
            [&self.file.sources, &self.file.goals].map(|opening| opening.iter().copied().filter(usable).collect());
        Trip { from, to }
    }

    fn missing(&self, source: bool) -> Error {
        let (what, flag, marks) = if source { ("start", "--from", "S") } else { ("goal", "--to", "F, E or G") };
        let give = format!("give {flag} {}", if self.frame.is_some() { "X,Y" } else { "ROW,COL" });
        let cure = match self.file.format {
            GridFormat::Text | GridFormat::Json => format!("mark it with {marks}, or {give}"),
            GridFormat::Image => format!(
                "{give}; a picture supplies both ends only when neither is given and its border has exactly two openings"
            ),
            _ => give,
        };
        Error::bad(format!("there is no {what}")).help(cure).in_file(&self.name)
    }

    fn everywhere(&self, limits: &Limits) -> Result<Vec<Cell>> {
        limits.afford(self.file.grid.walls().len() * size_of::<Cell>())?;
        Ok(self.judge.searched_grid().floor().collect())
    }

    fn spreads_from_goals(&self) -> bool {
        self.reverse
    }

    fn read_pairs(&self, text: &Text, notes: &mut Notes) -> Result<Vec<(Cell, Cell)>> {
        if scenario::is_scenario(text) {
            scenario::read_scenario(text, &self.file.grid, |cell, is_source| self.check(cell, is_source), notes)
        } else {
            self.places().read_pairs(text, notes)
        }
    }

    fn view<'a>(&'a self, field: &'a Field) -> Distances<'a> {
        Distances::Grid { shape: field.shape(), costs: field.as_slice() }
    }

    fn field_shape(&self, search: &GridSearch) -> Option<Vec<usize>> {
        Some(search.field_shape())
    }

    fn path_form(&self, path: Option<Path<Cell>>) -> PathForm {
        let cells = path.as_ref().map(|path| &path.places);
        let path_metres =
            self.frame.map(|frame| cells.map(|cells| cells.iter().map(|&cell| frame.centre(cell)).collect()));
        let length_metres = self.frame.map(|frame| cells.map(|cells| frame.length(cells)));
        PathForm { path_metres, length_metres, ..PathForm::new(path, true, |cell| self.name(cell)) }
    }

    fn find_paths(&self, search: &mut GridSearch, trip: &Trip<Cell>, request: &mut Request) -> Result<Status> {
        paths::answer(self, search, trip, request)
    }

    fn draw(
        &self,
        search: &mut GridSearch,
        trip: &Trip<Cell>,
        answer: &Answer,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<()> {
        let wave = format == Format::Gif || matches!(answer, Answer::Layers(_));
        self.with_scene(search, trip, answer, wave, |scene| match format {
            Format::Gif => scene.gif(out),
            Format::Svg => scene.svg(out),
            _ => scene.png(out),
        })
    }

    fn illustrate(
        &self,
        search: &mut GridSearch,
        trip: &Trip<Cell>,
        answer: &Answer,
        saved: bool,
        out: &mut dyn Write,
    ) -> Result<()> {
        let actions = match answer {
            Answer::Path(form) if form.cost.is_some() => form.action_names(),
            Answer::Count { form, .. } if form.cost.is_some() => &[],
            Answer::Distances(_) => &[],
            _ => return Ok(()),
        };
        self.with_scene(search, trip, answer, false, |scene| terminal::map::draw(scene, actions, saved, out))
    }
}
