//! Answers for people: the answer first, then as much detail as fits.

pub mod map;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use fewest_io::forms::{Distances, Itinerary, LayersForm, Means, Name, PathForm, Stretch};
use fewest_io::wording::{counted, grouped, printable};

use crate::output::Answer;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
const BAR: Style = AnsiColor::Cyan.on_default();

/// The most lines of a list that a terminal is given. A pipe gets them all.
const LONGEST_LIST: usize = 100;

/// The columns and rows that a drawing may take. A little scrolling is allowed.
pub fn room() -> (usize, usize) {
    let measured =
        terminal_size::terminal_size_of(io::stdout()).map(|(cols, rows)| (usize::from(cols.0), usize::from(rows.0)));
    let (cols, rows) = measured.unwrap_or((100, 0));
    (cols, rows.max(60))
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// One line of ASCII that gives the answer.
pub fn headline(answer: &Answer) -> String {
    match answer {
        Answer::Path(PathForm { cost: Some(cost), moves: Some(moves), length_metres, .. }) => {
            let metres = length_metres.flatten().map_or_else(String::new, |metres| format!(", {metres:.2} m"));
            let cost = if *cost as usize == *moves { String::new() } else { format!("cost {} in ", grouped(cost)) };
            format!("{cost}{}{metres}", counted(moves, "move"))
        }
        Answer::Count { form, .. } if form.cost.is_some() => {
            let (paths, cost) = (counted(&form.count, "shortest path"), grouped(form.cost.unwrap_or(0)));
            format!("{paths} of cost {cost}, over {}", counted(form.on_paths, "place"))
        }
        Answer::Itinerary(Itinerary { cost: Some(rides), .. }) => {
            format!("{} (times are ignored)", counted(rides, "ride"))
        }
        Answer::Path(_) | Answer::Count { .. } | Answer::Itinerary(_) => "no path".into(),
        Answer::Distances(distances) => {
            let (reached, farthest) = distances
                .by_place()
                .iter()
                .fold((0_usize, 0), |(count, most), &cost| (count + usize::from(cost >= 0), cost.max(most)));
            format!("{} reached, the farthest at cost {}", counted(reached, "place"), grouped(farthest))
        }
        Answer::Layers(LayersForm { reached, farthest, mean, .. }) => {
            let mean = mean.map_or_else(String::new, |mean| format!(", the mean {mean:.2}"));
            format!("{} reached, the farthest at cost {}{mean}", grouped(reached), grouped(farthest))
        }
        Answer::Layer(layer) => format!("{} at cost {}", counted(layer.places.len(), "place"), grouped(layer.cost)),
        Answer::Costs { costs, .. } => counted(costs.len(), "pair"),
    }
}

/// `saved` says that a file has the whole answer, so a long list need not be repeated.
pub fn describe(answer: &Answer, saved: bool, out: &mut dyn Write) -> io::Result<()> {
    if let Answer::Costs { costs, .. } = answer {
        return costs.iter().try_for_each(|cost| writeln!(out, "{}", cost.map_or(-1, i64::from)));
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", headline(answer))?;
    match answer {
        Answer::Path(path) if matches!(path.places(), [Name::Cell(_), ..]) => writeln!(out, "{}", directions(path, 40)),
        Answer::Path(path) => list(path.places().len(), out, |step| {
            let action = step.checked_sub(1).and_then(|index| path.action_names().get(index));
            format!("{}{}", path.places()[step], action.map_or_else(String::new, |action| format!("  ({action})")))
        }),
        Answer::Itinerary(itinerary) => {
            list(itinerary.stretches.len(), out, |index| instruction(&itinerary.stretches[index]))
        }
        Answer::Distances(Distances::Named { name, costs }) if !saved => {
            let mut order: Vec<usize> = (0..costs.len()).filter(|&index| costs[index] >= 0).collect();
            order.sort_by_key(|&index| costs[index]);
            list(order.len(), out, |rank| format!("{:4}  {}", costs[order[rank]], name(order[rank])))
        }
        Answer::Layers(form) => bar_chart(&form.layers, out),
        Answer::Layer(layer) if !saved => list(layer.places.len(), out, |index| layer.places[index].to_string()),
        _ => Ok(()),
    }
}

fn instruction(stretch: &Stretch) -> String {
    let [from, to] = stretch.ends();
    let [start, end] = [from, to]
        .map(|stop| if stop.name == stop.id { stop.id.clone() } else { format!("{} [{}]", stop.name, stop.id) });
    match stretch.by {
        Means::Ride(route) => {
            let stops = counted(stretch.stops.len() - 1, "stop");
            format!("board line {} toward {} at {start}, and leave after {stops} at {end}", route.line, route.direction)
        }
        Means::Walk { .. } if from.station.is_some() && from.station == to.station => {
            format!("change within the station, from {start} to {end}")
        }
        Means::Walk { metres: 0 } => format!("walk from {start} to {end}"),
        Means::Walk { metres } => format!("walk {} m from {start} to {end}", grouped(metres)),
    }
}

/// One path of many, on one line.
pub fn list_path(path: &PathForm, out: &mut dyn Write) -> io::Result<()> {
    if let [Name::Cell(_), ..] = path.places() {
        return writeln!(out, "{}", directions(path, usize::MAX));
    }
    writeln!(out, "{}", printable(&path.places().iter().map(Name::to_string).collect::<Vec<_>>().join(" -> ")))
}

/// "4,2 to 2,3: 9 E, 4 S, ...", with at most `most` stretches.
fn directions(path: &PathForm, most: usize) -> String {
    let stretches = path.action_names().chunk_by(|a, b| a == b);
    let stretch =
        |run: &[fewest::Action]| if run.len() == 1 { run[0].to_string() } else { format!("{} {}", run.len(), run[0]) };
    let mut shown: Vec<String> = stretches.clone().take(most).map(stretch).collect();
    shown.extend(
        stretches
            .count()
            .checked_sub(most)
            .filter(|&more| more > 0)
            .map(|more| format!("and {} more (see --json)", grouped(more))),
    );
    let (first, last) = (&path.places()[0], &path.places()[path.places().len() - 1]);
    format!("{first} to {last}{}{}", if shown.is_empty() { "" } else { ": " }, shown.join(", "))
}

fn list(len: usize, out: &mut dyn Write, line: impl Fn(usize) -> String) -> io::Result<()> {
    let shown = if io::IsTerminal::is_terminal(&io::stdout()) { len.min(LONGEST_LIST) } else { len };
    (0..shown).try_for_each(|index| writeln!(out, "{}", printable(&line(index))))?;
    if shown < len {
        writeln!(out, "{DIM}and {} more; --json or --out FILE.csv gives them all{DIM:#}", grouped(len - shown))?;
    }
    Ok(())
}

/// A bar for each cost, or for each range of costs where there are too many.
fn bar_chart(layers: &[u64], out: &mut dyn Write) -> io::Result<()> {
    let (cols, rows) = room();
    let span = layers.len().div_ceil(rows).max(1);
    let label = |index: usize, len: usize| {
        if len == 1 { (index * span).to_string() } else { format!("{}-{}", index * span, index * span + len - 1) }
    };
    let bars: Vec<(String, u64)> =
        layers.chunks(span).enumerate().map(|(index, sizes)| (label(index, sizes.len()), sizes.iter().sum())).collect();
    let most = bars.iter().map(|bar| bar.1).max().unwrap_or(0);
    let (label_width, size_width) = (bars.iter().map(|bar| bar.0.len()).max().unwrap_or(0), grouped(most).len());
    let eighths = 8 * cols.saturating_sub(label_width + size_width + 5).clamp(1, 50) as u128;
    for (label, size) in bars {
        let length = (u128::from(size) * eighths).div_ceil(most.max(1).into()) as usize;
        let bar = "█".repeat(length / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][length % 8];
        writeln!(
            out,
            "{label:>label_width$}  {:>size_width$}{}{BAR}{bar}{BAR:#}",
            grouped(size),
            if size > 0 { "  " } else { "" }
        )?;
    }
    Ok(())
}
