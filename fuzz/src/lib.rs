//! Reads bytes as a user's file, and searches what comes out. Any error is fine; a panic, a hang or much memory is not.
//! Where a reader has options, the last byte chooses them.

use std::fmt::Display;
use std::hint::black_box;

use fewest::grid::{Grid, Rules};
use fewest::prelude::*;
use fewest::puzzle::{Lock, Multiply, Pancake, Puzzle, Slide};
use fewest::{Limits, Search};
use fewest_io::forms::{RuleFlags, parse_cell};
use fewest_io::read::pairs::{Places, read_scenario};
use fewest_io::read::*;
use fewest_io::solve::PROBLEMS;

fn limits() -> Limits {
    Limits::new().max_memory(4 << 20)
}

fn input<'a>(name: &str, content: &'a [u8]) -> Input<'a> {
    Input::from_bytes(name, content).with_limits(&limits())
}

/// An error's text is built from the input too.
fn shown<T>(result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|error| black_box(error.to_string())).ok()
}

pub fn grid(data: &[u8], name: &str, format: Option<GridFormat>) {
    let Some((&flags, content)) = data.split_last() else { return };
    let mut options = GridOptions::default();
    (options.format, options.digits, options.invert) = (format, flags & 1 != 0, flags & 2 != 0);
    options.cost.extend((flags & 4 != 0).then_some(('~', 5)));
    options.sources = (flags & 8 != 0).then(|| "A,".into());
    let input = input(name, content).with_companion("m.pgm", b"P2 2 2 255 0 205 254 254 ".into());
    let Some(file) = shown(read_grid(input, &options)) else { return };
    assert!(file.sources.iter().chain(&file.goals).all(|&(row, col)| row < file.grid.rows() && col < file.grid.cols()));
    black_box(file.frame.map(|frame| (shown(frame.cell(frame.centre((0, 0)))), frame.length(&[(0, 0), (1, 1)]))));
    shown(
        file.grid.search(Rules::new()).and_then(|search| search.with_limits(limits()).path(&file.sources, &file.goals)),
    );
}

pub fn graph(data: &[u8], format: Option<GraphFormat>) {
    let Some((&flags, content)) = data.split_last() else { return };
    let mut options = GraphOptions::default();
    (options.format, options.weighted) = (format, flags & 1 != 0);
    if format.is_some() {
        options.header = [None, None, Some(true), Some(false)][usize::from(flags >> 1 & 3)];
        options.columns = [None, Some(["3", "1"]), Some(["to", "from"]), None][usize::from(flags >> 3 & 3)]
            .map(|columns| columns.map(String::from));
    }
    let name = ["g.mtx", "g.gr", "g.graph", "g.graph"][usize::from(flags & 3)];
    let Some(file) = shown(read_graph(input(name, content), &options)) else { return };
    shown(file.vertex("x1"));
    shown(file.graph.search().with_limits(limits().within(1000)).layers(&[0]));
}

/// Writes the files to a folder, and reads `path` within it.
pub fn feed(files: &[(&str, &[u8])], path: &str) {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files.iter().filter(|file| !file.1.is_empty()) {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let mut options = FeedOptions::default();
    options.date = "2024-02-29".parse().ok().filter(|_| path.is_empty() && files[0].1.len().is_multiple_of(2));
    let Some(feed) = shown(read_feed(folder.path().join(path), &options, &limits())) else { return };
    let texts = feed.stops().iter().take(3).flat_map(|stop| [&*stop.id, &stop.name]).chain(["50,8"]);
    let places: Vec<_> = texts.filter_map(|text| shown(feed.place(text))).collect();
    for two in places.windows(2) {
        let trip = shown(feed.search().trip(&two[..1], &two[1..])).flatten();
        black_box(fewest_io::forms::Itinerary::new(&feed, trip.as_ref()).json());
    }
}

pub fn places(data: &[u8]) {
    let Some(text) = shown(input("pairs", data).into_text()) else { return };
    let notes = &mut Vec::new();
    let cells = Places { parse: Box::new(|text, _| parse_cell(text)), coordinates: true, open_ended: false };
    shown(cells.read_list(&text, true, notes));
    shown(cells.read_pairs(&text, notes));
    for open_ended in [false, true] {
        let short = |text: &str, _| if text.len() < 4 { Ok(()) } else { Err(fewest_io::Error::bad("no such place")) };
        let names = Places { parse: Box::new(short), coordinates: false, open_ended };
        shown(names.read_list(&text, true, notes));
        shown(names.read_pairs(&text, notes));
    }
    shown(read_scenario(&text, &Grid::new(3, 3).unwrap(), |_, _| Ok(()), notes));
}

fn spread<P: Puzzle>(puzzle: P, text: &str) {
    let Some(state) = shown(puzzle.parse(text)) else { return };
    assert!(puzzle.parse(&puzzle.name(&state)).is_ok_and(|again| again == state), "a name does not read back");
    shown(Search::new(puzzle).with_limits(limits().within(2)).layers(&[state]));
}

pub fn puzzles(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Some((words, _)) = shown(read_words(input("words", data), None)) {
        let first = words.iter().next().cloned().unwrap_or_default();
        spread(words, &first);
    }
    if let Some(puzzle) = shown(read_permutation(input("puzzle.json", data))) {
        let solved = puzzle.name(&puzzle.solved());
        spread(puzzle.with_inverses(), &solved);
    }
    spread(Slide::new(2, 2).unwrap(), &text);
    spread(Pancake::new(4).unwrap(), &text);
    spread(Multiply::new(&[2, u64::MAX], u64::MAX).unwrap(), &text);
    shown(Lock::new(4, &[&text])).into_iter().for_each(|lock| spread(lock, "0000"));
    let rules = serde_json::from_slice::<RuleFlags>(data).ok().and_then(|flags| shown(flags.rules(1.0)));
    if let Some(search) = rules.and_then(|rules| shown(Grid::from_rows(&[".#.", "..."], '#').unwrap().search(rules))) {
        shown(search.with_limits(limits()).count(&[(0, 0)], &[(0, 2)]));
    }
}

pub fn solve(data: &[u8]) {
    let Some((&which, content)) = data.split_last() else { return };
    let Some(text) = shown(input("cases", content).into_text()) else { return };
    shown(PROBLEMS[usize::from(which.wrapping_sub(b'A')) % PROBLEMS.len()].answer_all(&text, &limits()));
}
