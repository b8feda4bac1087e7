//! Whole numbers, as programs and spreadsheets write them.

/// The value of `7`, `+7`, `7.0` or `7.000000e+00`. Anything with a fraction is `None`, and so is `7.000`, which is
/// seven thousand in much of the world.
pub(crate) fn whole(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let may_be_thousands = text
        .split_once('.')
        .is_some_and(|(units, decimals)| decimals.len() == 3 && units != "0" && !decimals.contains(['e', 'E']));
    text.parse().ok().filter(|_| !may_be_thousands).and_then(whole_float)
}

/// Saturates, so that a huge value meets the limit that applies to it.
pub(crate) fn whole_float(number: f64) -> Option<i64> {
    (number.fract() == 0.0).then_some(number as i64)
}
