//! The cases of the classic problems, as people paste them, and the judge's mazes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::solve(data));
