//! What `--out` writes, and what it leaves when a run fails.

use std::io::Cursor;

use image::AnimationDecoder;

use crate::Desk;
use crate::common::command;

const ROOM: (&str, &str) = ("room.txt", "S..\n.#.\n..F\n");

fn array(bytes: &[u8]) -> (String, Vec<i32>) {
    let (header, values) = bytes.split_at(10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]])));
    assert_eq!(header.len() % 64, 0);
    (
        String::from_utf8_lossy(&header[10..]).trim().into(),
        values.as_chunks().0.iter().map(|&value| i32::from_le_bytes(value)).collect(),
    )
}

fn names(desk: &Desk) -> Vec<String> {
    let mut names: Vec<String> =
        desk.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_field_goes_to_several_files_at_once() {
    let desk = Desk::with(&[ROOM]);
    assert_eq!(desk.run("grid room.txt --distances --out f.npy --out f.csv --out f.json").code, 0);
    let header = "{'descr': '<i4', 'fortran_order': False, 'shape': (3, 3), }";
    assert_eq!(array(&desk.read("f.npy")), (header.into(), vec![0, 1, 2, 1, -1, 3, 2, 3, 4]));
    assert_eq!(desk.text("f.csv"), "0,1,2\n1,-1,3\n2,3,4\n");
    assert_eq!(desk.text("f.json"), "{\"distances\":[[0,1,2],[1,null,3],[2,3,4]]}\n");
    desk.run("grid room.txt --to 0,1 --out p.csv");
    assert_eq!(desk.text("p.csv"), "step,row,col,action\n0,0,0,\n1,0,1,E\n");
}

#[test]
fn a_planners_table_has_a_field_for_each_goal_in_order() {
    let desk = Desk::with(&[ROOM, ("goals.txt", "2,2\n0,0\n2,2\n")]);
    let planner = "grid room.txt --distances --reverse --by-heading --rotate";
    desk.run(&format!("{planner} --each --to @goals.txt --out table.npy --threads 2"));
    let (header, table) = array(&desk.read("table.npy"));
    assert!(header.contains("(3, 3, 3, 4)"), "{header}");
    for (field, goal) in table.chunks(36).zip(["2,2", "0,0", "2,2"]) {
        desk.run(&format!("{planner} --to {goal} --out one.npy"));
        assert_eq!(field, array(&desk.read("one.npy")).1);
    }
}

#[test]
fn pictures_show_the_answer_and_stay_a_sensible_size() {
    let desk = Desk::with(&[ROOM, ("long.txt", &(".".repeat(9000) + "\n").repeat(20))]);
    let has = |name: &str, colour: [u8; 3]| {
        image::open(desk.path(name)).unwrap().into_rgb8().pixels().any(|pixel| pixel.0 == colour)
    };
    let (route, broken, picked) = ([213, 94, 0], [240, 228, 66], [140, 203, 240]);
    desk.run("grid room.txt --out plain.png --out plain.svg");
    desk.run("grid room.txt --moves 8 --break 1 --out broken.png");
    desk.run("grid room.txt --count --out count.png");
    assert_eq!(
        [has("plain.png", route), has("plain.png", broken), has("broken.png", broken), has("count.png", picked)],
        [true, false, true, true]
    );
    assert!(desk.text("plain.svg").contains("<polyline") && desk.text("plain.svg").contains(">4 moves<"));

    desk.run("grid long.txt --from 0,0 --distances --out heat.png --out wave.gif");
    assert!(has("heat.png", [253, 231, 37]) && image::open(desk.path("heat.png")).unwrap().width() < 2200);
    let frames = image::codecs::gif::GifDecoder::new(Cursor::new(desk.read("wave.gif")))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert_eq!(frames.len(), 200);
    assert!(frames[50].buffer() != frames[150].buffer());
}

#[test]
fn users_text_stays_text() {
    let desk = Desk::with(&[("list.json", r#"["=a\"", "=\\\""]"#)]);
    desk.run("words =a\" =\\\" --list list.json --out p.csv --out p.dot");
    assert_eq!(desk.text("p.csv"), "step,place\n0,\"'=a\"\"\"\n1,\"'=\\\"\"\"\n");
    assert!(desk.text("p.dot").contains(r#"n1 [label="=\\\""];"#), "{}", desk.text("p.dot"));
}

#[test]
fn a_failed_run_leaves_an_existing_file_as_it_was() {
    let desk = Desk::with(&[ROOM, ("keep.npy", "precious"), ("big.txt", &(".".repeat(2000) + "\n").repeat(2000))]);
    desk.run("grid room.txt --distances --each --from 0,0 --from 0,1 --cost .=1000000000 --out keep.npy")
        .refused(3, &["cost"]);
    desk.run("grid room.txt --distances --out keep.npy --out absent/f.csv").refused(2, &["absent/f.csv", "folder"]);
    desk.run("grid keep.npy --distances --out ./keep.npy").refused(2, &["would replace"]);
    desk.run("grid room.txt --out keep.npy").refused(2, &["keep.npy", ".png"]);
    desk.run("grid big.txt --distances --each --by-heading --out keep.npy").refused(3, &["256,000,000,000,000 bytes"]);
    assert_eq!((desk.text("keep.npy"), names(&desk).len()), ("precious".into(), 3));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_an_existing_file_as_it_was() {
    let desk = Desk::with(&[("keep.json", "precious")]);
    let mut child = command(&desk.path(""), "grid - --out keep.json").spawn().unwrap();
    // More than a pipe holds, so the command is reading, with its file begun, by the time this returns.
    let mut input = child.stdin.take().unwrap();
    std::io::Write::write_all(&mut input, &[b'.'; 1 << 20]).unwrap();
    assert_eq!(names(&desk).len(), 2);
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((desk.text("keep.json"), names(&desk).len()), ("precious".into(), 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    let desk = Desk::with(&[ROOM]);
    for name in ["full.csv", "full.json", "full.png", "full.gif", "full.npy"] {
        std::os::unix::fs::symlink("/dev/full", desk.path(name)).unwrap();
        desk.run(&format!("grid room.txt --distances --out {name}")).refused(3, &[name, "No space"]);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let desk = Desk::with(&[("open.txt", &(".".repeat(100) + "\n").repeat(100))]);
    let mut child = command(&desk.path(""), "grid open.txt --from 0,0 --to 99,99 --all --quiet").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_closed_pipe_loses_no_file() {
    let desk = Desk::with(&[("open.txt", &(".".repeat(9) + "\n").repeat(9))]);
    for question in ["--from 0,0 --to 8,8 --all", "--distances --each --json", "--from 0,0 --distances"] {
        desk.run(&format!("grid open.txt {question} --out whole.json"));
        let mut child = command(&desk.path(""), &format!("grid open.txt {question} --out piped.json")).spawn().unwrap();
        drop(child.stdout.take());
        assert!(child.wait_with_output().unwrap().status.success());
        assert!(desk.read("piped.json") == desk.read("whole.json"), "{question}");
    }
}
