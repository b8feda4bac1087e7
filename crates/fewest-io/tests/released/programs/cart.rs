//! Moves that cost different amounts: a cart that must go straight for 4 to 10 cells, and then turn, over ground
//! where each digit is the cost of entering its cell.

use fewest::Cost;

const GROUND: [&[u8]; 6] =
    [b"111111111111", b"199919999991", b"199919999991", b"199919999991", b"111111111991", b"999999999991"];

/// A row, a column, and whether the next run is along the row. One move is a whole run, so the state needs no count.
type Cart = (usize, usize, bool);

fn runs(&(row, col, along_row): &Cart) -> Vec<(Cart, Cost)> {
    let mut runs = Vec::new();
    for way in [-1, 1] {
        let mut cost = 0;
        for length in 1..=10 {
            let [rows, cols] = if along_row { [0, way * length] } else { [way * length, 0] };
            let (row, col) = (row.wrapping_add_signed(rows), col.wrapping_add_signed(cols));
            let Some(digit) = GROUND.get(row).and_then(|cells| cells.get(col)) else { break };
            cost += Cost::from(digit - b'0');
            runs.extend((length >= 4).then_some(((row, col, !along_row), cost)));
        }
    }
    runs
}

fn cheapest() -> fewest::Result<Option<fewest::Path<Cart>>> {
    fewest::search_with_costs((0, 0, true), runs)
        .also_from([(0, 0, false)])
        .path_where(|&(row, col, _)| (row, col) == (5, 11))
}

fn main() -> fewest::Result<()> {
    if let Some(path) = cheapest()? {
        println!("cost {}, turning at {:?}", path.cost, path.places.iter().map(|at| (at.0, at.1)).collect::<Vec<_>>());
    }
    Ok(())
}

#[test]
fn the_top_row_is_one_cell_too_long_for_one_run() {
    let turns: Vec<_> = cheapest().unwrap().unwrap().places.iter().map(|at| (at.0, at.1)).collect();
    assert_eq!(turns, [(0, 0), (4, 0), (4, 4), (0, 4), (0, 11), (5, 11)]);
}
