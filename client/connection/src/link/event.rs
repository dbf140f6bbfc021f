//! What a link tells its owner.

use std::time::Duration;

use ironwake_shared::protocol::{Address, ClientMessage, Fingerprint, ServerMessage, Welcome};
use tokio::sync::mpsc;

use super::error::LinkError;
use super::options::SshEndpoint;

/// How many messages may wait in each direction.
pub(super) const QUEUE: usize = 64;

/// What is known of a server once it has accepted the login.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerInfo {
    /// Its answer.
    pub welcome: Welcome,
    /// Its key.
    pub key: Fingerprint,
    /// The address through which it was reached, unless it has none.
    pub address: Option<Address>,
    /// Where friends can reach it over ssh.
    pub ssh: Option<SshEndpoint>,
}

/// Something that happened on a [`Link`](super::Link).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// A new connection is ready. The server has it nowhere yet.
    Up(ServerInfo),
    /// Any message but `Welcome`, `Pong` and `Goodbye`.
    Message(ServerMessage),
    /// A ping took this long to come back.
    RoundTrip(Duration),
    /// The connection was lost, or an attempt to replace it failed. Another attempt follows.
    Down {
        /// What went wrong.
        cause: LinkError,
        /// The number of the next attempt, counted from 1.
        attempt: u32,
        /// How long until it is made.
        retry_in: Duration,
    },
    /// The last event: the [`RetryPolicy`](super::RetryPolicy) has run out, or trying again would not help.
    Closed(LinkError),
}

/// An event, with the way into the connection if it announces a new one.
pub(super) type Report = (LinkEvent, Option<mpsc::Sender<ClientMessage>>);
