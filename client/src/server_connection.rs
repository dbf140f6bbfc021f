//! The link to a server, with that server if it is the profile's own, and the bookmarks that the
//! profile keeps of its rooms.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use ironwake_connection::link::{
    Answer, ConnectOptions, Keyring, Link, LinkError, LinkEvent, RetryPolicy, Route,
};
use ironwake_connection::session::{LinkState, Target};
use ironwake_connection::{Client, Transport};
use ironwake_shared::protocol::{
    AddressList, ClientMessage, Code, GoodbyeKind, Intent, Name, Occupant, Phase, Pin, Reach, Room,
    RoomSummary, Secret, ServerMessage,
};
use ironwake_shared::reach::{Listing, ReachStatus};
use ironwake_tui::connect::{ConnectRequest, Internet, ServerChoice};
use ironwake_tui::preferences::Preferences;
use ironwake_tui::profile::{Bookmark, MatchKind, SavedServer};
use tokio::sync::watch;

use crate::console::Console;
use crate::embedded::Embedded;
use crate::profile::{Profile, ProfileError};
use crate::{password, reach};

const SERVER_FAILED: &str =
    "Your server has stopped because of a bug. Start again to take up your match.";

pub(crate) struct ServerConnection {
    link: Link,
    options: ConnectOptions,
    server: SavedServer,
    profile: Profile,
    embedded: Option<Embedded>,
    seed: Option<u64>,
    /// Where the player first wanted to go, until they have arrived.
    target: Option<Target>,
    /// The rooms that the player had on arriving.
    old_rooms: Vec<Code>,
    /// The room that the player is in, while it waits for its match. Leaving gives up the seat.
    waiting_in: Option<Code>,
    /// The room that a host was last in.
    room: Option<Code>,
    /// What a host offers their own network, if they tell it anything.
    listing: Listing,
    is_announced: bool,
}

impl ServerConnection {
    /// Starts the server if it is the profile's own, and begins to connect. `describe` says
    /// what is special about the front end.
    pub(crate) async fn open(
        ConnectRequest { server, target }: &ConnectRequest,
        profile: &Profile,
        preferences: &Preferences,
        describe: impl FnOnce(&mut ConnectOptions),
    ) -> anyhow::Result<Self> {
        let saved = SavedServer::of(server);
        let own = |embedded: Embedded| (embedded.route(), None, Some(embedded));
        let (route, pin, embedded) = match server.clone() {
            ServerChoice::Offline { seed } => own(Embedded::offline(profile, seed).await?),
            ServerChoice::Hosted { listen, ssh, advertise, .. } => {
                own(Embedded::hosted(profile, listen, ssh, advertise).await?)
            }
            ServerChoice::Remote { address, pin, .. } => (Route::Tcp(address), pin, None),
        };
        let mut options = ConnectOptions::new(route, keyring(profile, &saved, pin), profile.name());
        (options.name_chosen, options.invite) = (profile.is_name_chosen(), target.code());
        if let SavedServer::Remote(addresses) = &saved {
            if *target == Target::AskToJoin {
                options.intent = Intent::AskToJoin;
                options.keyring = Arc::new(nearby_keyring(profile.clone(), addresses.clone()));
            } else {
                options.pin = pin.or_else(|| profile.known_pin(addresses));
            }
            let may_be_nearby = addresses.iter().any(|it| it.reach() == Reach::SameNetwork);
            options.locator = (preferences.nearby && may_be_nearby).then(reach::locator);
        }
        if let ServerChoice::Remote { link, .. } = server {
            options.link = *link;
        }
        options.ssh = embedded.as_ref().and_then(Embedded::ssh_endpoint);
        // Whatever stopped this client mid-match may have stopped the server too.
        let is_here = |it: &Bookmark| it.server == saved || Some(it.code) == target.code();
        if profile.bookmarks().iter().any(|it| is_here(it) && it.kind != MatchKind::Slow) {
            options.retry.at_first = RetryPolicy::EXPECTED;
        }
        describe(&mut options);
        let seed = if let ServerChoice::Offline { seed } = server { *seed } else { None };
        let (link, profile) = (Link::open(options.clone()), profile.clone());
        let mut connection = Self {
            link,
            options,
            server: saved,
            profile,
            embedded,
            seed,
            target: Some(target.clone()),
            old_rooms: Vec::new(),
            waiting_in: None,
            room: None,
            listing: Listing::Busy,
            is_announced: preferences.nearby,
        };
        if let ServerChoice::Hosted { internet, .. } = server {
            connection.open_to_internet(internet)?;
            connection.open_as_before(&preferences.internet())?;
        }
        Ok(connection)
    }

    /// Where friends can connect, when hosting.
    pub(crate) fn listening(&self) -> Option<SocketAddr> {
        self.embedded.as_ref()?.listening()
    }

    /// The port that is only for ssh, when hosting with one.
    pub(crate) fn ssh_listening(&self) -> Option<SocketAddr> {
        self.embedded.as_ref()?.ssh_listening()
    }

    /// The fingerprint that friends' ssh shows, when hosting.
    pub(crate) fn ssh_host_key(&self) -> Option<&str> {
        Some(&self.options.ssh.as_ref()?.fingerprint)
    }

    /// How friends can reach the player's own server, when hosting.
    pub(crate) fn reach(&self) -> Option<watch::Receiver<ReachStatus>> {
        let mut status = self.embedded.as_ref()?.publisher()?.status();
        status.mark_changed();
        Some(status)
    }

    /// Opens these ways in as well, now and whenever the player returns to the room.
    pub(crate) fn open_to_internet(&mut self, more: &Internet) -> anyhow::Result<()> {
        let (SavedServer::Hosted { internet, .. }, Some(embedded)) =
            (&mut self.server, &mut self.embedded)
        else {
            return Ok(());
        };
        *internet = internet.and(more);
        embedded.open_to_internet(internet, &self.profile)?;
        self.update_hosted_bookmark()
    }

    /// Closes every way in from the internet, now and whenever the player returns to the room.
    pub(crate) fn close_to_internet(&mut self) -> anyhow::Result<()> {
        if let (SavedServer::Hosted { internet, .. }, Some(publisher)) =
            (&mut self.server, self.embedded.as_ref().and_then(Embedded::publisher))
        {
            *internet = Internet::default();
            publisher.close_internet();
        }
        self.update_hosted_bookmark()
    }

    /// Opens ways in that the player chose at another time. Whoever listens on loopback means this
    /// machine only, whatever they wanted then.
    fn open_as_before(&mut self, earlier: &Internet) -> anyhow::Result<()> {
        let is_closed = self.listening().is_some_and(|it| it.ip().to_canonical().is_loopback());
        if is_closed { Ok(()) } else { self.open_to_internet(earlier) }
    }

    /// Opens the room to which a host returns as it was when they left.
    fn reopen_room(&mut self, seated: &[RoomSummary]) {
        let code = self.target.take().and_then(|target| target.resumed(seated));
        if let Some(Bookmark { server: SavedServer::Hosted { internet, .. }, .. }) =
            self.bookmark(code)
        {
            // The room shows that it is not open, and its key tries again.
            let _ = self.open_as_before(&internet);
        }
    }

    fn bookmark(&self, code: Option<Code>) -> Option<Bookmark> {
        self.profile.bookmarks().into_iter().find(|it| Some(it.code) == code)
    }

    fn update_hosted_bookmark(&self) -> anyhow::Result<()> {
        let Some(old) = self.bookmark(self.room) else { return Ok(()) };
        Ok(self.profile.add_bookmark(Bookmark { server: self.server.clone(), ..old })?)
    }

    /// Starts or stops telling a host's own network of their room.
    pub(crate) fn set_announced(&mut self, is_announced: bool) {
        self.is_announced = is_announced;
        let offer = is_announced.then(|| (self.profile.name().into(), self.listing.clone()));
        if let Some(publisher) = self.embedded.as_ref().and_then(Embedded::publisher) {
            publisher.announce(offer);
        }
    }

    /// Keeps what is known of a host's room up to date.
    fn publish(&mut self, room: &Room) {
        let has_seat = room.phase == Phase::Waiting && room.seats.contains(&Occupant::Empty);
        self.listing = if has_seat { Listing::Room(room.game.clone()) } else { Listing::Busy };
        self.set_announced(self.is_announced);
        self.room = Some(room.code);
    }

    /// Connects to the same server as a second player at this keyboard.
    pub(crate) fn open_second(&self) -> Link {
        let (own, route) = (self.options.keyring.clone(), self.options.route.clone());
        let keyring = move |key| own.secret(key).map(|Secret(own)| Secret(own.map(|byte| !byte)));
        Link::open(ConnectOptions::new(route, keyring, Name::nearest("Player 2")))
    }

    /// Connects anew after [`LinkEvent::Closed`].
    pub(crate) fn reconnect(&mut self, answer: Answer) {
        match answer {
            Answer::Password(password) => self.options.password = Some(password),
            Answer::Name(name) => {
                // If it cannot be stored, it still holds for this connection.
                let _ = self.profile.rename(name.clone());
                (self.options.name, self.options.name_chosen) = (name, true);
            }
            Answer::Link(code) => self.options.link = Some(code),
            Answer::Trust(pin) => {
                self.options.pin = Some(pin);
                self.options.keyring = Arc::new(keyring(&self.profile, &self.server, Some(pin)));
            }
        }
        self.link = Link::open(self.options.clone());
    }

    /// Hangs up, and stops the profile's own server once its matches are on disk.
    pub(crate) async fn close(self) {
        self.link.close().await;
        if let Some(embedded) = self.embedded {
            embedded.stop().await;
        }
    }

    fn update_bookmarks(&mut self, event: &LinkEvent) -> Result<(), ProfileError> {
        match event {
            LinkEvent::Up(server_info) => {
                let seated = &server_info.welcome.seated;
                self.options.link = None;
                self.old_rooms = seated.iter().map(|room| room.code).collect();
                if let (SavedServer::Remote(_), Some(address)) =
                    (&self.server, &server_info.address)
                {
                    self.profile.add_recent(address, server_info.key)?;
                }
                // A finished room keeps its bookmark until the player has been shown the result.
                self.forget(|marked| !self.old_rooms.contains(&marked))
            }
            // A spectator has nothing to come back to. A lesson has its own way back, and must not
            // displace the bookmark of an ordinary match.
            LinkEvent::Message(ServerMessage::Room(room))
                if room.you.is_some() && !room.settings.is_lesson() =>
            {
                let kind = MatchKind::of(&room.settings);
                self.waiting_in =
                    (room.phase == Phase::Waiting && kind != MatchKind::Slow).then_some(room.code);
                if room.phase == Phase::Finished {
                    return self.forget(|marked| marked == room.code);
                }
                if self.server == SavedServer::Offline && !self.old_rooms.contains(&room.code) {
                    self.profile.set_seed(&room.game, self.seed)?;
                }
                let (game, server) = (room.game.clone(), self.server.clone());
                self.profile.add_bookmark(Bookmark { game, code: room.code, server, kind })
            }
            _ => Ok(()),
        }
    }

    fn forget(&self, is_over: impl Fn(Code) -> bool) -> Result<(), ProfileError> {
        self.profile.forget_on(&self.server, is_over)
    }
}

impl Transport for ServerConnection {
    async fn next(&mut self) -> LinkEvent {
        let mut event = match &self.embedded {
            None => self.link.next().await,
            Some(embedded) => tokio::select! {
                event = self.link.next() => event,
                () = embedded.failed() => LinkEvent::Closed(LinkError::Local(SERVER_FAILED.into())),
            },
        };
        if let (LinkEvent::Closed(LinkError::Goodbye(goodbye)), SavedServer::Remote(server)) =
            (&mut event, &self.server)
            && password::offer(goodbye, &mut self.options, &self.profile, server)
        {
            self.link = Link::open(self.options.clone());
            event = self.link.next().await;
        }
        if let (LinkEvent::Up(server_info), Some(embedded)) = (&mut event, &self.embedded) {
            server_info.welcome.notices.extend(embedded.ssh_failure().map(Into::into));
            self.reopen_room(&server_info.welcome.seated);
        }
        if let (LinkEvent::Message(ServerMessage::Room(room)), Some(_)) = (&event, self.listening())
        {
            self.publish(room);
        }
        // Bookmarks are a convenience, and a full disk must not end a match.
        let _ = self.update_bookmarks(&event);
        event
    }

    fn send(&mut self, message: ClientMessage) {
        let left = match message {
            ClientMessage::EnterLobby => self.waiting_in.take(),
            ClientMessage::GiveUpSeat(code) => Some(code),
            _ => None,
        };
        if let Some(code) = left {
            // At worst the menu offers a room that is gone.
            let _ = self.forget(|marked| marked == code);
        }
        self.link.send(message);
    }
}

/// The profile's own servers need no pin, since nobody can stand between them and the player.
fn keyring(profile: &Profile, server: &SavedServer, pin: Option<Pin>) -> impl Keyring + use<> {
    let (profile, server) = (profile.clone(), server.clone());
    move |key| {
        if let SavedServer::Remote(address) = &server {
            profile.trust(address, pin, key)?;
        }
        profile.secret(key)
    }
}

/// For a host picked from the nearby list. Addresses on a home network change hands, so the key
/// that one had before says nothing, and the first key to answer must hold for this visit.
fn nearby_keyring(profile: Profile, addresses: AddressList) -> impl Keyring {
    let first = OnceLock::new();
    move |key| {
        if *first.get_or_init(|| key) != key {
            return Err(LinkError::WrongPin(addresses.clone()));
        }
        profile.add_unconfirmed(&addresses, key)?;
        profile.secret(key)
    }
}

/// If the server has just asked for its password, asks the player and reconnects. Tells whether it did.
pub(crate) async fn ask_password(
    client: &mut Client<ServerConnection>,
    console: &Console,
) -> anyhow::Result<bool> {
    match client.session.link_state() {
        LinkState::Closed(LinkError::Goodbye(goodbye)) if goodbye.kind == GoodbyeKind::Password => {
            client.transport.reconnect(Answer::Password(console.password(goodbye).await?));
            Ok(true)
        }
        _ => Ok(false),
    }
}
