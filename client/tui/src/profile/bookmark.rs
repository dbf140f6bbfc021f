//! The notes that lead a player back to their unfinished matches.

use std::net::IpAddr;

use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, Code, Listen};
use serde::{Deserialize, Serialize};

use crate::connect::AdvertisedAddress;
use crate::connect::{ConnectRequest, ServerChoice, Startup};
use ironwake_connection::session::Target;

/// A room in which the player has a seat, and whose match is not over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub game: Text,
    pub code: Code,
    #[serde(rename = "site")]
    pub server: SavedServer,
}

/// The server that has a bookmarked room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedServer {
    Offline,
    /// With what the host chose, so that coming back opens it to nobody new.
    Hosted {
        ip: Option<IpAddr>,
        ssh: Option<SavedListen>,
        advertise: Option<AdvertisedAddress>,
    },
    Remote(Address),
}

/// Where a host listened, without the port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedListen {
    /// One address, or else all.
    pub ip: Option<IpAddr>,
}

impl SavedServer {
    pub fn of(server: &ServerChoice) -> Self {
        match server.clone() {
            ServerChoice::Offline { .. } => Self::Offline,
            ServerChoice::Hosted { listen, ssh, advertise } => {
                // The way back takes the last port, and does not insist on it.
                let ssh = ssh.map(|ssh| SavedListen { ip: ssh.ip });
                Self::Hosted { ip: listen.and_then(|listen| listen.ip), ssh, advertise }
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
    /// The one of `bookmarks`, latest first, to which `launch` may lead. From the menu that is only
    /// an online room, where somebody may be waiting.
    pub fn for_startup<'a>(launch: &Startup, bookmarks: &'a [Self]) -> Option<&'a Self> {
        match launch {
            Startup::Menu => {
                bookmarks.first().filter(|latest| latest.server != SavedServer::Offline)
            }
            Startup::Replay(_) => None,
            Startup::Connect(trip) => {
                let server = SavedServer::of(&trip.server);
                bookmarks.iter().find(|bookmark| bookmark.server.is_same_server(&server))
            }
        }
    }

    /// The way back.
    pub(crate) fn trip(&self) -> ConnectRequest {
        let server = match self.server.clone() {
            SavedServer::Offline => ServerChoice::Offline { seed: None },
            SavedServer::Hosted { ip, ssh, advertise } => {
                let listen = ip.map(|ip| Listen { ip: Some(ip), port: Some(0) });
                let ssh = ssh.map(|SavedListen { ip }| Listen { ip, port: None });
                ServerChoice::Hosted { listen, ssh, advertise }
            }
            SavedServer::Remote(address) => ServerChoice::Remote { address, pin: None },
        };
        ConnectRequest { server, target: Target::Room(self.code) }
    }
}
