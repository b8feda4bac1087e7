//! `--hosts`, with real processes on loopback.

use crate::Desk;

#[test]
#[cfg(not(feature = "cluster"))]
fn a_plain_build_says_how_to_get_a_cluster() {
    Desk::with(&[]).run("puzzle pancake --size 4 --layers --hosts h --process 0").refused(2, &["--features cluster"]);
}

#[cfg(feature = "cluster")]
mod built_in {
    use std::net::TcpListener;
    use std::time::Duration;

    use super::Desk;
    use crate::common;

    fn two_hosts() -> Desk {
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [first, second] = listeners.map(|listener| listener.local_addr().unwrap());
        Desk::with(&[("hosts", &format!("\u{feff}# two\r\n{first}\r\n\r\n{second} # the other\r\n"))])
    }

    #[test]
    fn two_processes_each_hold_half_and_print_the_whole_table() {
        for (puzzle, states, farthest) in [("slide --size 2x5", 1_814_400, 55), ("pancake --size 10", 3_628_800, 11)] {
            let (desk, flags) = (&two_hosts(), format!("puzzle {puzzle} --layers --threads 1"));
            let alone = desk.json(&flags);
            assert!(alone["reached"] == states && alone["farthest"] == farthest);
            let process = |index: usize| desk.run(&format!("{flags} --json --hosts hosts --process {index}"));
            let both = std::thread::scope(|scope| {
                [0, 1].map(|index| scope.spawn(move || process(index))).map(|run| run.join())
            });
            for ran in both.map(Result::unwrap) {
                let held = ran.err.split(" held ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap_or_default();
                let share = held.replace(',', "").parse::<f64>().unwrap_or(0.0) / f64::from(states);
                assert!(ran.json() == alone && (0.49..0.51).contains(&share), "{ran:?}");
            }
        }
    }

    #[test]
    fn a_process_that_dies_leaves_an_error_and_no_table() {
        for victim in 0..2 {
            let desk = two_hosts();
            let flags =
                |index| format!("puzzle pancake --size 13 --layers --out t.json --hosts hosts --process {index}");
            let mut doomed = common::command(desk.0.path(), &flags(victim)).spawn().unwrap();
            let survivor = std::thread::scope(|scope| {
                let survivor = scope.spawn(|| desk.run(&flags(1 - victim)));
                std::thread::sleep(Duration::from_secs(2));
                doomed.kill().and_then(|()| doomed.wait()).unwrap();
                survivor.join().unwrap()
            });
            survivor.refused(2, &["was lost"]);
            assert!(!survivor.err.contains("panic") && !desk.path("t.json").exists(), "{survivor:?}");
        }
    }

    #[test]
    fn a_bad_hosts_file_names_its_line() {
        for (hosts, flags, words) in [
            ("127.0.0.1:1\nlocalhost\n", "--layers --process 0", ["hosts, line 2", "HOST:PORT"]),
            ("# two\r127.0.0.1:1\rlocalhost\r", "--layers --process 0", ["hosts, line 3", "HOST:PORT"]),
            ("127.0.0.1:1\n127.0.0.1:1\n", "--layers --process 0", ["hosts, line 2", "twice"]),
            ("127.0.0.1:1\n", "--layers --process 1", ["hosts", "no process 1"]),
            ("127.0.0.1:1\n", "--count --process 0", ["--hosts", "--layers"]),
        ] {
            Desk::with(&[("hosts", hosts)])
                .run(&format!("puzzle pancake --size 4 --hosts hosts {flags}"))
                .refused(2, &words);
        }
    }
}
