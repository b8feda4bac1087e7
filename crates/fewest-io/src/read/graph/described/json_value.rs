//! JSON, taken apart one level at a time. Each value is still a slice of the text, so an error can point at it.

use std::borrow::Cow;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::text::Text;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    text: &'a Text,
    pub raw: &'a str,
}

/// The entries of an object, in order, with any that repeat a key.
pub(super) struct Object<'a>(pub Vec<(String, Json<'a>)>);

impl<'a> Object<'a> {
    /// The value of the first of `keys` that is there and not null.
    pub fn get(&self, keys: &[&str]) -> Option<Json<'a>> {
        let value = |wanted: &&str| self.0.iter().find(|(key, value)| key == wanted && value.raw != "null");
        keys.iter().find_map(value).map(|(_, value)| *value)
    }
}

impl<'a> Json<'a> {
    pub fn of(text: &'a Text) -> Result<Self> {
        text.json().map(|value: &RawValue| Self { text, raw: value.get() })
    }

    pub fn is_list(self) -> bool {
        self.raw.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.raw.starts_with('{')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_list() && !self.is_object()
    }

    /// Whether it is a list whose first item is a list or an object.
    pub fn holds_structures(self) -> bool {
        self.is_list() && self.raw[1..].trim_start().starts_with(['[', '{'])
    }

    pub fn blame(self, error: Error) -> Error {
        self.text.at(self.raw, error)
    }

    fn within(self, value: &'a RawValue) -> Self {
        Self { raw: value.get(), ..self }
    }

    pub fn list(self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> =
            serde_json::from_str(self.raw).map_err(|_| self.blame(Error::bad("expected a list here")))?;
        Ok(items.into_iter().map(|item| self.within(item)).collect())
    }

    pub fn object(self) -> Result<Object<'a>> {
        let entries = serde_json::Deserializer::from_str(self.raw).deserialize_map(self);
        entries.map_err(|_| self.blame(Error::bad("expected an object here")))
    }

    /// A string's content, or any other value as it is written.
    pub fn plain(self) -> Cow<'a, str> {
        match self.raw.strip_prefix('"') {
            Some(rest) if !rest.contains('\\') => rest[..rest.len() - 1].into(),
            Some(_) => serde_json::from_str::<String>(self.raw).map_or(self.raw.into(), Cow::Owned),
            None => self.raw.into(),
        }
    }

    /// The value as a cell of a matrix, where `null` is an empty one.
    pub fn in_matrix(self) -> &'a str {
        if self.raw == "null" { "" } else { self.raw }
    }

    /// The name of a vertex: a string, a number, or a tuple of them, which NetworkX writes as a list.
    pub fn name(self) -> Result<Cow<'a, str>> {
        if self.is_object() || matches!(self.raw, "null" | "\"\"") {
            return Err(self.blame(Error::bad("a vertex must be a name or a number").help("fill it in, or remove it")));
        }
        if !self.is_list() {
            return Ok(self.plain());
        }
        let tuple: serde_json::Value =
            serde_json::from_str(self.raw).map_err(|error| self.text.bad_json(self.raw, &error))?;
        Ok(tuple.to_string().into())
    }
}

impl<'a> Visitor<'a> for Json<'a> {
    type Value = Object<'a>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Object<'a>, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            entries.push((key, self.within(value)));
        }
        Ok(Object(entries))
    }
}
