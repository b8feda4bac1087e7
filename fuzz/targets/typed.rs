//! The states, rules, dates and flag values that users type.
#![no_main]

#[path = "../../crates/fewest-cli/src/flag_values.rs"]
mod flag_values;

use std::hint::black_box;

use flag_values::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = &*String::from_utf8_lossy(data);
    fewest_fuzz::typed(text);
    let _ = black_box((parse_at(text), parse_bound(text), parse_cost(text), parse_frame(text), parse_size(text)));
});
