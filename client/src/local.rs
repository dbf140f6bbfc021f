//! The app's backend for the player at this machine, who has its files, its own servers and the network.

use std::future::pending;

use ironwake_connection::Transport;
use ironwake_shared::Text;
use ironwake_tui::driver::Backend;
use ironwake_tui::event::{Effect, Event};
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::ProfileSummary;

use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::replays::{self, ReplayStore};
use crate::server_connection::ServerConnection;

pub(crate) struct LocalBackend {
    profile: Profile,
    preferences: PreferencesFile,
    connection: Option<ServerConnection>,
}

impl LocalBackend {
    pub(crate) fn new(profile: Profile) -> Self {
        Self { profile, preferences: PreferencesFile::usual(), connection: None }
    }

    /// Hangs up, and stops the player's own server.
    async fn disconnect(&mut self) {
        if let Some(connection) = self.connection.take() {
            connection.close().await;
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
        self.preferences.load().map_err(printable)
    }

    async fn next_event(&mut self) -> Event {
        match &mut self.connection {
            Some(connection) => Event::Link(connection.next().await),
            None => pending().await,
        }
    }

    async fn execute(&mut self, effect: Effect) -> anyhow::Result<Option<Event>> {
        let changes_profile =
            matches!(effect, Effect::Disconnect | Effect::Rename(_) | Effect::ForgetBookmark(_));
        match (effect, &mut self.connection) {
            (Effect::Connect(request), connection) => {
                *connection = Some(ServerConnection::open(&request, &self.profile, |_| {}).await?)
            }
            (Effect::Send(message), Some(connection)) => connection.send(message),
            (Effect::Reconnect(answer), Some(connection)) => connection.reconnect(answer),
            (Effect::Send(_) | Effect::Reconnect(_), None) => {}
            (Effect::Disconnect, _) => self.disconnect().await,
            (Effect::Rename(name), _) => self.profile.rename(name)?,
            (Effect::ForgetBookmark(code), _) => {
                self.profile.forget(|bookmark| bookmark.code == code)?
            }
            (Effect::SavePreferences(preferences), _) => {
                let fault = self.preferences.save(preferences).err();
                return Ok(fault.map(printable).map(Event::PreferencesNotSaved));
            }
            (Effect::SaveMutes(mutes), _) => self.profile.set_mutes(mutes)?,
            (Effect::SaveBestScores(bests), _) => self.profile.set_best_scores(bests)?,
            (Effect::SaveReplay(saved_replay), _) => {
                ReplayStore::of(&self.profile).save(&saved_replay)?
            }
            (Effect::QueryReplays(query), _) => {
                return Ok(Some(Event::ReplayAnswer(ReplayStore::of(&self.profile).answer(query))));
            }
            (Effect::ExportReplay(checked), _) => {
                let saved = replays::export(checked.replay()).map_err(|error| error.to_string());
                return Ok(Some(Event::ReplayExported(saved)));
            }
            (
                Effect::OpenToInternet(_)
                | Effect::Browse(_)
                | Effect::ResumeGuest(_)
                | Effect::Terminal(_),
                _,
            ) => {}
        }
        Ok(changes_profile.then(|| Event::Profile(self.profile())))
    }

    async fn close(mut self) {
        self.profile.announce_closing();
        self.disconnect().await;
    }
}

/// An error that may quote a file, as text that is safe to show.
fn printable(error: impl ToString) -> String {
    Text::new(&error.to_string()).to_string()
}
