//! How much memory there is to use.

use std::sync::OnceLock;

use sysinfo::System;

/// Most of the memory that this machine or container has, in bytes.
pub fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let mut system = System::new();
        system.refresh_memory();
        let container = system.cgroup_limits().map(|limits| limits.total_memory);
        let known = [Some(system.total_memory()), container, address_space()];
        known.into_iter().flatten().filter(|&bytes| bytes > 0).min().map_or(u64::MAX, |bytes| bytes / 4 * 3)
    })
}

/// Under `ulimit -v`, memory that is reserved counts as used, and a growing array reserves twice what it holds.
#[cfg(unix)]
fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current.map(|bytes| bytes / 5 * 2)
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}
