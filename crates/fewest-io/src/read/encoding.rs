//! The encodings of text that a caller may name.

use std::fmt;
use std::str::FromStr;

use crate::wording::excerpt;
use crate::{Error, Result};

/// An encoding of text, read from one of its labels in the WHATWG Encoding Standard, such as `windows-1252`, `latin1`
/// or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        // Python spells the same labels `latin-1`, `euc_jp` and `utf-8-sig`.
        let plain = label.trim_end_matches("-sig");
        let spellings = [plain.into(), plain.replace('_', "-"), plain.replace(['-', '_'], "")];
        let found =
            spellings.iter().find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()));
        found.map(Self).ok_or_else(|| {
            Error::bad(format!("there is no encoding {}", excerpt(label)))
                .help("give a label such as windows-1252, latin1, iso-8859-2, macintosh, shift_jis, gbk or utf-16le")
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
