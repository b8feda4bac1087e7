//! The Python dictionary that NetworkX writes after an edge: `a b {'weight': 5}`.

use crate::read::text::Line;

/// A line without the dictionary that it ends in, and the dictionary.
pub(super) fn cut(line: Line<'_>) -> (Line<'_>, Option<&str>) {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|');
    let is_dictionary = |&at: &usize| {
        let (edge, rest) = line.text.split_at(at);
        rest[1..].starts_with(['}', '\'', '"'])
            && edge.ends_with(separates)
            && edge.trim_matches(separates).contains(separates)
    };
    let start = line.text.trim_end().ends_with('}').then(|| line.text.find('{')).flatten().filter(is_dictionary);
    match start {
        Some(at) => (Line { text: line.text[..at].trim_end_matches(separates), ..line }, Some(&line.text[at..])),
        None => (line, None),
    }
}

/// The keys and values at the top level of a dictionary, without their quotes.
pub(super) fn entries(dictionary: &str) -> impl Iterator<Item = (&str, &str)> {
    let inside = dictionary.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or_default();
    let (mut depth, mut quote, mut is_escaped) = (0_isize, None, false);
    let ends_entry = move |c: char| {
        match (quote, c) {
            _ if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '\'' | '"') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, _) => return c == ',' && depth == 0,
        }
        false
    };
    inside.split(ends_entry).filter_map(|entry| {
        let entry = entry.trim_start();
        let quote = entry.chars().next().filter(|c| matches!(c, '\'' | '"'))?;
        let (key, rest) = entry[1..].split_once(quote)?;
        let value = rest.trim_start().strip_prefix(':')?.trim();
        // NumPy's numbers are written as `np.int64(5)`.
        let number = value.strip_prefix("np.").and_then(|call| call.split_once('(')?.1.strip_suffix(')'));
        Some((key, number.unwrap_or(value).trim_matches(['\'', '"'])))
    })
}
