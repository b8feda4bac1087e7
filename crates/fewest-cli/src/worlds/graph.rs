//! `fewest graph`.

use std::path::PathBuf;

use clap::Args;
use fewest::graph::{GraphSearch, Vertex};
use fewest_io::Result;
use fewest_io::forms::GraphFlags;
use fewest_io::read::{GraphFile, read_graph};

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
    /// An edge list, a CSV file or a graph in any --format, perhaps gzipped; - for standard input
    file: PathBuf,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    reading: GraphFlags,
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &GraphArgs) -> Result<Status> {
    let job = Job::new(&args.question, &args.common, &[Format::Json, Format::Csv, Format::Npy, Format::Dot])?;
    let file =
        job.session.read(&args.file, |input| read_graph(input, &args.reading.options()?), |file| &file.reading)?;
    job.answer(&file, file.graph.search())
}

impl World for GraphFile {
    type Search = GraphSearch;

    fn place(&self, text: &str, _is_source: bool) -> Result<Vertex> {
        self.vertex(text)
    }

    fn has_place(&self, text: &str) -> bool {
        self.graph.vertex(text).is_some() || self.aliases.contains_key(text)
    }

    fn everywhere(&self, _: &GraphSearch) -> Result<Vec<Vertex>> {
        Ok(self.graph.vertices().collect())
    }

    fn field_shape(&self) -> Vec<usize> {
        vec![self.graph.vertices().len()]
    }
}
