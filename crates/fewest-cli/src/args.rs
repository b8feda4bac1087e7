//! The commands, and the flags that all worlds share. Each world's own flags are beside its code.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use fewest::At;

use crate::flag_values::{parse_at, parse_size};
use crate::play::PlayArgs;
use crate::solve::SolveArgs;
use crate::worlds::graph::GraphArgs;
use crate::worlds::grid::GridArgs;
use crate::worlds::puzzle::PuzzleKind;
use crate::worlds::rides::RidesArgs;
use crate::worlds::words::WordsArgs;

#[derive(Parser)]
#[command(name = "fewest", bin_name = "fewest", version, max_term_width = 110)]
#[command(about = "Finds the fewest moves from here to there, exactly")]
#[command(
    after_help = "Exit codes: 0 answered, 1 no path, 2 bad input or usage, 3 a size or memory limit was reached."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// A maze, game map, picture or robot map
    Grid(Box<GridArgs>),
    /// An edge list or graph file
    Graph(Box<GraphArgs>),
    /// The fewest vehicles between two stops
    Rides(Box<RidesArgs>),
    /// A word ladder
    Words(Box<WordsArgs>),
    /// A state space that is never stored
    Puzzle {
        #[command(subcommand)]
        kind: Box<PuzzleKind>,
    },
    /// A classic problem, in its own input and answer conventions
    Solve(SolveArgs),
    /// The playground: draw a maze in a browser, and watch the search
    Play(Box<PlayArgs>),
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Question (by default, one shortest path)")]
pub struct QuestionArgs {
    /// A source. Repeat it to start from several at once, or give @FILE with one on each line
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub from: Vec<String>,
    /// A goal. Repeat it to end at the nearest of several, or give @FILE
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// How many shortest paths there are, and how many places lie on any
    #[arg(long, group = "question")]
    pub count: bool,
    /// Every shortest path
    #[arg(long, group = "question")]
    pub all: bool,
    /// With --all: stop after N paths
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// The cost to every place
    #[arg(long, group = "question")]
    pub distances: bool,
    /// How many places lie at cost 0, 1, 2, ...
    #[arg(long, group = "question")]
    pub layers: bool,
    /// The places at one cost
    #[arg(long, group = "question", value_name = "N|farthest", value_parser = parse_at)]
    pub at: Option<At>,
    /// The cost for each line `FROM TO` of a file, or of a Moving AI scenario; -1 where there is no path
    #[arg(long, group = "question", value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pub pairs: Option<PathBuf>,
    /// With --distances or --layers: one search for each source. --layers --each with no --from covers all pairs
    #[arg(long)]
    pub each: bool,
    /// Stop past cost N, a whole number and never metres: what lies farther counts as unreached
    #[arg(long, value_name = "N")]
    pub within: Option<u64>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Output and limits")]
pub struct CommonArgs {
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the answer to a file too, as its extension says: .json, .csv, .npy; for grids .png, .svg, .gif; for
    /// rides .geojson; for other worlds .dot. May repeat
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub threads: Option<u32>,
    /// Stop with exit code 3 before using more than this, such as 200MB or 4GiB [default: 3/4 of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub max_memory: Option<u64>,
    /// Print no notes and no progress bar
    #[arg(long, short)]
    pub quiet: bool,
    /// End standard error with a JSON line of timings and the kernel that ran
    #[arg(long)]
    pub stats: bool,
}
