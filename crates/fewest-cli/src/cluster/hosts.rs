//! The hosts file: a HOST:PORT on each line.

use fewest_io::read::Text;
use fewest_io::wording::excerpt;
use fewest_io::{Error, Result};

pub fn read_hosts(text: &Text) -> Result<Vec<&str>> {
    let mut hosts = Vec::new();
    for line in text.filled_lines() {
        let host = line.text.split('#').next().unwrap_or_default().trim().trim_matches(['"', ',', ';']);
        let has_port =
            |(name, port): (&str, &str)| !name.contains([' ', '\t', ',', ';']) && port.parse::<u16>().is_ok();
        let fault = match host.rsplit_once(':') {
            _ if host.is_empty() => continue,
            _ if hosts.contains(&host) => "is listed twice",
            Some(parts) if has_port(parts) => {
                hosts.push(host);
                continue;
            }
            _ => "is not HOST:PORT",
        };
        let error = line.blame(Error::bad(format!("{} {fault}", excerpt(host)))).in_file(&text.name);
        return Err(error.help("give each process a line of its own, such as 10.0.0.1:2101; # starts a comment"));
    }
    Ok(hosts)
}
