//! People on the same network who ask a private server's owner for a seat, having no invite.
//!
//! An asker is not logged in, so they hold no connection: their client asks again until it has its
//! answer, and a request that is not repeated lapses.

use std::net::IpAddr;
use std::time::Duration;

use ironwake_shared::protocol::{Code, JoinRequest, Name, PeerAddress, ServerMessage};
use ironwake_shared::round::Moment;

use super::context::{ConnId, Context};
use super::login::{Login, LoginError};
use super::peers::Location;
use super::places::Places;
use super::refusal::{Refusal, Result};
use crate::origin::Origin;
use crate::store::SecretHash;

const MOST_REQUESTS: usize = 8;
const UNREPEATED_LIMIT: Duration = Duration::from_secs(5);
/// How long an answer holds: time to type a name, or peace from somebody who was turned away.
const ANSWER_LIMIT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct JoinRequests {
    entries: Vec<Entry>,
    last_id: u32,
}

struct Entry {
    request: JoinRequest,
    secret: SecretHash,
    room: Code,
    is_admitted: Option<bool>,
    expires: Moment,
}

impl JoinRequests {
    /// The owner's room, once they have let this asker into it.
    pub(super) fn ask(
        &mut self,
        cx: &mut Context,
        places: &Places,
        login: &Login,
    ) -> Result<Code, LoginError> {
        let ip = login.origin.address().and_then(PeerAddress::ip);
        let address = ip.filter(|_| login.is_neighbour).ok_or(LoginError::NoInvite)?;
        let (_, code) = owner(places).ok_or(LoginError::NoFreeSeat)?;
        let seats = places.rooms().get(code).ok_or(LoginError::NoFreeSeat)?.table().seats();
        let secret = SecretHash::from(&login.hello.secret);
        if cx.players.with_secret(secret).is_some_and(|player| seats.of(player).is_some()) {
            return Ok(code);
        }
        seats.first_free().ok_or(LoginError::NoFreeSeat)?;
        self.entries.retain(|entry| entry.room == code);
        let (expires, has_room) = (cx.now.moment + UNREPEATED_LIMIT, self.has_room_for(address));
        match self.entries.iter_mut().find(|entry| entry.secret == secret) {
            Some(Entry { is_admitted: Some(true), .. }) => return Ok(code),
            Some(Entry { is_admitted: Some(false), .. }) => return Err(LoginError::NotAdmitted),
            Some(entry) => entry.expires = expires,
            None if has_room => {
                self.last_id = self.last_id.wrapping_add(1);
                let name = Name::nearest(&login.hello.name).into();
                let request = JoinRequest { id: self.last_id, name, address };
                let entry = Entry { request, secret, room: code, is_admitted: None, expires };
                self.entries.push(entry);
                self.tell_owner(cx, places);
            }
            // They take their turn when an earlier request has lapsed.
            None => {}
        }
        Err(LoginError::Asked)
    }

    pub(super) fn answer(
        &mut self,
        cx: &mut Context,
        places: &Places,
        (conn, id): (ConnId, u32),
        admit: bool,
    ) -> Result {
        owner(places).filter(|&(owner, _)| owner == conn).ok_or(Refusal::NotHost)?;
        let entry = self.entries.iter_mut().find(|entry| entry.request.id == id);
        let entry = entry.ok_or(Refusal::NoJoinRequest)?;
        (entry.is_admitted, entry.expires) = (Some(admit), cx.now.moment + ANSWER_LIMIT);
        self.tell_owner(cx, places);
        Ok(())
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        self.entries.iter().map(|entry| entry.expires).min()
    }

    pub(super) fn handle_timeout(&mut self, cx: &mut Context, places: &Places) {
        if self.deadline().is_some_and(|due| due <= cx.now.moment) {
            self.entries.retain(|entry| entry.expires > cx.now.moment);
            self.tell_owner(cx, places);
        }
    }

    /// An address gets one request, so that new identities cannot pester the owner.
    fn has_room_for(&self, address: IpAddr) -> bool {
        let blocks = |it: &Entry| it.request.address == address && it.is_admitted != Some(true);
        self.entries.len() < MOST_REQUESTS && !self.entries.iter().any(blocks)
    }

    fn tell_owner(&self, cx: &mut Context, places: &Places) {
        let open = self.entries.iter().filter(|entry| entry.is_admitted.is_none());
        let message = ServerMessage::JoinRequests(open.map(|it| it.request.clone()).collect());
        cx.send_all(owner(places).map(|(conn, _)| conn), &message);
    }
}

/// The connection of the program that embeds the server, and the room in which it is seated.
fn owner(places: &Places) -> Option<(ConnId, Code)> {
    places.peers().iter().find_map(|(conn, peer)| match (peer.origin, peer.location) {
        (Origin::InProcess, Location::Seated(code)) => Some((conn, code)),
        _ => None,
    })
}
