//! The operator's way into a running server: one line of JSON each way, over a local socket.

mod socket;

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use ironwake_shared::Text;
use serde::{Deserialize, Serialize};

pub(crate) use self::socket::{ControlSocket, ask};
use crate::config::Ban;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Status,
    Reload,
    Hub(Command),
}

/// A request that the hub answers.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Command {
    Counts,
    Players,
    /// Those in progress, and the `last` so many results.
    Matches {
        last: u32,
    },
    Kick(Text),
    Ban(Ban),
    Unban(Ban),
    Announce(Text),
    Forget(Text),
    Recover(Text),
}

/// A reply, or the reason why nothing was done.
pub(crate) type Response = Result<Reply, String>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    Done(String),
    Status(Status),
    Counts(Counts),
    Players(Vec<OnlinePlayer>),
    Matches { running: Vec<RunningMatch>, finished: Vec<FinishedMatch> },
}

// The types below are also what `--json` prints, so their fields may only be added to.

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) version: String,
    pub(crate) listening: SocketAddr,
    pub(crate) pin: String,
    pub(crate) data: PathBuf,
    pub(crate) uptime_secs: u64,
    pub(crate) healthy: bool,
    /// Missing while the server is not healthy.
    #[serde(flatten)]
    pub(crate) counts: Option<Counts>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) online: usize,
    pub(crate) identities: usize,
    pub(crate) rooms: usize,
    pub(crate) matches: u32,
    pub(crate) has_password: bool,
    pub(crate) bans: Vec<Text>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OnlinePlayer {
    pub(crate) name: Text,
    pub(crate) address: Option<IpAddr>,
    pub(crate) by_tunnel: bool,
    pub(crate) by_gateway: bool,
    pub(crate) bot: bool,
    pub(crate) doing: Text,
    pub(crate) game: Option<Text>,
    pub(crate) connected_secs: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RunningMatch {
    pub(crate) id: i64,
    pub(crate) game: Text,
    pub(crate) players: Vec<Text>,
    pub(crate) round: u32,
    pub(crate) rated: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FinishedMatch {
    pub(crate) id: i64,
    pub(crate) game: Text,
    pub(crate) players: Vec<Text>,
    pub(crate) winner: Option<Text>,
    /// `played`, `resigned`, `absent`, `timeout`, `abandoned` or `agreed`.
    pub(crate) ending: Text,
    /// In Unix seconds.
    pub(crate) ended_at: i64,
}
