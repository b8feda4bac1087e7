//! The tiles as they were with at most 0, 1, 2, ... breaks, for reading a path back. A round of breaking saves only
//! the tiles that it changed.

use super::lanes::Plane;

/// Planes are kept in pages of this many, since a vector of them that grows is copied, and held twice meanwhile.
const PAGE: usize = 256;

#[derive(Default)]
pub(super) struct History<L> {
    /// How many rounds have been saved.
    pub rounds: u32,
    pages: Vec<Vec<Plane<L>>>,
    planes: usize,
    /// For each slot: each round that saved it, and where its planes start.
    versions: Vec<Vec<(u32, usize)>>,
}

impl<L: Copy> History<L> {
    pub fn clear(&mut self) {
        (self.rounds, self.planes) = (0, 0);
        self.pages.truncate(1);
        self.pages.iter_mut().for_each(Vec::clear);
        self.versions.clear();
    }

    pub fn bytes(&self) -> usize {
        self.planes * (size_of::<Plane<L>>() + 2 * size_of::<(u32, usize)>()) + size_of_val(&*self.versions)
    }

    pub fn save(&mut self, slot: usize, planes: &[Plane<L>]) {
        self.versions.resize(self.versions.len().max(slot + 1), Vec::new());
        self.versions[slot].push((self.rounds, self.planes));
        self.pages.resize_with(self.planes / PAGE + 1, || Vec::with_capacity(PAGE));
        self.pages[self.planes / PAGE].extend_from_slice(planes);
        self.planes += planes.len();
    }

    /// The planes from those of `slot` on, as they were after the round with `breaks` breaks.
    pub fn find(&self, slot: usize, breaks: u32) -> Option<&[Plane<L>]> {
        let versions = self.versions.get(slot)?;
        let &(_, start) = versions[..versions.partition_point(|version| version.0 <= breaks)].last()?;
        Some(&self.pages[start / PAGE][start % PAGE..])
    }
}
