//! The mistakes that look right in a hand-written search, and the sizes at which they show.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fewest::grid::{Grid, Minimize, Rules};
use fewest::prelude::*;
use fewest::puzzle::{Puzzle, Slide, Words};
use fewest::{BigUint, Limits, Search, classic};

fn matrix(rows: &[&str]) -> Vec<Vec<i64>> {
    rows.iter().map(|row| row.bytes().map(|digit| i64::from(digit - b'0')).collect()).collect()
}

#[test]
fn no_minute_is_counted_for_the_last_layer() {
    let minutes = |rows: &[&str]| classic::rotting_oranges(&matrix(rows), &Limits::new()).unwrap();
    assert_eq!(
        [minutes(&["2"]), minutes(&["0"]), minutes(&["21"]), minutes(&["211"]), minutes(&["201"])],
        [Some(0), Some(0), Some(1), Some(2), None]
    );
}

#[test]
fn a_start_that_is_already_dead_goes_nowhere() {
    let turns = |dead: &str, target| classic::open_the_lock(&[dead], target, &Limits::new()).unwrap();
    assert_eq!(
        [turns("0000", "0001"), turns("0000", "0000"), turns("0001", "0001"), turns("5555", "0001")],
        [None, None, None, Some(1)]
    );
    assert_eq!(classic::binary_matrix(&matrix(&["1"]), &Limits::new()), Ok(None));
}

#[test]
fn the_first_arrival_is_not_kept_when_steps_cost_0_or_1() {
    // The goal is first met through two walls, and the way round breaks none.
    let grid = Grid::from_rows(&[".##.", ".##.", "...."], '#').unwrap();
    let path =
        grid.search(Rules::new().minimize(Minimize::Walls)).unwrap().path(&[(0, 0)], &[(0, 3)]).unwrap().unwrap();
    assert_eq!((path.cost, path.moves()), (0, 7));
    let moves = |&state: &u8| [vec![(3, 1), (1, 0)], vec![(2, 0)], vec![(3, 0)], vec![]][usize::from(state)].clone();
    assert_eq!(fewest::search_with_costs(0, moves).cost(3), Ok(Some(0)));
}

#[test]
fn the_cell_is_not_marked_when_the_state_holds_more() {
    // Breaking the first wall reaches the middle sooner, but the break is needed for the last wall.
    let grid = matrix(&["010010", "000010"]);
    assert_eq!(classic::obstacle_elimination(&grid, 1, &Limits::new()), Ok(Some(6)));
    let grid = matrix(&["01000", "01011", "00011", "11110"]);
    assert_eq!(classic::obstacle_elimination(&grid, 1, &Limits::new()), Ok(None));
    let grid = matrix(&["010001", "010101", "000101", "111111", "111100"]);
    assert_eq!(classic::obstacle_elimination(&grid, 1, &Limits::new()), Ok(Some(13)));
    // With no left turns, the way to the finish crosses its own track.
    assert_eq!(classic::no_left_turns(&["XXFXXX", "S    X", "XX X X", "XX   X"], &Limits::new()), Ok(Some(11)));
}

/// The moves of an open square, counting the calls.
fn counted_moves(calls: &AtomicUsize) -> impl Fn(&(i32, i32)) -> Vec<(i32, i32)> + Sync {
    move |&(row, col)| {
        calls.fetch_add(1, Relaxed);
        [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
            .into_iter()
            .filter(|(r, c)| (0..40).contains(r) && (0..40).contains(c))
            .collect()
    }
}

#[test]
fn a_state_is_marked_when_it_enters_the_queue_and_so_is_expanded_once() {
    let calls = AtomicUsize::new(0);
    assert_eq!(fewest::search((0, 0), counted_moves(&calls)).distances().unwrap().len(), 1600);
    assert_eq!(calls.into_inner(), 1600);
}

#[test]
fn many_sources_take_one_search_and_not_one_each() {
    let calls = AtomicUsize::new(0);
    let layers = fewest::search((0, 0), counted_moves(&calls)).also_from((1..40).map(|row| (row, 0))).layers().unwrap();
    assert_eq!((layers.sizes(), calls.into_inner()), (&[40; 40][..], 1600));
}

#[test]
fn the_fewest_edges_are_not_taken_for_the_least_cost() {
    let moves = |&state: &u8| [vec![(2, 10), (1, 1)], vec![(2, 1)], vec![]][usize::from(state)].clone();
    let path = fewest::search_with_costs(0, moves).path(2).unwrap().unwrap();
    assert_eq!((path.cost, path.places), (2, vec![0, 1, 2]));
}

/// Comparing all pairs would take 10^10 comparisons, and the test would not end.
#[test]
fn ladders_never_compare_all_pairs_of_words() {
    let words = Words::new((0..100_000).map(|number| format!("{number:05}")));
    let layers = Search::new(words).layers(&["00000".into()]).unwrap();
    assert_eq!(layers.sizes(), [1, 45, 810, 7290, 32805, 59049]);
}

/// Linking every stop of the route to every other would not fit the memory limit.
#[test]
fn bus_routes_is_linear_in_the_length_of_the_routes() {
    let (routes, limits) = ([(0..100_000).collect(), vec![99_999, 100_000]], Limits::new().max_memory(30_000_000));
    assert_eq!(classic::bus_routes(&routes, 0, 100_000, &limits), Ok(Some(2)));
    assert_eq!(classic::bus_routes(&routes, 0, -1, &limits), Ok(None));
}

#[test]
fn the_count_across_an_empty_grid_is_exact_and_listing_is_lazy() {
    let mut search =
        Grid::new(100, 100).unwrap().search(Rules::new()).unwrap().with_limits(Limits::new().max_memory(3_000_000));
    let binomial = (1..=99_u32).fold(BigUint::from(1_u8), |product, k| product * (99 + k) / k);
    assert_eq!(search.count(&[(0, 0)], &[(99, 99)]).unwrap().count, binomial);
    assert_eq!(
        search.paths(&[(0, 0)], &[(99, 99)]).unwrap().take(3).map(|path| path.moves()).collect::<Vec<_>>(),
        [198; 3]
    );
}

#[test]
fn a_path_of_a_million_moves_overflows_no_stack() {
    let line = || fewest::search(0_u32, |&n| [n + 1]);
    assert_eq!(line().path(1_000_000).unwrap().unwrap().moves(), 1_000_000);
    assert_eq!(line().paths(1_000_000).unwrap().map(|path| path.moves()).collect::<Vec<_>>(), [1_000_000]);
    let mut corridor = Grid::new(1, 1_000_001).unwrap().search(Rules::new()).unwrap();
    assert_eq!(corridor.path(&[(0, 0)], &[(0, 1_000_000)]).unwrap().unwrap().moves(), 1_000_000);
    assert_eq!(corridor.count(&[(0, 0)], &[(0, 1_000_000)]).unwrap().count, 1_u8.into());
}

/// A state for each number of breaks would not fit the memory limit.
#[test]
fn a_huge_number_of_breaks_costs_no_more_than_a_small_one() {
    let (solid, limits) = (vec![vec![1; 300]; 300], Limits::new().max_memory(2_000_000));
    assert_eq!(classic::obstacle_elimination(&solid, 1_000_000_000, &limits), Ok(Some(598)));
    assert_eq!(classic::obstacle_elimination(&solid, 597, &limits), Ok(None));
}

#[test]
fn parity_rules_out_exactly_the_unreachable_half_of_a_sliding_puzzle() {
    use fewest::{Numbering, Space};
    for (rows, cols) in [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4)] {
        let (puzzle, mut search) = (Slide::new(rows, cols).unwrap(), Search::new(Slide::new(rows, cols).unwrap()));
        let reached = search.distances(&[puzzle.solved()]).unwrap();
        let numbering = puzzle.numbering().unwrap();
        let hopeful =
            (0..numbering.count()).filter(|&number| puzzle.may_reach(&puzzle.solved(), &numbering.state(number)));
        let mut numbers: Vec<u64> = reached.iter().map(|(state, _)| numbering.number(state)).collect();
        numbers.sort_unstable();
        assert!(hopeful.eq(numbers), "{rows}x{cols}");
    }
    let fifteen = Slide::new(4, 4).unwrap();
    let (swapped, solved) = (fifteen.parse("1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0").unwrap(), fifteen.solved());
    assert_eq!(Search::new(fifteen).with_limits(Limits::new().max_memory(1000)).path(&[swapped], &[solved]), Ok(None));
}

#[test]
fn a_dead_combination_is_no_path_even_when_it_is_a_source_and_a_goal() {
    let lock = fewest::puzzle::Lock::new(4, &["1111"]).unwrap();
    let [dead, zeros, goal] = ["1111", "0000", "0002"].map(|digits| lock.parse(digits).unwrap());
    assert_eq!(Search::new(lock).cost(&[dead.clone(), zeros], &[dead, goal]), Ok(Some(2)));
}

#[test]
fn no_goals_and_no_sources_mean_no_path() {
    let mut search = Grid::new(5, 5).unwrap().search(Rules::new()).unwrap();
    assert_eq!((search.path(&[(0, 0)], &[]), search.path(&[], &[(0, 0)])), (Ok(None), Ok(None)));
}

#[test]
fn a_bounded_question_on_a_grid_goes_no_farther_than_its_bound() {
    let dear = Grid::new(1, 4).unwrap().with_costs(vec![1, 1, 2_000_000_000, 2_000_000_000]).unwrap();
    assert_eq!(dear.search(Rules::new()).unwrap().at(&[(0, 0)], fewest::At::Cost(1)).unwrap().places, [(0, 1)]);
    // A field of the whole map would not fit the memory limit.
    for (rules, sizes) in [(Rules::new(), [1, 4, 8]), (Rules::new().rotate(true).reverse(true), [1, 4, 4])] {
        let search = Grid::new(1000, 1000).unwrap().search(rules).unwrap();
        assert_eq!(
            search.with_limits(Limits::new().within(2).max_memory(100_000)).layers(&[(9, 9)]).unwrap().sizes(),
            sizes
        );
    }
}

#[test]
fn a_map_prepared_for_other_rules_is_not_reused() {
    let grid = Grid::from_rows(&["......", "......", "..#...", "......", "......"], '#').unwrap();
    let mut search = grid.search(Rules::new()).unwrap();
    for (clearance, cost) in [(0.0, 7), (1.0, 9), (0.0, 7)] {
        search.set_rules(Rules::new().clearance(clearance)).unwrap();
        assert_eq!(search.cost(&[(2, 0)], &[(2, 5)]).unwrap(), Some(cost));
    }
}
