//! Moving AI scenarios.

use crate::Desk;

fn desk() -> Desk {
    Desk::with(&[("hall.map", "type octile\nheight 3\nwidth 4\nmap\n.@..\n.@.@\n...@\n")])
}

#[test]
fn a_pair_on_a_wall_has_no_path_and_stops_nothing() {
    let scenario = "version 1\n0 hall.map 4 3 0 0 3 0 7\n0 hall.map 4 3 1 0 1 0 0\n0 hall.map 4 3 0 0 3 2 9\n0 hall.map 4 3 1 2 2 0 3\n";
    let ran = desk().pipe(scenario, "grid hall.map --pairs - --json");
    let costs: Vec<_> = ran.lines().iter().map(|line| line["cost"].as_u64()).collect();
    assert_eq!(costs, [Some(7), None, None, Some(3)]);
    assert!(ran.code == 0 && ran.err.contains("2 pairs") && ran.err.contains("line 3"), "{ran:?}");
    let all = desk().pipe("version 1\n0 hall.map 4 3 1 0 1 1 1\n", "grid hall.map --pairs -");
    assert!(all.code == 0 && all.err.contains("--invert"), "{all:?}");
    desk().pipe("version 1\n0 hall.map 4 3 0 0 4 0 7\n", "grid hall.map --pairs -").refused(2, &["line 2", "outside"]);
}

#[test]
fn version_0_has_no_sizes() {
    for scenario in [
        "0\thall.map\t0\t0\t3\t0\t7\n0\thall.map\t1\t2\t2\t0\t3\n",
        "0 hall.map 0 0 3 0 7.00\n0 hall.map 1 2 2 0 3.00\n",
        "version 0\n0 my hall 0 0 3 0 7\n0 my hall 1 2 2 0 3\n",
    ] {
        assert_eq!(desk().pipe(scenario, "grid hall.map --pairs -").out, "7\n3\n", "{scenario:?}");
    }
    for cut in [
        "version 1\n0 hall.map 4 3 0 0 3\n",
        "0 hall.map 4 3 0 0 3 0\n",
        "0 hall.map 4 3 0 0 3 0 7\n0 hall.map 4 3 0 0 1\n",
    ] {
        desk().pipe(cut, "grid hall.map --pairs -").refused(2, &["cut short"]);
    }
}

#[test]
fn the_map_is_scaled_to_the_scenarios_size_unless_it_is_another() {
    let ask = |line: &str| desk().pipe(&format!("version 1\n{line}\n"), "grid hall.map --pairs -");
    // Twice the size: down 4, right 4 and up 4, then right 3.
    let ran = ask("0 maps/hall.map 8 6 0 0 7 0 0");
    assert!(ran.out == "15\n" && ran.err.contains("scaled to 8 wide"), "{ran:?}");
    assert_eq!(ask("0 hall.map 8 3 0 0 7 0 0").out, "11\n");
    assert_eq!(ask("0 renamed.map 8 6 0 0 7 0 0").out, "15\n");
    ask("0 other.map 8 6 0 0 2 0 0").refused(2, &["line 2", "`other.map`", "8 wide"]);
    ask("0 hall.map 4 3 0 0 3 0 7\n0 hall.map 8 6 0 0 7 0 0").refused(2, &["line 3", "another size"]);
    ask("0 hall.map 900000 900000 0 0 3 0 7").refused(3, &["line 2"]);
}
