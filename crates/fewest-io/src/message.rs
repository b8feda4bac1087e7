//! Text for people in which settings stay values, so that each front end names them in its own words.

use std::fmt::Display;

/// A rule or an option, under the command's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Such as `max-memory`.
    pub name: &'static str,
    /// A value to give it, or in capitals what stands for one.
    pub value: Option<&'static str>,
}

impl Setting {
    /// As the command takes it.
    pub fn flag(self) -> String {
        self.value.map_or_else(|| format!("--{}", self.name), |value| format!("--{} {value}", self.name))
    }
}

/// Anything that can be displayed is a message that names no setting. [`message!`](crate::message!) makes the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting),
}

/// A [`Message`] in which `{--name}` or `{--name VALUE}` is a setting, and each `{}` takes the next argument. Only the
/// literal is taken apart, so users' text stays as it is.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::Message::filled_in($template, [$($crate::Message::from($argument)),*])
    };
}

impl Message {
    pub fn filled_in<const N: usize>(template: &'static str, arguments: [Self; N]) -> Self {
        let (mut parts, mut arguments) = (Vec::new(), arguments.into_iter());
        for (piece, in_braces) in template.split(['{', '}']).zip([false, true].into_iter().cycle()) {
            match piece.strip_prefix("--") {
                _ if !in_braces => parts.push(Part::Text(piece.into())),
                Some(flag) => {
                    let (name, value) = flag.split_once(' ').map_or((flag, None), |(name, value)| (name, Some(value)));
                    parts.push(Part::Setting(Setting { name, value }));
                }
                None => parts.extend(arguments.next().into_iter().flat_map(|argument| argument.0)),
            }
        }
        debug_assert_eq!(template.matches("{}").count(), N, "{template}");
        Self(parts)
    }

    /// The text, with each setting as `spell` names it.
    pub fn spelt(&self, spell: fn(Setting) -> String) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting) => spell(*setting),
        };
        self.0.iter().map(text).collect()
    }
}

impl<T: Display> From<T> for Message {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.to_string())])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

/// Guesses and surprises that could change an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<Message>);

impl Notes {
    pub fn push(&mut self, note: impl Into<Message>) {
        self.0.push(note.into());
    }

    pub fn extend(&mut self, notes: impl IntoIterator<Item: Into<Message>>) {
        self.0.extend(notes.into_iter().map(Into::into));
    }

    pub fn spelt(&self, spell: fn(Setting) -> String) -> Vec<String> {
        self.0.iter().map(|note| note.spelt(spell)).collect()
    }
}

impl IntoIterator for Notes {
    type Item = Message;
    type IntoIter = std::vec::IntoIter<Message>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
