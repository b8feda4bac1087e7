//! Layers of a numbered unit-cost space in two bits a state (Korf, 2008).
//!
//! A state is unseen, done, or in one of two open layers whose marks swap roles at each cost. An early layer
//! *pushes*: its states mark their unseen neighbours. When few states are left and moves have opposites, it is
//! cheaper to *pull*: each unseen state looks for one neighbour in the layer. A thin layer is also kept as a list, so
//! that a long, narrow space does not pay for a scan of the whole table at each cost.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::layered::Swept;
use super::seen::out_of_range;
use super::threads::side_by_side;
use super::{Backward, Cost, Layers, Limits, Numbering, Result, Space, Weight};

const PER_WORD: u64 = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const UNSEEN: u64 = 0;
const DONE: u64 = 3;
/// Words that a thread takes at a time.
const CHUNK: usize = 2048;
/// Numbers that are looked up in one go.
const BATCH: usize = 256;
/// Pull once the unseen states are fewer than this many times the layer.
const PULL_RATIO: u64 = 3;

/// The memory that the table of `count` states takes, with the lists of a thin layer.
pub(crate) fn bytes_for(count: u64) -> usize {
    usize::try_from(count / 4 + count / 128).unwrap_or(usize::MAX)
}

struct Table {
    words: Vec<AtomicU64>,
    count: u64,
}

impl Table {
    /// A number past the count reads as done.
    #[inline]
    fn get(&self, number: u64) -> u64 {
        let word = self.words.get((number / PER_WORD) as usize);
        word.map_or(DONE, |word| word.load(Relaxed) >> (number % PER_WORD * 2) & 3)
    }

    /// Marks only ever gain bits, so threads that race agree.
    #[inline]
    fn raise(&self, number: u64, mark: u64) {
        self.words[(number / PER_WORD) as usize].fetch_or(mark << (number % PER_WORD * 2), Relaxed);
    }

    /// The low bit of each state in a word that has `mark`.
    #[inline]
    fn matching(word: u64, mark: u64) -> u64 {
        let differing = word ^ (mark * LOW_BITS);
        !(differing | differing >> 1) & LOW_BITS
    }

    /// The states of word `index` that have `mark`.
    #[inline]
    fn numbers(&self, index: usize, mark: u64) -> impl Iterator<Item = u64> + use<> {
        let mut bits = Self::matching(self.words[index].load(Relaxed), mark);
        std::iter::from_fn(move || {
            let number = (bits != 0).then(|| index as u64 * PER_WORD + u64::from(bits.trailing_zeros() / 2));
            bits &= bits.wrapping_sub(1);
            number
        })
    }

    fn all_numbers(&self, mark: u64) -> impl Iterator<Item = u64> {
        (0..self.words.len()).flat_map(move |index| self.numbers(index, mark))
    }

    /// Marks the states that have `mark` as done.
    fn close(&mut self, mark: u64) {
        self.words.iter_mut().map(AtomicU64::get_mut).for_each(|word| *word |= Self::matching(*word, mark) * DONE);
    }

    fn size(&mut self, mark: u64) -> u64 {
        self.words.iter_mut().map(|word| u64::from(Self::matching(*word.get_mut(), mark).count_ones())).sum()
    }
}

/// A space of any weight, as [`Numbering::any_move`] takes it.
struct Unweighted<'a, S, W>(&'a S, PhantomData<W>);

impl<S: Space<W>, W: Weight> Space for Unweighted<'_, S, W> {
    type State = S::State;

    #[inline]
    fn moves(&self, state: &S::State, mut visit: impl FnMut(S::State, Cost)) {
        self.0.moves(state, |next, _| visit(next, 1));
    }
}

struct Sweep<'a, S, N> {
    space: &'a S,
    numbering: &'a N,
    limits: &'a Limits,
    table: Table,
    cost: Cost,
    reached: u64,
}

impl<S: Space, N: Numbering<S::State>> Sweep<'_, S, N> {
    /// The marks of the current layer and of the next.
    fn marks(&self) -> (u64, u64) {
        if self.cost.is_multiple_of(2) { (1, 2) } else { (2, 1) }
    }

    fn check(&self) -> Result<()> {
        self.limits.check(bytes_for(self.table.count), self.reached as usize, self.cost)
    }

    /// Appends the numbers that one move reaches from `number`.
    #[inline]
    fn moves(&self, number: u64, into: &mut Vec<u64>) {
        self.numbering.any_move(self.space, number, |next| {
            into.push(next);
            false
        });
    }

    /// Puts the unseen among `numbers` into the next layer, and keeps only those.
    #[inline]
    fn mark_unseen(&self, numbers: &mut Vec<u64>) -> Result<()> {
        if let Some(&number) = numbers.iter().find(|&&number| number >= self.table.count) {
            return Err(out_of_range(number));
        }
        // No branch on the table here, so that its cache misses overlap.
        let mut kept = 0;
        for index in 0..numbers.len() {
            numbers[kept] = numbers[index];
            kept += usize::from(self.table.get(numbers[index]) == UNSEEN);
        }
        numbers.truncate(kept);
        numbers.iter().for_each(|&number| self.table.raise(number, self.marks().1));
        Ok(())
    }

    /// The next layer as a list, from this one as a list. `None` if it is not thin, with the table still complete.
    fn push_list(&self, layer: &[u64], thin: usize) -> Result<Option<Vec<u64>>> {
        let (mut next, mut found) = (Some(Vec::new()), Vec::new());
        for (&number, done) in layer.iter().zip(0_usize..) {
            if done.is_multiple_of(4096) {
                self.check()?;
            }
            self.moves(number, &mut found);
            found.sort_unstable();
            found.dedup();
            self.mark_unseen(&mut found)?;
            next.iter_mut().for_each(|next| next.extend(&found));
            next = next.filter(|next| next.len() <= thin);
            found.clear();
        }
        Ok(next)
    }

    /// Marks the next layer in one scan of the table, on all threads.
    fn scan(&self, pull: bool) -> Result<()> {
        let (taken, words) = (AtomicUsize::new(0), self.table.words.len());
        let results = side_by_side(0..self.limits.threads.min(words.div_ceil(CHUNK)), |_| {
            let mut found = Vec::new();
            loop {
                let start = taken.fetch_add(CHUNK, Relaxed);
                if start >= words {
                    return Ok(());
                }
                self.check()?;
                let chunk = start..words.min(start + CHUNK);
                if pull { self.pull(chunk) } else { self.push(chunk, &mut found)? }
            }
        });
        results.into_iter().collect()
    }

    fn pull(&self, chunk: Range<usize>) {
        let (current, next) = self.marks();
        let touches =
            |&number: &u64| self.numbering.any_move(self.space, number, |other| self.table.get(other) == current);
        for index in chunk {
            let joined = self.table.numbers(index, UNSEEN).filter(touches);
            let bits = joined.fold(0, |bits, number| bits | next << (number % PER_WORD * 2));
            self.table.words[index].fetch_or(bits, Relaxed);
        }
    }

    fn push(&self, chunk: Range<usize>, found: &mut Vec<u64>) -> Result<()> {
        // In a deep space few words hold the layer, and which do is as good as random, so there is no branch on it.
        let (current, mut holding, mut len) = (self.marks().0, [0_u16; CHUNK], 0);
        for (word, offset) in self.table.words[chunk.clone()].iter().zip(0..) {
            holding[len % CHUNK] = offset;
            len += usize::from(Table::matching(word.load(Relaxed), current) != 0);
        }
        for (&offset, left) in holding[..len].iter().zip((0..len).rev()) {
            self.table.numbers(chunk.start + usize::from(offset), current).for_each(|number| self.moves(number, found));
            if found.len() >= BATCH || left == 0 {
                self.mark_unseen(found)?;
                found.clear();
            }
        }
        Ok(())
    }
}

/// Walks the layers up to `limits.within`.
pub(crate) fn sweep<S: Space<W>, W: Weight>(
    space: &S,
    numbering: &impl Numbering<S::State>,
    sources: &[S::State],
    limits: &Limits,
    keep_last: bool,
) -> Result<Swept<S::State>> {
    let count = numbering.count();
    limits.afford(bytes_for(count))?;
    let table = Table { words: (0..count.div_ceil(PER_WORD)).map(|_| AtomicU64::new(0)).collect(), count };
    (count..count.next_multiple_of(PER_WORD)).for_each(|padding| table.raise(padding, DONE));
    let mut sweep = Sweep { space: &Unweighted(space, PhantomData), numbering, limits, table, cost: 0, reached: 0 };

    let mut first: Vec<u64> = sources.iter().map(|source| numbering.number(source)).collect();
    first.sort_unstable();
    first.dedup();
    if let Some(&number) = first.last().filter(|&&number| number >= count) {
        return Err(out_of_range(number));
    }
    first.iter().for_each(|&number| sweep.table.raise(number, sweep.marks().0));
    let (mut size, thin) = (first.len() as u64, (count / 2048) as usize);
    let (mut layers, mut list) = (Layers::new(Vec::new(), size), Some(first));
    while size > 0 {
        layers.add(sweep.cost, size)?;
        sweep.reached += size;
        if sweep.cost == limits.within {
            break;
        }
        let (current, next) = sweep.marks();
        let next_list = match &list {
            Some(list) => sweep.push_list(list, thin)?,
            None => {
                let few_left = count - sweep.reached < size * PULL_RATIO;
                sweep.scan(few_left && space.backward() == Backward::Symmetric).map(|()| None)?
            }
        };
        let next_size = next_list.as_ref().map_or_else(|| sweep.table.size(next), |list| list.len() as u64);
        if next_size == 0 {
            break;
        }
        match list {
            Some(list) => list.into_iter().for_each(|number| sweep.table.raise(number, DONE)),
            None => sweep.table.close(current),
        }
        list = next_list.or_else(|| (next_size <= thin as u64).then(|| sweep.table.all_numbers(next).collect()));
        (size, sweep.cost) = (next_size, sweep.cost + 1);
    }
    let mut last = Vec::new();
    if keep_last {
        let bytes = bytes_for(count).saturating_add((size as usize).saturating_mul(size_of::<S::State>()));
        limits.afford_at(bytes, sweep.reached as usize, sweep.cost)?;
        last.extend(sweep.table.all_numbers(sweep.marks().0).map(|number| numbering.state(number)));
    }
    Ok(Swept { layers, last })
}
