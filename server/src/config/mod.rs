//! What a host decides about a server.

mod arena;
mod bans;
mod limits;
mod live;

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use ironwake_shared::protocol::{Address, AddressList};

pub(crate) use self::arena::ArenaConfig;
pub(crate) use self::bans::{Ban, BannedName, Bans};
pub(crate) use self::limits::Retention;
pub use self::limits::{ConnectionLimits, Limits};
pub(crate) use self::live::{LiveConfig, Password};

/// How a [`Server`](crate::Server) is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The directory for the store. It is made if it is missing.
    pub(crate) data: PathBuf,
    /// The address that invites name.
    pub(crate) advertise: Option<Address>,
    /// The addresses that the embedding program has found to work, so far.
    pub(crate) found_addresses: Option<AddressList>,
    /// The arena to keep open.
    pub(crate) arena: Option<ArenaConfig>,
    /// Makes the matches repeatable. It gives their secrets away, so it is for offline play only.
    pub seed: Option<u64>,
    /// What one peer may ask of the server.
    pub limits: Limits,
    /// How long the store keeps what is no longer in use.
    pub(crate) retention: Retention,
    /// Who may come in, and what they are told.
    pub(crate) live: LiveConfig,
    /// Whether only the code of a room, or a seat in one, lets a player in.
    pub invite_only: bool,
    /// Whether to start without a password although the store has had one.
    pub(crate) allow_open: bool,
}

impl Config {
    /// The defaults, with the store in `data`.
    pub fn new(data: PathBuf) -> Self {
        Self {
            data,
            advertise: None,
            found_addresses: None,
            arena: None,
            seed: None,
            limits: Limits::default(),
            retention: Retention::default(),
            live: LiveConfig::default(),
            invite_only: false,
            allow_open: false,
        }
    }

    /// A server for one player's friends, who need an invite, and the `password` if there is one.
    pub fn private(data: PathBuf, password: Option<&str>) -> Self {
        let password = password.and_then(Password::new);
        let live = LiveConfig { password, ..LiveConfig::default() };
        Self { live, invite_only: true, allow_open: true, ..Self::new(data) }
    }
}

pub(crate) const NO_HOME: &str =
    "There is no home directory to keep the server's data in: pass --data DIR.";

/// Where a dedicated server keeps its data unless it is told otherwise.
pub(crate) fn default_data_dir() -> Option<PathBuf> {
    let home = env::var_os("IRONWAKE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let platform = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("ironwake"));
    Some(home.or_else(platform)?.join("server"))
}
