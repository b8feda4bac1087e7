//! The `fewest` command, as a function: flags become a world and a question, the question an answer, and the answer
//! output. It holds no search logic.
//!
//! Only the command and the Python module call it, and it changes with them.
#![doc(hidden)]
#![cfg_attr(not(feature = "playground"), allow(unused))]

mod args;
mod ask;
mod cluster;
mod flag_values;
mod map_flags;
mod output;
mod paths;
mod play;
mod question;
mod session;
mod solve;
mod terminal;
mod worlds;

use std::ffi::OsString;
use std::io::{self, Write};

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use fewest_io::{ErrorKind, Result};

/// How a question that was understood came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Answered,
    NoPath,
}

impl Status {
    fn found(found: bool) -> Self {
        if found { Self::Answered } else { Self::NoPath }
    }
}

/// Runs the command with these arguments, the first being its own name. Returns the exit code: 0 answered, 1 no
/// path, 2 bad input or usage, 3 a limit was reached.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    match carry_out(command) {
        Ok(Status::Answered) => 0,
        Ok(Status::NoPath) => 1,
        // Whoever was reading has seen enough, as `head` does.
        Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => 0,
        Err(error) => {
            let style = terminal::ERROR;
            let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {error}");
            match error.kind() {
                ErrorKind::Limit
                | ErrorKind::Io(
                    io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::OutOfMemory,
                ) => 3,
                _ => 2,
            }
        }
    }
}

fn carry_out(command: Command) -> Result<Status> {
    match command {
        Command::Grid(args) => worlds::grid::run(&args),
        Command::Graph(args) => worlds::graph::run(&args),
        Command::Rides(args) => worlds::rides::run(&args),
        Command::Words(args) => worlds::words::run(&args),
        Command::Puzzle { kind } => worlds::puzzle::run(&kind),
        Command::Solve(args) => solve::run(&args),
        Command::Play(args) => fewest_io::with_feature!("playground", play::run(&args)),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "fewest", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Answered)
        }
    }
}
