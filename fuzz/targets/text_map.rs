//! Text mazes and separated matrices, and the guess of a format.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::grid(data, None));
