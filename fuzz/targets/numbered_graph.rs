//! Matrix Market, DIMACS and METIS files.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::graph(data, None));
