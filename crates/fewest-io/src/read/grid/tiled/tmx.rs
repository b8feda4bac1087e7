//! A Tiled map saved as XML. No entity is expanded, and no other file is opened: tilesets play no part.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::model::{Chunk, DEEPEST, Layer, Map, Tiles, too_deep};
use crate::read::Text;
use crate::wording::excerpt;
use crate::{Error, Result};

/// An element that is open.
enum Within {
    Map,
    Group(String),
    /// With the one chunk that it is, if the map is finite.
    Layer(Option<Chunk>),
    Data,
    Chunk,
    Other,
}

#[derive(Default)]
struct Parser {
    map: Option<Map>,
    open: Vec<Within>,
}

pub(super) fn parse(text: &Text) -> Result<Map> {
    let (mut reader, mut parser) = (Reader::from_str(&text.content), Parser::default());
    reader.config_mut().expand_empty_elements = true;
    let at = |offset: u64, error| text.at(&text.content[text.content.floor_char_boundary(offset as usize)..], error);
    loop {
        let start = reader.buffer_position();
        let step = match reader.read_event().map_err(|error| at(reader.error_position(), damaged(error)))? {
            Event::Start(element) => parser.start(&element),
            Event::End(_) => parser.open.pop().map(drop).ok_or_else(|| damaged("this closes nothing")),
            Event::Text(data) => parser.text(&data),
            Event::CData(data) => parser.text(&data),
            Event::GeneralRef(name) if parser.chunk().is_some() => match name.resolve_char_ref() {
                Ok(Some(character)) => parser.text(&character.to_string()),
                _ => Err(damaged(format!("the entity {} is not expanded", excerpt(&name)))),
            },
            Event::Eof => match parser.map {
                Some(map) if parser.open.is_empty() => return Ok(map),
                _ => return Err(at(start, damaged("it ends too soon"))),
            },
            _ => Ok(()),
        };
        step.map_err(|error| at(start, error))?;
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::bad(format!("this is not the XML of a Tiled map ({cause})")).help("give a map as Tiled saves it")
}

/// The value of an attribute, or the default if there is none.
fn attribute<T: FromStr + Default>(element: &BytesStart, name: &str) -> Result<T> {
    let Some(found) = element.try_get_attribute(name).map_err(damaged)? else { return Ok(T::default()) };
    let value = found.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
    value.parse().map_err(|_| damaged(format!("`{name}` cannot be {}", excerpt(&value))))
}

fn empty_chunk(element: &BytesStart) -> Result<Chunk> {
    let (left, top) = (attribute(element, "x")?, attribute(element, "y")?);
    let (width, height) = (attribute(element, "width")?, attribute(element, "height")?);
    Ok(Chunk { left, top, width, height, tiles: Tiles::Listed(Vec::new()) })
}

impl Parser {
    fn start(&mut self, element: &BytesStart) -> Result<()> {
        // A layer's data and a tile lie a few levels below the deepest group.
        if self.open.len() > DEEPEST + 4 {
            return Err(too_deep());
        }
        let within = match element.name().0 {
            "map" if self.map.is_none() => {
                let size = (attribute(element, "height")?, attribute(element, "width")?);
                let size = (attribute::<u8>(element, "infinite")? == 0).then_some(size);
                self.map = Some(Map { orientation: attribute(element, "orientation")?, size, ..Map::default() });
                Within::Map
            }
            name if self.open.is_empty() => {
                return Err(damaged(format!("it holds {}, and not one `map`", excerpt(name))));
            }
            "tile" => {
                if let Some(Chunk { tiles: Tiles::Listed(ids), .. }) = self.chunk() {
                    ids.push(attribute(element, "gid")?);
                }
                Within::Other
            }
            name => self.start_part(name, element)?.unwrap_or(Within::Other),
        };
        self.open.push(within);
        Ok(())
    }

    /// `None` for an element that says nothing of the tiles.
    fn start_part(&mut self, name: &str, element: &BytesStart) -> Result<Option<Within>> {
        let Some(map) = &mut self.map else { return Ok(None) };
        Ok(match (self.open.last_mut(), name, map.layers.last_mut()) {
            (Some(Within::Map | Within::Group(_)), "group", _) => Some(Within::Group(attribute(element, "name")?)),
            (Some(Within::Map | Within::Group(_)), "objectgroup", _) => {
                map.object_layers.push(attribute(element, "name")?);
                None
            }
            (Some(Within::Map | Within::Group(_)), "layer", _) => {
                let name: String = attribute(element, "name")?;
                let groups = self
                    .open
                    .iter()
                    .filter_map(|open| if let Within::Group(name) = open { Some(&**name) } else { None });
                let path = groups.chain([&*name]).collect::<Vec<_>>().join("/");
                map.layers.push(Layer { name, path, ..Layer::default() });
                Some(Within::Layer(map.size.map(|_| empty_chunk(element)).transpose()?))
            }
            (Some(Within::Layer(whole)), "data", Some(layer)) => {
                (layer.encoding, layer.compression) =
                    (attribute(element, "encoding")?, attribute(element, "compression")?);
                let is_infinite = whole.is_none();
                layer.chunks.extend(whole.take());
                Some(if is_infinite { Within::Data } else { Within::Chunk })
            }
            (Some(Within::Data), "chunk", Some(layer)) => {
                layer.chunks.push(empty_chunk(element)?);
                Some(Within::Chunk)
            }
            _ => None,
        })
    }

    /// The chunk whose tiles are being read.
    fn chunk(&mut self) -> Option<&mut Chunk> {
        let Some(Within::Chunk) = self.open.last() else { return None };
        self.map.as_mut()?.layers.last_mut()?.chunks.last_mut()
    }

    fn text(&mut self, data: &str) -> Result<()> {
        match self.chunk().map(|chunk| &mut chunk.tiles) {
            Some(Tiles::Encoded(text)) => text.push_str(data),
            _ if data.trim().is_empty() => {}
            Some(Tiles::Listed(ids)) if !ids.is_empty() => return Err(damaged("there is text among the tiles")),
            Some(tiles) => *tiles = Tiles::Encoded(data.into()),
            None => {}
        }
        Ok(())
    }
}
