//! What a session tells its owner.

use std::time::Duration;

use ironwake_shared::Text;
use ironwake_shared::game::Change;
use ironwake_shared::protocol::{Devices, Leaderboard, Standings, archive};
use ironwake_shared::round::Snapshot;

use super::SocialEvent;
use crate::link::LinkError;

/// The state of the link under a session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkState {
    /// The first attempt is under way.
    Connecting,
    /// Connected.
    Up {
        /// The latest round-trip time.
        round_trip: Option<Duration>,
    },
    /// Trying to get back.
    Down {
        /// What went wrong last.
        cause: LinkError,
        /// The number of the next attempt, counted from 1.
        attempt: u32,
    },
    /// Given up.
    Closed(LinkError),
}

/// What an event changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SessionEvent {
    /// The server accepted the login, and [`Session::welcome`](super::Session::welcome) is new.
    Welcomed {
        /// Whether this ends a break.
        again: bool,
    },
    /// [`Session::link_state`](super::Session::link_state) changed in some other way.
    LinkState,
    /// The lobby, the player's seats or their place in a queue changed.
    Lobby,
    /// The player entered a room, or it changed.
    Room,
    /// The server's addresses changed, and with them the room's invitation.
    Invitation,
    /// The whole state of the room's match.
    Snapshot {
        /// That state.
        snapshot: Snapshot,
        /// Whether the session was already following this match, so that its log still holds.
        resumed: bool,
        /// Whether it is also still in the same round, so that half-given orders still hold.
        same_round: bool,
    },
    /// The match took a step.
    Step {
        /// What [`ViewReplica::advance`](super::ViewReplica::advance) takes.
        change: Change,
        /// False when players only left.
        new_round: bool,
    },
    /// The match's status changed.
    Status,
    /// Something came from other people.
    Social(SocialEvent),
    /// A question about finished matches was answered.
    Archive(archive::Answer),
    /// Orders or a request changed nothing, for this reason.
    Refused(Text),
    /// The target cannot be reached, for this reason, and the player is nowhere.
    Unreachable(Text),
    /// Every player has left the room that was being watched. Its last view stays on show.
    RoomClosed,
    /// The page that was asked for.
    Leaderboard(Leaderboard),
    /// The page of the arena's points that was asked for.
    Standings(Standings),
    /// The player's devices, which were asked about.
    Devices(Devices),
}
