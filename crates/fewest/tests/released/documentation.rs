//! The examples of the released documentation.

#[test]
fn classic() -> Result<(), fewest::Error> {
    use fewest::{Limits, classic};

    let oranges = [vec![2, 1, 1], vec![1, 1, 0], vec![0, 1, 1]];
    assert_eq!(classic::rotting_oranges(&oranges, &Limits::new())?, Some(4));
    Ok(())
}

#[test]
fn graph() -> Result<(), fewest::Error> {
    use fewest::graph::{Builder, Edges};
    use fewest::prelude::*;

    let mut builder = Builder::new();
    for (one, other) in [("Ada", "Bo"), ("Bo", "Cy"), ("Cy", "Di"), ("Bo", "Di")] {
        let ends = (builder.vertex(one)?, builder.vertex(other)?);
        builder.edge(ends.0, ends.1, 1)?;
    }
    let graph = builder.build(Edges::Undirected);
    let [ada, di] = ["Ada", "Di"].map(|name| graph.vertex(name).expect("it was added"));

    let mut search = graph.search();
    assert_eq!(search.cost(&[ada], &[di])?, Some(2));
    assert_eq!(search.layers_each(&graph.vertices().collect::<Vec<_>>())?.sizes(), [4, 8, 4]);
    Ok(())
}

#[test]
fn grid() -> Result<(), fewest::Error> {
    use fewest::grid::{Grid, Heading, Rules, Turns};
    use fewest::prelude::*;

    let grid = Grid::from_rows(&["...", "...", "#.."], '#')?;
    let mut search = grid.search(Rules::new().facing(Heading::North).turns(Turns::RIGHT))?;

    // The goal is just to the left, and it takes three right turns to face it.
    let path = search.path(&[(1, 1)], &[(1, 0)])?.expect("there is room to go round");
    assert_eq!(path.actions, ["N", "E", "S", "W", "W"]);
    assert_eq!(search.distances(&[(1, 1)])?.get((1, 0)), Some(5));
    Ok(())
}

#[test]
fn lib() -> Result<(), fewest::Error> {
    let path = fewest::search(1_u32, |&n| [n + 1, n * 2]).path(10)?.expect("counting gets there");
    assert_eq!(path.places, [1, 2, 4, 5, 10]);
    Ok(())
}

#[test]
fn puzzle() -> Result<(), fewest::Error> {
    use fewest::Search;
    use fewest::prelude::*;
    use fewest::puzzle::{Puzzle, Slide};

    let puzzle = Slide::new(3, 3)?;
    let (hardest, solved) = (puzzle.parse("8,6,7,2,5,4,3,0,1")?, puzzle.solved());
    assert_eq!(Search::new(puzzle).cost(&[hardest], &[solved])?, Some(31));
    Ok(())
}

#[test]
fn search_closure_1() -> Result<(), fewest::Error> {
    let knight = |&(x, y): &(i32, i32)| {
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)].map(|(dx, dy)| (x + dx, y + dy))
    };
    let path = fewest::search((0, 0), knight).path((7, 7))?.expect("a knight gets everywhere");
    assert_eq!(path.moves(), 6);
    Ok(())
}

#[test]
fn search_closure_2() -> Result<(), fewest::Error> {
    let roads = |&town: &char| match town {
        'a' => vec![('c', 10), ('b', 3)],
        'b' => vec![('c', 4)],
        _ => vec![],
    };
    assert_eq!(fewest::search_with_costs('a', roads).cost('c')?, Some(7));
    Ok(())
}

#[test]
fn search_limits() {
    use fewest::{Error, Limits};

    let endless = fewest::search(0_u64, |&n| [n + 1, n * 3]).with_limits(Limits::new().max_memory(1 << 20));
    assert!(matches!(endless.layers(), Err(Error::Memory { .. })));
}

#[test]
fn search_space() -> Result<(), fewest::Error> {
    use fewest::prelude::*;
    use fewest::{Cost, Search, Space};

    /// Add one for a cost of 1, or double for a cost of 3.
    struct Calculator;

    impl Space for Calculator {
        type State = u64;

        fn moves(&self, &n: &u64, mut visit: impl FnMut(u64, Cost)) {
            visit(n + 1, 1);
            visit(n * 2, 3);
        }
    }

    assert_eq!(Search::new(Calculator).cost(&[1], &[20])?, Some(10));
    Ok(())
}

#[test]
fn transit() -> Result<(), fewest::Error> {
    use fewest::transit::{Call, Network, Part};

    let mut network = Network::new(5);
    network.add_route([0, 1, 2].map(Call::at))?;
    network.add_route([3, 4].map(Call::at))?;
    network.add_change(1, 3, 80)?;

    let trip = network.into_search().trip(&[vec![0]], &[vec![4]])?.expect("the routes pass close by");
    assert_eq!(trip.rides, 2);
    assert!(matches!(trip.parts[1], Part::Walk { from: 1, to: 3, metres: 80, .. }));
    Ok(())
}

#[test]
fn readme_page() {
    use fewest::grid::{Grid, Rules};
    use fewest::prelude::*;

    fn main() -> fewest::Result<()> {
        // Any states, from a closure.
        let path = fewest::search(1_u32, |&n| [n + 1, n * 2]).path(100)?;
        assert_eq!(path.map(|path| path.moves()), Some(8));

        // A grid, where turning in place costs a move.
        let grid = Grid::from_rows(&["..#", "..#", "..."], '#')?;
        let field = grid.search(Rules::new().rotate(true))?.distances(&[(0, 0)])?;
        assert_eq!(field.get((2, 2)), Some(5));
        Ok(())
    }
    main().unwrap();
}

#[test]
fn graphs_page() {
    use fewest::graph::{Edges, Graph};
    use fewest::prelude::*;

    let graph = Graph::from_edges(4, [(0, 1), (1, 2)], Edges::Directed).unwrap();
    assert_eq!(graph.search().distances(&[0]).unwrap(), [0, 1, 2, fewest::UNREACHED]);
}

#[test]
fn grids_page() {
    use fewest::grid::{Grid, Heading, Rules};
    use fewest::prelude::*;

    fn main() -> fewest::Result<()> {
        let mut search = Grid::from_rows(&[".#.", "..."], '#')?.search(Rules::new())?;

        let field = search.distances_from(&[((0, 0), 10), ((0, 2), 0)])?;
        assert_eq!(field.get((0, 0)), Some(4));

        // The heading matters only under a heading rule.
        let flow = search.directions(&[(0, 2)])?;
        assert_eq!(flow.get((0, 0), Heading::North).map(|next| next.name()), Some("S"));

        search.set_wall((0, 1), false)?; // A door opens, and nothing is rebuilt.
        assert_eq!(search.cost(&[(0, 0)], &[(0, 2)])?, Some(2));
        Ok(())
    }
    main().unwrap();
}

#[test]
fn patterns_page_1() {
    use fewest::{
        grid::{Grid, Rules},
        prelude::*,
    };

    let grid = Grid::from_rows(&[".#.", "..."], '#').unwrap();
    let path = grid.search(Rules::new()).unwrap().path(&[(0, 0)], &[(0, 2)]).unwrap();
    assert_eq!(path.unwrap().actions, ["S", "E", "E", "N"]);
}

#[test]
fn patterns_page_2() {
    use fewest::{
        grid::{Grid, Rules},
        prelude::*,
    };

    let field = Grid::new(1, 5).unwrap().search(Rules::new()).unwrap().distances(&[(0, 0), (0, 4)]).unwrap();
    assert_eq!(field.as_slice(), [0, 1, 2, 1, 0]);
}

#[test]
fn patterns_page_3() {
    let moves = |&n: &u32| [n * 2, n.saturating_sub(1)];
    assert_eq!(fewest::search(5, moves).cost(8), Ok(Some(2)));
}

#[test]
fn patterns_page_4() {
    // Walk one square at a time, or spend one of two jumps to go five.
    let moves =
        |&(at, jumps): &(u32, u32)| [(at + 1, jumps)].into_iter().chain((jumps > 0).then(|| (at + 5, jumps - 1)));
    let path = fewest::search((0, 2), moves).path_where(|&(at, _)| at == 16).unwrap();
    assert_eq!(path.unwrap().moves(), 8);
}

#[test]
fn patterns_page_5() {
    // Doubling is free, and adding one costs 1.
    let moves = |&n: &u32| [(n * 2, 0), (n + 1, 1)].into_iter().filter(|&(next, _)| next <= 100);
    assert_eq!(fewest::search_with_costs(0, moves).cost(100), Ok(Some(3)));
}

#[test]
fn patterns_page_6() {
    let routes = [vec![1, 2, 3, 4, 5], vec![5, 6]];
    assert_eq!(fewest::classic::bus_routes(&routes, 1, 6, &fewest::Limits::new()), Ok(Some(2)));
}
