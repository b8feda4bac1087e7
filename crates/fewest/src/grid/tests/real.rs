//! Real costs: the generic search against a naive one, and the kernels against the generic search.

use std::collections::{BTreeMap, BTreeSet};

use super::GENERIC;
use super::naive::{State, World};
use super::random::Dice;
use crate::grid::kernels::Kernel;
use crate::grid::{Cell, Grid, GridSearch, Heading, Moves, Rules};
use crate::search::cpu::Cpu;
use crate::{At, BigUint, Error, Limits, Path, PathFinder, Searcher};

/// In the world that says which moves there are, a quarter turn costs this and a step 1.
const QUARTER: u32 = 1000;

struct Case {
    seed: u64,
    world: World,
    costs: Vec<f64>,
    /// The height and the width of a cell, where lengths are true.
    lengths: Option<(f64, f64)>,
    surface: bool,
    step_costs: Option<(f64, f64)>,
    turn_cost: f64,
    from: Vec<Cell>,
    to: Vec<Cell>,
}

fn case(seed: u64, longest: usize, slow_rules: bool) -> Option<Case> {
    let mut dice = Dice::new(seed);
    let mut world = World { costs: None, step_costs: None, minimize: None, ..dice.world(longest, slow_rules) };
    if dice.chance(0.5) {
        let moves = dice.pick(&[Moves::Four, Moves::Eight, Moves::Eight, Moves::Eight, world.moves]);
        world = World {
            walls: world.walls,
            moves,
            no_corner_cutting: moves == Moves::Eight && dice.chance(0.5),
            ..World::default()
        };
    }
    world.turn_cost = world.has_headings().then_some(QUARTER);
    let palettes: [&[f64]; 8] = [
        &[1.0],
        &[1.0],
        &[3.0],
        &[1.0, 2.0, 9.0],
        &[0.0, 1.0],
        &[0.1, 0.2, 0.3],
        &[0.0, 1e-20, 1.5, 1e9],
        &[1.0, 40_000.0],
    ];
    let (palette, is_noise) = (dice.pick(&palettes), dice.chance(0.2));
    let mut cost = || if is_noise { dice.below(1 << 20) as f64 / 99_999.0 } else { dice.pick(palette) };
    let costs = world.cells().map(|_| cost()).collect();
    let lengths = dice.chance(0.65).then(|| dice.pick(&[(1.0, 1.0), (1.0, 1.0), (1.0, 1.0), (30.0, 30.0), (2.0, 0.7)]));
    let factors = dice.pick(&[
        (1.0, 1.5),
        (1.0, 1.4),
        (2.5, 0.3),
        (0.0, 0.5),
        (1.0, 1.0),
        (0.5, 0.5),
        (0.1, 0.1),
        (1.0, 2_f64.sqrt()),
    ]);
    let floor: Vec<Cell> = world.cells().filter(|&cell| !world.is_wall(cell)).collect();
    (!floor.is_empty()).then(|| Case {
        seed,
        costs,
        lengths,
        surface: lengths.is_some() && dice.chance(0.35),
        step_costs: Some(factors).filter(|_| lengths.is_none() && world.moves != Moves::Knight),
        turn_cost: dice.pick(&[0.0, 0.1, 0.5, 2.0, std::f64::consts::PI]),
        from: dice.cells(&floor, 3),
        to: dice.cells(&floor, 3),
        world,
    })
}

fn is_near(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-12 * one.min(other)
}

impl Case {
    fn rules(&self) -> Rules {
        let mut rules = self.world.rules();
        rules = if self.surface { rules.surface().moves(self.world.moves) } else { rules };
        rules = self.lengths.map_or(rules, |(height, width)| rules.euclidean(true).cell_size(height, width));
        rules = self.step_costs.map_or(rules, |(straight, diagonal)| rules.real_step_costs(straight, diagonal));
        if self.world.has_headings() { rules.real_turn_cost(self.turn_cost) } else { rules }
    }

    fn searcher(&self, only: Option<&'static [Kernel]>, cpu: Cpu) -> GridSearch<f64> {
        let mut search =
            self.world.grid().with_real_costs(self.costs.clone()).unwrap().real_search(self.rules()).unwrap();
        (search.engine.kernels.only, search.engine.cpu) = (only, cpu);
        search
    }

    fn entry(&self, (row, col): Cell) -> f64 {
        self.costs[row * self.world.size().1 + col]
    }

    fn moves(&self, state: State) -> Vec<(State, f64, &'static str)> {
        let priced = |(next, marked, name): (State, u64, &'static str)| {
            let turn = self.turn_cost * (marked / u64::from(QUARTER)) as f64;
            let count = |letters: [char; 2]| name.matches(letters).count() as f64;
            let (rows, cols) = (count(['N', 'S']), count(['E', 'W']));
            let length = match (self.lengths, self.step_costs) {
                _ if rows + cols == 0.0 => 0.0,
                (Some((height, width)), _) => (rows * height).hypot(cols * width),
                (_, Some((straight, diagonal))) => {
                    if rows * cols == 0.0 {
                        straight
                    } else {
                        diagonal
                    }
                }
                _ => 1.0,
            };
            let paid = if self.surface { (self.entry(state.0) + self.entry(next.0)) / 2.0 } else { self.entry(next.0) };
            (next, paid * length + turn, name)
        };
        self.world.moves(state).into_iter().map(priced).collect()
    }

    fn labels(&self, starts: impl Iterator<Item = (State, f64)>) -> BTreeMap<State, f64> {
        let mut todo: BTreeSet<_> = starts.map(|(state, start)| (start.to_bits(), state)).collect();
        let mut labels = BTreeMap::new();
        while let Some((bits, state)) = todo.pop_first() {
            if labels.get(&state).is_none_or(|&old| f64::from_bits(bits) < old) {
                labels.insert(state, f64::from_bits(bits));
                todo.extend(
                    self.moves(state)
                        .into_iter()
                        .map(|(next, cost, _)| ((f64::from_bits(bits) + cost).to_bits(), next)),
                );
            }
        }
        labels
    }

    fn best(&self, from: impl Iterator<Item = State>) -> Option<f64> {
        let labels = self.labels(from.map(|state| (state, 0.0)));
        labels.into_iter().filter(|(state, _)| self.world.ends(state, &self.to)).map(|(_, cost)| cost).reduce(f64::min)
    }

    /// Checks a path against the rules, and returns its cost.
    fn replay(&self, path: &Path<Cell, f64>) -> f64 {
        let (mut state, mut cost) = ((path.places[0], self.world.facing, 0), 0.0);
        for (action, &place) in path.actions.iter().zip(&path.places[1..]) {
            let (next, step, _) = self.moves(state).into_iter().find(|step| step.2 == action).unwrap();
            assert_eq!(next.0, place, "seed {}", self.seed);
            (state, cost) = (next, cost + step);
        }
        assert!(self.from.contains(&path.places[0]) && self.world.ends(&state, &self.to), "seed {}", self.seed);
        assert!(is_near(cost, path.cost) && path.actions.len() == path.moves(), "seed {}", self.seed);
        cost
    }
}

#[test]
fn real_costs_under_any_rules_agree_with_a_naive_search() {
    let count = std::env::var("FEWEST_CASES").map_or(2500, |count| count.parse().unwrap());
    for case in (0..count).filter_map(|seed| case(seed, 6, true)) {
        let Case { seed, world, from, to, .. } = &case;
        let best = case.best(from.iter().map(|&cell| (cell, world.facing, 0)));
        let starts: Vec<_> = from.iter().copied().zip([0.0, (seed % 3) as f64 * 1.25, 7.0]).collect();
        let labels = case.labels(starts.iter().map(|&(cell, start)| ((cell, world.facing, 0), start)));
        let least = |cell| labels.iter().filter(|(state, _)| state.0 == cell).map(|(_, &cost)| cost).reduce(f64::min);
        let agree = |found: Option<f64>, expected: Option<f64>| {
            assert!(
                is_near(found.unwrap_or(-1.0), expected.unwrap_or(-1.0)),
                "seed {seed}: {found:?}, not {expected:?}"
            );
        };
        for only in [Some(GENERIC), None] {
            let mut search = case.searcher(only, Cpu::best());
            agree(search.cost(from, to).unwrap(), best);
            agree(search.path(from, to).unwrap().map(|path| case.replay(&path)), best);
            let field = search.distances_from(&starts).unwrap();
            world.cells().for_each(|cell| agree(field.get(cell), least(cell)));
            match search.paths(from, to) {
                Ok(paths) => paths.take(5).for_each(|path| agree(Some(case.replay(&path)), best)),
                Err(error) => assert!(error.is_limit() && best.unwrap() > 2e8, "seed {seed}"),
            }
            search.set_rules(case.rules().reverse(true)).unwrap();
            let headings = if world.has_headings() { vec![Some(0), Some(1), Some(2), Some(3)] } else { vec![None] };
            let back = case.best(headings.iter().map(|&heading| (from[0], heading, 0)));
            agree(search.distances(to).unwrap().get(from[0]), back);
            if let (Ok(flow), Some(_)) = (search.directions(to), case.best([(from[0], headings[0], 0)].into_iter())) {
                let (mut state, mut cost) = ((from[0], headings[0], 0), 0.0);
                for _ in 0..200 {
                    let Some(name) = flow.get(state.0, Heading::ALL[state.1.unwrap_or(0)]) else { break };
                    let (next, step, _) = case.moves(state).into_iter().find(|step| step.2 == name.name()).unwrap();
                    (state, cost) = ((next.0, next.1, 0), cost + step);
                }
                assert!(world.ends(&state, to), "seed {seed}");
                agree(Some(cost), case.best([(from[0], headings[0], 0)].into_iter()));
            }
        }
    }
}

#[test]
fn the_kernels_for_doubles_agree_with_the_generic_search_to_the_bit() {
    let mut ran = BTreeMap::new();
    for case in (50_000..50_800).filter_map(|seed| case(seed, 50, false)) {
        let Case { seed, from, to, .. } = &case;
        let within = if seed % 5 == 0 { (seed % 97) as f64 * 0.7 } else { f64::INFINITY };
        let ask = |mut search: GridSearch<f64>| {
            search.set_limits(Limits::new().within_real(within));
            let path = search.path(from, to).unwrap().inspect(|path| _ = case.replay(path)).map(|path| path.cost);
            let (cost, count) = (search.cost(from, to), search.count(from, to));
            let field = search.distances_from(&from.iter().copied().zip([0.0, 0.3, 9.0]).collect::<Vec<_>>());
            search.set_rules(case.rules().reverse(true)).unwrap();
            ((path, cost, count, field, search.distances(to)), search.kernel())
        };
        let (expected, _) = ask(case.searcher(Some(GENERIC), Cpu::best()));
        for (only, cpu) in
            Cpu::all().into_iter().map(|cpu| (&[Kernel::Sheet], cpu)).chain([(&[Kernel::Heap], Cpu::best())])
        {
            let (found, kernel) = ask(case.searcher(Some(only), cpu));
            assert!(found == expected, "seed {seed}, {only:?}, {cpu:?}");
            *ran.entry(kernel).or_insert(0) += 1;
        }
        let (found, kernel) = ask(case.searcher(None, Cpu::best()));
        assert!(found == expected, "seed {seed}");
        *ran.entry(kernel).or_insert(0) += 1;
    }
    assert!(["sheet", "heap", "tile", "wide-tile"].iter().all(|kernel| ran[kernel] > 15), "{ran:?}");
}

/// The number of shortest octile paths, from lengths that are held as `(a, b)` for `a + b√2`.
fn exact_count(world: &World, from: Cell, to: Cell) -> BigUint {
    let entry = |(row, col): Cell| i64::from(world.costs.as_ref().unwrap()[row][col]);
    let is_less = |(a, b): (i64, i64), (c, d): (i64, i64)| (a - c) * (a - c).abs() < 2 * (d - b) * (d - b).abs();
    let (mut open, mut closed) = (BTreeMap::from([(from, ((0, 0), BigUint::from(1_u8)))]), BTreeSet::new());
    while let Some(cell) =
        open.iter().reduce(|one, other| if is_less(other.1.0, one.1.0) { other } else { one }).map(|least| *least.0)
    {
        let ((a, b), ways) = open.remove(&cell).unwrap();
        if cell == to {
            return ways;
        }
        closed.insert(cell);
        for ((next, ..), _, name) in world.moves((cell, None, 0)).into_iter().filter(|step| !closed.contains(&step.0.0))
        {
            let length = if name.len() == 1 { (a + entry(next), b) } else { (a, b + entry(next)) };
            let known = open.entry(next).or_insert((length, BigUint::ZERO));
            if is_less(length, known.0) {
                *known = (length, BigUint::ZERO);
            }
            known.1 += if length == known.0 { ways.clone() } else { BigUint::ZERO };
        }
    }
    BigUint::ZERO
}

#[test]
fn true_lengths_tie_exactly_where_entry_costs_are_whole() {
    let mut with_ties = 0;
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let (walls, palette) = (dice.walls(24), dice.pick(&[&[1][..], &[7], &[1, 2], &[100_003, 200_006]]));
        let costs = Some(walls.iter().map(|row| row.iter().map(|_| dice.pick(palette)).collect()).collect());
        let world =
            World { walls, costs, moves: Moves::Eight, no_corner_cutting: dice.chance(0.5), ..World::default() };
        let floor: Vec<Cell> = world.cells().filter(|&cell| !world.is_wall(cell)).collect();
        let (Some(&from), Some(&to)) = (floor.first(), dice.cells(&floor, 1).first()) else { continue };
        let count =
            world.grid().real_search(world.rules().euclidean(true)).unwrap().count(&[from], &[to]).unwrap().count;
        assert_eq!(count, exact_count(&world, from, to), "seed {seed}");
        with_ties += usize::from(count > BigUint::from(3_u8));
    }
    assert!(with_ties > 50, "{with_ties}");
}

#[test]
fn true_lengths_are_right_on_both_sides_of_the_range_of_coarse_ticks() {
    let mut search = Grid::new(4, 60_000).unwrap().real_search(Rules::new().octile()).unwrap();
    for cols in (47_310..47_330).chain([59_999]) {
        let cost = search.cost(&[(0, 0)], &[(3, cols)]).unwrap().unwrap();
        assert!(is_near(cost, (cols - 3) as f64 + 3.0 * 2_f64.sqrt()), "{cols}: {cost}");
    }
    assert_eq!(search.distances(&[(0, 0)]).unwrap().get((0, 59_999)), Some(59_999.0));
}

#[test]
fn ties_that_cannot_be_told_exactly_are_refused() {
    let grid = Grid::new(3, 3).unwrap().with_costs(vec![2_000_000_000; 9]).unwrap();
    let mut search = grid.real_search(Rules::new().octile()).unwrap();
    assert!(is_near(search.cost(&[(0, 0)], &[(1, 2)]).unwrap().unwrap(), 2e9 * (1.0 + 2_f64.sqrt())));
    assert_eq!(search.count(&[(0, 0)], &[(1, 2)]).unwrap().count, 2_u8.into());
    search.set_cost((2, 0), 1.0).unwrap();
    assert!(search.count(&[(0, 0)], &[(1, 2)]).unwrap_err().is_limit());
}

#[test]
fn real_layers_are_bands() {
    let mut search = Grid::new(3, 3).unwrap().real_search(Rules::new().octile()).unwrap();
    assert!(matches!(search.layers(&[(0, 0)]), Err(Error::Invalid(_))));
    search.set_limits(Limits::new().band(0.5));
    assert_eq!(search.layers(&[(0, 0)]).unwrap().sizes(), [1, 0, 3, 0, 4, 1]);
    assert_eq!(search.at(&[(0, 0)], At::Farthest).unwrap().places, [(2, 2)]);
    assert_eq!(search.at(&[(0, 0)], At::Cost(2)).unwrap().places, [(0, 2), (2, 0)]);
    search.set_limits(Limits::new().band(1.0).within_real(2_f64.sqrt()));
    assert_eq!(search.layers(&[(0, 0)]).unwrap().sizes(), [1, 3]);
}

#[test]
fn a_grid_is_whole_for_just_as_long_as_its_costs_are() {
    let grid = Grid::new(1, 4).unwrap().with_real_costs(vec![1.0, 2.0, f64::NAN, f64::INFINITY]).unwrap();
    assert_eq!((grid.costs(), grid.walls()), (Some(&[1, 2, 1, 1][..]), &[false, false, true, true][..]));
    assert!(grid.clone().with_real_costs(vec![1.0, -0.5, 1.0, 1.0]).is_err());
    assert!(grid.search(Rules::new().octile()).is_err() && grid.search(Rules::new().euclidean(true)).is_ok());
    let mut search = grid.real_search(Rules::new()).unwrap();
    for (cost, is_whole, fits) in [(0.5, false, false), (3.0, true, true), (1e10, true, false), (1.0, true, true)] {
        search.set_cost((0, 1), cost).unwrap();
        assert_eq!(search.cost(&[(0, 0)], &[(0, 1)]), Ok(Some(cost)));
        assert_eq!((search.has_whole_costs(), search.grid().search(Rules::new()).is_ok()), (is_whole, fits));
    }
    assert_eq!((search.grid().costs(), search.grid().real_costs()), (None, None));
}

#[test]
fn every_question_sees_the_same_sums() {
    for step in [0.1, 0.5] {
        let mut search = Grid::new(4, 4).unwrap().real_search(Rules::new().real_step_costs(step, step)).unwrap();
        let (from, to) = ([(0, 0)], [(0, 3)]);
        let cost = search.cost(&from, &to).unwrap().unwrap();
        assert_eq!((cost, search.path(&from, &to).unwrap().unwrap().cost), (step + step + step, cost));
        search.set_limits(Limits::new().within_real(cost).band(step));
        assert_eq!(search.count(&from, &to).unwrap().count, 1_u8.into());
        assert_eq!(search.layers(&from).unwrap().sizes(), [1, 2, 3, 4]);
    }
}
