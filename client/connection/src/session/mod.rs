//! Where the player is on a server, mirrored without any input or output of its own.
//!
//! Feed every [`LinkEvent`] to [`Session::handle`], and after any call send all that
//! [`Session::poll_send`] yields. After a break the session finds its own way back.

mod absence;
mod battle;
mod heading;
mod notice;
mod picture;
mod search;
mod social;
mod ssh_line;
mod target;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Instant;

use ironwake_shared::protocol::{
    Challenge, ChatLine, ClientMessage, Invite, Lobby, Room, RoomSummary, ServerMessage, Welcome,
};
use ironwake_shared::round::{MatchMessage, Submission};
use ironwake_shared::{Payload, Text};

pub use self::absence::Claim;
pub use self::battle::MatchState;
use self::heading::Heading;
pub use self::notice::{LinkState, SessionEvent};
pub use self::picture::ViewReplica;
pub(crate) use self::search::Search;
pub use self::social::SocialEvent;
use self::social::SocialState;
pub use self::ssh_line::SshLine;
pub use self::target::{NewRoom, Reuse, Target};
use crate::link::{LinkEvent, ServerInfo};

#[derive(Clone, Debug)]
enum Place {
    Nowhere,
    Lobby,
    Queue(Text, Search),
    Room(Room, Option<Box<MatchState>>),
}

/// A player's stay on one server, across any number of connections.
#[derive(Clone, Debug)]
pub struct Session {
    link_state: LinkState,
    server_info: Option<ServerInfo>,
    lobby: Lobby,
    seated: Vec<RoomSummary>,
    social: SocialState,
    /// Where the player last was, which stays on show during a break.
    place: Place,
    /// Whether the present connection is in that place too.
    present: bool,
    /// Whether the present connection has had a snapshot of the match.
    following: bool,
    /// Where the player wants to be instead.
    target: Option<Target>,
    /// It outlasts a break, since the server may have granted the request all the same.
    heading: Option<Heading>,
    outgoing: VecDeque<ClientMessage>,
}

impl Session {
    /// A session that makes for `target` as soon as its link is up.
    pub fn new(target: Target) -> Self {
        Self {
            link_state: LinkState::Connecting,
            server_info: None,
            lobby: Lobby::default(),
            seated: Vec::new(),
            social: SocialState::default(),
            place: Place::Nowhere,
            present: false,
            following: false,
            target: Some(target),
            heading: None,
            outgoing: VecDeque::new(),
        }
    }

    /// The state of the link.
    pub fn link_state(&self) -> &LinkState {
        &self.link_state
    }

    /// The server's latest welcome.
    pub fn welcome(&self) -> Option<&Welcome> {
        self.server_info.as_ref().map(|server_info| &server_info.welcome)
    }

    /// Whether `name` is the player's own on this server.
    pub fn is_called(&self, name: &Text) -> bool {
        self.welcome().is_some_and(|welcome| welcome.name == *name)
    }

    /// The latest lines in the player's room, or else in the lobby, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        if self.room().is_some() { &self.social.room_chat } else { &self.social.lobby_chat }
    }

    /// The open challenges that the player has made or received.
    pub fn challenges(&self) -> &[Challenge] {
        &self.social.challenges
    }

    /// The lobby, while the player is in it or in a queue.
    pub fn lobby(&self) -> Option<&Lobby> {
        matches!(self.place, Place::Lobby | Place::Queue(..)).then_some(&self.lobby)
    }

    /// The rooms in which the player had a seat when the server last listed them.
    pub fn seated(&self) -> &[RoomSummary] {
        &self.seated
    }

    /// The id of the game for which the player is queuing.
    pub fn queued(&self) -> Option<&Text> {
        if let Place::Queue(game, _) = &self.place { Some(game) } else { None }
    }

    /// What that queue is looking for.
    pub fn search(&self) -> Option<Search> {
        if let Place::Queue(_, search) = self.place { Some(search) } else { None }
    }

    /// Whether the player is in a room as a spectator.
    pub fn is_watching(&self) -> bool {
        self.room().is_some_and(|room| room.you.is_none())
    }

    /// Whether the player is in the server's arena, with a seat or as a spectator.
    pub fn is_in_arena(&self) -> bool {
        self.room().is_some_and(|room| room.settings.is_open())
    }

    /// The room that the player is in.
    pub fn room(&self) -> Option<&Room> {
        if let Place::Room(room, _) = &self.place { Some(room) } else { None }
    }

    /// That room's match, from its snapshot until the room waits or starts another.
    pub fn battle(&self) -> Option<&MatchState> {
        if let Place::Room(_, battle) = &self.place { battle.as_deref() } else { None }
    }

    /// The name in each of that room's seats, marked if it is a bot's and blank for an empty one.
    pub fn names(&self) -> Vec<Text> {
        let seats = self.room().into_iter().flat_map(|room| &room.seats);
        seats.map(|seat| seat.label().unwrap_or_default()).collect()
    }

    /// The invite to that room, unless its server has no address.
    pub fn invite(&self) -> Option<Invite> {
        let ServerInfo { welcome, key, address, .. } = self.server_info.as_ref()?;
        let server = welcome.invite_address(address.as_ref()?).clone();
        Some(Invite { server, code: self.room()?.code, pin: Some(key.pin()) })
    }

    /// The way into the room for a friend who has only ssh, if there is a gateway.
    pub fn ssh_line(&self) -> Option<SshLine> {
        let gateway = self.server_info.as_ref()?.ssh.as_ref()?.address.clone();
        Some(SshLine { gateway, room: Some(self.room()?.code) })
    }

    /// The next message for the server.
    pub fn poll_send(&mut self) -> Option<ClientMessage> {
        self.outgoing.pop_front()
    }

    /// Makes for `target`, now or as soon as the link is back.
    pub fn go(&mut self, target: Target) {
        (self.target, self.heading) = (Some(target), None);
        if matches!(self.link_state, LinkState::Up { .. }) {
            self.set_out();
        }
    }

    /// Gives orders for the open round; during a break they wait for the link. Returns false, and
    /// does nothing, if the player can give none.
    pub fn submit(&mut self, orders: Option<Payload>, ready: bool) -> bool {
        let Place::Room(_, Some(battle)) = &mut self.place else { return false };
        let Some(submission) = battle.submit(orders, ready, !self.following) else { return false };
        if self.following {
            self.outgoing.push_back(ClientMessage::Orders(submission));
        }
        true
    }

    /// Takes the submission that the latest event showed to have missed its round, if any.
    pub fn take_late(&mut self) -> Option<Submission> {
        let Place::Room(_, Some(battle)) = &mut self.place else { return None };
        battle.take_late()
    }

    /// Asks something of the room, such as to resign. Returns false, and does nothing, during a
    /// break, after which the request might mean something else.
    pub fn request(&mut self, message: ClientMessage) -> bool {
        self.outgoing.extend(self.present.then_some(message));
        self.present
    }

    /// Takes in what happened on the link at `now`.
    pub fn handle(&mut self, event: LinkEvent, now: Instant) -> Option<SessionEvent> {
        match event {
            LinkEvent::Up(server_info) => return Some(self.arrive(server_info)),
            LinkEvent::Message(message) => return self.hear(message, now),
            LinkEvent::RoundTrip(time) => {
                self.link_state = LinkState::Up { round_trip: Some(time) }
            }
            LinkEvent::Down { cause, attempt, .. } => self.cut(LinkState::Down { cause, attempt }),
            LinkEvent::Closed(cause) => self.cut(LinkState::Closed(cause)),
        }
        Some(SessionEvent::LinkState)
    }

    /// Forgets all that belonged to the connection.
    fn cut(&mut self, link_state: LinkState) {
        self.link_state = link_state;
        (self.present, self.following) = (false, false);
        self.outgoing.clear();
        self.social.challenges.clear();
    }

    fn hear(&mut self, message: ServerMessage, now: Instant) -> Option<SessionEvent> {
        match message {
            ServerMessage::Room(room) => return self.enter(room),
            ServerMessage::Match(news) => return self.follow(news, now),
            ServerMessage::Refused(reason) => return Some(self.turn_back(reason)),
            ServerMessage::Archive(answer) => return Some(SessionEvent::Archive(answer)),
            ServerMessage::Seated(rooms) => self.seated = rooms,
            ServerMessage::Lobby(lobby) => {
                self.lobby = lobby;
                if self.heading == Some(Heading::Lobby) {
                    self.settle(Place::Lobby);
                }
            }
            ServerMessage::Queued { game, rating } if self.heading == Some(Heading::Queue) => {
                self.settle(Place::Queue(game, Search { rating, since: now }));
            }
            ServerMessage::Leaderboard(board) => return Some(SessionEvent::Leaderboard(board)),
            ServerMessage::Standings(board) => return Some(SessionEvent::Standings(board)),
            ServerMessage::RoomClosed(code) => {
                self.room().filter(|room| room.code == code)?;
                // After a break there is no room to go back to.
                self.target.get_or_insert(Target::Lobby);
                return Some(SessionEvent::RoomClosed);
            }
            // A challenge was accepted just ahead of the request to queue, and its match has begun.
            ServerMessage::Queued { .. } if self.heading.is_none() => {
                self.go(Target::Room(self.room()?.code));
            }
            other => return self.social.hear(other).map(SessionEvent::SocialEvent),
        }
        self.lobby().map(|_| SessionEvent::Lobby)
    }

    fn follow(&mut self, news: MatchMessage, now: Instant) -> Option<SessionEvent> {
        // Whatever the player is doing, the link has just shown that it works.
        self.outgoing.extend((news == MatchMessage::Probe).then_some(ClientMessage::ProbeReply));
        // On the way to another room, news may be of a match that is only being given up.
        let Place::Room(_, battle) = &mut self.place else { return None };
        if !self.present || matches!(self.heading, Some(Heading::NewRoom(_))) {
            return None;
        }
        match (news, battle) {
            (MatchMessage::Snapshot(snapshot), slot) => {
                let mut battle = Box::new(MatchState::new(&snapshot, now));
                let earlier = slot.take();
                let resumed = earlier.is_some();
                let same_round = (earlier.as_ref())
                    .is_some_and(|earlier| earlier.status().round == snapshot.status.round);
                let lost = earlier.and_then(|earlier| battle.inherit(*earlier, snapshot.played));
                self.outgoing.extend(lost.map(ClientMessage::Orders));
                (*slot, self.following) = (Some(battle), true);
                Some(SessionEvent::Snapshot { snapshot, resumed, same_round })
            }
            (MatchMessage::Probe, _) | (_, None) => None,
            (MatchMessage::Update(update), Some(battle)) => {
                battle.outcome = update.outcome;
                let new_round = battle.tell(update.status, now);
                Some(SessionEvent::Step { change: update.change, new_round })
            }
            (MatchMessage::Status(status), Some(battle)) => {
                battle.tell(status, now);
                Some(SessionEvent::Status)
            }
            (MatchMessage::Accepted(status), Some(battle)) => {
                battle.accept(status, now);
                Some(SessionEvent::Status)
            }
            (MatchMessage::Refused { round, reason }, Some(battle)) => {
                battle.refuse(round);
                Some(SessionEvent::Refused(reason))
            }
        }
    }
}
