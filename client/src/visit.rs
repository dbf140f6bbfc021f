//! A stay at a venue: its server if that is the profile's own, the link, and the notes that the
//! profile keeps of it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::{ClientMessage, Code, Phase, Pin, ServerMessage};
use tokio::time::{Instant, sleep_until};

use crate::embedded::Embedded;
use crate::password;
use crate::profile::{Profile, ProfileError};
use ironwake_connection::link::{
    Answer, ConnectOptions, Keyring, Link, LinkError, LinkEvent, Route,
};
use ironwake_gateway::SshPort;
use ironwake_tui::connect::{ConnectRequest, ServerChoice};
use ironwake_tui::profile::{Bookmark, SavedServer};

/// How often, and how far apart, a server is tried that has the player's match but does not answer.
const KNOCKS: u32 = 60;
const KNOCK_GAP: Duration = Duration::from_secs(1);

pub(crate) struct ServerConnection {
    link: Link,
    options: ConnectOptions,
    server: SavedServer,
    profile: Profile,
    embedded: Option<Embedded>,
    seed: Option<u64>,
    /// The rooms that the player had on arriving.
    old_rooms: Vec<Code>,
    /// The room that the player is in, while it waits for its match. Leaving gives up the seat.
    waiting_in: Option<Code>,
    /// How many first connections have failed, as long as such failures are to be outlasted.
    knocks: Option<u32>,
    next_knock: Option<Instant>,
}

impl ServerConnection {
    /// Starts the venue's server if it is the profile's own, and begins to connect. `describe` says
    /// what is special about the front end.
    pub(crate) async fn open(
        ConnectRequest { server, target }: &ConnectRequest,
        profile: &Profile,
        describe: impl FnOnce(&mut ConnectOptions),
    ) -> anyhow::Result<Self> {
        let saved = SavedServer::of(server);
        let own = |embedded: Embedded| (embedded.route(), None, Some(embedded));
        let (route, pin, embedded) = match server.clone() {
            ServerChoice::Offline { seed } => own(Embedded::offline(profile, seed).await?),
            ServerChoice::Hosted { listen, ssh, advertise } => {
                own(Embedded::hosted(profile, listen, ssh, advertise).await?)
            }
            ServerChoice::Remote { address, pin } => (Route::Tcp(address), pin, None),
        };
        let mut options = ConnectOptions::new(route, keyring(profile, &saved, pin), profile.name());
        (options.name_chosen, options.invite) = (profile.is_name_chosen(), target.code());
        options.ssh = embedded.as_ref().and_then(|it| Some(it.entrance()?.endpoint().clone()));
        describe(&mut options);
        let seed = if let ServerChoice::Offline { seed } = server { *seed } else { None };
        let (link, profile) = (Link::open(options.clone()), profile.clone());
        let (old_rooms, waiting_in, knocks, next_knock) = Default::default();
        Ok(Self {
            link,
            options,
            server: saved,
            profile,
            embedded,
            seed,
            old_rooms,
            waiting_in,
            knocks,
            next_knock,
        })
    }

    /// If the player has a match on this server, takes no answer from it as a break rather than a
    /// wrong address: whatever stopped this client may have stopped the server too.
    pub(crate) fn insisting(mut self) -> Self {
        self.knocks =
            self.profile.bookmarks().iter().any(|it| it.server == self.server).then_some(0);
        self
    }

    /// Where friends can connect, when hosting.
    pub(crate) fn listening(&self) -> Option<SocketAddr> {
        self.embedded.as_ref()?.listening()
    }

    /// Where friends can come in over ssh, when hosting with that.
    pub(crate) fn entrance(&self) -> Option<&SshPort> {
        self.embedded.as_ref()?.entrance()
    }

    /// See [`Link::next`].
    pub(crate) async fn next(&mut self) -> LinkEvent {
        if let Some(time) = self.next_knock {
            sleep_until(time).await;
            (self.link, self.next_knock) = (Link::open(self.options.clone()), None);
        }
        let mut event = self.link.next().await;
        if let (LinkEvent::Closed(LinkError::Goodbye(goodbye)), SavedServer::Remote(server)) =
            (&mut event, &self.server)
            && password::offer(goodbye, &mut self.options, &self.profile, server)
        {
            self.link = Link::open(self.options.clone());
            event = self.link.next().await;
        }
        if let (LinkEvent::Closed(cause), Some(knocks @ ..KNOCKS)) = (&event, self.knocks)
            && cause.is_transient()
        {
            let attempt = knocks + 1;
            (self.knocks, self.next_knock) = (Some(attempt), Some(Instant::now() + KNOCK_GAP));
            return LinkEvent::Down { cause: cause.clone(), attempt, retry_in: KNOCK_GAP };
        }
        if let (LinkEvent::Up(server_info), Some(embedded)) = (&mut event, &self.embedded) {
            server_info.welcome.advertised = embedded.advertised();
        }
        // These notes are a convenience, and a full disk must not end a match.
        let _ = self.note(&event);
        event
    }

    /// See [`Link::send`].
    pub(crate) fn send(&mut self, message: ClientMessage) {
        if let Some(code) = self.waiting_in.take_if(|_| message == ClientMessage::EnterLobby) {
            // At worst the menu offers a room that is gone.
            let _ = self.forget(|marked| marked == code);
        }
        self.link.send(message);
    }

    /// Connects anew after [`LinkEvent::Closed`].
    pub(crate) fn reconnect(&mut self, answer: Answer) {
        match answer {
            Answer::Password(password) => self.options.password = Some(password),
            Answer::Name(name) => {
                // If it cannot be stored, it still holds for this visit.
                let _ = self.profile.rename(name.clone());
                (self.options.name, self.options.name_chosen) = (name, true);
            }
            Answer::Trust(pin) => {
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

    fn note(&mut self, event: &LinkEvent) -> Result<(), ProfileError> {
        match event {
            LinkEvent::Up(server_info) => {
                let seated = &server_info.welcome.seated;
                self.old_rooms = seated.iter().map(|room| room.code).collect();
                if let SavedServer::Remote(address) = &self.server {
                    self.profile.note_visit(address)?;
                }
                // A finished room keeps its bookmark until the player has been shown the result.
                self.forget(|marked| !self.old_rooms.contains(&marked))
            }
            // A spectator has nothing to come back to. A lesson has its own way back, and must not
            // displace the notes of an ordinary match.
            LinkEvent::Message(ServerMessage::Room(room))
                if room.you.is_some() && !room.settings.is_lesson() =>
            {
                self.waiting_in = (room.phase == Phase::Waiting).then_some(room.code);
                if room.phase == Phase::Finished {
                    return self.forget(|marked| marked == room.code);
                }
                if self.server == SavedServer::Offline && !self.old_rooms.contains(&room.code) {
                    self.profile.set_seed(&room.game, self.seed)?;
                }
                let (game, server) = (room.game.clone(), self.server.clone());
                self.profile.mark(Bookmark { game, code: room.code, server })
            }
            _ => Ok(()),
        }
    }

    fn forget(&self, is_over: impl Fn(Code) -> bool) -> Result<(), ProfileError> {
        self.profile.forget(|it| it.server.is_same_server(&self.server) && is_over(it.code))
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
