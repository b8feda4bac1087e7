//! From the pixels of a PNG or PGM picture to walls.

use std::io::Cursor;

use fewest::grid::Grid;
use image::{ColorType, DynamicImage, GenericImageView, ImageDecoder, ImageReader};

use crate::read::Input;
use crate::read::input::too_big;
use crate::{Error, Result};

/// The grey that ROS map savers write for cells that were never seen.
pub(super) const USUAL_UNKNOWN: u8 = 205;

/// Red, green, blue and alpha.
type Colour = [u8; 4];

/// Decodes a picture, and asks `is_wall` of each colour in it.
pub(super) fn walls_of(input: Input, mut is_wall: impl FnMut(Colour) -> bool) -> Result<Grid> {
    let (name, limits) = (input.name().to_owned(), input.limits.clone());
    let damaged = |cause: &dyn std::fmt::Display| {
        let cause = cause.to_string();
        Error::bad(format!("the picture is damaged, cut off, or no PNG or PGM ({})", cause.trim()))
            .help("save or copy it again")
            .in_file(&name)
    };
    let bytes = input.into_bytes()?;
    let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(|error| damaged(&error))?;
    let (cols, rows) = decoder.dimensions();
    // A byte holds eight pixels at most, and deflate packs 1,032 bytes into one at most.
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
        return Ok(Grid::from_walls(rows as usize, cols as usize, indexed.into_walls(is_wall))?);
    }
    afford(decoder.total_bytes() as usize)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(|error| damaged(&error))?;
    let walls = match picture.color() {
        ColorType::L8 => Indexed::of_greys(picture.into_bytes()).into_walls(is_wall),
        ColorType::Rgb8 => picture
            .as_bytes()
            .as_chunks()
            .0
            .iter()
            .map(|&[red, green, blue]| is_wall([red, green, blue, u8::MAX]))
            .collect(),
        _ => picture.pixels().map(|(_, _, colour)| is_wall(colour.0)).collect(),
    };
    Ok(Grid::from_walls(rows as usize, cols as usize, walls)?)
}

/// Each pixel as an index into a palette, so that a colour is judged once.
struct Indexed {
    indexes: Vec<u8>,
    palette: [Colour; 256],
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

    fn into_walls(self, mut is_wall: impl FnMut(Colour) -> bool) -> Vec<bool> {
        let mut used = [false; 256];
        self.indexes.iter().for_each(|&index| used[usize::from(index)] = true);
        let walls: [bool; 256] = std::array::from_fn(|index| used[index] && is_wall(self.palette[index]));
        self.indexes.into_iter().map(|index| walls[usize::from(index)]).collect()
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
            let error = walls_of(Input::from_bytes("map.png", &bytes[..bytes.len() - cut]), |_| true).unwrap_err();
            assert!(error.to_string().contains("damaged"), "{error}");
        }
    }
}
