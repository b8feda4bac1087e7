//! The maps, and the queries on each.

use std::path::{Path, PathBuf};

use fewest::grid::{Cell, Grid, Rules};
use fewest::prelude::*;
use fewest_io::read::scenario::Scenario;
use fewest_io::read::{GridOptions, Input, read_grid};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::Result;
use crate::measure::seeded;

const SOURCES: usize = 10;
const PAIRS: usize = 100;

pub struct Map {
    pub name: String,
    pub grid: Grid,
    pub sources: Vec<Cell>,
    pub pairs: Vec<(Cell, Cell)>,
    /// The map's file and every pair of its scenario, if it has one.
    pub scenario: Option<(PathBuf, Vec<(Cell, Cell)>)>,
}

impl Map {
    /// Sources come from the largest region. So do pairs, unless the map has a scenario to draw them from.
    fn new(name: String, grid: Grid, scenario: &[(Cell, Cell)]) -> Result<Self> {
        let (mut random, floor, mut search) = (seeded(), grid.floor().collect::<Vec<_>>(), grid.search(Rules::new())?);
        let mut region = Vec::new();
        for &cell in floor.choose_multiple(&mut random, 8) {
            let field = search.distances(&[cell])?;
            let reached = floor.iter().copied().filter(|&cell| field.get(cell).is_some()).collect();
            region = std::cmp::max_by_key(region, reached, Vec::len);
        }
        let mut pairs: Vec<_> = scenario.choose_multiple(&mut random, PAIRS).copied().collect();
        let mut cell = || region[random.random_range(0..region.len())];
        pairs.resize_with(PAIRS, || (cell(), cell()));
        Ok(Self { name, grid, sources: (0..SOURCES).map(|_| cell()).collect(), pairs, scenario: None })
    }

    /// The map with a seeded entry cost from 1 to 9 in each cell.
    pub fn with_terrain(&self) -> Result<Grid> {
        let mut random = seeded();
        Ok(self.grid.clone().with_costs(self.grid.walls().iter().map(|_| random.random_range(1..=9)).collect())?)
    }
}

pub fn read(folder: &Path) -> Result<Vec<Map>> {
    let mut paths = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut maps = Vec::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "map")) {
        let grid = read_grid(Input::open(path)?, &GridOptions::default())?.grid;
        let scenario = match path.with_extension("map.scen") {
            path if path.exists() => {
                Scenario::read(
                    &Input::open(path)?.into_text()?,
                    &grid,
                    "",
                    &Default::default(),
                    &mut Default::default(),
                )?
                .pairs
            }
            _ => Vec::new(),
        };
        let map = Map::new(path.file_stem().unwrap_or_default().to_string_lossy().into(), grid, &scenario)?;
        maps.push(Map { scenario: (!scenario.is_empty()).then(|| (path.clone(), scenario)), ..map });
    }
    Ok(maps)
}

pub fn generate() -> Result<Vec<Map>> {
    const SIDE: usize = 512;
    let mut random = seeded();
    let mut draw = |name: &str, wall_odds: &dyn Fn(usize, usize) -> f64| {
        let walls = (0..SIDE * SIDE).map(|index| random.random_bool(wall_odds(index / SIDE, index % SIDE))).collect();
        Map::new(name.into(), Grid::from_walls(SIDE, SIDE, walls)?, &[])
    };
    let rooms = |row: usize, col: usize| if row.is_multiple_of(24) || col.is_multiple_of(24) { 0.9 } else { 0.0 };
    [draw("scattered-10", &|_, _| 0.1), draw("scattered-30", &|_, _| 0.3), draw("rooms", &rooms)].into_iter().collect()
}
