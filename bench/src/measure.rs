//! Timing, and the table of ratios.

use std::time::Instant;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::Result;

pub fn seeded() -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(1)
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let answer = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), answer)
}

/// The least total time of ours and of theirs, over at least `rounds` and a second. They take turns, a round of all
/// queries at a time, so that neither finds a query's branches learnt or is alone in a slow spell of the machine.
pub fn race(rounds: usize, mut ours: impl FnMut(), mut theirs: impl FnMut()) -> (f64, f64) {
    let start = Instant::now();
    let round = |best: (f64, f64), _| (best.0.min(seconds(&mut ours).0), best.1.min(seconds(&mut theirs).0));
    (0..).take_while(|&done| done < rounds || start.elapsed().as_secs() < 1).fold((f64::MAX, f64::MAX), round)
}

pub fn agree<T: PartialEq + ?Sized>(ours: &T, theirs: &T, what: &str) -> Result {
    if ours == theirs { Ok(()) } else { Err(format!("the answers differ: {what}").into()) }
}

pub fn is_near(ours: f64, theirs: f64, share: f64) -> bool {
    ours == theirs || (ours - theirs).abs() <= share * ours.min(theirs)
}

struct Row {
    work: String,
    against: String,
    /// Each input, and how many times faster we are on it.
    ratios: Vec<(String, f64)>,
}

pub struct Report {
    only: String,
    rows: Vec<Row>,
}

impl Report {
    pub fn new(only: String) -> Self {
        Self { only, rows: Vec::new() }
    }

    pub fn wants(&self, work: &str) -> bool {
        work.contains(&self.only)
    }

    /// Notes one race. `units` is how many cells, pairs or states its times cover.
    pub fn add(&mut self, work: &str, against: &str, input: &str, (ours, theirs): (f64, f64), units: usize) {
        let [our_ns, their_ns] = [ours, theirs].map(|seconds| seconds * 1e9 / units as f64);
        eprintln!("{work:24} {input:26} {our_ns:12.2} ns {their_ns:12.2} ns {:7.2}x  {against}", theirs / ours);
        let ratio = (input.to_owned(), theirs / ours);
        match self.rows.iter_mut().find(|row| row.work == work && row.against == against) {
            Some(row) => row.ratios.push(ratio),
            None => self.rows.push(Row { work: work.into(), against: against.into(), ratios: vec![ratio] }),
        }
    }

    pub fn print(&self) {
        println!("| work | against | times faster | least | most |\n|---|---|---|---|---|");
        for Row { work, against, ratios } in &self.rows {
            let mean = (ratios.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            let by_ratio = |a: &&(String, f64), b: &&(String, f64)| a.1.total_cmp(&b.1);
            let [least, most] = [ratios.iter().min_by(by_ratio), ratios.iter().max_by(by_ratio)].map(|extreme| {
                extreme
                    .filter(|_| ratios.len() > 1)
                    .map_or_else(String::new, |(input, ratio)| format!("{ratio:.2} ({input})"))
            });
            println!("| {work} | {against} | {mean:.2} | {least} | {most} |");
        }
    }
}
