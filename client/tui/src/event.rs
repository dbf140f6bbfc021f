//! All that passes between the app and whatever drives it.

use std::path::PathBuf;
use std::sync::Arc;

use ironwake_connection::SeatReport;
use ironwake_connection::link::{Answer, LinkEvent};
use ironwake_shared::protocol::archive::{self, Query};
use ironwake_shared::protocol::{ClientMessage, Code, Name};
use ironwake_shared::reach::{NearbyHost, ReachStatus};
use ironwake_shared::replay::CheckedReplay;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use serde::Serialize;

use crate::connect::{ConnectRequest, Internet, Startup};
use crate::input::{Input, Key};
use crate::preferences::Preferences;
use crate::profile::{BestScores, Mutes, ProfileSummary, SavedReplay};

/// Something that happened.
#[derive(Debug)]
pub enum Event {
    /// The program started.
    Start(Startup),
    /// The player did something.
    Input(Input),
    /// A finger touched the screen. That is a click, except that on a board it first aims.
    Tap(Position),
    /// The window has this size.
    Resize(Size),
    /// The terminal draws box and shape characters two cells wide, so only ASCII lines up.
    WideGlyphs,
    /// The app's deadline came.
    Tick,
    /// Something happened on the connection.
    Link(LinkEvent),
    /// Something happened on that of the second player at this keyboard.
    SecondLink(LinkEvent),
    /// A server that is followed has said where the player has seats.
    Seats(SeatReport),
    /// The ways in to the player's own server have changed.
    Reach(ReachStatus),
    /// These hosts are on this network now.
    Nearby(Vec<NearbyHost>),
    /// What is remembered of the player has changed.
    Profile(ProfileSummary),
    /// The preferences that were saved for the player, or why they cannot be read.
    Preferences(Result<Preferences, String>),
    /// The preferences could not be saved, for this reason.
    PreferencesNotSaved(String),
    /// The answer from the profile's replay store.
    ReplayAnswer(archive::Answer),
    /// Where a replay was saved, or why it was not.
    ReplayExported(Result<PathBuf, String>),
    /// A gateway's player is now the guest whose resume code they typed, with these preferences.
    GuestResumed(ProfileSummary, Result<Preferences, String>),
    /// The resume code was refused, for this reason.
    ResumeRefused(String),
    /// A server could not be started or reached, for this reason.
    ConnectFailed(String),
    /// Something could not be saved for later runs, for this reason.
    NotSaved(String),
}

/// Something that the app wants done.
#[derive(Debug)]
pub enum Effect {
    /// Start the server if it is the player's own, and connect.
    Connect(ConnectRequest),
    /// Send this to the server.
    Send(ClientMessage),
    /// Connect to the same server as a second player at this keyboard.
    ConnectSecond,
    /// Send this as that player.
    SendSecond(ClientMessage),
    /// Start or stop following the player's seats on their servers, which [`Event::Seats`] reports.
    Follow(bool),
    /// Connect again after a refusal.
    Reconnect(Answer),
    /// Open these ways in to the player's own server as well, and answer with [`Event::Reach`].
    OpenToInternet(Internet),
    /// Close them all again, and answer likewise.
    CloseToInternet,
    /// Start or stop looking for hosts on this network, which [`Event::Nearby`] reports.
    Browse(bool),
    /// Become the guest who has this resume code, and answer with [`Event::GuestResumed`].
    ResumeGuest(String),
    /// Disconnect, and answer with [`Event::Profile`].
    Disconnect,
    /// Play under this name from now on, and answer with [`Event::Profile`].
    Rename(Name),
    /// Drop the bookmark of this unfinished room, and answer with [`Event::Profile`].
    ForgetBookmark(Code),
    /// Save these for later runs, or answer with [`Event::PreferencesNotSaved`].
    SavePreferences(Preferences),
    /// Remember whom the player has muted.
    SaveMutes(Mutes),
    /// Remember the player's best scores.
    SaveBestScores(BestScores),
    /// Put a finished match in the profile's replay store.
    SaveReplay(SavedReplay),
    /// Ask the replay store, and answer with [`Event::ReplayAnswer`].
    QueryReplays(Query),
    /// Save a replay where the player will find it, and answer with [`Event::ReplayExported`].
    ExportReplay(Arc<CheckedReplay>),
    /// Left to the front end.
    Terminal(TerminalCommand),
}

impl From<TerminalCommand> for Effect {
    fn from(command: TerminalCommand) -> Self {
        Self::Terminal(command)
    }
}

/// An effect on the player's terminal.
#[derive(Debug, PartialEq, Eq)]
pub enum TerminalCommand {
    /// Put this on the clipboard.
    Copy(String),
    /// Ring the bell.
    Bell,
    /// Name the window until the program leaves. An empty title gives it back its own.
    Title(String),
    /// Take the mouse, as at the start, or leave it to the terminal.
    Mouse(bool),
    /// Draw everything again, since something else may have written there.
    Repaint,
    /// Return to the shell until the program is resumed.
    Suspend,
    /// End the program.
    Quit,
    /// End the program, which could not do what it was started for.
    Fail(String),
}

/// All that the terminal should show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The whole window.
    pub cells: Buffer,
    /// Shown only while there is somewhere to type.
    pub cursor: Option<Position>,
    /// Whether other characters, as in players' names, must be shown as question marks.
    pub is_ascii: bool,
    /// For a player who has no keyboard: the keys that work now.
    pub buttons: Vec<Button>,
    /// The lines of the log and the messages that are new in this frame, for a screen reader.
    pub news: Vec<String>,
    /// Once the player is anywhere on a server: their room, or none in the lobby.
    pub room: Option<Option<Code>>,
}

/// A key that is pressed by touch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    pub(crate) label: String,
    pub(crate) key: Key,
}
