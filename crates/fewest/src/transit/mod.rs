//! The fewest vehicles between two stops. Times play no part.
//!
//! A ride boards a route and leaves it at a later stop. Before, between and after rides there may be one free change,
//! and never a chain of them.
//!
//! ```
//! use fewest::transit::{Call, Network, Part};
//!
//! let mut network = Network::new(5);
//! network.add_route([0, 1, 2].map(Call::at))?;
//! network.add_route([3, 4].map(Call::at))?;
//! network.add_change(1, 3, 80)?;
//!
//! let trip = network.into_search().trip(&[vec![0]], &[vec![4]])?.expect("the routes pass close by");
//! assert_eq!(trip.rides, 2);
//! assert!(matches!(trip.parts[1], Part::Walk { from: 1, to: 3, metres: 80, .. }));
//! # Ok::<(), fewest::Error>(())
//! ```

mod network;
mod rounds;
mod search;

pub use network::{Call, Network, Place, Stop};
pub use rounds::{Part, Trip};
pub use search::RideSearch;
