//! Files as people save them read like clean ones, or the message names the cause.

use std::io::Write;

use serde_json::{Value, json};

use crate::Desk;

/// The same text, saved in other ways. The last is gzip.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let (windows, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
    let texts = [
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.trim_end().into(),
        format!("\n{text}\n\n"),
        text.replace('\n', "  \n"),
    ];
    let encoded = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ];
    texts
        .into_iter()
        .chain([text.into(), windows, marked])
        .map(String::into_bytes)
        .chain(encoded)
        .chain([gzip.finish().unwrap()])
        .collect()
}

fn field_of(desk: &Desk, name: &str) -> Value {
    desk.json(&format!("grid {name} --from 0,0 --distances"))["distances"].take()
}

fn clean_field() -> Value {
    json!([[0, null, 6, 7], [1, null, 5, null], [2, 3, 4, null]])
}

#[test]
fn one_map_in_every_layout_and_encoding() {
    let desk = Desk::with(&[]);
    for layout in [
        "S#.F\n.#.#\n...#\n",
        "S█ F\n █ █\n   █\n",
        "3 4\nSX F\n X X\n   X\n",
        "1\n3 4\nSX F\n X X\n   X\n",
        "Level one, second draft\n\nS#.F\n\n.#.#\n...#\n",
        "    S#.F\n    .#.#\n    ...#\n",
        "```\nS#.F\n.#.#\n...#\n```\n",
        "```json\n[[0,1,0,0],[0,1,0,1],[0,0,0,1]]\n```\n",
        "0100\n0101\n0001\n",
        "0,1,0,0\n0,1,0,1\n0,0,0,1\n",
        "sep=;\nWarehouse plan;;;\n;;;\n0;1;0;0;\n0;1;0;1;\n0;0;0;1;\n;;;\n",
        "\"0\", \"1\", \"0\", \"0\"\n0, 1, 0, 1\n0, 0, 0, 1\n",
        "S,#,,F\n,#,,#\n,,,#\n",
        "0\t1\t0\t0\n0\t1\t0\t1\n0\t0\t0\t1\n",
        "3 4\n0 1 0 0\n0 1 0 1\n0 0 0 1\n",
        "S # . F\n. # . #\n. . . #\n",
        "S #   F\n  #   #\n      #\n",
        "0.0e+00  1.0e+00  0.0  0\n0.0  1.0  0.0  1\n0.0  0.0  0.0  1\n",
        "[[0,1,0,0],\n[0,1,0,1],\n[0,0,0,1]]\n",
        "{\"grid\": [\"S#.F\", \".#.#\", \"...#\"], \"k\": 1}\n",
        "type octile\nheight 3\nwidth 4\nmap\nG@.S\n.T.W\n...@\n",
    ] {
        for (way, saved) in savings(layout).into_iter().enumerate() {
            desk.write("map", saved);
            let ran = desk.run("grid map --from 0,0 --distances --json");
            assert!(ran.code == 0 && ran.json()["distances"] == clean_field(), "{layout:?}, way {way}: {ran:?}");
        }
    }
}

#[test]
fn where_space_is_floor_rows_may_lose_their_ends() {
    let desk = Desk::with(&[
        ("lost.txt", "S X\n\nXX  F\n"),
        ("header.txt", "2 4\nSX\n X\n"),
        ("cut.txt", "#####\n#S  #\n\n#  F#\n#####\n"),
    ]);
    assert_eq!(field_of(&desk, "lost.txt"), json!([[0, 1, null, 5, 6], [1, 2, 3, 4, 5], [null, null, 4, 5, 6]]));
    assert_eq!(field_of(&desk, "header.txt"), json!([[0, null, null, null], [1, null, null, null]]));
    let ran = desk.run("grid cut.txt --json");
    assert!(ran.json()["cost"] == 3 && ran.err.contains("blank lines are skipped"), "{ran:?}");
}

#[test]
fn the_legend_can_be_changed() {
    let desk = Desk::with(&[
        ("own.txt", "A~_B\n_~_~\n___~\n"),
        ("swapped.txt", "1011\n1010\n1110\n"),
        ("costs.csv", "1,20,1\n1,-1,1\n1,1,1\n"),
    ]);
    assert_eq!(desk.json("grid own.txt --walls ~ --floor _ --sources A --goals B")["cost"], 7);
    assert_eq!(desk.json("grid swapped.txt --invert --from 0,0 --distances")["distances"], clean_field());
    assert_eq!(desk.json("grid costs.csv --digits --from 0,0 --distances")["distances"][0], json!([0, 20, 6]));
}

#[test]
fn a_damaged_map_shows_the_place() {
    let desk = Desk::with(&[]);
    for (content, words) in [
        (&b"S..\n.?.\n..F\n"[..], &["map, line 2", "`?`", "2 | .?.\n    |  ^", "--walls", "--cost"][..]),
        (b"S...\n....\n..", &["line 3", "2 cells", "4"]),
        (b"TTTT\nS..F\n", &["line 1", "`T`"]),
        (b"0,#DIV/0!,0\n0,1,0\n", &["line 1", "`#DIV/0!`"]),
        (b"S.oops\n.....F\n", &["line 1", "`o`"]),
        (b"0,1,0\n0,,0\n", &["line 2", "empty"]),
        (b"0,1\n0,7\n", &["line 2", "`7`", "--digits"]),
        (b"5 4\nSX F\n X X\n", &["line 1", "5 rows", "2 rows"]),
        (b"2 3\nSX F\n X X\n", &["line 1", "3 columns", "4 cells"]),
        (b"2 400000000\nSX F\n X X\n", &["line 1", "header"]),
        (b"2\n1 2\nSF\n1 2\nSF\n", &["solve no-left-turns"]),
        (b"type octile\nheight 900000\nwidth 900000\nmap\n..\n", &["line 5", "width 900000"]),
        (b"type octile\nheight 3\nwidth 2\nmap\n..\n..\n", &["line 2", "height 3", "2 rows"]),
        (b"[[0,1],\n[0]]", &["line 2", "1 cell"]),
        (b"[[0,1],\n[0,", &["line 2", "ends too soon"]),
        (b"S.\n\xe9F\n", &["line 2", "UTF-8"]),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x0b", &["gzip", "cut off"]),
        (b"PK\x03\x04", &["spreadsheet", "CSV"]),
        (b"", &["no map"]),
        (b"P5 100000 100000 255\n\0\0", &["100000 x 100000"]),
        (b"P5 4 4 255\n\0\0", &["cut off"]),
        (b"\x89PNG\r\n\x1a\n\0\0", &["damaged"]),
        (b"\x93NUMPY\x01\0\xff\xff{", &["damaged"]),
    ] {
        desk.write("map", content);
        desk.run("grid map --from 0,0 --to 0,0").refused(2, words);
    }
    desk.run("grid absent.txt").refused(2, &["absent.txt"]);
}

#[test]
fn lists_of_pairs_and_scenarios_in_every_layout() {
    let desk = Desk::with(&[("map", "S#.F\n.#.#\n...#\n")]);
    for layout in [
        "0,0 0,3\n2,1 0,2\n",
        "0,0\t0,3\n\n# next\n2,1\t0,2\n",
        "from,to\n\"0,0\",\"0,3\"\n\"2,1\",\"0,2\"\n",
        "Trips for week 12\n0;0;0;3\n;;;\n2;1;0;2\n",
        "(0, 0) (0, 3)\n(2, 1) (0, 2)\n",
        "version 1\n0\tmy map.map\t4\t3\t0\t0\t3\t0\t7\n0\tmy map.map\t4\t3\t1\t2\t2\t0\t3\n",
        "version 1.0\n0 my map.map 4 3 0 0 3 0 7\n\n0 my map.map 4 3 1 2 2 0 3\n",
    ] {
        for saved in savings(layout) {
            desk.write("pairs", saved);
            assert_eq!(desk.run("grid map --pairs pairs").out, "7\n3\n", "{layout:?}");
        }
    }
    desk.pipe("to,from\n0,0 0,3\n", "grid map --pairs -").refused(2, &["line 1", "goal before the source"]);
    desk.pipe("0,0 x,3\n0,0 0,3\n", "grid map --pairs -").refused(2, &["line 1", "`x,3`"]);
    desk.pipe("version 1\n0\tm\t9\t9\t0\t0\t3\t0\t7\n", "grid map --pairs -").refused(2, &["line 2", "9 wide"]);
    assert_eq!(desk.pipe("row,col\n2,2\n0,3\n", "grid map --to @- --json").json()["cost"], 4);
}

#[test]
fn arrays_of_any_type_and_order() {
    let desk = Desk::with(&[]);
    let walls = [0_u8, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1];
    let by_columns = [0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11].map(|index| walls[index]);
    for (kind, fortran, data) in [
        ("|b1", "False", walls.map(|wall| 1 - wall).to_vec()),
        ("|u1", "True", by_columns.to_vec()),
        (">i2", "False", walls.iter().flat_map(|&wall| i16::from(wall).to_be_bytes()).collect()),
        ("<f2", "False", walls.iter().flat_map(|&wall| [0, wall * 0x3c]).collect()),
        ("<f8", "False", walls.iter().flat_map(|&wall| f64::from(wall).to_le_bytes()).collect()),
    ] {
        let header = format!("{{'descr': '{kind}', 'fortran_order': {fortran}, 'shape': (3, 4), }}\n");
        let file = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), &data].concat();
        desk.write("map.npy", &file);
        assert_eq!(field_of(&desk, "map.npy"), clean_field(), "{kind}");
        desk.write("map.npy", &file[..file.len() - 1]);
        desk.run("grid map.npy").refused(2, &["map.npy", "3 by 4"]);
    }
}

#[test]
fn a_pictures_two_openings_are_its_ends() {
    let desk = Desk::with(&[("maze.pgm", "P2 4 4 255\n0 128 255 0\n0 127 255 0\n0 0 255 255\n0 0 0 0\n")]);
    image::open(desk.path("maze.pgm")).unwrap().into_rgba16().save(desk.path("maze.png")).unwrap();
    for name in ["maze.pgm", "maze.png"] {
        assert_eq!(desk.json(&format!("grid {name}"))["path"], json!([[0, 2], [1, 2], [2, 2], [2, 3]]));
    }
    desk.run("grid maze.png --from 0,1").refused(2, &["no goal", "two openings"]);
    desk.run("grid maze.png --walls x").refused(2, &["--walls", "picture"]);
}

const YAML: &str =
    "image: map.pgm\nresolution: 0.5\norigin: [-4.0, 1.0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

#[test]
fn a_ros_map_follows_its_thresholds_and_its_frame() {
    let desk = Desk::with(&[("map.pgm", "P2 4 3 255\n254 205 254 254\n254 0 254 0\n254 254 254 0\n")]);
    for saved in savings(YAML) {
        desk.write("map.yaml", saved);
        assert_eq!(field_of(&desk, "map.yaml"), clean_field());
    }
    let trip = "grid map.yaml --world --from -3.9,2.4 --to -2.1,2.1";
    let open = desk.json(&format!("{trip} --allow-unknown"));
    assert_eq!(
        (&open["path_metres"], &open["length_metres"]),
        (&json!([[-3.75, 2.25], [-3.25, 2.25], [-2.75, 2.25], [-2.25, 2.25]]), &json!(1.5))
    );
    desk.run(&format!("{trip} --clearance 0.5")).refused(2, &["-3.9,2.4", "clearance"]);
    desk.run("grid map.yaml --world --from 0,0 --to 1,1").refused(2, &["outside", "-4,1 to -2,2.5"]);

    let changed = |from: &str, to: &str, arguments: &str| {
        desk.write("map.yaml", YAML.replace(from, to));
        desk.run(&format!("{arguments} --json"))
    };
    let lenient = changed("0.196", "0.25", trip);
    assert!(lenient.json()["cost"] == 3 && lenient.err.contains("grey 205"), "{lenient:?}");
    assert_eq!(changed("negate: 0", "negate: true", "grid map.yaml --from 1,3 --to 2,3").json()["cost"], 1);
    let turned = changed("1.0, 0]", "1.0, 1.5707963267948966]", "grid map.yaml --world --from -4.2,1.2 --to -4.2,2.2");
    assert_eq!(turned.json()["path"], json!([[2, 0], [2, 1], [2, 2]]));
    changed("map.pgm", "gone.pgm", trip).refused(2, &["map.yaml, line 1", "gone.pgm", "missing"]);
    changed("negate: 0", "mode: binary", trip).refused(2, &["line 4", "`binary`"]);
    changed("0.5\n", "0,5\n", trip).refused(2, &["line 2", "`resolution`"]);
    changed("free_thresh", "free", trip).refused(2, &["`free_thresh` is missing"]);
}

#[test]
fn maps_that_could_be_read_in_two_ways_follow_their_header_or_earn_a_note() {
    let desk = Desk::with(&[]);
    for (content, cost, note) in [
        ("S   F\n", 2, "separator"),
        ("1 5\nS   F\n", 4, "5 columns"),
        ("1\n1 3\nS F\n", 2, "3 columns"),
        ("    S##\n    ###\n    F #\n", 4, "indent"),
        ("S\t\t\n#\t#\t\nF\t\t\n", 6, "tabs"),
        ("Level 1\n#####\n#S.F#\n#####\n", 2, "title"),
    ] {
        let ran = desk.pipe(content, "grid - --json");
        assert!(ran.code == 0 && ran.json()["cost"] == cost && ran.err.contains(note), "{content:?}: {ran:?}");
    }
}

#[test]
fn flags_that_would_be_misread_are_refused() {
    let desk = Desk::with(&[("small.csv", "0,2,0\n0,3,0\n0,0,0\n")]);
    desk.run("grid small.csv --walls 2,3 --from 0,0 --to 0,2").refused(2, &["comma", "--walls 23"]);
    desk.run("grid small.csv --walls 23 --distances --each --reverse --from 0,0").refused(2, &["--to"]);
    let ran = desk.run("grid small.csv --walls 23 --from 0,0 --to 0,2 --clearance 0.2 --json");
    assert!(ran.json()["cost"] == 6 && ran.err.contains("changes nothing"), "{ran:?}");
}

#[test]
fn a_ros_maps_picture_is_an_input_that_no_answer_replaces() {
    let picture = "P2 2 1 255\n254 254\n";
    let desk = Desk::with(&[("map.png", picture), ("map.yaml", &YAML.replace("map.pgm", "map.png"))]);
    desk.run("grid map.yaml --from 0,0 --to 0,1 --out map.png").refused(2, &["map.png", "replace"]);
    assert_eq!(desk.text("map.png"), picture);
    desk.write("alone.pgm", "P2 2 1 255\n254 205\n");
    assert!(desk.run("grid alone.pgm --from 0,0 --to 0,1").err.contains("YAML"));
}

#[test]
fn a_header_must_name_coordinates_in_the_order_that_is_read() {
    let desk = Desk::with(&[("map.pgm", "P2 2 1 255\n254 254\n"), ("map.yaml", YAML)]);
    let ask = |header: &str, in_metres: bool| {
        let (pair, flag) = if in_metres { ("-3.9,1.1,-3.1,1.1", " --world") } else { ("0,0,0,1", "") };
        desk.pipe(&format!("{header}\n{pair}\n"), &format!("grid map.yaml --pairs -{flag}"))
    };
    for (header, in_metres) in [
        ("y1,x1,y2,x2", false),
        ("row,col,row,col", false),
        ("x1,y1,x2,y2", true),
        ("sx,sy,gx,gy", true),
        ("sy,sx,gy,gx", false),
    ] {
        assert_eq!(ask(header, in_metres).out, "1\n");
        ask(header, !in_metres).refused(2, &["line 1", "by position"]);
    }
    for (header, in_metres) in [("x1,x2,y1,y2", true), ("r1,r2,c1,c2", false), ("col,row,col,row", false)] {
        ask(header, in_metres).refused(2, &["line 1", "by position"]);
    }
    desk.pipe("1 2\n3 -1\n", "grid - --digits --invert --from 0,0 --layers").refused(2, &["--invert", "--digits"]);
}
