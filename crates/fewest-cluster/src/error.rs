//! What can go wrong.

/// Why there is no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search failed in this process.
    #[error(transparent)]
    Search(#[from] fewest::Error),
    /// The search failed in another process.
    #[error("process {process} stopped: {why}")]
    #[non_exhaustive]
    Peer {
        /// Its index.
        process: usize,
        /// Its error's text.
        why: String,
        /// Whether it reached a size or memory limit.
        is_limit: bool,
    },
    /// The processes could not be joined, or one was lost. The text says which.
    #[error("{0}")]
    Connection(String),
}
