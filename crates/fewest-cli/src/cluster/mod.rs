//! `--hosts` and `--process`: the layers of a puzzle, on several machines.

use std::path::PathBuf;

use clap::Args;
use fewest_io::{Error, Result};

use crate::Status;
use crate::ask::Request;
use crate::worlds::typed::{self, Typed};

#[derive(Args)]
#[command(next_help_heading = "Several machines, with --layers")]
pub struct ClusterArgs {
    /// A file with a HOST:PORT on each line, one for each process. The connections are not authenticated
    #[arg(long, value_name = "FILE", requires = "process", hide = !cfg!(feature = "cluster"))]
    hosts: Option<PathBuf>,
    /// Which of the hosts this process is, from 0
    #[arg(long, value_name = "I", requires = "hosts", hide = !cfg!(feature = "cluster"))]
    process: Option<usize>,
}

#[cfg(not(feature = "cluster"))]
pub fn answer<P: Typed>(args: &ClusterArgs, _job: &str, puzzle: P, request: Request) -> Result<Status> {
    if args.hosts.is_none() && args.process.is_none() {
        return typed::answer(puzzle, request);
    }
    Err(Error::bad("this build has no --hosts")
        .help("install it with `cargo install --path crates/fewest-cli --features cluster`"))
}

#[cfg(feature = "cluster")]
pub use shared::answer;

#[cfg(feature = "cluster")]
mod hosts;
#[cfg(feature = "cluster")]
mod shared;
