//! A stay at a venue: its server if that is the profile's own, the link, and the notes that the
//! profile keeps of it.

use std::net::SocketAddr;
use std::sync::Arc;

use ironwake_shared::protocol::{ClientMessage, Code, Name, Phase, Pin, ServerMessage};

use crate::embedded::Embedded;
use crate::launch::Venue;
use crate::link::{Dial, Keyring, Link, LinkEvent, Route};
use crate::profile::{Bookmark, Profile, ProfileError, Site};

/// What a player can give to get past a refused connection.
#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Password(String),
    Name(Name),
    /// Accept the server's changed key, which has this pin.
    Trust(Pin),
}

pub(crate) struct Visit {
    link: Link,
    dial: Dial,
    site: Site,
    profile: Profile,
    embedded: Option<Embedded>,
    seed: Option<u64>,
    /// The rooms that the player had on arriving.
    old_rooms: Vec<Code>,
}

impl Visit {
    /// Starts the venue's server if it is the profile's own, and begins to connect.
    pub(crate) async fn open(venue: &Venue, profile: &Profile) -> anyhow::Result<Self> {
        let own = |embedded: Embedded, site| (embedded.route(), site, None, Some(embedded));
        let (route, site, pin, embedded) = match venue.clone() {
            Venue::Offline { seed } => own(Embedded::offline(profile, seed).await?, Site::Offline),
            Venue::Hosted { listen, advertise } => {
                own(Embedded::hosted(profile, listen, advertise).await?, Site::Hosted)
            }
            Venue::Remote { address, pin } => {
                (Route::Tcp(address.clone()), Site::Remote(address), pin, None)
            }
        };
        let mut dial = Dial::new(route, keyring(profile, &site, pin), profile.name());
        dial.name_chosen = profile.is_name_chosen();
        dial.password = std::env::var("IRONWAKE_PASSWORD").ok().filter(|given| !given.is_empty());
        let seed = if let Venue::Offline { seed } = venue { *seed } else { None };
        let (link, profile) = (Link::open(dial.clone()), profile.clone());
        Ok(Self { link, dial, site, profile, embedded, seed, old_rooms: Vec::new() })
    }

    /// Where friends can connect, when hosting.
    pub(crate) fn listening(&self) -> Option<SocketAddr> {
        self.embedded.as_ref()?.listening()
    }

    /// See [`Link::next`].
    pub(crate) async fn next(&mut self) -> LinkEvent {
        let mut event = self.link.next().await;
        if let (LinkEvent::Up(arrival), Some(embedded)) = (&mut event, &self.embedded) {
            arrival.welcome.advertised = embedded.advertised();
        }
        // These notes are a convenience, and a full disk must not end a match.
        let _ = self.note(&event);
        event
    }

    /// See [`Link::send`].
    pub(crate) fn send(&mut self, message: ClientMessage) {
        self.link.send(message);
    }

    /// Connects anew after [`LinkEvent::Closed`].
    pub(crate) fn redial(&mut self, answer: Answer) {
        match answer {
            Answer::Password(password) => self.dial.password = Some(password),
            Answer::Name(name) => {
                // If it cannot be stored, it still holds for this visit.
                let _ = self.profile.rename(name.clone());
                (self.dial.name, self.dial.name_chosen) = (name, true);
            }
            Answer::Trust(pin) => {
                self.dial.keyring = Arc::new(keyring(&self.profile, &self.site, Some(pin)));
            }
        }
        self.link = Link::open(self.dial.clone());
    }

    /// Hangs up, and stops the profile's own server once its matches are on disk.
    pub(crate) async fn close(self) {
        self.link.close().await;
        if let Some(embedded) = self.embedded {
            embedded.stop().await;
        }
    }

    fn note(&mut self, event: &LinkEvent) -> Result<(), ProfileError> {
        let marked = || self.profile.bookmark().filter(|bookmark| bookmark.site == self.site);
        let is_over = match event {
            LinkEvent::Up(arrival) => {
                self.old_rooms = arrival.welcome.seated.iter().map(|room| room.code).collect();
                if let Site::Remote(address) = &self.site {
                    self.profile.note_visit(address)?;
                }
                let mut playing =
                    arrival.welcome.seated.iter().filter(|room| room.phase == Phase::Playing);
                marked().is_some_and(|bookmark| playing.all(|room| room.code != bookmark.code))
            }
            LinkEvent::Message(ServerMessage::Room(room)) if room.phase == Phase::Playing => {
                if self.site == Site::Offline && !self.old_rooms.contains(&room.code) {
                    self.profile.set_seed(&room.game, self.seed)?;
                }
                let (game, site) = (room.game.clone(), self.site.clone());
                return self.profile.set_bookmark(Some(Bookmark { game, code: room.code, site }));
            }
            LinkEvent::Message(ServerMessage::Room(room)) => {
                marked().is_some_and(|bookmark| bookmark.code == room.code)
            }
            _ => false,
        };
        if is_over { self.profile.set_bookmark(None) } else { Ok(()) }
    }
}

/// The profile's own servers need no pin, since nobody can stand between them and the player.
fn keyring(profile: &Profile, site: &Site, pin: Option<Pin>) -> impl Keyring + use<> {
    let (profile, site) = (profile.clone(), site.clone());
    move |key| {
        if let Site::Remote(address) = &site {
            profile.trust(address, pin, key)?;
        }
        profile.secret(key)
    }
}
