//! Word ladders.
//!
//! Two words are neighbours when they agree with one letter blanked. A word's hash is the sum of a hash for each
//! letter and its position, so blanking a letter is a subtraction, and no pair of words is compared unless it shares
//! such a hash.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use super::Puzzle;
use crate::search::error::invalid;
use crate::search::share_of;
use crate::{Cost, Costs, Result, Space};

/// A list of words. A move changes one letter, and lands on a word of the list; the first word need not be in it.
/// A letter is a Unicode character, and states are in lower case: make them with [`Puzzle::parse`].
#[derive(Debug, Default)]
pub struct Words {
    by_length: BTreeMap<usize, SameLength>,
}

#[derive(Debug, Default)]
struct SameLength {
    /// The words, end to end.
    text: String,
    /// Built for a length when it is first searched.
    index: OnceLock<Index>,
}

#[derive(Debug)]
struct Index {
    /// The words in order, end to end and with no repeats, and where each is.
    text: String,
    words: Vec<Range<usize>>,
    /// Each word's hash with each letter blanked, in order, and where the word starts.
    blanked: Vec<(u64, usize)>,
    /// Where each [`share_of`] the hashes starts in `blanked`, which spares a binary search its cache misses.
    starts: Vec<usize>,
}

/// Lower case, one character for one. Going through upper case joins forms such as the Greek final sigma.
fn folded(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    let upper = Some(letter.to_uppercase()).filter(|upper| upper.len() == 1 && letter != 'ı');
    upper.and_then(|mut upper| upper.next()).unwrap_or(letter).to_lowercase().next().unwrap_or(letter)
}

fn blanked_hashes(word: &str) -> impl Iterator<Item = u64> {
    let letters = || word.chars().enumerate().map(|letter| foldhash::quality::FixedState::default().hash_one(letter));
    let whole = letters().fold(0, u64::wrapping_add);
    letters().map(move |letter| whole.wrapping_sub(letter))
}

fn first_letters(text: &str, count: usize) -> &str {
    &text[..text.char_indices().nth(count).map_or(text.len(), |(end, _)| end)]
}

impl SameLength {
    fn index(&self, length: usize) -> &Index {
        self.index.get_or_init(|| {
            let mut rest = self.text.as_str();
            let mut sorted = Vec::new();
            while !rest.is_empty() {
                let word = first_letters(rest, length);
                sorted.push(word);
                rest = &rest[word.len()..];
            }
            sorted.sort_unstable();
            sorted.dedup();
            let (mut text, mut words, mut blanked) = (String::new(), Vec::new(), Vec::new());
            for word in sorted {
                blanked.extend(blanked_hashes(word).map(|hash| (hash, text.len())));
                words.push(text.len()..text.len() + word.len());
                text.push_str(word);
            }
            blanked.sort_unstable();
            let (shares, mut starts) = (blanked.len() / 4 + 1, Vec::new());
            blanked.iter().zip(0..).for_each(|(entry, at)| starts.resize(share_of(entry.0, shares) + 1, at));
            starts.resize(shares + 1, blanked.len());
            Index { text, words, blanked, starts }
        })
    }
}

impl Words {
    /// A list of words of any lengths. Case and repeats make no difference.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut by_length: BTreeMap<usize, SameLength> = BTreeMap::new();
        for word in words {
            let word = word.as_ref();
            by_length.entry(word.chars().count()).or_default().text.extend(word.chars().map(folded));
        }
        Self { by_length }
    }

    /// The words with this many letters, in order.
    pub fn of_length(&self, length: usize) -> impl ExactSizeIterator<Item = &str> {
        let (text, words) = self.listed(length);
        words.iter().map(|word| &text[word.clone()])
    }

    fn index(&self, length: usize) -> Option<&Index> {
        self.by_length.get(&length).map(|same| same.index(length))
    }

    fn listed(&self, length: usize) -> (&str, &[Range<usize>]) {
        self.index(length).map_or(("", &[]), |index| (&index.text, &index.words))
    }

    /// Every word, shortest first.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.by_length.keys().flat_map(|&length| self.of_length(length))
    }

    /// Whether a lower-case word is in the list.
    pub fn contains(&self, word: &str) -> bool {
        let (text, words) = self.listed(word.chars().count());
        words.binary_search_by(|listed| text[listed.clone()].cmp(word)).is_ok()
    }

    /// Fails if no ladder could join two words, because their lengths differ.
    #[doc(hidden)]
    pub fn check_lengths(one: &str, other: &str) -> Result<()> {
        let [a, b] = [one, other].map(|word| word.chars().count());
        if a != b {
            invalid!("`{one}` has {a} letters and `{other}` has {b}; a ladder joins words of the same length");
        }
        Ok(())
    }
}

impl Space for Words {
    type State = String;

    fn moves(&self, word: &String, mut visit: impl FnMut(String, Cost)) {
        let length = word.chars().count();
        let Some(index) = self.index(length) else { return };
        for (position, hash) in blanked_hashes(word).enumerate() {
            let share = share_of(hash, index.starts.len() - 1);
            let near = &index.blanked[index.starts[share]..index.starts[share + 1]];
            let group = &near[near.partition_point(|entry| entry.0 < hash)..];
            for &(_, start) in group.iter().take_while(|entry| entry.0 == hash) {
                let other = first_letters(&index.text[start..], length);
                if other != word
                    && word.chars().zip(other.chars()).enumerate().all(|(at, (a, b))| a == b || at == position)
                {
                    visit(other.to_owned(), 1);
                }
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn may_reach(&self, source: &String, goal: &String) -> bool {
        source == goal || self.contains(goal)
    }

    fn heap_bytes(&self, word: &String) -> usize {
        word.len() + 16
    }
}

impl Puzzle for Words {
    fn parse(&self, text: &str) -> Result<String> {
        if text.is_empty() {
            invalid!("a word needs at least one letter");
        }
        Ok(text.chars().map(folded).collect())
    }

    fn name(&self, word: &String) -> String {
        word.clone()
    }
}
