//! The scalar kernel, for any table of moves that each cost 1. It serves where a tile would hold little but winding
//! corridors, and where moves jump.
//!
//! The queue holds *steps*: a cell and the way it is entered. Taking one labels the cell, if it is new, and queues
//! the cell's other exits with one table look-up and one store. Nothing branches on the map, and in a maze each cell
//! is entered about once.

use std::hint::select_unpredictable;

use super::exits::Exits;
use super::setting::{Outcome, Setting, Want};
use super::shelf::Shelf;
use crate::grid::model::{Breaks, Plan, Prices};
use crate::{Cost, Costs, Result, UNREACHED};

pub fn accepts(plan: &Plan) -> bool {
    // With no headings and one cost, the other rules change nothing.
    let &Plan { topology, breaks, ticks: _, prices, facing: _, arrive: _, by_heading: _, reverse: _ } = plan;
    let Prices { floor: _, wall: _, mean: _, span: _, whole: _ } = prices;
    let is_plain = topology.turns.is_none() && breaks == Breaks::Never && plan.costs() == Costs::Unit;
    is_plain && Exits::<8>::can_tell(&topology)
}

#[inline(never)]
fn take_steps<const MOVES: usize>(
    exits: &Exits<MOVES>,
    steps: &[u32],
    marks: &mut impl Marks,
    cost: Cost,
    next: &mut [u32],
) -> usize {
    let (mut enter, mut len) = (marks.entering(cost), 0);
    for &step in steps {
        let cell = step as usize / MOVES;
        let onward = enter(cell) & exits.onward[step as usize % MOVES];
        len += exits.queue(cell as u32, onward, &mut next[len..len + MOVES]);
    }
    len
}

/// Where a search keeps its labels, and how it tells a new cell.
trait Marks {
    /// A function that gives a new cell this cost and returns its exits, and returns none for any other cell.
    fn entering(&mut self, cost: Cost) -> impl FnMut(usize) -> u8;

    fn has(&self, cell: u32) -> bool;
}

/// For a field: a cell gives up its exits when it is entered. They fit the cache better than the labels, which are
/// then only written.
struct Spent<'a> {
    exits: &'a mut [u8],
    labels: &'a mut [i32],
    /// Takes the label of a cell that is not new. Were it a local, the compiler would branch around the store.
    spare: i32,
}

impl Marks for Spent<'_> {
    #[inline(always)]
    fn entering(&mut self, cost: Cost) -> impl FnMut(usize) -> u8 {
        let Self { exits, labels, spare } = self;
        let (exits, labels) = (&mut exits[..labels.len()], &mut **labels);
        move |cell| {
            // A cell that was stepped onto has at least the way back.
            let found = std::mem::take(&mut exits[cell]);
            *select_unpredictable(found != 0 || cost == 0, &mut labels[cell], &mut *spare) = cost as i32;
            found
        }
    }

    fn has(&self, cell: u32) -> bool {
        self.labels[cell as usize] != UNREACHED
    }
}

/// For goals: labels are `base + cost`. What earlier searches left is below `base`, so nothing is cleared or copied.
struct Stamped<'a> {
    exits: &'a [u8],
    labels: &'a mut [i32],
    base: i32,
}

impl Marks for Stamped<'_> {
    #[inline(always)]
    fn entering(&mut self, cost: Cost) -> impl FnMut(usize) -> u8 {
        let (exits, labels) = (&self.exits[..self.labels.len()], &mut *self.labels);
        let (base, label) = (self.base, self.base.saturating_add(cost as i32));
        move |cell| {
            let old = labels[cell];
            labels[cell] = select_unpredictable(old < base, label, old);
            select_unpredictable(old < base, exits[cell], 0)
        }
    }

    fn has(&self, cell: u32) -> bool {
        self.labels[cell as usize] >= self.base
    }
}

/// The kernel's memory, and the costs from its last search for goals.
#[derive(Default)]
pub(super) struct Corridor {
    queues: Queues,
    /// For [`Spent`].
    unspent: Vec<u8>,
    /// For [`Stamped`].
    labels: Vec<i32>,
    base: i32,
    next_base: i32,
}

impl Corridor {
    pub fn search<const MOVES: usize>(
        &mut self,
        shelf: &Shelf<Exits<MOVES>>,
        setting: Setting,
        want: &mut Want,
    ) -> Result<Outcome> {
        if setting.sources.iter().any(|&(_, start)| start > 0.0) {
            return Ok(Outcome::Passed);
        }
        let exits = Exits::from_shelf(shelf, setting)?;
        Ok(setting.settled(match want {
            Want::Field(out) => self.fill(&exits, setting, out).map(|()| None)?,
            Want::Goals(_) => self.reach(&exits, setting)?,
        }))
    }

    fn fill<const MOVES: usize>(&mut self, exits: &Exits<MOVES>, setting: Setting, out: &mut [i32]) -> Result<()> {
        let limits = &setting.limits.beside(2 * exits.bits.len());
        limits.afford(0)?;
        out.fill(UNREACHED);
        self.unspent.clone_from(&exits.bits);
        let marks = Spent { exits: &mut self.unspent, labels: out, spare: 0 };
        self.queues.spread(exits, marks, Setting { goals: &[], limits, ..setting }).map(drop)
    }

    /// The least cost to any goal. Every cell of that cost or less then has its label.
    fn reach<const MOVES: usize>(&mut self, exits: &Exits<MOVES>, setting: Setting) -> Result<Option<Cost>> {
        let cells = exits.bits.len();
        let limits = &setting.limits.beside(cells * (size_of::<i32>() + 1));
        if self.labels.is_empty() || self.next_base.checked_add(cells as i32).is_none() {
            limits.afford(0)?;
            (self.labels, self.next_base) = (vec![0; cells], 1);
        }
        // Should the search fail, it may have used every label that it could.
        (self.base, self.next_base) = (self.next_base, self.next_base.saturating_add(cells as i32));
        let marks = Stamped { exits: &exits.bits, labels: &mut self.labels, base: self.base };
        let deepest = self.queues.spread(exits, marks, Setting { limits, ..setting })?;
        self.next_base = (self.base + deepest as i32).saturating_add(1);
        Ok(setting.goals.iter().filter_map(|&goal| self.label(goal)).min())
    }

    pub fn label(&self, cell: u32) -> Option<Cost> {
        Cost::try_from(self.labels[cell as usize] - self.base).ok()
    }
}

#[derive(Default)]
struct Queues([Vec<u32>; 2]);

impl Queues {
    /// Labels cells layer by layer. Returns a bound on the costs.
    fn spread<const MOVES: usize>(
        &mut self,
        exits: &Exits<MOVES>,
        mut marks: impl Marks,
        Setting { sources, goals, within, limits, .. }: Setting,
    ) -> Result<Cost> {
        const CHECK_EVERY: usize = 1 << 20;
        let [mut layer, mut next] = self.0.each_mut();
        let room_for = |queue: &mut Vec<u32>, steps: usize| queue.resize(queue.len().max(MOVES * (steps + 1)), 0);
        room_for(layer, sources.len());
        let mut len = 0;
        for &(cell, _) in sources {
            len += exits.queue(cell, marks.entering(0)(cell as usize), &mut layer[len..]);
        }
        let (mut cost, mut work, mut goals_due, mut check_due) = (0, 0, 0, 0);
        while len > 0 && cost < within as Cost {
            // Looking at many goals after each layer could cost more than the layers. Going on too long is harmless.
            if work >= goals_due {
                if goals.iter().any(|&goal| marks.has(goal)) {
                    break;
                }
                goals_due = work + goals.len();
            }
            if work >= check_due {
                limits.check(size_of::<u32>() * (layer.len() + MOVES * len), work, cost)?;
                check_due = work + CHECK_EVERY;
            }
            (cost, work) = (cost + 1, work + len);
            room_for(next, len);
            len = take_steps(exits, &layer[..len], &mut marks, cost, next);
            (layer, next) = (next, layer);
        }
        Ok(cost.min(exits.bits.len() as Cost - 1))
    }
}
