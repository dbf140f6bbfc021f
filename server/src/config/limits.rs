//! How much the server takes from one peer, and how long it keeps things.

use ironwake_shared::protocol::{HANDSHAKE_LIMIT, SILENCE_LIMIT, frame};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::origin::{Origin, Source};

/// The bounds that keep one peer from harming the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The longest message that a client may send.
    #[serde(deserialize_with = "within::<_, _, 1024, 16_777_216>")]
    pub frame_bytes: usize,
    /// The time for the preamble, TLS and the login together.
    #[serde(deserialize_with = "within::<_, _, 1, 3600>")]
    pub handshake_secs: u64,
    /// The silence after which a client counts as gone.
    #[serde(deserialize_with = "within::<_, _, 5, 3600>")]
    pub silence_secs: u64,
    /// The output that may wait for one client before it is dropped.
    #[serde(deserialize_with = "within::<_, _, 65_536, 1_073_741_824>")]
    pub unsent_bytes: usize,
    /// Connections in all; fewer if the process may not open that many files.
    #[serde(deserialize_with = "within::<_, _, 1, 1_000_000>")]
    pub connections: usize,
    /// Connections from one address, or one IPv6 /64.
    #[serde(deserialize_with = "within::<_, _, 1, 1_000_000>")]
    pub connections_per_address: usize,
    /// Messages from one connection that do not advance a round.
    #[serde(deserialize_with = "within::<_, _, 1, 1_000_000>")]
    pub messages_per_second: u32,
    /// Wrong invite codes from one address.
    #[serde(deserialize_with = "within::<_, _, 1, 1_000_000>")]
    pub wrong_codes_per_minute: u32,
    /// New identities from one address.
    #[serde(deserialize_with = "within::<_, _, 0, 1_000_000>")]
    pub identities_per_hour: u32,
    /// Open rooms and live matches of one identity.
    #[serde(deserialize_with = "within::<_, _, 1, 200>")]
    pub rooms_per_identity: usize,
    /// Those with a clock of an hour or more, which are counted apart.
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub slow_rooms_per_identity: usize,
    /// Spectators in one room.
    #[serde(deserialize_with = "within::<_, _, 0, 10_000>")]
    pub spectators_per_room: u16,
    /// The longest line of chat.
    #[serde(deserialize_with = "within::<_, _, 1, 400>")]
    pub chat_characters: usize,
    /// Lines of chat from one identity in five seconds. 0 turns chat off.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub chat_lines: u32,
    /// Challenges from one identity.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub challenges_per_minute: u32,
    /// Whether loopback is free of the limits per address. Proxies arrive there too.
    pub exempt_loopback: bool,
}

impl Limits {
    /// What `origin` counts against, unless it is exempt.
    pub(crate) fn source_of(&self, origin: Origin) -> Option<Source> {
        ConnectionLimits::from(*self).source_of(origin)
    }
}

/// How many connections a [listener](crate::LimitedListener) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectionLimits {
    /// In all; fewer if the process may not open that many files.
    pub connections: usize,
    /// From one address, or one IPv6 /64.
    pub connections_per_address: usize,
    /// Whether loopback is free of the limit per address.
    pub exempt_loopback: bool,
}

impl ConnectionLimits {
    pub(crate) fn source_of(self, origin: Origin) -> Option<Source> {
        let is_exempt = origin.is_loopback() && self.exempt_loopback;
        origin.address().filter(|_| !is_exempt).map(Source::from)
    }
}

impl From<Limits> for ConnectionLimits {
    fn from(Limits { connections, connections_per_address, exempt_loopback, .. }: Limits) -> Self {
        Self { connections, connections_per_address, exempt_loopback }
    }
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
            slow_rooms_per_identity: 32,
            spectators_per_room: 100,
            chat_characters: 300,
            chat_lines: 5,
            challenges_per_minute: 5,
            exempt_loopback: true,
        }
    }
}

/// The days of running after which things are removed from the store. 0 keeps them for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Retention {
    /// Since a match ended. Unless it is set, only the arena's expire.
    pub(crate) finished_matches_days: Option<u16>,
    /// Since a game in the arena ended.
    pub(crate) arena_replays_days: Option<u16>,
    /// Since an identity without a seat last connected. Its name then becomes free. Unless it is
    /// set, only identities that never played expire.
    pub(crate) unused_identities_days: Option<u16>,
}

impl Retention {
    pub(crate) fn match_days(self) -> u16 {
        self.finished_matches_days.unwrap_or(0)
    }

    pub(crate) fn arena_days(self) -> u16 {
        self.arena_replays_days.or(self.finished_matches_days).unwrap_or(90)
    }

    pub(crate) fn identity_days(self, has_played: bool) -> u16 {
        self.unused_identities_days.unwrap_or(if has_played { 0 } else { 365 })
    }
}

/// Reads a number that the server can work with.
fn within<'de, D, T, const MIN: i64, const MAX: i64>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<i64>,
{
    let number = i64::deserialize(deserializer)?;
    (T::try_from(number).ok().filter(|_| (MIN..=MAX).contains(&number)))
        .ok_or_else(|| de::Error::custom(format!("{number} is not from {MIN} to {MAX}")))
}
