//! Tiled maps, as JSON and as XML.
#![no_main]

use fewest_io::read::GridFormat;

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::grid(data, Some(GridFormat::Tiled)));
