//! The grid rules under the names that users type, as flags, keyword arguments or JSON keys.

use fewest::grid::{Clash, Heading, Minimize, Moves, Rule, Rules, Turns};
use fewest::{Cost, MAX_COST};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::read::number::two_numbers;
use crate::wording::excerpt;
use crate::{Error, Result, Setting, message};

/// Values are kept as text, so that every front end is read by the same code and gets the same messages.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, serde::Serialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Rules"))]
#[serde(default, deny_unknown_fields)]
pub struct RuleFlags {
    /// The moves from a cell [default: 4]. With 8, a diagonal may pass a wall's corner
    #[cfg_attr(feature = "clap", arg(long, value_name = "4|8|knight"))]
    #[serde(deserialize_with = "as_text")]
    pub moves: Option<String>,
    /// A diagonal needs both cells beside it to be floor
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_corner_cutting: bool,
    /// Opposite edges join
    #[cfg_attr(feature = "clap", arg(long))]
    pub wrap: bool,
    /// The turns allowed, from left, right and back, or none. A turn and the step after it are one move
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "as_text")]
    pub turns: Option<String>,
    /// The same as --turns right: go forward, or turn right and step
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_left_turns: bool,
    /// A quarter turn adds N, and a U-turn 2N [default: 0, or 1 with --rotate]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", allow_negative_numbers = true))]
    #[serde(deserialize_with = "as_text")]
    pub turn_cost: Option<String>,
    /// A quarter turn is a move of its own, in place, and steps go only forward
    #[cfg_attr(feature = "clap", arg(long))]
    pub rotate: bool,
    /// The heading at the source [default: none, so the first step may go any way]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|E|S|W"))]
    pub facing: Option<String>,
    /// The heading required at the goal
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|E|S|W"))]
    pub arrive: Option<String>,
    /// At most K steps may land on a wall
    #[cfg_attr(feature = "clap", arg(long = "break", value_name = "K", allow_negative_numbers = true))]
    #[serde(alias = "break", alias = "break_", deserialize_with = "as_text")]
    pub breaks: Option<String>,
    /// Factors for a straight step and a diagonal, such as 2,3 or 10,14
    #[cfg_attr(feature = "clap", arg(long, value_name = "S,D"))]
    #[serde(deserialize_with = "as_text")]
    pub step_costs: Option<String>,
    /// Find the fewest turns, or the fewest walls broken, in place of the fewest steps
    #[cfg_attr(feature = "clap", arg(long, value_name = "turns|walls"))]
    pub minimize: Option<String>,
    /// A cell whose centre is within R cells (with --world, metres) of a wall's centre counts as wall
    #[cfg_attr(feature = "clap", arg(long, value_name = "R", allow_negative_numbers = true))]
    pub clearance: Option<f64>,
    /// With --distances: keep the four headings (N, E, S, W) of each cell apart
    #[cfg_attr(feature = "clap", arg(long))]
    pub by_heading: bool,
    /// Give distances and layers from each cell to the goals, and not from the sources
    #[cfg_attr(feature = "clap", arg(long))]
    pub reverse: bool,
}

/// Takes `8`, `"8"` or `[2, 3]` for the text that a flag would have.
fn as_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    fn text(value: Value) -> String {
        match value {
            Value::String(text) => text,
            Value::Array(items) if items.is_empty() => "none".into(),
            Value::Array(items) => items.into_iter().map(text).collect::<Vec<_>>().join(","),
            other => other.to_string(),
        }
    }
    Ok(Option::deserialize(deserializer)?.map(text))
}

fn refused(name: &'static str, value: &str, wanted: &str) -> Error {
    Error::bad(message!("{} cannot be {}; it takes {}", Setting { name, value: None }, excerpt(value), wanted))
}

fn clashing(Clash { rules, why }: Clash) -> Error {
    let [one, other] = rules.map(|Rule { name, value }| match name {
        "cost" => message!("entry costs, such as those of {--cost} or {--digits}"),
        _ => Setting { name, value }.into(),
    });
    Error::bad(message!("{} does not combine with {}: {}; drop one of them", one, other, why))
}

fn one_of<T: Copy>(flag: &'static str, value: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value.trim()));
    found
        .map(|&(_, choice)| choice)
        .ok_or_else(|| refused(flag, value, &choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ")))
}

fn heading(flag: &'static str, value: &str) -> Result<Heading> {
    let in_full = Heading::ALL.into_iter().find(|heading| format!("{heading:?}").eq_ignore_ascii_case(value));
    in_full.map_or_else(|| one_of(flag, value, &Heading::ALL.map(|heading| (heading.step().name(), heading))), Ok)
}

/// Saturates: a number too great for 64 bits is still a whole number.
fn whole(flag: &'static str, value: &str) -> Result<u64> {
    let digits = value.trim();
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_whole.then(|| digits.parse().unwrap_or(u64::MAX)).ok_or_else(|| refused(flag, value, "a whole number from 0"))
}

fn cost(flag: &'static str, value: &str) -> Result<Cost> {
    let fitting = Cost::try_from(whole(flag, value)?).ok().filter(|&cost| cost <= MAX_COST);
    let setting = Setting { name: flag, value: None };
    fitting.ok_or_else(|| Error::limit(message!("{} is too large for {}: the limit is {}", value, setting, MAX_COST)))
}

impl RuleFlags {
    /// The rules, where a cell is `cell_size` units of `clearance` wide, as long as they combine.
    pub fn rules(&self, cell_size: f64, has_entry_costs: bool) -> Result<Rules> {
        if let Some(radius) = self.clearance.filter(|radius| !(radius.is_finite() && *radius >= 0.0)) {
            return Err(refused("clearance", &radius.to_string(), "a number from 0"));
        }
        let mut rules = Rules::new().corner_cutting(!self.no_corner_cutting).wrap(self.wrap).rotate(self.rotate);
        rules = rules
            .clearance(self.clearance.map_or(0.0, |radius| radius / cell_size))
            .by_heading(self.by_heading)
            .reverse(self.reverse);
        if let Some(moves) = &self.moves {
            rules = rules.moves(one_of(
                "moves",
                moves,
                &[("4", Moves::Four), ("8", Moves::Eight), ("knight", Moves::Knight)],
            )?);
        }
        if let Some(turns) = self.turns()? {
            rules = rules.turns(turns);
        }
        if let Some(value) = &self.turn_cost {
            rules = rules.turn_cost(cost("turn-cost", value)?);
        }
        if let Some(value) = &self.facing {
            rules = rules.facing(heading("facing", value)?);
        }
        if let Some(value) = &self.arrive {
            rules = rules.arrive(heading("arrive", value)?);
        }
        if let Some(value) = &self.breaks {
            rules = rules.breaks(whole("break", value)?);
        }
        if let Some(value) = &self.step_costs {
            let wanted = || refused("step-costs", value, "two whole numbers, such as 2,3");
            let (straight, diagonal): (String, String) = two_numbers(value).ok_or_else(wanted)?;
            let factor = |text: &str| {
                cost("step-costs", text).map_err(|error| error.help("scale both to whole numbers, such as 10,14"))
            };
            rules = rules.step_costs(factor(&straight)?, factor(&diagonal)?);
        }
        if let Some(value) = &self.minimize {
            rules =
                rules.minimize(one_of("minimize", value, &[("turns", Minimize::Turns), ("walls", Minimize::Walls)])?);
        }
        rules.clash(has_entry_costs).map_or(Ok(rules), |clash| Err(clashing(clash)))
    }

    fn turns(&self) -> Result<Option<Turns>> {
        let Some(list) = &self.turns else { return Ok(self.no_left_turns.then_some(Turns::RIGHT)) };
        let choices = [("left", Turns::LEFT), ("right", Turns::RIGHT), ("back", Turns::BACK), ("none", Turns::NONE)];
        let listed = list.split(',').map(|turn| one_of("turns", turn, &choices)).collect::<Result<Vec<_>>>()?;
        let turns = listed.iter().fold(Turns::NONE, |all, &turn| all | turn);
        if listed.contains(&Turns::NONE) && turns != Turns::NONE {
            return Err(refused("turns", list, "`none` alone, or some of left, right and back"));
        }
        if self.no_left_turns && turns != Turns::RIGHT {
            return Err(Error::bad(message!(
                "{--no-left-turns} means {--turns right}, and does not combine with other {--turns}; drop one of them"
            )));
        }
        Ok(Some(turns))
    }
}
