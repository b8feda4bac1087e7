//! Octile pairs, beside Warthog's jump point searches. Warthog times each of its own searches, with the map read and
//! its tables built. Each side answers the same pairs several times over, and its best round counts.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use fewest::grid::{Cell, GridSearch, Rules};
use fewest::prelude::*;

use super::maps::Map;
use crate::Result;
use crate::measure::{Report, agree, is_near, seconds};

const PAIRS: usize = 250;
const ROUNDS: usize = 3;

pub fn run(map: &Map, warthog: &Path, report: &mut Report) -> Result {
    let Some((file, scenario)) = &map.scenario else { return Ok(()) };
    let pairs: Vec<_> = scenario.iter().copied().step_by(scenario.len().div_ceil(PAIRS)).collect();
    let mut search = map.grid.real_search(Rules::new().octile())?;
    for (work, algorithms) in [("octile pairs", ["jps", "jps2"]), ("octile pairs, prepared", ["jps+", "jps2+"])] {
        if work.ends_with("prepared") {
            prepare(map, &mut search, report)?;
        }
        let mut times = (f64::MAX, f64::MAX);
        for algorithm in algorithms {
            let (their_time, theirs) = ask_warthog(warthog, algorithm, file, map, &pairs)?;
            times.1 = times.1.min(their_time);
            for _ in 0..ROUNDS {
                let (our_time, ours) = seconds(|| search.pairs(&pairs));
                times.0 = times.0.min(our_time);
                // Warthog prints six digits.
                let is_same =
                    ours?.into_iter().zip(&theirs).all(|(ours, &theirs)| is_near(ours.unwrap_or(-1.0), theirs, 1e-5));
                agree(&is_same, &true, &format!("{} by {algorithm}", map.name))?;
            }
        }
        report.add(
            work,
            &format!("the quicker of Warthog's {}", algorithms.join(" and ")),
            &map.name,
            times,
            pairs.len(),
        );
    }
    Ok(())
}

fn prepare(map: &Map, search: &mut GridSearch<f64>, report: &mut Report) -> Result {
    const FIELDS: f64 = 100.0;
    let mut out = vec![0.0; map.grid.walls().len()];
    let mut fields =
        || seconds(|| map.sources.iter().for_each(|&source| drop(search.fill(&[(source, 0.0)], &mut out)))).0;
    let field = fields().min(fields()) / map.sources.len() as f64;
    let (time, prepared) = seconds(|| search.prepare());
    report.add("preparing for octile pairs", "100 of our own octile fields", &map.name, (time, FIELDS * field), 1);
    Ok(prepared?)
}

/// The time of its best round, and the costs.
fn ask_warthog(
    program: &Path,
    algorithm: &str,
    file: &Path,
    map: &Map,
    pairs: &[(Cell, Cell)],
) -> Result<(f64, Vec<f64>)> {
    let mut text = String::from("version 1\n");
    for (from, to) in pairs.repeat(ROUNDS) {
        let (width, height) = (map.grid.cols(), map.grid.rows());
        writeln!(text, "0\t{}.map\t{width}\t{height}\t{}\t{}\t{}\t{}\t0", map.name, from.1, from.0, to.1, to.0)?;
    }
    let scenario = tempfile::NamedTempFile::new()?;
    std::fs::write(&scenario, text)?;
    let output = Command::new(program)
        .args(["--alg", algorithm, "--scen"])
        .arg(scenario.path())
        .arg("--map")
        .arg(file)
        .output()?;
    let table = String::from_utf8(output.stdout)?;
    let column = |name: &str| -> Result<Vec<f64>> {
        let index = table.lines().next().and_then(|header| header.split('\t').position(|column| column == name));
        let index = index.ok_or_else(|| format!("Warthog printed no column called {name}"))?;
        table.lines().skip(1).map(|line| Ok(line.split('\t').nth(index).unwrap_or_default().parse()?)).collect()
    };
    let (nanos, costs) = (column("nanos")?, column("pcost")?);
    agree(&costs.len(), &(ROUNDS * pairs.len()), "the number of Warthog's answers")?;
    Ok((nanos.chunks(pairs.len()).map(|round| round.iter().sum::<f64>() / 1e9).fold(f64::MAX, f64::min), costs))
}
