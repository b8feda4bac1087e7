//! The formats that number their vertices from 1 and state their counts in a header.

mod dimacs;
mod format;
mod matrix_market;
mod metis;

pub(super) use dimacs::Dimacs;
pub(super) use format::read;
pub(super) use matrix_market::MatrixMarket;
pub(super) use metis::Metis;
