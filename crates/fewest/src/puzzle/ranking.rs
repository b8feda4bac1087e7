//! Numbers for permutations.
//!
//! Digit i counts the earlier pieces that are greater than piece i, and is worth i!. So a change to the first k
//! pieces changes only the number's remainder by k!. Counts and unused pieces are kept in the nibbles of one word.

use super::Pieces;
use crate::Numbering;

/// No table of more permutations than this many pieces have could be held.
pub(super) const MAX_RANKED: usize = 14;

pub(super) const FACTORIALS: [u64; MAX_RANKED + 1] = {
    let mut table = [1; MAX_RANKED + 1];
    let mut n = 1;
    while n <= MAX_RANKED {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

/// The numbering of the permutations of `0..len`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranking {
    pub len: usize,
}

impl Ranking {
    pub fn new(len: usize) -> Option<Self> {
        (len <= MAX_RANKED).then_some(Self { len })
    }

    #[inline]
    pub fn rank(pieces: impl Iterator<Item = u8>) -> u64 {
        let (mut greater, mut number) = (0_u64, 0);
        for (piece, worth) in pieces.zip(FACTORIALS) {
            let shift = 4 * u32::from(piece & 15);
            number += (greater >> shift & 15) * worth;
            greater += 0x0111_1111_1111_1111 >> (60 - shift);
        }
        number
    }

    /// The pieces with this number, and its digits.
    #[inline]
    pub fn unrank(self, mut number: u64) -> ([u8; MAX_RANKED], [u8; MAX_RANKED]) {
        let (mut pieces, mut digits) = ([0; MAX_RANKED], [0; MAX_RANKED]);
        // The bound is a constant so that the divisions become multiplications.
        for (digit, base) in digits.iter_mut().zip(1..=MAX_RANKED as u64) {
            (*digit, number) = ((number % base) as u8, number / base);
        }
        let mut unused = 0xfedc_ba98_7654_3210_u64;
        for position in (0..self.len).rev() {
            let shift = 4 * (position as u32 - u32::from(digits[position]));
            pieces[position] = (unused >> shift & 15) as u8;
            let below = (1 << shift) - 1;
            unused = unused & below | unused >> 4 & !below;
        }
        (pieces, digits)
    }
}

impl Numbering<Pieces> for Ranking {
    fn count(&self) -> u64 {
        FACTORIALS[self.len]
    }

    #[inline]
    fn number(&self, pieces: &Pieces) -> u64 {
        Self::rank(pieces.iter().copied())
    }

    #[inline]
    fn state(&self, number: u64) -> Pieces {
        let (pieces, _) = self.unrank(number);
        Pieces::from_fn(self.len, |position| pieces[position])
    }
}
