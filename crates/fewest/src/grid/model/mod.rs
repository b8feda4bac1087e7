//! What a grid is, and what its rules mean. Nothing here is tuned: it defines the answers.

mod clearance;
mod compass;
mod map;
mod plan;
mod rules;
mod space;
mod topology;

pub use clearance::Cleared;
pub use compass::{EIGHT, FOUR, Heading, Move, opposite};
pub use map::{Cell, Grid, MAX_CELLS};
pub use plan::{Breaks, Plan, Price};
pub use rules::{Clash, Minimize, Moves, Rule, Rules, Turns};
pub use space::{GridSpace, NO_HEADING, State};
pub use topology::{Offset, Topology, TurnTable};
