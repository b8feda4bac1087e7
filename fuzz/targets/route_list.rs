//! Lists of routes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::feed(&[("routes", data)], "routes"));
