//! NumPy arrays, streamed: a header, and then the values as they lie in memory.

use std::any::TypeId;
use std::io::{self, Write};

use bytemuck::NoUninit;

/// Starts an array of doubles, or else of signed integers as wide as `T`.
pub fn header<T: 'static>(out: &mut dyn Write, shape: &[usize]) -> io::Result<()> {
    const BEFORE_TEXT: usize = 10;
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let kind = if TypeId::of::<T>() == TypeId::of::<f64>() { 'f' } else { 'i' };
    let sizes: Vec<String> = shape.iter().map(usize::to_string).collect();
    let shape = sizes.join(", ") + if sizes.len() == 1 { "," } else { "" };
    let text = format!("{{'descr': '{order}{kind}{}', 'fortran_order': False, 'shape': ({shape}), }}", size_of::<T>());
    let len = (BEFORE_TEXT + text.len() + 1).next_multiple_of(64) - BEFORE_TEXT;
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(len as u16).to_le_bytes())?;
    writeln!(out, "{text:0$}", len - 1)
}

pub fn values<T: NoUninit>(out: &mut dyn Write, values: &[T]) -> io::Result<()> {
    out.write_all(bytemuck::cast_slice(values))
}

pub fn array<T: NoUninit>(out: &mut dyn Write, shape: &[usize], all: &[T]) -> io::Result<()> {
    header::<T>(out, shape)?;
    values(out, all)
}
