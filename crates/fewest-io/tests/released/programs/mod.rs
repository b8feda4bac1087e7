//! The released example programs. They are here since this crate has both libraries.
#![allow(dead_code, reason = "their tests run, and their `main`s need only compile")]

mod cart;
mod hanoi;
mod keys_and_doors;
mod knight;
mod water_jugs;
