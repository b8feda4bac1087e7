//! Answers that are written as they are found: all paths, and a table of fields.

use std::io::{BufWriter, Write};

use fewest_io::Result;
use fewest_io::forms::{Distances, Name, PathForm};
use fewest_io::wording::counted;
use fewest_io::write::{npy, table};

use super::answer::{distance_columns, path_columns, place_columns};
use super::{Format, Outputs, write_json};
use crate::terminal;

/// The data files and standard output, taken together.
struct Streams<'a> {
    outputs: &'a mut Outputs,
    stdout: BufWriter<Box<dyn Write + Send>>,
    /// What standard output takes, unless it is text for people.
    printed: Option<Format>,
    written: usize,
}

impl<'a> Streams<'a> {
    fn new(outputs: &'a mut Outputs, printed: Option<Format>) -> Self {
        Self {
            stdout: outputs.stdout(),
            printed: if outputs.json { Some(Format::Json) } else { printed },
            outputs,
            written: 0,
        }
    }

    fn each(&mut self, mut write: impl FnMut(Format, &mut dyn Write) -> Result<()>) -> Result<()> {
        self.outputs.write_files(|format, out| if format.is_data() { write(format, out) } else { Ok(()) })?;
        self.printed
            .map_or(Ok(()), |format| write(format, &mut self.stdout).map_err(|error| error.in_file("standard output")))
    }
}

pub struct PathList<'a>(Streams<'a>);

impl<'a> PathList<'a> {
    pub fn new(outputs: &'a mut Outputs) -> Self {
        Self(Streams::new(outputs, None))
    }

    pub fn push(&mut self, path: &PathForm) -> Result<()> {
        let number = self.0.written;
        self.0.written += 1;
        self.0.each(|format, out| {
            if format == Format::Json {
                return write_json(path, out);
            }
            let mut table = table::Table::new(out);
            if number == 0 {
                table.header(&format!("path,{}", path_columns(path)))?;
            }
            Ok(table.path(path, Some(number)).and_then(|()| table.finish())?)
        })?;
        if self.0.printed.is_none() {
            terminal::list_path(path, &mut self.0.stdout)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.0.stdout.flush()?)
    }
}

pub struct Table<'a>(Streams<'a>);

impl<'a> Table<'a> {
    /// `shape` is that of one field, where all have the same. With no file to go to, the table is printed as CSV.
    pub fn start(outputs: &'a mut Outputs, fields: usize, shape: Option<Vec<usize>>) -> Result<Self> {
        let shape: Vec<usize> = [fields].into_iter().chain(shape.into_iter().flatten()).collect();
        let entries: u128 = shape.iter().map(|&size| size as u128).product();
        // An entry takes four bytes in an array, and at least two in text.
        outputs
            .files
            .iter()
            .try_for_each(|(format, file)| file.check_room(entries * if *format == Format::Npy { 4 } else { 2 }))?;
        let printed = (!outputs.has_files()).then_some(Format::Csv);
        let mut streams = Streams::new(outputs, printed);
        streams.each(|format, out| match format {
            Format::Npy => Ok(npy::header::<i32>(out, &shape)?),
            Format::Json => Ok(out.write_all(br#"{"distances":["#)?),
            _ => Ok(()),
        })?;
        Ok(Self(streams))
    }

    pub fn push(&mut self, source: &Name, distances: &Distances) -> Result<()> {
        let first = self.0.written == 0;
        self.0.written += 1;
        self.0.each(|format, out| match format {
            Format::Npy => Ok(npy::values(out, distances.costs())?),
            Format::Json => {
                out.write_all(if first { b"" } else { b"," })?;
                super::answer::write_json_part(distances, out)
            }
            _ => {
                let mut table = table::Table::new(out);
                if first {
                    table.header(&format!(
                        "{},{}",
                        place_columns("source", Some(source)),
                        distance_columns(distances)
                    ))?;
                }
                Ok(table.distances(distances, Some(source)).and_then(|()| table.finish())?)
            }
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.0.each(|format, out| Ok(out.write_all(if format == Format::Json { b"]}\n" } else { b"" })?))?;
        self.0.outputs.commit()?;
        if self.0.printed.is_none() {
            writeln!(self.0.stdout, "{} written", counted(self.0.written, "field"))?;
        }
        Ok(self.0.stdout.flush()?)
    }
}
