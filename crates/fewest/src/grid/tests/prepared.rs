//! Jump points, and what preparing adds, against the generic search.

use super::naive::World;
use super::random::Dice;
use super::{Case, GENERIC, cases};
use crate::grid::kernels::Kernel;
use crate::grid::{Cell, Grid, Moves, Rules};
use crate::search::cpu::Cpu;
use crate::{Cost, Limits, PathFinder, Searcher};

#[test]
fn jumping_agrees_with_the_generic_search_prepared_or_not_and_through_edits() {
    let mut jumped = 0;
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let factors = dice.pick(&[(2, 3), (10, 14), (100, 199), (33_461, 47_321), (40_000_000, 50_000_000)]);
        let (walls, cpu) = (dice.walls(140), dice.pick(&Cpu::all()));
        let world = World {
            walls,
            moves: Moves::Eight,
            no_corner_cutting: true,
            step_costs: Some(factors),
            ..World::default()
        };
        let within = if seed % 7 == 0 { factors.0 * 20 } else { Cost::MAX };
        let mut case = Case { seed, world, from: Vec::new(), to: Vec::new(), starts: Vec::new(), within };
        let (cells, mut search): (Vec<Cell>, _) =
            (case.world.cells().collect(), case.searcher(Some(&[Kernel::Jump, Kernel::WideTile]), cpu));
        for round in 0..4 {
            let floor: Vec<Cell> = search.grid().floor().collect();
            let Some(&from) = dice.cells(&floor, 1).first() else { break };
            if round % 2 == 1 {
                search.prepare().unwrap();
            }
            let mut generic =
                search.grid().real_search(case.world.rules()).unwrap().with_limits(search.limits().clone());
            generic.engine.kernels.only = Some(GENERIC);
            let field = generic.distances(&[from]).unwrap();
            for _ in 0..25 {
                (case.from, case.to) = (vec![from], vec![dice.pick(&floor)]);
                let (found, expected) = (search.path(&case.from, &case.to), field.get(case.to[0]));
                let found = found.map(|path| path.map(|path| case.replay(&path).1.0 as f64)).ok();
                assert_eq!(
                    found,
                    Some(expected).filter(|_| expected < Some(2147483647.0)),
                    "seed {seed}, round {round}"
                );
                jumped += usize::from(search.kernel() == "jump");
            }
            for _ in 0..12 {
                let ((row, col), wall) = (dice.pick(&cells), round == 1 || dice.chance(0.5));
                case.world.walls[row][col] = wall;
                search.set_wall((row, col), wall).unwrap();
            }
        }
    }
    assert!(jumped > 10_000, "{jumped}");
}

#[test]
fn preparing_changes_no_answer_under_any_rules_and_no_edit_leaves_it_stale() {
    let mut ruled_out = 0;
    for case in cases(60_000..60_500, 50, false).chain(cases(61_000..61_300, 14, true)) {
        let (Case { seed, from, to, .. }, mut dice) = (&case, Dice::new(case.seed));
        let [mut prepared, mut plain] = [(); 2].map(|()| case.searcher(None, Cpu::best()));
        for _ in 0..3 {
            prepared.prepare().unwrap();
            for _ in 0..3 {
                assert_eq!(prepared.cost(from, to), plain.cost(from, to), "seed {seed}");
                ruled_out += usize::from(prepared.kernel() == "ruled-out");
                assert_eq!(prepared.count(from, to), plain.count(from, to), "seed {seed}");
                let cell = (dice.below(plain.grid().rows()), dice.below(plain.grid().cols()));
                let (wall, cost) = (dice.chance(0.6), dice.pick(&[None, None, None, Some(0), Some(1), Some(9)]));
                for search in [&mut prepared, &mut plain] {
                    _ = cost.map(|cost| search.set_cost(cell, cost)).unwrap_or_else(|| search.set_wall(cell, wall));
                }
            }
        }
    }
    assert!(ruled_out > 50, "{ruled_out}");
}

#[test]
fn landmarks_spare_most_of_a_search() {
    // The way to the goal leads away from it, round a long wall.
    let walls = (0..400 * 400).map(|at| at % 400 == 200 && at / 400 > 0).collect();
    let mut search = Grid::from_walls(400, 400, walls).unwrap().search(Rules::new()).unwrap();
    let touched = |search: &mut crate::grid::GridSearch| {
        assert_eq!(search.cost(&[(399, 199)], &[(399, 201)]), Ok(Some(800)));
        search.engine.kernels.tiles.bytes()
    };
    let unprepared = touched(&mut search);
    search.prepare().unwrap();
    assert!(touched(&mut search) * 2 < unprepared);
    search.set_limits(Limits::new().max_memory(1_000_000));
    search.set_wall((5, 200), false).unwrap();
    assert!(search.prepare().unwrap_err().is_limit());
}

#[test]
fn only_a_long_batch_of_hard_pairs_repays_preparing() {
    let mut dice = Dice::new(1);
    let mut walls: Vec<bool> = (0..200 * 200).map(|_| dice.chance(0.2)).collect();
    walls.iter_mut().step_by(201).for_each(|wall| *wall = false);
    let [rough, open] = [walls, vec![false; 200 * 200]]
        .map(|walls| Grid::from_walls(200, 200, walls).unwrap().real_search(Rules::new().octile()).unwrap());
    let pairs = [((3, 3), (190, 190))].repeat(2000);
    assert!(rough.repays_preparing(&pairs) && !rough.repays_preparing(&pairs[..20]) && !open.repays_preparing(&pairs));
}
