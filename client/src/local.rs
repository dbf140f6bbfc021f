//! The agent of the player at this machine, who has its files, its own servers and the network.

use std::future::pending;

use ironwake_shared::Text;

use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::replays::{self, ReplayStore};
use crate::visit::ServerConnection;
use ironwake_connection::link::LinkEvent;
use ironwake_tui::driver::Backend;
use ironwake_tui::event::{Effect, Event};
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::ProfileSummary;

pub(crate) struct LocalBackend {
    profile: Profile,
    preferences: PreferencesFile,
    visit: Option<ServerConnection>,
}

impl LocalBackend {
    pub(crate) fn new(profile: Profile) -> Self {
        Self { profile, preferences: PreferencesFile::usual(), visit: None }
    }

    /// Hangs up, and stops the player's own server.
    async fn hang_up(&mut self) {
        if let Some(visit) = self.visit.take() {
            visit.close().await;
        }
    }
}

impl Backend for LocalBackend {
    fn profile(&self) -> ProfileSummary {
        ProfileSummary {
            name: self.profile.name(),
            recent: self.profile.recent(),
            bookmarks: self.profile.bookmarks(),
            mutes: self.profile.mutes(),
            bests: self.profile.bests(),
            is_newcomer: self.profile.is_newcomer(),
            gateway: None,
        }
    }

    fn load_preferences(&mut self) -> Result<Preferences, String> {
        self.preferences.load().map_err(harmless)
    }

    async fn next(&mut self) -> LinkEvent {
        match &mut self.visit {
            Some(visit) => visit.next().await,
            None => pending().await,
        }
    }

    async fn execute(&mut self, effect: Effect) -> anyhow::Result<Option<Event>> {
        let changes_home =
            matches!(effect, Effect::Disconnect | Effect::Rename(_) | Effect::ForgetBookmark(_));
        match (effect, &mut self.visit) {
            (Effect::Connect(trip), visit) => {
                *visit =
                    Some(ServerConnection::open(&trip, &self.profile, |_| {}).await?.insisting())
            }
            (Effect::Send(message), Some(visit)) => visit.send(message),
            (Effect::Reconnect(answer), Some(visit)) => visit.reconnect(answer),
            (Effect::Send(_) | Effect::Reconnect(_), None) => {}
            (Effect::Disconnect, _) => self.hang_up().await,
            (Effect::Rename(name), _) => self.profile.rename(name)?,
            (Effect::ForgetBookmark(code), _) => {
                self.profile.forget(|bookmark| bookmark.code == code)?
            }
            (Effect::SavePreferences(preferences), _) => {
                let fault = self.preferences.save(preferences).err();
                return Ok(fault.map(harmless).map(Event::PreferencesNotSaved));
            }
            (Effect::SaveMutes(mutes), _) => self.profile.keep_mutes(mutes)?,
            (Effect::SaveBestScores(bests), _) => self.profile.keep_bests(bests)?,
            (Effect::SaveReplay(saved_replay), _) => {
                ReplayStore::of(&self.profile).keep(&saved_replay)?
            }
            (Effect::QueryReplays(query), _) => {
                return Ok(Some(Event::ReplayAnswer(ReplayStore::of(&self.profile).answer(query))));
            }
            (Effect::ExportReplay(checked), _) => {
                let saved = replays::export(checked.replay()).map_err(|error| error.to_string());
                return Ok(Some(Event::ReplayExported(saved)));
            }
            (Effect::ResumeGuest(_) | Effect::Terminal(_), _) => {}
        }
        Ok(changes_home.then(|| Event::Profile(self.profile())))
    }

    async fn close(mut self) {
        self.profile.announce_closing();
        self.hang_up().await;
    }
}

/// An error that may quote a file, as text that is safe to show.
fn harmless(error: impl ToString) -> String {
    Text::new(&error.to_string()).to_string()
}
