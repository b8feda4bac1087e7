//! What every kernel is given, and what it gives back.

use crate::grid::model::{Grid, Plan};
use crate::search::cpu::Cpu;
use crate::{Cost, Limits};

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub grid: &'a Grid,
    pub plan: &'a Plan,
    /// Each source's index and starting cost, in order.
    pub sources: &'a [(u32, Cost)],
    /// In order. A field takes no notice of them.
    pub goals: &'a [u32],
    pub cpu: Cpu,
    pub limits: &'a Limits,
}

pub enum Want<'a> {
    /// The cost of every cell.
    Field(&'a mut [i32]),
    /// The least cost to a goal, and as many labels as `Detail` asks for.
    Goals(Detail),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Cost,
    /// Exact labels along some least-cost path.
    OnePath,
    /// Exact labels along all of them.
    AllPaths,
}

pub enum Outcome {
    /// With the field, or with the least cost to a goal.
    Settled(Option<Cost>),
    /// The question is left to the next kernel.
    Passed,
}
