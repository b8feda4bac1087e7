//! Clusters of threads on loopback, against the search on one machine.

use std::net::TcpListener;
use std::time::Duration;

use fewest::prelude::*;
use fewest::puzzle::Pancake;
use fewest::{Backward, Cost, Costs, Limits, Search, Space};
use fewest_cluster::{Answer, Cluster, Error};
use rand::{Rng, SeedableRng};

fn free_hosts(count: usize) -> Vec<String> {
    let listeners: Vec<_> = (0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    listeners.iter().map(|listener| listener.local_addr().unwrap().to_string()).collect()
}

fn together(count: usize, run: impl Fn(usize, Cluster) -> Result<Answer, Error> + Sync) -> Vec<Result<Answer, Error>> {
    let (hosts, run) = (&free_hosts(count), &run);
    std::thread::scope(|scope| {
        let start = |index| scope.spawn(move || run(index, Cluster::new(hosts, index).unwrap()));
        (0..count).map(start).collect::<Vec<_>>().into_iter().map(|process| process.join().unwrap()).collect()
    })
}

#[derive(Clone)]
struct Lists(Vec<Vec<usize>>, Backward);

impl Space for Lists {
    type State = usize;

    fn moves(&self, &state: &usize, mut visit: impl FnMut(usize, Cost)) {
        self.0[state].iter().for_each(|&next| visit(next, 1));
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn backward(&self) -> Backward {
        self.1
    }
}

#[test]
fn every_process_gets_the_layers_of_one_machine() {
    for seed in 0..24 {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let (states, backward) =
            (random.random_range(1..400), [Backward::Unknown, Backward::Symmetric][seed as usize % 2]);
        let mut space = Lists(vec![Vec::new(); states], backward);
        for _ in 0..states * 3 / 2 {
            let (from, to) = (random.random_range(0..states), random.random_range(0..states));
            space.0[from].push(to);
            space.0[to].extend((backward == Backward::Symmetric).then_some(from));
        }
        let sources: Vec<_> = (0..random.random_range(1..4)).map(|_| random.random_range(0..states)).collect();
        let limits = Limits::new().within(if seed % 5 == 0 { 3 } else { Cost::MAX });
        let expected = Search::new(space.clone()).with_limits(limits.clone()).layers(&sources).unwrap();
        let threads = |index| 1 + seed as usize % 4 / 2 + index;
        let run =
            |index, cluster: Cluster| cluster.layers(space.clone(), &sources, &limits.clone().threads(threads(index)));
        let answers: Vec<Answer> = together(1 + seed as usize % 3, run).into_iter().map(Result::unwrap).collect();
        assert!(answers.iter().all(|answer| answer.layers == expected), "seed {seed}: {answers:?}");
        assert_eq!(answers.iter().map(|answer| answer.held).sum::<u64>(), expected.reached());
    }
}

fn pancakes(cluster: &Cluster, size: usize, limits: &Limits) -> Result<Answer, Error> {
    let puzzle = Pancake::new(size)?;
    let sorted = puzzle.solved();
    cluster.layers(puzzle, &[sorted], limits)
}

#[test]
fn a_limit_in_one_process_stops_them_all() {
    let memory = |index| Limits::new().max_memory([u64::MAX, 100_000][index]);
    let results = together(2, |index, cluster| pancakes(&cluster, 9, &memory(index)));
    assert!(matches!(results[0], Err(Error::Peer { process: 1, is_limit: true, .. })), "{results:?}");
    assert!(matches!(results[1], Err(Error::Search(fewest::Error::Memory { .. }))), "{results:?}");
}

#[test]
fn processes_with_different_searches_refuse_each_other() {
    for result in together(2, |index, cluster| pancakes(&cluster, 5 + index, &Limits::new())) {
        assert!(result.unwrap_err().to_string().contains("another search"));
    }
}

#[test]
fn a_process_that_never_starts_is_named() {
    for index in 0..2 {
        let cluster = Cluster::new(free_hosts(2), index).unwrap().patience(Duration::from_millis(50));
        let error = pancakes(&cluster, 4, &Limits::new()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("process {} at 127.0.0.1", 1 - index)), "{error}");
    }
}

#[test]
fn a_space_that_panics_stops_every_worker() {
    const NO_SUCH_STATE: usize = 9000;
    let space = Lists((1..=NO_SUCH_STATE).map(|next| vec![next]).collect(), Backward::Unknown);
    for result in together(2, |_, cluster| cluster.layers(space.clone(), &[0], &Limits::new().threads(2))) {
        assert!(result.unwrap_err().to_string().contains("panicked"));
    }
}
