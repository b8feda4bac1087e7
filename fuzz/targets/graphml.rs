//! GraphML.
#![no_main]

use fewest_io::read::GraphFormat;

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::graph(data, Some(GraphFormat::Graphml)));
