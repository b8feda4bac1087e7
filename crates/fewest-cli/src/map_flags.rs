//! The flags that say how a map is read, for `fewest grid` and `fewest play`.

use clap::Args;
use fewest_io::read::{GridFormat, GridOptions, Meaning};

use crate::flag_values::parse_cost;

#[derive(Args)]
#[command(next_help_heading = "Reading the map")]
pub struct MapFlags {
    /// The file's format, where the guess is wrong
    #[arg(long, hide_possible_values = true, value_name = "text|json|map|image|ros|npy|tiled|asc|geotiff")]
    format: Option<GridFormat>,
    /// More characters that are walls, or one separated cell, such as 255. May repeat
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    walls: Vec<String>,
    /// More characters that are floor, or one separated cell, such as -1. May repeat
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    floor: Vec<String>,
    /// The characters, or the cell, that mark sources [default: S]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    sources: Vec<String>,
    /// The characters, or the cell, that mark goals [default: FEG]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    goals: Vec<String>,
    /// The cost of entering such a cell, such as '~=5' or '~=1.5'. May repeat
    #[arg(long, value_name = "CHAR=N", allow_hyphen_values = true, value_parser = parse_cost)]
    pub cost: Vec<(String, f64)>,
    /// Each digit, or each number of a matrix, is its cell's entry cost
    #[arg(long)]
    pub digits: bool,
    /// A matrix is a cost raster, as GeoTIFF and .asc are: 8 moves, each costing the mean of its cells times its length
    #[arg(long)]
    surface: bool,
    /// Swap wall and floor
    #[arg(long)]
    invert: bool,
    /// The blank margin round a maze is floor, and not outside it
    #[arg(long)]
    keep_margin: bool,
    /// In a Tiled map, the tile layer that holds the walls
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// In a ROS map, unknown cells are floor
    #[arg(long)]
    allow_unknown: bool,
    /// In a ROS map or a raster, places are X,Y in the file's units, and so are --clearance and a surface's lengths
    #[arg(long)]
    pub world: bool,
}

impl MapFlags {
    pub fn options(&self) -> GridOptions {
        let mut options = GridOptions::default();
        let lists = [
            (&self.walls, Meaning::Wall),
            (&self.floor, Meaning::Floor),
            (&self.sources, Meaning::Source),
            (&self.goals, Meaning::Goal),
        ];
        let listed = lists.into_iter().flat_map(|(list, meaning)| list.iter().map(move |text| (text, meaning)));
        for (text, meaning) in listed.chain(self.cost.iter().map(|(cell, cost)| (cell, Meaning::Cost(*cost)))) {
            options.define(text, meaning);
        }
        (options.format, options.layer, options.keep_margin) = (self.format, self.layer.clone(), self.keep_margin);
        (options.digits, options.invert, options.allow_unknown) = (self.digits, self.invert, self.allow_unknown);
        options.surface = self.surface;
        options
    }
}
