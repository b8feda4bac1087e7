//! Word lists and permutation puzzles.

use fewest::puzzle::{Permutation, Words};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::text::is_blank_row;
use super::{Input, Reading};
use crate::words::counted;
use crate::{Error, Result};

/// Reads a word list: one word to a line, or words separated by commas, semicolons or tabs, or a JSON list.
/// A line whose entry has a space in it is a title or a phrase, and is left out with a note.
/// `json` settles the format, where the first character would mislead.
pub fn read_words(input: Input, json: Option<bool>) -> Result<(Words, Reading)> {
    let text = input.into_text()?;
    let mut reading = Reading::default();
    let json: Vec<String> =
        if json.unwrap_or(text.content.trim_start().starts_with('[')) { text.json()? } else { Vec::new() };
    let lines: Vec<_> = text.filled_lines().filter(|line| !is_blank_row(line.text)).collect();
    let has_space = |entry: &str| entry.contains(char::is_whitespace);
    // Where most lines have spaces, the spaces separate words.
    let by_spaces = lines.iter().filter(|line| has_space(line.text)).count() * 2 > lines.len();
    let separates = |c: char| matches!(c, ',' | ';' | '\t') || (by_spaces && c.is_whitespace());
    let (mut entries, mut left_out) = (Vec::new(), Vec::new());
    for line in lines.iter().filter(|_| json.is_empty()) {
        for entry in
            line.text.split(separates).map(|entry| entry.trim().trim_matches('"')).filter(|entry| !entry.is_empty())
        {
            // A number beside a word is its frequency or rank.
            if has_space(entry)
                || (entry.len() < line.text.trim_matches(['"', ',', ';']).len()
                    && entry.parse::<f64>().is_ok_and(f64::is_finite))
            {
                left_out.push(line.number);
            } else {
                entries.push(entry);
            }
        }
    }
    entries.extend(json.iter().map(String::as_str));
    if entries.is_empty() {
        return Err(Error::bad("the list has no words").help("write one word on each line").in_file(&text.name));
    }
    if let Some(first) = left_out.first() {
        reading
            .notes
            .push(format!("left out {} or numbers, the first on line {first}", counted(left_out.len(), "phrase")));
    }
    reading.summary = counted(entries.len(), "word");
    Ok((Words::new(entries), reading))
}

/// Reads a permutation puzzle from `{"solved": [...], "moves": {"name": [...]}}`. Pieces are strings or numbers.
pub fn read_permutation(input: Input) -> Result<Permutation> {
    #[derive(Deserialize)]
    struct Form {
        solved: Value,
        #[serde(deserialize_with = "moves_in_order")]
        moves: Map<String, Value>,
    }
    let text = input.into_text()?;
    let shape = r#"write {"solved": [0, 1, 2], "moves": {"swap": [1, 0, 2], "turn": [1, 2, 0]}}"#;
    let form: Form = text.json().map_err(|error| error.help(shape))?;
    let fault = |message: String| Error::bad(message).help(shape).in_file(&text.name);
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
    Permutation::new(&solved, moves).map_err(|error| Error::from(error).in_file(&text.name))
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
