//! A player's unfinished matches on every server, as the menu and `ironwake status` list them.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use ironwake_connection::SeatReport;
use ironwake_connection::session::Target;
use ironwake_shared::protocol::{AddressList, RoomSummary, Turn};
use ironwake_shared::{Text, games};

use crate::connect::ConnectRequest;
use crate::profile::{Bookmark, MatchKind, Mutes, SavedServer};
use crate::ui::text::countdown;

/// What each server last said, and when.
#[derive(Debug, Default)]
pub struct MyGames(BTreeMap<AddressList, (Option<Vec<RoomSummary>>, Instant)>);

/// One line of the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLine {
    /// Which room it is.
    pub room: Bookmark,
    /// Whom it waits for.
    pub state: State,
    /// Who else has a seat, as far as that is known.
    pub opponents: Vec<Text>,
    /// The time that is left in the round, if its clock is running.
    pub left: Option<Duration>,
}

/// How a match stands. The most pressing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// As its server says.
    Known(Turn),
    /// Its server has yet to answer.
    Asking,
    /// Its server cannot be reached.
    Unreached,
    /// It is on the player's own server, which runs only while they are in it.
    Stopped,
}

impl MyGames {
    /// Takes in a report that came at `now`.
    pub fn update(&mut self, SeatReport { server, rooms }: SeatReport, now: Instant) {
        self.0.insert(server, (rooms.ok(), now));
    }

    /// How many servers have answered or failed to.
    pub fn servers_heard(&self) -> usize {
        self.0.len()
    }

    /// Every match, with those that wait for the player first and the most urgent of them first.
    /// `bookmarks` stand in for the servers that have not answered.
    pub fn lines(&self, bookmarks: &[Bookmark], mutes: &Mutes, now: Instant) -> Vec<GameLine> {
        let mut lines = Vec::new();
        for (server, (rooms, at)) in &self.0 {
            let age = now.saturating_duration_since(*at);
            lines.extend(rooms.iter().flatten().filter_map(|it| GameLine::of(it, server, age)));
        }
        let unlisted =
            bookmarks.iter().filter(|it| lines.iter().all(|line| line.room.code != it.code));
        let unlisted = Vec::from_iter(unlisted.filter_map(|it| self.stand_in(it)));
        lines.retain(|it| !(it.is_challenge() && it.opponents.iter().any(|name| mutes.has(name))));
        lines.extend(unlisted);
        lines.sort_by_key(|line| (line.state, line.left.unwrap_or(Duration::MAX)));
        lines
    }

    /// A bookmark's line, unless its server has said that the room is gone.
    fn stand_in(&self, bookmark: &Bookmark) -> Option<GameLine> {
        let state = match &bookmark.server {
            SavedServer::Remote(own) => {
                match self.0.iter().find(|(server, _)| server.overlaps(own)) {
                    Some((_, (Some(_), _))) => return None,
                    Some((_, (None, _))) => State::Unreached,
                    None => State::Asking,
                }
            }
            SavedServer::Offline | SavedServer::Hosted { .. } => State::Stopped,
        };
        Some(GameLine { room: bookmark.clone(), state, opponents: Vec::new(), left: None })
    }
}

impl GameLine {
    fn of(summary: &RoomSummary, server: &AddressList, age: Duration) -> Option<Self> {
        let (own, server) = (summary.own.clone()?, SavedServer::Remote(server.clone()));
        let kind = MatchKind::of(&summary.settings);
        let room = Bookmark { game: summary.game.clone(), code: summary.code, server, kind };
        let left = own.left_secs.map(|secs| Duration::from_secs(secs.into()).saturating_sub(age));
        Some(Self { room, state: State::Known(own.turn), opponents: own.opponents, left })
    }

    /// Whether it waits for the player.
    pub fn is_due(&self) -> bool {
        matches!(self.state, State::Known(turn) if turn.is_due())
    }

    fn is_challenge(&self) -> bool {
        self.state == State::Known(Turn::Challenged)
    }

    /// The way there. Entering the room would accept a challenge, so that is answered in the lobby.
    pub(crate) fn request(&self) -> ConnectRequest {
        let request = self.room.request();
        if self.is_challenge() {
            ConnectRequest { target: Target::Lobby, ..request }
        } else {
            request
        }
    }

    /// Its state, its game, its opponents, its time and its server, in words.
    pub fn columns(&self) -> [String; 5] {
        let Bookmark { game, server, kind, .. } = &self.room;
        let info = games::find(game).ok().map(|game| &game.info);
        let (title, is_solo) = info.map_or((&**game, false), |it| (it.title, it.has_solo()));
        let opponents = match (server, kind) {
            (_, MatchKind::HotSeat) => "at one keyboard".into(),
            (SavedServer::Offline, _) if !is_solo => "the computer".into(),
            _ => Vec::from_iter(self.opponents.iter().map(|name| &**name)).join(", "),
        };
        let state = match self.state {
            State::Known(turn) => describe(turn),
            State::Asking => "asking",
            State::Unreached => "no answer",
            State::Stopped => "saved",
        };
        let left = self.left.map(|left| format!("{} left", countdown(left))).unwrap_or_default();
        [state.into(), title.into(), opponents, left, server.to_string()]
    }
}

/// Whatever waits for the player says `your move`, which scripts look for.
pub(crate) fn describe(turn: Turn) -> &'static str {
    match turn {
        Turn::Yours => "your move",
        Turn::Challenged => "your move: challenge",
        Turn::Rematch => "your move: rematch",
        Turn::Over => "finished",
        Turn::Theirs => "their move",
        Turn::Paused => "paused",
        Turn::Unfilled => "not begun",
    }
}
