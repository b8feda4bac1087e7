//! Pajek: `*Vertices n`, and then sections of arcs, which go one way, and of edges, which go both.

use fewest::graph::{Edges, Vertex};
use html_escape::decode_html_entities;

use super::network::{Labels, Network, Weight, second_graph};
use crate::read::graph::parsed::{Parsed, SPARE_VERTICES, vertex_numbered};
use crate::read::table::is_number;
use crate::read::text::{Line, Lines, MOST_TITLES, fields};
use crate::wording::{counted, excerpt};
use crate::{Error, Result};

fn is_filled(line: &Line) -> bool {
    !line.text.trim().is_empty() && !line.text.trim_start().starts_with(['%', '#']) && !line.text.starts_with("/*")
}

pub(super) fn starts(head: &str) -> bool {
    let mut top = Lines::new(head, 1).filter(is_filled).take(MOST_TITLES);
    top.any(|line| line.text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("*vertices")))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Start,
    Vertices,
    Pairs(Edges),
    Lists(Edges),
    /// With the number of its cells so far, since a row may take several lines.
    Matrix(u64),
    /// A project's partitions, vectors and the like.
    Other,
}

struct Reader<'a> {
    network: Network<'a>,
    section: Section,
    /// In a network of two modes, how many vertices the first has.
    first_mode: Option<u64>,
}

pub(super) fn read(network: Network) -> Result<Parsed> {
    let text = network.text;
    let mut reader = Reader { network, section: Section::Start, first_mode: None };
    for line in text.lines().filter(is_filled) {
        let words: Vec<&str> = fields(line.text, ' ').collect();
        let read = match reader.section {
            _ if words[0].starts_with('*') => reader.start_section(&words),
            Section::Vertices => reader.label(words[0], line.text),
            _ => reader.entry(&words),
        };
        read.map_err(|error| line.blame(error))?;
    }
    reader.end_section()?;
    reader.network.finish("Pajek", None, Labels::AreNames)
}

/// NetworkX leaves the quotes within a label as they are, so the closing one ends a word and leaves the rest in pairs.
fn up_to_closing_quote(text: &str) -> Result<&str> {
    let quotes: Vec<usize> = text.match_indices('"').map(|(at, _)| at).collect();
    let ends_word = |&&at: &&usize| text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let closing = quotes.iter().rev().step_by(2).rfind(ends_word).map(|&at| &text[..at]);
    closing.ok_or_else(|| Error::bad("this label's quote is never closed").help("close it, and put a space after it"))
}

impl Reader<'_> {
    fn count(&self) -> u64 {
        self.network.vertex_count() as u64
    }

    /// The rows and columns of a matrix.
    fn shape(&self) -> [u64; 2] {
        self.first_mode.map_or([self.count(); 2], |rows| [rows, self.count() - rows])
    }

    fn end_section(&self) -> Result<()> {
        let [rows, columns] = self.shape();
        match self.section {
            Section::Matrix(cells) if cells != rows * columns => Err(Error::bad(format!(
                "the matrix has {}, and not {rows} rows of {columns}",
                counted(cells, "number")
            ))
            .help("correct it, or check that the file is whole")),
            _ => Ok(()),
        }
    }

    fn start_section(&mut self, words: &[&str]) -> Result<()> {
        self.end_section()?;
        let has_vertices = self.count() > 0;
        self.section = match &*words[0].to_lowercase() {
            "*network" if has_vertices => return Err(second_graph()),
            "*network" => Section::Start,
            "*partition" | "*vector" | "*permutation" | "*cluster" | "*hierarchy" => Section::Other,
            _ if self.section == Section::Other => Section::Other,
            "*vertices" if has_vertices => return Err(second_graph()),
            "*vertices" => self.add_vertices(&words[1..]).map(|()| Section::Vertices)?,
            "*arcs" => Section::Pairs(Edges::Directed),
            "*edges" => Section::Pairs(Edges::Undirected),
            "*arcslist" => Section::Lists(Edges::Directed),
            "*edgeslist" => Section::Lists(Edges::Undirected),
            "*matrix" => Section::Matrix(0),
            _ => {
                let error = Error::bad(format!("{} is no section that is read", excerpt(words[0])));
                return Err(error.help("those are *Vertices, *Arcs, *Edges, *Arcslist, *Edgeslist and *Matrix"));
            }
        };
        Ok(())
    }

    fn add_vertices(&mut self, counts: &[&str]) -> Result<()> {
        let number = |index: usize| counts.get(index)?.parse::<u64>().ok();
        let most = SPARE_VERTICES + self.network.text.content.len() as u64;
        let count = number(0).filter(|&count| count <= most).ok_or_else(|| {
            Error::bad(format!("expected the number of vertices here, of at most {most}"))
                .help("write it as `*Vertices 7`")
        })?;
        self.first_mode = number(1).filter(|first| (1..count).contains(first));
        self.network.afford(count as usize, 0)?;
        (1..=count).try_for_each(|number| self.network.declare(&number.to_string()).map(drop))
    }

    fn vertex(&self, word: &str) -> Result<Vertex> {
        vertex_numbered(word, self.count())
    }

    fn label(&mut self, number: &str, line: &str) -> Result<()> {
        let vertex = self.vertex(number)?;
        let rest = line.trim_start().split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start());
        let label = match rest.strip_prefix('"') {
            Some(rest) => up_to_closing_quote(rest)?,
            None => fields(rest, ' ').next().unwrap_or_default(),
        };
        self.network.label(vertex, &decode_html_entities(label));
        Ok(())
    }

    fn edge(&mut self, from: Vertex, to: Vertex, value: Option<&str>, way: Edges) -> Result<()> {
        let mut weight = Weight::NONE;
        value.inspect(|value| self.network.weigh(&mut weight, "weight", value, value));
        self.network.edge(from, to, weight, Some(way)).map(drop)
    }

    fn entry(&mut self, words: &[&str]) -> Result<()> {
        match (self.section, words) {
            (Section::Start | Section::Other, _) => Ok(()),
            // An edge of several relations starts with its relation's number and a colon.
            (Section::Pairs(_), [relation, rest @ ..])
                if relation.ends_with(':') && rest.len() > 1 && !rest[0].ends_with(':') =>
            {
                self.entry(rest)
            }
            (Section::Pairs(way), [from, to, rest @ ..]) => {
                let value = rest.first().copied().filter(|word| is_number(word) || word.parse::<f64>().is_ok());
                self.edge(self.vertex(from)?, self.vertex(to)?, value, way)
            }
            (Section::Lists(way), [from, others @ ..]) => {
                let from = self.vertex(from)?;
                others.iter().try_for_each(|to| self.edge(from, self.vertex(to.trim_start_matches('-'))?, None, way))
            }
            (Section::Matrix(before), cells) => {
                self.section = Section::Matrix(before + cells.len() as u64);
                cells.iter().zip(before..).try_for_each(|(cell, index)| self.cell(cell, index))
            }
            _ => Err(Error::bad("expected two vertices here").help("check that the file is whole")),
        }
    }

    fn cell(&mut self, cell: &str, index: u64) -> Result<()> {
        let [rows, columns] = self.shape();
        let number: f64 = cell.parse().map_err(|_| Error::bad(format!("{} is not a number", excerpt(cell))))?;
        if index >= rows * columns {
            return self.end_section();
        }
        let (from, to) = (index / columns, index % columns + self.first_mode.unwrap_or(0));
        let way = if self.first_mode.is_some() { Edges::Undirected } else { Edges::Directed };
        if number == 0.0 { Ok(()) } else { self.edge(from as Vertex, to as Vertex, Some(cell), way) }
    }
}
