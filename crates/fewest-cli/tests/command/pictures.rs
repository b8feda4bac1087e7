//! Pictures as maps: margins, spots, JPEG and BMP, and the modes of a ROS map.

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::Desk;

/// Writes rows of characters as a picture, each `scale` pixels wide.
fn paint(desk: &Desk, name: &str, rows: &[impl AsRef<str>], scale: u32) {
    let (width, height) = (rows[0].as_ref().len() as u32, rows.len() as u32);
    let picture = image::RgbImage::from_fn(width * scale, height * scale, |x, y| {
        image::Rgb(match rows[(y / scale) as usize].as_ref().as_bytes()[(x / scale) as usize] {
            b'#' => [0, 0, 0],
            b'g' => [0, 128, 0],
            b'r' => [237, 28, 36],
            _ => [255, 255, 255],
        })
    });
    picture.save(desk.path(name)).unwrap();
}

/// From gap to gap is 12 moves.
const FRAMED: [&str; 7] = [".........", ".#.#####.", ".#.....#.", ".#####.#.", ".#.....#.", ".#.#####.", "........."];

fn ends(path: &Value) -> (Value, Value, Value) {
    let cells = path["path"].as_array().unwrap();
    (cells[0].clone(), cells[cells.len() - 1].clone(), path["cost"].clone())
}

#[test]
fn a_margin_is_no_way_round_a_maze() {
    let desk = Desk::with(&[]);
    for name in ["maze.png", "maze.bmp"] {
        paint(&desk, name, &FRAMED, 1);
        assert_eq!(ends(&desk.json(&format!("grid {name}"))), (json!([1, 2]), json!([5, 2]), json!(12)));
    }
    let given = desk.run("grid maze.png --from 1,2 --to 5,2 --json");
    assert!(given.json()["cost"] == 12 && given.err.contains("--keep-margin"), "{given:?}");
    desk.run("grid maze.png --from 0,2 --to 6,2").refused(2, &["wall", "--keep-margin"]);
    assert_eq!(desk.json("grid maze.png --from 0,2 --to 6,2 --keep-margin")["cost"], 10);

    paint(&desk, "sides.png", &FRAMED[1..6], 1);
    assert_eq!(ends(&desk.json("grid sides.png")), (json!([0, 2]), json!([4, 2]), json!(12)));
}

#[test]
fn the_ground_round_obstacles_and_round_a_house_is_floor() {
    let desk = Desk::with(&[]);
    for rows in [
        [".......", ".#...#.", ".......", ".#...#.", "......."],
        [".......", ".#####.", ".#####.", ".#####.", "......."],
        [".......", ".##.##.", ".#...#.", ".#####.", "......."],
        [".......", ".#.#.#.", ".......", ".#.#.#.", "......."],
    ] {
        paint(&desk, "field.png", &rows, 3);
        assert_eq!(desk.json("grid field.png --from 0,0 --to 14,20")["cost"], 34, "{rows:?}");
    }
}

#[test]
fn a_green_and_a_red_spot_are_the_ends() {
    let desk = Desk::with(&[]);
    let maze = ["#######", "#r#..g#", "#...###", "#######"];
    paint(&desk, "small.png", &maze, 1);
    assert_eq!(ends(&desk.json("grid small.png")), (json!([1, 5]), json!([1, 1]), json!(6)));
    assert_eq!(desk.json("grid small.png --from 2,3")["cost"], 3);
    // From the edge of one spot to that of the other is 49 left, 1 down and 1 up, give or take their blur.
    paint(&desk, "large.jpg", &maze, 16);
    assert!(desk.json("grid large.jpg")["cost"].as_u64().is_some_and(|cost| cost.abs_diff(51) <= 3));

    // Spots in the margin say which gap is which.
    let mut outside = FRAMED;
    (outside[0], outside[6]) = ("..r......", "...g.....");
    paint(&desk, "outside.png", &outside, 1);
    assert_eq!(ends(&desk.json("grid outside.png")), (json!([5, 2]), json!([1, 2]), json!(12)));

    for rows in [["#######", "#r#.g.g", "#...###", "#######"], ["rrrrrrr", "r.r..gr", "r...rrr", "rrrrrrr"]] {
        paint(&desk, "unclear.png", &rows, 1);
        desk.run("grid unclear.png").refused(2, &["not one spot each", "no start"]);
    }
}

#[test]
fn a_jpeg_is_turned_upright_and_must_be_whole() {
    let desk = Desk::with(&[]);
    paint(&desk, "map.jpg", &["..#", "..."], 8);
    let plain = desk.read("map.jpg");
    // One EXIF entry: the orientation is a quarter turn clockwise.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    desk.write("turned", [&plain[..2], exif, &plain[2..]].concat());
    desk.run("grid turned --from 0,0 --to 20,12").refused(2, &["24 rows by 16", "upright", "wall"]);
    desk.write("cut.jpg", &plain[..plain.len() - 4]);
    desk.run("grid cut.jpg").refused(2, &["cut off"]);
}

/// What a ROS map makes of each colour: `.` for floor, `#` for wall and `?` for unknown. And its notes.
fn ros_cells(settings: &str, colours: &[[u8; 4]]) -> (String, String) {
    let yaml = format!(
        "image: map.png\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2\n{settings}\n"
    );
    let desk = Desk::with(&[("map.yaml", &yaml)]);
    // Below the colours lies a row that is free in this mode.
    let free = if settings.contains("raw") || settings.contains("negate: 1") { [0, 0, 0, 255] } else { [255; 4] };
    let picture =
        RgbaImage::from_fn(colours.len() as u32, 2, |x, y| Rgba(if y == 0 { colours[x as usize] } else { free }));
    picture.save(desk.path("map.png")).unwrap();
    let [known, all] =
        ["", " --allow-unknown"].map(|flag| desk.run(&format!("grid map.yaml --from 1,0 --distances --json{flag}")));
    let cell = |col: usize| match [&known, &all].map(|ran| ran.json()["distances"][0][col].is_null()) {
        [false, _] => '.',
        [true, false] => '?',
        [true, true] => '#',
    };
    ((0..colours.len()).map(cell).collect(), known.err)
}

#[test]
fn the_three_modes_of_a_ros_map() {
    let mut colours = [0, 89, 90, 91, 100, 101, 203, 204, 255].map(|grey| [grey, grey, grey, 255]).to_vec();
    colours.push([0, 0, 0, 254]);
    for (settings, cells, partly) in [
        ("mode: trinary", "##?????..?", false),
        // Grey 90 is 99.3 in a hundred, which is not yet occupied.
        ("mode: scale", "##.......?", true),
        ("mode: Scale\nnegate: 1", "......###?", true),
        ("mode: raw\nnegate: 1", "....#????.", true),
    ] {
        let (found, notes) = ros_cells(settings, &colours);
        assert_eq!((&*found, notes.contains("partly occupied")), (cells, partly), "{settings}");
    }
}

#[test]
fn a_ros_maps_colours_count_by_their_luma() {
    // The mean of the channels would make these unknown, occupied and unknown.
    let (cells, notes) = ros_cells("", &[[255, 255, 0, 255], [0, 255, 0, 255], [60, 0, 255, 255]]);
    assert!(cells == ".?#" && notes.contains("luma"), "{cells} {notes}");
}

#[test]
fn a_yaw_that_is_not_a_number_is_none() {
    let desk = Desk::with(&[]);
    paint(&desk, "map.bmp", &["..#"], 1);
    let ask = |origin: &str| {
        desk.write(
            "map.yaml",
            format!("image: map.bmp\nresolution: 1\norigin: [{origin}]\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"),
        );
        desk.run("grid map.yaml --world --from 5.5,0.5 --to 6.5,0.5 --json")
    };
    for yaw in ["-nan", "nan", ".nan", ".NaN"] {
        let ran = ask(&format!("5, 0, {yaw}"));
        assert!(ran.code == 0 && ran.json()["path"] == json!([[0, 0], [0, 1]]) && ran.err.contains("yaw"), "{ran:?}");
    }
    ask("nan, 0, 0").refused(2, &["line 3", "`origin`"]);
}

/// `FRAMED` at 10 pixels a cell, with a margin of 20, and with rectangles of colour: left, top, width and height.
fn paint_over(desk: &Desk, name: &str, patches: &[([u32; 4], [u8; 3])]) {
    let rows: Vec<String> =
        [FRAMED[0]].iter().chain(&FRAMED).chain(&[FRAMED[0]]).map(|row| format!(".{row}.")).collect();
    paint(desk, "plain.png", &rows, 10);
    let mut picture = image::open(desk.path("plain.png")).unwrap().into_rgb8();
    for &([left, top, width, height], colour) in patches {
        (0..width * height).for_each(|at| picture.put_pixel(left + at % width, top + at / width, image::Rgb(colour)));
    }
    picture.save(desk.path(name)).unwrap();
}

#[test]
fn specks_and_the_fringe_of_a_spot_leave_a_margin_shut() {
    let desk = Desk::with(&[]);
    let spots = [([31, 8, 9, 9], [0, 128, 0]), ([31, 73, 9, 9], [255, 0, 0])];
    let fringed = [([30, 7, 11, 11], [40, 70, 40]), spots[0], spots[1]];
    let specked = [([100, 3, 2, 1], [0; 3]), ([4, 50, 1, 1], [0; 3]), spots[0], spots[1]];
    for (name, patches) in [("a.png", &spots[..]), ("a.jpg", &spots), ("b.png", &fringed), ("c.png", &specked)] {
        paint_over(&desk, name, patches);
        // 49 down, and 31 to the right and back.
        assert_eq!(desk.json(&format!("grid {name}"))["cost"], 111, "{name}");
    }
}

#[test]
fn a_caption_or_a_frame_round_a_maze_is_named() {
    let desk = Desk::with(&[]);
    let frame = [[0, 0, 110, 1], [0, 89, 110, 1], [0, 0, 1, 90], [109, 0, 1, 90]].map(|side| (side, [0; 3]));
    for patches in [&frame[..], &[([50, 4, 20, 6], [0; 3])]] {
        paint_over(&desk, "maze.png", patches);
        desk.run("grid maze.png").refused(2, &["from 20,20 to 69,89", "a caption, a frame", "crop"]);
        assert_eq!(desk.json("grid maze.png --from 15,15 --to 75,15")["cost"], 60);
    }
}

#[test]
fn spots_that_mark_no_ends_are_noted() {
    let desk = Desk::with(&[]);
    let [green, blue, red] =
        [([32, 32, 3, 3], [0, 128, 0]), ([32, 32, 3, 3], [0, 0, 255]), ([52, 52, 3, 3], [255, 0, 0])];
    for (patches, is_noted) in
        [(&[green][..], true), (&[blue, red], true), (&[blue], true), (&[green, red], false), (&[], false)]
    {
        paint_over(&desk, "maze.png", patches);
        assert_eq!(desk.run("grid maze.png").err.contains("mark no ends"), is_noted, "{patches:?}");
    }
}
