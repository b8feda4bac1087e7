//! A green spot and a red one, which mark the source and the goal in a picture.

use fewest::grid::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
    Green,
    Red,
}

impl Hue {
    /// Wide enough to take in a spot's blurred edge, which would otherwise wall it in.
    pub fn of([red, green, blue]: [u8; 3]) -> Option<Self> {
        const BRIGHT: u8 = 96;
        const LEAD: u8 = 48;
        let stands_out = |channel: u8, others: u8| channel >= BRIGHT && channel.saturating_sub(others) >= LEAD;
        let is_orange_or_pink = || green.abs_diff(blue) > (red - green.min(blue)) / 3;
        if stands_out(green, red.max(blue)) {
            Some(Self::Green)
        } else {
            (stands_out(red, green.max(blue)) && !is_orange_or_pink()).then_some(Self::Red)
        }
    }
}

/// The pixels that have a hue, in reading order, if they are one spot: a small, filled patch, as a line, a wall or a
/// background is not.
pub(super) fn only_spot(has_hue: impl Iterator<Item = bool>, rows: usize, cols: usize) -> Option<Vec<Cell>> {
    let largest = rows.max(cols).div_ceil(3);
    let hued = has_hue.enumerate().filter(|pixel| pixel.1).map(|(index, _)| (index / cols, index % cols));
    let spot: Vec<Cell> = hued.take(largest.saturating_mul(largest).saturating_add(1)).collect();
    let (top, bottom) = (spot.first()?.0, spot.last()?.0);
    let (left, right) = (spot.iter().map(|cell| cell.1).min()?, spot.iter().map(|cell| cell.1).max()?);
    let (height, width) = (bottom - top + 1, right - left + 1);
    let is_compact = height.max(width) <= largest && spot.len() * 3 >= height * width;
    (is_compact && is_joined(&spot)).then_some(spot)
}

/// Whether cells in reading order all touch, at a side or a corner.
fn is_joined(cells: &[Cell]) -> bool {
    let (mut seen, mut open) = (vec![false; cells.len()], vec![0]);
    seen[0] = true;
    while let Some(index) = open.pop() {
        let (row, col) = cells[index];
        let around = (row.saturating_sub(1)..=row + 1)
            .flat_map(|row| (col.saturating_sub(1)..=col + 1).map(move |col| (row, col)));
        for next in around.filter_map(|cell| cells.binary_search(&cell).ok()) {
            open.extend((!std::mem::replace(&mut seen[next], true)).then_some(next));
        }
    }
    !seen.contains(&false)
}
