//! Which server a player asked for, and what they want there.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use ironwake_shared::Text;
use ironwake_shared::game::{Info, Level, Settings};
use ironwake_shared::protocol::{
    Address, AddressError, AddressList, Destination, LinkCode, Listen, Pin,
};
use ironwake_shared::reach::{Listing, NearbyHost};
use ironwake_shared::replay::CheckedReplay;
use serde::{Deserialize, Serialize};
use serde_with::DeserializeFromStr;

use ironwake_connection::session::{NewRoom, Reuse, Target};

/// How the program was started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Startup {
    /// With no command.
    Menu,
    /// To go straight to a server.
    Connect(ConnectRequest),
    /// To watch a file.
    Replay(Arc<CheckedReplay>),
}

/// A server, and where to go on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConnectRequest {
    /// The server.
    pub server: ServerChoice,
    /// The place on it.
    pub target: Target,
}

/// The server on which to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerChoice {
    /// The profile's own, with no port open.
    Offline {
        /// Makes the match repeatable.
        seed: Option<u64>,
    },
    /// The profile's own, open to friends.
    Hosted {
        /// Where to listen, unless in the usual place.
        listen: Option<Listen>,
        /// A separate port for ssh, if any.
        ssh: Option<Listen>,
        /// The address for invites.
        advertise: Option<HostAndPort>,
        /// The ways in from the internet to open at once.
        internet: Internet,
    },
    /// Somebody else's.
    Remote {
        /// Where it is.
        address: AddressList,
        /// Overrides the key that the profile remembers for the address.
        pin: Option<Pin>,
        /// Makes this a device of the player who was given the code.
        link: Option<LinkCode>,
    },
}

impl ServerChoice {
    /// Somebody else's server, known by nothing but its addresses.
    pub fn remote(address: AddressList) -> Self {
        Self::Remote { address, pin: None, link: None }
    }
}

/// The ways in from the internet that a host has agreed to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Internet {
    /// Whether to ask the router for a port, and to give out a public IPv6 address.
    pub router: bool,
    /// The machine through which to open a tunnel.
    pub tunnel: Option<HostAndPort>,
}

impl Internet {
    /// These ways and `other`'s. There is one tunnel at most, and this one comes first.
    pub fn and(&self, other: &Self) -> Self {
        let tunnel = self.tunnel.as_ref().or(other.tunnel.as_ref()).cloned();
        Self { router: self.router || other.router, tunnel }
    }
}

impl ConnectRequest {
    /// A new match against the computer, in place of any unfinished one of that game.
    pub fn play(game: &Info, settings: Settings, level: Level) -> Self {
        let target = Target::Open(new_room(game, settings, Some(level), Reuse::Replace));
        Self { server: ServerChoice::Offline { seed: None }, target }
    }

    /// A new match for two people at one keyboard, in place of any unfinished one of that game.
    pub fn hot_seat(game: &Info, settings: Settings) -> Self {
        let target = Target::Open(new_room(game, settings.hot_seat(), None, Reuse::Replace));
        Self { server: ServerChoice::Offline { seed: None }, target }
    }

    /// One of `game`'s lessons, from where the player left it.
    pub fn lesson(game: &'static Info, index: usize) -> Self {
        Self::resume_or_begin(game, Settings::lesson(game, index), vec!["lesson".into()])
    }

    /// The ordinary match that follows the lessons.
    pub(crate) fn first_match(game: &Info) -> Self {
        Self::resume_or_begin(game, Settings::against_computer(game), Vec::new())
    }

    fn resume_or_begin(game: &Info, settings: Settings, keys: Vec<Text>) -> Self {
        let reuse = Reuse::IfAlike { keys, level: false };
        let target = Target::Open(new_room(game, settings, Some(Level::Easy), reuse));
        Self { server: ServerChoice::Offline { seed: None }, target }
    }

    /// A new room for friends on this machine.
    pub fn host(game: &Info, settings: Settings) -> Self {
        let target = Target::Open(new_room(game, settings, None, Reuse::Replace));
        let (listen, ssh, advertise, internet) = Default::default();
        Self { server: ServerChoice::Hosted { listen, ssh, advertise, internet }, target }
    }

    /// What a host on this network offers, if anything. Its announced pin proves nothing.
    pub(crate) fn nearby(host: &NearbyHost) -> Option<Self> {
        let target = match host.announcement.listing {
            Listing::Server => Target::Resume,
            Listing::Room(_) => Target::AskToJoin,
            Listing::Busy => return None,
        };
        Some(Self { server: ServerChoice::remote(host.addresses.clone()), target })
    }

    /// The room in an invite, or a server's lobby unless a match is in progress there.
    pub fn join(destination: Destination) -> Self {
        let (address, pin, target) = match destination {
            Destination::Server(address) => (address, None, Target::Resume),
            Destination::Room(invite) => (invite.server, invite.pin, Target::Room(invite.code)),
        };
        Self { server: ServerChoice::Remote { address, pin, link: None }, target }
    }
}

/// A private room.
pub fn new_room(
    game: &Info,
    settings: Settings,
    computers: Option<Level>,
    reuse: Reuse,
) -> NewRoom {
    NewRoom { game: game.id.into(), settings, public: false, computers, reuse }
}

/// `HOST[:PORT]` as it was typed, since only its user knows which port it means if it names none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, DeserializeFromStr)]
pub struct HostAndPort(String);

impl HostAndPort {
    /// The tunnel server that the makers of bore run for everyone.
    pub(crate) fn public_tunnel() -> Self {
        Self("bore.pub".into())
    }

    /// The address, on `port` unless it names its own.
    pub fn or_port(&self, port: u16) -> Option<Address> {
        Address::parse_with_port(&self.0, port).ok()
    }
}

impl fmt::Display for HostAndPort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Text::new(&self.0).fmt(f)
    }
}

impl FromStr for HostAndPort {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        typed.parse::<Address>().map(|_| Self(typed.to_owned()))
    }
}
