//! Joins every process to every other, and checks that they were given the same search.
//!
//! Timely could open these connections itself, but it would wait for ever and compare nothing.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use fewest::Limits;
use socket2::{SockRef, TcpKeepalive};

use crate::Error;

const MAGIC: u64 = u64::from_le_bytes(*b"fewest\0\x01");
const PAUSE: Duration = Duration::from_millis(20);
const ATTEMPT: Duration = Duration::from_secs(5);

pub struct Links {
    /// By process, with `None` for this one.
    pub sockets: Vec<Option<TcpStream>>,
    pub process: usize,
    pub threads: usize,
}

/// What each end of a connection says first.
#[derive(Clone, Copy)]
struct Hello {
    process: u64,
    processes: u64,
    threads: u64,
    fingerprint: u64,
}

impl Hello {
    fn exchange(self, socket: &mut TcpStream, wait: Duration) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        // A machine that vanishes closes no connection.
        SockRef::from(&*socket).set_tcp_keepalive(&TcpKeepalive::new().with_time(ATTEMPT).with_interval(ATTEMPT))?;
        let mut words = [MAGIC, self.process, self.processes, self.threads, self.fingerprint].map(u64::to_le_bytes);
        socket.write_all(words.as_flattened())?;
        socket.set_read_timeout(Some(wait.max(ATTEMPT)))?;
        socket.read_exact(words.as_flattened_mut())?;
        socket.set_read_timeout(None)?;
        match words.map(u64::from_le_bytes) {
            [MAGIC, process, processes, threads, fingerprint] if threads > 0 => {
                Ok(Self { process, processes, threads, fingerprint })
            }
            _ => Err(io::Error::other("something else answers there")),
        }
    }
}

/// A process calls those before it in the list, and is called by those after it.
pub fn join(
    hosts: &[String],
    process: usize,
    patience: Duration,
    fingerprint: u64,
    limits: &Limits,
) -> Result<Links, Error> {
    let (started, own) = (Instant::now(), &hosts[process]);
    let listener = TcpListener::bind(own).and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    let listener = listener.map_err(|error| {
        Error::Connection(format!(
            "process {process} cannot listen at {own}: {error}; it must be a free port of this machine"
        ))
    })?;
    let threads = limits.thread_count();
    let ours = Hello { process: process as u64, processes: hosts.len() as u64, threads: threads as u64, fingerprint };
    let mut links = Links { sockets: hosts.iter().map(|_| None).collect(), process, threads };
    while let Some(missing) = (0..hosts.len()).find(|&other| other != process && links.sockets[other].is_none()) {
        // The one that is called may still be calling others, so the caller waits as long as it would for a start.
        let (socket, wait) = if missing < process {
            (call(&hosts[missing]), patience.saturating_sub(started.elapsed()))
        } else {
            (listener.accept().map(|(socket, _)| socket), ATTEMPT)
        };
        match socket.and_then(|mut socket| Ok((ours.exchange(&mut socket, wait)?, socket))) {
            Ok((theirs, socket)) => links.add(ours, theirs, socket)?,
            Err(error) if started.elapsed() >= patience => {
                let cause =
                    if error.kind() == io::ErrorKind::WouldBlock { String::new() } else { format!(" ({error})") };
                let (host, seconds) = (&hosts[missing], patience.as_secs());
                return Err(Error::Connection(format!(
                    "process {missing} at {host} did not join within {seconds} s{cause}; start one for each host"
                )));
            }
            Err(_) => limits.check(0, 0, 0).map(|()| std::thread::sleep(PAUSE))?,
        }
    }
    Ok(links)
}

fn call(host: &str) -> io::Result<TcpStream> {
    let no_address = Err(io::ErrorKind::AddrNotAvailable.into());
    host.to_socket_addrs()?
        .fold(no_address, |socket, address| socket.or_else(|_| TcpStream::connect_timeout(&address, ATTEMPT)))
}

impl Links {
    fn add(&mut self, ours: Hello, theirs: Hello, socket: TcpStream) -> Result<(), Error> {
        let other = theirs.process;
        let free = self.sockets.get_mut(other as usize).filter(|slot| slot.is_none() && other != ours.process);
        let Some(slot) = free.filter(|_| theirs.processes == ours.processes) else {
            let cure = "give all the same hosts, and each its own index";
            return Err(Error::Connection(format!("process {other} of {} does not fit in; {cure}", theirs.processes)));
        };
        if theirs.fingerprint != ours.fingerprint {
            let cure = "give all the same puzzle, sources and bound, and run the same build";
            return Err(Error::Connection(format!("process {other} is running another search; {cure}")));
        }
        (*slot, self.threads) = (Some(socket), self.threads.min(theirs.threads as usize));
        Ok(())
    }
}
