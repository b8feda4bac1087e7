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
    index: HashTable<Vertex>,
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
        index.insert_unique(hash_of(&name), vertex, |&vertex| hash_of(&slice(text, ends, vertex)));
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
                index.find(hash_of(&name), |&vertex| slice(text, ends, vertex) == name).copied()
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
