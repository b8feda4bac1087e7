//! The limit on nesting, which keeps readers that recurse within their stack.

use crate::{Error, Result};

/// How deep elements, lists and subgraphs may be nested.
const DEEPEST: usize = 100;

pub(super) fn check_depth(depth: usize) -> Result<()> {
    if depth > DEEPEST {
        Err(Error::limit(format!("the nesting is deeper than the limit of {DEEPEST}")))
    } else {
        Ok(())
    }
}
