//! Lists of places and pairs.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::places(data));
