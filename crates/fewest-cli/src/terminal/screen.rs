//! What the terminal can show.

use std::io;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const BAR: Style = AnsiColor::Cyan.on_default();

/// The columns and rows that a drawing may take. A little scrolling is allowed.
pub fn room() -> (usize, usize) {
    let measured =
        terminal_size::terminal_size_of(io::stdout()).map(|(cols, rows)| (usize::from(cols.0), usize::from(rows.0)));
    let (cols, rows) = measured.unwrap_or((100, 0));
    (cols, rows.max(60))
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}
