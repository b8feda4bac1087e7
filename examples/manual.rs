//! The Rust examples of the manual, which run as documentation tests.
