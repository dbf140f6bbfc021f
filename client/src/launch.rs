//! What a player asked for, in the form that both front ends take.

use std::sync::Arc;

use ironwake_server::Listen;
use ironwake_shared::game::{Info, Level, Settings};
use ironwake_shared::protocol::{Address, Destination, Pin};
use ironwake_shared::replay::Film;

use crate::hosting::{Advertise, SshListen};
use crate::session::{Goal, Reuse, Wish};

/// How the program was started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Launch {
    Menu,
    Trip(Trip),
    /// To watch a file.
    Replay(Arc<Film>),
}

/// A server, and where to go on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trip {
    pub(crate) venue: Venue,
    pub(crate) goal: Goal,
}

/// The server on which to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    /// The profile's own, with no port open.
    Offline { seed: Option<u64> },
    /// The profile's own, open to friends.
    Hosted { listen: Option<Listen>, ssh: Option<SshListen>, advertise: Option<Advertise> },
    /// Somebody else's. A pin overrides the key that the profile remembers for the address.
    Remote { address: Address, pin: Option<Pin> },
}

impl Trip {
    /// A new match against the computer, in place of any unfinished one of that game.
    pub(crate) fn play(game: &Info, settings: Settings, level: Level) -> Self {
        let goal = Goal::Open(wish(game, settings, Some(level), Reuse::Replace));
        Self { venue: Venue::Offline { seed: None }, goal }
    }

    /// The guided first match of `game`, from where the player left it.
    pub(crate) fn lesson(game: &Info) -> Self {
        let reuse = Reuse::IfAlike { keys: Vec::new(), level: false };
        let goal = Goal::Open(wish(game, Settings::lesson(game), Some(Level::Easy), reuse));
        Self { venue: Venue::Offline { seed: None }, goal }
    }

    /// A new room for friends on this machine.
    pub(crate) fn host(game: &Info, settings: Settings, ssh: Option<SshListen>) -> Self {
        let goal = Goal::Open(wish(game, settings, None, Reuse::Replace));
        Self { venue: Venue::Hosted { listen: None, ssh, advertise: None }, goal }
    }

    /// The room in an invite, or a server's lobby unless a match is in progress there.
    pub(crate) fn join(destination: Destination) -> Self {
        let (address, pin, goal) = match destination {
            Destination::Server(address) => (address, None, Goal::Resume),
            Destination::Room(invite) => (invite.server, invite.pin, Goal::Room(invite.code)),
        };
        Self { venue: Venue::Remote { address, pin }, goal }
    }
}

/// A private room.
pub(crate) fn wish(
    game: &Info,
    settings: Settings,
    computers: Option<Level>,
    reuse: Reuse,
) -> Wish {
    Wish { game: game.id.into(), settings, public: false, computers, reuse }
}
