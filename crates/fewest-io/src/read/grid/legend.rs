//! What characters, numbers and words mean in a map.

use fewest::Cost;
use foldhash::HashMap;

use super::options::{GridOptions, Meaning};
use super::symbols::{Named, Symbol};
use crate::read::number::checked_cost;
use crate::wording::excerpt;
use crate::{Error, Notes, Result, message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    pub wall: bool,
    pub source: bool,
    pub goal: bool,
    pub cost: Cost,
}

pub(super) const FLOOR: Kind = Kind { wall: false, source: false, goal: false, cost: 1 };
pub(super) const WALL: Kind = Kind { wall: true, ..FLOOR };

/// What a format's characters mean where no option says otherwise.
struct Custom {
    walls: &'static str,
    floor: &'static str,
    sources: &'static str,
    goals: &'static str,
    /// What any other character means, if anything.
    unlisted: Option<Kind>,
}

// A no-break space is what a space becomes on its way through a web page.
const TEXT: Custom = Custom { walls: "#Xx@*1█", floor: " .0\u{a0}", sources: "S", goals: "FEG", unlisted: None };
const MOVING_AI: Custom = Custom { walls: "", floor: ".GSE", sources: "", goals: "", unlisted: Some(WALL) };

pub(super) struct Legend {
    ascii: [Option<Kind>; 128],
    kinds: HashMap<Symbol<'static>, Kind>,
    unlisted: Option<Kind>,
    named: Named,
    pub digits: bool,
    invert: bool,
}

impl Legend {
    pub fn for_characters(options: &GridOptions) -> Result<Self> {
        Self::new(options, Named::among_characters(options)?, &TEXT)
    }

    pub fn for_cells<'a>(options: &GridOptions, cells: impl Iterator<Item = Symbol<'a>>) -> Result<Self> {
        Self::new(options, Named::among_cells(options, cells), &TEXT)
    }

    pub fn for_moving_ai(options: &GridOptions) -> Result<Self> {
        Self::new(options, Named::among_characters(options)?, &MOVING_AI)
    }

    fn new(options: &GridOptions, named: Named, custom: &Custom) -> Result<Self> {
        let GridOptions { digits, invert, .. } = *options;
        if digits && invert {
            let error = Error::bad(message!(
                "{--invert} does not combine with {--digits}, since it would make every cost a wall"
            ));
            return Err(error.help(message!("name the walls with {--walls}, and other floor with {--floor}")));
        }
        let swapped = |kind: Kind| Kind { wall: kind.wall != invert, ..kind };
        let is_default = |mark| options.entries().iter().all(|entry| entry.meaning != mark);
        let defaults = [
            (custom.walls, swapped(WALL)),
            (custom.floor, swapped(FLOOR)),
            (custom.sources, Kind { source: is_default(Meaning::Source), ..FLOOR }),
            (custom.goals, Kind { goal: is_default(Meaning::Goal), ..FLOOR }),
        ];
        let mut kinds = HashMap::default();
        for (characters, kind) in defaults {
            kinds.extend(characters.chars().map(|character| (Symbol::Character(character), kind)));
        }
        if digits {
            kinds.extend((0..=9).map(|cost| (Symbol::of_whole(cost.into()), Kind { cost, ..FLOOR })));
        }
        let mut meanings: HashMap<&Symbol, Vec<Meaning>> = HashMap::default();
        named.symbols.iter().for_each(|(symbol, meaning)| meanings.entry(symbol).or_default().push(*meaning));
        // In the order given, so that the same fault is reported each time.
        for (symbol, meanings) in named.symbols.iter().filter_map(|(symbol, _)| meanings.remove_entry(symbol)) {
            let usual = match *symbol {
                Symbol::Whole(number @ 0..) if digits => {
                    checked_cost(number as u64).ok().map(|cost| Kind { cost, ..FLOOR })
                }
                _ => kinds.get(symbol).copied(),
            };
            kinds.insert(symbol.clone(), redefined(symbol, usual.unwrap_or(FLOOR), &meanings, invert)?);
        }
        let unlisted = custom.unlisted.map(swapped);
        let ascii =
            std::array::from_fn(|byte| kinds.get(&Symbol::Character(char::from(byte as u8))).copied().or(unlisted));
        Ok(Self { ascii, kinds, unlisted, named, digits, invert })
    }

    /// What was guessed about the options.
    pub fn notes(&self) -> Notes {
        self.named.notes.clone()
    }

    /// Whether an option gives this character a meaning.
    pub fn names(&self, character: char) -> bool {
        self.named.symbols.iter().any(|(symbol, _)| *symbol == Symbol::Character(character))
    }

    /// Whether an option names this cell of several characters.
    pub fn names_whole(&self, cell: &str) -> bool {
        let symbol = Symbol::of_cell(cell);
        !matches!(symbol, Symbol::Character(_)) && self.kinds.contains_key(&symbol)
    }

    #[inline]
    pub fn of_char(&self, character: char) -> Option<Kind> {
        let other = || self.kinds.get(&Symbol::Character(character)).copied().or(self.unlisted);
        self.ascii.get(character as usize).copied().unwrap_or_else(other)
    }

    pub fn of_bool(&self, is_floor: bool) -> Kind {
        Kind { wall: is_floor == self.invert, ..FLOOR }
    }

    #[inline]
    pub fn of(&self, symbol: &Symbol) -> Result<Kind> {
        let named = || (!self.named.symbols.is_empty()).then(|| self.kinds.get(symbol).copied()).flatten();
        let kind = match *symbol {
            Symbol::Character(character) => self.of_char(character),
            _ if named().is_some() => named(),
            Symbol::Whole(_) if !self.digits => None,
            Symbol::Whole(..0) => Some(WALL),
            Symbol::Whole(number) => Some(Kind { cost: checked_cost(number as u64)?, ..FLOOR }),
            Symbol::Word(ref word) => word.to_lowercase().parse().ok().map(|is_floor| self.of_bool(is_floor)),
        };
        kind.ok_or_else(|| unknown(&symbol.to_string()))
    }

    /// The meaning of one cell of a matrix. An empty cell is a space.
    pub fn of_cell(&self, cell: &str) -> Result<Kind> {
        self.of(&Symbol::of_cell(cell))
    }

    /// Whether a cell is ground that is drawn: not a wall as written, not a mark and not a space.
    pub fn is_drawn_floor(&self, cell: &str) -> bool {
        let plain = |kind: Kind| !kind.source && !kind.goal && (kind.wall == self.invert || kind.cost != 1);
        !cell.trim().is_empty() && !matches!(cell, "S" | "F" | "E" | "G") && self.of_cell(cell).is_ok_and(plain)
    }

    /// Whether a cell is a wall as written, before any inverting.
    pub fn is_drawn_wall(&self, cell: &str) -> bool {
        self.of_cell(cell).is_ok_and(|kind| kind == Kind { wall: !self.invert, ..FLOOR })
    }
}

/// What a symbol means, given all that the options say of it and what it would mean without them.
fn redefined(symbol: &Symbol, usual: Kind, meanings: &[Meaning], invert: bool) -> Result<Kind> {
    let [wall, floor, source, goal] =
        [Meaning::Wall, Meaning::Floor, Meaning::Source, Meaning::Goal].map(|meaning| meanings.contains(&meaning));
    if wall && (floor || source || goal) {
        let error = Error::bad(format!("{} is given as a wall and as floor or a mark", excerpt(&symbol.to_string())));
        return Err(error.help("name it in one flag"));
    }
    let mut kind = if floor { Kind { wall: invert, ..FLOOR } } else { usual };
    if source || goal {
        kind = Kind { wall: false, source, goal, cost: kind.cost };
    }
    if wall {
        kind = Kind { wall: !invert, ..FLOOR };
    }
    for meaning in meanings {
        if let Meaning::Cost(cost) = *meaning {
            kind = Kind { wall: wall && !invert, cost: checked_cost(cost)?, ..kind };
        }
    }
    Ok(kind)
}

pub(super) fn unknown(cell: &str) -> Error {
    let what = match cell.chars().collect::<Vec<_>>()[..] {
        [only] if only.is_ascii_graphic() => format!("character `{only}`"),
        [only] => format!("character {} (U+{:04X})", excerpt(cell), u32::from(only)),
        _ => format!("cell {}", excerpt(cell)),
    };
    Error::bad(format!("unknown {what}")).help(if cell.parse::<f64>().is_ok() {
        message!(
            "0 is floor and 1 is wall; name this number in {--walls}, {--floor}, {--sources}, {--goals} or {--cost}, or if whole numbers are entry costs, add {--digits}"
        )
    } else {
        message!("say what it means with {--walls}, {--floor}, {--sources}, {--goals}, {--cost CHAR=N} or {--digits}")
    })
}
