//! Which services run on a day.

use foldhash::HashMap;

use super::tables::{Tables, code};
use crate::read::feed::options::Date;
use crate::{Error, Result, message};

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
