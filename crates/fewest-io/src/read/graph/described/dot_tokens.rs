//! The tokens of Graphviz's DOT.

use std::borrow::Cow;

/// An id as it is spelt, with any quotes or angle brackets; a mark; or nothing, at the end.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub is_id: bool,
}

impl<'a> Token<'a> {
    /// Whether it is this mark, or this keyword in any case.
    pub fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// What an id stands for.
    pub fn value(self) -> Cow<'a, str> {
        if !self.text.starts_with(['"', '<']) {
            return self.text.into();
        }
        let inside = &self.text[1..self.text.len() - 1];
        if !inside.contains(['\\', '\r']) {
            return inside.into();
        }
        let inside = inside.replace("\r\n", "\n");
        if self.text.starts_with('<') {
            return inside.into();
        }
        // A doubled backslash stays as it is, and escapes nothing.
        let unescaped = |part: &str| part.replace("\\\n", "").replace("\\\"", "\"");
        inside.split("\\\\").map(unescaped).collect::<Vec<_>>().join("\\\\").into()
    }
}

pub(super) struct Tokens<'a> {
    pub next: Token<'a>,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { next: Token { text, is_id: false }, rest: text };
        tokens.take();
        tokens
    }

    pub fn take(&mut self) -> Token<'a> {
        let rest = without_comments(self.rest);
        let id = id_len(rest);
        let mark = if rest.starts_with("--") || rest.starts_with("->") { 2 } else { rest.ceil_char_boundary(1) };
        let (text, rest) = rest.split_at(id.unwrap_or(mark));
        let is_keyword = ["strict", "graph", "digraph", "subgraph", "node", "edge"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word));
        self.rest = rest;
        std::mem::replace(&mut self.next, Token { text, is_id: id.is_some() && !is_keyword })
    }

    /// Takes the next token if it is this mark or keyword.
    pub fn skip(&mut self, word: &str) -> bool {
        self.next.is(word) && self.take().is(word)
    }
}

fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => text.find(['\n', '\r']),
            [b'/', b'*', ..] => text[2..].find("*/").map(|end| end + 4),
            _ => return text,
        };
        text = &text[end.unwrap_or(text.len())..];
    }
}

/// The length of the id that `text` starts with.
fn id_len(text: &str) -> Option<usize> {
    let run =
        |from: usize, goes_on: fn(char) -> bool| from + text[from..].find(|c| !goes_on(c)).unwrap_or(text.len() - from);
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace());
    match text.as_bytes() {
        [b'"', ..] => {
            let mut is_escaped = false;
            let closes = |byte: u8| {
                let was_escaped = is_escaped;
                is_escaped = byte == b'\\' && !was_escaped;
                byte == b'"' && !was_escaped
            };
            text.bytes().skip(1).position(closes).map(|at| at + 2)
        }
        [b'<', ..] => {
            let mut depth = 0;
            let closes = |byte: u8| {
                depth += isize::from(byte == b'<') - isize::from(byte == b'>');
                depth == 0
            };
            text.bytes().position(closes).map(|at| at + 1)
        }
        // Graphviz would cut `1e3` or `2nd` in two, with a warning. Here they stay whole.
        [b'0'..=b'9' | b'.', ..] | [b'-', b'0'..=b'9' | b'.', ..] => {
            Some(run(1, |c| c.is_alphanumeric() || matches!(c, '.' | '_')))
        }
        _ => Some(run(0, is_letter)).filter(|&len| len > 0),
    }
}
