//! What every part of the app may read.

use std::time::{Duration, Instant};

use ironwake_shared::reach::ReachStatus;
use ratatui::layout::Size;

use crate::games::{self, Entry};
use crate::gateway::Browser;
use crate::my_games::{GameLine, MyGames};
use crate::preferences::Preferences;
use crate::profile::ProfileSummary;
use crate::ui::{NARROW, Theme};

/// The smallest window. Some games and modals need more columns.
pub(crate) const MIN_SIZE: Size = Size::new(NARROW, 24);
/// The time from one picture of an animation to the next.
pub(crate) const FRAME_TIME: Duration = Duration::from_millis(33);

pub(crate) struct Env {
    pub(crate) games: &'static [Entry],
    pub(crate) theme: Theme,
    pub(crate) profile: ProfileSummary,
    pub(crate) preferences: Preferences,
    /// The ways in to the player's own server, while they host.
    pub(crate) reach: Option<ReachStatus>,
    /// What the servers say of the player's seats, while those are followed.
    pub(crate) my_games: MyGames,
    pub(crate) size: Size,
    /// The time of the latest event.
    pub(crate) now: Instant,
}

impl Env {
    pub(crate) fn is_too_small(&self) -> bool {
        self.size.width < MIN_SIZE.width || self.size.height < MIN_SIZE.height
    }

    pub(crate) fn browser(&self) -> Option<Browser> {
        self.profile.gateway.as_ref()?.browser
    }

    pub(crate) fn has_touch(&self) -> bool {
        self.browser().is_some_and(|browser| browser.has_touch)
    }

    pub(crate) fn game(&self, id: &str) -> Option<&'static Entry> {
        games::find(self.games, id)
    }

    pub(crate) fn game_lines(&self) -> Vec<GameLine> {
        self.my_games.lines(&self.profile.bookmarks, &self.profile.mutes, self.now)
    }

    /// The title of the game with this id, or the id if this client has no such game.
    pub(crate) fn game_title<'a>(&self, id: &'a str) -> &'a str {
        self.game(id).map_or(id, |game| game.info.title)
    }
}
