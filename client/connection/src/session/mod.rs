//! Where the player is on a server, mirrored without any input or output of its own.
//!
//! Feed every [`LinkEvent`] to [`Session::handle`], and after any call send all that
//! [`Session::poll_send`] yields. After a break the session returns to where it was.

mod claim;
mod event;
mod invitation;
mod match_state;
mod navigator;
mod proposals;
mod search;
mod social;
mod target;
#[cfg(test)]
mod tests;
mod view_replica;

use std::collections::VecDeque;
use std::time::Instant;

use ironwake_shared::protocol::{
    Address, Challenge, ChatLine, ClientMessage, JoinRequest, Lobby, Phase, Recap, Room,
    RoomSummary, ServerMessage, Welcome,
};
use ironwake_shared::round::{AbsenceRule, Clock, MatchMessage, Submission};
use ironwake_shared::{Payload, Text};

pub use self::claim::Claim;
pub use self::event::{LinkState, SessionEvent};
pub use self::invitation::{Invitation, SshLine};
pub use self::match_state::MatchState;
use self::navigator::{Navigator, Place};
pub use self::proposals::ProposalNews;
pub use self::search::Search;
pub use self::social::SocialEvent;
use self::social::SocialState;
pub use self::target::{NewRoom, Reuse, Target};
pub use self::view_replica::ViewReplica;
use crate::link::{LinkEvent, ServerInfo};

/// A player's state on one server, across any number of connections.
#[derive(Clone, Debug)]
pub struct Session {
    link_state: LinkState,
    server_info: Option<ServerInfo>,
    navigator: Navigator,
    lobby: Lobby,
    social: SocialState,
    match_state: Option<Box<MatchState>>,
    /// That of the room which the next message announces.
    next_recap: Option<Recap>,
    recap: Option<Recap>,
    proposal_news: Option<ProposalNews>,
    outgoing: VecDeque<ClientMessage>,
}

impl Session {
    /// A session that goes to `target` as soon as its link is up.
    pub fn new(target: Target) -> Self {
        let mut navigator = Navigator::default();
        navigator.set_target(target);
        Self {
            link_state: LinkState::Connecting,
            server_info: None,
            navigator,
            lobby: Lobby::default(),
            social: SocialState::default(),
            match_state: None,
            next_recap: None,
            recap: None,
            proposal_news: None,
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

    /// The address at which the server last answered.
    pub fn address(&self) -> Option<&Address> {
        self.server_info.as_ref()?.address.as_ref()
    }

    /// Whether `name` is the player's own on this server.
    pub fn is_called(&self, name: &Text) -> bool {
        self.welcome().is_some_and(|welcome| welcome.name == *name)
    }

    /// The latest lines in the player's room, or else in the lobby, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        self.social.chat(self.room().is_some())
    }

    /// The open challenges that the player has made or received.
    pub fn challenges(&self) -> &[Challenge] {
        self.social.challenges()
    }

    /// The lobby, while the player is in it or in a queue.
    pub fn lobby(&self) -> Option<&Lobby> {
        matches!(self.navigator.place(), Place::Lobby | Place::Queue(..)).then_some(&self.lobby)
    }

    /// The rooms in which the player had a seat when the server last listed them.
    pub fn seated(&self) -> &[RoomSummary] {
        self.navigator.seated()
    }

    /// The id of the game for which the player is queuing.
    pub fn queued(&self) -> Option<&Text> {
        if let Place::Queue(game, _) = self.navigator.place() { Some(game) } else { None }
    }

    /// What that queue is looking for.
    pub fn search(&self) -> Option<Search> {
        if let Place::Queue(_, search) = self.navigator.place() { Some(*search) } else { None }
    }

    /// Whether the player is in a room as a spectator.
    pub fn is_watching(&self) -> bool {
        self.room().is_some_and(|room| room.you.is_none())
    }

    /// Whether the player is in the server's arena, with a seat or as a spectator.
    pub fn is_in_arena(&self) -> bool {
        self.room().is_some_and(|room| room.settings.is_open())
    }

    /// Whether the player has a seat in the room of a slow match.
    pub fn is_slow(&self) -> bool {
        self.room().is_some_and(|room| room.you.is_some() && room.settings.is_slow())
    }

    /// Takes what the player had missed of the slow room that they have just entered.
    pub fn take_recap(&mut self) -> Option<Recap> {
        self.recap.take()
    }

    /// Takes what the latest [`SessionEvent::Room`] had to say of a draw or a pause.
    pub fn take_proposal_news(&mut self) -> Option<ProposalNews> {
        self.proposal_news.take()
    }

    /// The room that the player is in.
    pub fn room(&self) -> Option<&Room> {
        self.navigator.room()
    }

    /// That room's match, from its snapshot until the room waits or starts another.
    pub fn match_state(&self) -> Option<&MatchState> {
        self.match_state.as_deref()
    }

    /// The name in each of that room's seats, marked if it is a bot's and blank for an empty one.
    pub fn names(&self) -> Vec<Text> {
        let seats = self.room().into_iter().flat_map(|room| &room.seats);
        seats.map(|seat| seat.label().unwrap_or_default()).collect()
    }

    /// The ways for a friend to join that room, unless its server has no address.
    pub fn invitation(&self) -> Option<Invitation> {
        Invitation::new(self.server_info.as_ref()?, self.room()?.code)
    }

    /// Who is asking the player, as a host, for a seat that is free.
    pub fn join_requests(&self) -> &[JoinRequest] {
        let is_waiting = self.room().is_some_and(|room| room.phase == Phase::Waiting);
        if is_waiting { self.social.join_requests() } else { &[] }
    }

    /// What staying away from the player's match would cost.
    pub fn absence_rule(&self) -> Option<AbsenceRule> {
        let (room, is_timed) = (self.room()?, self.match_state()?.status().clock != Clock::Off);
        Some(AbsenceRule::of(&room.settings, is_timed, !room.rating_changes.is_empty()))
    }

    /// What the player may claim right now, if anything.
    pub fn claim(&self) -> Option<Claim> {
        let state = self.match_state().filter(|state| state.is_live())?;
        Claim::of(state.status(), state.viewer.seat()?, &self.names())
    }

    /// Whether a request to go somewhere awaits its answer.
    pub fn is_moving(&self) -> bool {
        self.navigator.is_moving()
    }

    /// The next message for the server.
    pub fn poll_send(&mut self) -> Option<ClientMessage> {
        self.outgoing.pop_front()
    }

    /// Goes to `target`, now or as soon as the link is back.
    pub fn set_target(&mut self, target: Target) {
        self.flush_draft();
        self.navigator.set_target(target);
        if matches!(self.link_state, LinkState::Up { .. }) {
            self.navigator.request_target(&mut self.outgoing);
        }
    }

    /// Gives orders for the open round; during a break they wait for the link. Returns false, and
    /// does nothing, if the player can give none.
    pub fn submit(&mut self, orders: Option<Payload>, ready: bool) -> bool {
        self.match_state.as_mut().is_some_and(|it| it.submit(orders, ready, &mut self.outgoing))
    }

    /// Likewise for orders that are not ready, which a held key or a bot can change faster than a
    /// server takes messages. They may be held back, and then only the latest are sent.
    pub fn submit_draft(&mut self, orders: Payload, now: Instant) -> bool {
        self.match_state.as_mut().is_some_and(|it| it.submit_draft(orders, now, &mut self.outgoing))
    }

    /// Sends any draft that is held back, as before hanging up.
    pub fn flush_draft(&mut self) {
        if let Some(state) = &mut self.match_state {
            state.flush_draft(&mut self.outgoing);
        }
    }

    /// Takes the submission that the latest event showed to have missed its round, if any.
    pub fn take_late(&mut self) -> Option<Submission> {
        self.match_state.as_mut()?.take_late()
    }

    /// Asks something of the room, such as to resign. Returns false, and does nothing, during a
    /// break, after which the request might mean something else.
    pub fn request(&mut self, message: ClientMessage) -> bool {
        self.outgoing.extend(self.navigator.is_present().then_some(message));
        self.navigator.is_present()
    }

    /// When to call [`handle_timeout`](Self::handle_timeout), if nothing else happens first.
    pub fn deadline(&self) -> Option<Instant> {
        self.match_state()?.draft_deadline()
    }

    /// Sends a draft whose time has come.
    pub fn handle_timeout(&mut self, now: Instant) {
        if let Some(state) = &mut self.match_state {
            state.send_draft_if_due(now, &mut self.outgoing);
        }
    }

    /// Takes in what happened on the link at `now`.
    pub fn handle(&mut self, event: LinkEvent, now: Instant) -> Option<SessionEvent> {
        match event {
            LinkEvent::Up(server_info) => {
                self.reset_connection(LinkState::Up { round_trip: None });
                if let Some(code) = server_info.welcome.admitted_to {
                    self.navigator.set_target(Target::Room(code));
                }
                self.navigator
                    .handle_welcome(server_info.welcome.seated.clone(), &mut self.outgoing);
                let again = self.server_info.replace(server_info).is_some();
                return Some(SessionEvent::Welcomed { again });
            }
            LinkEvent::Message(message) => {
                let event = self.handle_message(message, now);
                self.match_state.take_if(|_| self.navigator.room().is_none());
                self.handle_timeout(now);
                return event;
            }
            LinkEvent::RoundTrip(time) => {
                self.link_state = LinkState::Up { round_trip: Some(time) }
            }
            LinkEvent::Down { cause, attempt, .. } => {
                self.reset_connection(LinkState::Down { cause, attempt })
            }
            LinkEvent::Closed(cause) => self.reset_connection(LinkState::Closed(cause)),
        }
        Some(SessionEvent::LinkState)
    }

    /// Forgets all that belonged to the last connection.
    fn reset_connection(&mut self, link_state: LinkState) {
        self.link_state = link_state;
        self.navigator.handle_disconnect();
        self.match_state.iter_mut().for_each(|state| state.handle_disconnect());
        self.social.handle_disconnect();
        self.next_recap = None;
        self.outgoing.clear();
    }

    fn handle_message(&mut self, message: ServerMessage, now: Instant) -> Option<SessionEvent> {
        match message {
            ServerMessage::Room(room) => return self.handle_room(room),
            ServerMessage::Match(message) => return self.handle_match(message, now),
            ServerMessage::Refused(reason) => {
                let is_anywhere = self.navigator.handle_refusal(&mut self.outgoing);
                return Some(if is_anywhere {
                    SessionEvent::Refused(reason)
                } else {
                    SessionEvent::Unreachable(reason)
                });
            }
            ServerMessage::RoomClosed(code) => {
                self.room().filter(|room| room.code == code)?;
                self.navigator.handle_room_closed();
                return Some(SessionEvent::RoomClosed);
            }
            ServerMessage::Advertised(addresses) => {
                let before = self.invitation();
                self.server_info.as_mut()?.welcome.advertised = addresses;
                return (self.invitation() != before).then_some(SessionEvent::Invitation);
            }
            ServerMessage::Archive(answer) => return Some(SessionEvent::Archive(answer)),
            ServerMessage::Leaderboard(board) => return Some(SessionEvent::Leaderboard(board)),
            ServerMessage::Standings(board) => return Some(SessionEvent::Standings(board)),
            ServerMessage::Devices(devices) => return Some(SessionEvent::Devices(devices)),
            ServerMessage::Recap(recap) => {
                self.next_recap = Some(recap);
                return None;
            }
            ServerMessage::Seated(rooms) => self.navigator.handle_seated(rooms),
            ServerMessage::Lobby(lobby) => {
                self.lobby = lobby;
                self.navigator.handle_lobby();
            }
            ServerMessage::Queued { game, rating } => {
                self.navigator.handle_queued(game, Search::new(rating, now), &mut self.outgoing)
            }
            other => return self.social.handle(other).map(SessionEvent::Social),
        }
        self.lobby().map(|_| SessionEvent::Lobby)
    }

    fn handle_room(&mut self, room: Room) -> Option<SessionEvent> {
        let before = self.room().filter(|before| before.code == room.code);
        let is_same_room = before.is_some();
        let is_same_match = room.phase != Phase::Waiting
            && before.is_some_and(|it| (it.matches, it.you) == (room.matches, room.you));
        let proposals = before.map(|it| it.proposals.clone()).unwrap_or_default();
        let (news, recap) = (ProposalNews::of(&proposals, &room), self.next_recap.take());
        if !self.navigator.handle_room(room, &mut self.outgoing) {
            return None;
        }
        if !is_same_room || recap.is_some() {
            self.social.set_room_chat(recap.as_ref().map(|it| it.chat.clone()).unwrap_or_default());
            self.recap = recap;
        }
        self.proposal_news = news;
        self.match_state.take_if(|_| !is_same_match);
        Some(SessionEvent::Room)
    }

    fn handle_match(&mut self, message: MatchMessage, now: Instant) -> Option<SessionEvent> {
        match (message, &mut self.match_state) {
            // Whatever the player is doing, the link has just shown that it works.
            (MatchMessage::Probe, _) => {
                self.outgoing.push_back(ClientMessage::ProbeReply);
                None
            }
            _ if !self.navigator.wants_match_messages() => None,
            (MatchMessage::Snapshot(snapshot), slot) => {
                let earlier = slot.take();
                let resumed = earlier.is_some();
                let same_round =
                    earlier.as_ref().is_some_and(|it| it.status().round == snapshot.status.round);
                let state = slot.insert(Box::new(MatchState::new(&snapshot, now)));
                if let Some(earlier) = earlier {
                    state.inherit(*earlier, snapshot.played, &mut self.outgoing);
                }
                Some(SessionEvent::Snapshot { snapshot, resumed, same_round })
            }
            (_, None) => None,
            (MatchMessage::Update(update), Some(state)) => {
                state.outcome = update.outcome;
                let new_round = state.handle_status(update.status, now);
                Some(SessionEvent::Step { change: update.change, new_round })
            }
            (MatchMessage::Status(status), Some(state)) => {
                state.handle_status(status, now);
                Some(SessionEvent::Status)
            }
            (MatchMessage::Accepted(status), Some(state)) => {
                state.handle_accepted(status, now);
                Some(SessionEvent::Status)
            }
            (MatchMessage::Refused { round, reason }, Some(state)) => {
                state.handle_refused(round);
                Some(SessionEvent::Refused(reason))
            }
        }
    }
}
