//! What a host decides about a server.

use std::path::PathBuf;

use ironwake_shared::protocol::{Address, HANDSHAKE_LIMIT, SILENCE_LIMIT, frame};

/// How a [`Server`](crate::Server) is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The directory for the store. It is made if it is missing.
    pub data: PathBuf,
    /// The address that invites name.
    pub advertise: Option<Address>,
    /// Makes the matches repeatable. It gives their secrets away, so it is for offline play only.
    pub seed: Option<u64>,
    /// What one peer may ask of the server.
    pub limits: Limits,
}

impl Config {
    /// The defaults, with the store in `data`.
    pub fn new(data: PathBuf) -> Self {
        Self { data, advertise: None, seed: None, limits: Limits::default() }
    }
}

/// The bounds that keep one peer from harming the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The longest message that a client may send.
    pub frame_bytes: usize,
    /// The time for the preamble, TLS and the greeting together.
    pub handshake_secs: u64,
    /// The silence after which a client counts as gone.
    pub silence_secs: u64,
    /// The output that may wait for one client before it is dropped.
    pub unsent_bytes: usize,
    /// Connections in all; fewer if the process may not open that many files.
    pub connections: usize,
    /// Connections from one address, or one IPv6 /64.
    pub connections_per_address: usize,
    /// Messages from one connection that do not advance a round.
    pub messages_per_second: u32,
    /// Wrong invite codes from one address.
    pub wrong_codes_per_minute: u32,
    /// New identities from one address.
    pub identities_per_hour: u32,
    /// Open rooms and live matches of one identity.
    pub rooms_per_identity: usize,
    /// Whether loopback is free of the limits per address. Tunnels arrive there too.
    pub exempt_loopback: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            frame_bytes: frame::TO_SERVER_LIMIT,
            handshake_secs: HANDSHAKE_LIMIT.as_secs(),
            silence_secs: SILENCE_LIMIT.as_secs(),
            unsent_bytes: 1024 * 1024,
            connections: 20_000,
            connections_per_address: 64,
            messages_per_second: 30,
            wrong_codes_per_minute: 10,
            identities_per_hour: 60,
            rooms_per_identity: 8,
            exempt_loopback: true,
        }
    }
}
