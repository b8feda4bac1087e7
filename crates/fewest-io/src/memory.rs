//! How much memory there is to use.

use std::path::Path;
use std::sync::LazyLock;

use fewest::Limits;

static CGROUP: LazyLock<Option<u64>> = LazyLock::new(|| cgroup_limit(Path::new("/")));

/// Most of the memory that this machine or container has, in bytes.
pub fn default_memory_limit() -> u64 {
    static HAD: LazyLock<Option<u64>> = LazyLock::new(|| machine().into_iter().chain(*CGROUP).min());
    HAD.map_or(u64::MAX, |bytes| bytes / 4 * 3).min(memory_ceiling().0)
}

/// `limits` with the memory that a user asks for, or else the default, and no more memory or threads than can be had.
pub fn within_reach(limits: Limits, max_memory: Option<u64>) -> Limits {
    // A thread reserves 66 MiB for its stack and its arena, and threads get a quarter of what can be reserved.
    let most_threads = reservable().map_or(u64::MAX, |(bytes, _)| 1 + bytes / 4 / (66 << 20));
    let threads = most_threads.min(limits.thread_count() as u64) as usize;
    limits
        .threads(threads)
        .max_memory(max_memory.map_or_else(default_memory_limit, |bytes| bytes.min(memory_ceiling().0)))
}

/// The highest limit at which a search is stopped before the process is killed, and what sets it.
pub fn memory_ceiling() -> (u64, &'static str) {
    let container = CGROUP.map_or((u64::MAX, "the system"), |bytes| (bytes / 10 * 9, "the cgroup's memory limit"));
    // A growing array reserves twice what it holds, and the world and the program come on top of any limit.
    reservable().map_or(container, |(bytes, cause)| container.min((bytes / 5 * 2, cause)))
}

/// The cure for a limit that asking for more would not raise. The playground's two searches have half each.
pub(crate) fn system_cure(error: &fewest::Error) -> Option<String> {
    let (most, cause) = memory_ceiling();
    matches!(error, fewest::Error::Memory { limit, .. } if *limit >= most || *limit == most / 2)
        .then(|| format!("{cause} leaves room for no more; raise it, or ask for less"))
}

/// The lowest memory limit of this process's cgroup and all above it, in version 1 or 2, on the file system at `root`.
fn cgroup_limit(root: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let is_version_1 = controllers.split(',').any(|controller| controller == "memory");
        let file = if is_version_1 { "memory.limit_in_bytes" } else { "memory.max" };
        let top = root.join("sys/fs/cgroup").join(controllers);
        let read = |group| std::fs::read_to_string(top.join(group).join(file)).ok()?.trim().parse::<u64>().ok();
        Path::new(group).ancestors().filter_map(read).min()
    };
    std::fs::read_to_string(root.join("proc/self/cgroup")).ok()?.lines().filter_map(limit_of).min()
}

#[cfg(feature = "system")]
fn machine() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(not(feature = "system"))]
fn machine() -> Option<u64> {
    None
}

/// What the tighter `ulimit` has left of the memory that can be reserved, and its name.
#[cfg(all(unix, feature = "system"))]
fn reservable() -> Option<(u64, &'static str)> {
    use rustix::process::{Resource, getrlimit};
    // As it was before the first search under a limit. A host such as Python has reserved much by then.
    static STATUS: LazyLock<String> =
        LazyLock::new(|| std::fs::read_to_string("/proc/self/status").unwrap_or_default());
    let taken = |key| STATUS.split_once(key)?.1.split_whitespace().next()?.parse::<u64>().ok();
    let left = |resource, key| Some(getrlimit(resource).current?.saturating_sub(taken(key).unwrap_or(0) << 10));
    let space = left(Resource::As, "VmSize:").zip(Some("the address space limit (ulimit -v)"));
    space.into_iter().chain(left(Resource::Data, "VmData:").zip(Some("the data limit (ulimit -d)"))).min()
}

#[cfg(not(all(unix, feature = "system")))]
fn reservable() -> Option<(u64, &'static str)> {
    None
}

#[cfg(test)]
mod tests;
