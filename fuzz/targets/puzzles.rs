//! Word lists, permutation files, and the states and rules that users type.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::puzzles(data));
