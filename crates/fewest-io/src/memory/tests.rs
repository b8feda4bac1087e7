use super::cgroup_limit;

/// The limit of a process in `groups`, where `/sys/fs/cgroup` has `files`.
fn limit(groups: &str, files: &[(&str, &str)]) -> Option<u64> {
    let root = tempfile::tempdir().unwrap();
    let files = files.iter().map(|(name, content)| (format!("sys/fs/cgroup/{name}"), *content));
    for (name, content) in files.chain([("proc/self/cgroup".into(), groups)]) {
        let path = root.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, format!("{content}\n")).unwrap();
    }
    cgroup_limit(root.path())
}

#[test]
fn the_lowest_limit_of_a_cgroup_and_its_ancestors_holds() {
    const NO_LIMIT_IN_1: &str = "9223372036854771712";
    for (groups, top, file, none) in [
        ("0::/jobs/a:b/step", "", "memory.max", "max"),
        ("5:cpu:/other\n4:memory:/jobs/a:b/step\n0::/", "memory/", "memory.limit_in_bytes", NO_LIMIT_IN_1),
        ("4:cpu,memory:/jobs/a:b/step", "cpu,memory/", "memory.limit_in_bytes", NO_LIMIT_IN_1),
    ] {
        let [levels @ .., other, below] =
            ["", "jobs/", "jobs/a:b/", "jobs/a:b/step/", "other/", "jobs/a:b/step/below/"]
                .map(|group| format!("{top}{group}{file}"));
        for lowest in &levels {
            for rest in [none, "9000"] {
                let mut files = vec![(&*other, "10"), (&*below, "10")];
                files.extend(levels.iter().map(|level| (&**level, if level == lowest { "5000" } else { rest })));
                assert_eq!(limit(groups, &files), Some(5000), "{groups}: {files:?}");
            }
        }
    }
}

#[test]
fn a_container_that_sees_only_its_own_cgroup_finds_its_limit() {
    assert_eq!(limit("0::/", &[("memory.max", "7000")]), Some(7000));
    assert_eq!(limit("4:memory:/docker/1f3a", &[("memory/memory.limit_in_bytes", "7000")]), Some(7000));
}

#[test]
fn no_cgroup_and_no_limit_give_none() {
    assert_eq!(limit("", &[("memory.max", "7000")]), None);
    assert_eq!(limit("0::/job", &[("job/memory.max", "max")]), None);
}
