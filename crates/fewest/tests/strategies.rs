//! Every strategy of the generic search against a naive search, on seeded random spaces.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fewest::prelude::*;
use fewest::{At, Backward, Cancel, Cost, Costs, Error, Limits, MAX_COST, Numbering, Search, Space};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[derive(Clone)]
struct Net {
    out: Vec<Vec<(usize, Cost)>>,
    into: Vec<Vec<(usize, Cost)>>,
    costs: Costs,
    backward: Backward,
    numbered: bool,
}

impl Net {
    fn random(random: &mut Pcg64Mcg, states: usize, costs: Costs, backward: Backward, numbered: bool) -> Self {
        let mut net = Self { out: vec![Vec::new(); states], into: vec![Vec::new(); states], costs, backward, numbered };
        for _ in 0..states * random.random_range(1..4) {
            let (from, to) = (random.random_range(0..states), random.random_range(0..states));
            let cost = random.random_range(if costs == Costs::Unit {
                1..2
            } else if costs == Costs::Any {
                0..4
            } else {
                0..2
            });
            for (from, to) in
                [(from, to), (to, from)].into_iter().take(1 + usize::from(backward == Backward::Symmetric))
            {
                net.out[from].push((to, cost));
                net.into[to].push((from, cost));
            }
        }
        net
    }

    /// Bellman and Ford's relaxation.
    fn naive_costs(&self, sources: &[usize], within: Cost) -> Vec<Option<Cost>> {
        let mut costs = vec![None; self.out.len()];
        sources.iter().for_each(|&source| costs[source] = Some(0));
        loop {
            let before = costs.clone();
            for (from, moves) in self.out.iter().enumerate() {
                for &(to, step) in moves {
                    costs[to] = costs[from]
                        .map(|cost| cost + step)
                        .filter(|&cost| cost <= within)
                        .into_iter()
                        .chain(costs[to])
                        .min();
                }
            }
            if costs == before {
                return costs;
            }
        }
    }

    /// Tries every path that repeats no state, and keeps those of least (cost, free moves).
    fn naive_paths(&self, sources: &[usize], goals: &[usize], within: Cost) -> (Option<Cost>, BTreeSet<Vec<usize>>) {
        let (mut open, mut ended): (Vec<_>, _) =
            (sources.iter().map(|&source| ((0, 0), vec![source])).collect(), Vec::new());
        while let Some(((cost, free), path)) = open.pop() {
            let last = path[path.len() - 1];
            for &(next, step) in
                self.out[last].iter().filter(|(next, step)| !path.contains(next) && cost + step <= within)
            {
                open.push(((cost + step, free + u32::from(step == 0)), [&path[..], &[next]].concat()));
            }
            ended.extend(goals.contains(&last).then_some(((cost, free), path)));
        }
        let best = ended.iter().map(|path| path.0).min();
        (best.map(|best| best.0), ended.into_iter().filter(|path| Some(path.0) == best).map(|path| path.1).collect())
    }
}

impl Space for Net {
    type State = usize;

    fn moves(&self, &state: &usize, mut visit: impl FnMut(usize, Cost)) {
        self.out[state].iter().for_each(|&(next, cost)| visit(next, cost));
    }

    fn moves_back(&self, &state: &usize, mut visit: impl FnMut(usize, Cost)) {
        self.into[state].iter().for_each(|&(next, cost)| visit(next, cost));
    }

    fn costs(&self) -> Costs {
        self.costs
    }

    fn backward(&self) -> Backward {
        self.backward
    }

    fn numbering(&self) -> Option<&impl Numbering<usize>> {
        self.numbered.then_some(self)
    }
}

impl Numbering<usize> for Net {
    fn count(&self) -> u64 {
        self.out.len() as u64
    }

    fn number(&self, &state: &usize) -> u64 {
        state as u64
    }

    fn state(&self, number: u64) -> usize {
        number as usize
    }
}

fn kinds() -> impl Iterator<Item = (Costs, Backward, bool)> + Clone {
    let backwards = [Backward::Unknown, Backward::Listed, Backward::Symmetric];
    [Costs::Unit, Costs::ZeroOrOne, Costs::Any]
        .into_iter()
        .flat_map(move |costs| backwards.map(|backward| [(costs, backward, false), (costs, backward, true)]))
        .flatten()
}

fn check_layers(search: &mut Search<Net>, from: &[usize], within: Cost, seed: u64) -> &'static str {
    let costs = search.space().naive_costs(from, within);
    let farthest = costs.iter().flatten().copied().max().unwrap();
    let layer = |cost| (0..costs.len()).filter(|&state| costs[state] == Some(cost)).collect::<Vec<_>>();
    let mut found = vec![None; costs.len()];
    search.distances(from).unwrap().into_iter().for_each(|(state, cost)| found[state] = Some(cost));
    assert_eq!(found, costs, "seed {seed}");
    for (at, cost) in
        [(At::Farthest, farthest), (At::Cost(farthest / 2), farthest / 2), (At::Cost(farthest + 1), farthest + 1)]
    {
        let mut found = search.at(from, at).unwrap();
        found.places.sort_unstable();
        assert_eq!((found.cost, found.places), (cost, layer(cost)), "seed {seed}");
    }
    let layers = search.layers(from).unwrap();
    assert_eq!(layers.sizes(), (0..=farthest).map(|cost| layer(cost).len() as u64).collect::<Vec<_>>(), "seed {seed}");
    assert_eq!(layers.sources(), from.iter().collect::<BTreeSet<_>>().len() as u64, "seed {seed}");
    search.kernel()
}

#[test]
fn every_question_agrees_with_trying_every_path() {
    let mut kernels = BTreeSet::new();
    for (seed, (costs, backward, numbered)) in (0..1800).zip(kinds().cycle()) {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let states = random.random_range(1..9);
        let mut search = Search::new(Net::random(&mut random, states, costs, backward, numbered));
        // One searcher takes several questions, to show that nothing is left over between them.
        for _ in 0..3 {
            let [from, to] = [(); 2]
                .map(|()| (0..random.random_range(1..3)).map(|_| random.random_range(0..states)).collect::<Vec<_>>());
            let within = if random.random_bool(0.2) { random.random_range(0..4) } else { 1000 };
            search.set_limits(Limits::new().within(within));
            let (cost, paths) = search.space().naive_paths(&from, &to, within);
            assert_eq!(search.cost(&from, &to).unwrap(), cost, "seed {seed}");
            kernels.insert(search.kernel());
            let path = search.path(&from, &to).unwrap();
            assert_eq!(
                path.map(|path| (path.cost, paths.contains(&path.places))),
                cost.map(|cost| (cost, true)),
                "seed {seed}"
            );
            let mut listed: Vec<_> = search.paths(&from, &to).unwrap().map(|path| path.places).collect();
            listed.sort();
            assert!(listed.iter().eq(&paths), "seed {seed}");
            let by_test = search.all_where(&from, |state| to.contains(state)).unwrap().into_iter().flatten();
            assert_eq!(
                by_test.map(|path| path.places).collect::<BTreeSet<_>>(),
                listed.into_iter().collect(),
                "seed {seed}"
            );
            let (count, on_paths) =
                (search.count(&from, &to).unwrap(), paths.iter().flatten().collect::<BTreeSet<_>>().len());
            assert_eq!((count.cost, count.count, count.on_paths), (cost, paths.len().into(), on_paths), "seed {seed}");
            kernels.insert(check_layers(&mut search, &from, within, seed));
        }
    }
    assert_eq!(kernels, ["deque", "hashed-layers", "queue", "radix-heap", "three-layer", "two-bit", "two-way"].into());
}

#[test]
fn large_layers_agree_on_any_number_of_threads() {
    for (seed, (costs, backward, numbered)) in (0..6).zip(kinds()) {
        let mut search =
            Search::new(Net::random(&mut Pcg64Mcg::seed_from_u64(seed), 140_001, costs, backward, numbered));
        let mut farthest = Vec::new();
        for threads in [1, 3] {
            search.set_limits(Limits::new().threads(threads));
            check_layers(&mut search, &[0, 1, 2, 3, 4, 5], Cost::MAX, seed);
            farthest.push(search.at(&[0, 1, 2], At::Farthest).unwrap());
        }
        assert_eq!(farthest[0], farthest[1]);
    }
}

#[test]
fn batches_agree_with_single_searches_and_keep_their_order() {
    let net = Net::random(&mut Pcg64Mcg::seed_from_u64(1), 300, Costs::Any, Backward::Symmetric, false);
    let (sources, mut alone) = ((0..300).collect::<Vec<_>>(), Search::new(net.clone()));
    let mut search = Search::new(net).with_limits(Limits::new().threads(3));
    let pairs: Vec<_> = sources.iter().map(|&source| (source, source * 7 % 300)).collect();
    assert_eq!(
        search.pairs(&pairs).unwrap(),
        pairs.iter().map(|&(a, b)| alone.cost(&[a], &[b]).unwrap()).collect::<Vec<_>>()
    );
    let (mut table, mut sum) = (Vec::new(), fewest::Layers::default());
    let keep = |distances| {
        table.push(distances);
        Ok::<_, Error>(())
    };
    search.table(&sources, keep).unwrap();
    assert_eq!(table, sources.iter().map(|&source| alone.distances(&[source]).unwrap()).collect::<Vec<_>>());
    sources.iter().for_each(|&source| sum.merge(&alone.layers(&[source]).unwrap()));
    assert_eq!(search.layers_each(&sources).unwrap(), sum);
    assert_eq!(search.table(&sources, |_| Err(Error::Cancelled)), Err(Error::Cancelled));
}

fn children(&n: &u64) -> [u64; 2] {
    [2 * n + 1, 2 * n + 2]
}

#[test]
fn an_endless_space_stops_at_the_memory_limit_and_says_how_far_it_got() {
    let limits = || Limits::new().max_memory(2_000_000);
    for error in [
        fewest::search(0, children).with_limits(limits()).layers().unwrap_err(),
        fewest::search(0, children).with_limits(limits()).path(u64::MAX).unwrap_err(),
    ] {
        assert!(matches!(error, Error::Memory { states: 10_000..200_000, cost: 10..20, .. }), "{error}");
    }
}

#[test]
fn a_progress_callback_sees_the_search_grow_and_can_cancel_it() {
    let (cancel, most) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let seen = Arc::clone(&most);
    let limits = Limits::new().cancel_with(cancel.clone()).on_progress(move |progress| {
        if seen.fetch_max(progress.states, Relaxed) > 50_000 {
            cancel.cancel();
        }
    });
    assert_eq!(fewest::search(0, children).with_limits(limits).cost(u64::MAX), Err(Error::Cancelled));
    assert!((50_000..60_000).contains(&most.load(Relaxed)));
}

#[test]
fn a_broken_promise_about_costs_is_an_error() {
    for (costs, step) in [(Costs::Unit, 0), (Costs::Unit, 2), (Costs::ZeroOrOne, 2)] {
        let mut search = Search::new(Net {
            out: vec![vec![(1, step)], vec![]],
            into: vec![],
            costs,
            backward: Backward::Unknown,
            numbered: false,
        });
        assert!(matches!(search.cost(&[0], &[1]), Err(Error::Invalid(_))));
        assert!(matches!(search.layers(&[0]), Err(Error::Invalid(_))));
    }
}

#[test]
fn a_cost_past_the_limit_is_an_error_and_never_no_path() {
    let climb = || fewest::search_with_costs(0_u8, |&n| (n < 2).then_some((n + 1, [MAX_COST, 1][usize::from(n) % 2])));
    assert_eq!(climb().cost(1), Ok(Some(MAX_COST)));
    assert!(climb().cost(2).unwrap_err().is_limit());
}

#[test]
fn the_moves_of_one_state_cannot_overrun_the_memory_limit() {
    // Listed whole, the first 64 states' moves would take 50 GB.
    let lock = fewest::puzzle::Lock::new(20_000, &[""; 0]).unwrap();
    let (zeros, mut search) = ([lock.zeros()], Search::new(lock).with_limits(Limits::new().max_memory(5_000_000)));
    assert!(search.layers(&zeros).unwrap_err().is_limit() && search.distances(&zeros).unwrap_err().is_limit());
}

#[test]
fn threads_that_would_not_fit_the_memory_limit_change_no_answer() {
    let (grid, sources) = (fewest::grid::Grid::new(300, 300).unwrap(), [(0, 0), (5, 5), (9, 9), (7, 200), (1, 1)]);
    let answers = |threads| {
        let mut search =
            grid.search(Default::default()).unwrap().with_limits(Limits::new().threads(threads).max_memory(1_000_000));
        let mut corners = Vec::new();
        let keep = |field: fewest::grid::Field| {
            corners.push(field.get((0, 0)));
            Ok::<_, Error>(())
        };
        search.table(&sources, keep).unwrap();
        (corners, search.layers_each(&sources).unwrap())
    };
    assert_eq!(answers(4), answers(1));
}

/// A net whose costs are multiplied, into another kind of number.
struct Scaled<W>(Net, fn(Cost) -> W);

impl<W: Sync> Space<W> for Scaled<W> {
    type State = usize;

    fn moves(&self, state: &usize, mut visit: impl FnMut(usize, W)) {
        self.0.moves(state, |next, cost| visit(next, self.1(cost)));
    }
}

#[test]
fn wider_and_real_costs_give_the_same_paths() {
    fn check<W: fewest::Weight>(scale: fn(Cost) -> W) {
        for seed in 0..400 {
            let mut random = Pcg64Mcg::seed_from_u64(seed);
            let net = Net::random(&mut random, 8, Costs::Any, Backward::Unknown, false);
            let (cost, paths) = net.naive_paths(&[0], &[7], 1000);
            let mut search = Search::new(Scaled(net, scale));
            assert_eq!(search.cost(&[0], &[7]).unwrap(), cost.map(scale), "seed {seed}");
            assert_eq!(search.paths(&[0], &[7]).unwrap().map(|path| path.places).collect::<BTreeSet<_>>(), paths);
        }
    }
    check(|cost| u64::from(cost) << 40);
    check(|cost| f64::from(cost) / 8.0);
}

#[test]
fn a_real_cost_that_is_negative_or_no_number_is_an_error() {
    for scale in [|_| -1.0, |_| f64::NAN] as [fn(Cost) -> f64; 2] {
        let net = Net::random(&mut Pcg64Mcg::seed_from_u64(0), 1, Costs::Any, Backward::Unknown, false);
        assert!(matches!(Search::new(Scaled(net, scale)).distances(&[0]), Err(Error::Invalid(_))));
    }
}
