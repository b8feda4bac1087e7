//! `pathways.txt`: the corridors, stairs and lifts between stops.

use fewest::transit::Stop;
use foldhash::{HashMap, HashSet};

use super::tables::{Tables, code};
use crate::read::feed::places::StopInfo;
use crate::wording::counted;
use crate::{Notes, Result};

/// Where one pathway leads from each stop, entrance or junction. A boarding area counts as its platform.
pub(super) struct Pathways(HashMap<Stop, Vec<Stop>>);

impl Pathways {
    pub fn read(
        tables: &mut Tables,
        (stops, by_id): (&[StopInfo], &HashMap<String, Stop>),
        afford: &dyn Fn(usize) -> Result<()>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let standing_for = |id: &str| {
            let stop = *by_id.get(id)?;
            let info = &stops[stop as usize];
            Some(match info.station {
                Some(platform) if info.is_boarding_area => vec![platform],
                _ => info.platforms.iter().copied().chain([stop]).collect(),
            })
        };
        let (mut leads_to, mut steps, mut dangling) = (HashMap::<Stop, Vec<Stop>>::default(), 0, 0);
        let columns = ["from_stop_id", "to_stop_id", "is_bidirectional"];
        tables.read_if_present("pathways.txt", columns, |[from, to, both_ways], _| {
            let ways = 1 + code("is_bidirectional", both_ways, 0..=1)? as usize;
            let Some((from, to)) = standing_for(from).zip(standing_for(to)) else {
                dangling += 1;
                return Ok(());
            };
            steps += ways * from.len() * to.len();
            afford(steps)?;
            for (starts, ends) in [(&from, &to), (&to, &from)].into_iter().take(ways) {
                starts.iter().for_each(|&start| leads_to.entry(start).or_default().extend(ends));
            }
            Ok(())
        })?;
        if dangling > 0 {
            notes.push(format!(
                "left out {} of pathways.txt about stops that are not in stops.txt",
                counted(dangling, "row")
            ));
        }
        Ok(Self(leads_to))
    }

    /// All that pathways lead to from a stop, without going on from one that `ends_a_change`.
    pub fn reached_from(&self, start: Stop, ends_a_change: impl Fn(Stop) -> bool) -> HashSet<Stop> {
        let (mut reached, mut open) = (HashSet::default(), vec![start]);
        while let Some(stop) = open.pop() {
            let next = self.0.get(&stop).into_iter().flatten().copied();
            open.extend(next.filter(|&next| next != start && reached.insert(next) && !ends_a_change(next)));
        }
        reached
    }
}
