//! Names such as `(0, 1)`, which hold the separator without quotes.

use super::sample::SampleRow;
use crate::wording::excerpt;
use crate::{Error, Result, message};

impl SampleRow<'_> {
    /// Refuses a name in this column that opens a bracket which only a later field closes.
    pub fn check_brackets(&self, column: usize) -> Result<()> {
        let name = self.get(column);
        let starts_an_item = |c: char| c.is_alphanumeric() || matches!(c, '\'' | '"' | '-');
        let is_cut = |[open, close]: [char; 2]| {
            let closes = |later: &String| later.split_once(close).is_some_and(|(before, _)| !before.contains(open));
            name.rsplit_once(open)
                .is_some_and(|(_, inside)| inside.starts_with(starts_an_item) && !inside.contains(close))
                && self.fields.iter().skip(column + 1).any(closes)
        };
        let is_meant = || self.line.text.contains('\t') || self.line.text.contains(&format!("\"{name}\""));
        if ![['(', ')'], ['[', ']']].into_iter().any(is_cut) || is_meant() {
            return Ok(());
        }
        let error =
            Error::bad(format!("a name in brackets holds the separator, so it would be cut to {}", excerpt(name)));
        Err(self.line.blame(error.help(message!(
            "put quotes around such names or tabs between them, as NetworkX does with delimiter=\"\\t\", or give another {--separator}; remove brackets that are around a whole edge"
        ))))
    }
}
