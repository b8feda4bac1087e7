//! The tables of a GTFS feed, in a folder or a zip, row by row.

use std::borrow::Cow;
use std::io::Cursor;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use fewest::Limits;
use zip::ZipArchive;

use crate::read::encoding::Encoding;
use crate::read::input::{Input, Unpacking};
use crate::read::number::whole;
use crate::read::stream::Stream;
use crate::read::table::Splitter;
use crate::read::text::{Line, fields, is_blank_row};
use crate::wording::excerpt;
use crate::{Error, Result};

const MAIN_TABLE: &str = "stop_times.txt";

pub struct Tables {
    pub name: String,
    pub encoding: Option<Encoding>,
    /// The path of each file, from the feed's top.
    files: Vec<String>,
    /// The folder within the feed that has the tables.
    folder: String,
    store: Store,
    limits: Limits,
}

enum Store {
    Folder(PathBuf),
    Zip(ZipArchive<Cursor<Vec<u8>>>),
}

/// A small number that stands for a kind of thing. Blank means 0.
pub(super) fn code(column: &str, text: &str, allowed: RangeInclusive<i64>) -> Result<i64> {
    let number = if text.is_empty() { Some(0) } else { whole(text) };
    number.filter(|number| allowed.contains(number)).ok_or_else(|| {
        Error::bad(format!("{column} is {}", excerpt(text))).help(format!(
            "it must be a whole number from {} to {}",
            allowed.start(),
            allowed.end()
        ))
    })
}

fn damaged_zip(cause: &zip::result::ZipError) -> Error {
    Error::bad(format!("the zip is cut off or damaged ({cause})"))
        .help("download it again, or unzip it and give the folder")
}

impl Tables {
    pub fn folder(path: &Path, limits: &Limits) -> Result<Self> {
        let names = |folder: &Path| {
            folder.read_dir().into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        };
        let below = |name: String| {
            names(&path.join(&name)).map(|inner| format!("{name}/{inner}")).chain([name.clone()]).collect::<Vec<_>>()
        };
        Self::new(
            path.display().to_string(),
            names(path).flat_map(below).collect(),
            Store::Folder(path.into()),
            limits.clone(),
        )
    }

    pub fn zip(input: Input) -> Result<Self> {
        let (name, limits) = (input.name().to_owned(), input.limits.clone());
        let archive =
            ZipArchive::new(Cursor::new(input.into_bytes()?)).map_err(|cause| damaged_zip(&cause).in_file(&name))?;
        let files = archive.file_names().map(|file| file.map(Cow::into_owned).unwrap_or_default()).collect();
        Self::new(name, files, Store::Zip(archive), limits)
    }

    fn new(name: String, files: Vec<String>, store: Store, limits: Limits) -> Result<Self> {
        let folder_of = |file: &String| {
            let (folder, table) = file.split_at(file.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
            (table.eq_ignore_ascii_case(MAIN_TABLE) && !folder.contains("__MACOSX")).then(|| folder.to_owned())
        };
        let mut folders: Vec<String> = files.iter().filter_map(folder_of).collect();
        folders.sort();
        let error = match &folders[..] {
            [] => Error::bad(format!("the feed has no {MAIN_TABLE}"))
                .help("a GTFS feed has stops.txt, trips.txt and stop_times.txt, at its top or in one folder"),
            [first, second, ..] if !first.is_empty() => {
                Error::bad(format!("there are several feeds here, in {first} and {second}"))
                    .help("give the folder of one")
            }
            [folder, ..] => return Ok(Self { folder: folder.clone(), name, encoding: None, files, store, limits }),
        };
        Err(error.in_file(&name))
    }

    fn find(&self, table: &str) -> Option<usize> {
        self.files
            .iter()
            .position(|file| file.strip_prefix(&self.folder).is_some_and(|name| name.eq_ignore_ascii_case(table)))
    }

    pub fn has(&self, table: &str) -> bool {
        self.find(table).is_some()
    }

    /// How messages name a table.
    pub fn path(&self, table: &str) -> String {
        format!("{}/{}{table}", self.name.trim_end_matches('/'), self.folder)
    }

    /// As [`Self::read`], for a table that a feed need not have.
    pub fn read_if_present<const N: usize>(
        &mut self,
        table: &str,
        columns: [&str; N],
        row: impl FnMut([&str; N], usize) -> Result<()>,
    ) -> Result<()> {
        if self.has(table) { self.read_rows(table, columns, row).map(drop) } else { Ok(()) }
    }

    /// Hands `row` the `columns` of each row, and its line. A column whose name ends in `?` may be missing.
    pub fn read<const N: usize>(
        &mut self,
        table: &str,
        columns: [&str; N],
        row: impl FnMut([&str; N], usize) -> Result<()>,
    ) -> Result<()> {
        if self.has(table) && self.read_rows(table, columns, row)? > 0 {
            return Ok(());
        }
        let flaw =
            if self.has(table) { format!("its {table} has no rows") } else { format!("the feed has no {table}") };
        Err(Error::bad(flaw).help("export or download the feed again").in_file(&self.name))
    }

    fn read_rows<const N: usize>(
        &mut self,
        table: &str,
        columns: [&str; N],
        row: impl FnMut([&str; N], usize) -> Result<()>,
    ) -> Result<usize> {
        let (Some(index), name) = (self.find(table), self.path(table)) else { return Ok(0) };
        let input = match &mut self.store {
            Store::Folder(top) => Input::open(top.join(&self.files[index])),
            Store::Zip(archive) => (archive.by_index(index).map_err(|cause| damaged_zip(&cause)))
                .map(|packed| Input::from_reader(&name, Unpacking::new(packed, "zip", &self.limits))),
        };
        let read =
            input.and_then(|input| rows(input.with_limits(&self.limits).with_encoding(self.encoding), columns, row));
        read.map_err(|error| error.in_file(&name))
    }
}

/// Where the wanted columns are.
struct Header<const N: usize> {
    line: usize,
    separator: char,
    width: usize,
    positions: [Option<usize>; N],
}

impl<const N: usize> Header<N> {
    fn new(line: Line, separator: char, columns: [&str; N]) -> Self {
        let plain = |name: &str| name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
        let names: Vec<String> = fields(line.text, separator).map(plain).collect();
        Self {
            line: line.number,
            separator,
            width: names.len(),
            positions: columns.map(|column| names.iter().position(|name| *name == plain(column))),
        }
    }
}

fn rows<const N: usize>(
    input: Input,
    columns: [&str; N],
    mut row: impl FnMut([&str; N], usize) -> Result<()>,
) -> Result<usize> {
    let stream = Stream::new(input)?;
    // A title may stand above the header, so take the line that names the most columns.
    let top = stream.sample()?.filter(|line| !is_blank_row(line.text)).take(10);
    let candidates =
        top.flat_map(|line| [',', ';', '\t'].map(|separator| (line, Header::new(line, separator, columns))));
    let best = candidates.min_by_key(|(_, header)| std::cmp::Reverse(header.positions.iter().flatten().count()));
    let Some((line, header)) = best else { return Ok(0) };
    if let Some((missing, _)) =
        columns.iter().zip(header.positions).find(|(column, position)| !column.ends_with('?') && position.is_none())
    {
        return Err(line.blame(
            Error::bad(format!("there is no column `{missing}`"))
                .help("add it to this header, or export the feed again"),
        ));
    }
    let (mut count, mut splitter) = (0, Splitter::new(header.separator));
    stream.each_block(|lines| {
        for line in lines.filter(|line| line.number > header.line) {
            let was_open = splitter.is_open();
            let Some(found) = splitter.split(line)? else { continue };
            if found.filled() > header.width {
                let error =
                    Error::bad(format!("this row has {} fields, but the header has {}", found.filled(), header.width));
                return Err(found.line.blame(error.help("put quotes around a value that holds the separator")));
            }
            let values = header.positions.map(|position| {
                let value = position.map_or("", |position| found.get(position).trim());
                if was_open { Cow::Owned(value.replace('\n', " ")) } else { Cow::Borrowed(value) }
            });
            count += 1;
            row(values.each_ref().map(|value| &**value), found.line.number).map_err(|error| found.line.blame(error))?;
        }
        Ok(())
    })?;
    splitter.finish().map(|()| count)
}
