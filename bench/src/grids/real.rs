//! Fields in real costs, and the maps on which a sweep could be slow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;
use std::hint::black_box;

use fewest::grid::{Cell, Grid, GridSearch, Moves, Rules};
use fewest::prelude::*;
use rand::Rng;

use super::baselines::{EIGHT, Textbook};
use super::maps::Map;
use crate::Result;
use crate::measure::{Report, agree, is_near, race, seeded};

const SIDE: usize = 1000;

/// A step's cost, from the costs of the cells at its ends and whether it is a diagonal. `None` if it is no move.
type StepCost = fn(f64, f64, bool) -> Option<f64>;

/// Dijkstra's search with a binary heap, as people write it for eight moves.
fn textbook(
    grid: &Grid,
    entries: &[f64],
    step: impl Fn(f64, f64, bool) -> Option<f64>,
    corners: bool,
    source: Cell,
) -> Vec<f64> {
    let (cols, mut costs) = (grid.cols(), vec![f64::INFINITY; entries.len()]);
    let mut heap = BinaryHeap::from([Reverse((0, source.0 as u32, source.1 as u32))]);
    costs[source.0 * cols + source.1] = 0.0;
    while let Some(Reverse((bits, row, col))) = heap.pop() {
        let (here, row, col) = (f64::from_bits(bits), row as usize, col as usize);
        for (down, right) in if here > costs[row * cols + col] { &[] } else { &EIGHT[..] } {
            let next = (row.wrapping_add_signed(*down), col.wrapping_add_signed(*right));
            if !grid.is_floor(next) || corners && !(grid.is_floor((row, next.1)) && grid.is_floor((next.0, col))) {
                continue;
            }
            let index = next.0 * cols + next.1;
            let cost = step(entries[row * cols + col], entries[index], down * right != 0)
                .map_or(f64::INFINITY, |step| here + step);
            if cost < costs[index] {
                costs[index] = cost;
                heap.push(Reverse((cost.to_bits(), next.0 as u32, next.1 as u32)));
            }
        }
    }
    costs
}

fn entries(grid: &Grid) -> Vec<f64> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).filter_map(move |col| grid.cost((row, col)))).collect()
}

fn length(is_diagonal: bool) -> f64 {
    if is_diagonal { SQRT_2 } else { 1.0 }
}

pub fn fields(map: &Map, work: &str, report: &mut Report) -> Result {
    let mut random = seeded();
    let noise = map.grid.walls().iter().map(|_| random.random_range(1.0..10.0)).collect();
    let surface = map.grid.clone().with_real_costs(noise)?;
    race_field(
        &format!("{work}, octile"),
        map,
        &map.grid,
        Rules::new().octile(),
        |_, _, slant| Some(length(slant)),
        report,
    )?;
    let mean = |from: f64, to: f64, slant| Some((from + to) / 2.0 * length(slant));
    race_field(&format!("{work}, surface of noise"), map, &surface, Rules::new().surface(), mean, report)?;
    race_rotation(&format!("{work}, rotation on noise"), map, &surface, report)
}

/// The same search over (cell, heading), where a quarter turn costs 1.
fn textbook_rotation(grid: &Grid, entries: &[f64], source: Cell) -> Vec<f64> {
    let (cols, mut costs) = (grid.cols(), vec![f64::INFINITY; 4 * entries.len()]);
    let mut heap: BinaryHeap<_> =
        (0..4).map(|heading| Reverse((0, source.0 as u32, source.1 as u32, heading))).collect();
    costs[4 * (source.0 * cols + source.1)..][..4].fill(0.0);
    while let Some(Reverse((bits, row, col, heading))) = heap.pop() {
        let (here, cell) = (f64::from_bits(bits), (row as usize, col as usize));
        if here > costs[4 * (cell.0 * cols + cell.1) + heading] {
            continue;
        }
        let ahead = (cell.0.wrapping_add_signed(EIGHT[heading].0), cell.1.wrapping_add_signed(EIGHT[heading].1));
        let step = grid.is_floor(ahead).then(|| (ahead, heading, entries[ahead.0 * cols + ahead.1]));
        for (next, heading, step) in
            [(cell, (heading + 1) % 4, 1.0), (cell, (heading + 3) % 4, 1.0)].into_iter().chain(step)
        {
            let known = &mut costs[4 * (next.0 * cols + next.1) + heading];
            if here + step < *known {
                *known = here + step;
                heap.push(Reverse((known.to_bits(), next.0 as u32, next.1 as u32, heading)));
            }
        }
    }
    costs
}

fn race_rotation(work: &str, map: &Map, grid: &Grid, report: &mut Report) -> Result {
    let (mut search, entries) = (grid.real_search(Rules::new().rotate(true).by_heading(true))?, entries(grid));
    let (source, mut ours, mut theirs) = (map.sources[0], vec![0.0; 4 * entries.len()], Vec::new());
    let times = race(
        2,
        || drop(search.fill(&[(source, 0.0)], &mut ours)),
        || theirs = textbook_rotation(grid, &entries, source),
    );
    agree(&ours, &theirs, &map.name)?;
    report.add(work, "textbook binary-heap Dijkstra", &map.name, times, grid.floor().count());
    Ok(())
}

fn race_field(
    work: &str,
    map: &Map,
    grid: &Grid,
    rules: Rules,
    step: impl Fn(f64, f64, bool) -> Option<f64> + Copy,
    report: &mut Report,
) -> Result {
    let (mut search, entries, corners) = (grid.real_search(rules)?, entries(grid), rules == Rules::new().octile());
    let (sources, mut out) = (&map.sources[..3], vec![0.0; entries.len()]);
    for &source in sources {
        search.fill(&[(source, 0.0)], &mut out)?;
        let theirs = textbook(grid, &entries, step, corners, source);
        agree(&out.iter().zip(theirs).all(|(&ours, theirs)| is_near(ours, theirs, 1e-9)), &true, &map.name)?;
    }
    let times = race(
        2,
        || sources.iter().for_each(|&source| drop(black_box(search.fill(&[(source, 0.0)], &mut out)))),
        || sources.iter().for_each(|&source| drop(black_box(textbook(grid, &entries, step, corners, source)))),
    );
    report.add(work, "textbook binary-heap Dijkstra", &map.name, times, sources.len() * grid.floor().count());
    Ok(())
}

/// Rows of barriers, each open at one end, and at the other than the one before.
fn serpentine(side: usize) -> impl Iterator<Item = bool> {
    (0..side * side).map(move |at| at / side % 2 == 1 && at % side != if at / side % 4 == 1 { side - 1 } else { 0 })
}

/// Each odd case beside its ordinary neighbour.
pub fn odd_cases(work: &str, report: &mut Report) -> Result {
    const CENTRE: Cell = (SIDE / 2, SIDE / 2);
    let (open, plain) = (Grid::new(SIDE, SIDE)?, Rules::new());
    let eight = |straight, diagonal| plain.moves(Moves::Eight).step_costs(straight, diagonal);
    let four: StepCost = |_, to, slant| (!slant).then_some(to);
    let fourteen: StepCost = |_, to, slant| Some(to * if slant { 14.0 } else { 10.0 });
    let edited = |rules, costs: &[u32], wall| -> Result<GridSearch> {
        let mut search = open.search(rules)?;
        search.set_wall(CENTRE, wall)?;
        for &cost in costs {
            search.set_cost(CENTRE, cost).and_then(|()| search.distances(&[(0, 0)]))?;
        }
        Ok(search)
    };
    let mut pair = |case: &str, neighbour: &str, mut searches: [GridSearch; 2], step: StepCost| -> Result {
        let (grid, mut outs) =
            (searches[0].grid().clone(), [(); 2].map(|()| vec![0; searches[0].grid().walls().len()]));
        let ([odd, usual], [odd_out, usual_out]) = (&mut searches, &mut outs);
        let times = race(3, || drop(odd.fill(&[((0, 0), 0)], odd_out)), || drop(usual.fill(&[((0, 0), 0)], usual_out)));
        let expected = textbook(&grid, &entries(&grid), step, false, (0, 0));
        agree(
            &odd_out[..],
            &expected.iter().map(|&cost| if cost.is_finite() { cost as i32 } else { -1 }).collect::<Vec<_>>(),
            case,
        )?;
        report.add(&format!("{work}: {case}"), neighbour, "", times, odd_out.len());
        Ok(())
    };
    pair(
        "one cell costs 100,000",
        "it costs 9",
        [edited(plain, &[100_000], false)?, edited(plain, &[9], false)?],
        four,
    )?;
    pair("one wall costs 100,000", "it costs 1", [edited(plain, &[100_000], true)?, edited(plain, &[], true)?], four)?;
    let [dear, back, usual] = [&[9999][..], &[9999, 1], &[]].map(|costs| edited(eight(10, 14), costs, false));
    let usual = usual?;
    pair("steps of 10,14, one cell set to 9999", "no edit", [dear?, usual.fork()], fourteen)?;
    pair("the same, set back", "no edit", [back?, usual], fourteen)?;
    let mut random = seeded();
    let bytes = open.clone().with_costs((0..SIDE * SIDE).map(|_| random.random_range(1..=255)).collect())?;
    let searches = [bytes.search(eight(1000, 1414))?, bytes.search(eight(10, 14))?];
    pair("costs 1 to 255, steps of 1000,1414", "steps of 10,14", searches, |_, to, slant| {
        Some(to * if slant { 1414.0 } else { 1000.0 })
    })?;
    let dear = |side, cost| {
        Grid::new(side, side)?.with_costs(serpentine(side).map(|barrier| if barrier { cost } else { 1 }).collect())
    };
    for side in [SIDE, 2 * SIDE] {
        let searches = [
            dear(side, 60_000)?.search(plain)?,
            Grid::from_walls(side, side, serpentine(side).collect())?.search(plain)?,
        ];
        pair(&format!("a serpentine of {side} rows whose barriers cost 60,000"), "they are walls", searches, four)?;
    }
    for cost in [300, 3000, 60_000] {
        let (grid, mut out) = (dear(SIDE, cost)?, vec![0; SIDE * SIDE]);
        let mut book = Textbook::new(&grid);
        // A new searcher each time, which has learnt nothing about the map.
        let times = race(
            3,
            || drop(grid.search(plain).and_then(|mut search| search.fill(&[((0, 0), 0)], &mut out))),
            || book.dijkstra((0, 0)),
        );
        agree(&out, &book.field(), "a serpentine")?;
        report.add(
            &format!("{work}: a serpentine's first field"),
            "textbook binary-heap Dijkstra",
            &format!("barriers of {cost}"),
            times,
            out.len(),
        );
    }
    clearances(work, report)
}

fn clearances(work: &str, report: &mut Report) -> Result {
    let (side, mut random) = (4 * SIDE, seeded());
    let is_wall = |at: usize| at / side > 4 && random.random_bool(0.002);
    let grid = Grid::from_walls(side, side, (0..side * side).map(is_wall).collect())?;
    let rules = [Rules::new(), Rules::new().clearance(1.5)];
    let (mut one, mut each) = (grid.search(rules[0])?, [grid.search(rules[0])?, grid.search(rules[1])?]);
    let trip = |search: &mut GridSearch| search.cost(&[(0, 0)], &[(2, 900)]).ok();
    let (mut ours, mut theirs) = ([None; 2], [None; 2]);
    let times = race(
        3,
        || ours = rules.map(|rules| one.set_rules(rules).ok().and_then(|()| trip(&mut one))),
        || theirs = each.each_mut().map(trip),
    );
    agree(&[ours, theirs], &[[Some(Some(902)); 2]; 2], "taking turns")?;
    report.add(&format!("{work}: trips with and without clearance, by turns"), "a searcher for each", "", times, 2);
    Ok(())
}
