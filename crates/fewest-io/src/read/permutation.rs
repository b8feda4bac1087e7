//! Permutation puzzles.

use fewest::puzzle::Permutation;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Input, Reading};
use crate::wording::counted;
use crate::{Error, Notes, Result, message};

/// A permutation puzzle, and how it was read.
#[derive(Debug)]
#[non_exhaustive]
pub struct PermutationFile {
    /// The puzzle.
    pub puzzle: Permutation,
    /// How the file was read.
    pub reading: Reading,
}

/// Reads a permutation puzzle from `{"solved": [...], "moves": {"name": [...]}}`. Pieces are strings or numbers.
pub fn read_permutation(input: Input) -> Result<PermutationFile> {
    #[derive(Deserialize)]
    struct Form {
        solved: Value,
        #[serde(deserialize_with = "moves_in_order")]
        moves: Map<String, Value>,
        #[serde(alias = "from", alias = "scramble", alias = "state")]
        start: Option<Value>,
        #[serde(alias = "to", alias = "target")]
        goal: Option<Value>,
    }
    let text = input.into_text()?;
    let shape = r#"write {"solved": [0, 1, 2], "moves": {"swap": [1, 0, 2], "turn": [1, 2, 0]}}"#;
    let form: Form = text.json().map_err(|error| error.help(shape))?;
    let fault = |message: String| Error::bad(message).help(shape).in_file(&text.name);
    if form.start.or(form.goal).is_some() {
        let error = Error::bad("the file names a start or a goal, and only `solved` and `moves` are read");
        return Err(error.help(message!("remove it, and give it with {--from} or {--to}")).in_file(&text.name));
    }
    let piece = |value: &Value| match value {
        Value::String(name) => Some(name.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let solved: Option<Vec<String>> = match &form.solved {
        Value::String(letters) => Some(letters.chars().map(String::from).collect()),
        other => other.as_array().and_then(|pieces| pieces.iter().map(piece).collect()),
    };
    let solved = solved.ok_or_else(|| fault("`solved` must be a list of names or numbers".into()))?;
    let mut moves = Vec::new();
    for (name, order) in form.moves {
        let order = serde_json::from_value(order);
        let order = order.map_err(|_| {
            fault(format!("the move `{name}` is no permutation: it must be a list of positions from 0"))
        })?;
        moves.push((name, order));
    }
    let summary = format!("{} and {}", counted(solved.len(), "piece"), counted(moves.len(), "move"));
    let puzzle = Permutation::new(&solved, moves).map_err(|error| Error::from(error).in_file(&text.name))?;
    Ok(PermutationFile { puzzle, reading: Reading::new(summary, Notes::default()) })
}

/// A plain map would keep only the last of two moves with one name.
fn moves_in_order<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Map<String, Value>, D::Error> {
    struct Moves;
    impl<'de> serde::de::Visitor<'de> for Moves {
        type Value = Map<String, Value>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object of named moves")
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut moves = Map::new();
            while let Some((name, order)) = entries.next_entry::<String, Value>()? {
                if moves.insert(name.clone(), order).is_some() {
                    return Err(serde::de::Error::custom(format!("two moves are called `{name}`")));
                }
            }
            Ok(moves)
        }
    }
    deserializer.deserialize_map(Moves)
}
