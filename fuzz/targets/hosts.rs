//! The hosts of a cluster.
#![no_main]

#[path = "../../crates/fewest-cli/src/cluster/hosts.rs"]
mod hosts;

use fewest_fuzz::{shown, text};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(text) = text(data) {
        shown(hosts::read_hosts(&text));
    }
});
