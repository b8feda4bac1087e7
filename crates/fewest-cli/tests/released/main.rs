//! What version 0.1.0 promised of the command and the playground. Add to these files, and take nothing out.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod playground;

use std::path::{Path, PathBuf};

use serde_json::Value;

/// Keys whose values are wording or depend on the machine, so that only their types are promised.
const FREE: [&str; 7] = ["read_seconds", "search_seconds", "kernel", "threads", "answer", "example", "summary"];

fn files() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files")
}

/// Whether `now` says all that `released` did. Its objects may have more keys.
fn keeps(now: &Value, released: &Value) -> bool {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => released.iter().all(|(key, then)| match now.get(key) {
            Some(now) if FREE.contains(&&**key) => std::mem::discriminant(now) == std::mem::discriminant(then),
            Some(now) => keeps(now, then),
            None => false,
        }),
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len() && now.iter().zip(released).all(|(now, then)| keeps(now, then))
        }
        _ => now == released,
    }
}

#[test]
fn a_key_may_be_added_and_not_removed_or_changed() {
    use serde_json::json;
    let released = json!({"legs": [{"stops": 3, "to": null}], "kernel": "rounds"});
    assert!(keeps(&json!({"legs": [{"stops": 3, "to": null, "new": 1}], "kernel": "other", "more": 2}), &released));
    for broken in [
        json!({"legs": [{"stops": 3}], "kernel": "rounds"}),
        json!({"legs": [{"stops": 3.0, "to": null}], "kernel": "rounds"}),
        json!({"legs": [], "kernel": "rounds"}),
        json!({"legs": [{"stops": 3, "to": null}], "kernel": 1}),
    ] {
        assert!(!keeps(&broken, &released), "{broken}");
    }
}
