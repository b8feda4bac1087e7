//! Rides on small feeds that have what the real ones lack.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::Desk;
use crate::formats::savings;

/// Red runs A, B1, C. Blue runs B2, D, and Green runs E, F at weekends. B1 and B2 are platforms of B, and E is 111 m
/// from D. The rows are out of order, with gaps, blank times and a row with no stop.
const FEED: [(&str, &str); 7] = [
    (
        "stops.txt",
        "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station\nA,Alder,50.00,8,,\nB,Birch,50.10,8,1,\nB1,Birch,50.10,8,0,B\n\
         B2,Birch,50.11,8,0,B\nC,\"Cedar, North\",50.20,8,,Gone\nD,Elm,50.30,8,,\nE,Elm,50.301,8,,\nF,Alder,50.40,8,,\n",
    ),
    ("routes.txt", "route_id,route_short_name\nr,Red\nb,Blue\ng,Green\n"),
    ("trips.txt", "route_id,service_id,trip_id,trip_headsign\nr,daily,r1,Uptown\nb,daily,b1,\ng,weekend,g1,\n"),
    (
        "stop_times.txt",
        "trip_id,arrival_time,stop_id,stop_sequence,pickup_type,drop_off_type\nr1,,C,100,,\nb1,8:00:00,B2,1,,\nr1,,A,9,0,0\nr1,,,15,,\n\
         r1,,B1,20,,\nb1,,D,2,,\ng1,,E,1,,\ng1,,F,2,,\n",
    ),
    (
        "calendar.txt",
        "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n\
         daily,1,1,1,1,1,1,1,20240101,20240331\nweekend,0,0,0,0,0,1,1,20240101,20240331\n",
    ),
    ("calendar_dates.txt", "service_id,date,exception_type\nweekend,20240229,1\nweekend,20240302,2\n"),
    ("transfers.txt", TRANSFERS),
];
const TRANSFERS: &str = "from_stop_id,to_stop_id,transfer_type,from_route_id\n";

fn feed() -> Desk {
    Desk::with(&FEED)
}

fn cost(desk: &Desk, flags: &str) -> Value {
    desk.json(&format!("rides . {flags}"))["cost"].take()
}

fn zipped(folder: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in FEED
        .map(|(name, content)| [(format!("__MACOSX/{folder}{name}"), "\0\0"), (format!("{folder}{name}"), content)])
        .concat()
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_itinerary_can_be_followed() {
    let desk = feed();
    let ran = desk.run("rides . --from A --to F --out trip.geojson --out trip.json");
    let expected = "3 rides (times are ignored)\n\
        board line Red toward Uptown at Alder [A], and leave after 1 stop at Birch [B1]\n\
        change within the station, from Birch [B1] to Birch [B2]\n\
        board line Blue toward Elm at Birch [B2], and leave after 1 stop at Elm [D]\n\
        walk 111 m from Elm [D] to Elm [E]\n\
        board line Green toward Alder at Elm [E], and leave after 1 stop at Alder [F]\n";
    assert_eq!(ran.out, expected);
    assert!(ran.err.contains("no stop_id") && ran.err.contains("1 parent station"), "{ran:?}");
    let [trip, map] =
        ["trip.json", "trip.geojson"].map(|name| serde_json::from_slice::<Value>(&desk.read(name)).unwrap());
    assert_eq!(
        [&trip["legs"][1]["route"], &trip["legs"][1]["from"], &trip["legs"][1]["to"], &trip["walks"][1]["to"]],
        ["b", "B2", "D", "E"]
    );
    assert_eq!(map["features"][0]["geometry"]["coordinates"], json!([[8.0, 50.0], [8.0, 50.1]]));
    let back = desk.run("rides . --from F --to A --json");
    assert_eq!((back.code, back.json()), (1, json!({"cost": null, "legs": null, "walks": null})));
}

#[test]
fn a_place_is_an_id_a_name_or_a_position() {
    let desk = feed();
    assert_eq!(
        [
            cost(&desk, "--from B --to C"),
            cost(&desk, "--from birch --to Elm --within 1"),
            cost(&desk, "--from 50.001,8 --to C")
        ],
        [1, 1, 1]
    );
    desk.run("rides . --from Alder --to C").refused(2, &["2 places", "A (lines Red", "F (lines Green"]);
    desk.run("rides . --from A --to Elm --walk 100").refused(2, &["2 places"]);
    desk.run("rides . --from A --to Brich").refused(2, &["did you mean `Birch`"]);
    assert_eq!(
        desk.json("rides . --from B --distances")["distances"],
        json!({"A": null, "B1": 0, "B2": 0, "C": 1, "D": 1, "E": 1, "F": 2})
    );
    assert_eq!(
        desk.json("rides . --from B --layers"),
        json!({"layers": [2, 3, 1], "reached": 6, "farthest": 2, "mean": 1.25})
    );
    assert_eq!(desk.json("rides . --layers --each")["layers"][0], 11);
    assert_eq!(desk.pipe("A\tCedar, North\nC\tA\n", "rides . --pairs -").out, "1\n-1\n");
}

#[test]
fn changes_follow_the_transfers_table_and_never_chain() {
    let desk = feed();
    for (rows, flags, rides) in [
        ("", "--from A --to F --walk 0", None),
        ("D,E,0,\n", "--from A --to F --walk 0", Some(3)),
        ("E,D,0,\n", "--from A --to F --walk 0", None),
        ("D,E,3,\n", "--from A --to F", None),
        ("E,D,3,\n", "--from A --to F", Some(3)),
        ("D,E,3,\n", "--from A --to E", Some(2)),
        ("D,E,3,\n", "--from D --to F", Some(1)),
        ("D,E,3,b\nD,E,5,\n", "--from A --to F", Some(3)),
        ("B,B,3,\n", "--from A --to D", None),
        ("B1,B2,1,\nB,B,3,\n", "--from A --to D", Some(2)),
        ("B,B,2,\nB1,B2,3,\n", "--from A --to D", None),
        ("B,D,2,\n", "--from A --to D", Some(1)),
        ("C,D,2,\n", "--from C --to F", None),
    ] {
        desk.write("transfers.txt", format!("{TRANSFERS}{rows}"));
        assert_eq!(cost(&desk, flags), json!(rides), "{rows:?} {flags}");
    }
    desk.write("transfers.txt", format!("{TRANSFERS}D,E,3,b\nD,E,5,\n"));
    assert!(desk.run("rides . --from A --to F").err.contains("2 rows of transfers.txt"));
    for (row, changed) in [("r1,,A,9,0,0", "r1,,A,9,1,0"), ("r1,,C,100,,", "r1,,C,100,,1")] {
        desk.write("stop_times.txt", FEED[3].1.replace(row, changed));
        assert_eq!(cost(&desk, "--from A --to C"), Value::Null);
    }
}

#[test]
fn a_date_keeps_the_trips_of_that_day() {
    let desk = feed();
    for (day, rides) in [
        ("2024-02-28", None),
        ("2024-02-29", Some(3)),
        ("2024-03-02", None),
        ("2024-03-03", Some(3)),
        ("2024-03-31", Some(3)),
    ] {
        assert_eq!(cost(&desk, &format!("--from A --to F --date {day}")), json!(rides), "{day}");
    }
    desk.run("rides . --from A --to F --date 2024-04-01").refused(2, &["2024-01-01 to 2024-03-31"]);
    desk.write("trips.txt", FEED[2].1.replace("weekend", "Weekend"));
    assert!(
        desk.run("rides . --from A --to F --date 2024-03-03").err.contains("1 trip whose service_id is in no calendar")
    );
    desk.run("rides . --from A --to F --date 2023-02-29").refused(2, &["not a date"]);
}

#[test]
fn a_feed_reads_the_same_however_it_was_saved() {
    let desk = feed();
    let answer = |feed: &str| desk.run(&format!("rides {feed} --from A --to F --date 2024-03-03")).out;
    let clean = answer(".");
    assert!(clean.starts_with("3 rides"));
    for folder in ["", "export/gtfs/"] {
        desk.write("feed.zip", zipped(folder));
        assert_eq!(answer("feed.zip"), clean);
    }
    let edits: [fn(&str) -> String; 4] = [
        |table| table.into(),
        |table| format!("sep=;\nExported timetable;;\n;;\n{};;\n", table.replace(',', ";").replace('.', ",")),
        |table| table.replace(',', "\t").replace("stop_id", " Stop ID "),
        |table| table.replace(", ", ",\n").replace(",1,", ", \"1.0\" ,"),
    ];
    for (edit, way) in edits.iter().flat_map(|edit| (0..savings("").len()).map(move |way| (edit, way))) {
        FEED.iter().for_each(|(name, table)| desk.write(name, &savings(&edit(table))[way]));
        assert_eq!(answer("."), clean, "way {way}: {:?}", edit(FEED[0].1));
    }
}

#[test]
fn a_bad_feed_names_its_table_and_line() {
    for (table, from, to, words) in [
        (3, "b1,,D,2", "b1,,D,1", &["stop_times.txt, line 7", "stop_sequence"][..]),
        (3, "F,2,,\n", "F", &["stop_times.txt, line 9", "stop_sequence"]),
        (3, "stop_sequence", "order", &["stop_times.txt, line 1", "`stop_sequence`"]),
        (0, "\"Cedar, North\"", "Cedar, North", &["stops.txt, line 6", "7 fields"]),
        (0, "North\"", "North", &["stops.txt, line 6", "quote"]),
        (0, "50.30,", "95,", &["stops.txt, line 7", "stop_lat"]),
    ] {
        let desk = feed();
        desk.write(FEED[table].0, FEED[table].1.replace(from, to));
        desk.run("rides . --from A --to F").refused(2, words);
    }
    let (desk, zip) = (feed(), zipped(""));
    desk.write("cut.zip", &zip[..zip.len() / 2]);
    desk.run("rides cut.zip --from A --to F").refused(2, &["cut.zip", "cut off"]);
    std::fs::remove_file(desk.path("stop_times.txt")).unwrap();
    desk.run("rides . --from A --to F").refused(2, &["no stop_times.txt"]);
    desk.run("rides trips.txt --from A --to F").refused(2, &["folder or zip"]);
}

#[test]
fn a_list_of_routes_is_ridden_either_way() {
    let desk = Desk::with(&[]);
    for layout in [
        "[[1, 2, 7], [3, 6, \"7\"]]\n",
        "1 2 7\n\n# the other\n3 6 7\n",
        "Night buses\n1 2 7\n3 6 7\n",
        "Red line: 1, 2, 7\nBlue: 3, 6, 7\n",
        "Night buses;;;\n1;2;7;\n;;;\n\"3\";6;7;\n",
        "stop 1,stop 2,stop 3\n1,2,7\n3,6,7\n",
        "1\t2\t7\n3\t6\t7\n",
    ] {
        for saved in savings(layout) {
            desk.write("routes", saved);
            assert_eq!(
                desk.json("rides routes --from 1 --distances")["distances"],
                json!({"1": 0, "2": 1, "7": 1, "3": 2, "6": 2}),
                "{layout:?}"
            );
        }
    }
    desk.pipe("1,2,7\n3,6,7\n3 9\n", "rides - --from 1 --to 9").refused(2, &["line 3", "separat"]);
    desk.pipe("route,stop\n1,2\n1,9\n", "rides - --from 2 --to 9").refused(2, &["line 1", "`route`"]);
    desk.pipe("// buses\n[[1, 9]]\n", "rides - --from 1 --to 9").refused(2, &["line 2", "JSON"]);
    desk.pipe("[[1, null]]", "rides - --from 1 --to 9").refused(2, &["line 1", "name or a number"]);
}

#[test]
fn routes_are_not_taken_for_titles_nor_stops_for_labels() {
    let desk = Desk::with(&[("ends.txt", "")]);
    for (list, pair, rides) in [
        ("Depot,1,2\n1,3\n3,2\n", "1\t2", "1\n"),
        ("Stop 1,Stop 2\nStop 3,Stop 4\nStop 4,Stop 5\n", "Stop 1\tStop 2", "1\n"),
        ("Red:A,B,C\nBlue:A,D\n", "B\tD", "2\n"),
        ("Airport: T1,Centre\nMall,Airport: T1\n", "Centre\tMall", "2\n"),
        ("de:1,de:2\nde:3,de:2\n", "de:1\tde:3", "2\n"),
    ] {
        desk.write("ends.txt", pair);
        assert_eq!(desk.pipe(list, "rides - --pairs ends.txt").out, rides, "{list:?}");
    }
    assert!(desk.pipe("A, B\nB, C\nC, D; E\n", "rides - --from A --to C").err.contains("`D; E` as one stop"));
    assert!(desk.pipe("\"Red: A\",\"B\",\"C\"\n", "rides - --from B --to C").err.contains("remove the quotes"));
    for linked in ["A -> B\nC -> D\n", "A - B\nC - D\n", "A->B\nC->D\n"] {
        desk.pipe(linked, "rides - --from A --to D").refused(2, &["line 1", "commas"]);
    }
    desk.write("stops.txt", "stop_id\nA\nB\nLonely\n");
    desk.write("trips.txt", "route_id,service_id,trip_id\nr,s,t\n");
    desk.write("stop_times.txt", "trip_id,stop_id,stop_sequence\nt,A,1\nt,B,2\n");
    assert!(desk.run("rides . --from A --to Lonely").err.contains("no trip calls at Lonely"));
    desk.pipe(&"1 2 3 4\n".repeat(20_000), "rides - --from 1 --to 2 --max-memory 2MB").refused(3, &["memory limit"]);
}

#[test]
fn the_memory_limit_counts_stops_as_well_as_calls() {
    let ask = |stops: usize| {
        let routes: String = (0..20_000).map(|line| format!("0 {}\n", 1 + line % stops)).collect();
        Desk::with(&[]).pipe(&routes, "rides - --from 1 --to 2 --json --max-memory 8MB")
    };
    assert_eq!(ask(10).json()["cost"], 2);
    ask(20_000).refused(3, &["memory limit"]);
}

#[test]
fn calls_of_unlisted_trips_and_stops_are_left_out_and_counted() {
    let desk = feed();
    desk.write("stop_times.txt", format!("{}x1,,A,1,,\nx1,,D,2,,\nr1,,Nowhere,16,,\n", FEED[3].1));
    let ran = desk.run("rides . --from A --to D --json");
    let notes = ["2 rows of stop_times.txt whose trip_id", "`x1` on line 10", "1 row of stop_times.txt whose stop_id"];
    assert!(ran.json()["cost"] == 2 && notes.iter().all(|note| ran.err.contains(note)), "{ran:?}");
    desk.write("stop_times.txt", "trip_id,stop_id,stop_sequence\nx1,A,1\n");
    desk.run("rides . --from A --to D").refused(2, &["no trip calls", "`x1`"]);
}

#[test]
fn pathways_are_changes_through_junctions_but_not_through_stops() {
    let desk = feed();
    desk.write("stops.txt", format!("{}N,,,,3,B\nM,,,,2,B\nFront,,,,4,E\n", FEED[0].1));
    for (rows, rides) in [
        ("C,E,0\n", json!(2)),
        ("E,C,0\n", json!(null)),
        ("E,C,1\n", json!(2)),
        ("C,N,0\nM,N,1\nM,Front,0\nC,Nowhere,1\n", json!(2)),
        ("C,D,0\nD,E,0\n", json!(3)),
    ] {
        desk.write("pathways.txt", format!("from_stop_id,to_stop_id,is_bidirectional\n{rows}"));
        assert_eq!(cost(&desk, "--from A --to F --walk 0"), rides, "{rows}");
    }
    desk.write("pathways.txt", "from_stop_id,to_stop_id,is_bidirectional\nC,E,0\nC,Nowhere,0\n");
    desk.write("transfers.txt", format!("{TRANSFERS}C,E,3,\n"));
    let ran = desk.run("rides . --from A --to F --walk 0 --json");
    assert!(ran.json()["cost"].is_null() && ran.err.contains("1 row of pathways.txt"), "{ran:?}");
}
