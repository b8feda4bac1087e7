//! The weights of edges, in every format: what they are called, and how they are spelt.

use fewest::Cost;

use super::options::GraphOptions;
use crate::read::number::{checked_cost, whole_float};
use crate::wording::{counted, excerpt};
use crate::{Error, Message, Result, message};

/// What a column or an attribute of weights is called, the surest name first.
pub(super) const WEIGHT_NAMES: [&str; 4] = ["weight", "cost", "length", "distance"];

/// A weight in a format whose decimal mark is the point.
#[inline]
pub(super) fn weight(text: &str) -> Result<Cost> {
    read(text, text)
}

#[inline]
fn read(text: &str, spelt: &str) -> Result<Cost> {
    let number = text.parse().ok().or_else(|| u64::try_from(text.parse().ok().and_then(whole_float)?).ok());
    checked_cost(number.ok_or_else(|| not_whole(spelt))?)
}

fn not_whole(text: &str) -> Error {
    Error::bad(format!("the weight {} is not a whole number from 0", excerpt(text))).help(message!(
        "write weights as whole numbers with no thousands separator, choose others with {--weight-column}, or drop {--weighted} to count edges"
    ))
}

pub(super) fn no_weights() -> Error {
    Error::bad("this file has no weights").help(message!("drop {--weighted}"))
}

/// The names of the attribute to take weights from, the best first.
pub(super) fn wanted_names(options: &GraphOptions) -> Vec<&str> {
    options.weight_column.as_deref().map_or(WEIGHT_NAMES.to_vec(), |name| vec![name])
}

/// The error for edges that have the attributes `found`, and none of the `wanted` ones.
pub(super) fn no_attribute(wanted: &[&str], found: &[String]) -> Error {
    let wanted: Vec<String> = wanted.iter().map(|name| excerpt(name)).collect();
    let found: Vec<String> = found.iter().take(20).map(|name| excerpt(name)).collect();
    if found.is_empty() {
        return no_weights();
    }
    Error::bad(format!("no edge has an attribute {}", wanted.join(" or ")))
        .help(message!("choose one with {--weight-column NAME}: they have {}", found.join(", ")))
}

/// A note on the edges that lack the attribute of weights.
pub(super) fn note_on_unweighted(edges: usize, name: &str) -> Option<String> {
    (edges > 0).then(|| format!("took 1 as the weight of {} with no {}", counted(edges, "edge"), excerpt(name)))
}

/// The weights of a table, which a spreadsheet may have saved. There `5.000` is five, or five thousand.
#[derive(Default)]
pub(super) struct TableWeights {
    /// The first weight with three digits after its mark.
    doubtful: Option<String>,
    has_bare_numbers: bool,
    has_sure_decimals: bool,
}

impl TableWeights {
    #[inline]
    pub fn read(&mut self, text: &str) -> Result<Cost> {
        let mark = text.bytes().position(|byte| matches!(byte, b'.' | b','));
        let cost = match mark.map(|at| (&text[..at], &text[at + 1..])) {
            None => weight(text).inspect(|&cost| self.has_bare_numbers |= cost > 0)?,
            Some((units, decimals)) => {
                let may_be_thousands = (1..=3).contains(&units.len()) && units != "0" && decimals == "000";
                if may_be_thousands {
                    self.doubtful.get_or_insert_with(|| text.into());
                }
                self.has_sure_decimals |= !may_be_thousands;
                if text.contains(',') { read(&text.replace(',', "."), text) } else { weight(text) }?
            }
        };
        match &self.doubtful {
            Some(doubtful) if self.has_bare_numbers => Err(Error::bad(format!(
                "the weight {} may be thousands, since others have no decimals",
                excerpt(doubtful)
            ))
            .help("write weights as whole numbers with no thousands separator")),
            _ => Ok(cost),
        }
    }

    pub fn note(&self) -> Option<Message> {
        let doubtful = self.doubtful.as_ref().filter(|_| !self.has_sure_decimals)?;
        Some(
            format!("read weights such as {} as having three decimals, and not as thousands", excerpt(doubtful)).into(),
        )
    }
}
