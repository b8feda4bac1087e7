//! The margin round a maze in a picture, which may hold specks, the fringe of a spot, a caption or a frame.

use fewest::grid::{Cell, Grid};

use super::border::Border;

pub(super) enum Margin {
    /// Nothing that matters is drawn outside this border.
    Blank(Border),
    /// Something is drawn outside this border, from this cell on. It could be a caption, or the ground round a house.
    DrawnOn(Border, Cell),
}

impl Margin {
    pub fn find(grid: &Grid, spots: &[Vec<Cell>]) -> Option<Self> {
        /// Specks are up to one pixel for this many of the maze's border.
        const SPECKS: usize = 50;
        if let Some(border) = Border::within_margin(grid) {
            return Some(Self::Blank(border));
        }
        let mut lines = round_long_lines(grid, Border::of_whole(grid))?;
        if is_all(lines, |cell| grid.is_wall(cell)) {
            lines = round_long_lines(grid, inside_frame(grid, lines)?)?;
        }
        let border = Border::of_maze(grid, lines)?;
        let fringes: Vec<Border> = spots.iter().filter_map(|spot| fringe(spot)).collect();
        let mut strays = (0..grid.rows())
            .flat_map(|row| (0..grid.cols()).map(move |col| (row, col)))
            .filter(|&cell| !border.holds(cell) && grid.is_wall(cell))
            .filter(|&cell| !fringes.iter().any(|fringe| fringe.holds(cell)))
            .peekable();
        let first = strays.peek().copied();
        let Some(first) = strays.nth(border.ring().len() / SPECKS).and(first) else { return Some(Self::Blank(border)) };
        let round = grown(border, 1);
        let is_way = |cell| grid.is_floor(cell) || fringes.iter().any(|fringe| fringe.holds(cell));
        let fits = round.bottom < grid.rows() && round.right < grid.cols();
        (fits && is_all(round, is_way)).then_some(Self::DrawnOn(border, first))
    }
}

fn is_all(border: Border, test: impl Fn(Cell) -> bool) -> bool {
    border.ring().into_iter().all(test)
}

fn grown(Border { top, left, bottom, right }: Border, by: usize) -> Border {
    Border { top: top.saturating_sub(by), left: left.saturating_sub(by), bottom: bottom + by, right: right + by }
}

/// The outermost rows and columns of `window` that have over half as much wall as any, as a maze's sides do.
fn round_long_lines(grid: &Grid, window: Border) -> Option<Border> {
    let (mut across, mut down) = (Vec::new(), vec![0_u32; window.right - window.left + 1]);
    for row in grid.walls().chunks(grid.cols()).take(window.bottom + 1).skip(window.top) {
        let walls = &row[window.left..=window.right];
        across.push(walls.iter().map(|&wall| u32::from(wall)).sum());
        down.iter_mut().zip(walls).for_each(|(count, &wall)| *count += u32::from(wall));
    }
    let outermost = |counts: &[u32], first: usize| {
        let half = counts.iter().max()? / 2;
        let is_long = |&count: &u32| count > half;
        Some((first + counts.iter().position(is_long)?, first + counts.iter().rposition(is_long)?))
    };
    let ((top, bottom), (left, right)) = (outermost(&across, window.top)?, outermost(&down, window.left)?);
    Some(Border { top, left, bottom, right })
}

/// What an unbroken frame of any thickness holds.
fn inside_frame(grid: &Grid, frame: Border) -> Option<Border> {
    let shrunk = |&Border { top, left, bottom, right }: &Border| {
        let has_inside = bottom - top > 1 && right - left > 1;
        has_inside.then(|| Border { top: top + 1, left: left + 1, bottom: bottom - 1, right: right - 1 })
    };
    std::iter::successors(Some(frame), shrunk).find(|&ring| !is_all(ring, |cell| grid.is_wall(cell)))
}

/// Where a spot's edge may lie. A JPEG keeps that edge dark, but takes its colour.
fn fringe(spot: &[Cell]) -> Option<Border> {
    let cols = || spot.iter().map(|cell| cell.1);
    let round = Border { top: spot.first()?.0, left: cols().min()?, bottom: spot.last()?.0, right: cols().max()? };
    Some(grown(round, (round.bottom - round.top).max(round.right - round.left).div_ceil(3)))
}
