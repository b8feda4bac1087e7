//! Pictures: dark is wall, and the ends are two spots of colour or two gaps in the border.

use fewest::grid::{Cell, Grid};

use super::border::Border;
use super::file::GridFile;
use super::margin::Margin;
use super::options::{GridFormat, GridOptions};
use super::pixels::{self, Colour, Pixels, USUAL_UNKNOWN, Upright};
use super::spots::{Hue, only_spot};
use crate::Result;
use crate::read::Input;

/// What a pixel is, as bits of one byte.
const WALL: u8 = 1;
const GREEN: u8 = 2;
const RED: u8 = 4;

/// What was met among the colours.
#[derive(Default)]
struct Seen {
    transparent: bool,
    /// A colour that is neither dark nor light: one that is no spot's, and one that may be.
    middling: [bool; 2],
    usual_unknown: bool,
    hues: u8,
    /// A strong colour of any hue, which may be meant as a mark.
    vivid: bool,
}

impl Seen {
    fn judge(&mut self, colour: Colour, invert: bool) -> u8 {
        let [red, green, blue, alpha] = colour.map(|channel| (u32::from(channel) + 128) / 257);
        // What shows through is taken to be white, as it is on a page.
        let on_white = |level: u32| 255 - (255 - level) * alpha / 255;
        let luma = on_white((299 * red + 587 * green + 114 * blue + 500) / 1000);
        let hue = match Hue::of([red, green, blue].map(|channel| on_white(channel) as u8)) {
            Some(Hue::Green) => GREEN,
            Some(Hue::Red) => RED,
            None => 0,
        };
        self.transparent |= alpha < 255;
        self.middling[usize::from(hue != 0)] |= (64..192).contains(&luma);
        self.usual_unknown |= luma == u32::from(USUAL_UNKNOWN);
        self.hues |= hue;
        self.vivid |= on_white(red.max(green).max(blue)) - on_white(red.min(green).min(blue)) >= 96;
        hue | if (luma < 128) != invert { WALL } else { 0 }
    }
}

pub(super) fn read(input: Input, options: &GridOptions) -> Result<GridFile> {
    options.refuse_legend("a picture")?;
    let (is_pgm, mut seen) = (input.extension() == "pgm", Seen::default());
    let Pixels { rows, cols, kinds, turned } =
        pixels::read(input, Upright::AsViewed, |colour| seen.judge(colour, options.invert))?;
    let has_both_hues = seen.hues == GREEN | RED;
    let spot = |hue: u8| only_spot(kinds.iter().map(|kind| kind & hue != 0), rows, cols);
    let spots = has_both_hues.then(|| spot(GREEN).zip(spot(RED))).flatten();
    let painted_over = if spots.is_some() { GREEN | RED } else { 0 };
    let walls = kinds.into_iter().map(|kind| kind & (WALL | painted_over) == WALL).collect();
    let mut file = GridFile::new(Grid::from_walls(rows, cols, walls)?, GridFormat::Image, "a picture");
    let notes = [
        (turned, "the picture is turned upright, as its EXIF data says"),
        (seen.transparent, "transparent pixels count as white"),
        (
            seen.middling[0] || (seen.middling[1] && spots.is_none()),
            "some pixels are neither dark nor light; luma below 128 counts as dark",
        ),
        (has_both_hues && spots.is_none(), "green and red are not one spot each, so they mark no ends"),
        (
            !has_both_hues && (seen.vivid || seen.hues != 0),
            "the colours mark no ends, and count only as dark or light; ends need both a green spot and a red one",
        ),
        (
            is_pgm && seen.usual_unknown,
            "grey 205 counts as light; in a ROS map it means unknown, so give the map's YAML file",
        ),
    ];
    file.reading.add_notes(notes.into_iter().filter(|note| note.0).map(|note| note.1));

    let spots = spots.map(<[_; 2]>::from);
    let drawn = match Margin::find(&file.grid, spots.as_ref().map_or(&[], |spots| &spots[..])) {
        Some(Margin::Blank(border)) => Some(border),
        Some(Margin::DrawnOn(Border { top, left, bottom, right }, (row, col))) => {
            file.note(format!(
                "a maze seems to run from {top},{left} to {bottom},{right}, but a caption, a frame or some other drawing lies outside it, at {row},{col}; so its gaps are no ends, and a path may go round it; if that is wrong, crop the picture"
            ));
            None
        }
        None => None,
    };
    let gaps = drawn.unwrap_or_else(|| Border::of_whole(&file.grid)).gaps(&file.grid);
    let shut = drawn.filter(|_| !options.keep_margin);
    shut.map(|border| border.shut_out_margin(&mut file)).transpose()?;
    match spots {
        Some(spots) => {
            [file.sources, file.goals] =
                spots.map(|spot| if let Some(border) = shut { brought_in(spot, border, &gaps) } else { spot });
            file.reading.summary += ", from a green spot to a red one";
        }
        None => file.end_at(gaps),
    }
    Ok(file)
}

/// What of a spot is inside the border. One that is all in the margin points out the gap nearest to it.
fn brought_in(mut spot: Vec<Cell>, border: Border, gaps: &[Vec<Cell>]) -> Vec<Cell> {
    let (row, col) = spot[spot.len() / 2];
    spot.retain(|&cell| border.holds(cell));
    let away = |gap: &&Vec<Cell>| gap.iter().map(|cell| cell.0.abs_diff(row) + cell.1.abs_diff(col)).min();
    gaps.iter().filter(|_| spot.is_empty()).min_by_key(away).cloned().unwrap_or(spot)
}
