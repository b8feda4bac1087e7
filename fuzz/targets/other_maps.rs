//! Moving AI maps, JSON matrices, `.npy` files and pictures, told apart by their content.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fewest_fuzz::grid(data, "map", None));
