//! The app's backend for somebody who came through a gateway.
//!
//! It holds one ready-made [`ConnectOptions`] and one visitor's data. No address, path or setting
//! that the app names is acted on, so nothing typed can reach another server or a file.

use std::future::pending;
use std::sync::Arc;

use anyhow::{Context, ensure};
use futures_util::future::OptionFuture;
use ironwake_connection::Follower;
use ironwake_connection::link::{Answer, ConnectOptions, Link, LinkError, LinkEvent};
use ironwake_shared::Text;
use ironwake_shared::protocol::{
    ClientMessage, GoodbyeKind, Name, PeerAddress, ServerMessage, Standing, archive,
};
use ironwake_tui::connect::{ConnectRequest, ServerChoice};
use ironwake_tui::driver::Backend;
use ironwake_tui::event::{Effect, Event};
use ironwake_tui::gateway::{
    Browser, GatewayInfo, GuestPrompt, NOT_ENCRYPTED, StartRoom, is_resume_code,
};
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::ProfileSummary;
use tokio::task::spawn_blocking;

use crate::identity::{Identity, ResumeCode};
use crate::login_request::LoginRequest;
use crate::presence::Ping;
use crate::reclaim::{self, Reclaim, SeatTracker};
use crate::state::GatewayState;
use crate::user_data::UserData;

const ELSEWHERE: &str =
    "Here you can play only on this server. For another, install Ironwake and join from there.";
const NO_FILES: &str = "Here, replays stay on the server: see Match history in its lobby.";
const UNREADABLE: &str = "The gateway cannot read your settings.";
const UNKNOWN_CODE: &str = "That resume code is not known here: check it, and try again.";
const UNKNOWN_USER: &str = "That resume code is not known here: check it, or use any other user \
    name to start as a new player.";
const ONLY_SSH: &str = "A resume code is for ssh. Here, type a linking code from Your devices.";
const NOT_SAVED: &str = "The gateway cannot keep your settings.";

pub(crate) struct GatewayBackend {
    state: Arc<GatewayState>,
    user: String,
    address: PeerAddress,
    /// A guest over ssh counts as connected for as long as this is held.
    ping: Option<Arc<Ping>>,
    /// Only a guest has one.
    tracker: Option<SeatTracker>,
    identity: Identity,
    options: ConnectOptions,
    link: Option<Link>,
    follower: Option<Follower>,
    last_game: Option<Text>,
    /// Nothing is written for anyone whom the server has not let in, so its limits bound the files.
    is_admitted: bool,
    gateway: GatewayInfo,
    data: UserData,
    /// The data as it is on disk. One that cannot be read is left as it is.
    stored: Option<UserData>,
}

/// What a visitor is known by.
enum Login<'a> {
    Key(&'a [u8]),
    Guest(ResumeCode),
    /// Whose page keeps its own way back.
    Browser(Identity),
}

impl GatewayBackend {
    /// Decides who is logging in, and makes the backend for them. An error is fit for them to read.
    pub(crate) async fn log_in(
        state: &Arc<GatewayState>,
        request: LoginRequest<'_>,
        ping: Arc<Ping>,
    ) -> anyhow::Result<Self> {
        let (master_key, mut start_room) = (&state.master_key, request.start_room());
        let mut prompt = None;
        let login = match request.key {
            // A resume code comes before a key, so that it works from any machine.
            _ if is_resume_code(request.user) => {
                Login::Guest(master_key.recognise(request.user).context(UNKNOWN_USER)?)
            }
            Some(key) => Login::Key(key),
            None if request.link().is_some() => Login::Guest(master_key.issue()?),
            None => Login::Guest(match reclaim::reclaim_seat(state, request, &ping).await {
                Reclaim::Granted(guest, room) => {
                    start_room = StartRoom::Invited(room);
                    guest
                }
                Reclaim::Ask(question) => {
                    prompt = Some(question);
                    master_key.issue()?
                }
            }),
        };
        let mut backend =
            Self::new(state, request, login, (start_room, prompt), Some(ping)).await?;
        backend.options.link = request.link();
        Ok(backend)
    }

    /// Likewise for a page, which may have a `token` from before. Returns the one for it to keep.
    pub(crate) async fn for_browser(
        state: &Arc<GatewayState>,
        request: LoginRequest<'_>,
        token: Option<String>,
        browser: Browser,
    ) -> anyhow::Result<(Self, ResumeCode)> {
        let master_key = &state.master_key;
        let earlier = token.and_then(|token| master_key.recognise(&token));
        let code = earlier.clone().map_or_else(|| master_key.issue(), Ok)?;
        let identity = if browser.is_exposed {
            master_key.exposed_guest(&code)
        } else {
            master_key.guest(&code)
        };
        let is_new = earlier.is_none()
            || state.look_up(identity.clone(), request.address, None).await
                == Some(Standing::Unknown);
        let opening = (request.start_room(), is_new.then_some(GuestPrompt::Name));
        let mut backend =
            Self::new(state, request, Login::Browser(identity), opening, None).await?;
        (backend.gateway.browser, backend.options.device) = (Some(browser), "browser".into());
        Ok((backend, code))
    }

    async fn new(
        state: &Arc<GatewayState>,
        request: LoginRequest<'_>,
        login: Login<'_>,
        opening: (StartRoom, Option<GuestPrompt>),
        ping: Option<Arc<Ping>>,
    ) -> anyhow::Result<Self> {
        let (identity, guest) = match login {
            Login::Key(key) => (state.master_key.holder_of(key), None),
            Login::Browser(identity) => (identity, None),
            Login::Guest(guest) => {
                ping.iter().for_each(|ping| state.presence.insert(&guest, ping));
                (state.master_key.guest(&guest), Some(guest))
            }
        };
        let (shared, owner) = (state.clone(), identity.clone());
        let stored = spawn_blocking(move || shared.user_data.load(&owner)).await?;
        let mut backend = Self {
            state: state.clone(),
            user: request.user.into(),
            address: request.address,
            ping,
            gateway: state.describe(request, guest.as_ref(), opening)?,
            tracker: guest.map(|guest| SeatTracker::spawn(state.clone(), request, guest)),
            options: state.options(request, identity.clone()),
            identity,
            link: None,
            follower: None,
            last_game: None,
            is_admitted: false,
            data: stored.clone().unwrap_or_default(),
            stored,
        };
        if let Some(name) = backend.data.wanted_name.as_ref().and_then(|name| name.parse().ok()) {
            backend.rename(name);
        }
        Ok(backend)
    }

    /// Becomes the guest whose resume code was `typed`.
    async fn resume(&mut self, typed: &str) -> anyhow::Result<Event> {
        if self.gateway.browser.is_some() {
            return Ok(Event::ResumeRefused(ONLY_SSH.into()));
        }
        let Some(guest) = self.state.master_key.recognise(typed) else {
            return Ok(Event::ResumeRefused(UNKNOWN_CODE.into()));
        };
        self.disconnect().await;
        let request = LoginRequest { key: None, user: &self.user, address: self.address };
        let (login, opening) = (Login::Guest(guest), (self.gateway.start_room, None));
        let mut resumed =
            Self::new(&self.state, request, login, opening, self.ping.clone()).await?;
        (resumed.options.password, resumed.options.invite) =
            (self.options.password.take(), self.options.invite);
        *self = resumed;
        Ok(Event::GuestResumed(self.profile(), self.load_preferences()))
    }

    fn is_here(&self, server: &ServerChoice) -> bool {
        matches!(server, ServerChoice::Remote { address, pin, .. }
            if (*address == self.gateway.server.clone().into() && pin.is_none()) || self.state.serves(address, *pin))
    }

    /// Keeps the options and the visitor's data in step with what the server says.
    fn observe(&mut self, event: LinkEvent) -> LinkEvent {
        match &event {
            LinkEvent::Up(server_info) => {
                (self.is_admitted, self.options.link) = (true, None);
                // From here on the server remembers the name.
                self.options.name = Name::nearest(&server_info.welcome.name);
                (self.options.name_chosen, self.data.wanted_name) = (false, None);
            }
            // What was refused must not bar the way at every later try.
            LinkEvent::Closed(LinkError::Goodbye(goodbye)) => match goodbye.kind {
                GoodbyeKind::Name => {
                    (self.options.name_chosen, self.data.wanted_name) = (false, None)
                }
                GoodbyeKind::Link => self.options.link = None,
                GoodbyeKind::Password if self.gateway.is_exposed() => {
                    let reason = format!("This server has a password. {NOT_ENCRYPTED}");
                    return LinkEvent::Closed(LinkError::Local(reason.into()));
                }
                _ => {}
            },
            LinkEvent::Message(ServerMessage::Room(room)) if room.you.is_some() => {
                self.tracker.iter().for_each(|tracker| tracker.observe(room));
                self.last_game = Some(room.game.clone());
            }
            _ => {}
        }
        event
    }

    fn connect(&mut self) {
        self.link = Some(Link::open(self.options.clone()));
    }

    async fn disconnect(&mut self) {
        if let Some(link) = self.link.take() {
            link.close().await;
        }
        self.save().await;
    }

    fn rename(&mut self, name: Name) {
        self.data.wanted_name = Some(name.to_string());
        (self.options.name, self.options.name_chosen) = (name, true);
    }

    /// Brings the data on disk up to date, and tells whether it is.
    async fn save(&mut self) -> bool {
        if self.gateway.is_exposed() {
            return true;
        }
        if self.is_admitted && self.stored.as_ref().is_some_and(|stored| *stored != self.data) {
            let (state, owner) = (self.state.clone(), self.identity.clone());
            let data = self.data.clone();
            let saved = spawn_blocking(move || state.user_data.save(&owner, &data).map(|()| data));
            if let Ok(Ok(data)) = saved.await {
                self.stored = Some(data);
            }
        }
        self.stored.as_ref() == Some(&self.data)
    }
}

impl Backend for GatewayBackend {
    fn profile(&self) -> ProfileSummary {
        ProfileSummary {
            name: self.options.name.clone(),
            is_newcomer: false,
            last_game: self.last_game.clone(),
            recent: Vec::new(),
            bookmarks: Vec::new(),
            mutes: self.data.mutes.clone(),
            bests: self.data.bests.clone(),
            gateway: Some(self.gateway.clone()),
        }
    }

    fn load_preferences(&mut self) -> Result<Preferences, String> {
        Ok(self.stored.as_ref().ok_or(UNREADABLE)?.preferences.clone())
    }

    async fn next_event(&mut self) -> Event {
        tokio::select! {
            Some(event) = OptionFuture::from(self.link.as_mut().map(next_event)) => Event::Link(self.observe(event)),
            Some(report) = OptionFuture::from(self.follower.as_mut().map(Follower::next)) => Event::Seats(report),
            else => pending().await,
        }
    }

    async fn execute(&mut self, effect: Effect) -> anyhow::Result<Option<Event>> {
        if self.gateway.is_exposed() && needs_encryption(&effect) {
            return Ok(Some(Event::ConnectFailed(NOT_ENCRYPTED.into())));
        }
        let changes_profile =
            matches!(effect, Effect::Disconnect | Effect::Rename(_) | Effect::ForgetBookmark(_));
        match effect {
            Effect::Connect(ConnectRequest { server, target }) => {
                ensure!(self.is_here(&server), ELSEWHERE);
                self.options.invite = target.code().or(self.options.invite);
                if let ServerChoice::Remote { link: link @ Some(_), .. } = server {
                    self.options.link = link;
                }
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
                    Answer::Link(code) => self.options.link = Some(code),
                    // Only the gateway's host can accept a key.
                    Answer::Trust(_) => {}
                }
                self.connect();
            }
            Effect::Follow(is_wanted) => {
                let server = (self.gateway.server.clone().into(), self.options.clone());
                self.follower = is_wanted.then(|| Follower::start([server]));
            }
            Effect::ResumeGuest(typed) => return self.resume(&typed).await.map(Some),
            Effect::Disconnect => self.disconnect().await,
            Effect::Rename(name) => {
                self.rename(name);
                self.save().await;
            }
            Effect::SavePreferences(preferences) => {
                self.data.preferences = preferences;
                let is_lost = !self.save().await;
                return Ok(is_lost.then(|| Event::PreferencesNotSaved(NOT_SAVED.into())));
            }
            Effect::SaveMutes(mutes) => {
                self.data.mutes = mutes;
                ensure!(self.save().await, NOT_SAVED);
            }
            Effect::SaveBestScores(bests) => {
                self.data.bests = bests;
                ensure!(self.save().await, NOT_SAVED);
            }
            Effect::QueryReplays(_) => {
                return Ok(Some(Event::ReplayAnswer(archive::Answer::Refused(NO_FILES.into()))));
            }
            Effect::ExportReplay(_) => {
                return Ok(Some(Event::ReplayExported(Err(NO_FILES.into()))));
            }
            Effect::ForgetBookmark(_)
            | Effect::SaveReplay(_)
            | Effect::OpenToInternet(_)
            | Effect::CloseToInternet
            | Effect::ConnectSecond
            | Effect::SendSecond(_)
            | Effect::Browse(_)
            | Effect::Terminal(_) => {}
        }
        Ok(changes_profile.then(|| Event::Profile(self.profile())))
    }

    async fn close(mut self) {
        self.disconnect().await;
    }
}

/// Whether `effect` carries, or asks for, a secret that outlasts the visit.
fn needs_encryption(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Reconnect(Answer::Password(_) | Answer::Link(_))
            | Effect::Connect(ConnectRequest {
                server: ServerChoice::Remote { link: Some(_), .. },
                ..
            })
            | Effect::Send(ClientMessage::Devices(_))
    )
}

/// A round trip is the gateway's and not the visitor's, and would redraw an idle screen.
async fn next_event(link: &mut Link) -> LinkEvent {
    loop {
        match link.next().await {
            LinkEvent::RoundTrip(_) => {}
            event => return event,
        }
    }
}
