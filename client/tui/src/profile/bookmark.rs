//! The bookmarks that lead a player back to their unfinished matches.

use std::net::IpAddr;

use ironwake_connection::session::Target;
use ironwake_shared::Text;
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

impl Bookmark {
    /// The one of `bookmarks`, latest first, to which `startup` may lead. From the menu that is only
    /// an online room, where somebody may be waiting.
    pub fn for_startup<'a>(startup: &Startup, bookmarks: &'a [Self]) -> Option<&'a Self> {
        match startup {
            Startup::Menu => {
                bookmarks.first().filter(|latest| latest.server != SavedServer::Offline)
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

    /// Whether `request` would start a match against the computer in place of this one.
    pub(crate) fn is_replaced_by(&self, request: &ConnectRequest) -> bool {
        let is_offline = |server: &SavedServer| *server == SavedServer::Offline;
        is_offline(&self.server)
            && is_offline(&SavedServer::of(&request.server))
            && matches!(&request.target, Target::Open(new) if new.game == self.game && !new.settings.is_lesson())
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
            SavedServer::Remote(address) => ServerChoice::Remote { address, pin: None },
        };
        ConnectRequest { server, target: Target::Room(self.code) }
    }
}
