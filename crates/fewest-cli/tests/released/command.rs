//! The flags, the exit codes and the JSON.

use serde_json::Value;

use crate::{common, files, keeps};

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[test]
fn every_flag_is_still_taken() {
    // Flags and their values are checked in order, until `--help` ends the run.
    let run = |line: &str| common::run(&files(), &format!("{line} --help"), b"");
    for line in filled_lines(include_str!("flags.txt")) {
        let ran = run(line);
        assert!(ran.code == 0, "{line}: {}", ran.err);
    }
    for line in ["grid --no-such-flag", "grid --format=no-such-format", "grid --wrap=1", "grid --moves --wrap"] {
        assert_eq!(run(line).code, 2, "{line}");
    }
}

#[test]
fn every_answer_keeps_its_exit_code_and_its_json() {
    let desk = tempfile::tempdir().unwrap();
    for case in filled_lines(include_str!("answers.jsonl")) {
        let released: Value = serde_json::from_str(case).unwrap();
        let arguments = released["arguments"].as_str().unwrap();
        let out = arguments.split(' ').find(|word| word.starts_with("OUT."));
        // The only path that may have spaces in it is kept out of the line that is split.
        let mut command = common::command(&files(), arguments.split(" --out ").next().unwrap());
        command.args(out.iter().flat_map(|name| ["--out".into(), desk.path().join(name)]));
        let ran = command.output().unwrap();

        let parse = |text: &[u8]| -> Vec<Value> {
            serde_json::Deserializer::from_slice(text).into_iter().map(|value| value.expect(arguments)).collect()
        };
        let now = serde_json::json!({
            "arguments": arguments,
            "code": ran.status.code(),
            "lines": parse(&ran.stdout),
            "file": out.map(|name| parse(&std::fs::read(desk.path().join(name)).expect(arguments))),
            "stats": arguments.contains("--stats").then(|| parse(&ran.stderr)),
        });
        assert!(keeps(&now, &released), "released: {released}\nnow:      {now}");
    }
}

#[test]
fn every_classic_problem_is_listed_and_solves_its_example() {
    let listed = common::run(&files(), "solve --list --json", b"").lines();
    for problem in filled_lines(include_str!("problems.jsonl")) {
        let problem: Value = serde_json::from_str(problem).unwrap();
        assert!(listed.iter().any(|now| keeps(now, &problem["listed"])), "{problem}");
        let [name, example] = ["problem", "example"].map(|key| problem["listed"][key].as_str().unwrap());
        assert_eq!(common::run(&files(), &format!("solve {name}"), example.as_bytes()).json(), problem["solved"]);
    }
}
