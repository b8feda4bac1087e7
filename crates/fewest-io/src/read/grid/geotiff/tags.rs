//! What the tags of the first page say about its numbers and their place.

use tiff::TiffResult;
use tiff::decoder::ifd::Value;
use tiff::tags::{Tag, Type};

use super::{Decoder, unreadable};
use crate::read::Text;
use crate::read::grid::raster::NoData;
use crate::read::grid::reference::Reference;
use crate::read::xml::Xml;
use crate::wording::excerpt;
use crate::{Error, Result};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const CURE: &str = "save the raster again, such as with gdal_translate";

pub(super) fn reference(decoder: &mut Decoder) -> TiffResult<Reference> {
    let mut doubles = |tag| decoder.find_tag(tag)?.map_or(Ok(Vec::new()), Value::into_f64_vec);
    Ok(Reference {
        pixel_scale: doubles(Tag::ModelPixelScaleTag)?,
        tiepoints: doubles(Tag::ModelTiepointTag)?,
        matrix: doubles(Tag::ModelTransformationTag)?,
        key_doubles: doubles(Tag::GeoDoubleParamsTag)?,
        keys: decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        key_text: ascii(decoder, Tag::GeoAsciiParamsTag)?,
    })
}

/// A tag's text, or nothing. Files use any encoding, and only ASCII matters here, so each other byte becomes `?`.
fn ascii(decoder: &mut Decoder, tag: Tag) -> TiffResult<String> {
    let file_bytes = decoder.inner().get_ref().len() as u64;
    let mut tags = decoder.image_ifd();
    let entry = tags.find_entry(tag).filter(|entry| entry.field_type() == Type::ASCII);
    let mut bytes = vec![0; entry.map_or(0, |entry| entry.count().min(file_bytes) as usize)];
    if !bytes.is_empty() {
        tags.find_tag_bytes(tag, &mut bytes, 0)?;
    }
    let text = bytes.into_iter().take_while(|&byte| byte != 0);
    Ok(text.map(|byte| if byte.is_ascii() { byte.into() } else { '?' }).collect())
}

fn number(text: &str, role: &str) -> Result<f64> {
    let fault = |_| Error::bad(format!("{role} is {}, which is not a number", excerpt(text))).help(CURE);
    text.trim().replace(',', ".").parse().map_err(fault)
}

pub(super) fn no_data(decoder: &mut Decoder) -> Result<NoData> {
    let text = ascii(decoder, Tag::GdalNodata).map_err(unreadable)?;
    (!text.trim().is_empty()).then(|| number(&text, "the mark for no data")).transpose().map(NoData)
}

pub(super) fn scale_and_offset(decoder: &mut Decoder) -> Result<(f64, f64)> {
    let text = Text::new("its GDAL metadata", ascii(decoder, GDAL_METADATA).map_err(unreadable)?.into(), None)?;
    let (mut scale, mut offset) = (1.0, 0.0);
    Xml::read(&text, "GDALMetadata", CURE, |xml, root| {
        xml.children(root, |xml, item| {
            match item.attribute("role")?.as_deref() {
                Some("scale") => scale = number(&xml.text(item)?, "the scale")?,
                Some("offset") => offset = number(&xml.text(item)?, "the offset")?,
                _ => {}
            }
            Ok(())
        })
    })?;
    Ok((scale, offset))
}
