//! What a player asked for, in the form that both front ends take.

use std::sync::Arc;

use ironwake_shared::game::{Info, Level, Settings};
use ironwake_shared::protocol::{Address, Destination, Listen, Pin};
use ironwake_shared::replay::CheckedReplay;

use crate::hosting::Advertise;
use ironwake_connection::session::{NewRoom, Reuse, Target};

/// How the program was started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Launch {
    Menu,
    ConnectRequest(ConnectRequest),
    /// To watch a file.
    Replay(Arc<CheckedReplay>),
}

/// A server, and where to go on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConnectRequest {
    pub server_choice: ServerChoice,
    pub target: Target,
}

/// The server on which to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerChoice {
    /// The profile's own, with no port open.
    Offline { seed: Option<u64> },
    /// The profile's own, open to friends.
    Hosted { listen: Option<Listen>, ssh: Option<Listen>, advertise: Option<Advertise> },
    /// Somebody else's. A pin overrides the key that the profile remembers for the address.
    Remote { address: Address, pin: Option<Pin> },
}

impl ConnectRequest {
    /// A new match against the computer, in place of any unfinished one of that game.
    pub fn play(game: &Info, settings: Settings, level: Level) -> Self {
        let target = Target::Open(new_room(game, settings, Some(level), Reuse::Replace));
        Self { server_choice: ServerChoice::Offline { seed: None }, target }
    }

    /// The guided first match of `game`, from where the player left it.
    pub fn lesson(game: &Info) -> Self {
        let reuse = Reuse::IfAlike { keys: Vec::new(), level: false };
        let target = Target::Open(new_room(game, Settings::lesson(game), Some(Level::Easy), reuse));
        Self { server_choice: ServerChoice::Offline { seed: None }, target }
    }

    /// A new room for friends on this machine.
    pub fn host(game: &Info, settings: Settings, ssh: Option<Listen>) -> Self {
        let target = Target::Open(new_room(game, settings, None, Reuse::Replace));
        Self { server_choice: ServerChoice::Hosted { listen: None, ssh, advertise: None }, target }
    }

    /// The room in an invite, or a server's lobby unless a match is in progress there.
    pub fn join(destination: Destination) -> Self {
        let (address, pin, target) = match destination {
            Destination::Server(address) => (address, None, Target::Resume),
            Destination::Room(invite) => (invite.server, invite.pin, Target::Room(invite.code)),
        };
        Self { server_choice: ServerChoice::Remote { address, pin }, target }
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
