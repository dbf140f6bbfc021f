//! Friends on other machines, in network namespaces. These need root, and `.ci/run` runs them.

mod ipv6;
mod nearby;
mod players;
mod router;
mod serve;
mod tunnel;

use anyhow::Result;
use ironwake_tests::Process;
use ironwake_tests::network::{Machine, Subnet};

use crate::CLIENT;

/// The address of the host's router on the internet.
const OUTSIDE: u8 = 2;

/// A host and a friend, each at home behind a router that maps nothing yet.
struct World {
    internet: Subnet,
    /// `192.168.1.0/24` inside, and `11.0.0.2` outside.
    home: Subnet,
    /// `192.168.1.10`.
    host: Machine,
    friends_home: Subnet,
    friend: Machine,
}

impl World {
    fn new() -> Result<Self> {
        let internet = Subnet::internet()?;
        let home = internet.behind_nat(OUTSIDE, "192.168.1")?;
        let friends_home = internet.behind_nat(3, "192.168.2")?;
        let (host, friend) = (home.machine(10)?, friends_home.machine(10)?);
        Ok(Self { internet, home, host, friends_home, friend })
    }
}

/// Hosts Battleship in plain mode.
fn host(machine: &Machine, flags: &[&str]) -> Result<Process> {
    machine.start(&[&[CLIENT, "host", "battleship", "--plain"], flags].concat())
}

/// The rest of the next line that starts with `lead` and has `part` in it.
async fn line_with(host: &mut Process, lead: &str, part: &str) -> Result<String> {
    loop {
        let line = host.rest_of_line(lead).await?;
        if line.contains(part) {
            return Ok(line);
        }
    }
}
