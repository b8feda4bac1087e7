//! Word lists and permutation puzzles.

use std::path::PathBuf;

use fewest::puzzle::{Permutation, Words};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Input, Reading, Text};
use crate::wording::counted;
use crate::{Error, Result};

/// Where the system keeps its word list, or an error that says how to get one.
pub fn system_dictionary() -> Result<PathBuf> {
    const PLACES: [&str; 2] = ["/usr/share/dict/words", "/usr/dict/words"];
    PLACES.into_iter().map(PathBuf::from).find(|path| path.is_file()).ok_or_else(|| {
        Error::bad(format!("there is no word list: {} does not exist", PLACES[0]))
            .help("give one with --list FILE, or install a dictionary: `apt install wamerican` or `dnf install words`")
    })
}

/// Reads a word list: one word to a line, or words separated by commas, semicolons or tabs, or a JSON list.
/// A line whose entry has a space in it is a title or a phrase, and is left out with a note.
/// `json` settles the format, where the first character would mislead.
pub fn read_words(input: Input, json: Option<bool>) -> Result<(Words, Reading)> {
    let text = input.into_text()?;
    let mut reading = Reading::default();
    let shape = r#"write one word on each line, or a JSON list such as ["cat", "cot"]"#;
    let (mut entries, mut left_out) = (Vec::new(), Vec::new());
    let listed: Vec<String> = match text.content.trim_start().as_bytes() {
        [b'{', ..] if json != Some(false) => {
            text.json::<Map<_, _>>().map(|object| object.into_iter().map(|entry| entry.0).collect())
        }
        start if json.unwrap_or(start.starts_with(b"[")) => text.json(),
        _ => Ok(Vec::new()).inspect(|_| entries = words_on_lines(&text, &mut left_out)),
    }
    .map_err(|error| error.help(shape))?;
    entries.extend(listed.iter().map(String::as_str));
    if entries.is_empty() {
        return Err(Error::bad("the list has no words").help(shape).in_file(&text.name));
    }
    if let Some(first) = left_out.first() {
        reading.notes.push(format!(
            "left out {} that are no words, the first on line {first}",
            counted(left_out.len(), "entry/entries")
        ));
    }
    reading.summary = counted(entries.len(), "word");
    Ok((Words::new(entries), reading))
}

/// The words of a list that is text. `left_out` gains the line of each heading, phrase or number.
fn words_on_lines<'a>(text: &'a Text, left_out: &mut Vec<usize>) -> Vec<&'a str> {
    let has_space = |entry: &str| entry.contains(char::is_whitespace);
    // Where half of the first lines have spaces, the spaces separate words.
    let top = || text.filled_lines().take(100);
    let by_spaces = top().filter(|line| has_space(line.text)).count() * 2 >= top().count();
    let separates = |c: char| matches!(c, ',' | ';' | '\t') || (by_spaces && c.is_whitespace());
    let mut words = Vec::new();
    for line in text.filled_lines() {
        if line.text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            words.push(line.text);
            continue;
        }
        let entries =
            || line.text.split(separates).map(|entry| entry.trim().trim_matches('"')).filter(|entry| !entry.is_empty());
        let has_columns = entries().count() > 1;
        let is_header = words.is_empty()
            && has_columns
            && entries().next().is_some_and(|first| first.eq_ignore_ascii_case("word"))
            && !by_spaces;
        for entry in entries() {
            // A number beside a word is its frequency or rank, and a spelling dictionary has flags after a slash.
            let is_number = has_columns && entry.parse::<f64>().is_ok_and(f64::is_finite);
            if is_header || is_number || has_space(entry) {
                left_out.push(line.number)
            } else {
                words.extend(entry.split('/').next())
            }
        }
    }
    words
}

/// Reads a permutation puzzle from `{"solved": [...], "moves": {"name": [...]}}`. Pieces are strings or numbers.
pub fn read_permutation(input: Input) -> Result<Permutation> {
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
        return Err(error.help("remove it, and give it with --from or --to").in_file(&text.name));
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
