//! Starts timely's workers over open connections. Timely answers a lost connection with panics, which end here.

use std::net::{Shutdown, TcpStream};
use std::sync::mpsc;
use std::thread;

use timely::WorkerConfig;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{AllocatorBuilder, Hooks};
use timely::worker::Worker;

use crate::Error;
use crate::connect::Links;

/// What `work` returned on each of this process's workers.
pub fn run<T: Send + 'static>(
    links: Links,
    work: impl Fn(&mut Worker) -> Result<T, Error> + Send + Sync + 'static,
) -> Result<Vec<T>, Error> {
    let failed = |error: &dyn std::fmt::Display| Error::Connection(format!("the workers could not start: {error}"));
    let Links { sockets, process, threads } = links;
    let copies = sockets.iter().flatten().map(TcpStream::try_clone).collect::<Result<Vec<_>, _>>();
    let copies = copies.map_err(|error| failed(&error))?;
    let hooks = Hooks::default();
    let local = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), hooks.spill.clone());
    let (builders, guard) =
        initialize_networking_from_sockets(local, sockets, process, threads, hooks).map_err(|error| failed(&error))?;
    let (sender, results) = mpsc::channel();
    let builders = builders.into_iter().map(AllocatorBuilder::Tcp).collect();
    let workers = timely::execute::execute_from(builders, Box::new(guard), WorkerConfig::default(), move |worker| {
        let mut report = Report(&sender, None);
        report.1 = Some(work(worker));
    });
    let workers = workers.map_err(|error| failed(&error))?;
    // Joining panics if a connection was lost, so it has a thread of its own.
    let closing = thread::Builder::new().name("timely:close".into()).spawn(|| drop(workers.join()));
    let closing = closing.map_err(|error| failed(&error))?;
    let Some(mut results) = results.iter().take(threads).collect::<Option<Vec<_>>>() else {
        // Closing the rest tells the other processes, and this one's remaining threads.
        copies.iter().for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
        let lost = "a process or its connection was lost, so the search is incomplete; start them all again";
        return Err(Error::Connection(lost.into()));
    };
    // The last letters must leave before this process ends. The answer is whole even if that fails.
    let _ = closing.join();
    results.sort_by_key(|result| !matches!(result, Err(Error::Search(_))));
    results.into_iter().collect()
}

/// Sends a worker's result when it ends, or `None` if it ends in a panic.
struct Report<'a, T>(&'a mpsc::Sender<Option<T>>, Option<T>);

impl<T> Drop for Report<'_, T> {
    fn drop(&mut self) {
        let _ = self.0.send(self.1.take());
    }
}
