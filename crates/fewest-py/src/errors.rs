//! Our errors as Python's.

use fewest_io::ErrorKind;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(fewest._errors, LimitError);

pub trait Raise<T> {
    fn raise(self) -> PyResult<T>;
}

impl<T, E: Into<fewest_io::Error>> Raise<T> for Result<T, E> {
    fn raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let error = error.into();
            let message = with_keywords(&error.to_string());
            match error.kind() {
                ErrorKind::Limit => LimitError::new_err(message),
                ErrorKind::Io(kind) => std::io::Error::new(kind, message).into(),
                _ => PyValueError::new_err(message),
            }
        })
    }
}

/// Respells the command's flags as keywords: `--max-memory` becomes `max_memory=`. Indented lines quote a file.
pub fn with_keywords(message: &str) -> String {
    let respell = |word: &str| match word.strip_prefix("--").filter(|rest| rest.starts_with(char::is_lowercase)) {
        Some(flag) => {
            let (name, rest) = flag.split_at(flag.find(|c: char| !c.is_lowercase() && c != '-').unwrap_or(flag.len()));
            let keyword = match name {
                "no-header" => "header=False".into(),
                "list" => return word.into(),
                _ => name.replace('-', "_") + "=",
            };
            keyword + rest
        }
        None => word.into(),
    };
    let line = |line: &str| {
        if line.starts_with(' ') { line.into() } else { line.split(' ').map(respell).collect::<Vec<_>>().join(" ") }
    };
    message.lines().map(line).collect::<Vec<String>>().join("\n").replace("cost= CHAR=N", "cost={CHAR: N}")
}
