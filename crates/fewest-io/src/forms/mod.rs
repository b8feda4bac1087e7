//! The forms of a request and an answer that the command, the playground and Python share.

mod answer;
mod itinerary;
mod rules;

pub use answer::{CostForm, CountForm, Distances, LayerForm, LayersForm, Name, PathForm};
pub use itinerary::{Itinerary, Means, Stretch};
pub use rules::RuleFlags;

pub use crate::read::number::two_numbers;

use fewest::grid::Cell;

use crate::wording::excerpt;
use crate::{Error, Result};

/// The cell in `ROW,COL`.
pub fn parse_cell(text: &str) -> Result<Cell> {
    let whole = |number: f64| (number >= 0.0 && number.fract() == 0.0).then_some(number as usize);
    two_numbers(text).and_then(|(row, col)| Some((whole(row)?, whole(col)?))).ok_or_else(|| {
        Error::bad(format!("{} is not a cell", excerpt(text)))
            .help("write ROW,COL, both whole numbers from 0 at the top left, such as 4,2")
    })
}
