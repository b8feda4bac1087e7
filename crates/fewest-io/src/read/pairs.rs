//! Lists of places, and of pairs of places, in any world.

use fewest::grid::{Cell, Grid};

use super::headings::{GOAL_WORDS, SOURCE_WORDS, find_word, is_heading};
use super::number::whole;
use super::text::{Line, Text, fields, is_blank_row, unescaped};
use crate::wording::excerpt;
use crate::{Error, Result};

/// Reads a source (`true`) or a goal.
pub type Parser<'a, P> = Box<dyn Fn(&str, bool) -> Result<P> + 'a>;

/// Turns text into places of one world.
pub struct Places<'a, P> {
    pub parse: Parser<'a, P>,
    /// Whether a place is two numbers, which may be separated in any way.
    pub coordinates: bool,
    /// Whether any text is a place, as any word is, so that a heading cannot be told by failing to be one.
    pub open_ended: bool,
}

impl<P> Places<'_, P> {
    /// One place to a line.
    pub fn read_list(&self, text: &Text, are_sources: bool, notes: &mut Vec<String>) -> Result<Vec<P>> {
        self.read(text, notes, |line| match self.numbers(line.text, 2) {
            Some(places) => (self.parse)(&places[0], are_sources),
            None => (self.parse)(line.text, are_sources).or_else(|error| {
                let mut cells = fields(line.text, ',').filter(|field| !field.is_empty());
                match (cells.next(), cells.next()) {
                    (Some(only), None) => (self.parse)(&unescaped(line.text, only), are_sources),
                    _ => Err(error),
                }
            }),
        })
    }

    /// One `FROM TO` to a line.
    pub fn read_pairs(&self, text: &Text, notes: &mut Vec<String>) -> Result<Vec<(P, P)>> {
        self.read(text, notes, |line| {
            let pair = |two: &[String]| Ok(((self.parse)(&two[0], true)?, (self.parse)(&two[1], false)?));
            if let Some(places) = self.numbers(line.text, 4) {
                return pair(&places);
            }
            let separators = if line.text.contains('\t') { &['\t'][..] } else { &[' ', ',', ';'] };
            let split = |&separator: &char| -> Vec<String> {
                let filled = fields(line.text, separator).filter(|field| !field.is_empty());
                filled.map(|field| unescaped(line.text, field).into()).collect()
            };
            // `a, b` splits at its space too, into a name with a comma, so go on to the next way if that fails.
            let mut readings = separators.iter().map(split).filter(|two| two.len() == 2).map(|two| pair(&two));
            let first = readings.next().unwrap_or_else(|| {
                let cure = if self.coordinates {
                    "write a source and a goal on each line, such as `0,0 5,7`"
                } else {
                    "write a source and a goal on each line; put a tab between names with spaces, or quote them"
                };
                Err(Error::bad("this is not a pair of places").help(cure))
            });
            first.or_else(|error| readings.find(Result::is_ok).unwrap_or(Err(error)))
        })
    }

    /// The places on a line of exactly `count` numbers.
    fn numbers(&self, text: &str, count: usize) -> Option<Vec<String>> {
        let numbers: Vec<&str> = pieces(text).collect();
        let fits =
            self.coordinates && numbers.len() == count && numbers.iter().all(|number| number.parse::<f64>().is_ok());
        fits.then(|| numbers.chunks(2).map(|two| two.join(",")).collect())
    }

    fn read<T>(&self, text: &Text, notes: &mut Vec<String>, read: impl Fn(Line) -> Result<T>) -> Result<Vec<T>> {
        let mut entries = Vec::new();
        for line in text.filled_lines().filter(|line| !is_blank_row(line.text)) {
            let is_header = self.open_ended
                && entries.is_empty()
                && pieces(line.text).count() > 1
                && pieces(line.text).all(is_heading);
            match if is_header { Err(Error::bad("a heading")) } else { read(line) } {
                Ok(entry) => entries.push(entry),
                Err(_) if line.text.starts_with("# ") || line.text == "#" => {}
                Err(_) if entries.is_empty() && self.is_title(line.text) => {
                    check_order(line.text).map_err(|error| line.blame(error).in_file(&text.name))?;
                    notes.push(format!(
                        "{}, line {}: skipped {} as a heading",
                        text.name,
                        line.number,
                        excerpt(line.text)
                    ));
                }
                Err(error) => return Err(line.blame(error).in_file(&text.name)),
            }
        }
        if entries.is_empty() {
            return Err(Error::bad("it lists no places").in_file(&text.name));
        }
        Ok(entries)
    }

    /// A misspelt first entry must not pass for a title: skipping it would shift every answer.
    fn is_title(&self, text: &str) -> bool {
        let words: Vec<&str> = pieces(text).collect();
        if self.coordinates {
            return words.iter().filter(|word| word.parse::<f64>().is_ok()).count() * 2 < words.len();
        }
        let is_prose = words.len() > 2 && !text.trim_end_matches(['\t', ',', ';']).contains(['\t', ',', ';', '"']);
        words.iter().all(|word| is_heading(word))
            || (is_prose && words.iter().all(|word| (self.parse)(word, true).is_err()))
    }
}

/// Columns go by their position, so a heading that names another order must not just be skipped.
fn check_order(heading: &str) -> Result<()> {
    let first = |names: &[&str]| find_word(heading, names);
    let (sources, goals) = (first(&SOURCE_WORDS), first(&GOAL_WORDS));
    for (earlier, later, what) in [
        (sources, goals, "the goal before the source"),
        (first(&["row"]), first(&["col", "column"]), "the column before the row"),
    ] {
        if earlier.zip(later).is_some_and(|(earlier, later)| later < earlier) {
            return Err(Error::bad(format!("this heading puts {what}, and columns are read by position"))
                .help("swap the columns"));
        }
    }
    Ok(())
}

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;\"()[]".contains(c)).filter(|piece| !piece.is_empty())
}

/// Whether a list of pairs is a Moving AI scenario.
pub fn is_scenario(text: &Text) -> bool {
    let name = text.name.to_lowercase();
    name.trim_end_matches(".gz").ends_with(".scen") || text.filled_lines().take(5).any(|line| is_version(line.text))
}

fn is_version(text: &str) -> bool {
    let words: Vec<&str> = pieces(text).collect();
    matches!(words[..], [version, number] if version.eq_ignore_ascii_case("version") && number.parse::<f64>().is_ok())
}

/// The pairs of a Moving AI scenario, whose lines end with the map's width and height, x and y of the start, x and y
/// of the goal, and a length. `check` is given each source (`true`) and goal.
pub fn read_scenario(
    text: &Text,
    grid: &Grid,
    check: impl Fn(Cell, bool) -> Result<()>,
    notes: &mut Vec<String>,
) -> Result<Vec<(Cell, Cell)>> {
    let mut pairs = Vec::new();
    for line in text.filled_lines().filter(|line| !is_blank_row(line.text) && !is_version(line.text)) {
        let separator =
            ['\t', ';', ','].into_iter().find(|&separator| line.text.matches(separator).count() >= 8).unwrap_or(' ');
        let cells: Vec<&str> = fields(line.text, separator).filter(|field| !field.is_empty()).collect();
        let number = |field: &&str| whole(field).and_then(|number| usize::try_from(number).ok());
        // The map's name may hold spaces, so where spaces separate, count from the end.
        let start = if separator == ' ' { cells.len().saturating_sub(7) } else { 2 };
        let numbers: Option<Vec<usize>> =
            cells.get(start..start + 6).filter(|_| cells.len() >= 9).and_then(|six| six.iter().map(number).collect());
        let read = || match numbers.as_deref() {
            Some(&[width, height, x, y, goal_x, goal_y]) if (height, width) == (grid.rows(), grid.cols()) => {
                check((y, x), true)?;
                check((goal_y, goal_x), false).map(|()| ((y, x), (goal_y, goal_x)))
            }
            Some(&[width, height, ..]) => Err(Error::bad(format!(
                "this scenario is for a map {width} wide and {height} high, but the map is {} wide and {} high",
                grid.cols(),
                grid.rows()
            ))
            .help("give the map that the scenario names")),
            _ => Err(Error::bad("this is no scenario line, or it is cut short")
                .help("a line has nine fields: bucket, map, width, height, start x, start y, goal x, goal y, length")),
        };
        if (pairs.is_empty() && cells.first().and_then(number).is_none() && numbers.is_none())
            || line.text.starts_with("# ")
        {
            notes.push(format!("{}, line {}: skipped {} as a heading", text.name, line.number, excerpt(line.text)));
        } else {
            pairs.push(read().map_err(|error| line.blame(error).in_file(&text.name))?);
        }
    }
    if pairs.is_empty() {
        return Err(Error::bad("the scenario has no pairs").in_file(&text.name));
    }
    notes.push(
        "a scenario's own lengths are octile (a diagonal is 1.414), so they equal these only where no diagonal exists"
            .into(),
    );
    Ok(pairs)
}
