//! A state that is more than a place: the keys held decide which doors open, so a cell may be worth visiting twice.

use fewest::prelude::*;
use fewest::{Cost, Costs, Search, Space};

/// Lower-case letters are keys, and the same letters in upper case their doors.
const DUNGEON: [&[u8]; 5] = [b"#########", b"#b.A.@.a#", b"#####B###", b"#......!#", b"#########"];
const START: Explorer = Explorer { row: 1, col: 5, keys: 0 };
const TREASURE: Explorer = Explorer { row: 3, col: 7, keys: 0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Explorer {
    row: usize,
    col: usize,
    keys: u32,
}

struct Dungeon;

impl Space for Dungeon {
    type State = Explorer;

    fn moves(&self, &Explorer { row, col, keys }: &Explorer, mut visit: impl FnMut(Explorer, Cost)) {
        for (row, col) in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)] {
            match DUNGEON[row][col] {
                b'#' => {}
                door @ b'A'..=b'Z' if keys & 1 << (door - b'A') == 0 => {}
                key @ b'a'..=b'z' => visit(Explorer { row, col, keys: keys | 1 << (key - b'a') }, 1),
                _ => visit(Explorer { row, col, keys }, 1),
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    /// Goals and distances are about cells, whatever keys are held there.
    fn place(&self, explorer: &Explorer) -> Option<Explorer> {
        Some(Explorer { keys: 0, ..*explorer })
    }
}

fn main() -> fewest::Result<()> {
    if let Some(path) = Search::new(Dungeon).path(&[START], &[TREASURE])? {
        println!("{} steps: {:?}", path.moves(), path.places.iter().map(|at| (at.row, at.col)).collect::<Vec<_>>());
    }
    Ok(())
}

#[test]
fn the_way_leads_back_past_the_start_twice() {
    let mut search = Search::new(Dungeon);
    assert_eq!(search.cost(&[START], &[TREASURE]).unwrap(), Some(2 + 6 + 4 + 4));
    assert_eq!(search.layers(&[START]).unwrap().reached(), 15);
}
