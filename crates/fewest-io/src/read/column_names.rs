//! The words that head a column of places.

pub(crate) const SOURCE_WORDS: [&str; 7] = ["from", "source", "sources", "start", "src", "origin", "tail"];
pub(crate) const GOAL_WORDS: [&str; 10] =
    ["to", "target", "targets", "goal", "goals", "end", "dst", "dest", "destination", "head"];
const OTHER_WORDS: [&str; 17] = [
    "route", "line", "stops", "row", "col", "column", "place", "places", "id", "name", "stop", "station", "vertex",
    "node", "word", "weight", "cost",
];

/// The words of a name such as `FromNodeId`, `to_stop` or `Node 1`, in lower case.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower = false;
    for c in name.chars() {
        if !c.is_alphabetic() || (c.is_uppercase() && after_lower) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| c.is_alphabetic()) {
            word.extend(c.to_lowercase());
        }
        after_lower = c.is_lowercase();
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The index in a name of the first of its words that is one of `wanted`.
pub(crate) fn find_word(name: &str, wanted: &[&str]) -> Option<usize> {
    words(name).iter().position(|word| wanted.contains(&word.as_str()))
}

pub(crate) fn has_word(name: &str, wanted: &[&str]) -> bool {
    find_word(name, wanted).is_some()
}

/// Whether a field reads like a column's name.
pub(crate) fn is_column_name(field: &str) -> bool {
    let known = |word: &String| SOURCE_WORDS.iter().chain(&GOAL_WORDS).chain(&OTHER_WORDS).any(|known| known == word);
    Some(words(field)).is_some_and(|words| !words.is_empty() && words.iter().all(known))
}
