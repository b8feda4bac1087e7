//! `fewest words`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use fewest::puzzle::{Puzzle, Words};
use fewest::{Search, UNREACHED};
use fewest_io::read::pairs::Notation;
use fewest_io::read::{WordsFormat, WordsOptions, read_words, system_dictionary};
use fewest_io::request::{Field, Request};
use fewest_io::wording::{counted, excerpt};
use fewest_io::{Error, Result};
use foldhash::HashSet;

use crate::args::{CommonArgs, QuestionArgs};
use crate::job::Job;
use crate::session::Status;
use crate::typed::{FORMATS, Typed, answer};

#[derive(Args)]
#[command(after_help = "Examples:\n  fewest words cold warm\n  fewest words cold warm --all --list examples/words.txt")]
pub struct WordsArgs {
    /// The first word, which need not be in the list
    #[arg(value_name = "FROM")]
    first: Option<String>,
    /// The last word. Not needed with --distances, --layers or --at
    #[arg(value_name = "TO")]
    last: Option<String>,
    /// The words that may be used, one on each line [default: the system's dictionary]
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// The list's format, where the guess is wrong
    #[arg(long, hide_possible_values = true, value_name = "text|json")]
    format: Option<WordsFormat>,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: &WordsArgs) -> Result<Status> {
    let mut job = Job::new(&args.question, &args.common, &FORMATS)?;
    if args.question.pairs.is_some() && args.first.is_some() {
        return Err(Error::bad("--pairs takes its words from its file").help("leave out FROM and TO"));
    }
    job.args.from.splice(..0, args.first.clone());
    job.args.to.splice(..0, args.last.clone());
    let path = args.list.clone().map_or_else(system_dictionary, Ok)?;
    let mut options = WordsOptions::default();
    options.format = args.format;
    let file = job.session.read(&path, |input| read_words(input, &options), |file| &file.reading)?;
    answer(file.words, job)
}

impl Typed for Words {
    const NAMED_MOVES: bool = false;
    const NOTATION: Notation = Notation::Words;

    fn all_states(search: &Search<Self>) -> Result<Vec<String>> {
        Ok(search.space().iter().map(String::from).collect())
    }

    fn review(&self, request: &Request<String>) -> Result<Vec<String>> {
        let lengths = |words: &[String]| words.iter().map(|word| word.chars().count()).collect::<HashSet<_>>();
        if let ([source, ..], [goal, ..]) = (&request.from[..], &request.to[..])
            && lengths(&request.from).is_disjoint(&lengths(&request.to))
        {
            Words::check_lengths(source, goal)?;
        }
        let unlisted: Vec<&String> =
            request.to.iter().filter(|goal| !self.contains(goal) && !request.from.contains(goal)).collect();
        Ok(match unlisted[..] {
            [] => Vec::new(),
            [goal] => vec![format!("{} is not in the list, so no ladder ends there", excerpt(goal))],
            _ => vec![format!("{} are not in the list, so no ladder ends there", counted(unlisted.len(), "goal"))],
        })
    }

    fn has_state(&self, text: &str) -> bool {
        self.parse(text).is_ok_and(|word| self.contains(&word))
    }

    fn complete(&self, field: &mut Field<String>) {
        let Field { places: Some(words), costs, .. } = field else { return };
        let sources = words.iter().zip(&*costs).take_while(|(_, cost)| **cost == 0);
        let lengths: BTreeSet<usize> = sources.map(|(word, _)| word.chars().count()).collect();
        let reached: HashSet<&str> = words.iter().map(String::as_str).collect();
        let alike = lengths.into_iter().flat_map(|length| self.of_length(length));
        let unreached: Vec<String> = alike.filter(|word| !reached.contains(word)).map(String::from).collect();
        words.extend(unreached);
        costs.resize(words.len(), UNREACHED);
        field.shape = vec![words.len()];
    }
}
