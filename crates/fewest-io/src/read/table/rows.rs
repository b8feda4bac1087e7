//! Cuts lines into fields at a known separator. A field in quotes may run over several lines.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::read::stream::{LONGEST_LINE, line_too_long};
use crate::read::text::{Line, is_blank_row, is_wrapping};
use crate::{Error, Result};

/// Whether a line starts as a comment does. Names may start so too.
#[inline]
pub(crate) fn is_marked(text: &str) -> bool {
    !starts_plainly(text) && text.trim_start().starts_with(['#', '%'])
}

/// Whether a line starts as nearly every row of a large file does, and so is no comment, blank row or code fence.
#[inline]
fn starts_plainly(text: &str) -> bool {
    text.bytes().next().is_some_and(|first| first.is_ascii_alphanumeric())
}

/// The fields of a row, trimmed and without their quotes.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// All of its text, and the number of its first line.
    pub line: Line<'a>,
    fields: &'a Fields,
}

impl<'a> Row<'a> {
    /// The number of fields, less the empty ones at the end.
    #[inline]
    pub fn filled(&self) -> usize {
        self.fields.spans.iter().rposition(|(span, _)| !span.is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether the row has this many fields, with or without its empty ones.
    pub fn fits(&self, width: usize) -> bool {
        self.filled() == width || (self.filled() > 1 && self.fields.spans.len() == width)
    }

    /// The field in a column, which is empty past the row's end.
    #[inline]
    pub fn get(&self, column: usize) -> &'a str {
        match self.fields.spans.get(column) {
            Some((span, Kept::InLine)) => &self.line.text[span.clone()],
            Some((span, Kept::Unescaped)) => &self.fields.unescaped[span.clone()],
            None => "",
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.filled()).map(move |column| self.get(column))
    }
}

#[derive(Default)]
struct Fields {
    spans: Vec<(Range<usize>, Kept)>,
    /// The fields that held doubled quotes, and so are no slices of the line.
    unescaped: String,
}

#[derive(Clone, Copy)]
enum Kept {
    InLine,
    Unescaped,
}

pub(crate) struct Splitter {
    /// A space stands for any run of spaces and tabs.
    separator: u8,
    spaces_for_tabs: bool,
    fields: Fields,
    quotes: Quotes,
    /// The first line of a row whose quote is still open.
    open: Option<usize>,
    joined: String,
}

impl Splitter {
    /// The separator must be ASCII.
    pub fn new(separator: char) -> Self {
        let separator = separator as u8;
        let (fields, quotes) = (Fields::default(), Quotes::new(separator));
        Self { separator, spaces_for_tabs: false, fields, quotes, open: None, joined: String::new() }
    }

    /// In a list with tabs, a row with none was typed by hand, and is cut at its spaces.
    pub fn or_spaces(self) -> Self {
        Self { spaces_for_tabs: self.separator == b'\t', ..self }
    }

    /// Whether the next line continues a row.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The row that this line completes. Blank rows and wrapping are none.
    #[inline]
    pub fn split<'a>(&'a mut self, line: Line<'a>) -> Result<Option<Row<'a>>> {
        if let Some(number) = self.open {
            return self.resume(number, line.text);
        }
        let by_hand = self.spaces_for_tabs && !line.text.as_bytes().contains(&b'\t');
        let separator = if by_hand { b' ' } else { self.separator };
        if !self.fields.cut(line.text, separator, &mut self.quotes) {
            (self.open, self.joined) = (Some(line.number), line.text.into());
            return Ok(None);
        }
        let row = Row { line, fields: &self.fields };
        let is_plain = starts_plainly(line.text) && row.filled() > 1;
        Ok((is_plain || !(is_blank_row(line.text) || is_wrapping(line.text))).then_some(row))
    }

    fn resume(&mut self, number: usize, text: &str) -> Result<Option<Row<'_>>> {
        self.joined.extend(["\n", text]);
        if self.joined.len() > LONGEST_LINE {
            return Err(line_too_long(number));
        }
        if text.matches('"').count().is_multiple_of(2) {
            return Ok(None);
        }
        // A stray quote must not swallow the rows up to the next one: each line break has to be inside a quoted field.
        let closed = self.fields.cut(&self.joined, self.separator, &mut self.quotes);
        let is_stray = |(span, kept): &(Range<usize>, Kept)| {
            let has_quotes = matches!(kept, Kept::Unescaped) || self.joined[..span.start].ends_with('"');
            !has_quotes && self.joined[span.clone()].contains('"')
        };
        if !closed || self.fields.spans.iter().any(is_stray) {
            return Err(self.unclosed(number));
        }
        self.open = None;
        Ok(Some(Row { line: Line { number, text: &self.joined }, fields: &self.fields }))
    }

    /// Refuses a text that ended inside quotes.
    pub fn finish(&self) -> Result<()> {
        self.open.map_or(Ok(()), |number| Err(self.unclosed(number)))
    }

    fn unclosed(&self, number: usize) -> Error {
        let first_line = self.joined.lines().next().unwrap_or_default();
        let error = Error::bad("a quote is never closed").help("close it, and double any quote within quotes");
        error.showing(number, first_line, first_line.rfind('"'))
    }
}

impl Fields {
    /// Returns whether the row is whole, and does not end inside quotes.
    #[inline]
    fn cut(&mut self, text: &str, separator: u8, quotes: &mut Quotes) -> bool {
        self.spans.clear();
        self.unescaped.clear();
        let by_spaces = separator == b' ';
        let separates = |byte: u8| byte == separator || (by_spaces && byte == b'\t');
        let mut rest = text;
        loop {
            if !rest.bytes().next().is_some_and(|first| first.is_ascii_graphic()) {
                rest = rest.trim_start_matches(|c: char| c.is_whitespace() && (by_spaces || c != separator.into()));
                if by_spaces && rest.is_empty() {
                    return true;
                }
            }
            let start = text.len() - rest.len();
            let end_from = |from: usize| {
                rest.as_bytes()[from..].iter().copied().position(separates).map_or(rest.len(), |at| from + at)
            };
            let end = match rest.starts_with('"').then(|| quotes.read(rest)) {
                Some(Quoted::Open) if !by_spaces && !is_marked(text) => return false,
                Some(Quoted::Closed(len, content)) if rest[len..end_from(len)].trim().is_empty() => {
                    self.push_quoted(start + 1..start + len - 1, content);
                    end_from(len)
                }
                // Any other quote is part of the name, as in `"Weird Al" Yankovic`.
                _ => {
                    let end = end_from(0);
                    let is_trimmed = rest.as_bytes()[..end].last().is_some_and(u8::is_ascii_graphic);
                    let len = if is_trimmed { end } else { rest[..end].trim_end().len() };
                    self.spans.push((start..start + len, Kept::InLine));
                    end
                }
            };
            let Some(next) = rest.get(end + 1..) else { return true };
            rest = next;
        }
    }

    fn push_quoted(&mut self, inside: Range<usize>, content: &[u8]) {
        if content.len() == inside.len() {
            return self.spans.push((inside, Kept::InLine));
        }
        let start = self.unescaped.len();
        self.unescaped.push_str(&String::from_utf8_lossy(content));
        self.spans.push((start..self.unescaped.len(), Kept::Unescaped));
    }
}

/// Reads one field in quotes. The fields around it are cut here, since CSV proper has no padding or runs of spaces.
struct Quotes {
    reader: Reader,
    content: Vec<u8>,
}

enum Quoted<'a> {
    Open,
    /// Its length with the quotes, and what they hold.
    Closed(usize, &'a [u8]),
    /// Text follows the closing quote.
    Stray,
}

impl Quotes {
    fn new(separator: u8) -> Self {
        let delimiter = if separator == b' ' { b'\t' } else { separator };
        let reader = ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b' ')).build();
        Self { reader, content: Vec::new() }
    }

    fn read(&mut self, text: &str) -> Quoted<'_> {
        self.reader.reset();
        self.content.resize(self.content.len().max(text.len() + 1), 0);
        let (result, read, written) = self.reader.read_field(text.as_bytes(), &mut self.content);
        let len = match result {
            ReadFieldResult::Field { .. } => read - 1,
            _ => match self.reader.read_field(b" ", &mut self.content[written..]).0 {
                ReadFieldResult::Field { .. } => read,
                _ => return Quoted::Open,
            },
        };
        let (padded, field) = (&text[..len], text[..len].trim_end());
        let content = &self.content[..written - (padded.len() - field.len())];
        let doubled = content.iter().filter(|&&byte| byte == b'"').count();
        if field.ends_with('"') && field.len() == content.len() + doubled + 2 {
            Quoted::Closed(field.len(), content)
        } else {
            Quoted::Stray
        }
    }
}

#[test]
fn a_line_is_cut_as_the_sniffers_cut_it() {
    use crate::read::text::{fields, unescaped};
    let pieces = ["a", " ", "\t", ",", "\"", "\"\"", "é", "\u{a0}"];
    let mut compared = 0;
    for separator in ['\t', ',', ' '] {
        let mut splitter = Splitter::new(separator);
        for code in 0..pieces.len().pow(5) {
            let text: String = (0..5).map(|at| pieces[code / pieces.len().pow(at) % pieces.len()]).collect();
            splitter.open = None;
            let Some(row) = splitter.split(Line { number: 1, text: &text }).unwrap() else { continue };
            let mut expected: Vec<_> = fields(&text, separator).map(|field| unescaped(&text, field)).collect();
            while expected.pop_if(|last| last.is_empty()).is_some() {}
            assert_eq!(row.iter().collect::<Vec<_>>(), expected, "{text:?} at {separator:?}");
            compared += 1;
        }
    }
    assert!(compared > 50_000, "{compared}");
}
