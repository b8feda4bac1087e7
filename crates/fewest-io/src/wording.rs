//! Wording that messages share.

use unicode_normalization::UnicodeNormalization;

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A cost for people: three decimals at most, or four figures where it is less than 1.
pub fn rounded(cost: f64) -> String {
    if cost != 0.0 && !(1e-4..1e15).contains(&cost) {
        return format!("{cost:.3e}").replace(".000e", "e");
    }
    let decimals = if cost > 0.0 && cost < 1.0 { (3.0 - cost.log10().floor()) as usize } else { 3 };
    let text = format!("{cost:.decimals$}");
    let (units, fraction) = text.split_at(text.len() - decimals - 1);
    grouped(units) + fraction.trim_end_matches('0').trim_end_matches('.')
}

/// "1 row", "1,024 rows". Where the plural is not the noun with an `s`, give both: `"vertex/vertices"`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = grouped(number);
    match noun.split_once('/') {
        Some((one, many)) => format!("{number} {}", if number == "1" { one } else { many }),
        None => format!("{number} {noun}{}", if number == "1" { "" } else { "s" }),
    }
}

/// A user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("`{}{}`", printable(&shown), if shown.len() < text.len() { "..." } else { "" })
}

/// A message without its middle, if it is long because it quotes something whole.
pub fn shortened(message: impl ToString) -> String {
    const EACH_END: usize = 180;
    let message = message.to_string();
    if message.len() <= 2 * EACH_END {
        return message;
    }
    let (start, end) = (message.floor_char_boundary(EACH_END), message.ceil_char_boundary(message.len() - EACH_END));
    format!("{}...{}", &message[..start], &message[end..])
}

/// A user's text with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "\u{fffd}")
}

/// "did you mean `a` or `b`?", from the candidates that are spelt most like `wanted`.
pub fn did_you_mean<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const SHOWN: usize = 3;
    let lowered = |text: &str| text.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let wanted = lowered(wanted);
    let mut best: Vec<(f64, &str)> = Vec::new();
    for candidate in candidates {
        let likeness = strsim::jaro_winkler(&wanted, &lowered(candidate));
        if likeness > best.get(SHOWN - 1).map_or(0.7, |worst| worst.0) && best.iter().all(|seen| seen.1 != candidate) {
            best.insert(best.partition_point(|seen| seen.0 >= likeness), (likeness, candidate));
            best.truncate(SHOWN);
        }
    }
    let names: Vec<String> = best.iter().map(|(_, name)| excerpt(name)).collect();
    (!names.is_empty()).then(|| format!("did you mean {}?", names.join(" or ")))
}

/// A note on the first two names that are probably one, such as `Ada` and `ada`, or `7` and `7.0`.
pub fn look_alikes<T: AsRef<str>>(names: impl ExactSizeIterator<Item = T>) -> Option<String> {
    // Larger lists are made by programs, which spell alike.
    const MOST: usize = 100_000;
    let key = |name: &str| match name.parse::<f64>() {
        Ok(number) if number.abs() < 1e15 => number.to_string(),
        _ => name.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(),
    };
    let key = |name: &str| if name.is_ascii() { key(name) } else { key(&name.nfkc().collect::<String>()) };
    let (mut seen, few) = (foldhash::HashMap::default(), names.len() <= MOST);
    let (one, other) = names.take_while(|_| few).find_map(|name| {
        let name = name.as_ref();
        seen.insert(key(name), name.to_owned()).map(|earlier| (earlier, name.to_owned()))
    })?;
    let how = if one.nfc().eq(other.nfc()) { " in Unicode" } else { "" };
    Some(format!("{} and {} are spelt differently{how}, so they are different places", excerpt(&one), excerpt(&other)))
}
