//! A way in through a public port on somebody else's machine.

mod client;
mod protocol;
#[cfg(test)]
mod tests;

use std::fmt;
use std::net::SocketAddr;

use ironwake_shared::protocol::Address;
use ironwake_shared::reach::Step;
use tokio::sync::watch;

use self::client::Client;
use crate::status::Status;

/// The control port of a `bore server`.
pub const TUNNEL_PORT: u16 = 7835;

/// A tunnel to open.
#[derive(Clone)]
pub struct Tunnel {
    /// The server and its control port, usually [`TUNNEL_PORT`].
    pub host: Address,
    /// The secret that the server asks for, if any.
    pub secret: Option<String>,
    /// The public port that it had last time, which old invites carry.
    pub port: Option<u16>,
    /// Where visitors are sent on this machine.
    pub forward_to: SocketAddr,
}

impl Tunnel {
    /// Whether the two differ at most in the port to ask for.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.host == other.host
            && self.secret == other.secret
            && self.forward_to == other.forward_to
    }

    pub(crate) fn trying(&self) -> Step {
        Step::Trying(format!("connecting to {}", self.name()).into())
    }

    /// The server's name, short enough for one line with any reason.
    fn name(&self) -> String {
        const LIMIT: usize = 30;
        match self.host.host() {
            name if name.len() <= LIMIT => name.to_owned(),
            name => format!("{name:.kept$}...", kept = LIMIT - 3),
        }
    }
}

impl fmt::Debug for Tunnel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tunnel")
            .field("host", &self.host)
            .field("port", &self.port)
            .field("forward_to", &self.forward_to)
            .finish_non_exhaustive()
    }
}

/// Keeps whichever tunnel is `wanted` open, until that channel closes.
pub(crate) async fn run(mut wanted: watch::Receiver<Option<Tunnel>>, status: Status) {
    loop {
        let tunnel = wanted.borrow_and_update().clone();
        let client = async { Some(Client::new(tunnel?, status.clone()).run().await) };
        tokio::select! {
            biased;
            changed = wanted.changed() => if changed.is_err() { return },
            Some(never) = client => match never {},
        }
    }
}
