//! Rules and places as users type them, and answers as they read them, for every front end.

mod itinerary;
mod names;
mod places;
mod rules;

pub use itinerary::{Itinerary, Means, Stretch};
pub use names::{Json, Names};
pub use places::{Distances, Name, PathForm, parse_cell};
pub use rules::RuleFlags;

pub use crate::read::number::two_numbers;
