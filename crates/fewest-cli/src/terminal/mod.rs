//! Answers for people.

pub mod map;
pub mod screen;
pub mod text;
