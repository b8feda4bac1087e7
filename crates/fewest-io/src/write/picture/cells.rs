//! The colour of each cell, or of each block of cells where a map is too large for a pixel each.

use super::Scene;

pub type Colour = [u8; 3];

// The accents are from Okabe and Ito's palette, which colour-blind readers can tell apart.
pub(super) const PAPER: Colour = [255, 255, 255];
pub(super) const INK: Colour = [31, 36, 48];
pub(super) const FLOOR: Colour = [243, 241, 235];
pub(super) const ROUGH: Colour = [176, 152, 110];
pub(super) const CLEARANCE: Colour = [176, 181, 192];
pub(super) const PICKED: Colour = [140, 203, 240];
pub(super) const ROUTE: Colour = [213, 94, 0];
pub(super) const SOURCE: Colour = [0, 158, 115];
pub(super) const GOAL: Colour = [0, 114, 178];
pub(super) const BROKEN: Colour = [240, 228, 66];

/// Viridis from yellow (0) to purple (1), less its darkest end, which would pass for wall.
pub fn heat(share: f64) -> Colour {
    colorous::VIRIDIS.eval_continuous(1.0 - 0.9 * share.clamp(0.0, 1.0)).as_array()
}

pub(super) fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|channel| {
        (f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share).round() as u8
    })
}

pub(super) struct Blocks {
    pub rows: usize,
    pub cols: usize,
    pub colours: Vec<Colour>,
    /// The least cost in each block, or infinity.
    pub least: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Tally {
    cells: u32,
    walls: u32,
    thin_walls: u32,
    near_walls: u32,
    reached: u32,
    least: f64,
    costs: f64,
    entries: f64,
}

impl Blocks {
    /// With `shade_thin_walls`, which are otherwise drawn as lines, a block is darker the more of them it has.
    pub fn new(scene: &Scene, side: usize, shade_thin_walls: bool) -> Self {
        let grid = scene.grid;
        let (rows, cols) = (grid.rows().div_ceil(side), grid.cols().div_ceil(side));
        let (whole, real) = (grid.costs(), grid.real_costs());
        let entry =
            |index: usize| real.map_or_else(|| whole.map_or(1.0, |costs| costs[index].into()), |real| real[index]);
        let floor = (0..if grid.has_entry_costs() { grid.walls().len() } else { 0 }).filter(|&at| !grid.walls()[at]);
        let widen = |(least, most): (f64, f64), cost: f64| (least.min(cost), most.max(cost));
        let (cheapest, dearest) = floor.map(entry).fold((f64::INFINITY, 0.0), widen);
        let scale: Vec<Colour> = (0..=255).map(|level| heat(f64::from(level) / 255.0)).collect();
        let colour = |tally: &Tally| {
            let share = |count: u32| f64::from(count) / f64::from(tally.cells);
            if let Some(field) = scene.field.filter(|_| tally.reached > 0) {
                // Walls only shade a block that was reached, or a fine maze would come out all mud.
                let level = field.share(tally.costs / f64::from(tally.reached)) * 255.0;
                return mix(scale[level.round() as usize], INK, share(tally.walls) * 0.35);
            }
            let entry = tally.entries / f64::from((tally.cells - tally.walls).max(1));
            let roughness = if dearest > cheapest { (entry - cheapest) / (dearest - cheapest) } else { 0.0 };
            let ground = mix(FLOOR, ROUGH, roughness.clamp(0.0, 1.0));
            // Squaring keeps a fine maze light enough for a route to show on it.
            let ink = (share(tally.walls).powf(1.5) + share(tally.thin_walls) / 8.0).min(1.0);
            mix(mix(ground, CLEARANCE, share(tally.near_walls)), INK, ink)
        };
        let mut blocks =
            Self { rows, cols, colours: Vec::with_capacity(rows * cols), least: Vec::with_capacity(rows * cols) };
        let empty = Tally {
            cells: 0,
            walls: 0,
            thin_walls: 0,
            near_walls: 0,
            reached: 0,
            least: f64::INFINITY,
            costs: 0.0,
            entries: 0.0,
        };
        let (walls, thickened) = (grid.walls(), scene.searched.walls());
        let sides = grid.thin_walls().filter(|_| shade_thin_walls);
        for top in (0..grid.rows()).step_by(side) {
            let mut band = vec![empty; cols];
            for start in (top..grid.rows().min(top + side)).map(|row| row * grid.cols()) {
                for (tally, left) in band.iter_mut().zip((0..).step_by(side)) {
                    for index in start + left..start + grid.cols().min(left + side) {
                        tally.cells += 1;
                        tally.walls += u32::from(walls[index]);
                        tally.thin_walls += sides.map_or(0, |sides| sides[index].count_ones());
                        tally.near_walls += u32::from(thickened[index] && !walls[index]);
                        tally.entries += if walls[index] { 0.0 } else { entry(index) };
                        if let Some(cost) = scene.field.and_then(|field| field.cost(index)) {
                            (tally.reached, tally.costs, tally.least) =
                                (tally.reached + 1, tally.costs + cost, tally.least.min(cost));
                        }
                    }
                }
            }
            blocks.colours.extend(band.iter().map(colour));
            blocks.least.extend(band.iter().map(|tally| tally.least));
        }
        for &(row, col) in scene.picked.map_or(&[][..], |picked| picked.0) {
            let through_wall = side == 1 && grid.is_wall((row, col));
            let picked = if scene.field.is_some() { ROUTE } else { PICKED };
            blocks.colours[row / side * cols + col / side] = if through_wall { mix(picked, INK, 0.45) } else { picked };
        }
        blocks
    }
}
