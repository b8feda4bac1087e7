//! A file that is written beside its place, and moved there only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::wording::grouped;
use crate::{Error, ErrorKind, Result};

pub struct OutFile {
    name: String,
    writer: BufWriter<File>,
    /// The draft and its destination. A pipe or a device has no draft: it cannot be replaced.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutFile {
    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let open = || -> io::Result<_> {
            let existing = fs::metadata(path).ok();
            if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
                return Ok((File::options().write(true).open(path)?, None));
            }
            // Replace what a link points to, and not the link.
            let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let create = |draft: &Path| File::create_new(draft);
            let draft = tempfile::Builder::new()
                .prefix(".fewest-")
                .make_in(destination.parent().unwrap_or(Path::new(".")), create)?;
            existing.map(|metadata| draft.as_file().set_permissions(metadata.permissions())).transpose()?;
            let (file, draft) = draft.into_parts();
            Ok((file, Some((draft, destination))))
        };
        let (file, draft) = open().map_err(|error| blame(&name, error))?;
        Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, file), draft })
    }

    /// The unfinished file, which must be removed if the process is stopped.
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(draft, _)| &**draft)
    }

    /// Fails at once if the disk has no room for so many bytes.
    pub fn check_room(&self, bytes: u128) -> Result<()> {
        match self.draft().and_then(|draft| fs4::available_space(draft).ok()) {
            Some(free) if u128::from(free) < bytes => {
                let error = Error::limit(format!(
                    "it would take {} bytes, and the disk has room for {}",
                    grouped(bytes),
                    grouped(free)
                ));
                Err(error.help("write to another disk, or ask for less").in_file(&self.name))
            }
            _ => Ok(()),
        }
    }

    /// Moves the file into its place.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        self.draft.map_or(Ok(()), |(draft, destination)| {
            draft.persist(destination).map_err(|failed| blame(&self.name, failed.error))
        })
    }
}

fn blame(name: &str, error: io::Error) -> Error {
    let error = Error::from(error);
    let cure = match error.kind() {
        ErrorKind::Io(io::ErrorKind::NotFound) => Some("create its folder first"),
        ErrorKind::Io(io::ErrorKind::StorageFull) => Some("free some room, or write to another disk"),
        _ => None,
    };
    error.during("cannot write it").maybe_help(cure).in_file(name)
}

impl Write for OutFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| io::Error::other(blame(&self.name, error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| io::Error::other(blame(&self.name, error)))
    }
}
