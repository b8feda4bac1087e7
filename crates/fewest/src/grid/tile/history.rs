//! The tiles as they were with at most 0, 1, 2, ... breaks, for reading a path back. A round of breaking saves only
//! the tiles that it changed.

use super::lanes::Plane;

pub(super) struct History<L> {
    /// How many rounds have been saved.
    pub rounds: u32,
    planes: Vec<Plane<L>>,
    /// For each slot: each round that saved it, and where its planes start.
    versions: Vec<Vec<(u32, usize)>>,
}

impl<L> Default for History<L> {
    fn default() -> Self {
        Self { rounds: 0, planes: Vec::new(), versions: Vec::new() }
    }
}

impl<L: Copy> History<L> {
    pub fn clear(&mut self) {
        self.rounds = 0;
        self.planes.clear();
        self.versions.clear();
    }

    pub fn bytes(&self) -> usize {
        self.planes.len() * (size_of::<Plane<L>>() + size_of::<(u32, usize)>()) + size_of_val(&*self.versions)
    }

    pub fn save(&mut self, slot: usize, planes: &[Plane<L>]) {
        self.versions.resize(self.versions.len().max(slot + 1), Vec::new());
        self.versions[slot].push((self.rounds, self.planes.len()));
        self.planes.extend_from_slice(planes);
    }

    /// The planes from those of `slot` on, as they were after the round with `breaks` breaks.
    pub fn find(&self, slot: usize, breaks: u32) -> Option<&[Plane<L>]> {
        let versions = self.versions.get(slot)?;
        let &(_, start) = versions[..versions.partition_point(|version| version.0 <= breaks)].last()?;
        Some(&self.planes[start..])
    }
}
