//! Where the player is, and the requests that take them to their target or back after a break.

use std::collections::VecDeque;

use ironwake_shared::Text;
use ironwake_shared::protocol::{ClientMessage, Code, Phase, Room, RoomSummary};

use super::search::Search;
use super::target::{NewRoom, Reuse, Target};

type Outgoing = VecDeque<ClientMessage>;

#[derive(Clone, Debug, Default)]
pub(super) enum Place {
    #[default]
    Nowhere,
    Lobby,
    Queue(Text, Search),
    Room(Box<Room>),
}

/// A request to be somewhere, whose answer is still to come.
#[derive(Clone, Debug, PartialEq, Eq)]
enum PendingMove {
    Lobby,
    Queue,
    Room(Code),
    /// To any room but these, which are being left.
    NewRoom(Vec<Code>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Navigator {
    /// Where the player last was, which stays on show during a break.
    place: Place,
    /// Whether the present connection is in that place too.
    is_present: bool,
    /// Where the player wants to be instead.
    target: Option<Target>,
    /// It outlasts a break, since the server may have granted the request all the same.
    pending: Option<PendingMove>,
    seated: Vec<RoomSummary>,
}

impl Navigator {
    pub(super) fn place(&self) -> &Place {
        &self.place
    }

    pub(super) fn room(&self) -> Option<&Room> {
        if let Place::Room(room) = &self.place { Some(room) } else { None }
    }

    pub(super) fn seated(&self) -> &[RoomSummary] {
        &self.seated
    }

    pub(super) fn is_present(&self) -> bool {
        self.is_present
    }

    pub(super) fn is_moving(&self) -> bool {
        self.pending.is_some()
    }

    /// On the way to a new room, messages may be of a match that is only being given up.
    pub(super) fn wants_match_messages(&self) -> bool {
        self.is_present
            && self.room().is_some()
            && !matches!(self.pending, Some(PendingMove::NewRoom(_)))
    }

    pub(super) fn set_target(&mut self, target: Target) {
        (self.target, self.pending) = (Some(target), None);
    }

    /// Asks the server for the target, if there is one.
    pub(super) fn request_target(&mut self, outgoing: &mut Outgoing) {
        let join = |code| (ClientMessage::JoinRoom(code), PendingMove::Room(code));
        let lobby = (ClientMessage::EnterLobby, PendingMove::Lobby);
        let (request, pending) = match &self.target {
            None => return,
            Some(Target::Lobby | Target::AskToJoin) => lobby,
            Some(Target::Resume) => {
                let is_due = |room: &&RoomSummary| room.phase == Phase::Playing && room.is_due();
                let mut rooms = self.in_progress().chain(self.seated.iter().filter(is_due));
                rooms.next().map_or(lobby, |room| join(room.code))
            }
            Some(Target::Queue(game)) => {
                (ClientMessage::Queue { game: game.clone() }, PendingMove::Queue)
            }
            Some(Target::Room(code)) => join(*code),
            Some(Target::Watch(code)) => (ClientMessage::Watch(*code), PendingMove::Room(*code)),
            Some(Target::Open(new_room)) => match new_room.candidate(&self.seated) {
                Some(code) => join(code),
                None => {
                    for room in new_room.replaces(&self.seated) {
                        outgoing.push_back(ClientMessage::JoinRoom(room.code));
                        let is_playing = room.phase == Phase::Playing;
                        outgoing.extend(is_playing.then_some(ClientMessage::Resign));
                        outgoing.push_back(ClientMessage::EnterLobby);
                    }
                    let seated = self.seated.iter().map(|room| room.code);
                    let old = seated.chain(self.room().map(|room| room.code));
                    (new_room.request(), PendingMove::NewRoom(old.collect()))
                }
            },
        };
        outgoing.push_back(request);
        self.pending = Some(pending);
    }

    pub(super) fn handle_disconnect(&mut self) {
        self.is_present = false;
    }

    /// A new connection is nowhere, so it asks for the target or else the last place.
    pub(super) fn handle_welcome(&mut self, seated: Vec<RoomSummary>, outgoing: &mut Outgoing) {
        let known = std::mem::replace(&mut self.seated, seated);
        self.target = self.target.take().or_else(|| match &self.place {
            Place::Nowhere => None,
            Place::Lobby => Some(Target::Lobby),
            Place::Queue(game, _) => Some(Target::Queue(game.clone())),
            Place::Room(room) => Some(Target::back_to(room)),
        });
        // The last request may have been granted just as the connection broke.
        let granted = match (self.pending.take(), &self.target) {
            (_, Some(Target::Queue(game))) => {
                let is_new = |room: &&RoomSummary| known.iter().all(|it| it.code != room.code);
                let found = self.in_progress().filter(is_new).find(|room| room.game == *game);
                found.map(|room| room.code)
            }
            (Some(PendingMove::NewRoom(old)), Some(Target::Open(new_room))) => {
                new_room.granted(&self.seated, &old)
            }
            _ => None,
        };
        self.target = granted.map(Target::Room).or(self.target.take());
        self.request_target(outgoing);
    }

    pub(super) fn handle_seated(&mut self, seated: Vec<RoomSummary>) {
        self.seated = seated;
    }

    pub(super) fn handle_lobby(&mut self) {
        if self.pending == Some(PendingMove::Lobby) {
            self.arrive(Place::Lobby);
        }
    }

    pub(super) fn handle_queued(&mut self, game: Text, search: Search, outgoing: &mut Outgoing) {
        match (&self.pending, self.room()) {
            (Some(PendingMove::Queue), _) => self.arrive(Place::Queue(game, search)),
            // A challenge was accepted just ahead of the request to queue, and its match has begun.
            (None, Some(room)) => self.redirect(Target::Room(room.code), outgoing),
            _ => {}
        }
    }

    /// Returns whether the player is now in `room`.
    pub(super) fn handle_room(&mut self, room: Room, outgoing: &mut Outgoing) -> bool {
        let is_awaited = match &self.pending {
            None => true,
            Some(PendingMove::Lobby) => false,
            // The arena answers a queue for its game, even to those who are in it already.
            Some(PendingMove::Queue) if room.settings.is_open() => {
                room.you.is_some() && self.target == Some(Target::Queue(room.game.clone()))
            }
            Some(PendingMove::Queue) => self.room().is_none_or(|it| it.code != room.code),
            Some(PendingMove::Room(code)) => {
                *code == room.code
                    && (room.you.is_some() || self.target == Some(Target::Watch(*code)))
            }
            Some(PendingMove::NewRoom(old)) => !old.contains(&room.code),
        };
        match (&self.pending, &self.target) {
            _ if !is_awaited => false,
            (Some(PendingMove::Room(_)), Some(Target::Open(new_room)))
                if !new_room.accepts(&room) =>
            {
                let afresh = NewRoom { reuse: Reuse::Replace, ..new_room.clone() };
                self.redirect(Target::Open(afresh), outgoing);
                false
            }
            _ => {
                self.arrive(Place::Room(Box::new(room)));
                true
            }
        }
    }

    /// After a break there would be no room to go back to.
    pub(super) fn handle_room_closed(&mut self) {
        self.target.get_or_insert(Target::Lobby);
    }

    /// Gives up any move that was refused. Returns whether the player is still anywhere.
    pub(super) fn handle_refusal(&mut self, outgoing: &mut Outgoing) -> bool {
        let pending = self.pending.take();
        self.target.take_if(|_| pending.is_some());
        if !self.is_present {
            self.place = Place::Nowhere;
        } else if let (Some(PendingMove::NewRoom(_)), Some(room)) = (pending, self.room()) {
            // This room's messages were ignored on the way, so it takes a new snapshot.
            self.redirect(Target::back_to(room), outgoing);
        }
        self.is_present
    }

    fn redirect(&mut self, target: Target, outgoing: &mut Outgoing) {
        self.set_target(target);
        self.request_target(outgoing);
    }

    fn arrive(&mut self, place: Place) {
        (self.place, self.is_present, self.target, self.pending) = (place, true, None, None);
    }

    /// The matches in which others may be waiting for the player right now.
    fn in_progress(&self) -> impl Iterator<Item = &RoomSummary> {
        self.seated.iter().filter(|room| room.phase == Phase::Playing && !room.settings.is_slow())
    }
}
