//! The examples of the released documentation.

#[test]
fn lib() -> Result<(), fewest_io::Error> {
    use fewest::grid::Rules;
    use fewest::prelude::*;
    use fewest_io::read::{GridOptions, Input, read_grid};

    let maze = read_grid(Input::from_bytes("maze.txt", "S#F\r\n...\r\n"), &GridOptions::default())?;
    let cost = maze.grid.search(Rules::new())?.cost(&maze.sources, &maze.goals)?;
    assert_eq!(cost, Some(4));
    Ok(())
}
