//! Edits to our copy of a page's tags, without which the decoder refuses or misreads sound files.

use std::io;

use tiff::TiffResult;
use tiff::decoder::ChunkType;
use tiff::tags::{ByteOrder, CompressionMethod, PhotometricInterpretation, Tag, Type};

use super::Decoder;

/// More than the LZW decoder reads ahead.
const SLACK: u64 = 16;

/// The tags of the chunks' offsets and of their sizes.
pub(super) fn chunk_tags(decoder: &Decoder) -> [Tag; 2] {
    match decoder.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
}

/// Mends the page that the decoder is on, which must then be loaded again.
pub(super) fn mend(decoder: &mut Decoder) -> TiffResult<()> {
    // Masks and palettes are refused, and a page on which 0 is white is inverted. To GIS tools all are just numbers.
    edit(decoder, Tag::PhotometricInterpretation, |_| PhotometricInterpretation::BlackIsZero.to_u16().into())?;
    if decoder.find_tag_unsigned(Tag::Compression)? != Some(CompressionMethod::LZW.to_u16()) {
        return Ok(());
    }
    // LZW fails with "no end code" if a row of a tile starts once all input is taken, so input must not run out.
    let [offsets, sizes] = chunk_tags(decoder);
    let chunks = decoder.get_tag_u64_vec(offsets)?.into_iter().zip(decoder.get_tag_u64_vec(sizes)?);
    let end = chunks.map(|(offset, size)| offset.saturating_add(size)).max().unwrap_or(0);
    let bytes = decoder.inner().get_mut();
    if end > bytes.len() as u64 {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    bytes.reserve_exact(SLACK as usize);
    bytes.extend([0; SLACK as usize]);
    edit(decoder, sizes, |size| if size == 0 { 0 } else { size.saturating_add(SLACK) })
}

/// Changes each whole number of a tag in place, as far as its type allows.
fn edit(decoder: &mut Decoder, tag: Tag, change: impl Fn(u64) -> u64) -> TiffResult<()> {
    let is_big_endian = decoder.byte_order() == ByteOrder::BigEndian;
    let shift = |index: usize, len: usize| 8 * if is_big_endian { len - 1 - index } else { index };
    let number = |bytes: &[u8]| (0..bytes.len()).map(|at| u64::from(bytes[at]) << shift(at, bytes.len())).sum::<u64>();
    let directory = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
    let bytes = decoder.inner().get_mut();
    // An entry is a tag, a type, a count, and the values or their offset. The last two are wider in a BigTIFF.
    let (first, word) = if number(&bytes[2..4]) == 43 { (directory + 8, 8) } else { (directory + 2, 4) };
    let entry_len = 4 + 2 * word;
    let mut entries = bytes.get(first..).unwrap_or_default().chunks_exact(entry_len).zip((first..).step_by(entry_len));
    let damaged = || io::Error::from(io::ErrorKind::InvalidData);
    let (entry, at) = entries.find(|(entry, _)| number(&entry[..2]) == u64::from(tag.to_u16())).ok_or_else(damaged)?;
    let width = match Type::from_u16(number(&entry[2..4]) as u16) {
        Some(Type::SHORT) => 2,
        Some(Type::LONG) => 4,
        Some(Type::LONG8) => 8,
        _ => 1,
    };
    let len = (number(&entry[4..4 + word]) as usize).saturating_mul(width);
    let start = if len <= word { at + 4 + word } else { number(&entry[4 + word..]) as usize };
    for value in bytes.get_mut(start..start.saturating_add(len)).ok_or_else(damaged)?.chunks_exact_mut(width) {
        let changed = change(number(value)).min(u64::MAX >> (64 - 8 * width));
        value.iter_mut().enumerate().for_each(|(at, byte)| *byte = (changed >> shift(at, width)) as u8);
    }
    Ok(())
}
