//! The agent of somebody who came through a gateway.
//!
//! It holds one ready-made [`ConnectOptions`] and one locker. No address, path or setting that the app names
//! is ever acted on, so nothing that a visitor types can reach another server or a file.

use std::future::pending;
use std::net::IpAddr;
use std::sync::Arc;

use anyhow::ensure;
use ironwake_shared::protocol::archive;
use ironwake_shared::protocol::{GoodbyeKind, Name, ServerMessage};
use tokio::task::spawn_blocking;

use crate::identity::{Identity, ResumeCode};
use crate::lockers::Locker;
use crate::presence::Ping;
use crate::reclaim::SeatTracker;
use crate::{Caller, GatewayState};
use ironwake_connection::link::{Answer, ConnectOptions, Link, LinkError, LinkEvent};
use ironwake_tui::connect::{ConnectRequest, ServerChoice};
use ironwake_tui::driver::Backend;
use ironwake_tui::event::{Effect, Event};
use ironwake_tui::gateway::{GatewayInfo, GuestPrompt, StartRoom};
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::ProfileSummary;

const ELSEWHERE: &str =
    "Over ssh you can play only on this server. For another, install Ironwake and join from there.";
const NO_FILES: &str = "Over ssh, replays stay on the server: see Match history in its lobby.";
const UNREADABLE: &str = "The gateway cannot read your settings.";
const UNKNOWN_CODE: &str = "That resume code is not known here: check it, and try again.";
const UNKEPT: &str = "The gateway cannot keep your settings.";

pub(crate) struct GatewayBackend {
    state: GatewayState,
    user: String,
    address: IpAddr,
    /// A guest counts as connected for as long as this is held.
    ping: Arc<Ping>,
    /// Only a guest has one.
    tracker: Option<SeatTracker>,
    identity: Identity,
    options: ConnectOptions,
    link: Option<Link>,
    /// Nothing is written for anyone whom the server has not let in, so its limits bound the files.
    is_admitted: bool,
    gateway: GatewayInfo,
    locker: Locker,
    /// The locker as it is on disk. One that cannot be read is left as it is.
    kept: Option<Locker>,
}

/// What a visitor is known by.
pub(crate) enum Login<'a> {
    Key(&'a [u8]),
    Guest(ResumeCode),
}

impl GatewayBackend {
    pub(crate) async fn new(
        state: &GatewayState,
        caller: Caller<'_>,
        login: Login<'_>,
        opening: (StartRoom, Option<GuestPrompt>),
        ping: Arc<Ping>,
    ) -> anyhow::Result<Self> {
        let (identity, guest) = match login {
            Login::Key(key) => (state.seal().holder_of(key), None),
            Login::Guest(guest) => {
                state.presence().insert(&guest, &ping);
                (state.seal().guest(&guest), Some(guest))
            }
        };
        let (shared, owner) = (state.clone(), identity.clone());
        let kept = spawn_blocking(move || shared.lockers().load(&owner)).await?;
        let mut visitor = Self {
            state: state.clone(),
            user: caller.user.into(),
            address: caller.address,
            ping,
            gateway: state.describe(caller, guest.as_ref(), opening)?,
            tracker: guest.map(|guest| SeatTracker::spawn(state.clone(), caller, guest)),
            options: state.options(caller, identity.clone()),
            identity,
            link: None,
            is_admitted: false,
            locker: kept.clone().unwrap_or_default(),
            kept,
        };
        if let Some(name) = visitor.locker.wanted_name.as_ref().and_then(|name| name.parse().ok()) {
            visitor.rename(name);
        }
        Ok(visitor)
    }

    /// Becomes the guest whose resume code was `typed`.
    async fn resume(&mut self, typed: &str) -> anyhow::Result<Event> {
        let Some(guest) = self.state.seal().recognise(typed) else {
            return Ok(Event::ResumeRefused(UNKNOWN_CODE.into()));
        };
        self.hang_up().await;
        let caller = Caller { key: None, user: &self.user, address: self.address };
        let (login, opening) = (Login::Guest(guest), (self.gateway.start_room, None));
        let mut resumed = Self::new(&self.state, caller, login, opening, self.ping.clone()).await?;
        (resumed.options.password, resumed.options.invite) =
            (self.options.password.take(), self.options.invite);
        *self = resumed;
        Ok(Event::GuestResumed(self.profile(), self.load_preferences()))
    }

    fn is_here(&self, server: &ServerChoice) -> bool {
        matches!(server, ServerChoice::Remote { address, pin }
            if *server == self.gateway.server_choice() || self.state.serves(address, *pin))
    }

    fn connect(&mut self) {
        self.link = Some(Link::open(self.options.clone()));
    }

    async fn hang_up(&mut self) {
        if let Some(link) = self.link.take() {
            link.close().await;
        }
        self.keep().await;
    }

    fn rename(&mut self, name: Name) {
        self.locker.wanted_name = Some(name.to_string());
        (self.options.name, self.options.name_chosen) = (name, true);
    }

    /// Brings the locker on disk up to date, and tells whether it is.
    async fn keep(&mut self) -> bool {
        if self.is_admitted && self.kept.as_ref().is_some_and(|kept| *kept != self.locker) {
            let (state, owner) = (self.state.clone(), self.identity.clone());
            let locker = self.locker.clone();
            let saved =
                spawn_blocking(move || state.lockers().save(&owner, &locker).map(|()| locker));
            if let Ok(Ok(locker)) = saved.await {
                self.kept = Some(locker);
            }
        }
        self.kept.as_ref() == Some(&self.locker)
    }
}

impl Backend for GatewayBackend {
    fn profile(&self) -> ProfileSummary {
        ProfileSummary {
            name: self.options.name.clone(),
            is_newcomer: false,
            recent: Vec::new(),
            bookmarks: Vec::new(),
            mutes: self.locker.mutes.clone(),
            bests: self.locker.bests.clone(),
            gateway: Some(self.gateway.clone()),
        }
    }

    fn load_preferences(&mut self) -> Result<Preferences, String> {
        self.kept.as_ref().map(|kept| kept.preferences).ok_or_else(|| UNREADABLE.into())
    }

    async fn next(&mut self) -> LinkEvent {
        let Some(link) = &mut self.link else { return pending().await };
        loop {
            match link.next().await {
                // It is the gateway's and not the visitor's, and would redraw an idle screen.
                LinkEvent::RoundTrip(_) => {}
                LinkEvent::Up(server_info) => {
                    self.is_admitted = true;
                    // From here on the server remembers the name.
                    self.options.name = Name::nearest(&server_info.welcome.name);
                    (self.options.name_chosen, self.locker.wanted_name) = (false, None);
                    return LinkEvent::Up(server_info);
                }
                LinkEvent::Closed(LinkError::Goodbye(goodbye))
                    if goodbye.kind == GoodbyeKind::Name =>
                {
                    // A name that was refused must not bar the way at every later visit.
                    (self.options.name_chosen, self.locker.wanted_name) = (false, None);
                    return LinkEvent::Closed(goodbye.into());
                }
                event => {
                    if let (LinkEvent::Message(ServerMessage::Room(room)), Some(tracker)) =
                        (&event, &self.tracker)
                    {
                        tracker.observe(room);
                    }
                    return event;
                }
            }
        }
    }

    async fn execute(&mut self, effect: Effect) -> anyhow::Result<Option<Event>> {
        let changes_home =
            matches!(effect, Effect::Disconnect | Effect::Rename(_) | Effect::ForgetBookmark(_));
        match effect {
            Effect::Connect(ConnectRequest { server, target }) => {
                ensure!(self.is_here(&server), ELSEWHERE);
                self.options.invite = target.code().or(self.options.invite);
                self.connect();
            }
            Effect::Send(message) => {
                if let Some(link) = &mut self.link {
                    link.send(message);
                }
            }
            Effect::Reconnect(answer) => {
                match answer {
                    Answer::Password(password) => self.options.password = Some(password),
                    Answer::Name(name) => self.rename(name),
                    // Only the gateway's host can accept a key.
                    Answer::Trust(_) => {}
                }
                self.connect();
            }
            Effect::ResumeGuest(typed) => return self.resume(&typed).await.map(Some),
            Effect::Disconnect => self.hang_up().await,
            Effect::Rename(name) => {
                self.rename(name);
                self.keep().await;
            }
            Effect::SavePreferences(preferences) => {
                self.locker.preferences = preferences;
                return Ok((!self.keep().await).then(|| Event::PreferencesNotSaved(UNKEPT.into())));
            }
            Effect::SaveMutes(mutes) => {
                self.locker.mutes = mutes;
                ensure!(self.keep().await, UNKEPT);
            }
            Effect::SaveBestScores(bests) => {
                self.locker.bests = bests;
                ensure!(self.keep().await, UNKEPT);
            }
            Effect::QueryReplays(_) => {
                return Ok(Some(Event::ReplayAnswer(archive::Answer::Refused(NO_FILES.into()))));
            }
            Effect::ExportReplay(_) => {
                return Ok(Some(Event::ReplayExported(Err(NO_FILES.into()))));
            }
            Effect::ForgetBookmark(_) | Effect::SaveReplay(_) | Effect::Terminal(_) => {}
        }
        Ok(changes_home.then(|| Event::Profile(self.profile())))
    }

    async fn close(mut self) {
        self.hang_up().await;
    }
}
