//! A goal that is a test and not a state: measure 4 litres with jugs of 3 and 5.

const SMALL: u32 = 3;
const LARGE: u32 = 5;

fn pours(&(small, large): &(u32, u32)) -> [(u32, u32); 6] {
    let (to_large, to_small) = (small.min(LARGE - large), large.min(SMALL - small));
    [
        (SMALL, large),
        (small, LARGE),
        (0, large),
        (small, 0),
        (small - to_large, large + to_large),
        (small + to_small, large - to_small),
    ]
}

fn measure(litres: u32) -> fewest::Result<Option<fewest::Path<(u32, u32)>>> {
    fewest::search((0, 0), pours).path_where(|&(small, large)| small == litres || large == litres)
}

fn main() -> fewest::Result<()> {
    match measure(4)? {
        Some(path) => println!("{} pours: {:?}", path.moves(), path.places),
        None => println!("it cannot be done"),
    }
    Ok(())
}

#[test]
fn four_litres_take_six_pours_and_seven_cannot_be_held() {
    assert_eq!(measure(4).unwrap().unwrap().moves(), 6);
    assert_eq!(measure(7).unwrap(), None);
}
