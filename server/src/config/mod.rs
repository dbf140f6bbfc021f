//! What a host decides about a server.

mod arena;
mod house_rules;
mod limits;

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use ironwake_shared::protocol::Address;

pub(crate) use self::arena::Arena;
pub(crate) use self::house_rules::HouseRules;
pub(crate) use self::house_rules::{Bans, Password};
pub use self::limits::Limits;
pub(crate) use self::limits::Retention;

/// How a [`Server`](crate::Server) is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The directory for the store. It is made if it is missing.
    pub(crate) data: PathBuf,
    /// The address that invites name.
    pub(crate) advertise: Option<Address>,
    /// The arena to keep open.
    pub(crate) arena: Option<Arena>,
    /// Makes the matches repeatable. It gives their secrets away, so it is for offline play only.
    pub seed: Option<u64>,
    /// What one peer may ask of the server.
    pub limits: Limits,
    /// How long the store keeps what is no longer in use.
    pub(crate) retention: Retention,
    /// Who may come in, and what they are told.
    pub(crate) house_rules: HouseRules,
}

impl Config {
    /// The defaults, with the store in `data`.
    pub fn new(data: PathBuf) -> Self {
        Self {
            data,
            advertise: None,
            arena: None,
            seed: None,
            limits: Limits::default(),
            retention: Retention::default(),
            house_rules: HouseRules::default(),
        }
    }
}

/// Where a dedicated server keeps its data unless it is told otherwise.
pub(crate) fn default_data_dir() -> Option<PathBuf> {
    let home = env::var_os("IRONWAKE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let platform = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("ironwake"));
    Some(home.or_else(platform)?.join("server"))
}
