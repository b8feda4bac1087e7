//! Settings in messages are values, which a front end names in its own words.

use std::path::Path;

use fewest_io::read::{GraphOptions, Input, read_graph};
use fewest_io::{Error, Setting, message};

fn shouted(setting: Setting) -> String {
    format!("{}({})", setting.name.to_uppercase(), setting.value.unwrap_or(""))
}

#[test]
fn only_settings_are_respelt() {
    let error = Error::bad(message!("{} is no column of {--format edges}", "a {--b} --c"))
        .help(message!("see {--columns}"))
        .during("x --y")
        .in_file("my --file");
    assert_eq!(error.to_string(), "my --file: x --y: a {--b} --c is no column of --format edges\nhelp: see --columns");
    assert_eq!(
        error.spelt(shouted),
        "my --file: x --y: a {--b} --c is no column of FORMAT(edges)\nhelp: see COLUMNS()"
    );
}

#[test]
fn notes_are_flags_for_rust_and_values_for_front_ends() {
    let input = Input::from_bytes("edges.txt", "# directed\n1 2\n2 3\n3 1\n");
    let reading = read_graph(input, &GraphOptions::default()).unwrap().reading;
    assert!(reading.notes[0].contains("; --directed follows"), "{reading:?}");
    assert!(reading.messages().spelt(shouted)[0].contains("; DIRECTED() follows"), "{reading:?}");
}

fn bare_flags(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| bare_flags(&entry.unwrap().path())).collect();
    }
    // What stands in backticks is a whole command, and is the same for everyone.
    let is_bare = |text: &str| {
        let words = text.split('`').step_by(2).flat_map(|prose| prose.split([' ', '"', '(']));
        words.filter_map(|word| word.strip_prefix("--")).any(|name| name.starts_with(char::is_lowercase))
    };
    let source = std::fs::read_to_string(path).unwrap();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.filter(|line| is_bare(line)).map(|line| format!("{}: {line}", path.display())).collect()
}

#[test]
fn no_message_has_a_flag_as_plain_text() {
    let found = bare_flags(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(found.is_empty(), "write {{--flag}} in a message!(): {found:#?}");
}
