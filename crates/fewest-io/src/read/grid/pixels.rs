//! The pixels of a PNG, JPEG, BMP or PGM picture, each reduced to one byte by its reader.

use std::io::Cursor;

use fewest::grid::Grid;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::read::Input;
use crate::read::input::too_big;
use crate::{Error, Result};

/// The grey that ROS map savers write for cells that were never seen.
pub(super) const USUAL_UNKNOWN: u8 = 205;

/// Red, green, blue and alpha, of 16 bits each.
pub(super) type Colour = [u16; 4];

fn widened(colour: [u8; 4]) -> Colour {
    colour.map(|channel| u16::from(channel) * 257)
}

/// Which way up a JPEG is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Upright {
    /// Turned as its EXIF data says.
    AsViewed,
    AsStored,
}

pub(super) struct Pixels {
    pub rows: usize,
    pub cols: usize,
    pub kinds: Vec<u8>,
    pub turned: bool,
}

/// Decodes a picture, and asks `kind_of` each colour in it.
pub(super) fn read(input: Input, upright: Upright, mut kind_of: impl FnMut(Colour) -> u8) -> Result<Pixels> {
    let (name, limits) = (input.name().to_owned(), input.limits.clone());
    let damaged = |cause: &dyn std::fmt::Display| {
        let cause = cause.to_string();
        Error::bad(format!("the picture is damaged, cut off, or no PNG, JPEG, BMP or PGM ({})", cause.trim()))
            .help("save or copy it again")
            .in_file(&name)
    };
    let bytes = input.into_bytes()?;
    let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
    reader.no_limits();
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    // The decoder would make up the missing part.
    if is_jpeg && !jpeg_is_whole(&bytes) {
        return Err(damaged(&"it has no end mark"));
    }
    let mut decoder = reader.into_decoder().map_err(|error| damaged(&error))?;
    let (cols, rows) = decoder.dimensions();
    // A byte holds eight pixels at most, and deflate, which packs the most, puts 1,032 bytes into one at most.
    let most_pixels = bytes.len() as u64 * 8 * if bytes.starts_with(b"P") { 1 } else { 1032 };
    if u64::from(rows) * u64::from(cols) > most_pixels {
        return Err(damaged(&format!(
            "its header claims {cols} x {rows} pixels, more than {} bytes can hold",
            bytes.len()
        )));
    }
    let cells = Grid::check_size(rows as usize, cols as usize)?;
    let afford = |decoded: usize| limits.afford(bytes.len() + cells + decoded).map_err(|error| too_big(&error));
    afford(0)?;
    let png = png::Decoder::new(Cursor::new(&bytes[..])).read_info().ok();
    // The decoder panics on such a palette.
    let palette_bytes = png.as_ref().and_then(|png| png.info().palette.as_ref()).map_or(0, |palette| palette.len());
    if !palette_bytes.is_multiple_of(3) || palette_bytes > 3 * 256 {
        return Err(damaged(&"its palette is not a list of up to 256 colours"));
    }
    if let Some(indexed) = png.and_then(Indexed::of_png) {
        return Ok(Pixels {
            rows: rows as usize,
            cols: cols as usize,
            kinds: indexed.into_kinds(kind_of),
            turned: false,
        });
    }
    let orientation = decoder.orientation().ok().filter(|_| is_jpeg && upright == Upright::AsViewed);
    let turn = orientation.filter(|&orientation| orientation != Orientation::NoTransforms);
    // A JPEG's decoder, or turning it, holds the pixels again.
    afford(decoder.total_bytes() as usize * if is_jpeg { 3 } else { 1 })?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| damaged(&error))?;
    turn.into_iter().for_each(|orientation| picture.apply_orientation(orientation));
    let (rows, cols) = (picture.height() as usize, picture.width() as usize);
    // Most pixels are like the one before.
    let mut last = None;
    let mut judge = |colour: Colour| match last {
        Some((seen, kind)) if seen == colour => kind,
        _ => last.insert((colour, kind_of(colour))).1,
    };
    let kinds = match picture {
        DynamicImage::ImageLuma8(greys) => Indexed::of_greys(greys.into_raw()).into_kinds(judge),
        DynamicImage::ImageRgb8(colours) => colours
            .as_chunks()
            .0
            .iter()
            .map(|&[red, green, blue]| judge(widened([red, green, blue, u8::MAX])))
            .collect(),
        DynamicImage::ImageRgba8(colours) => {
            colours.as_chunks().0.iter().map(|&colour| judge(widened(colour))).collect()
        }
        other => {
            let row = |row: u32| other.crop_imm(0, row, other.width(), 1).into_rgba16();
            let mut kinds = Vec::with_capacity(cells);
            (0..other.height()).for_each(|at| kinds.extend(row(at).pixels().map(|colour| judge(colour.0))));
            kinds
        }
    };
    Ok(Pixels { rows, cols, kinds, turned: turn.is_some() })
}

/// Whether the end mark follows the start of the pixels. Segments are stepped over, since one may hold a thumbnail.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let len = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(len..).unwrap_or_default();
    }
    memchr::memmem::rfind(rest, &[0xff, 0xd9]).is_some()
}

/// Each pixel as an index into a palette, so that a colour is judged once.
struct Indexed {
    indexes: Vec<u8>,
    palette: [[u8; 4]; 256],
}

impl Indexed {
    fn of_greys(greys: Vec<u8>) -> Self {
        Self { indexes: greys, palette: std::array::from_fn(|grey| [grey as u8, grey as u8, grey as u8, u8::MAX]) }
    }

    /// A PNG with a palette, as most large mazes are. Decoding it to colours takes longer than searching it.
    fn of_png(mut reader: png::Reader<Cursor<&[u8]>>) -> Option<Self> {
        let info = Some(reader.info()).filter(|info| info.color_type == png::ColorType::Indexed && !info.interlaced)?;
        let colours = info.palette.as_ref()?.as_chunks().0;
        // Viewers ignore a list of alphas that is longer than the palette.
        let alphas = info.trns.as_deref().filter(|alphas| alphas.len() <= colours.len()).unwrap_or_default();
        let palette = std::array::from_fn(|index| {
            let [red, green, blue] = colours.get(index).copied().unwrap_or_default();
            [red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX)]
        });
        let (cols, cells, bits) =
            (info.width as usize, info.width as usize * info.height as usize, info.bit_depth as usize);
        // The indexes that each byte holds, from its high bits down.
        let unpacked: [[u8; 8]; 256] =
            std::array::from_fn(|byte| std::array::from_fn(|pixel| (byte << (pixel * bits % 8)) as u8 >> (8 - bits)));
        let (mut indexes, mut start) = (vec![0; cells + 16], 0);
        while let Some(row) = reader.next_row().ok()? {
            for (&byte, at) in row.data().iter().zip((start..).step_by(8 / bits)) {
                *indexes.get_mut(at..)?.first_chunk_mut()? = unpacked[usize::from(byte)];
            }
            start += cols;
        }
        indexes.truncate(cells);
        (start == cells).then_some(Self { indexes, palette })
    }

    fn into_kinds(self, mut kind_of: impl FnMut(Colour) -> u8) -> Vec<u8> {
        let mut used = [false; 256];
        self.indexes.iter().for_each(|&index| used[usize::from(index)] = true);
        let kinds: [u8; 256] =
            std::array::from_fn(|index| if used[index] { kind_of(widened(self.palette[index])) } else { 0 });
        self.indexes.into_iter().map(|index| kinds[usize::from(index)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use png::BitDepth::{self, Eight, Four, One, Two};

    use super::*;

    fn noisy_png(depth: BitDepth, cols: usize, palette_bytes: usize) -> Vec<u8> {
        let noise = |len: usize| (1..=len).map(|at| (at * at * 37 + at / 3) as u8).collect::<Vec<_>>();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, cols as u32, 3);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(noise(palette_bytes));
        encoder.set_trns(noise(1));
        encoder.write_header().unwrap().write_image_data(&noise(3 * (cols * depth as usize).div_ceil(8))).unwrap();
        bytes
    }

    #[test]
    fn a_palette_of_any_depth_gives_the_colours_that_a_full_decoding_does() {
        for (depth, cols) in
            [One, Two, Four, Eight].into_iter().flat_map(|depth| (1..20).map(move |cols| (depth, cols)))
        {
            let bytes = noisy_png(depth, cols, 3 << depth as usize);
            let reader = png::Decoder::new(Cursor::new(&bytes[..])).read_info().unwrap();
            let Indexed { indexes, palette } = Indexed::of_png(reader).unwrap();
            let colours: Vec<u8> = indexes.iter().flat_map(|&index| palette[usize::from(index)]).collect();
            assert_eq!(colours, image::load_from_memory(&bytes).unwrap().into_rgba8().into_raw(), "{depth:?}, {cols}");
        }
    }

    #[test]
    fn a_palette_of_a_wrong_length_is_damage() {
        for (palette_bytes, cut) in [(37, 0), (37, 20), (8, 20), (771, 20)] {
            let bytes = noisy_png(One, 9, palette_bytes);
            let error = read(Input::from_bytes("map.png", &bytes[..bytes.len() - cut]), Upright::AsStored, |_| 0)
                .err()
                .unwrap();
            assert!(error.to_string().contains("damaged"), "{error}");
        }
    }
}
