//! The bookmarks that lead a player back to their unfinished matches.

use std::fmt;
use std::net::IpAddr;

use ironwake_connection::session::Target;
use ironwake_shared::Text;
use ironwake_shared::game::Settings;
use ironwake_shared::protocol::{AddressList, Code, Listen};
use serde::{Deserialize, Serialize};

use crate::connect::{ConnectRequest, HostAndPort, Internet, ServerChoice, Startup};

/// A room in which the player has a seat, and whose match is not over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The game's id.
    pub game: Text,
    /// The room's code.
    pub code: Code,
    /// The room's server.
    #[serde(rename = "site")]
    pub server: SavedServer,
    /// How its match is played.
    #[serde(default)]
    pub kind: MatchKind,
}

/// The ways of playing whose bookmarks are treated differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchKind {
    /// In one sitting, with a screen for each player.
    #[default]
    Ordinary,
    /// Over days, so nobody is waiting for the player to return at once.
    Slow,
    /// By two people at one keyboard.
    HotSeat,
}

impl MatchKind {
    /// The kind of a match with these settings.
    pub fn of(settings: &Settings) -> Self {
        match settings {
            _ if settings.is_hot_seat() => Self::HotSeat,
            _ if settings.is_slow() => Self::Slow,
            _ => Self::Ordinary,
        }
    }
}

/// The server that has a bookmarked room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedServer {
    /// The profile's own, with no port open.
    Offline,
    /// With what the host chose, so that coming back opens it to nobody new.
    Hosted {
        /// The one address that it listened on, or else all.
        ip: Option<IpAddr>,
        /// Where it had a separate port for ssh, if it did.
        ssh: Option<SavedListen>,
        /// The address for invites.
        advertise: Option<HostAndPort>,
        /// How the room was open to the internet.
        #[serde(default)]
        internet: Internet,
    },
    /// Somebody else's.
    Remote(AddressList),
}

/// Where a host listened, without the port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedListen {
    /// One address, or else all.
    pub ip: Option<IpAddr>,
}

impl SavedServer {
    /// What is saved of `server`.
    pub fn of(server: &ServerChoice) -> Self {
        match server.clone() {
            ServerChoice::Offline { .. } => Self::Offline,
            ServerChoice::Hosted { listen, ssh, advertise, internet } => {
                // Coming back takes the last port, and does not insist on it.
                let ssh = ssh.map(|ssh| SavedListen { ip: ssh.ip });
                Self::Hosted { ip: listen.and_then(|listen| listen.ip), ssh, advertise, internet }
            }
            ServerChoice::Remote { address, .. } => Self::Remote(address),
        }
    }

    /// A profile hosts one server, wherever that listens.
    pub fn is_same_server(&self, other: &Self) -> bool {
        self == other || matches!((self, other), (Self::Hosted { .. }, Self::Hosted { .. }))
    }
}

impl fmt::Display for SavedServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Offline => f.write_str("offline"),
            Self::Hosted { .. } => f.write_str("hosted by you"),
            Self::Remote(addresses) => addresses.first().fmt(f),
        }
    }
}

impl Bookmark {
    /// The one of `bookmarks`, latest first, to which `startup` may lead. From the menu that is only
    /// an online room that is not slow, where somebody may be waiting.
    pub fn for_startup<'a>(startup: &Startup, bookmarks: &'a [Self]) -> Option<&'a Self> {
        match startup {
            Startup::Menu => {
                let is_awaited =
                    |it: &&Self| it.server != SavedServer::Offline && it.kind != MatchKind::Slow;
                bookmarks.first().filter(is_awaited)
            }
            Startup::Replay(_) => None,
            Startup::Connect(request) => {
                let server = SavedServer::of(&request.server);
                // A later invite to the same room may list other addresses.
                let is_room = |it: &Self| request.target.code() == Some(it.code);
                bookmarks.iter().find(|it| it.server.is_same_server(&server) || is_room(it))
            }
        }
    }

    /// Whether `request` would start an offline match in place of this one.
    pub(crate) fn is_replaced_by(&self, request: &ConnectRequest) -> bool {
        let is_offline = |server: &SavedServer| *server == SavedServer::Offline;
        is_offline(&self.server)
            && is_offline(&SavedServer::of(&request.server))
            && matches!(&request.target, Target::Open(new) if !new.settings.is_lesson() && self.has_slot(&new.game, MatchKind::of(&new.settings)))
    }

    /// Offline, each game has one match against the computer and one at one keyboard.
    pub fn has_slot(&self, game: &Text, kind: MatchKind) -> bool {
        self.game == *game && (self.kind == MatchKind::HotSeat) == (kind == MatchKind::HotSeat)
    }

    /// The request that returns to the room.
    pub(crate) fn request(&self) -> ConnectRequest {
        let server = match self.server.clone() {
            SavedServer::Offline => ServerChoice::Offline { seed: None },
            SavedServer::Hosted { ip, ssh, advertise, internet } => {
                let listen = ip.map(|ip| Listen { ip: Some(ip), port: Some(0) });
                let ssh = ssh.map(|SavedListen { ip }| Listen { ip, port: None });
                ServerChoice::Hosted { listen, ssh, advertise, internet }
            }
            SavedServer::Remote(address) => ServerChoice::remote(address),
        };
        ConnectRequest { server, target: Target::Room(self.code) }
    }
}
