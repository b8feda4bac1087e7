//! The values of the released constants.

use fewest::grid::{Heading, Move, Turns};

#[test]
fn numbers() {
    assert_eq!((fewest::MAX_COST, fewest::MAX_LAYERS, fewest::UNREACHED), (2_147_483_646, 16_777_216, -1));
    assert_eq!((fewest::grid::MAX_CELLS, fewest::graph::MAX_VERTICES), (1_073_741_824, 4_294_967_294));
    assert_eq!((fewest::classic::ROOM, fewest::puzzle::Multiply::CLASSIC_MODULUS), (2_147_483_647, 100_000));
}

#[test]
fn moves_and_headings_keep_their_order() {
    let names: Vec<&str> = Move::all().take(18).map(Move::name).collect();
    assert_eq!(names.join(" "), "N E S W NE SE SW NW NNE ENE ESE SSE SSW WSW WNW NNW left right");
    assert!(Move::all().enumerate().all(|(index, next)| next.index() == index));
    assert_eq!((Move::LEFT.index(), Move::RIGHT.index()), (16, 17));
    assert_eq!(Heading::ALL, [Heading::North, Heading::East, Heading::South, Heading::West]);
}

#[test]
fn turns_are_a_set() {
    let turns = [Turns::LEFT, Turns::RIGHT, Turns::BACK];
    for (one, other) in turns.into_iter().flat_map(|one| turns.map(|other| (one, other))) {
        assert!(one != Turns::NONE && one | Turns::NONE == one);
        assert_eq!([one, other].contains(&(one | other)), one == other);
    }
}
