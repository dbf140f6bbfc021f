//! How much the gateway takes from one bot.

use std::time::Duration;

use ironwake_server::ConnectionLimits;
use serde::Deserialize;

use crate::positive::{count, seconds};

/// The longest message that a bot may send, which the format fixes.
pub(super) const MESSAGE_BYTES: usize = 1024;

/// The bounds that keep one bot from harming the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Connections in all; fewer if the process may not open that many files.
    #[serde(deserialize_with = "count")]
    pub(crate) connections: usize,
    /// Connections from one address, or one IPv6 /64. A whole contest may share a router.
    #[serde(deserialize_with = "count")]
    pub(crate) connections_per_address: usize,
    /// Whether loopback is free of the limit per address. Proxies arrive there too.
    pub(crate) exempt_loopback: bool,
    /// From connecting to the end of the HTTP request.
    #[serde(rename = "handshake_secs", deserialize_with = "seconds")]
    pub(crate) handshake: Duration,
    /// The pause between pings.
    #[serde(skip)]
    pub(crate) keep_alive: Duration,
    /// How long a bot may send nothing, not even a pong.
    #[serde(skip)]
    pub(crate) silence: Duration,
    /// How long one message to a bot may go untaken.
    #[serde(rename = "stall_secs", deserialize_with = "seconds")]
    pub(crate) stall: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 1000,
            connections_per_address: 64,
            exempt_loopback: true,
            handshake: Duration::from_secs(10),
            keep_alive: Duration::from_millis(4500),
            silence: Duration::from_secs(10),
            stall: Duration::from_secs(10),
        }
    }
}

impl From<Limits> for ConnectionLimits {
    fn from(Limits { connections, connections_per_address, exempt_loopback, .. }: Limits) -> Self {
        Self { connections, connections_per_address, exempt_loopback }
    }
}
