//! A combination lock.

use foldhash::HashSet;

use super::{Pieces, Puzzle};
use crate::search::error::invalid;
use crate::{Action, Backward, Cost, Costs, Numbering, Result, Space};

/// Wheels of ten digits. A move, such as `wheel 2 up`, turns one wheel one notch. A dead combination jams the lock:
/// no path starts on one, passes one or ends on one.
#[derive(Clone, Debug)]
pub struct Lock {
    wheels: usize,
    dead: HashSet<Pieces>,
}

impl Lock {
    /// A lock with any number of wheels, and its dead combinations.
    pub fn new(wheels: usize, dead: &[impl AsRef<str>]) -> Result<Self> {
        if wheels == 0 {
            invalid!("a lock needs at least one wheel: write a combination as digits, such as 0202");
        }
        let open = Self { wheels, dead: HashSet::default() };
        Ok(Self { wheels, dead: dead.iter().map(|text| open.parse(text.as_ref())).collect::<Result<_>>()? })
    }

    /// The combination of all zeros.
    pub fn zeros(&self) -> Pieces {
        Pieces::from_fn(self.wheels, |_| 0)
    }

    /// Whether a combination jams the lock.
    pub fn is_dead(&self, digits: &Pieces) -> bool {
        self.dead.contains(digits)
    }
}

impl Space for Lock {
    type State = Pieces;

    fn moves(&self, digits: &Pieces, mut visit: impl FnMut(Pieces, Cost)) {
        if self.is_dead(digits) {
            return;
        }
        for (wheel, notches) in (0..self.wheels).flat_map(|wheel| [(wheel, 1), (wheel, 9)]) {
            let next = digits.changed(|digits| digits[wheel] = (digits[wheel] + notches) % 10);
            if !self.is_dead(&next) {
                visit(next, 1);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn backward(&self) -> Backward {
        Backward::Symmetric
    }

    fn numbering(&self) -> Option<&impl Numbering<Pieces>> {
        (self.wheels <= u64::MAX.ilog10() as usize).then_some(self)
    }

    fn may_reach(&self, source: &Pieces, goal: &Pieces) -> bool {
        !self.is_dead(source) && !self.is_dead(goal)
    }

    fn action(&self, from: &Pieces, to: &Pieces) -> Option<Action> {
        let wheel = (0..self.wheels).find(|&wheel| from[wheel] != to[wheel])?;
        Some(format!("wheel {} {}", wheel + 1, if (from[wheel] + 1) % 10 == to[wheel] { "up" } else { "down" }).into())
    }

    fn heap_bytes(&self, digits: &Pieces) -> usize {
        digits.heap_bytes()
    }
}

impl Numbering<Pieces> for Lock {
    fn count(&self) -> u64 {
        10_u64.saturating_pow(self.wheels as u32)
    }

    fn number(&self, digits: &Pieces) -> u64 {
        digits.iter().rev().fold(0, |number, &digit| number * 10 + u64::from(digit))
    }

    fn state(&self, mut number: u64) -> Pieces {
        Pieces::from_fn(self.wheels, |_| {
            let digit = number % 10;
            number /= 10;
            digit as u8
        })
    }
}

impl Puzzle for Lock {
    fn parse(&self, text: &str) -> Result<Pieces> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            invalid!("`{text}` is no combination: write only digits, one for each wheel");
        }
        if text.len() != self.wheels {
            invalid!("`{text}` has {} digits, but this lock has {} wheels", text.len(), self.wheels);
        }
        Ok(Pieces::from_fn(self.wheels, |wheel| text.as_bytes()[wheel] - b'0'))
    }

    fn name(&self, digits: &Pieces) -> String {
        digits.iter().map(|digit| char::from(b'0' + digit)).collect()
    }
}
