//! Answers as data, and where they go.

pub mod data;
pub mod outputs;
pub mod streams;
