//! The questions: from a kernel's costs, or the generic search's, to fields, paths and flows.

mod descent;
pub(super) mod field;
mod flow;
mod routes;
pub(super) mod search;
mod searcher;
mod spread;
