//! Which services run on a day.

use std::fmt;
use std::str::FromStr;

use foldhash::HashMap;

use super::gtfs::code;
use super::tables::Tables;
use crate::wording::excerpt;
use crate::{Error, Result, message};

/// A day, read from `YYYY-MM-DD` or `YYYYMMDD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(time::Date);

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

/// Every service of the calendars, and whether it runs on `day`.
pub(super) fn services_on(day: Date, tables: &mut Tables) -> Result<HashMap<String, bool>> {
    let (mut running, mut range) = (HashMap::default(), None::<(Date, Date)>);
    let mut cover = |first: Date, last: Date| {
        range = Some(range.map_or((first, last), |range| (range.0.min(first), range.1.max(last))))
    };
    let weekday = day.0.weekday().to_string().to_lowercase();
    tables.read_if_present(
        "calendar.txt",
        ["service_id", &weekday, "start_date", "end_date"],
        |[service, runs, first, last], _| {
            let (first, last) = (first.parse()?, last.parse()?);
            cover(first, last);
            *running.entry(service.to_owned()).or_default() |=
                code(&weekday, runs, 0..=1)? == 1 && (first..=last).contains(&day);
            Ok(())
        },
    )?;
    tables.read_if_present(
        "calendar_dates.txt",
        ["service_id", "date", "exception_type"],
        |[service, date, exception], _| {
            let (date, added) = (date.parse()?, code("exception_type", exception, 1..=2)? == 1);
            if added {
                cover(date, date);
            }
            let runs = running.entry(service.to_owned()).or_default();
            *runs = if date == day { added } else { *runs };
            Ok(())
        },
    )?;
    let error = match range {
        Some((first, last)) if (first..=last).contains(&day) => return Ok(running),
        Some((first, last)) => Error::bad(format!("{day} is outside the feed, which runs from {first} to {last}"))
            .help(message!("choose a day in that range, or drop {--date}")),
        None => Error::bad("the feed has no calendar.txt or calendar_dates.txt that gives any day")
            .help(message!("drop {--date}")),
    };
    Err(error.in_file(&tables.name))
}
