//! What a user may say about how to read a network.

use std::fmt;
use std::str::FromStr;

use crate::read::encoding::Encoding;
use crate::wording::excerpt;
use crate::{Error, Result};

/// The formats of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum FeedFormat {
    /// A GTFS zip or folder
    #[cfg_attr(feature = "clap", value(alias = "zip"))]
    Gtfs,
    /// One route on each line
    #[cfg_attr(feature = "clap", value(aliases = ["routes", "csv", "txt"]))]
    Text,
    /// A JSON list of routes
    Json,
}

/// How to read a network. Start from the default, and set what you need.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FeedOptions {
    /// The format, where the guess is wrong.
    pub format: Option<FeedFormat>,
    /// How many metres a change on foot may cover in a GTFS feed: 200 unless set, and 0 for none.
    pub walk: Option<f64>,
    /// Keeps only the trips of a GTFS feed that run on this day.
    pub date: Option<Date>,
    /// The encoding of the text, where it is not UTF-8.
    pub encoding: Option<Encoding>,
}

/// A day, read from `YYYY-MM-DD` or `YYYYMMDD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub(super) time::Date);

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let dashed = text.len() == 10 && [4, 7].iter().all(|&at| b"-/".contains(&text.as_bytes()[at]));
        let digits = if dashed { text.replace(['-', '/'], "") } else { text.into() };
        let date = |number: u32| {
            time::Date::from_calendar_date(
                number as i32 / 10_000,
                ((number / 100 % 100) as u8).try_into().ok()?,
                (number % 100) as u8,
            )
            .ok()
        };
        let found = digits.parse().ok().filter(|_| digits.len() == 8).and_then(date);
        found.map(Self).ok_or_else(|| {
            Error::bad(format!("{} is not a date", excerpt(text))).help("write it as YYYY-MM-DD or YYYYMMDD")
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
