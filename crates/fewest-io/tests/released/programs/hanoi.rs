//! Promises that make a large search small: the Tower of Hanoi with four pegs, in two bits a state.
//!
//! `cargo run --release --example hanoi -- 14` walks 268 million states.

use fewest::prelude::*;
use fewest::{Backward, Cost, Costs, Layers, Limits, Numbering, Search, Space};

/// A state has two bits for each disc, smallest first: the peg that it is on.
struct Hanoi {
    discs: u32,
}

impl Space for Hanoi {
    type State = u64;

    fn moves(&self, &state: &u64, mut visit: impl FnMut(u64, Cost)) {
        let mut top = [self.discs; 4];
        for disc in (0..self.discs).rev() {
            top[(state >> (2 * disc) & 3) as usize] = disc;
        }
        for (from, to) in (0..16).map(|pegs| (pegs / 4, pegs % 4)).filter(|&(from, to)| top[from] < top[to]) {
            visit(state ^ ((from ^ to) as u64) << (2 * top[from]), 1);
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn backward(&self) -> Backward {
        Backward::Symmetric
    }

    fn numbering(&self) -> Option<&impl Numbering<u64>> {
        Some(self)
    }
}

/// The states are numbers already.
impl Numbering<u64> for Hanoi {
    fn count(&self) -> u64 {
        1 << (2 * self.discs)
    }

    fn number(&self, &state: &u64) -> u64 {
        state
    }

    fn state(&self, number: u64) -> u64 {
        number
    }
}

fn layers(discs: u32) -> fewest::Result<Layers> {
    let limits = Limits::new().threads(0).max_memory(fewest_io::default_memory_limit());
    Search::new(Hanoi { discs }).with_limits(limits).layers(&[0])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let discs = std::env::args().nth(1).map_or(Ok(10), |discs| discs.parse())?;
    if discs > 31 {
        return Err("a state holds at most 31 discs".into());
    }
    let layers = layers(discs)?;
    println!("{} states, the farthest {} moves away: {:?}", layers.reached(), layers.farthest(), layers.sizes());
    Ok(())
}

#[test]
fn ten_discs_take_49_moves() {
    let layers = layers(10).unwrap();
    assert_eq!((layers.reached(), layers.farthest()), (1 << 20, 49));
}
