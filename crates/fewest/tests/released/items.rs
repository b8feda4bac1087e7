//! Every documented item of `fewest` 0.1.0, used as a program could use it, so that a break does not compile.
//! It was generated from that release's rustdoc JSON. Do not edit it to follow the source.
#![allow(dead_code, unused_imports, clippy::all, reason = "it is generated, and need only compile")]

use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::panic::RefUnwindSafe;
use std::panic::UnwindSafe;

use fewest::BigUint as _;
use fewest::prelude::PathFinder as _;
use fewest::prelude::Searcher as _;

fn all_paths_cost<P>(it: &fewest::AllPaths<P>) -> fewest::Cost {
    <fewest::AllPaths<P>>::cost(it)
}
fn all_paths_places<P>(it: &fewest::AllPaths<P>) -> impl ExactSizeIterator<Item = &P> {
    <fewest::AllPaths<P>>::places(it)
}
fn all_paths_moves<P>(it: &fewest::AllPaths<P>) -> impl Iterator<Item = (&P, &P)> {
    <fewest::AllPaths<P>>::moves(it)
}
fn all_paths_count<P>(it: &fewest::AllPaths<P>, limits: &fewest::Limits) -> fewest::Result<fewest::Count> {
    <fewest::AllPaths<P>>::count(it, limits)
}
fn all_paths_is_send<P>(it: fewest::AllPaths<P>) -> impl Send
where
    P: Send,
{
    it
}
fn all_paths_is_sync<P>(it: fewest::AllPaths<P>) -> impl Sync
where
    P: Sync,
{
    it
}
fn all_paths_is_unpin<P>(it: fewest::AllPaths<P>) -> impl Unpin
where
    P: Unpin,
{
    it
}
fn all_paths_is_unwind_safe<P>(it: fewest::AllPaths<P>) -> impl UnwindSafe
where
    P: UnwindSafe,
{
    it
}
fn all_paths_is_ref_unwind_safe<P>(it: fewest::AllPaths<P>) -> impl RefUnwindSafe
where
    P: RefUnwindSafe,
{
    it
}
fn all_paths_is_clone<P: Clone>(
    it: fewest::AllPaths<P>,
) -> impl Clone + IntoIterator<Item = fewest::Path<P>, IntoIter = fewest::Paths<P>> {
    it
}
fn all_paths_is_debug<P: Debug>(it: fewest::AllPaths<P>) -> impl Debug {
    it
}

fn paths_is_send<P>(it: fewest::Paths<P>) -> impl Send
where
    P: Send,
{
    it
}
fn paths_is_sync<P>(it: fewest::Paths<P>) -> impl Sync
where
    P: Sync,
{
    it
}
fn paths_is_unpin<P>(it: fewest::Paths<P>) -> impl Unpin
where
    P: Unpin,
{
    it
}
fn paths_is_unwind_safe<P>(it: fewest::Paths<P>) -> impl UnwindSafe
where
    P: UnwindSafe,
{
    it
}
fn paths_is_ref_unwind_safe<P>(it: fewest::Paths<P>) -> impl RefUnwindSafe
where
    P: RefUnwindSafe,
{
    it
}
fn paths_is_clone<P: Clone>(it: fewest::Paths<P>) -> impl Clone + Iterator<Item = fewest::Path<P>> {
    it
}
fn paths_is_debug<P: Debug>(it: fewest::Paths<P>) -> impl Debug {
    it
}
fn paths_is_default<P>(it: fewest::Paths<P>) -> impl Default {
    it
}

fn at_variants(it: fewest::At) {
    match it {
        fewest::At::Cost(part_0) => {
            let _: fewest::Cost = part_0;
            let _ = fewest::At::Cost(part_0);
        }
        fewest::At::Farthest => {}
        _ => {}
    }
}
fn at_is(
    it: fewest::At,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn count_fields(it: fewest::Count) {
    let _: Option<fewest::Cost> = it.cost;
    let _: num_bigint::BigUint = it.count;
    let _: usize = it.on_paths;
}
fn count_is(
    it: fewest::Count,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq {
    it
}

fn layer_fields<P>(it: fewest::Layer<P>) {
    let _: fewest::Cost = it.cost;
    let _: Vec<P> = it.places;
}
fn layer_is_send<P>(it: fewest::Layer<P>) -> impl Send
where
    P: Send,
{
    it
}
fn layer_is_sync<P>(it: fewest::Layer<P>) -> impl Sync
where
    P: Sync,
{
    it
}
fn layer_is_unpin<P>(it: fewest::Layer<P>) -> impl Unpin
where
    P: Unpin,
{
    it
}
fn layer_is_unwind_safe<P>(it: fewest::Layer<P>) -> impl UnwindSafe
where
    P: UnwindSafe,
{
    it
}
fn layer_is_ref_unwind_safe<P>(it: fewest::Layer<P>) -> impl RefUnwindSafe
where
    P: RefUnwindSafe,
{
    it
}
fn layer_is_clone<P: Clone>(it: fewest::Layer<P>) -> impl Clone {
    it
}
fn layer_is_debug<P: Debug>(it: fewest::Layer<P>) -> impl Debug {
    it
}
fn layer_is_partial_eq<P: PartialEq>(it: fewest::Layer<P>) -> impl PartialEq {
    it
}
fn layer_is_eq<P: Eq>(it: fewest::Layer<P>) -> impl Eq {
    it
}

const _: fn(&fewest::Layers) -> &[u64] = fewest::Layers::sizes;
const _: fn(&fewest::Layers) -> u64 = fewest::Layers::sources;
const _: fn(&fewest::Layers) -> u64 = fewest::Layers::reached;
const _: fn(&fewest::Layers) -> fewest::Cost = fewest::Layers::farthest;
const _: fn(&fewest::Layers) -> Option<f64> = fewest::Layers::mean;
const _: fn(&mut fewest::Layers, &fewest::Layers) = fewest::Layers::merge;
fn layers_is(
    it: fewest::Layers,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq {
    it
}

const _: usize = fewest::MAX_LAYERS;

fn path_fields<P>(it: fewest::Path<P>) {
    let _: fewest::Cost = it.cost;
    let _: Vec<P> = it.places;
    let _: Vec<fewest::Action> = it.actions;
}
fn path_moves<P>(it: &fewest::Path<P>) -> usize {
    <fewest::Path<P>>::moves(it)
}
fn path_is_send<P>(it: fewest::Path<P>) -> impl Send
where
    P: Send,
{
    it
}
fn path_is_sync<P>(it: fewest::Path<P>) -> impl Sync
where
    P: Sync,
{
    it
}
fn path_is_unpin<P>(it: fewest::Path<P>) -> impl Unpin
where
    P: Unpin,
{
    it
}
fn path_is_unwind_safe<P>(it: fewest::Path<P>) -> impl UnwindSafe
where
    P: UnwindSafe,
{
    it
}
fn path_is_ref_unwind_safe<P>(it: fewest::Path<P>) -> impl RefUnwindSafe
where
    P: RefUnwindSafe,
{
    it
}
fn path_is_clone<P: Clone>(it: fewest::Path<P>) -> impl Clone {
    it
}
fn path_is_debug<P: Debug>(it: fewest::Path<P>) -> impl Debug {
    it
}
fn path_is_partial_eq<P: PartialEq>(it: fewest::Path<P>) -> impl PartialEq {
    it
}
fn path_is_eq<P: Eq>(it: fewest::Path<P>) -> impl Eq {
    it
}

const _: i32 = fewest::UNREACHED;

fn query_also_from<T: Clone + Eq + Hash + Send + Sync>(
    start: T,
    sources: impl IntoIterator<Item = T>,
) -> fewest::Query<T, impl Sized> {
    fewest::search(start, |_| None).also_from(sources)
}
fn query_symmetric<T: Clone + Eq + Hash + Send + Sync>(start: T) -> fewest::Query<T, impl Sized> {
    fewest::search(start, |_| None).symmetric()
}
fn query_heap_bytes<T: Clone + Eq + Hash + Send + Sync>(
    start: T,
    bytes: fn(&T) -> usize,
) -> fewest::Query<T, impl Sized> {
    fewest::search(start, |_| None).heap_bytes(bytes)
}
fn query_with_limits<T: Clone + Eq + Hash + Send + Sync>(
    start: T,
    limits: fewest::Limits,
) -> fewest::Query<T, impl Sized> {
    fewest::search(start, |_| None).with_limits(limits)
}
fn query_path<T: Clone + Eq + Hash + Send + Sync>(start: T, goal: T) -> fewest::Result<Option<fewest::Path<T>>> {
    fewest::search(start, |_| None).path(goal)
}
fn query_path_where<T: Clone + Eq + Hash + Send + Sync>(
    start: T,
    is_goal: impl Fn(&T) -> bool,
) -> fewest::Result<Option<fewest::Path<T>>> {
    fewest::search(start, |_| None).path_where(is_goal)
}
fn query_cost<T: Clone + Eq + Hash + Send + Sync>(start: T, goal: T) -> fewest::Result<Option<fewest::Cost>> {
    fewest::search(start, |_| None).cost(goal)
}
fn query_count<T: Clone + Eq + Hash + Send + Sync>(start: T, goal: T) -> fewest::Result<fewest::Count> {
    fewest::search(start, |_| None).count(goal)
}
fn query_paths<T: Clone + Eq + Hash + Send + Sync>(start: T, goal: T) -> fewest::Result<fewest::Paths<T>> {
    fewest::search(start, |_| None).paths(goal)
}
fn query_distances<T: Clone + Eq + Hash + Send + Sync>(start: T) -> fewest::Result<Vec<(T, fewest::Cost)>> {
    fewest::search(start, |_| None).distances()
}
fn query_layers<T: Clone + Eq + Hash + Send + Sync>(start: T) -> fewest::Result<fewest::Layers> {
    fewest::search(start, |_| None).layers()
}
fn query_at<T: Clone + Eq + Hash + Send + Sync>(start: T, at: fewest::At) -> fewest::Result<fewest::Layer<T>> {
    fewest::search(start, |_| None).at(at)
}
fn query_is_send<T, M>(it: fewest::Query<T, M>) -> impl Send
where
    M: Send,
    T: Send,
{
    it
}
fn query_is_sync<T, M>(it: fewest::Query<T, M>) -> impl Sync
where
    M: Sync,
    T: Sync,
{
    it
}
fn query_is_unpin<T, M>(it: fewest::Query<T, M>) -> impl Unpin
where
    M: Unpin,
    T: Unpin,
{
    it
}

fn search<T, I>(start: T, moves: impl Fn(&T) -> I + Send + Sync) -> fewest::Query<T, impl Send + Sync>
where
    T: Clone + Eq + Hash + Send + Sync,
    I: IntoIterator<Item = T>,
{
    fewest::search::<T, I>(start, moves)
}

fn search_with_costs<T, I>(start: T, moves: impl Fn(&T) -> I + Send + Sync) -> fewest::Query<T, impl Send + Sync>
where
    T: Clone + Eq + Hash + Send + Sync,
    I: IntoIterator<Item = (T, fewest::Cost)>,
{
    fewest::search_with_costs::<T, I>(start, moves)
}

fn error_variants(it: fewest::Error) {
    match it {
        fewest::Error::Invalid(part_0) => {
            let _: String = part_0;
            let _ = fewest::Error::Invalid(part_0);
        }
        fewest::Error::Memory { limit, states, cost, .. } => {
            let _: u64 = limit;
            let _: u64 = states;
            let _: fewest::Cost = cost;
        }
        fewest::Error::TooLarge { what, limit, .. } => {
            let _: &'static str = what;
            let _: u64 = limit;
        }
        fewest::Error::Cancelled => {}
        _ => {}
    }
}
const _: fn(&fewest::Error) -> bool = fewest::Error::is_limit;
fn error_is(
    it: fewest::Error,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display
{
    it
}

fn result_alias<T, E>(it: fewest::Result<T, E>) -> std::result::Result<T, E> {
    it
}
fn result_default<T>(it: fewest::Result<T>) -> fewest::Result<T, fewest::Error> {
    it
}

fn search_new<S: fewest::Space>(space: S) -> fewest::Search<S> {
    <fewest::Search<S>>::new(space)
}
fn search_space<S: fewest::Space>(it: &fewest::Search<S>) -> &S {
    <fewest::Search<S>>::space(it)
}
fn search_path_where<S: fewest::Space>(
    it: &mut fewest::Search<S>,
    from: &[S::State],
    is_goal: impl Fn(&S::State) -> bool,
) -> fewest::Result<Option<fewest::Path<S::State>>> {
    <fewest::Search<S>>::path_where(it, from, is_goal)
}
fn search_all_where<S: fewest::Space>(
    it: &mut fewest::Search<S>,
    from: &[S::State],
    is_goal: impl Fn(&S::State) -> bool,
) -> fewest::Result<Option<fewest::AllPaths<S::State>>> {
    <fewest::Search<S>>::all_where(it, from, is_goal)
}
fn search_is_send<S: fewest::Space>(it: fewest::Search<S>) -> impl Send + Sync {
    it
}
fn search_is_unpin<S: fewest::Space>(it: fewest::Search<S>) -> impl Unpin
where
    S::State: Unpin,
{
    it
}
fn search_is_searcher<S: fewest::Space>(
    it: fewest::Search<S>,
) -> impl fewest::Searcher<Place = S::State, Distances = Vec<(S::State, u32)>> + fewest::PathFinder {
    it
}

const _: fn() -> fewest::Cancel = fewest::Cancel::new;
const _: fn(&fewest::Cancel) = fewest::Cancel::cancel;
const _: fn(&fewest::Cancel) -> bool = fewest::Cancel::is_cancelled;
fn cancel_is(it: fewest::Cancel) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default {
    it
}

const _: fn() -> fewest::Limits = fewest::Limits::new;
const _: fn(fewest::Limits, fewest::Cost) -> fewest::Limits = fewest::Limits::within;
const _: fn(fewest::Limits, u64) -> fewest::Limits = fewest::Limits::max_memory;
const _: fn(fewest::Limits, usize) -> fewest::Limits = fewest::Limits::threads;
const _: fn(fewest::Limits, fewest::Cancel) -> fewest::Limits = fewest::Limits::cancel_with;
fn limits_on_progress(
    it: fewest::Limits,
    watcher: impl Fn(fewest::Progress) + Send + Sync + 'static,
) -> fewest::Limits {
    fewest::Limits::on_progress(it, watcher)
}
const _: fn(&fewest::Limits) -> fewest::Cost = fewest::Limits::max_cost;
const _: fn(&fewest::Limits) -> usize = fewest::Limits::thread_count;
const _: fn(&fewest::Limits, usize) -> fewest::Result<()> = fewest::Limits::afford;
fn limits_is(it: fewest::Limits) -> impl Send + Sync + Unpin + Clone + Default + Debug {
    it
}

fn progress_fields(it: fewest::Progress) {
    let _: u64 = it.states;
    let _: fewest::Cost = it.cost;
    let _: Option<(u64, u64)> = it.searches;
}
fn progress_is(
    it: fewest::Progress,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq {
    it
}

fn path_finder_is<This: fewest::PathFinder>(it: This) -> impl fewest::Searcher {
    it
}
fn path_finder_path<This: fewest::PathFinder>(
    it: &mut This,
    from: &[This::Place],
    to: &[This::Place],
) -> fewest::Result<Option<fewest::Path<This::Place>>> {
    <This as fewest::PathFinder>::path(it, from, to)
}
fn path_finder_all<This: fewest::PathFinder>(
    it: &mut This,
    from: &[This::Place],
    to: &[This::Place],
) -> fewest::Result<Option<fewest::AllPaths<This::Place>>> {
    <This as fewest::PathFinder>::all(it, from, to)
}
fn path_finder_count<This: fewest::PathFinder>(
    it: &mut This,
    from: &[This::Place],
    to: &[This::Place],
) -> fewest::Result<fewest::Count> {
    <This as fewest::PathFinder>::count(it, from, to)
}
fn path_finder_paths<This: fewest::PathFinder>(
    it: &mut This,
    from: &[This::Place],
    to: &[This::Place],
) -> fewest::Result<fewest::Paths<This::Place>> {
    <This as fewest::PathFinder>::paths(it, from, to)
}

fn searcher_is<This: fewest::Searcher>(it: This) -> impl Sized + Send {
    it
}
fn searcher_place_is<This: fewest::Searcher>(it: This::Place) -> impl Clone + Send + Sync {
    it
}
fn searcher_distances_is<This: fewest::Searcher>(it: This::Distances) -> impl Send {
    it
}
fn searcher_limits<This: fewest::Searcher>(it: &This) -> &fewest::Limits {
    <This as fewest::Searcher>::limits(it)
}
fn searcher_set_limits<This: fewest::Searcher>(it: &mut This, limits: fewest::Limits) {
    <This as fewest::Searcher>::set_limits(it, limits)
}
fn searcher_with_limits<This: fewest::Searcher>(it: This, limits: fewest::Limits) -> This {
    <This as fewest::Searcher>::with_limits(it, limits)
}
fn searcher_fork<This: fewest::Searcher>(it: &This) -> This {
    <This as fewest::Searcher>::fork(it)
}
fn searcher_kernel<This: fewest::Searcher>(it: &This) -> &'static str {
    <This as fewest::Searcher>::kernel(it)
}
fn searcher_cost<This: fewest::Searcher>(
    it: &mut This,
    from: &[This::Place],
    to: &[This::Place],
) -> fewest::Result<Option<fewest::Cost>> {
    <This as fewest::Searcher>::cost(it, from, to)
}
fn searcher_distances<This: fewest::Searcher>(it: &mut This, from: &[This::Place]) -> fewest::Result<This::Distances> {
    <This as fewest::Searcher>::distances(it, from)
}
fn searcher_layers<This: fewest::Searcher>(it: &mut This, from: &[This::Place]) -> fewest::Result<fewest::Layers> {
    <This as fewest::Searcher>::layers(it, from)
}
fn searcher_at<This: fewest::Searcher>(
    it: &mut This,
    from: &[This::Place],
    at: fewest::At,
) -> fewest::Result<fewest::Layer<This::Place>> {
    <This as fewest::Searcher>::at(it, from, at)
}
fn searcher_pairs<This: fewest::Searcher>(
    it: &mut This,
    pairs: &[(This::Place, This::Place)],
) -> fewest::Result<Vec<Option<fewest::Cost>>> {
    <This as fewest::Searcher>::pairs(it, pairs)
}
fn searcher_layers_each<This: fewest::Searcher>(
    it: &mut This,
    sources: &[This::Place],
) -> fewest::Result<fewest::Layers> {
    <This as fewest::Searcher>::layers_each(it, sources)
}
fn searcher_table<This: fewest::Searcher, E: From<fewest::Error> + Send>(
    it: &mut This,
    sources: &[This::Place],
    sink: impl FnMut(This::Distances) -> fewest::Result<(), E> + Send,
) -> fewest::Result<(), E> {
    <This as fewest::Searcher>::table::<E>(it, sources, sink)
}

fn action_alias(it: fewest::Action) -> std::borrow::Cow<'static, str> {
    it
}

fn backward_variants(it: fewest::Backward) {
    match it {
        fewest::Backward::Unknown => {}
        fewest::Backward::Listed => {}
        fewest::Backward::Symmetric => {}
        _ => {}
    }
}
const _: () = assert!(fewest::Backward::Unknown as u8 == 0);
const _: () = assert!(fewest::Backward::Listed as u8 == 1);
const _: () = assert!(fewest::Backward::Symmetric as u8 == 2);
fn backward_is(
    it: fewest::Backward,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn cost_alias(it: fewest::Cost) -> u32 {
    it
}

fn costs_variants(it: fewest::Costs) {
    match it {
        fewest::Costs::Unit => {}
        fewest::Costs::ZeroOrOne => {}
        fewest::Costs::Any => {}
        _ => {}
    }
}
const _: () = assert!(fewest::Costs::Unit as u8 == 0);
const _: () = assert!(fewest::Costs::ZeroOrOne as u8 == 1);
const _: () = assert!(fewest::Costs::Any as u8 == 2);
fn costs_is(
    it: fewest::Costs,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

const _: fewest::Cost = fewest::MAX_COST;

fn numbering_is<This: fewest::Numbering<State>, State>(it: This) -> impl Sync {
    it
}
fn numbering_count<This: fewest::Numbering<State>, State>(it: &This) -> u64 {
    <This as fewest::Numbering<State>>::count(it)
}
fn numbering_number<This: fewest::Numbering<State>, State>(it: &This, state: &State) -> u64 {
    <This as fewest::Numbering<State>>::number(it, state)
}
fn numbering_state<This: fewest::Numbering<State>, State>(it: &This, number: u64) -> State {
    <This as fewest::Numbering<State>>::state(it, number)
}
fn numbering_any_move<This: fewest::Numbering<State>, State>(
    it: &This,
    space: &impl fewest::Space<State = State>,
    number: u64,
    visit: impl FnMut(u64) -> bool,
) -> bool {
    <This as fewest::Numbering<State>>::any_move(it, space, number, visit)
}
fn numbering_is_again<State>(it: std::convert::Infallible) -> impl fewest::Numbering<State> {
    it
}
struct LeastNumbering;
impl<State> fewest::Numbering<State> for LeastNumbering {
    fn count(&self) -> u64 {
        unreachable!()
    }
    fn number(&self, _: &State) -> u64 {
        unreachable!()
    }
    fn state(&self, _: u64) -> State {
        unreachable!()
    }
}
struct MostNumbering;
impl<State> fewest::Numbering<State> for MostNumbering {
    fn count(&self) -> u64 {
        unreachable!()
    }
    fn number(&self, _: &State) -> u64 {
        unreachable!()
    }
    fn state(&self, _: u64) -> State {
        unreachable!()
    }
    fn any_move(&self, _: &impl fewest::Space<State = State>, _: u64, _: impl FnMut(u64) -> bool) -> bool {
        unreachable!()
    }
}

fn space_is<This: fewest::Space>(it: This) -> impl Send + Sync {
    it
}
fn space_state_is<This: fewest::Space>(it: This::State) -> impl Clone + Eq + Hash + Send + Sync {
    it
}
fn space_moves<This: fewest::Space>(it: &This, state: &This::State, visit: impl FnMut(This::State, fewest::Cost)) {
    <This as fewest::Space>::moves(it, state, visit)
}
fn space_costs<This: fewest::Space>(it: &This) -> fewest::Costs {
    <This as fewest::Space>::costs(it)
}
fn space_backward<This: fewest::Space>(it: &This) -> fewest::Backward {
    <This as fewest::Space>::backward(it)
}
fn space_moves_back<This: fewest::Space>(it: &This, state: &This::State, visit: impl FnMut(This::State, fewest::Cost)) {
    <This as fewest::Space>::moves_back(it, state, visit)
}
fn space_numbering<This: fewest::Space>(it: &This) -> Option<&impl fewest::Numbering<This::State>> {
    <This as fewest::Space>::numbering(it)
}
fn space_place<This: fewest::Space>(it: &This, state: &This::State) -> Option<This::State> {
    <This as fewest::Space>::place(it, state)
}
fn space_spent<This: fewest::Space>(it: &This, state: &This::State) -> Option<(This::State, u32)> {
    <This as fewest::Space>::spent(it, state)
}
fn space_may_reach<This: fewest::Space>(it: &This, source: &This::State, goal: &This::State) -> bool {
    <This as fewest::Space>::may_reach(it, source, goal)
}
fn space_action<This: fewest::Space>(it: &This, from: &This::State, to: &This::State) -> Option<fewest::Action> {
    <This as fewest::Space>::action(it, from, to)
}
fn space_heap_bytes<This: fewest::Space>(it: &This, state: &This::State) -> usize {
    <This as fewest::Space>::heap_bytes(it, state)
}
struct LeastSpace;
impl fewest::Space for LeastSpace {
    type State = u8;
    fn moves(&self, _: &Self::State, _: impl FnMut(Self::State, fewest::Cost)) {
        unreachable!()
    }
}
struct MostSpace;
impl fewest::Space for MostSpace {
    type State = u8;
    fn moves(&self, _: &Self::State, _: impl FnMut(Self::State, fewest::Cost)) {
        unreachable!()
    }
    fn costs(&self) -> fewest::Costs {
        unreachable!()
    }
    fn backward(&self) -> fewest::Backward {
        unreachable!()
    }
    fn moves_back(&self, _: &Self::State, _: impl FnMut(Self::State, fewest::Cost)) {
        unreachable!()
    }
    fn numbering(&self) -> Option<&impl fewest::Numbering<Self::State>> {
        None::<&LeastNumbering>
    }
    fn place(&self, _: &Self::State) -> Option<Self::State> {
        unreachable!()
    }
    fn spent(&self, _: &Self::State) -> Option<(Self::State, u32)> {
        unreachable!()
    }
    fn may_reach(&self, _: &Self::State, _: &Self::State) -> bool {
        unreachable!()
    }
    fn action(&self, _: &Self::State, _: &Self::State) -> Option<fewest::Action> {
        unreachable!()
    }
    fn heap_bytes(&self, _: &Self::State) -> usize {
        unreachable!()
    }
}

const _: i64 = fewest::classic::ROOM;

fn classic_no_left_turns(maze: &[impl AsRef<str>], limits: &fewest::Limits) -> fewest::Result<Option<fewest::Cost>> {
    fewest::classic::no_left_turns(maze, limits)
}

const _: fn(&[Vec<i64>], &fewest::Limits) -> fewest::Result<Option<fewest::Cost>> = fewest::classic::rotting_oranges;

const _: fn(&[Vec<i64>], &fewest::Limits) -> fewest::Result<Vec<Vec<Option<fewest::Cost>>>> =
    fewest::classic::zero_one_matrix;

const _: fn(&[Vec<i64>], &fewest::Limits) -> fewest::Result<Vec<Vec<i64>>> = fewest::classic::walls_and_gates;

const _: fn(&[Vec<i64>], &fewest::Limits) -> fewest::Result<Option<fewest::Cost>> = fewest::classic::binary_matrix;

const _: fn(&[Vec<i64>], u64, &fewest::Limits) -> fewest::Result<Option<fewest::Cost>> =
    fewest::classic::obstacle_elimination;

const _: fn(&[Vec<i64>], &fewest::Limits) -> fewest::Result<Option<fewest::Cost>> = fewest::classic::obstacle_removal;

const _: fn(usize, &[(usize, usize)], usize, &fewest::Limits) -> fewest::Result<Vec<Option<fewest::Cost>>> =
    fewest::classic::unweighted_graph;

const _: fn(&[u64], u64, u64, &fewest::Limits) -> fewest::Result<Option<fewest::Cost>> = fewest::classic::multiply_mod;

fn classic_open_the_lock(
    deadends: &[impl AsRef<str>],
    target: &str,
    limits: &fewest::Limits,
) -> fewest::Result<Option<fewest::Cost>> {
    fewest::classic::open_the_lock(deadends, target, limits)
}

fn classic_word_ladder(
    begin: &str,
    end: &str,
    list: &[impl AsRef<str>],
    limits: &fewest::Limits,
) -> fewest::Result<fewest::Cost> {
    fewest::classic::word_ladder(begin, end, list, limits)
}

fn classic_word_ladder_ii(
    begin: &str,
    end: &str,
    list: &[impl AsRef<str>],
    limits: &fewest::Limits,
) -> fewest::Result<Vec<Vec<String>>> {
    fewest::classic::word_ladder_ii(begin, end, list, limits)
}

const _: fn(&[Vec<i64>], i64, i64, &fewest::Limits) -> fewest::Result<Option<fewest::Cost>> =
    fewest::classic::bus_routes;

const _: fn() -> fewest::graph::Builder = fewest::graph::Builder::new;
const _: fn(usize, u32) -> fewest::Result<fewest::graph::Builder> = fewest::graph::Builder::numbered;
const _: fn(&mut fewest::graph::Builder, &str) -> fewest::Result<fewest::graph::Vertex> =
    fewest::graph::Builder::vertex;
const _: fn(
    &mut fewest::graph::Builder,
    fewest::graph::Vertex,
    fewest::graph::Vertex,
    fewest::Cost,
) -> fewest::Result<()> = fewest::graph::Builder::edge;
fn graph_builder_names(it: &fewest::graph::Builder) -> impl ExactSizeIterator<Item = std::borrow::Cow<'_, str>> {
    fewest::graph::Builder::names(it)
}
fn graph_builder_edges(
    it: &fewest::graph::Builder,
) -> impl ExactSizeIterator<Item = (fewest::graph::Vertex, fewest::graph::Vertex, fewest::Cost)> + Clone {
    fewest::graph::Builder::edges(it)
}
const _: fn(fewest::graph::Builder, fewest::graph::Edges) -> fewest::graph::Graph = fewest::graph::Builder::build;
fn graph_builder_is(
    it: fewest::graph::Builder,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default {
    it
}

const _: fn(&fewest::graph::GraphSearch) -> &fewest::graph::Graph = fewest::graph::GraphSearch::graph;
const _: fn(&mut fewest::graph::GraphSearch, &[fewest::graph::Vertex], &mut [i32]) -> fewest::Result<()> =
    fewest::graph::GraphSearch::fill;
fn graph_graph_search_is(
    it: fewest::graph::GraphSearch,
) -> impl Send + Sync + Unpin + fewest::Searcher<Place = u32, Distances = Vec<i32>> + fewest::PathFinder {
    it
}

fn graph_vertex_alias(it: fewest::graph::Vertex) -> u32 {
    it
}

const _: usize = fewest::graph::MAX_VERTICES;

fn graph_edges_variants(it: fewest::graph::Edges) {
    match it {
        fewest::graph::Edges::Directed => {}
        fewest::graph::Edges::Undirected => {}
    }
}
const _: () = assert!(fewest::graph::Edges::Directed as u8 == 0);
const _: () = assert!(fewest::graph::Edges::Undirected as u8 == 1);
fn graph_edges_is(
    it: fewest::graph::Edges,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn graph_graph_from_edges(
    vertices: usize,
    ends: impl IntoIterator<Item = (fewest::graph::Vertex, fewest::graph::Vertex)>,
    edges: fewest::graph::Edges,
) -> fewest::Result<fewest::graph::Graph> {
    fewest::graph::Graph::from_edges(vertices, ends, edges)
}
const _: fn(&fewest::graph::Graph) -> fewest::graph::GraphSearch = fewest::graph::Graph::search;
const _: fn(&fewest::graph::Graph) -> std::ops::Range<fewest::graph::Vertex> = fewest::graph::Graph::vertices;
const _: fn(&fewest::graph::Graph) -> usize = fewest::graph::Graph::edge_count;
const _: fn(&fewest::graph::Graph) -> fewest::graph::Edges = fewest::graph::Graph::direction;
const _: fn(&fewest::graph::Graph, &str) -> Option<fewest::graph::Vertex> = fewest::graph::Graph::vertex;
const _: fn(&fewest::graph::Graph, fewest::graph::Vertex) -> std::borrow::Cow<'_, str> = fewest::graph::Graph::name;
const _: fn(&fewest::graph::Graph, fewest::graph::Vertex) -> &[fewest::graph::Vertex] =
    fewest::graph::Graph::neighbours;
fn graph_graph_edges_from(
    it: &fewest::graph::Graph,
    vertex: fewest::graph::Vertex,
) -> impl ExactSizeIterator<Item = (fewest::graph::Vertex, fewest::Cost)> {
    fewest::graph::Graph::edges_from(it, vertex)
}
fn graph_graph_is(it: fewest::graph::Graph) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {
    it
}

fn grid_heading_variants(it: fewest::grid::Heading) {
    match it {
        fewest::grid::Heading::North => {}
        fewest::grid::Heading::East => {}
        fewest::grid::Heading::South => {}
        fewest::grid::Heading::West => {}
    }
}
const _: () = assert!(fewest::grid::Heading::North as u8 == 0);
const _: () = assert!(fewest::grid::Heading::East as u8 == 1);
const _: () = assert!(fewest::grid::Heading::South as u8 == 2);
const _: () = assert!(fewest::grid::Heading::West as u8 == 3);
const _: [fewest::grid::Heading; 4] = fewest::grid::Heading::ALL;
const _: fn(fewest::grid::Heading) -> fewest::grid::Move = fewest::grid::Heading::step;
fn grid_heading_is(
    it: fewest::grid::Heading,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash {
    it
}

const _: fewest::grid::Move = fewest::grid::Move::LEFT;
const _: fewest::grid::Move = fewest::grid::Move::RIGHT;
fn grid_move_all() -> impl Iterator<Item = fewest::grid::Move> {
    fewest::grid::Move::all()
}
const _: fn(fewest::grid::Move) -> usize = fewest::grid::Move::index;
const _: fn(fewest::grid::Move) -> &'static str = fewest::grid::Move::name;
const _: fn(fewest::grid::Move) -> (isize, isize) = fewest::grid::Move::offset;
fn grid_move_is(
    it: fewest::grid::Move,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + PartialEq + Eq + Hash + Debug {
    it
}

const _: fn(&fewest::grid::Directions) -> Vec<usize> = fewest::grid::Directions::shape;
const _: fn(&fewest::grid::Directions, fewest::grid::Cell, fewest::grid::Heading) -> Option<fewest::grid::Move> =
    fewest::grid::Directions::get;
fn grid_directions_is_send(
    it: fewest::grid::Directions,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq {
    it
}
fn grid_directions_is_from(it: Vec<i8>) -> impl From<fewest::grid::Directions> {
    it
}

const _: fn(&fewest::grid::Field) -> Vec<usize> = fewest::grid::Field::shape;
const _: fn(&fewest::grid::Field, fewest::grid::Cell) -> Option<fewest::Cost> = fewest::grid::Field::get;
const _: fn(&fewest::grid::Field, fewest::grid::Cell, fewest::grid::Heading) -> Option<fewest::Cost> =
    fewest::grid::Field::facing;
const _: fn(&fewest::grid::Field) -> &[i32] = fewest::grid::Field::as_slice;
fn grid_field_is_send(
    it: fewest::grid::Field,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + AsRef<[i32]> {
    it
}
fn grid_field_is_from(it: Vec<i32>) -> impl From<fewest::grid::Field> {
    it
}

fn grid_cell_alias(it: fewest::grid::Cell) -> (usize, usize) {
    it
}

const _: fn(usize, usize) -> fewest::Result<fewest::grid::Grid> = fewest::grid::Grid::new;
const _: fn(usize, usize, Vec<bool>) -> fewest::Result<fewest::grid::Grid> = fewest::grid::Grid::from_walls;
fn grid_grid_from_rows(rows: &[impl AsRef<str>], wall: char) -> fewest::Result<fewest::grid::Grid> {
    fewest::grid::Grid::from_rows(rows, wall)
}
const _: fn(fewest::grid::Grid, Vec<fewest::Cost>) -> fewest::Result<fewest::grid::Grid> =
    fewest::grid::Grid::with_costs;
const _: fn(&fewest::grid::Grid) -> usize = fewest::grid::Grid::rows;
const _: fn(&fewest::grid::Grid) -> usize = fewest::grid::Grid::cols;
const _: fn(&fewest::grid::Grid) -> &[bool] = fewest::grid::Grid::walls;
const _: fn(&fewest::grid::Grid) -> Option<&[fewest::Cost]> = fewest::grid::Grid::costs;
const _: fn(&fewest::grid::Grid, fewest::grid::Cell) -> bool = fewest::grid::Grid::is_wall;
const _: fn(&fewest::grid::Grid, fewest::grid::Cell) -> bool = fewest::grid::Grid::is_floor;
fn grid_grid_floor(it: &fewest::grid::Grid) -> impl Iterator<Item = fewest::grid::Cell> {
    fewest::grid::Grid::floor(it)
}
const _: fn(&mut fewest::grid::Grid, fewest::grid::Cell, bool) -> fewest::Result<()> = fewest::grid::Grid::set_wall;
const _: fn(&mut fewest::grid::Grid, fewest::grid::Cell, fewest::Cost) -> fewest::Result<()> =
    fewest::grid::Grid::set_cost;
const _: fn(&fewest::grid::Grid, fewest::grid::Rules) -> fewest::Result<fewest::grid::GridSearch> =
    fewest::grid::Grid::search;
fn grid_grid_is(it: fewest::grid::Grid) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {
    it
}

const _: usize = fewest::grid::MAX_CELLS;

fn grid_minimize_variants(it: fewest::grid::Minimize) {
    match it {
        fewest::grid::Minimize::Turns => {}
        fewest::grid::Minimize::Walls => {}
        _ => {}
    }
}
const _: () = assert!(fewest::grid::Minimize::Turns as u8 == 0);
const _: () = assert!(fewest::grid::Minimize::Walls as u8 == 1);
fn grid_minimize_is(
    it: fewest::grid::Minimize,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn grid_moves_variants(it: fewest::grid::Moves) {
    match it {
        fewest::grid::Moves::Four => {}
        fewest::grid::Moves::Eight => {}
        fewest::grid::Moves::Knight => {}
        _ => {}
    }
}
const _: () = assert!(fewest::grid::Moves::Four as u8 == 0);
const _: () = assert!(fewest::grid::Moves::Eight as u8 == 1);
const _: () = assert!(fewest::grid::Moves::Knight as u8 == 2);
fn grid_moves_is(
    it: fewest::grid::Moves,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq {
    it
}

const _: fn() -> fewest::grid::Rules = fewest::grid::Rules::new;
const _: fn(fewest::grid::Rules, fewest::grid::Moves) -> fewest::grid::Rules = fewest::grid::Rules::moves;
const _: fn(fewest::grid::Rules, bool) -> fewest::grid::Rules = fewest::grid::Rules::corner_cutting;
const _: fn(fewest::grid::Rules, bool) -> fewest::grid::Rules = fewest::grid::Rules::wrap;
const _: fn(fewest::grid::Rules, fewest::grid::Turns) -> fewest::grid::Rules = fewest::grid::Rules::turns;
const _: fn(fewest::grid::Rules, fewest::Cost) -> fewest::grid::Rules = fewest::grid::Rules::turn_cost;
const _: fn(fewest::grid::Rules, bool) -> fewest::grid::Rules = fewest::grid::Rules::rotate;
const _: fn(fewest::grid::Rules, fewest::grid::Heading) -> fewest::grid::Rules = fewest::grid::Rules::facing;
const _: fn(fewest::grid::Rules, fewest::grid::Heading) -> fewest::grid::Rules = fewest::grid::Rules::arrive;
const _: fn(fewest::grid::Rules, u64) -> fewest::grid::Rules = fewest::grid::Rules::breaks;
const _: fn(fewest::grid::Rules, fewest::Cost, fewest::Cost) -> fewest::grid::Rules = fewest::grid::Rules::step_costs;
const _: fn(fewest::grid::Rules, fewest::grid::Minimize) -> fewest::grid::Rules = fewest::grid::Rules::minimize;
const _: fn(fewest::grid::Rules, f64) -> fewest::grid::Rules = fewest::grid::Rules::clearance;
const _: fn(fewest::grid::Rules, bool) -> fewest::grid::Rules = fewest::grid::Rules::by_heading;
const _: fn(fewest::grid::Rules, bool) -> fewest::grid::Rules = fewest::grid::Rules::reverse;
const _: fn(&fewest::grid::Rules) -> bool = fewest::grid::Rules::has_headings;
fn grid_rules_is(
    it: fewest::grid::Rules,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq {
    it
}

const _: fewest::grid::Turns = fewest::grid::Turns::NONE;
const _: fewest::grid::Turns = fewest::grid::Turns::RIGHT;
const _: fewest::grid::Turns = fewest::grid::Turns::BACK;
const _: fewest::grid::Turns = fewest::grid::Turns::LEFT;
fn grid_turns_is(
    it: fewest::grid::Turns,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ Copy
+ Debug
+ PartialEq
+ Eq
+ std::ops::BitOr<Output = fewest::grid::Turns> {
    it
}

const _: fn(&mut fewest::grid::GridSearch, &[fewest::grid::Cell]) -> fewest::Result<fewest::grid::Directions> =
    fewest::grid::GridSearch::directions;
const _: fn(&fewest::grid::GridSearch) -> &fewest::grid::Grid = fewest::grid::GridSearch::grid;
const _: fn(&fewest::grid::GridSearch) -> &fewest::grid::Grid = fewest::grid::GridSearch::searched_grid;
const _: fn(&fewest::grid::GridSearch) -> Vec<usize> = fewest::grid::GridSearch::field_shape;
const _: fn(&mut fewest::grid::GridSearch, fewest::grid::Rules) -> fewest::Result<()> =
    fewest::grid::GridSearch::set_rules;
const _: fn(&mut fewest::grid::GridSearch, fewest::grid::Cell, bool) -> fewest::Result<()> =
    fewest::grid::GridSearch::set_wall;
const _: fn(&mut fewest::grid::GridSearch, fewest::grid::Cell, fewest::Cost) -> fewest::Result<()> =
    fewest::grid::GridSearch::set_cost;
const _: fn(&fewest::grid::GridSearch, fewest::grid::Cell) -> fewest::Result<()> =
    fewest::grid::GridSearch::check_source;
const _: fn(&fewest::grid::GridSearch, fewest::grid::Cell) -> fewest::Result<()> = fewest::grid::GridSearch::check_goal;
const _: fn(
    &mut fewest::grid::GridSearch,
    &[(fewest::grid::Cell, fewest::Cost)],
) -> fewest::Result<fewest::grid::Field> = fewest::grid::GridSearch::distances_from;
const _: fn(&mut fewest::grid::GridSearch, &[(fewest::grid::Cell, fewest::Cost)], &mut [i32]) -> fewest::Result<()> =
    fewest::grid::GridSearch::fill;
fn grid_grid_search_is(
    it: fewest::grid::GridSearch,
) -> impl Send + Sync + Unpin + fewest::PathFinder + fewest::Searcher<Place = (usize, usize), Distances = fewest::grid::Field>
{
    it
}

fn puzzle_lock_new(wheels: usize, dead: &[impl AsRef<str>]) -> fewest::Result<fewest::puzzle::Lock> {
    fewest::puzzle::Lock::new(wheels, dead)
}
const _: fn(&fewest::puzzle::Lock) -> fewest::puzzle::Pieces = fewest::puzzle::Lock::zeros;
const _: fn(&fewest::puzzle::Lock, &fewest::puzzle::Pieces) -> bool = fewest::puzzle::Lock::is_dead;
fn puzzle_lock_is(
    it: fewest::puzzle::Lock,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ Debug
+ fewest::Space<State = fewest::puzzle::Pieces>
+ fewest::Numbering<fewest::puzzle::Pieces>
+ fewest::puzzle::Puzzle {
    it
}

const _: u64 = fewest::puzzle::Multiply::CLASSIC_MODULUS;
const _: fn(&[u64], u64) -> fewest::Result<fewest::puzzle::Multiply> = fewest::puzzle::Multiply::new;
fn puzzle_multiply_is(
    it: fewest::puzzle::Multiply,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ Debug
+ fewest::Space<State = u64>
+ fewest::Numbering<u64>
+ fewest::puzzle::Puzzle {
    it
}

const _: fn(usize) -> fewest::Result<fewest::puzzle::Pancake> = fewest::puzzle::Pancake::new;
const _: fn(&fewest::puzzle::Pancake) -> fewest::puzzle::Pieces = fewest::puzzle::Pancake::solved;
fn puzzle_pancake_is(
    it: fewest::puzzle::Pancake,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ Debug
+ fewest::Space<State = fewest::puzzle::Pieces>
+ fewest::puzzle::Puzzle {
    it
}

fn puzzle_permutation_new(
    solved: &[impl AsRef<str>],
    moves: impl IntoIterator<Item = (String, Vec<usize>)>,
) -> fewest::Result<fewest::puzzle::Permutation> {
    fewest::puzzle::Permutation::new(solved, moves)
}
const _: fn(fewest::puzzle::Permutation) -> fewest::puzzle::Permutation = fewest::puzzle::Permutation::with_inverses;
const _: fn(&fewest::puzzle::Permutation) -> fewest::puzzle::Pieces = fewest::puzzle::Permutation::solved;
fn puzzle_permutation_is(
    it: fewest::puzzle::Permutation,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ Debug
+ fewest::Space<State = fewest::puzzle::Pieces>
+ fewest::puzzle::Puzzle {
    it
}

fn puzzle_pieces_is_send(
    it: fewest::puzzle::Pieces,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ PartialEq
+ Eq
+ std::ops::Deref<Target = [u8]>
+ Hash
+ Display
+ Debug {
    it
}
#[cfg(feature = "serde")]
fn puzzle_pieces_is_send_serde(it: fewest::puzzle::Pieces) -> impl serde::Serialize + serde::de::DeserializeOwned {
    it
}
fn puzzle_pieces_is_numbering(it: fewest::puzzle::Lock) -> impl fewest::Numbering<fewest::puzzle::Pieces> {
    it
}

const _: fn(usize, usize) -> fewest::Result<fewest::puzzle::Slide> = fewest::puzzle::Slide::new;
const _: fn(&fewest::puzzle::Slide) -> fewest::puzzle::Pieces = fewest::puzzle::Slide::solved;
fn puzzle_slide_is(
    it: fewest::puzzle::Slide,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ Debug
+ fewest::Space<State = fewest::puzzle::Pieces>
+ fewest::puzzle::Puzzle {
    it
}

fn puzzle_words_new(words: impl IntoIterator<Item = impl AsRef<str>>) -> fewest::puzzle::Words {
    fewest::puzzle::Words::new(words)
}
fn puzzle_words_of_length(it: &fewest::puzzle::Words, length: usize) -> impl ExactSizeIterator<Item = &str> {
    fewest::puzzle::Words::of_length(it, length)
}
fn puzzle_words_iter(it: &fewest::puzzle::Words) -> impl Iterator<Item = &str> {
    fewest::puzzle::Words::iter(it)
}
const _: fn(&fewest::puzzle::Words, &str) -> bool = fewest::puzzle::Words::contains;
fn puzzle_words_is(
    it: fewest::puzzle::Words,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Debug
+ Default
+ fewest::Space<State = String>
+ fewest::puzzle::Puzzle {
    it
}

fn puzzle_puzzle_is<This: fewest::puzzle::Puzzle>(it: This) -> impl fewest::Space {
    it
}
fn puzzle_puzzle_parse<This: fewest::puzzle::Puzzle>(it: &This, text: &str) -> fewest::Result<This::State> {
    <This as fewest::puzzle::Puzzle>::parse(it, text)
}
fn puzzle_puzzle_name<This: fewest::puzzle::Puzzle>(it: &This, state: &This::State) -> String {
    <This as fewest::puzzle::Puzzle>::name(it, state)
}
impl fewest::puzzle::Puzzle for LeastSpace {
    fn parse(&self, _: &str) -> fewest::Result<Self::State> {
        unreachable!()
    }
    fn name(&self, _: &Self::State) -> String {
        unreachable!()
    }
}

const _: fn(&fewest::transit::RideSearch) -> &fewest::transit::Network = fewest::transit::RideSearch::network;
const _: fn(&fewest::transit::RideSearch) -> &[fewest::transit::Stop] = fewest::transit::RideSearch::served;
const _: fn(
    &mut fewest::transit::RideSearch,
    &[fewest::transit::Place],
    &[fewest::transit::Place],
) -> fewest::Result<Option<fewest::transit::Trip>> = fewest::transit::RideSearch::trip;
fn transit_ride_search_is(
    it: fewest::transit::RideSearch,
) -> impl Send + Sync + Unpin + fewest::Searcher<Place = Vec<u32>, Distances = Vec<i32>> {
    it
}

fn transit_stop_alias(it: fewest::transit::Stop) -> u32 {
    it
}

fn transit_place_alias(it: fewest::transit::Place) -> Vec<fewest::transit::Stop> {
    it
}

fn transit_call_fields(it: fewest::transit::Call) {
    let _: fewest::transit::Stop = it.stop;
    let _: bool = it.pickup;
    let _: bool = it.drop_off;
}
const _: fn(fewest::transit::Stop) -> fewest::transit::Call = fewest::transit::Call::at;
fn transit_call_is(
    it: fewest::transit::Call,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash {
    it
}

const _: fn(u32) -> fewest::transit::Network = fewest::transit::Network::new;
fn transit_network_add_route(
    it: &mut fewest::transit::Network,
    calls: impl IntoIterator<Item = fewest::transit::Call>,
) -> fewest::Result<usize> {
    fewest::transit::Network::add_route(it, calls)
}
const _: fn(&mut fewest::transit::Network, fewest::transit::Stop, fewest::transit::Stop, u32) -> fewest::Result<()> =
    fewest::transit::Network::add_change;
const _: fn(&mut fewest::transit::Network, fewest::transit::Stop, fewest::transit::Stop) -> fewest::Result<()> =
    fewest::transit::Network::forbid_change;
fn transit_network_routes(it: &fewest::transit::Network) -> impl ExactSizeIterator<Item = &[fewest::transit::Call]> {
    fewest::transit::Network::routes(it)
}
fn transit_network_changes(
    it: &fewest::transit::Network,
    from: fewest::transit::Stop,
) -> impl Iterator<Item = fewest::transit::Stop> {
    fewest::transit::Network::changes(it, from)
}
fn transit_network_served(it: &fewest::transit::Network) -> impl Iterator<Item = fewest::transit::Stop> {
    fewest::transit::Network::served(it)
}
const _: fn(fewest::transit::Network) -> fewest::transit::RideSearch = fewest::transit::Network::into_search;
fn transit_network_is(
    it: fewest::transit::Network,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {
    it
}

fn transit_trip_fields(it: fewest::transit::Trip) {
    let _: fewest::Cost = it.rides;
    let _: Vec<fewest::transit::Part> = it.parts;
}
fn transit_trip_is(
    it: fewest::transit::Trip,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq {
    it
}

fn transit_part_variants(it: fewest::transit::Part) {
    match it {
        fewest::transit::Part::Ride { route, stops, .. } => {
            let _: usize = route;
            let _: Vec<fewest::transit::Stop> = stops;
        }
        fewest::transit::Part::Walk { from, to, metres, .. } => {
            let _: fewest::transit::Stop = from;
            let _: fewest::transit::Stop = to;
            let _: u32 = metres;
        }
    }
}
fn transit_part_is(
    it: fewest::transit::Part,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq {
    it
}
