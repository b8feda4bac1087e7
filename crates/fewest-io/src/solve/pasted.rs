//! Cases as people paste them: JSON objects, `name = value` lists, or bare values in order.

use serde_json::{Map, Value};

use crate::read::Text;
use crate::{Error, Result};

type Case = (usize, Map<String, Value>);

/// Each case, with the line on which it starts.
pub(super) fn cases(original: &Text, arguments: &[&str], example: &str) -> Result<Vec<Case>> {
    let text = Text { name: original.name.clone(), content: as_json(&without_asides(original, arguments)) };
    let example = format!("write a case as: {example}");
    let mut cases: Vec<Case> = Vec::new();
    let (mut rest, mut line, mut open) = (&*text.content, 1, false);
    loop {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        if start.is_empty() {
            break;
        }
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let (name, value_text) = split_name(start);
        let (value, after) =
            first_value(value_text).map_err(|error| text.bad_json(value_text, &error).help(&example))?;
        match (name, value) {
            (None, Value::Object(given)) => {
                cases.push((line, unwrapped(given)));
                open = false;
            }
            (None, Value::Array(list)) if !list.is_empty() && list.iter().all(Value::is_object) => {
                cases.extend(
                    list.into_iter().filter_map(|case| Some((line, unwrapped(serde_json::from_value(case).ok()?)))),
                );
                open = false;
            }
            (name, value) => {
                // A case ends where an argument comes again, or when it has them all.
                let is_full = |given: &Map<_, _>| {
                    given.len() >= arguments.len() || name.is_some_and(|name| given.contains_key(name))
                };
                if !open || cases.last().is_some_and(|(_, given)| is_full(given)) {
                    cases.push((line, Map::new()));
                }
                if let Some((_, given)) = cases.last_mut() {
                    let next = || arguments.iter().copied().find(|&name| !given.contains_key(name));
                    given.insert(name.or_else(next).unwrap_or_default().into(), value);
                }
                open = true;
            }
        }
        line += start[..start.len() - after.len()].matches('\n').count();
        rest = after;
    }
    if cases.is_empty() { Err(Error::bad("there is no case to solve").help(example)) } else { Ok(cases) }
}

/// A case from a file of tests, which keeps the arguments under `input` beside the expected answer.
fn unwrapped(mut given: Map<String, Value>) -> Map<String, Value> {
    match given.get_mut("input") {
        Some(Value::Object(input)) => std::mem::take(input),
        _ => given,
    }
}

/// The `name` of `name = value` or `name[] = value`, if there is one, and the text from the value on.
fn split_name(text: &str) -> (Option<&str>, &str) {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    match rest.trim_start_matches("[]").trim_start_matches([' ', '\t']).strip_prefix(['=', ':']) {
        Some(value) if name.starts_with(char::is_alphabetic) => (Some(name), value.trim_start()),
        _ => (None, text),
    }
}

/// The value that `text` starts with, and what follows it. A bare word, such as `hit` or `0202`, is text.
fn first_value(text: &str) -> serde_json::Result<(Value, &str)> {
    if text.starts_with(|c: char| c.is_alphanumeric() || c == '-') {
        let (word, rest) =
            text.split_at(text.find(|c: char| c.is_whitespace() || c == ',' || c == ';').unwrap_or(text.len()));
        return Ok((word.parse().map_or_else(|_| word.into(), Value::Number), rest));
    }
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_str(""))?;
    Ok((value, &text[values.byte_offset()..]))
}

/// What a line of a problem page belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Case,
    /// An expected answer that is still to come, or has this many brackets open.
    Output(usize),
    /// After an answer or a heading, where the next case may start without a name.
    Between,
    Prose,
}

/// The text, line for line, with all but its cases blanked.
fn without_asides(text: &Text, arguments: &[&str]) -> String {
    let mut lines = String::new();
    // What stands before a problem page's first `Input:` is its description.
    let is_page = text.content.contains("Input:");
    let mut part = if is_page { Part::Prose } else { Part::Case };
    for line in text.lines() {
        let (before, input) =
            line.text.split_once("Input:").map_or((line.text, None), |(before, input)| (before, Some(input)));
        let before = before.trim_start();
        let (name, value) = split_name(before);
        let output = before.strip_prefix("Output").map(|rest| rest.trim_start_matches([':', '=', ' ']));
        part = match part {
            _ if input.is_some() => Part::Case,
            _ if output.is_some() => Part::Output(0),
            _ if before.starts_with("Explanation") => Part::Prose,
            _ if before.starts_with("Example") => Part::Between,
            _ if value.starts_with("{\"") => Part::Case,
            // An explanation may well go on with `k = 1`, and seldom with the first argument.
            Part::Prose if is_page && name != Some(arguments[0]) => Part::Prose,
            _ if name.is_some_and(|name| arguments.contains(&name)) => Part::Case,
            Part::Between if !is_page && !before.is_empty() => Part::Case,
            part => part,
        };
        if let (Part::Output(open), answer @ [_, ..]) = (part, output.unwrap_or(before).trim().as_bytes()) {
            let count = |bracket: u8| answer.iter().filter(|&&byte| byte == bracket).count();
            let open = (open + count(b'[')).saturating_sub(count(b']'));
            part = if open == 0 { Part::Between } else { Part::Output(open) };
        }
        lines += if part == Part::Case { input.unwrap_or(line.text) } else { "" };
        lines.push('\n');
    }
    lines
}

/// The text, line for line, with what other languages and problem pages write turned into JSON.
fn as_json(text: &str) -> String {
    let (mut json, mut rest, mut quote) = (String::new(), text, None);
    let mut braces = Vec::new();
    while let Some(c) = rest.chars().next() {
        let mut len = c.len_utf8();
        let next = &rest[len..];
        match (quote, c) {
            (Some(_), '\\') => {
                len += next.chars().next().map_or(0, char::len_utf8);
                json += &rest[..len];
            }
            (Some('"'), '"') | (Some('\''), '\'') | (Some('“'), '”') | (Some('‘'), '’') => {
                quote = None;
                json.push('"');
            }
            (Some(_), _) => json.push(c),
            (None, '"' | '\'' | '“' | '‘') => {
                quote = Some(c);
                json.push('"');
            }
            // Braces that hold no `"key":` are a list, as in C and Java.
            (None, '{') => {
                let inside = next.trim_start();
                let key_end =
                    inside.strip_prefix(['"', '\'', '“']).and_then(|key| Some(key.split_once(['"', '\'', '”'])?.1));
                braces.push(
                    key_end.is_some_and(|after| after.trim_start().starts_with(':'))
                        || inside.starts_with(char::is_alphabetic) && !inside.starts_with("INF"),
                );
                json.push(if braces.last() == Some(&true) { '{' } else { '[' });
            }
            (None, '}') => json.push(if braces.pop() == Some(false) { ']' } else { '}' }),
            (None, ',') if next.trim_start().starts_with([']', '}']) => {}
            (None, 'I')
                if rest.starts_with("INF")
                    && !rest[3..].starts_with(char::is_alphanumeric)
                    && !json.ends_with(char::is_alphanumeric) =>
            {
                len = 3;
                json += &fewest::classic::ROOM.to_string();
            }
            (None, '\u{a0}') => json.push(' '),
            (None, _) => json.push(c),
        }
        rest = &rest[len..];
    }
    json
}
