//! A session and the server that it is with, and what follows from the two.

use ironwake_connection::session::{LinkState, Session};
use ironwake_shared::protocol::{Code, Phase, Room};
use ironwake_shared::round::Activity;

use crate::app::env::Env;
use crate::app::pages::room;
use crate::connect::{ConnectRequest, ServerChoice};
use crate::games::{self, Entry};

/// The page on show. Moving to another closes whatever was opened over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    /// Connecting, or waiting for a match's snapshot.
    Loading,
    Lobby,
    Room(Code),
    Match {
        room: Code,
        number: u32,
        is_over: bool,
    },
}

pub(crate) struct ServerState {
    pub(crate) choice: ServerChoice,
    pub(crate) session: Session,
    games: &'static [Entry],
}

impl ServerState {
    pub(super) fn new(request: ConnectRequest, games: &'static [Entry]) -> Self {
        Self { choice: request.server, session: Session::new(request.target), games }
    }

    pub(crate) fn page(&self) -> Page {
        match (self.session.room(), self.session.match_state()) {
            (Some(&Room { code, matches, .. }), Some(state)) => {
                Page::Match { room: code, number: matches, is_over: state.outcome.is_some() }
            }
            (Some(room), None) if room.phase == Phase::Waiting => Page::Room(room.code),
            (None, _) if self.session.lobby().is_some() => Page::Lobby,
            _ => Page::Loading,
        }
    }

    pub(super) fn room_model<'a>(&'a self, env: &'a Env) -> Option<room::Model<'a>> {
        room::Model::of(&self.session, self.is_hosting(), env)
    }

    pub(crate) fn room_game(&self) -> Option<&'static Entry> {
        games::find(self.games, &self.session.room()?.game)
    }

    /// The messages in the server's welcome, a line each.
    pub(crate) fn notices(&self) -> String {
        let notices = self.session.welcome().into_iter().flat_map(|welcome| &welcome.notices);
        Vec::from_iter(notices.map(|notice| &**notice)).join("\n")
    }

    /// What to tell the player while the link is down.
    pub(crate) fn outage(&self) -> Option<String> {
        let LinkState::Down { cause, attempt } = self.session.link_state() else { return None };
        if cause.is_awaiting_host() {
            return None;
        }
        let is_unsent = self.session.match_state().is_some_and(|state| !state.is_settled());
        let orders =
            if is_unsent { "\nYour orders leave as soon as the connection is back." } else { "" };
        Some(format!("Reconnecting, try {attempt}. {cause}{orders}"))
    }

    /// The columns that the match on show needs, if the window has fewer.
    pub(super) fn missing_width(&self, env: &Env) -> Option<u16> {
        self.session.match_state()?;
        Some(self.room_game()?.min_width).filter(|&width| width > env.size.width)
    }

    pub(super) fn is_awaiting_host(&self) -> bool {
        matches!(self.session.link_state(), LinkState::Down { cause, .. } if cause.is_awaiting_host())
    }

    pub(crate) fn is_up(&self) -> bool {
        matches!(self.session.link_state(), LinkState::Up { .. })
    }

    pub(crate) fn is_remote(&self) -> bool {
        matches!(self.choice, ServerChoice::Remote { .. })
    }

    /// Whether the player runs this server, and others may be on it.
    pub(crate) fn is_hosting(&self) -> bool {
        matches!(self.choice, ServerChoice::Hosted { .. }) && self.page() != Page::Loading
    }

    /// Whether the player has a part in a match that is under way.
    pub(super) fn is_playing(&self) -> bool {
        let state = self.session.match_state().filter(|state| state.outcome.is_none());
        state.is_some_and(|it| it.viewer.seat().is_some() && it.activity() != Activity::Out)
    }

    pub(crate) fn is_match_over(&self) -> bool {
        matches!(self.page(), Page::Match { is_over: true, .. })
    }

    /// Whether the player has the only seat in their room.
    pub(crate) fn is_solo(&self) -> bool {
        self.session.room().is_some_and(|room| room.you.is_some() && room.settings.is_solo())
    }

    /// Whether the room is one for two people at this keyboard.
    pub(crate) fn is_hot_seat(&self) -> bool {
        matches!(self.choice, ServerChoice::Offline { .. })
            && self.session.room().is_some_and(|it| it.settings.is_hot_seat())
    }

    /// Whether this is `server`, as far as its addresses tell.
    pub(crate) fn is_on(&self, server: &ServerChoice) -> bool {
        use ServerChoice::Remote;
        matches!((&self.choice, server), (Remote { address, .. }, Remote { address: other, .. }) if address.overlaps(other))
    }

    /// Whether there could be anybody to chat with.
    pub(super) fn can_chat(&self) -> bool {
        !matches!(self.choice, ServerChoice::Offline { .. }) && self.page() != Page::Loading
    }
}
