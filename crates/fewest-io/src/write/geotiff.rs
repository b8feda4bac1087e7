//! A field as a GeoTIFF, streamed: the tags, and then uncompressed strips. No data is -1.

use std::io::{self, Cursor, Write};

use tiff::TiffResult;
use tiff::encoder::{TiffEncoder, TiffKind, TiffKindBig, TiffKindStandard};
use tiff::tags::{SampleFormat, Tag};

use crate::read::{GridFile, Reference};
use crate::request::Number;

const STRIP_BYTES: usize = 1 << 16;

struct Image<'a> {
    rows: usize,
    cols: usize,
    format: SampleFormat,
    cell_bytes: usize,
    reference: &'a Reference,
}

/// Writes a cost for each cell of `file`: doubles if they are real, and else 32-bit integers.
pub fn field<W: Number>(out: &mut dyn Write, file: &GridFile, costs: &[W::Entry]) -> io::Result<()> {
    let (cols, cell_bytes) = (file.grid.cols(), size_of::<W::Entry>());
    let format = if W::IS_REAL { SampleFormat::IEEEFP } else { SampleFormat::Int };
    let image = Image { rows: file.grid.rows(), cols, format, cell_bytes, reference: &file.reference() };
    let is_big = size_of_val(costs) > 4_000_000_000;
    let head = if is_big { image.head::<TiffKindBig>() } else { image.head::<TiffKindStandard>() };
    out.write_all(&head.map_err(io::Error::other)?)?;
    if !W::IS_REAL {
        return out.write_all(bytemuck::cast_slice(costs));
    }
    costs.chunks(STRIP_BYTES).try_for_each(|costs| {
        let marked = |&cost: &f64| if cost.is_finite() { cost } else { -1.0 };
        let costs: Vec<f64> = bytemuck::cast_slice(costs).iter().map(marked).collect();
        out.write_all(bytemuck::cast_slice(&costs))
    })
}

impl Image<'_> {
    /// All that comes before the cells. It says where they start, so it is made once to be measured.
    fn head<K: TiffKind>(&self) -> TiffResult<Vec<u8>> {
        let start = self.tags::<K>(0)?.len().next_multiple_of(8);
        let mut head = self.tags::<K>(start)?;
        head.resize(start, 0);
        Ok(head)
    }

    fn tags<K: TiffKind>(&self, start: usize) -> TiffResult<Vec<u8>> {
        let Self { rows, cols, format, cell_bytes, reference } = *self;
        let row_bytes = cols * cell_bytes;
        let strip_rows = (STRIP_BYTES / row_bytes).clamp(1, rows);
        let (mut offsets, mut sizes) = (Vec::new(), Vec::new());
        for top in (0..rows).step_by(strip_rows) {
            offsets.push(K::convert_offset((start + top * row_bytes) as u64)?);
            sizes.push(K::convert_offset((strip_rows.min(rows - top) * row_bytes) as u64)?);
        }
        let mut head = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::<_, K>::new_generic(&mut head)?;
        let mut tags = encoder.image_directory()?;
        for (tag, size) in [(Tag::ImageWidth, cols), (Tag::ImageLength, rows), (Tag::RowsPerStrip, strip_rows)] {
            tags.write_tag(tag, size as u32)?;
        }
        // Uncompressed, with 0 as black, and one band.
        for tag in [Tag::Compression, Tag::PhotometricInterpretation, Tag::SamplesPerPixel] {
            tags.write_tag(tag, 1u16)?;
        }
        tags.write_tag(Tag::BitsPerSample, 8 * cell_bytes as u16)?;
        tags.write_tag(Tag::SampleFormat, format.to_u16())?;
        tags.write_tag(Tag::StripOffsets, K::convert_slice(&offsets))?;
        tags.write_tag(Tag::StripByteCounts, K::convert_slice(&sizes))?;
        tags.write_tag(Tag::GdalNodata, "-1")?;
        let lists = [
            (Tag::ModelPixelScaleTag, &reference.pixel_scale),
            (Tag::ModelTiepointTag, &reference.tiepoints),
            (Tag::ModelTransformationTag, &reference.matrix),
            (Tag::GeoDoubleParamsTag, &reference.key_doubles),
        ];
        for (tag, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            tags.write_tag(tag, &list[..])?;
        }
        if !reference.keys.is_empty() {
            tags.write_tag(Tag::GeoKeyDirectoryTag, &reference.keys[..])?;
        }
        if !reference.key_text.is_empty() {
            tags.write_tag(Tag::GeoAsciiParamsTag, &*reference.key_text)?;
        }
        tags.finish()?;
        Ok(head.into_inner())
    }
}
