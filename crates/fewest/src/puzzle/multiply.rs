//! Reaching one number from another by multiplying.

use super::Puzzle;
use crate::search::error::invalid;
use crate::{Action, Cost, Costs, Numbering, Result, Space};

/// The numbers below a modulus. A move, such as `x7`, multiplies by one of the factors.
#[derive(Clone, Debug)]
pub struct Multiply {
    factors: Vec<u64>,
    modulus: u64,
}

impl Multiply {
    /// The modulus of the classic problem.
    pub const CLASSIC_MODULUS: u64 = 100_000;

    /// The puzzle with these factors, modulo `modulus`.
    pub fn new(factors: &[u64], modulus: u64) -> Result<Self> {
        if modulus == 0 {
            invalid!("the modulus must be at least 1");
        }
        let mut remainders = foldhash::HashSet::default();
        Ok(Self {
            factors: factors.iter().copied().filter(|factor| remainders.insert(factor % modulus)).collect(),
            modulus,
        })
    }

    #[inline]
    fn product(&self, number: u64, factor: u64) -> u64 {
        match number.checked_mul(factor) {
            Some(product) => product % self.modulus,
            None => (u128::from(number) * u128::from(factor) % u128::from(self.modulus)) as u64,
        }
    }
}

impl Space for Multiply {
    type State = u64;

    fn moves(&self, &number: &u64, mut visit: impl FnMut(u64, Cost)) {
        self.factors.iter().for_each(|&factor| visit(self.product(number, factor), 1));
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn numbering(&self) -> Option<&impl Numbering<u64>> {
        Some(self)
    }

    fn action(&self, &from: &u64, &to: &u64) -> Option<Action> {
        self.factors.iter().find(|&&factor| self.product(from, factor) == to).map(|factor| format!("x{factor}").into())
    }
}

impl Numbering<u64> for Multiply {
    fn count(&self) -> u64 {
        self.modulus
    }

    fn number(&self, &number: &u64) -> u64 {
        number
    }

    fn state(&self, number: u64) -> u64 {
        number
    }
}

impl Puzzle for Multiply {
    fn parse(&self, text: &str) -> Result<u64> {
        match text.parse() {
            Ok(number) if number < self.modulus => Ok(number),
            _ => invalid!("`{text}` is out of range: it must be a whole number from 0 to {}", self.modulus - 1),
        }
    }

    fn name(&self, number: &u64) -> String {
        number.to_string()
    }
}
