//! The question flags, checked.

use std::path::PathBuf;

use fewest::At;
use fewest_io::{Error, Result};

use crate::args::QuestionArgs;

#[derive(Clone, PartialEq, Eq)]
pub enum Question {
    Path,
    Count,
    All {
        limit: usize,
    },
    Distances,
    /// Distances from each source.
    Table,
    Layers {
        each: bool,
    },
    At(At),
    Pairs(PathBuf),
}

impl Question {
    pub fn new(args: &QuestionArgs) -> Result<Self> {
        if args.each && !args.distances && !args.layers {
            return Err(Error::bad("--each goes with --distances or --layers")
                .help("for the cost of many pairs, use --pairs FILE"));
        }
        if args.limit.is_some() && !args.all {
            return Err(Error::bad("--limit goes with --all").help("to bound the cost, use --within N"));
        }
        Ok(match args {
            QuestionArgs { count: true, .. } => Self::Count,
            QuestionArgs { all: true, limit, .. } => Self::All { limit: limit.unwrap_or(usize::MAX) },
            QuestionArgs { distances: true, each: true, .. } => Self::Table,
            QuestionArgs { distances: true, .. } => Self::Distances,
            QuestionArgs { layers: true, each, .. } => Self::Layers { each: *each },
            QuestionArgs { at: Some(at), .. } => Self::At(*at),
            QuestionArgs { pairs: Some(file), .. } => Self::Pairs(file.clone()),
            _ => Self::Path,
        })
    }

    pub fn is_about_paths(&self) -> bool {
        matches!(self, Self::Path | Self::Count | Self::All { .. })
    }

    /// Whether it spreads from some places over the whole world.
    pub fn is_about_a_field(&self) -> bool {
        !self.is_about_paths() && !matches!(self, Self::Pairs(_))
    }

    /// How a message names it.
    pub fn flags(&self) -> &'static str {
        match self {
            Self::Path => "a path",
            Self::Count => "--count",
            Self::All { .. } => "--all",
            Self::Distances => "--distances",
            Self::Table => "--distances --each",
            Self::Layers { each: false } => "--layers",
            Self::Layers { each: true } => "--layers --each",
            Self::At(_) => "--at",
            Self::Pairs(_) => "--pairs",
        }
    }
}
