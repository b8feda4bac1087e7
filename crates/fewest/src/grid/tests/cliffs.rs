//! One odd cell, or an edit, must not send a map to a slow kernel for good.

use super::GENERIC;
use super::random::Dice;
use crate::grid::{Grid, GridSearch, Moves, Rules};
use crate::{Cost, Searcher};

fn kernel_of_field(search: &mut GridSearch) -> &'static str {
    let mut generic = search.fork();
    generic.engine.kernels.only = Some(GENERIC);
    assert!(search.distances(&[(0, 0)]).unwrap() == generic.distances(&[(0, 0)]).unwrap());
    search.kernel()
}

#[test]
fn the_lanes_follow_the_costs_that_can_be_paid() {
    let mut search = Grid::new(40, 40).unwrap().search(Rules::new().moves(Moves::Eight).step_costs(10, 14)).unwrap();
    for (cost, wall, kernel) in [
        (9999, false, "wide-tile"),
        (2, false, "tile"),
        (100_000, true, "tile"),
        (100_000, false, "wide-tile"),
        (200_000_000, false, "sheet"),
        (1, false, "tile"),
    ] {
        search.set_cost((20, 20), cost).and_then(|()| search.set_wall((20, 20), wall)).unwrap();
        assert_eq!(kernel_of_field(&mut search), kernel, "{cost}");
    }
}

#[test]
fn sweeps_that_go_round_and_round_change_no_answer() {
    let side = 200;
    for (barrier, rules) in [(60_000, Rules::new()), (700, Rules::new().moves(Moves::Eight).corner_cutting(false))] {
        let is_barrier = |at: usize| at / side % 2 == 1 && at % side != if at / side % 4 == 1 { side - 1 } else { 0 };
        let costs: Vec<Cost> = (0..side * side).map(|at| if is_barrier(at) { barrier } else { 1 }).collect();
        let grid = Grid::new(side, side).unwrap().with_costs(costs).unwrap();
        let mut search = grid.search(rules).unwrap();
        assert!((0..2).all(|_| kernel_of_field(&mut search) != "radix-heap"));
        let real = grid.real_search(rules.real_step_costs(1.000_01, 1.000_01)).unwrap().distances(&[(0, 0)]).unwrap();
        let whole = search.distances(&[(0, 0)]).unwrap().get((side - 2, 0)).unwrap();
        assert!((real.get((side - 2, 0)).unwrap() / f64::from(whole) - 1.000_01).abs() < 1e-9);
    }
}

#[test]
fn a_cheap_diagonal_and_a_step_back_can_beat_a_step_sideways() {
    for seed in 0..3000 {
        let mut dice = Dice::new(seed);
        let costs = (0..100).map(|_| dice.pick(&[0, 1, 2, 30, 90])).collect();
        let grid = Grid::from_walls(10, 10, (0..100).map(|at| at > 0 && dice.chance(0.35)).collect()).unwrap();
        let rules = Rules::new().moves(Moves::Eight).step_costs(9, 1).reverse(true);
        assert_eq!(kernel_of_field(&mut grid.with_costs(costs).unwrap().search(rules).unwrap()), "tile");
    }
}

#[test]
fn clearances_take_turns_on_boards_that_follow_every_edit() {
    let mut search = Grid::new(30, 30).unwrap().search(Rules::new()).unwrap();
    let mut walls_at = Vec::new();
    for round in 0..8 {
        search.set_wall((3 * round + 4, 3 * round + 4), true).unwrap();
        for clearance in [0.0, 1.5] {
            let rules = Rules::new().clearance(clearance);
            search.set_rules(rules).unwrap();
            assert_eq!(search.distances(&[(0, 0)]), search.grid().search(rules).unwrap().distances(&[(0, 0)]));
            walls_at.push(search.searched_grid().walls().as_ptr());
        }
    }
    assert!(walls_at[2..].windows(3).all(|three| three[0] == three[2]), "a board was built again");
}
