//! A contest's first line, `n m`: the numbers of vertices and edges.

use fewest::graph::{Builder, Vertex};

use crate::wording::{counted, excerpt};
use crate::{Error, Result, message};

pub(super) fn two_counts(fields: &[&str]) -> Option<[u64; 2]> {
    fields.iter().map(|field| field.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Whether the edges after the first `skipped` are what a contest's `n m` says.
pub(super) fn check_counts(builder: &Builder, skipped: usize, [vertices, edges]: [u64; 2]) -> Result<()> {
    let wrong = |what: String| {
        let error = Error::bad(format!(
            "the header says {} and {}, but {what}",
            counted(vertices, "vertex/vertices"),
            counted(edges, "edge")
        ));
        Err(error.help(message!("correct it, or check that the file is whole; {--no-header} makes it an edge, and {--header} {--columns 1,2} skips it")))
    };
    let found = (builder.edges().len() - skipped) as u64;
    if found != edges {
        return wrong(format!("the file has {}", counted(found, "edge")));
    }
    let mut used = vec![false; builder.names().len()];
    builder.edges().skip(skipped).for_each(|(from, to, _)| (used[from as usize], used[to as usize]) = (true, true));
    let names = || builder.names().zip(&used).filter(|(_, used)| **used).map(|(name, _)| name);
    match names().find(|name| name.parse::<u64>().is_ok_and(|number| number > vertices)) {
        Some(name) => wrong(format!("there is a vertex {}", excerpt(&name))),
        None if names().count() as u64 > vertices => {
            wrong(format!("the file has {}", counted(names().count(), "vertex/vertices")))
        }
        None => Ok(()),
    }
}

/// Whether the first edge's ends could be the `n m` of a file that is cut off, or of a header with more fields: `m` is
/// about the number of other edges or more, and `n` bounds every name in them.
pub(super) fn may_start_with_counts(builder: &Builder) -> bool {
    let number = |vertex: Vertex| builder.names().nth(vertex as usize)?.parse::<u64>().ok();
    let others = builder.edges().len().saturating_sub(1) as u64;
    let counts = builder.edges().next().and_then(|(from, to, _)| number(from).zip(number(to)));
    counts.is_some_and(|(vertices, edges)| {
        others > 1 && edges >= others - 1 && check_counts(builder, 1, [vertices, others]).is_ok()
    })
}

/// A contest's header is known for one only at the end, and must leave no vertex behind.
pub(super) fn without_first_edge(old: &Builder) -> Result<Builder> {
    let (names, mut new): (Vec<_>, _) = (old.names().collect(), Builder::new());
    for (from, to, cost) in old.edges().skip(1) {
        let ends = (new.vertex(&names[from as usize])?, new.vertex(&names[to as usize])?);
        new.edge(ends.0, ends.1, cost)?;
    }
    Ok(new)
}

/// Adds the vertices that the header counts and no edge touches, where their names can be told. Returns a note.
pub(super) fn add_lone_vertices(builder: &mut Builder, vertices: u64) -> Result<Option<String>> {
    // The header alone must not decide how much memory is taken.
    const MOST: u64 = 1 << 20;
    let lone = vertices.saturating_sub(builder.names().len() as u64);
    if lone == 0 {
        return Ok(None);
    }
    let first = u64::from(builder.names().all(|name| name != "0"));
    let numbers = first..vertices.saturating_add(first);
    let fits =
        |name: &str| name.parse().is_ok_and(|number: u64| numbers.contains(&number) && number.to_string() == name);
    let note = format!("the header counts {} that no edge touches", counted(lone, "vertex/vertices"));
    if lone > MOST || !builder.names().all(|name| fits(&name)) {
        return Ok(Some(format!("{note}; the graph has only those that the edges name")));
    }
    numbers.clone().try_for_each(|number| builder.vertex(&number.to_string()).map(drop))?;
    Ok(Some(format!("{note}; vertices are taken to be numbered from {first}")))
}
