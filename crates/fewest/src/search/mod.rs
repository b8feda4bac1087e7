//! The search, which knows no world: spaces, questions, and the strategies that answer them.

mod all_paths;
mod answers;
pub(crate) mod batch;
mod closure;
pub(crate) mod cpu;
mod dag;
pub(crate) mod error;
mod frontier;
pub(crate) mod generic;
mod layered;
mod limits;
pub(crate) mod one_way;
pub(crate) mod searcher;
mod seen;
mod space;
mod thrift;
pub(crate) mod tight;
mod two_bit;
mod two_way;

pub use all_paths::{AllPaths, Paths};
pub use answers::{At, Count, Layer, Layers, MAX_LAYERS, Path, UNREACHED};
pub use closure::{Query, search, search_with_costs};
pub use error::{Error, Result};
pub use generic::Search;
pub use limits::{Cancel, Limits, Progress};
pub use searcher::{PathFinder, Searcher};
pub(crate) use seen::{hash_of, share_of};
pub use space::{Action, Backward, Cost, Costs, MAX_COST, Numbering, Space};
