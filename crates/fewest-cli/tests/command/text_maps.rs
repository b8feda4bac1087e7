//! Text maps and matrices: sizes, legends of whole cells, gaps, thin walls, JSON and ESRI grids.

use serde_json::{Value, json};

use crate::Desk;
use crate::formats::savings;

/// The costs from 0,0 in the map whose rows are `.#..`, `.#.#` and `...#`.
pub fn clean_field() -> Value {
    json!([[0, null, 6, 7], [1, null, 5, null], [2, 3, 4, null]])
}

#[track_caller]
fn field(content: &str, flags: &str) -> Value {
    let ran = Desk::with(&[]).pipe(content, format!("grid - --from 0,0 --distances --json {flags}").trim());
    assert_eq!(ran.code, 0, "{content:?} {flags}: {ran:?}");
    ran.json()["distances"].take()
}

#[test]
fn a_size_may_be_one_number_or_stand_on_two_lines() {
    for content in [
        "3\n0100\n0101\n0001\n",
        "3\n0 1 0 0\n0 1 0 1\n0 0 0 1\n",
        "3,,,\n0,1,0,0\n0,1,0,1\n0,0,0,1\n",
        "3\n # F\nS# #\n   #\n",
        "Level one, second draft\n3\n.#..\n.#.#\n...#\n",
        "1\n3\n.#..\n.#.#\n...#\n",
        "3\n4\n.#..\n.#.#\n...#\n",
        "4\n3\n0100\n0101\n0001\n",
    ] {
        assert_eq!(field(content, ""), clean_field(), "{content:?}");
    }
    assert_eq!(field("2\n12\n34\n", "--digits"), json!([[0, 2], [3, 6]]));
    for side in [10, 11] {
        let rows = format!("{}#\n", " ".repeat(side - 1)).repeat(side);
        assert_eq!(field(&format!("{side}\n{rows}"), "--floor=_").as_array().unwrap().len(), side);
    }
    let desk = Desk::with(&[]);
    desk.pipe("4\n.#..\n.#.#\n...#\n", "grid -").refused(2, &["line 1", "4 rows", "3 rows"]);
    assert!(desk.pipe("3\nS..\n.#.\n..F\n", "grid -").err.contains("as line 1 says"));
}

#[test]
fn a_first_row_that_is_one_number_stays_a_row() {
    assert_eq!(field("2\n5\n6\n", "--digits"), json!([[0], [5], [11]]));
    let eleven_rows = Desk::with(&[]).pipe(&format!("10\n{}", "00\n".repeat(10)), "grid - --from 0,1 --to 10,1 --json");
    assert_eq!(eleven_rows.json()["cost"], 10);
}

#[test]
fn a_legend_flag_may_name_a_whole_cell() {
    for (content, flags) in [
        ("0,255,0,0\n0,255,0,255\n0,0,0,255\n", "--walls 255"),
        ("0 100 0 0\n0 100 0 -1\n0 0 0 -1\n", "--walls 100 --walls -1"),
        ("0 100 0 0\n0 100 0 100\n0 0 0 100\n", "--walls 100 --walls 50"),
        ("0;10;0;0\n0;1;0;10\n0;0;0;1\n", "--walls 10"),
        ("255 0 255 255\n255 0 255 0\n255 255 255 0\n", "--floor 255 --walls 0"),
        ("-1,7,-1,-1\n-1,12,-1,7\n-1,-1,-1,7\n", "--floor=-1 --walls 7 --walls 12"),
        ("0.0,2.55e+02,0,0\n0,255.0,0,255\n0,0,0,255\n", "--walls 255"),
        ("0,0.5,0,0\n0,.50,0,nan\n0,0,0,NaN\n", "--walls 0.5 --walls nan"),
        ("grass,rock,grass,grass\ngrass,rock,grass,rock\ngrass,grass,grass,rock\n", "--floor grass --walls rock"),
        ("[[0,99,0,0],[0,99,0,\"99\"],[0,0,0,99]]", "--walls 99"),
        ("1,12,1,1\n1,12,1,12\n1,1,1,12\n", "--digits --walls 12"),
        // No cell is 100, and that does not make a wall of 0.
        ("0,1,0,0\n0,1,0,1\n0,0,0,1\n", "--walls 100"),
        // Lists of characters mean what they did.
        ("0,2,0,0\n0,3,0,2\n0,0,0,3\n", "--walls 23"),
        ("0,2,0,0\n0,3,0,2\n0,0,0,3\n", "--walls 23456789"),
        ("0200\n0502\n0005\n", "--walls 255"),
        ("0,1,.,.\n0,1,0,1\n0,0,0,1\n", "--floor .0"),
    ] {
        assert_eq!(field(content, flags), clean_field(), "{content:?} {flags}");
    }
    let desk = Desk::with(&[("map.csv", "20,40,30\n0,0,0\n"), ("both.csv", "0,12,2\n0,1,0\n"), ("plain.txt", "S.F\n")]);
    assert_eq!(desk.json("grid map.csv --sources 20 --goals 30 --cost 40=2")["cost"], 3);
    assert!(
        desk.run("grid both.csv --walls 12 --floor 2 --from 0,0 --layers").err.contains("`12` names that one cell")
    );
    desk.run("grid map.csv --walls 20 --floor 20").refused(2, &["`20`", "as a wall and as floor"]);
    desk.run("grid plain.txt --cost 40=2").refused(2, &["`40`", "each character is a cell"]);
    desk.pipe("0 255 0\n0 255\n", "grid - --walls 255").refused(2, &["line 2", "2 cells"]);
}

const WINDING: &str = "# #####\n#     #\n##### #\n#     #\n# #####\n";

#[test]
fn two_gaps_are_the_ends_of_a_path_and_of_nothing_else() {
    let desk = Desk::with(&[("map", WINDING)]);
    for content in [WINDING.into(), WINDING.replace(' ', "."), WINDING.replace('#', "1,").replace(' ', "0,")] {
        let path = desk.pipe(&content, "grid - --json").json();
        assert_eq!((&path["cost"], &path["path"][0]), (&json!(12), &json!([0, 1])), "{content}");
    }
    assert_eq!(desk.json("grid map --distances --each")["distances"].as_array().unwrap().len(), 13);
    desk.run("grid map --from 1,1").refused(2, &["no goal"]);
    desk.run("grid map --sources A").refused(2, &["no start"]);
    desk.pipe("0 1 0\n0 1 0\n0 1 0\n", "grid -").refused(2, &["no start"]);
    desk.pipe(&WINDING.replacen("#     #", "#      ", 1), "grid -").refused(2, &["no start"]);
}

#[test]
fn an_indent_is_no_way_round_a_maze() {
    let indented: String = WINDING.lines().map(|row| format!("    {row}\n")).collect();
    let ran = Desk::with(&[]).pipe(&indented, "grid - --json");
    assert!(
        ran.json()["cost"] == 12 && ran.json()["path"][0] == json!([0, 5]) && ran.err.contains("margin"),
        "{ran:?}"
    );
}

const ROOMS: &str = "+--+--+--+\n|S |     |\n+  +  +  +\n|     |G |\n+--+--+--+\n";

#[test]
fn thin_walls_in_every_style() {
    let desk = Desk::with(&[]);
    for content in [
        ROOMS,
        "+-+-+-+\n|S|   |\n+ + + +\n|   |F|\n+-+-+-+\n",
        "o---o---o---o\n| S |       |\no   o   o   o\n|       | G |\no---o---o---o\n",
        "My little maze\n2 3\n  +--+--+--+\n  |S |     |\n\n  +  +  +  +\n  |     |G |\n  +--+--+--+\n",
        "+----+----+----+\n| S  |         |\n|    |         |\n+    +    +    +\n|         |    |\n|         | E  |\n+----+----+----+\n",
        "+--+-----+\n|S |     |\n|  +  +  |\n|     |G |\n+-----+--+\n",
        "┌──┬─────┐\n│S │     │\n│  ╵  ╷  │\n│     │G │\n└─────┴──┘\n",
        // Gaps in the border, with marks in them or with none.
        "+S +--+--+\n|  |     |\n+  +  +  +\n|     |  G\n+--+--+--+\n",
        "+--+--+--+\n   |     |\n+  +  +  +\n|     |\n+--+--+--+\n",
        "+  +--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+  +\n",
    ] {
        for saved in savings(content) {
            desk.write("maze", saved);
            assert_eq!(
                desk.json("grid maze")["path"],
                json!([[0, 0], [1, 0], [1, 1], [0, 1], [0, 2], [1, 2]]),
                "{content}"
            );
        }
    }
    assert_eq!(desk.pipe(ROOMS, "grid - --break 1 --json").json()["cost"], 3);
    assert_eq!(desk.pipe(&ROOMS.replace('S', "A"), "grid - --sources A --json").json()["cost"], 5);
    // With a legend, each character is a cell.
    assert_eq!(desk.pipe(ROOMS, "grid - --walls +-| --json").json()["cost"], 12);
}

#[test]
fn a_damaged_maze_of_thin_walls_shows_the_place() {
    let desk = Desk::with(&[]);
    for (content, words) in [
        (ROOMS.replace("+  +  +  +", "+- +  +  +"), &["line 3", "neither a whole wall"][..]),
        (ROOMS.replace("+  +  +  +", "+   + +  +"), &["line 3", "evenly"]),
        (ROOMS.replace("|     |G |", "|    | G |"), &["line 4", "under a post"]),
        (ROOMS.replace("|     |G |", "|  G  |  |"), &["line 4", "between two rooms"]),
        (ROOMS.replace("|     |G |", "|##   |G |"), &["line 4", "`#`"]),
        (ROOMS.replace("|G |", "|G | <"), &["line 4", "outside"]),
        (ROOMS[..ROOMS.len() - 11].into(), &["line 4", "whole"]),
        (ROOMS[11..].into(), &["line 1", "start with a line of posts"]),
        (format!("4 4\n{ROOMS}"), &["line 1", "2 rows of 3 rooms"]),
        ("+-----+\n|S   G|\n+-----+\n".into(), &["one room", "--walls"]),
    ] {
        desk.pipe(&content, "grid -").refused(2, words);
    }
    desk.pipe(ROOMS, "grid - --invert").refused(2, &["thin walls"]);
}

#[test]
fn thin_walls_are_drawn() {
    let desk = Desk::with(&[("maze", ROOMS)]);
    let route = "+---+---+---+\n| S | →   ↓ |\n+   +   +   +\n| →   ↑ | F |\n+---+---+---+\n";
    assert!(desk.run("grid maze").out.ends_with(route));
    assert!(desk.run("grid maze --distances").out.ends_with("|0 |3  4 |\n+  +  +  +\n|1  2 |5 |\n+--+--+--+\n"));
    assert_eq!(desk.run("grid maze --break 1").out.matches('*').count(), 1);

    desk.run("grid maze --out maze.png --out maze.gif --out maze.svg");
    assert_eq!(desk.text("maze.svg").matches(r##"fill="#1f2430"/>"##).count(), 6);
    for name in ["maze.png", "maze.gif"] {
        let picture = image::open(desk.path(name)).unwrap().into_luma8();
        // Rooms are 44 pixels wide, in the middle of the page. This line runs near the top of the first row.
        let left = (picture.width() - 3 * 44) / 2;
        assert_eq!(
            [0, 1, 2, 3].map(|post| picture.get_pixel(left + 44 * post, 22).0[0] < 64),
            [true, true, false, true]
        );
    }
}

#[test]
fn json_may_give_its_sizes() {
    for content in [
        "{\n\"height\": 3,\n\"width\": 4,\n\"rows\": [\".#..\", \".#.#\", \"...#\"]\n}",
        r#"{"width": 4, "height": 3, "start": [0, 0], "data": [0,1,0,0, 0,1,0,1, 0,0,0,1]}"#,
        r##"{"Rows": 3, "Cols": 4, "cells": [".","#",".",".", ".","#",".","#", ".",".",".","#"]}"##,
    ] {
        assert_eq!(field(content, ""), clean_field());
    }
    let desk = Desk::with(&[]);
    desk.pipe(r#"{"width": 4, "height": 3, "data": [0,1,0,0]}"#, "grid -").refused(2, &["3 rows of 4", "4 cells"]);
    let ran = desk.pipe(r#"{"width": 3, "height": 2, "grid": ["S.F"]}"#, "grid -");
    assert!(ran.code == 0 && ran.err.contains("2 rows of 3"), "{ran:?}");
}

const RASTER: &str =
    "ncols 4\nnrows 3\nxllcorner 10\nyllcorner 20\ncellsize 2\nNODATA_value 7\n1 7 1 1\n1 7 1 7\n1 1 1 7\n";

#[test]
fn an_esri_grid_is_costs_with_walls_of_no_data() {
    let desk = Desk::with(&[]);
    for content in [
        RASTER.into(),
        RASTER.to_uppercase().replace(' ', "\t"),
        RASTER.replace("xllcorner 10\nyllcorner 20", "xllcenter 11\nyllcenter 21"),
        RASTER.replace("cellsize 2", "dx 2\ndy 2"),
        RASTER.replace("NODATA_value 7\n", "").replace('7', "-9999"),
        RASTER.replace('7', "nan").replace("1 ", "1.000 "),
        RASTER.replace("value 7", "value 3.4028234663852886e+38").replace(" 7", " 3.402823e+38"),
        RASTER.replace("1 1\n1 7 1 7\n1", "1\n1 1 7 1 7 1"),
    ] {
        for saved in savings(&content) {
            desk.write("map", saved);
            let ran = desk.run("grid map --digits --world --from 11,25 --distances --json");
            assert!(ran.json()["distances"] == clean_field() && ran.err.contains("2 by 2"), "{ran:?}");
        }
    }
    for (from, to, words) in [
        ("1 1 1 7\n", "1 1 1\n", &["line 1", "11 cells"][..]),
        ("1 1 1 7", "1 1,5 1 7", &["line 9", "`1,5`"]),
        ("cellsize 2", "cellsize 0", &["line 5", "above 0"]),
        ("yllcorner 20\n", "", &["`yllcorner`"]),
        ("nrows 3", "nrows 1e30", &["line 1", "12 cells"]),
    ] {
        desk.pipe(&RASTER.replace(from, to), "grid - --digits").refused(2, words);
    }
}

#[test]
fn ends_that_are_all_on_walls_suggest_inverting() {
    let desk = Desk::with(&[("map", "1011\n1010\n1110\n")]);
    desk.run("grid map --from 0,0 --to 0,3").refused(2, &["wall", "--invert"]);
    let one_slip = desk.run("grid map --from 0,0 --to 0,1");
    assert!(one_slip.code == 2 && !one_slip.err.contains("--invert"), "{one_slip:?}");
}

#[test]
fn one_column_of_decimals_is_not_read_as_characters_unawares() {
    let desk = Desk::with(&[("c.csv", "1.5\n2.5\n"), ("c.txt", "1.5\n2.5\n")]);
    assert_eq!(desk.json("grid c.csv --digits --from 0,0 --distances")["distances"], json!([[0.0], [2.5]]));
    for content in ["2\n2.5\n1.25\n", "1.5,\n2.5,\n1.25,\n", "# costs\n1.50e+00\n2.50e+00\n1.25e+00\n"] {
        assert_eq!(field(content, "--digits"), json!([[0.0], [2.5], [3.75]]), "{content:?}");
    }
    for (question, is_noted) in [("c.txt", true), ("c.csv --floor .", false)] {
        let ran = desk.run(&format!("grid {question} --digits --from 0,0 --distances --json"));
        assert_eq!(ran.json()["distances"], json!([[0, 1, 6], [2, 2, 7]]));
        assert_eq!(ran.err.contains("each character is read as a cell"), is_noted, "{ran:?}");
    }
}

#[test]
fn costs_as_pandas_and_numpy_write_them() {
    let ask = |content: &str| Desk::with(&[]).pipe(content, "grid - --digits --from 0,0 --distances --json");
    for (content, costs, note) in [
        ("1.5,,2\n1,1,1\n", json!([[0.0, null, 5.0], [1.0, 2.0, 3.0]]), "count as walls, the first being on line 1"),
        ("1,2,1,\n,1,1,1\n", json!([[0, 2, 3, null], [null, 3, 4, 5]]), "count as walls"),
        ("5,2\n,\n1,1\n", json!([[0, 2], [1, 2]]), "skipped, the first being line 2"),
        ("# costs\n1.5 2.5\n1.0 1.0\n", json!([[0.0, 2.5], [1.0, 2.0]]), "as a title"),
        ("# a,b\n5,2\n1,1\n", json!([[0, 2], [1, 2]]), "as a title"),
    ] {
        let ran = ask(content);
        assert!(ran.json()["distances"] == costs && ran.err.contains(note), "{content:?}: {ran:?}");
    }
    ask("1,2,3\n1,1,1\n1,1\n").refused(2, &["line 3", "2 cells"]);
    for top in [",0,1,2", ",north,middle,south"] {
        ask(&format!("{top}\n0,1.5,2,3\n1,1,1,1\n")).refused(2, &["line 1", "header", "index=False"]);
    }
    let commas = ask("1,5;2,5\n3,5;4,5\n");
    assert!(commas.code == 2 && commas.err.contains("not a comma") && !commas.err.contains("--digits"), "{commas:?}");
}

#[test]
fn a_mark_may_stand_outside_a_gap_in_thin_walls() {
    let ask = |content: &str| Desk::with(&[]).pipe(content, "grid - --json");
    for (content, path) in [
        ("  S\n+  +--+\n|     |\n+--+  +\n     E\n", json!([[0, 0], [0, 1]])),
        ("Level two\n  E\n+  +--+\n|     |\n+--+  +\n    S\n", json!([[0, 1], [0, 0]])),
        ("  +--+--+\nE         S\n  +--+--+\n", json!([[0, 1], [0, 0]])),
    ] {
        assert_eq!(ask(content).json()["path"], path, "{content:?}");
    }
    ask("     S\n+  +--+\n|     |\n+--+  +\n     E\n").refused(2, &["line 1", "faces no gap"]);
    ask("+  +--+\n|S    | E\n+--+  +\n").refused(2, &["line 2", "faces no gap"]);
}
