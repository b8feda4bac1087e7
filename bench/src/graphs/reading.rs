//! Reading an edge list, against igraph. Each reader runs in a process of its own, so that its peak memory is its own.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use fewest::prelude::*;
use fewest_io::read::{GraphOptions, Input, read_graph};

use super::inputs::kronecker_edges;
use crate::Result;
use crate::measure::{Report, agree, seconds};

/// `Read_Edgelist` takes ids for array indexes, and is igraph's quickest reader.
const IGRAPH: &str = "
import sys, time, igraph
start = time.perf_counter()
graph = igraph.Graph.Read_Edgelist(sys.argv[1], directed=False)
print(time.perf_counter() - start, len(graph.subcomponent(int(open(sys.argv[1]).readline().split()[0]))))
";

/// Our side: prints the seconds, how many vertices the first one reaches, and the peak in bytes (0 if unknown).
pub fn read_alone(path: &Path) -> Result {
    let (time, file) = seconds(|| read_graph(Input::open(path)?, &GraphOptions::default()));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<u64>().ok());
    println!("{time} {} {}", file?.graph.search().layers(&[0])?.reached(), peak.unwrap_or(0) * 1024);
    Ok(())
}

fn best_of_three(command: &mut Command) -> Result<Vec<f64>> {
    let mut run = || -> Result<Vec<f64>> {
        let output = command.output()?;
        if !output.status.success() {
            return Err(
                format!("{}: {}", command.get_program().display(), String::from_utf8_lossy(&output.stderr)).into()
            );
        }
        Ok(String::from_utf8(output.stdout)?
            .split_whitespace()
            .map(str::parse)
            .collect::<std::result::Result<_, _>>()?)
    };
    Ok([run()?, run()?, run()?].into_iter().min_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default())
}

pub fn run(work: &str, python: &Path, report: &mut Report) -> Result {
    for scale in [17, 20] {
        let (edges, file) = (kronecker_edges(scale), tempfile::NamedTempFile::new()?);
        let mut writer = BufWriter::new(&file);
        edges.iter().try_for_each(|(from, to)| writeln!(writer, "{from} {to}"))?;
        writer.flush()?;
        let ours = best_of_three(Command::new(std::env::current_exe()?).arg("--read-alone").arg(file.path()))?;
        let theirs = best_of_three(Command::new(python).args(["-c", IGRAPH]).arg(file.path()))?;
        agree(&ours[1], &theirs[1], work)?;
        let work = format!("{work}, {} lines", edges.len());
        report.add(&work, "igraph Read_Edgelist", "Kronecker", (ours[0], theirs[0]), edges.len());
        println!("{work}: a peak of {:.1} bytes for each edge", ours[2] / edges.len() as f64);
    }
    Ok(())
}
