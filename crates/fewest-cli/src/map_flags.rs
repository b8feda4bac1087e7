//! The flags that say how a map is read, for `fewest grid` and `fewest play`.

use clap::Args;
use fewest_io::read::{GridFormat, GridOptions};

use crate::flag_values::parse_cost;

#[derive(Args)]
#[command(next_help_heading = "Reading the map")]
pub struct MapFlags {
    /// The file's format, where the guess is wrong
    #[arg(long, hide_possible_values = true, value_name = "text|json|map|image|ros|npy")]
    format: Option<GridFormat>,
    /// More characters that are walls
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    walls: Vec<String>,
    /// More characters that are floor
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    floor: Vec<String>,
    /// The characters that mark sources [default: S]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    sources: Vec<String>,
    /// The characters that mark goals [default: FEG]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    goals: Vec<String>,
    /// The cost of entering such a cell, such as '~=5'. May repeat
    #[arg(long, value_name = "CHAR=N", allow_hyphen_values = true, value_parser = parse_cost)]
    pub cost: Vec<(char, u64)>,
    /// Each digit, or each number of a matrix, is its cell's entry cost
    #[arg(long)]
    pub digits: bool,
    /// Swap wall and floor
    #[arg(long)]
    invert: bool,
    /// In a ROS map, unknown cells are floor
    #[arg(long)]
    allow_unknown: bool,
    /// In a ROS map, places are X,Y in metres, and so is --clearance
    #[arg(long)]
    pub world: bool,
}

impl MapFlags {
    pub fn options(&self) -> GridOptions {
        let given = |lists: &[String]| (!lists.is_empty()).then(|| lists.concat());
        let mut options = GridOptions::default();
        (options.format, options.cost) = (self.format, self.cost.iter().copied().collect());
        (options.walls, options.floor) = (self.walls.concat(), self.floor.concat());
        (options.sources, options.goals) = (given(&self.sources), given(&self.goals));
        (options.digits, options.invert, options.allow_unknown) = (self.digits, self.invert, self.allow_unknown);
        options
    }
}
