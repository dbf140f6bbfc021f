//! Carries out the app's effects on this machine: its profile, its own servers and the network.

use std::collections::VecDeque;
use std::future::pending;
use std::time::Instant;

use anyhow::Context;
use ironwake_shared::{Dice, Seed, Text};

use crate::app::{App, Chore, Effect, Event, Frame, Home};
use crate::games;
use crate::preferences::PreferencesFile;
use crate::profile::Profile;
use crate::replays::{self, Shelf};
use crate::ui::Theme;
use crate::visit::Visit;

pub(crate) struct Driver {
    app: App,
    profile: Profile,
    preferences: PreferencesFile,
    visit: Option<Visit>,
}

impl Driver {
    pub(crate) fn new(profile: Profile, theme: Theme) -> anyhow::Result<Self> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).ok().context("This system gives no random numbers.")?;
        let app =
            App::new(games::ALL, theme, home(&profile), Dice::new(Seed(seed)), Instant::now());
        Ok(Self { app, profile, preferences: PreferencesFile::usual(), visit: None })
    }

    /// The next event from the link or the clock. Cancelling the wait loses none.
    pub(crate) async fn next(&mut self) -> Event {
        let deadline = self.app.deadline();
        let link = async {
            match &mut self.visit {
                Some(visit) => visit.next().await,
                None => pending().await,
            }
        };
        let tick = async {
            match deadline {
                Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
                None => pending().await,
            }
        };
        tokio::select! {
            event = link => Event::Link(event),
            () = tick => Event::Tick,
        }
    }

    /// Gives `event` to the app and carries out what follows, except what is for the terminal.
    pub(crate) async fn dispatch(&mut self, event: Event) -> Vec<Chore> {
        let is_launch = matches!(event, Event::Launch(_));
        let (mut events, mut chores) = (VecDeque::from([event]), Vec::new());
        if is_launch {
            events.push_back(Event::Preferences(self.preferences.load().map_err(harmless)));
        }
        while let Some(event) = events.pop_front() {
            for effect in self.app.update(event, Instant::now()) {
                match self.carry_out(effect, &mut chores).await {
                    Ok(answer) => events.extend(answer),
                    Err(error) => events.push_back(Event::Failed(error.to_string())),
                }
            }
        }
        chores
    }

    pub(crate) fn draw(&mut self) -> Frame {
        self.app.draw()
    }

    /// Hangs up, and gives up the profile.
    pub(crate) async fn close(mut self) {
        self.profile.announce_closing();
        self.hang_up().await;
    }

    /// Hangs up, and stops the player's own server.
    async fn hang_up(&mut self) {
        if let Some(visit) = self.visit.take() {
            visit.close().await;
        }
    }

    async fn carry_out(
        &mut self,
        effect: Effect,
        chores: &mut Vec<Chore>,
    ) -> anyhow::Result<Option<Event>> {
        let changes_home = matches!(effect, Effect::Close | Effect::Rename(_) | Effect::Forget(_));
        match (effect, &mut self.visit) {
            (Effect::Open(venue), visit) => {
                *visit = Some(Visit::open(&venue, &self.profile).await?.insisting())
            }
            (Effect::Send(message), Some(visit)) => visit.send(message),
            (Effect::Redial(answer), Some(visit)) => visit.redial(answer),
            (Effect::Send(_) | Effect::Redial(_), None) => {}
            (Effect::Close, _) => self.hang_up().await,
            (Effect::Rename(name), _) => self.profile.rename(name)?,
            (Effect::Forget(code), _) => self.profile.forget(|bookmark| bookmark.code == code)?,
            (Effect::Prefer(preferences), _) => {
                let fault = self.preferences.save(preferences).err();
                return Ok(fault.map(harmless).map(Event::PreferencesLost));
            }
            (Effect::Mute(mutes), _) => self.profile.keep_mutes(mutes)?,
            // The shelf is a convenience, and a full disk must not end a visit.
            (Effect::Shelve(keepsake), _) => drop(Shelf::of(&self.profile).keep(&keepsake)),
            (Effect::Consult(query), _) => {
                return Ok(Some(Event::Shelf(Shelf::of(&self.profile).answer(query))));
            }
            (Effect::Export(film), _) => {
                let saved = replays::export(film.replay()).map_err(|error| error.to_string());
                return Ok(Some(Event::Exported(saved)));
            }
            (Effect::Terminal(chore), _) => chores.push(chore),
        }
        Ok(changes_home.then(|| Event::Home(home(&self.profile))))
    }
}

/// An error that may quote a file, as text that is safe to show.
fn harmless(error: impl ToString) -> String {
    Text::new(&error.to_string()).to_string()
}

fn home(profile: &Profile) -> Home {
    Home {
        name: profile.name(),
        recent: profile.recent(),
        unfinished: profile.bookmarks(),
        mutes: profile.mutes(),
        is_newcomer: profile.is_newcomer(),
    }
}
