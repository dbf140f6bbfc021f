//! Which server a player asked for, and what they want there.

use std::str::FromStr;
use std::sync::Arc;

use ironwake_shared::game::{Info, Level, Settings};
use ironwake_shared::protocol::{Address, AddressError, Destination, Listen, Pin};
use ironwake_shared::replay::CheckedReplay;
use serde::{Deserialize, Serialize};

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
        /// Where to listen for ssh, if at all.
        ssh: Option<Listen>,
        /// The address for invites.
        advertise: Option<AdvertisedAddress>,
    },
    /// Somebody else's.
    Remote {
        /// Where it is.
        address: Address,
        /// Overrides the key that the profile remembers for the address.
        pin: Option<Pin>,
    },
}

impl ConnectRequest {
    /// A new match against the computer, in place of any unfinished one of that game.
    pub fn play(game: &Info, settings: Settings, level: Level) -> Self {
        let target = Target::Open(new_room(game, settings, Some(level), Reuse::Replace));
        Self { server: ServerChoice::Offline { seed: None }, target }
    }

    /// The guided first match of `game`, from where the player left it.
    pub fn lesson(game: &Info) -> Self {
        let reuse = Reuse::IfAlike { keys: Vec::new(), level: false };
        let target = Target::Open(new_room(game, Settings::lesson(game), Some(Level::Easy), reuse));
        Self { server: ServerChoice::Offline { seed: None }, target }
    }

    /// A new room for friends on this machine.
    pub fn host(game: &Info, settings: Settings, ssh: Option<Listen>) -> Self {
        let target = Target::Open(new_room(game, settings, None, Reuse::Replace));
        Self { server: ServerChoice::Hosted { listen: None, ssh, advertise: None }, target }
    }

    /// The room in an invite, or a server's lobby unless a match is in progress there.
    pub fn join(destination: Destination) -> Self {
        let (address, pin, target) = match destination {
            Destination::Server(address) => (address, None, Target::Resume),
            Destination::Room(invite) => (invite.server, invite.pin, Target::Room(invite.code)),
        };
        Self { server: ServerChoice::Remote { address, pin }, target }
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

/// The address that a host wants in invites. Unless it names a port it means the real one, which
/// is known only once the server listens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AdvertisedAddress(String);

impl AdvertisedAddress {
    /// The address, on `port` unless it names its own.
    pub fn or_port(&self, port: u16) -> Option<Address> {
        Address::parse_with_port(&self.0, port).ok()
    }
}

impl FromStr for AdvertisedAddress {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        typed.parse::<Address>().map(|_| Self(typed.to_owned()))
    }
}
