//! What pages and sheets ask of the app.

use std::sync::Arc;

use ironwake_shared::protocol::archive::Query;
use ironwake_shared::protocol::{ClientMessage, Code, Name, Pin};
use ironwake_shared::replay::CheckedReplay;
use ironwake_shared::{Payload, Seat};

use super::archive::Showing;
use super::company::Social;
use super::gateway::Reply;
use crate::connect::ConnectRequest;
use crate::preferences::Preferences;
use crate::profile::Bookmark;
use crate::profile::SavedReplay;
use ironwake_connection::session::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// Opens a sheet.
    Show(Topic),
    /// Closes the top sheet.
    Close,
    /// Sets out for a server.
    Travel(ConnectRequest),
    /// Sets out, although that resigns an unfinished match.
    Replace(ConnectRequest),
    /// Returns to an unfinished match.
    Continue(Bookmark),
    /// Stops offering to return to it.
    Forget(Code),
    /// Moves to another place on the server.
    Go(Target),
    /// Joins or leaves the queue for the game with this id.
    ToggleQueue(&'static str),
    /// Asks something of the room.
    Request(ClientMessage),
    /// Starts a solo game over, in the same room.
    Restart(Map),
    /// Gives orders in the match.
    Submit {
        orders: Payload,
        ready: bool,
    },
    Social(Social),
    Rename(Name),
    Reply(Reply),
    Prefer(Preferences),
    GivePassword(String),
    /// Accepts the server's changed key, which has this pin.
    Trust(Pin),
    Copy(String),
    /// Asks about finished matches, and shows the answer.
    Consult(Query),
    /// Shows the match that has just ended in the room.
    Review(Showing),
    Present(Showing, SavedReplay),
    /// Saves a replay as a file.
    Export(Arc<CheckedReplay>),
    /// Says why the input changed nothing.
    Refuse(String),
    /// Leaves the room, for the lobby if the server is somebody else's.
    LeaveRoom,
    /// Leaves the room, and its server for the title menu.
    LeaveServer,
    /// Hangs up, and returns to where the trip began.
    TurnBack,
    /// Quits, after a warning if others would be kept waiting.
    Quit,
    QuitNow,
    /// Suspends, after a warning if that would stop the server of others.
    Suspend,
    SuspendNow,
}

/// Where to play a solo game that starts over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Map {
    Same,
    New,
}

/// What a sheet is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Play,
    Host,
    Join,
    Name,
    NewRoom,
    Code,
    /// The code of a room to watch.
    WatchCode,
    Leaderboard,
    /// The computer player to put in a seat.
    Computer(Seat),
    Preferences,
    Help,
    History,
    MatchMenu,
    Restart,
    Resign,
    /// Whether to go on waiting for an absent player.
    Claim,
    Leave,
    /// How a guest of a gateway comes back.
    WayBack,
}
