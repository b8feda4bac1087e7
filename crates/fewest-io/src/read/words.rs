//! Word lists.

use std::path::PathBuf;

use fewest::puzzle::Words;
use foldhash::HashSet;
use serde_json::Map;

use super::{Input, Reading, Text};
use crate::wording::{counted, excerpt};
use crate::{Error, Notes, Result, message};

/// The formats of a word list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum WordsFormat {
    /// A word on each line, or words separated by commas, semicolons or tabs
    Text,
    /// A JSON list of words, or an object whose keys they are
    Json,
}

/// How to read a word list. Start from the default, and set what you need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordsOptions {
    /// The format, where the guess is wrong.
    pub format: Option<WordsFormat>,
}

/// A word list, and how it was read.
#[derive(Debug)]
#[non_exhaustive]
pub struct WordsFile {
    /// The words.
    pub words: Words,
    /// How the file was read.
    pub reading: Reading,
}

/// Where the system keeps its word list, or an error that says how to get one.
pub fn system_dictionary() -> Result<PathBuf> {
    const PLACES: [&str; 2] = ["/usr/share/dict/words", "/usr/dict/words"];
    PLACES.into_iter().map(PathBuf::from).find(|path| path.is_file()).ok_or_else(|| {
        Error::bad(format!("there is no word list: {} does not exist", PLACES[0])).help(message!(
            "give one with {--list FILE}, or install a dictionary: `apt install wamerican` or `dnf install words`"
        ))
    })
}

/// Reads a word list. An entry with a space in it is a title or a phrase, and is left out with a note.
pub fn read_words(input: Input, options: &WordsOptions) -> Result<WordsFile> {
    let (text, json) = (input.into_text()?, options.format.map(|format| format == WordsFormat::Json));
    let mut notes = Notes::default();
    let shape = r#"write one word on each line, or a JSON list such as ["cat", "cot"]"#;
    let mut entries = Vec::new();
    let listed: Vec<String> = match text.content.trim_start().as_bytes() {
        [b'{', ..] if json != Some(false) => {
            text.json::<Map<_, _>>().map(|object| object.into_iter().map(|entry| entry.0).collect())
        }
        start if json.unwrap_or(start.starts_with(b"[")) => text.json(),
        _ => Ok(Vec::new()).inspect(|_| entries = words_on_lines(&text, &mut notes)),
    }
    .map_err(|error| error.help(shape))?;
    entries.extend(listed.iter().map(String::as_str));
    if entries.is_empty() {
        return Err(Error::bad("the list has no words").help(shape).in_file(&text.name));
    }
    let reading = Reading::new(counted(entries.len(), "word"), notes);
    Ok(WordsFile { words: Words::new(entries), reading })
}

fn words_on_lines<'a>(text: &'a Text, notes: &mut Notes) -> Vec<&'a str> {
    let has_space = |entry: &str| entry.contains(char::is_whitespace);
    // Where half of the first lines have spaces, the spaces separate words.
    let top = || text.filled_lines().take(100);
    let by_spaces = top().filter(|line| has_space(line.text)).count() * 2 >= top().count();
    let separates = |c: char| matches!(c, ',' | ';' | '\t') || (by_spaces && c.is_whitespace());
    // The line of each header, phrase or number, and the words that stand after another on their line.
    let (mut words, mut left_out, mut later) = (Vec::new(), Vec::new(), HashSet::default());
    let mut repeated = None;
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
        for (column, entry) in entries().enumerate() {
            // A number beside a word is its frequency or rank, and a spelling dictionary has flags after a slash.
            let is_number = has_columns && entry.parse::<f64>().is_ok_and(f64::is_finite);
            if is_header || is_number || has_space(entry) {
                left_out.push(line.number)
            } else {
                words.extend(entry.split('/').next());
                repeated = repeated.or_else(|| (column > 0 && !later.insert(entry)).then_some((line.number, entry)));
            }
        }
    }
    if let Some(first) = left_out.first() {
        notes.push(format!(
            "left out {} that are no words, the first on line {first}",
            counted(left_out.len(), "entry/entries")
        ));
    }
    if let Some((line, entry)) = repeated {
        let entry = excerpt(entry);
        notes.push(format!(
            "line {line}: every column is read as words, and {entry} comes again; remove any that are labels"
        ));
    }
    words
}
