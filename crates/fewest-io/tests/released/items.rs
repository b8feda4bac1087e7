//! Every documented item of `fewest_io` 0.1.0, used as a program could use it, so that a break does not compile.
//! It was generated from that release's rustdoc JSON. Do not edit it to follow the source.
#![allow(dead_code, unused_imports, clippy::all, reason = "it is generated, and need only compile")]

use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::panic::RefUnwindSafe;
use std::panic::UnwindSafe;

const _: fn(&fewest_io::Error) -> fewest_io::ErrorKind = fewest_io::Error::kind;
const _: fn(&fewest_io::Error) -> Option<usize> = fewest_io::Error::line;
fn error_is(
    it: fewest_io::Error,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Debug
+ Display
+ std::error::Error
+ From<fewest::Error>
+ From<std::io::Error> {
    it
}

fn error_kind_variants(it: fewest_io::ErrorKind) {
    match it {
        fewest_io::ErrorKind::BadInput => {}
        fewest_io::ErrorKind::Limit => {}
        fewest_io::ErrorKind::Cancelled => {}
        fewest_io::ErrorKind::Io(part_0) => {
            let _: std::io::ErrorKind = part_0;
            let _ = fewest_io::ErrorKind::Io(part_0);
        }
        _ => {}
    }
}
fn error_kind_is(
    it: fewest_io::ErrorKind,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn result_alias<T, E>(it: fewest_io::Result<T, E>) -> std::result::Result<T, E> {
    it
}
fn result_default<T>(it: fewest_io::Result<T>) -> fewest_io::Result<T, fewest_io::Error> {
    it
}

const _: fn() -> u64 = fewest_io::default_memory_limit;

fn read_date_is(
    it: fewest_io::read::Date,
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
+ PartialOrd
+ Ord
+ std::str::FromStr<Err = fewest_io::Error>
+ Display {
    it
}

fn read_feed_fields(it: fewest_io::read::Feed) {
    let _: fewest_io::read::Reading = it.reading;
}
const _: fn(&fewest_io::read::Feed, &str) -> fewest_io::Result<fewest::transit::Place> = fewest_io::read::Feed::place;
const _: fn(&fewest_io::read::Feed, &str) -> Option<(fewest::transit::Stop, f64)> = fewest_io::read::Feed::nearest;
const _: fn(&fewest_io::read::Feed) -> &[fewest_io::read::StopInfo] = fewest_io::read::Feed::stops;
const _: fn(&fewest_io::read::Feed) -> &[fewest_io::read::RouteInfo] = fewest_io::read::Feed::routes;
const _: fn(&fewest_io::read::Feed) -> fewest::transit::RideSearch = fewest_io::read::Feed::search;
fn read_feed_is(it: fewest_io::read::Feed) -> impl Send + Sync + Unpin {
    it
}

fn read_feed_format_variants(it: fewest_io::read::FeedFormat) {
    match it {
        fewest_io::read::FeedFormat::Gtfs => {}
        fewest_io::read::FeedFormat::Text => {}
        fewest_io::read::FeedFormat::Json => {}
        _ => {}
    }
}
const _: () = assert!(fewest_io::read::FeedFormat::Gtfs as u8 == 0);
const _: () = assert!(fewest_io::read::FeedFormat::Text as u8 == 1);
const _: () = assert!(fewest_io::read::FeedFormat::Json as u8 == 2);
fn read_feed_format_is(
    it: fewest_io::read::FeedFormat,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn read_feed_options_fields(it: fewest_io::read::FeedOptions) {
    let _: Option<fewest_io::read::FeedFormat> = it.format;
    let _: Option<f64> = it.walk;
    let _: Option<fewest_io::read::Date> = it.date;
}
fn read_feed_options_is(
    it: fewest_io::read::FeedOptions,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq {
    it
}

fn read_route_info_fields(it: fewest_io::read::RouteInfo) {
    let _: String = it.id;
    let _: String = it.line;
    let _: String = it.direction;
}
fn read_route_info_is(
    it: fewest_io::read::RouteInfo,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq + Hash {
    it
}

fn read_stop_info_fields(it: fewest_io::read::StopInfo) {
    let _: String = it.id;
    let _: String = it.name;
    let _: Option<(f64, f64)> = it.position;
    let _: Option<fewest::transit::Stop> = it.station;
    let _: Vec<fewest::transit::Stop> = it.platforms;
}
fn read_stop_info_is(
    it: fewest_io::read::StopInfo,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq {
    it
}

fn read_read_feed(
    path: impl AsRef<std::path::Path>,
    options: &fewest_io::read::FeedOptions,
    limits: &fewest::Limits,
) -> fewest_io::Result<fewest_io::read::Feed> {
    fewest_io::read::read_feed(path, options, limits)
}

fn read_graph_file_fields(it: fewest_io::read::GraphFile) {
    let _: fewest::graph::Graph = it.graph;
    let _: fewest_io::read::Reading = it.reading;
}
const _: fn(&fewest_io::read::GraphFile, &str) -> fewest_io::Result<fewest::graph::Vertex> =
    fewest_io::read::GraphFile::vertex;
fn read_graph_file_is(
    it: fewest_io::read::GraphFile,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {
    it
}

fn read_graph_format_variants(it: fewest_io::read::GraphFormat) {
    match it {
        fewest_io::read::GraphFormat::Edges => {}
        fewest_io::read::GraphFormat::Mtx => {}
        fewest_io::read::GraphFormat::Dimacs => {}
        fewest_io::read::GraphFormat::Metis => {}
        _ => {}
    }
}
const _: () = assert!(fewest_io::read::GraphFormat::Edges as u8 == 0);
const _: () = assert!(fewest_io::read::GraphFormat::Mtx as u8 == 1);
const _: () = assert!(fewest_io::read::GraphFormat::Dimacs as u8 == 2);
const _: () = assert!(fewest_io::read::GraphFormat::Metis as u8 == 3);
fn read_graph_format_is(
    it: fewest_io::read::GraphFormat,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn read_graph_options_fields(it: fewest_io::read::GraphOptions) {
    let _: Option<fewest_io::read::GraphFormat> = it.format;
    let _: Option<fewest::graph::Edges> = it.edges;
    let _: Option<[String; 2]> = it.columns;
    let _: Option<bool> = it.header;
    let _: bool = it.weighted;
    let _: Option<String> = it.weight_column;
}
fn read_graph_options_is(
    it: fewest_io::read::GraphOptions,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq {
    it
}

const _: fn(
    fewest_io::read::Input<'_>,
    &fewest_io::read::GraphOptions,
) -> fewest_io::Result<fewest_io::read::GraphFile> = fewest_io::read::read_graph;

const _: fn(&fewest_io::read::Frame) -> f64 = fewest_io::read::Frame::resolution;
const _: fn(&fewest_io::read::Frame, (f64, f64)) -> fewest_io::Result<fewest::grid::Cell> =
    fewest_io::read::Frame::cell;
const _: fn(&fewest_io::read::Frame, fewest::grid::Cell) -> (f64, f64) = fewest_io::read::Frame::centre;
const _: fn(&fewest_io::read::Frame, &[fewest::grid::Cell]) -> f64 = fewest_io::read::Frame::length;
fn read_frame_is(
    it: fewest_io::read::Frame,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq {
    it
}

fn read_grid_file_fields(it: fewest_io::read::GridFile) {
    let _: fewest::grid::Grid = it.grid;
    let _: Vec<fewest::grid::Cell> = it.sources;
    let _: Vec<fewest::grid::Cell> = it.goals;
    let _: fewest_io::read::GridFormat = it.format;
    let _: Option<fewest_io::read::Frame> = it.frame;
    let _: Option<std::path::PathBuf> = it.companion;
    let _: fewest_io::read::Reading = it.reading;
}
fn read_grid_file_is(
    it: fewest_io::read::GridFile,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {
    it
}

fn read_grid_format_variants(it: fewest_io::read::GridFormat) {
    match it {
        fewest_io::read::GridFormat::Text => {}
        fewest_io::read::GridFormat::Json => {}
        fewest_io::read::GridFormat::Map => {}
        fewest_io::read::GridFormat::Image => {}
        fewest_io::read::GridFormat::Ros => {}
        fewest_io::read::GridFormat::Npy => {}
        _ => {}
    }
}
const _: () = assert!(fewest_io::read::GridFormat::Text as u8 == 0);
const _: () = assert!(fewest_io::read::GridFormat::Json as u8 == 1);
const _: () = assert!(fewest_io::read::GridFormat::Map as u8 == 2);
const _: () = assert!(fewest_io::read::GridFormat::Image as u8 == 3);
const _: () = assert!(fewest_io::read::GridFormat::Ros as u8 == 4);
const _: () = assert!(fewest_io::read::GridFormat::Npy as u8 == 5);
fn read_grid_format_is(
    it: fewest_io::read::GridFormat,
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
+ serde::de::DeserializeOwned {
    it
}

fn read_grid_options_fields(it: fewest_io::read::GridOptions) {
    let _: Option<fewest_io::read::GridFormat> = it.format;
    let _: String = it.walls;
    let _: String = it.floor;
    let _: Option<String> = it.sources;
    let _: Option<String> = it.goals;
    let _: std::collections::BTreeMap<char, u64> = it.cost;
    let _: bool = it.digits;
    let _: bool = it.invert;
    let _: bool = it.allow_unknown;
}
fn read_grid_options_is_send(
    it: fewest_io::read::GridOptions,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq {
    it
}
fn read_grid_options_is_deserialize_owned(it: fewest_io::read::GridOptions) -> impl serde::de::DeserializeOwned
where
    fewest_io::read::GridOptions: Default,
{
    it
}

const _: fn(fewest_io::read::Input<'_>, &fewest_io::read::GridOptions) -> fewest_io::Result<fewest_io::read::GridFile> =
    fewest_io::read::read_grid;

fn read_input_open<'a>(path: impl AsRef<std::path::Path>) -> fewest_io::Result<fewest_io::read::Input<'a>> {
    <fewest_io::read::Input<'a>>::open(path)
}
fn read_input_from_bytes<'a>(name: &str, bytes: impl AsRef<[u8]> + 'a) -> fewest_io::read::Input<'a> {
    <fewest_io::read::Input<'a>>::from_bytes(name, bytes)
}
fn read_input_with_limits<'a>(it: fewest_io::read::Input<'a>, limits: &fewest::Limits) -> fewest_io::read::Input<'a> {
    <fewest_io::read::Input<'a>>::with_limits(it, limits)
}
fn read_input_with_companion<'a>(
    it: fewest_io::read::Input<'a>,
    name: &str,
    bytes: Vec<u8>,
) -> fewest_io::read::Input<'a> {
    <fewest_io::read::Input<'a>>::with_companion(it, name, bytes)
}
fn read_input_name<'a, 's>(it: &'s fewest_io::read::Input<'a>) -> &'s str {
    <fewest_io::read::Input<'a>>::name(it)
}
fn read_input_is<'a>(it: fewest_io::read::Input<'a>) -> impl Unpin {
    it
}

fn read_permutation_file_fields(it: fewest_io::read::PermutationFile) {
    let _: fewest::puzzle::Permutation = it.puzzle;
    let _: fewest_io::read::Reading = it.reading;
}
fn read_permutation_file_is(
    it: fewest_io::read::PermutationFile,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug {
    it
}

const _: fn(fewest_io::read::Input<'_>) -> fewest_io::Result<fewest_io::read::PermutationFile> =
    fewest_io::read::read_permutation;

fn read_words_file_fields(it: fewest_io::read::WordsFile) {
    let _: fewest::puzzle::Words = it.words;
    let _: fewest_io::read::Reading = it.reading;
}
fn read_words_file_is(it: fewest_io::read::WordsFile) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug {
    it
}

fn read_words_format_variants(it: fewest_io::read::WordsFormat) {
    match it {
        fewest_io::read::WordsFormat::Text => {}
        fewest_io::read::WordsFormat::Json => {}
        _ => {}
    }
}
const _: () = assert!(fewest_io::read::WordsFormat::Text as u8 == 0);
const _: () = assert!(fewest_io::read::WordsFormat::Json as u8 == 1);
fn read_words_format_is(
    it: fewest_io::read::WordsFormat,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq {
    it
}

fn read_words_options_fields(it: fewest_io::read::WordsOptions) {
    let _: Option<fewest_io::read::WordsFormat> = it.format;
}
fn read_words_options_is(
    it: fewest_io::read::WordsOptions,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq {
    it
}

const _: fn(
    fewest_io::read::Input<'_>,
    &fewest_io::read::WordsOptions,
) -> fewest_io::Result<fewest_io::read::WordsFile> = fewest_io::read::read_words;

const _: fn() -> fewest_io::Result<std::path::PathBuf> = fewest_io::read::system_dictionary;

fn read_reading_fields(it: fewest_io::read::Reading) {
    let _: String = it.summary;
    let _: Vec<String> = it.notes;
}
fn read_reading_is(
    it: fewest_io::read::Reading,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq {
    it
}
