//! Edge lists and CSV files, and the guess of a format.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::graph(data, None));
