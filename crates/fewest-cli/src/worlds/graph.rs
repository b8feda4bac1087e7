//! `fewest graph`.

use std::path::PathBuf;

use clap::Args;
use fewest::graph::{Edges, GraphSearch, Vertex};
use fewest_io::Result;
use fewest_io::forms::two_numbers;
use fewest_io::read::{GraphFile, GraphFormat, GraphOptions, read_graph};

use crate::args::{CommonArgs, QuestionArgs};
use crate::job::Job;
use crate::output::outputs::Format;
use crate::session::Status;
use crate::world::World;

#[derive(Args)]
#[command(after_help = "\
A place is a vertex's name, as the file spells it.

Examples:
  fewest graph friends.csv --from Ada --to Gus
  fewest graph routes.dat --directed --columns 3,5 --from LHR --layers
  fewest graph links.txt.gz --layers --each")]
pub struct GraphArgs {
    /// An edge list or CSV, Matrix Market .mtx, DIMACS .gr or METIS .graph, perhaps gzipped; - for standard input
    file: PathBuf,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the graph")]
struct ReadingArgs {
    /// The file's format, where the guess is wrong
    #[arg(long, hide_possible_values = true, value_name = "edges|mtx|dimacs|metis")]
    format: Option<GraphFormat>,
    /// Follow an edge list's edges one way only
    #[arg(long, conflicts_with = "undirected")]
    directed: bool,
    /// Follow edges both ways, whatever the file says
    #[arg(long)]
    undirected: bool,
    /// The columns of an edge's ends, by header name or by number from 1 [default: from and to in a header, else 1,2]
    #[arg(long, value_name = "A,B", value_parser = |text: &str| two_numbers::<String>(text).map(<[String; 2]>::from).ok_or("give two columns, such as 3,5"))]
    columns: Option<[String; 2]>,
    /// The first row is a header, or a contest's `n m`
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is an edge
    #[arg(long)]
    no_header: bool,
    /// Edges cost their weights, which must be whole numbers from 0
    #[arg(long)]
    weighted: bool,
    /// The column of the weights [default: 3]. It implies --weighted
    #[arg(long, value_name = "C")]
    weight_column: Option<String>,
}

impl ReadingArgs {
    fn options(&self) -> GraphOptions {
        let mut options = GraphOptions::default();
        (options.format, options.columns) = (self.format, self.columns.clone());
        options.edges = self.directed.then_some(Edges::Directed).or(self.undirected.then_some(Edges::Undirected));
        options.header = (self.header || self.no_header).then_some(self.header);
        (options.weighted, options.weight_column) = (self.weighted, self.weight_column.clone());
        options
    }
}

pub fn run(args: &GraphArgs) -> Result<Status> {
    let job = Job::new(&args.question, &args.common, &[Format::Json, Format::Csv, Format::Npy, Format::Dot])?;
    let file =
        job.session.read(&args.file, |input| read_graph(input, &args.reading.options()), |file| &file.reading)?;
    job.answer(&file, file.graph.search())
}

impl World for GraphFile {
    type Search = GraphSearch;

    fn place(&self, text: &str, _is_source: bool) -> Result<Vertex> {
        self.vertex(text)
    }

    fn has_place(&self, text: &str) -> bool {
        self.graph.vertex(text).is_some()
    }

    fn everywhere(&self, _: &GraphSearch) -> Result<Vec<Vertex>> {
        Ok(self.graph.vertices().collect())
    }

    fn field_shape(&self) -> Vec<usize> {
        vec![self.graph.vertices().len()]
    }
}
