//! What version 0.1.0 promised of this crate. Add to these files, and take nothing out.

mod documentation;
mod items;
