//! Small files as people save them, each with its answer in `everyday/cases.jsonl`.

use std::path::Path;

use serde_json::Value;

use crate::common;

#[test]
fn every_everyday_file_gives_its_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/everyday");
    let cases = std::fs::read_to_string(folder.join("cases.jsonl")).unwrap();
    let mut failures = Vec::new();
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let arguments: Vec<&str> = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        let ran = common::run(&folder, &format!("{} --json", arguments.join(" ")), b"");
        let answer: Value = serde_json::from_str(&ran.out).unwrap_or_default();
        if ran.code != 0 || case["answer"].as_object().unwrap().iter().any(|(key, value)| answer[key] != *value) {
            failures.push(format!("{} ({}): wanted {}, {ran:?}", arguments.join(" "), case["why"], case["answer"]));
        }
    }
    assert!(cases.lines().count() >= 45 && failures.is_empty(), "{}", failures.join("\n"));
}
