//! Search from both ends, for unit costs: two small balls in place of one large one.

use super::one_way::{Explorer, Flow};
use super::seen::Id;
use super::{Limits, Result, Space, Weight};

/// A state that both searches reached, by its id in each.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub forward: Id,
    pub backward: Id,
}

/// Grows the smaller side a layer at a time. No earlier layers met, so the first meeting is on a shortest path.
/// `on_meeting` says whether that layer is finished, as counting needs.
pub(crate) fn meet<S: Space<W>, W: Weight>(
    space: &S,
    (forward, sources): (&mut Explorer<S::State, W>, &[S::State]),
    (backward, goals): (&mut Explorer<S::State, W>, &[S::State]),
    limits: &Limits,
    on_meeting: Flow,
) -> Result<Option<Meeting>> {
    forward.start(space, sources.iter().map(|state| (state.clone(), 0.into())), limits)?;
    backward.start(space, goals.iter().map(|state| (state.clone(), 0.into())), limits)?;
    let mut met = forward.states().iter().zip(0..).find_map(|(state, id)| Some((id, backward.find(space, state)?)));
    while met.is_none()
        && forward.waiting().min(backward.waiting()) > 0
        && forward.depth().plus(backward.depth()).whole() < limits.within
    {
        met = if forward.waiting() <= backward.waiting() {
            grow::<false, S, W>(space, forward, backward, limits, on_meeting)?
        } else {
            grow::<true, S, W>(space, backward, forward, limits, on_meeting)?.map(|(here, there)| (there, here))
        };
    }
    Ok(met.map(|(forward, backward)| Meeting { forward, backward }))
}

fn grow<const BACK: bool, S: Space<W>, W: Weight>(
    space: &S,
    side: &mut Explorer<S::State, W>,
    other: &Explorer<S::State, W>,
    limits: &Limits,
    on_meeting: Flow,
) -> Result<Option<(Id, Id)>> {
    let mut met = None;
    side.grow_layer::<BACK, S>(space, &limits.beside(other.bytes()), &mut |id, state, _| {
        met = met.or_else(|| Some((id, other.find(space, state)?)));
        Ok(if met.is_some() { on_meeting } else { Flow::Continue })
    })?;
    Ok(met)
}
