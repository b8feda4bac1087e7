//! Errors that name the file, the line and the cure.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::wording::printable;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the request is wrong.
    BadInput,
    /// A size or memory limit was reached.
    Limit,
    /// The work was cancelled.
    Cancelled,
    /// The system could not read or write a file.
    Io(std::io::ErrorKind),
}

/// What went wrong, where, and what to do about it. Its text may have several lines.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    /// The line's text around the fault, and under it a pointer.
    snippet: Option<(String, Option<usize>)>,
    help: Option<String>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the file, from 1, where one is at fault.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    fn of(kind: ErrorKind, message: impl ToString) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.to_string(),
            file: None,
            line: None,
            snippet: None,
            help: None,
        }))
    }
}

#[doc(hidden)]
impl Error {
    pub fn bad(message: impl ToString) -> Self {
        Self::of(ErrorKind::BadInput, message)
    }

    pub fn limit(message: impl ToString) -> Self {
        Self::of(ErrorKind::Limit, message)
    }

    /// Says how to put it right.
    #[must_use]
    pub fn help(self, cure: impl ToString) -> Self {
        self.maybe_help(Some(cure))
    }

    #[must_use]
    pub fn maybe_help(mut self, cure: Option<impl ToString>) -> Self {
        self.0.help = cure.map(|cure| cure.to_string()).or(self.0.help);
        self
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| name.into());
        self
    }

    /// Names the line, unless one is named already.
    #[must_use]
    pub fn on_line(mut self, number: usize) -> Self {
        self.0.line.get_or_insert(number);
        self
    }

    /// Names and shows a line, pointing at the byte `offset` if there is one.
    #[must_use]
    pub fn showing(mut self, number: usize, text: &str, offset: Option<usize>) -> Self {
        const AROUND: usize = 48;
        let (before, after) = text.split_at(text.floor_char_boundary(offset.unwrap_or(0)));
        let start = before.char_indices().rev().nth(AROUND).map_or(0, |(index, _)| index);
        let end = after
            .char_indices()
            .nth(if offset.is_some() { AROUND } else { 2 * AROUND })
            .map_or(after.len(), |(index, _)| index);
        let dots = |cut: bool| if cut { "..." } else { "" };
        let lead = format!("{}{}", dots(start > 0), printable(&before[start..]));
        let shown = format!("{lead}{}{}", printable(&after[..end]), dots(end < after.len()));
        if self.0.line.is_none() {
            self.0.snippet = Some((shown, offset.map(|_| lead.width())));
        }
        self.on_line(number)
    }

    /// Puts `context` before the message.
    #[must_use]
    pub fn during(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, file, line, snippet, help, .. } = &*self.0;
        match (file, line) {
            (Some(file), Some(line)) => write!(f, "{}, line {line}: ", printable(file))?,
            (Some(file), None) => write!(f, "{}: ", printable(file))?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&message.lines().map(printable).collect::<Vec<_>>().join("\n"))?;
        if let (Some((text, pointer)), Some(line)) = (snippet, line) {
            write!(f, "\n  {line} | {text}")?;
            if let Some(column) = pointer {
                write!(f, "\n  {} | {}^", " ".repeat(line.to_string().len()), " ".repeat(*column))?;
            }
        }
        help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}

impl From<fewest::Error> for Error {
    fn from(error: fewest::Error) -> Self {
        match error {
            fewest::Error::Cancelled => Self::of(ErrorKind::Cancelled, error),
            fewest::Error::Memory { .. } => {
                Self::limit(error).help("raise --max-memory, or ask for less with --within")
            }
            _ if error.is_limit() => Self::limit(error),
            _ => Self::bad(error),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        // A reader that finds fault with its input passes our own error through the `Read` interface.
        error.downcast().unwrap_or_else(|error: std::io::Error| {
            let text = error.to_string();
            Self::of(ErrorKind::Io(error.kind()), text.split(" (os error").next().unwrap_or(&text))
        })
    }
}
