//! The app's backend for the player at this machine, who has its files, its own servers and the network.

use futures_util::future::OptionFuture;
use ironwake_connection::link::Link;
use ironwake_connection::{Follower, Transport};
use ironwake_reach::Browser;
use ironwake_shared::Text;
use ironwake_shared::reach::{NearbyHost, ReachStatus};
use ironwake_tui::driver::Backend;
use ironwake_tui::event::{Effect, Event};
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::ProfileSummary;
use tokio::sync::watch;

use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::reach::next_value;
use crate::replays::{self, ReplayStore};
use crate::server_connection::ServerConnection;

pub(crate) struct LocalBackend {
    profile: Profile,
    preferences: PreferencesFile,
    connection: Option<ServerConnection>,
    /// That of a second player at this keyboard.
    second: Option<Link>,
    follower: Option<Follower>,
    reach: Option<watch::Receiver<ReachStatus>>,
    nearby: Option<(watch::Receiver<Vec<NearbyHost>>, Browser)>,
}

impl LocalBackend {
    pub(crate) fn new(profile: Profile) -> Self {
        let (connection, second, follower, reach, nearby) = Default::default();
        Self {
            profile,
            preferences: PreferencesFile::usual(),
            connection,
            second,
            follower,
            reach,
            nearby,
        }
    }

    /// Hangs up, and stops the player's own server.
    async fn disconnect(&mut self) {
        OptionFuture::from(self.second.take().map(Link::close)).await;
        if let Some(connection) = self.connection.take() {
            connection.close().await;
        }
    }
}

impl Backend for LocalBackend {
    fn profile(&self) -> ProfileSummary {
        ProfileSummary {
            name: self.profile.name(),
            last_game: self.profile.last_game(),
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
        let link = OptionFuture::from(self.connection.as_mut().map(Transport::next));
        tokio::select! {
            // The room is drawn only once the ways in to it are known.
            biased;
            status = next_value(self.reach.as_mut()) => Event::Reach(status),
            Some(event) = link => Event::Link(event),
            Some(event) = OptionFuture::from(self.second.as_mut().map(Link::next)) => Event::SecondLink(event),
            Some(report) = OptionFuture::from(self.follower.as_mut().map(Follower::next)) => Event::Seats(report),
            hosts = next_value(self.nearby.as_mut().map(|it| &mut it.0)) => Event::Nearby(hosts),
        }
    }

    async fn execute(&mut self, effect: Effect) -> anyhow::Result<Option<Event>> {
        let changes_profile =
            matches!(effect, Effect::Disconnect | Effect::Rename(_) | Effect::ForgetBookmark(_));
        match (effect, &mut self.connection) {
            (Effect::Connect(request), connection) => {
                let preferences = self.preferences.load_or_quiet();
                let opened = ServerConnection::open(&request, &self.profile, &preferences, |_| {});
                self.reach = connection.insert(opened.await?).reach();
            }
            (Effect::OpenToInternet(more), Some(connection)) => {
                connection.open_to_internet(&more)?
            }
            (Effect::CloseToInternet, Some(connection)) => connection.close_to_internet()?,
            (Effect::OpenToInternet(_) | Effect::CloseToInternet, None) => {}
            (Effect::Browse(is_wanted), _) => {
                let browser = is_wanted.then(Browser::start);
                self.nearby = browser.map(|browser| (browser.hosts(), browser));
            }
            (Effect::Send(message), Some(connection)) => connection.send(message),
            (Effect::ConnectSecond, connection) => {
                self.second = connection.as_ref().map(ServerConnection::open_second)
            }
            (Effect::SendSecond(message), _) => _ = self.second.as_mut().map(|it| it.send(message)),
            (Effect::Follow(is_wanted), _) => {
                self.follower =
                    is_wanted.then(|| Follower::start(self.profile.followed().logins()));
            }
            (Effect::Reconnect(answer), Some(connection)) => connection.reconnect(answer),
            (Effect::Send(_) | Effect::Reconnect(_), None) => {}
            (Effect::Disconnect, _) => self.disconnect().await,
            (Effect::Rename(name), _) => self.profile.rename(name)?,
            (Effect::ForgetBookmark(code), _) => {
                self.profile.forget(|bookmark| bookmark.code == code)?
            }
            (Effect::SavePreferences(preferences), connection) => {
                connection.iter_mut().for_each(|it| it.set_announced(preferences.nearby));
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
            (Effect::ResumeGuest(_) | Effect::Terminal(_), _) => {}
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
