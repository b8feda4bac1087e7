//! How an edge list is written.

use std::fmt;

use fewest::graph::Edges;

use super::comments::Comments;

#[derive(Debug)]
pub(super) struct Dialect {
    /// A space stands for any white space.
    pub separator: char,
    /// The number of fields in a row.
    pub width: usize,
    /// Lines up to this one are titles and headers.
    pub skip_through: usize,
    pub has_header: bool,
    pub comments: Comments,
    pub ends: [usize; 2],
    pub weight: WeightAt,
    pub direction: Direction,
    /// Whether rows end in a Python dictionary, as NetworkX writes them.
    pub has_attributes: bool,
    /// Whether the two columns number their vertices apart, as KONECT's `bip` does.
    pub has_two_sides: bool,
    /// The column that names a vertex in a row with no ends, as in Neo4j's export.
    pub lone_vertex: Option<usize>,
    /// Whether a name between tabs holds a space, so that spaces cannot stand in for a tab.
    pub has_spaced_names: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum WeightAt {
    Nowhere,
    Column(usize),
    Attribute(String),
}

/// What says which way an edge goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Unsaid,
    All(Edges),
    /// Gephi's column, and the way of a row that leaves it blank.
    TypeColumn(usize, Edges),
    /// The columns of the costs there and back, as pgRouting has them. A negative one is no edge.
    Costs([usize; 2]),
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "columns {},{} of {}", self.ends[0] + 1, self.ends[1] + 1, self.width)?;
        if self.has_header {
            f.write_str(", under a header")?;
        }
        match self.separator {
            ' ' => f.write_str(", between spaces"),
            '\t' => f.write_str(", between tabs"),
            ',' => f.write_str(", between commas"),
            ';' => f.write_str(", between semicolons"),
            other => write!(f, ", between `{other}`"),
        }?;
        match &self.weight {
            WeightAt::Nowhere => Ok(()),
            WeightAt::Column(column) => write!(f, ", weights in column {}", column + 1),
            WeightAt::Attribute(name) => write!(f, ", weights in the attribute `{name}`"),
        }?;
        match self.direction {
            Direction::Unsaid | Direction::All(_) => Ok(()),
            Direction::TypeColumn(column, _) => write!(f, ", directions in column {}", column + 1),
            Direction::Costs([_, back]) => write!(f, ", the way back in column {}", back + 1),
        }
    }
}
