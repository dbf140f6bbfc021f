//! All that passes between the app and whatever drives it.

use std::path::PathBuf;
use std::sync::Arc;

use ironwake_shared::protocol::archive::{self, Query};
use ironwake_shared::protocol::{Address, ClientMessage, Code, Name};
use ironwake_shared::replay::CheckedReplay;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::GatewayInfo;
use crate::input::Input;
use crate::launch::{ConnectRequest, Launch};
use crate::preferences::Preferences;
use crate::profile::{Bests, Bookmark, Mutes};
use crate::saved_replay::SavedReplay;
use ironwake_connection::link::{Answer, LinkEvent};

/// Something that happened.
#[derive(Debug)]
pub enum Event {
    /// The program started.
    Launch(Launch),
    Input(Input),
    Resize(Size),
    /// The app's deadline came.
    Tick,
    Link(LinkEvent),
    /// What is remembered of the player has changed.
    Home(ProfileSummary),
    /// The preferences that were kept for the player, or why they cannot be read.
    Preferences(Result<Preferences, String>),
    /// The preferences could not be kept, for this reason.
    PreferencesLost(String),
    /// What the profile's shelf of replays holds.
    ReplayStore(archive::Answer),
    /// Where a replay was saved, or why it was not.
    Exported(Result<PathBuf, String>),
    /// A gateway's visitor is now the guest whose resume code they typed, with these preferences.
    Resumed(ProfileSummary, Result<Preferences, String>),
    /// They are not, for this reason.
    ResumeRefused(String),
    /// A server could not be opened, for this reason.
    Failed(String),
    /// Something could not be kept for later runs, for this reason.
    NotSaved(String),
}

/// What is remembered of the player between runs.
#[derive(Clone, Debug)]
pub struct ProfileSummary {
    pub name: Name,
    /// Whether the player has never played.
    pub is_newcomer: bool,
    /// Servers, the latest first.
    pub recent: Vec<Address>,
    /// Rooms, the latest first.
    pub unfinished: Vec<Bookmark>,
    pub mutes: Mutes,
    pub bests: Bests,
    /// Set if the player came through a gateway.
    pub visiting: Option<GatewayInfo>,
}

impl ProfileSummary {
    /// The command that brings a gateway's guest back.
    pub(super) fn way_back(&self) -> Option<&str> {
        self.visiting.as_ref()?.way_back.as_deref()
    }
}

/// Something that the app wants done.
#[derive(Debug)]
pub enum Effect {
    /// Start the venue's server if it is the player's own, and connect.
    Open(ConnectRequest),
    Send(ClientMessage),
    /// Connect again after a refusal.
    Reconnect(Answer),
    /// Become the guest who has this resume code, and answer with [`Event::Resumed`].
    Resume(String),
    /// Hang up, and answer with [`Event::Home`].
    Close,
    /// Play under this name from now on, and answer with [`Event::Home`].
    Rename(Name),
    /// Drop the note of this unfinished room, and answer with [`Event::Home`].
    Forget(Code),
    /// Keep these for later runs, or answer with [`Event::PreferencesLost`].
    Prefer(Preferences),
    /// Remember whom the player has muted.
    Mute(Mutes),
    /// Remember the player's best scores.
    KeepBests(Bests),
    /// Put a finished match on the profile's shelf.
    Shelve(SavedReplay),
    /// Ask the shelf, and answer with [`Event::ReplayStore`].
    Consult(Query),
    /// Save a replay where the player will find it, and answer with [`Event::Exported`].
    Export(Arc<CheckedReplay>),
    Terminal(TerminalCommand),
}

/// An effect on the player's terminal.
#[derive(Debug, PartialEq, Eq)]
pub enum TerminalCommand {
    Copy(String),
    Bell,
    /// Name the window until the program leaves. An empty title gives it back its own.
    Title(String),
    /// Take the mouse, as at the start, or leave it to the terminal.
    Mouse(bool),
    /// Draw everything again, since something else may have written there.
    Repaint,
    Suspend,
    Quit,
    /// End the program, which could not do what it was started for.
    Fail(String),
}

/// All that the terminal should show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub cells: Buffer,
    /// Shown only while there is somewhere to type.
    pub(crate) cursor: Option<Position>,
    /// Whether other characters, as in players' names, must be shown as question marks.
    pub(crate) is_ascii: bool,
}
