//! The classic problems by name: their arguments, their examples, and their answers as JSON.

mod pasted;

use fewest::{Limits, classic};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::read::{Text, read_judge_mazes};
use crate::wording::{did_you_mean, excerpt};
use crate::{Error, ErrorKind, Result, message};

pub struct Problem {
    pub name: &'static str,
    pub arguments: &'static [&'static str],
    pub answer: &'static str,
    pub example: &'static str,
    solve: fn(&Arguments, &Limits) -> Result<Value>,
}

/// An answer in the judges' conventions, in which no path is -1.
fn judged(answer: fewest::Result<impl Into<Value>>) -> Result<Value> {
    fn mend(value: &mut Value) {
        match value {
            Value::Null => *value = (-1).into(),
            Value::Array(items) => items.iter_mut().for_each(mend),
            _ => {}
        }
    }
    let mut value = answer?.into();
    mend(&mut value);
    Ok(value)
}

pub const PROBLEMS: [Problem; 13] = [
    Problem {
        name: "no-left-turns",
        arguments: &["maze"],
        answer: "moves from S to F, never turning left or back; -1",
        example: r#"maze = ["S  ", "XX ", "F  "]"#,
        solve: |given, limits| judged(classic::no_left_turns(&given.texts("maze")?, limits)),
    },
    Problem {
        name: "rotting-oranges",
        arguments: &["grid"],
        answer: "minutes until every 1 is 2; 0 if none is fresh; -1 if one never rots",
        example: "grid = [[2,1,0],[0,1,1]]",
        solve: |given, limits| judged(classic::rotting_oranges(&given.matrix("grid")?, limits)),
    },
    Problem {
        name: "01-matrix",
        arguments: &["mat"],
        answer: "each cell's distance to a 0",
        example: "mat = [[0,1],[1,1]]",
        solve: |given, limits| judged(classic::zero_one_matrix(&given.matrix("mat")?, limits)),
    },
    Problem {
        name: "walls-and-gates",
        arguments: &["rooms"],
        answer: "the rooms (2147483647), each filled with its distance to a gate (0) around walls (-1)",
        example: "rooms = [[0,-1],[2147483647,2147483647]]",
        solve: |given, limits| judged(classic::walls_and_gates(&given.matrix("rooms")?, limits)),
    },
    Problem {
        name: "binary-matrix",
        arguments: &["grid"],
        answer: "cells on the 8-move path between the corners; -1",
        example: "grid = [[0,0,1],[1,1,0],[1,1,0]]",
        solve: |given, limits| judged(classic::binary_matrix(&given.matrix("grid")?, limits)),
    },
    Problem {
        name: "unweighted-graph",
        arguments: &["n", "edges", "src"],
        answer: "every vertex's distance from src; -1 where unreached",
        example: "n = 4, edges = [[0,1],[1,2]], src = 0",
        solve: |given, limits| {
            let edges: Vec<(usize, usize)> = given.get("edges", "a list of pairs of vertices, numbered from 0")?;
            judged(classic::unweighted_graph(given.whole("n")?, &edges, given.whole("src")?, limits))
        },
    },
    Problem {
        name: "multiply-mod",
        arguments: &["arr", "start", "end"],
        answer: "multiplications from start to end, modulo 100000; -1",
        example: "arr = [2,3], start = 5, end = 60",
        solve: |given, limits| {
            let factors: Vec<u64> = given.get("arr", "a list of whole numbers from 0")?;
            judged(classic::multiply_mod(&factors, given.whole("start")?, given.whole("end")?, limits))
        },
    },
    Problem {
        name: "open-the-lock",
        arguments: &["deadends", "target"],
        answer: "turns from 0000 to the target; -1, also when either is dead",
        example: r#"deadends = ["0001"], target = "0002""#,
        solve: |given, limits| {
            judged(classic::open_the_lock(&given.texts("deadends")?, &given.text("target")?, limits))
        },
    },
    Problem {
        name: "word-ladder",
        arguments: &["beginWord", "endWord", "wordList"],
        answer: "words in the shortest ladder; 0 if there is none",
        example: r#"beginWord = "cat", endWord = "dot", wordList = ["cot","dot"]"#,
        solve: |given, limits| {
            let (begin, end, list) = given.ladder()?;
            judged(classic::word_ladder(&begin, &end, &list, limits))
        },
    },
    Problem {
        name: "word-ladder-ii",
        arguments: &["beginWord", "endWord", "wordList"],
        answer: "every shortest ladder, sorted; [] if there is none",
        example: r#"beginWord = "cat", endWord = "hot", wordList = ["cot","hat","hot"]"#,
        solve: |given, limits| {
            let (begin, end, list) = given.ladder()?;
            judged(classic::word_ladder_ii(&begin, &end, &list, limits))
        },
    },
    Problem {
        name: "obstacle-elimination",
        arguments: &["grid", "k"],
        answer: "steps between the corners, breaking at most k obstacles; -1",
        example: "grid = [[0,1,1],[1,1,1],[0,0,0]], k = 1",
        solve: |given, limits| judged(classic::obstacle_elimination(&given.matrix("grid")?, given.whole("k")?, limits)),
    },
    Problem {
        name: "obstacle-removal",
        arguments: &["grid"],
        answer: "the fewest obstacles stepped onto between the corners",
        example: "grid = [[0,1,1],[1,1,1],[0,0,0]]",
        solve: |given, limits| judged(classic::obstacle_removal(&given.matrix("grid")?, limits)),
    },
    Problem {
        name: "bus-routes",
        arguments: &["routes", "source", "target"],
        answer: "buses from source to target; 0 if they are the same stop; -1",
        example: "routes = [[1,2,3],[3,4]], source = 1, target = 4",
        solve: |given, limits| {
            let stop = |name| given.get(name, "a whole number");
            judged(classic::bus_routes(&given.matrix("routes")?, stop("source")?, stop("target")?, limits))
        },
    },
];

struct Arguments(Map<String, Value>);

impl Arguments {
    fn get<T: DeserializeOwned>(&self, name: &str, wanted: &str) -> Result<T> {
        T::deserialize(&self.0[name]).map_err(|error| Error::bad(format!("`{name}` must be {wanted} ({error})")))
    }

    fn whole<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.get(name, "a whole number from 0")
    }

    fn matrix(&self, name: &str) -> Result<Vec<Vec<i64>>> {
        self.get(name, "a list of lists of whole numbers")
    }

    fn texts(&self, name: &str) -> Result<Vec<String>> {
        self.get(name, "a list of texts in quotes")
    }

    fn text(&self, name: &str) -> Result<String> {
        self.0[name].as_u64().map_or_else(|| self.get(name, "text in quotes"), |digits| Ok(digits.to_string()))
    }

    fn ladder(&self) -> Result<(String, String, Vec<String>)> {
        Ok((self.text("beginWord")?, self.text("endWord")?, self.texts("wordList")?))
    }
}

impl Problem {
    pub fn named(name: &str) -> Result<&'static Self> {
        PROBLEMS.iter().find(|problem| problem.name == name).ok_or_else(|| {
            let near = did_you_mean(name, PROBLEMS.iter().map(|problem| problem.name))
                .map_or_else(String::new, |near| near + " ");
            Error::bad(format!("there is no problem called {}", excerpt(name)))
                .help(format!("{near}`fewest solve --list` shows them all"))
        })
    }

    /// The answer to one case.
    pub fn answer(&self, given: Map<String, Value>, limits: &Limits) -> Result<Value> {
        let takes = format!("{} takes {}, as in: {}", self.name, self.arguments.join(", "), self.example);
        if let Some(unknown) = given.keys().find(|name| !self.arguments.contains(&name.as_str())) {
            return Err(Error::bad(format!("there is no argument called {}", excerpt(unknown))).help(takes));
        }
        if let Some(missing) = self.arguments.iter().find(|&&name| !given.contains_key(name)) {
            return Err(Error::bad(format!("the argument `{missing}` is missing")).help(takes));
        }
        let remind = |error: Error| {
            if error.kind() == ErrorKind::BadInput {
                error.help(takes)
            } else {
                error.help(message!("raise {--max-memory}"))
            }
        };
        (self.solve)(&Arguments(given), limits).map_err(remind)
    }

    /// The answer to each case in `text`. A fault in any of them gives no answer at all.
    pub fn answer_all(&self, text: &Text, limits: &Limits) -> Result<Vec<Value>> {
        let is_judges = self.name == "no-left-turns"
            && text.filled_lines().next().is_some_and(|line| line.text.starts_with(char::is_numeric));
        let cases = if is_judges {
            let as_case = |(line, maze): (usize, Vec<String>)| (line, Map::from_iter([("maze".into(), maze.into())]));
            read_judge_mazes(text).map(|mazes| mazes.into_iter().map(as_case).collect())
        } else {
            pasted::cases(text, self.arguments, self.example)
        };
        let answer = |(line, given)| self.answer(given, limits).map_err(|error| error.on_line(line));
        cases
            .and_then(|cases: Vec<_>| cases.into_iter().map(answer).collect())
            .map_err(|error| error.in_file(&text.name))
    }
}
