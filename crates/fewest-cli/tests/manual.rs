//! Runs the `console` examples of the README and the manual. `TRYCMD=overwrite cargo test` rewrites their output.

#[test]
fn the_manuals_commands_print_what_it_shows() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    // Examples write files, so they run beside a copy of their inputs.
    let desk = tempfile::tempdir().unwrap();
    std::fs::create_dir(desk.path().join("examples")).unwrap();
    for file in root.join("examples").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), desk.path().join("examples").join(file.file_name())).unwrap();
    }
    std::env::set_current_dir(desk.path()).unwrap();
    trycmd::TestCases::new().case(root.join("README.md")).case(root.join("docs/*.md")).run();
}
