//! `fewest solve`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use fewest_io::request::Question;
use fewest_io::solve::{PROBLEMS, Problem};
use fewest_io::{Error, Result};

use crate::args::CommonArgs;
use crate::output::data::write_json;
use crate::output::outputs::{Format, Outputs};
use crate::session::{Session, Status};
use crate::terminal::screen::BOLD;

#[derive(Args)]
#[command(after_help = "Example:\n  echo 'grid = [[0,1],[1,0]], k = 1' | fewest solve obstacle-elimination")]
pub struct SolveArgs {
    /// The problem's name
    #[arg(required_unless_present = "list")]
    problem: Option<String>,
    /// The cases: JSON objects of named arguments, `name = value` lists, or one argument on each line
    #[arg(default_value = "-")]
    file: PathBuf,
    /// List the problems, each with an example
    #[arg(long)]
    list: bool,
    /// The input's format. With `json`, anything else is refused
    #[arg(long, value_parser = ["text", "json"])]
    format: Option<String>,
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &SolveArgs) -> Result<Status> {
    let mut outputs = Outputs::open(&args.common, Question::Path, &[Format::Json])?;
    let Some(name) = args.problem.as_ref().filter(|_| !args.list) else {
        return outputs.print(|out| list(args.common.json, out)).map(|()| Status::Answered);
    };
    let (problem, mut session) = (Problem::named(name)?, Session::new(&args.common, None));
    let text = session.open(&args.file)?.into_text()?;
    if args.format.as_deref() == Some("json") && !text.content.trim_start().starts_with(['{', '[']) {
        return Err(Error::bad("this is not JSON").help("leave out --format").in_file(&text.name));
    }
    let limits = session.limits.clone();
    let answers = session.search(|| problem.answer_all(&text, &limits))?;
    let write = |out: &mut dyn Write| answers.iter().try_for_each(|answer| write_json(answer, out));
    outputs.write_files(|_, out| write(out))?;
    outputs.commit()?;
    outputs.print(write)?;
    session.kernel = problem.name;
    session.finish();
    Ok(Status::Answered)
}

fn list(json: bool, out: &mut dyn Write) -> Result<()> {
    for Problem { name, arguments, answer, example, .. } in &PROBLEMS {
        if json {
            write_json(
                &serde_json::json!({"problem": name, "arguments": arguments, "answer": answer, "example": example}),
                out,
            )?;
        } else {
            writeln!(out, "{BOLD}{name}{BOLD:#}: {answer}\n    echo '{example}' | fewest solve {name}")?;
        }
    }
    Ok(())
}
