//! The names of the vertices, each stored once.

use std::borrow::Cow;

use hashbrown::HashTable;

use super::Vertex;
use crate::search::hash_of;

#[derive(Clone, Debug)]
pub(super) enum Names {
    /// Consecutive numbers, which take no room.
    Numbered {
        count: usize,
        first: u32,
    },
    Listed(Listed),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Listed {
    text: String,
    ends: Vec<usize>,
    index: HashTable<(Key, Vertex)>,
}

/// A short name itself, ending in its length, or a longer one's hash, ending in `LONG`. In a large graph every look at
/// the text misses the cache, and a key spares most of them.
type Key = [u8; 8];
const LONG: u8 = u8::MAX;

#[inline]
fn key_of(name: &str) -> Key {
    let (bits, last) = match name.as_bytes() {
        short if short.len() < size_of::<Key>() => {
            (short.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte)), short.len() as u8)
        }
        _ => (hash_of(&name), LONG),
    };
    (bits << 8 | u64::from(last)).to_be_bytes()
}

fn slice<'a>(text: &'a str, ends: &[usize], vertex: Vertex) -> &'a str {
    &text[vertex.checked_sub(1).map_or(0, |before| ends[before as usize])..ends[vertex as usize]]
}

impl Listed {
    /// Adds a name that is not there yet.
    pub fn push(&mut self, name: &str) -> Vertex {
        let Self { text, ends, index } = self;
        let vertex = ends.len() as Vertex;
        text.push_str(name);
        ends.push(text.len());
        let entry = (key_of(name), vertex);
        index.insert_unique(hash_of(&entry.0), entry, |(key, _)| hash_of(key));
        vertex
    }
}

impl Names {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Numbered { count, .. } => *count,
            Self::Listed(listed) => listed.ends.len(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Numbered { .. } => 0,
            Self::Listed(listed) => listed.text.len() + size_of_val(&*listed.ends) + listed.index.allocation_size(),
        }
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<Vertex> {
        match self {
            Self::Numbered { count, first } => {
                let number = name.parse::<u64>().ok().filter(|number| number.to_string() == name)?;
                number
                    .checked_sub((*first).into())
                    .filter(|&vertex| vertex < *count as u64)
                    .map(|vertex| vertex as Vertex)
            }
            Self::Listed(Listed { text, ends, index }) => {
                let wanted = key_of(name);
                let is_it = |&(key, vertex): &(Key, Vertex)| {
                    key == wanted && (key[7] != LONG || slice(text, ends, vertex) == name)
                };
                index.find(hash_of(&wanted), is_it).map(|&(_, vertex)| vertex)
            }
        }
    }

    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        assert!((vertex as usize) < self.len(), "the graph has no vertex {vertex}");
        match self {
            Self::Numbered { first, .. } => (u64::from(vertex) + u64::from(*first)).to_string().into(),
            Self::Listed(listed) => slice(&listed.text, &listed.ends, vertex).into(),
        }
    }
}
