//! Costs around each change of lane width, and around the limit, under every rule.

use super::naive::World;
use super::random::Dice;
use super::{Case, GENERIC};
use crate::grid::kernels::Kernel;
use crate::grid::{Cell, Grid, Moves, Rules, Turns};
use crate::search::cpu::Cpu;
use crate::{Cost, Error, Limits, MAX_COST, PathFinder, Result, Searcher};

/// Where a field's export, the narrow lanes and the wide ones end.
const BOUNDARIES: [Cost; 4] = [i16::MAX as Cost, u16::MAX as Cost, u16::MAX as Cost, MAX_COST];

/// A tiny map on which a few steps come to about a boundary.
fn case(seed: u64) -> Option<Case> {
    let mut dice = Dice::new(seed);
    let (slow_rules, boundary) = (dice.chance(0.2), dice.pick(&BOUNDARIES));
    let mut world = dice.world(if seed.is_multiple_of(50) { 19 } else { 5 }, slow_rules);
    let share = |dice: &mut Dice| {
        let near = boundary / dice.pick(&[1, 2, 2, 3, 3, 4, 7]) + dice.below(6) as Cost;
        (near - 4).min(MAX_COST)
    };
    if dice.chance(0.5) {
        world.breaks = Some(dice.pick(&[1, 1, 2, 3, 9]));
    }
    if world.minimize.is_none() {
        match dice.below(4) {
            // Unit costs on a long map, to scale.
            0 if world.moves != Moves::Knight => {
                (world.costs, world.step_costs) = (None, Some((share(&mut dice) / 2, share(&mut dice) / 2)));
            }
            1 if world.has_headings() => world.turn_cost = Some(share(&mut dice)),
            _ => {
                let palette = [dice.pick(&[0, 1, 1]), 1, share(&mut dice), share(&mut dice)];
                world.costs =
                    Some(world.walls.iter().map(|row| row.iter().map(|_| dice.pick(&palette)).collect()).collect());
                world.step_costs = world.step_costs.filter(|_| dice.chance(0.3));
            }
        }
    }
    let floor: Vec<Cell> = world.cells().filter(|&cell| !world.is_wall(cell)).collect();
    let landings = if world.can_enter_walls() { world.cells().collect() } else { floor.clone() };
    let (from, to) = (dice.cells(&floor, 2), dice.cells(&landings, 2));
    let starts = from.iter().map(|&cell| (cell, dice.pick(&[0, 1]) * (boundary - dice.below(12) as Cost))).collect();
    let within = if dice.chance(0.2) { boundary - 3 + dice.below(6) as Cost } else { Cost::MAX };
    (!floor.is_empty()).then_some(Case { seed, world, from, to, starts, within })
}

impl Case {
    /// A cost as an answer holds it: left out past the bound, and refused past the limit.
    fn reported(&self, cost: Option<u64>) -> Result<Option<Cost>> {
        match cost.filter(|&cost| self.within == Cost::MAX || cost <= self.within.into()) {
            Some(cost) if cost > MAX_COST.into() => Err(Error::COST),
            cost => Ok(cost.map(|cost| cost as Cost)),
        }
    }

    fn reported_field(&self, field: Vec<i64>) -> Result<Vec<i32>> {
        field.into_iter().map(|cost| Ok(self.reported(cost.try_into().ok())?.map_or(-1, |cost| cost as i32))).collect()
    }
}

/// `FEWEST_CASES` sets the number of maps. Each is asked four or five questions, by each of four choices of kernel.
#[test]
fn costs_around_every_boundary_agree_with_a_naive_search() {
    let count = std::env::var("FEWEST_CASES").map_or(4000, |count| count.parse().unwrap());
    let mut ran = std::collections::BTreeMap::new();
    for case in (0..count).filter_map(case) {
        let Case { seed, world, from, to, starts, .. } = &case;
        let labels = world.labels(&from.iter().map(|&cell| (cell, 0)).collect::<Vec<_>>(), world.facing);
        let best = world.best(&labels, to);
        let cost = case.reported(best.map(|best| best.0));
        let label = cost.clone().map(|cost| cost.and(best));
        let count = cost.clone().map(|cost| cost.map(|_| world.count(&labels, to).0).unwrap_or_default());
        let field = case.reported_field(world.field(starts));
        let reverse =
            (seed % 3 == 1 && world.cells().count() <= 25).then(|| case.reported_field(world.reverse_field(to)));
        for (only, cpu) in [None, Some(&[Kernel::WideTile][..]), Some(GENERIC), Some(&[Kernel::Heap])]
            .into_iter()
            .zip(Cpu::all().repeat(4))
        {
            let (mut search, what) = (case.searcher(only, cpu), format!("seed {seed}, {only:?}"));
            assert_eq!(search.cost(from, to), cost, "{what}");
            assert_eq!(search.path(from, to).map(|path| path.map(|path| case.replay(&path).1)), label, "{what}");
            assert_eq!(search.count(from, to).map(|count| count.count), count, "{what}");
            assert_eq!(search.distances_from(starts).map(Vec::from), field, "{what}");
            *ran.entry(if field.is_ok() { search.kernel() } else { "refused" }).or_insert(0) += 1;
            if let Some(reverse) = &reverse {
                search.set_rules(world.rules().reverse(true)).unwrap();
                assert_eq!(&search.distances(to).map(Vec::from), reverse, "{what}");
            }
        }
    }
    assert!(
        ["tile", "wide-tile", "radix-heap", "heap", "refused"].iter().all(|kind| ran[kind] > count / 20),
        "{ran:?}"
    );
}

#[test]
fn a_sum_that_saturates_in_an_early_round_of_breaking_is_noticed() {
    let grid = Grid::from_rows(&[".#.#.", ".#.##", "...##"], '#').unwrap();
    let costs = [[1; 5], [1; 5], [22_000, 22_000, 22_000, 1, 1]].concat();
    let mut search = grid.with_costs(costs).unwrap().search(Rules::new().breaks(1)).unwrap();
    assert_eq!(search.cost(&[(0, 0)], &[(0, 4)]), Ok(Some(66_005)));
    assert_eq!(search.distances(&[(0, 0)]).unwrap().get((0, 4)), Some(66_005));
}

#[test]
fn a_long_corridor_of_unit_costs_keeps_its_one_break_for_the_end() {
    let (rows, cols) = (401, 400);
    let gap = |row: usize| if row % 4 == 1 { cols - 1 } else { 0 };
    let mut walls: Vec<bool> = (0..rows * cols).map(|at| at / cols % 2 == 1 && at % cols != gap(at / cols)).collect();
    walls[rows * cols - 2] = true;
    let world = World { walls: walls.chunks(cols).map(Vec::from).collect(), ..World::default() };
    let mut search = world.grid().search(Rules::new().breaks(1)).unwrap();
    // Breaking any earlier wall leaves none for the one before the goal.
    assert_eq!(search.cost(&[(0, 0)], &[(rows - 1, cols - 1)]), Ok(Some(199 * 401 + 2)));
}

#[test]
fn a_cost_past_the_limit_is_refused_only_where_the_answer_needs_it() {
    let grid = Grid::from_rows(&["..#"], '#').unwrap().with_costs(vec![1, 1, MAX_COST]).unwrap();
    let mut search = grid.search(Rules::new().reverse(true).breaks(1)).unwrap();
    assert_eq!(search.distances(&[(0, 0)]).unwrap().as_slice(), [0, 1, -1]);
    search.set_rules(Rules::new().breaks(1)).unwrap();
    assert_eq!(search.distances(&[(0, 0)]), Err(Error::COST));
    search.set_rules(Rules::new().turn_cost(MAX_COST)).unwrap();
    assert_eq!(search.distances(&[(0, 0)]).unwrap().as_slice(), [0, 1, -1]);
}

#[test]
fn the_rounds_kept_for_a_path_count_against_the_memory_limit() {
    let walls = (0..200 * 200).map(|at| at / 200 % 2 == 1 && at % 200 != if at / 200 % 4 == 1 { 199 } else { 0 });
    let grid = Grid::from_walls(200, 200, walls.collect()).unwrap();
    let mut search = grid.search(Rules::new().breaks(40).turns(Turns::LEFT | Turns::RIGHT)).unwrap();
    search.set_limits(Limits::new().max_memory(2_000_000));
    assert!(matches!(search.path(&[(0, 0)], &[(198, 0)]), Err(Error::Memory { .. })));
    assert!(search.engine.kernels.tiles.bytes() < 2_010_000);
}
