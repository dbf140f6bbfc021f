//! How much the gateway takes from one visitor.

use std::time::Duration;

use ironwake_server::ConnectionLimits;
use ratatui::layout::Size;
use serde::Deserialize;

use crate::positive::{count, seconds};

/// Several times what a pointer in constant motion sends.
pub(crate) const BYTES_PER_SECOND: u32 = 32 * 1024;
/// Well above a held key or a moving pointer.
pub(crate) const INPUTS_PER_SECOND: u32 = 500;
/// A larger window is used only this far, since every cell costs memory and time.
const LARGEST: Size = Size::new(250, 80);
/// For a client that does not know its size.
const USUAL: Size = Size::new(80, 24);

/// The bounds that keep one visitor from harming the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Connections in all; fewer if the process may not open that many files.
    #[serde(deserialize_with = "count")]
    pub(crate) connections: usize,
    /// Connections from one address, or one IPv6 /64. A whole classroom may share a router.
    #[serde(deserialize_with = "count")]
    pub(crate) connections_per_address: usize,
    /// Whether loopback is free of the limit per address. Proxies arrive there too.
    pub(crate) exempt_loopback: bool,
    /// From connecting to asking for the game. A person may have to accept the host key and type
    /// a passphrase in this time.
    #[serde(rename = "handshake_secs", deserialize_with = "seconds")]
    pub(crate) handshake: Duration,
    /// The pause between keep-alives.
    #[serde(skip)]
    pub(crate) keep_alive: Duration,
    /// How long a keep-alive may go unanswered, or a frame untaken.
    #[serde(rename = "stall_secs", deserialize_with = "seconds")]
    pub(crate) stall: Duration,
    /// How long a visit lasts with no input and no change on the screen.
    #[serde(rename = "idle_secs", deserialize_with = "seconds")]
    pub(crate) idle: Duration,
    /// How long it lasts with no input while the screen does change, as a spectator's does.
    #[serde(rename = "unattended_secs", deserialize_with = "seconds")]
    pub(crate) unattended: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 1000,
            connections_per_address: 64,
            exempt_loopback: true,
            handshake: Duration::from_secs(60),
            keep_alive: Duration::from_secs(10),
            stall: Duration::from_secs(20),
            idle: Duration::from_secs(60 * 60),
            unattended: Duration::from_secs(12 * 60 * 60),
        }
    }
}

impl From<Limits> for ConnectionLimits {
    fn from(Limits { connections, connections_per_address, exempt_loopback, .. }: Limits) -> Self {
        Self { connections, connections_per_address, exempt_loopback }
    }
}

/// The size at which to draw for a window that is said to have these.
pub(crate) fn window(columns: u32, rows: u32) -> Size {
    if columns == 0 || rows == 0 {
        return USUAL;
    }
    let cap = |told: u32, most: u16| u16::try_from(told).map_or(most, |told| told.min(most));
    Size::new(cap(columns, LARGEST.width), cap(rows, LARGEST.height))
}
