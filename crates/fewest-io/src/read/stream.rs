//! Text that is too large to hold, a block of whole lines at a time.

use std::io::Read;

use super::Input;
use super::encoding::Encoding;
use super::text::{Lines, checked};
use crate::{Error, Result};

/// The longest line of an edge list or a feed.
pub(crate) const LONGEST_LINE: usize = 16 << 20;
const BLOCK: u64 = 1 << 18;

pub(crate) fn line_too_long(number: usize) -> Error {
    Error::limit("the line is longer than the limit of 16 MiB")
        .help("check that the file is text, and that its quotes are closed")
        .on_line(number)
}

pub(crate) struct Stream<'a> {
    reader: Box<dyn Read + 'a>,
    /// The encoding that the caller named.
    named: Option<Encoding>,
    buffer: Vec<u8>,
    /// How much of the buffer is whole lines.
    whole: usize,
    first_line: usize,
}

impl<'a> Stream<'a> {
    pub fn new(input: Input<'a>) -> Result<Self> {
        let (reader, named) = input.into_decoded()?;
        let mut stream = Self { reader: Box::new(reader), named, buffer: Vec::new(), whole: 0, first_line: 1 };
        stream.fill().map(|()| stream)
    }

    fn fill(&mut self) -> Result<()> {
        self.buffer.drain(..self.whole);
        loop {
            let start = self.buffer.len();
            let ended = self.reader.by_ref().take(BLOCK).read_to_end(&mut self.buffer)? < BLOCK as usize;
            if start + BLOCK as usize > LONGEST_LINE
                && memchr::memchr2(b'\n', b'\r', &self.buffer).unwrap_or(self.buffer.len()) > LONGEST_LINE
            {
                return Err(line_too_long(self.first_line));
            }
            if ended {
                self.buffer.pop_if(|last| *last == 0x1a);
                self.whole = self.buffer.len();
                return Ok(());
            }
            // A CR near the end may be the start of a CRLF, so it does not end a line yet.
            let (from, settled) = (start.saturating_sub(2), self.buffer.len() - 2);
            let end = memchr::memrchr(b'\n', &self.buffer[from..])
                .or_else(|| memchr::memrchr(b'\r', &self.buffer[from..settled]));
            if let Some(end) = end {
                self.whole = from + end + 1;
                return Ok(());
            }
        }
    }

    /// Whether the sample is all of the text.
    pub fn is_short(&self) -> bool {
        self.buffer.len() < BLOCK as usize
    }

    /// The first few thousand lines, for telling the layout. They are still to be read.
    pub fn sample(&self) -> Result<Lines<'_>> {
        Ok(Lines::new(checked(&self.buffer[..self.whole], self.first_line, self.named)?, self.first_line))
    }

    /// Hands over each block of lines, which `read` must use up.
    pub fn each_block(mut self, mut read: impl FnMut(&mut Lines) -> Result<()>) -> Result<()> {
        while self.whole > 0 {
            let mut lines = self.sample()?;
            read(&mut lines)?;
            self.first_line = lines.next_number;
            self.fill().map_err(|error| error.on_line(self.first_line))?;
        }
        Ok(())
    }
}
