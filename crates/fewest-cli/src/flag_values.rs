//! The values of flags that have a syntax of their own. An error is the cure, which clap prints.

use fewest_io::request::Question;

pub fn parse_at(text: &str) -> Result<Question, &'static str> {
    let cost = (text != "farthest").then(|| text.parse()).transpose();
    cost.map(Question::At).map_err(|_| "give a whole number from 0, or `farthest`")
}

pub fn parse_bound(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&cost| cost >= 0.0).ok_or("give a number from 0, with a point for decimals")
}

pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    let lowered = text.trim().to_lowercase();
    let (number, unit) = lowered.split_at(lowered.find(char::is_alphabetic).unwrap_or(lowered.len()));
    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let (prefix, base) = unit.strip_suffix('i').map_or((unit, 1000_f64), |prefix| (prefix, 1024.0));
    let power = ["", "k", "m", "g", "t"].iter().position(|known| *known == prefix);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * base.powi(power as i32)) as u64),
        _ => Err("give a size above 0, such as 200MB, 1.5G or 4GiB"),
    }
}

pub fn parse_cost(text: &str) -> Result<(String, f64), &'static str> {
    let parts = text.rsplit_once('=').and_then(|(cell, cost)| Some((cell.to_owned(), cost.parse::<f64>().ok()?)));
    let parts = parts.filter(|(cell, cost)| !cell.is_empty() && (cost.is_nan() || *cost >= 0.0));
    parts.ok_or("give one character or cell, `=` and a number from 0, such as '~=5' or '~=1.5'")
}

pub fn parse_frame(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X']).and_then(|(rows, cols)| Some((rows.parse().ok()?, cols.parse().ok()?)));
    sides.ok_or("give rows, `x` and columns, such as 3x3")
}
