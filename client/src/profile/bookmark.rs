//! The notes that lead a player back to their unfinished matches.

use std::net::IpAddr;

use ironwake_server::Listen;
use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, Code};
use serde::{Deserialize, Serialize};

use crate::hosting::{Advertise, SshListen};
use crate::launch::{Launch, Trip, Venue};
use crate::session::Goal;

/// A room in which the player has a seat, and whose match is not over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) game: Text,
    pub(crate) code: Code,
    pub(crate) site: Site,
}

/// The server that has a bookmarked room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Site {
    Offline,
    /// With what the host chose, so that coming back opens it to nobody new.
    Hosted {
        ip: Option<IpAddr>,
        ssh: Option<SshListen>,
        advertise: Option<Advertise>,
    },
    Remote(Address),
}

impl Site {
    pub(crate) fn of(venue: &Venue) -> Self {
        match venue.clone() {
            Venue::Offline { .. } => Self::Offline,
            Venue::Hosted { listen, ssh, advertise } => {
                // The way back takes the last port, and does not insist on it.
                let ssh = ssh.map(|ssh| SshListen { port: None, ..ssh });
                Self::Hosted { ip: listen.and_then(|listen| listen.ip()), ssh, advertise }
            }
            Venue::Remote { address, .. } => Self::Remote(address),
        }
    }

    /// A profile hosts one server, wherever that listens.
    pub(crate) fn is_same_server(&self, other: &Self) -> bool {
        self == other || matches!((self, other), (Self::Hosted { .. }, Self::Hosted { .. }))
    }
}

impl Bookmark {
    /// The one of `bookmarks`, latest first, to which `launch` may lead. From the menu that is only
    /// an online room, where somebody may be waiting.
    pub(crate) fn behind<'a>(launch: &Launch, bookmarks: &'a [Self]) -> Option<&'a Self> {
        match launch {
            Launch::Menu => bookmarks.first().filter(|latest| latest.site != Site::Offline),
            Launch::Replay(_) => None,
            Launch::Trip(trip) => {
                let site = Site::of(&trip.venue);
                bookmarks.iter().find(|bookmark| bookmark.site.is_same_server(&site))
            }
        }
    }

    /// The way back.
    pub(crate) fn trip(&self) -> Trip {
        let venue = match self.site.clone() {
            Site::Offline => Venue::Offline { seed: None },
            Site::Hosted { ip, ssh, advertise } => {
                Venue::Hosted { listen: ip.map(|ip| Listen::new(Some(ip), 0)), ssh, advertise }
            }
            Site::Remote(address) => Venue::Remote { address, pin: None },
        };
        Trip { venue, goal: Goal::Room(self.code) }
    }
}
