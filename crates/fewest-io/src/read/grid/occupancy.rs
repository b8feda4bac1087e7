//! What a pixel of a ROS map means. The arithmetic is that of Nav2's map server, so that a grey on a threshold falls
//! on the same side.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occupancy {
    Free,
    /// From 1 to 99 in a hundred.
    Partly,
    Occupied,
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    pub free: f64,
    pub occupied: f64,
    /// Whether white, and not black, is occupied.
    pub negate: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// Between the thresholds a cell is unknown.
    Trinary(Thresholds),
    /// Between the thresholds a cell is partly occupied.
    Scale(Thresholds),
    /// The grey is the occupancy in a hundred.
    Raw,
}

/// The luma that GraphicsMagick gives the map server: Rec. 601 to the nearest of 16 bits, and then down to 8.
pub(super) fn grey(colour: [u16; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000 / 257) as u8
}

impl Mode {
    pub fn judge(self, grey: u8, opaque: bool) -> Occupancy {
        let (Self::Trinary(thresholds) | Self::Scale(thresholds)) = self else { return of_percent(grey) };
        let (free, occupied) = (thresholds.free as f32, thresholds.occupied as f32);
        let brightness = f32::from(grey) / 255.0;
        let share = if thresholds.negate { brightness } else { 1.0 - brightness };
        match self {
            _ if !opaque => Occupancy::Unknown,
            _ if share <= free => Occupancy::Free,
            _ if share >= occupied => Occupancy::Occupied,
            Self::Scale(_) => {
                let span = (thresholds.occupied - thresholds.free) as f32;
                of_percent(((share - free) / span * 100.0).round() as u8)
            }
            _ => Occupancy::Unknown,
        }
    }
}

fn of_percent(percent: u8) -> Occupancy {
    match percent {
        0 => Occupancy::Free,
        1..100 => Occupancy::Partly,
        100 => Occupancy::Occupied,
        _ => Occupancy::Unknown,
    }
}
