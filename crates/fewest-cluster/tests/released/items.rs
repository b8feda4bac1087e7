//! Every documented item of `fewest_cluster` 0.1.0, used as a program could use it, so that a break does not compile.
//! It was generated from that release's rustdoc JSON. Do not edit it to follow the source.
#![allow(dead_code, unused_imports, clippy::all, reason = "it is generated, and need only compile")]

use std::fmt::Debug;
use std::fmt::Display;
use std::panic::RefUnwindSafe;
use std::panic::UnwindSafe;

fn error_variants(it: fewest_cluster::Error) {
    match it {
        fewest_cluster::Error::Search(part_0) => {
            let _: fewest::Error = part_0;
            let _ = fewest_cluster::Error::Search(part_0);
        }
        fewest_cluster::Error::Peer { process, why, is_limit, .. } => {
            let _: usize = process;
            let _: String = why;
            let _: bool = is_limit;
        }
        fewest_cluster::Error::Connection(part_0) => {
            let _: String = part_0;
            let _ = fewest_cluster::Error::Connection(part_0);
        }
        _ => {}
    }
}
fn error_is(
    it: fewest_cluster::Error,
) -> impl Send
+ Sync
+ Unpin
+ UnwindSafe
+ RefUnwindSafe
+ Clone
+ Debug
+ PartialEq
+ Eq
+ std::error::Error
+ Display
+ From<fewest::Error> {
    it
}

fn cluster_new(
    hosts: impl IntoIterator<Item = impl Into<String>>,
    process: usize,
) -> std::result::Result<fewest_cluster::Cluster, fewest_cluster::Error> {
    fewest_cluster::Cluster::new(hosts, process)
}
const _: fn(fewest_cluster::Cluster, std::time::Duration) -> fewest_cluster::Cluster =
    fewest_cluster::Cluster::patience;
fn cluster_job(it: fewest_cluster::Cluster, description: impl Into<String>) -> fewest_cluster::Cluster {
    fewest_cluster::Cluster::job(it, description)
}
fn cluster_layers<S>(
    it: &fewest_cluster::Cluster,
    space: S,
    sources: &[S::State],
    limits: &fewest::Limits,
) -> std::result::Result<fewest_cluster::Answer, fewest_cluster::Error>
where
    S: fewest::Space<State: serde::Serialize + serde::de::DeserializeOwned> + 'static,
{
    fewest_cluster::Cluster::layers::<S>(it, space, sources, limits)
}
fn cluster_is(it: fewest_cluster::Cluster) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {
    it
}

fn answer_fields(it: fewest_cluster::Answer) {
    let _: fewest::Layers = it.layers;
    let _: u64 = it.held;
}
fn answer_is(
    it: fewest_cluster::Answer,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq {
    it
}
