//! The state of most puzzles: a row of small numbers.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::Result;
use crate::search::error::invalid;

/// The most kinds of piece.
pub(super) const MAX_KINDS: usize = 256;
const INLINE: usize = 30;

/// Which piece is in each position. It reads as a slice of bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Pieces(Row);

/// A short row is a fixed block, padded with zeros, so that copying and comparing it take no loop and no allocation.
#[derive(Clone, PartialEq, Eq)]
enum Row {
    Short([u8; INLINE], u8),
    Long(Box<[u8]>),
}

impl Pieces {
    #[inline]
    pub(super) fn from_fn(len: usize, mut piece: impl FnMut(usize) -> u8) -> Self {
        let mut pieces =
            Self(if len <= INLINE { Row::Short([0; INLINE], len as u8) } else { Row::Long(vec![0; len].into()) });
        pieces.as_mut_slice().iter_mut().enumerate().for_each(|(position, slot)| *slot = piece(position));
        pieces
    }

    /// A copy, changed by `change`.
    #[inline]
    pub(super) fn changed(&self, change: impl FnOnce(&mut [u8])) -> Self {
        let mut copy = self.clone();
        change(copy.as_mut_slice());
        copy
    }

    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Row::Short(bytes, len) => &mut bytes[..usize::from(*len)],
            Row::Long(bytes) => bytes,
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        // An allocation has a header, and is rounded up.
        if self.len() <= INLINE { 0 } else { self.len() + 16 }
    }

    /// Reads each of the numbers from 0 to `len - 1`, once, in any order.
    pub(super) fn parse_permutation(text: &str, len: usize) -> Result<Self> {
        let (words, last) = (split_pieces(text, len), len - 1);
        if words.len() != len {
            invalid!(
                "`{text}` has {} numbers, but this puzzle has {len}: each of 0 to {last}, with commas",
                words.len()
            );
        }
        let mut numbers = Vec::new();
        for word in words {
            match word.parse::<u8>() {
                Ok(number) if numbers.contains(&number) => {
                    invalid!("`{text}` has {number} twice; use each of 0 to {last} once")
                }
                Ok(number) if usize::from(number) < len => numbers.push(number),
                _ => invalid!("`{word}` in `{text}` is not a number from 0 to {last}"),
            }
        }
        Ok(Self::from_fn(len, |position| numbers[position]))
    }
}

/// The pieces in `text`, separated by commas or spaces, or by nothing where each of the `len` is one character.
pub(super) fn split_pieces(text: &str, len: usize) -> Vec<&str> {
    let between = |c: char| c.is_whitespace() || ",;/[]".contains(c);
    let words: Vec<&str> = text.split(between).filter(|word| !word.is_empty()).collect();
    let characters = || words.iter().flat_map(|word| word.split_inclusive(|_| true));
    if words.len() != len && !text.contains(',') && characters().count() == len {
        characters().collect()
    } else {
        words
    }
}

impl Deref for Pieces {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Row::Short(bytes, len) => &bytes[..usize::from(*len)],
            Row::Long(bytes) => bytes,
        }
    }
}

impl Hash for Pieces {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self);
    }
}

/// The numbers, with commas.
impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, piece)| write!(f, "{}{piece}", if index > 0 { "," } else { "" }))
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Pieces {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Pieces {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl<'de> serde::de::Visitor<'de> for Bytes {
            type Value = Pieces;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a row of bytes")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Pieces, E> {
                Ok(Pieces::from_fn(bytes.len(), |position| bytes[position]))
            }

            fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut numbers: A) -> Result<Pieces, A::Error> {
                self.visit_bytes(
                    &std::iter::from_fn(|| numbers.next_element().transpose()).collect::<Result<Vec<_>, _>>()?,
                )
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}
