//! The front door: a knight's way across a chessboard, from a closure.

type Square = (i32, i32);

fn jumps(&(file, rank): &Square) -> impl Iterator<Item = Square> + use<> {
    let offsets = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    offsets
        .into_iter()
        .map(move |(x, y)| (file + x, rank + y))
        .filter(|(x, y)| (0..8).contains(x) && (0..8).contains(y))
}

fn main() -> fewest::Result<()> {
    if let Some(path) = fewest::search((0, 0), jumps).path((7, 7))? {
        println!("{} jumps: {:?}", path.moves(), path.places);
    }
    println!("{} ways to do it", fewest::search((0, 0), jumps).count((7, 7))?.count);
    Ok(())
}

#[test]
fn corner_to_corner_takes_six_jumps_in_108_ways() {
    let count = fewest::search((0, 0), jumps).count((7, 7)).unwrap();
    assert_eq!((count.cost, count.count), (Some(6), 108_u8.into()));
}
