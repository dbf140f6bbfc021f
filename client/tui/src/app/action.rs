//! What pages and modals ask of the app.

use std::sync::Arc;

use ironwake_connection::session::Target;
use ironwake_shared::game::Level;
use ironwake_shared::protocol::archive::Query;
use ironwake_shared::protocol::{
    AddressList, ChallengeId, ClientMessage, Code, LinkCode, Name, Pin, Proposal,
};
use ironwake_shared::replay::CheckedReplay;
use ironwake_shared::{Payload, Seat, Text};

use crate::connect::{ConnectRequest, Internet};
use crate::preferences::Preferences;
use crate::profile::SavedReplay;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Open(ModalKind),
    Dialog(DialogKind),
    /// Closes the top modal.
    Close,
    /// Says why the input changed nothing.
    Refuse(String),

    /// Connects, after asking if that would resign an unfinished match.
    Connect(ConnectRequest),
    /// Connects, although that resigns an unfinished match.
    ConnectReplacing(ConnectRequest),
    /// Goes to a room or a lobby on any server, after asking if that would stop the player's own.
    Switch(ConnectRequest),
    SwitchNow(ConnectRequest),
    /// Goes to the next match that waits for the player.
    NextGame,
    /// Leaves the player's own waiting room, and opens one like it on this server.
    MoveRoom(AddressList),
    /// Offers the form for another game with the same people.
    PlayElse,
    ForgetBookmark(Code),
    /// Moves to another place on the server.
    GoTo(Target),
    Rename(Name),
    SubmitPassword(String),
    /// Accepts the server's changed key, which has this pin.
    TrustKey(Pin),
    /// Makes this a device of the player who was given the code.
    Link(LinkCode),
    Guest(GuestReply),
    /// Disconnects, and returns to where the player started the connection.
    Cancel,
    /// Leaves the room, for the lobby if the server is somebody else's.
    LeaveRoom,
    /// The same, and gives up the seat that a slow room would keep.
    GiveUpSeat,
    /// Leaves the room, and its server for the title menu.
    LeaveServer,

    /// Joins or leaves the queue for the game with this id.
    ToggleQueue(&'static str),
    /// Sends a request, unless the link is down.
    Request(ClientMessage),
    FillSeats(Level),
    /// Starts a solo game over, in the same room.
    Restart(Map),
    Submit {
        orders: Option<Payload>,
        ready: bool,
    },
    Social(SocialAction),

    /// Asks about finished matches, and shows the answer.
    QueryArchive(Query),
    /// Shows the match that has just ended in the room.
    ReviewLastMatch(ReviewKind),
    Review(ReviewKind, SavedReplay),
    /// Saves a replay as a file.
    Export(Arc<CheckedReplay>),

    SetPreferences(Preferences),
    Copy(String),
    ShowQrCode(String),
    /// Opens these ways in to the player's own server as well.
    OpenToInternet(Internet),
    CloseToInternet,
    Repaint,
    /// Quits, after a warning if others would be kept waiting.
    Quit,
    QuitNow,
    /// Suspends, after a warning if that would stop a server that others use.
    Suspend,
    SuspendNow,
}

/// A modal that does not depend on the player's room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ModalKind {
    Play,
    HotSeat,
    Host,
    MyGames,
    Lessons,
    Devices,
    LinkCode,
    /// The prompt for a server to move a slow room to.
    OtherServer,
    /// The prompt for an invite, with this already in it.
    Join(String),
    Name,
    NewRoom,
    JoinCode,
    WatchCode,
    Leaderboard,
    Preferences,
    Help,
    History,
    /// The command that brings a gateway's guest back.
    ResumeCommand,
}

/// A dialog about the player's room or match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DialogKind {
    MatchMenu,
    /// For one seat, or else for all that are empty.
    SeatComputer(Option<Seat>),
    Restart,
    Resign,
    /// Whether to go on waiting for an absent player.
    Claim,
    /// Whether to agree to what another player has proposed.
    Answer(Proposal),
    /// The ways in from the internet, and the next one to try.
    Internet,
    Leave,
}

/// Chat, mutes and challenges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SocialAction {
    StartTyping,
    Say(Text),
    ShowMutes,
    ToggleMute(Text),
    ToggleMuteAll,
    /// Shows what can be done with this person.
    ShowPerson(Text),
    /// Asks whom to challenge.
    AskOpponent,
    /// Opens the form for a challenge to this person.
    Challenge(Text),
    ShowChallenge(ChallengeId),
    /// Shows the challenge for which this room keeps the player a seat.
    ShowSlowChallenge(Code),
}

impl From<SocialAction> for Action {
    fn from(action: SocialAction) -> Self {
        Self::Social(action)
    }
}

/// What was typed at one of the prompts that only a gateway's players get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GuestReply {
    Name(Name),
    Room(Code),
    ResumeCode(String),
    NoResumeCode,
}

/// A way to look at a finished match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReviewKind {
    Replay,
    Statistics,
}

/// Where to play a solo game that starts over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Map {
    Same,
    New,
}
