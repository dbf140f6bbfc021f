//! How a session makes for its goal, and finds its way back after a break.

use ironwake_shared::Text;
use ironwake_shared::protocol::{ClientMessage, Code, Phase, Room, RoomSummary};

use super::{LinkState, NewRoom, Place, Reuse, Session, SessionEvent, Target};
use crate::link::ServerInfo;

/// A request to be somewhere, whose answer is still to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Lobby,
    Queue,
    Room(Code),
    /// To any room but these, which are being left.
    NewRoom(Vec<Code>),
}

impl Session {
    pub(super) fn arrive(&mut self, server_info: ServerInfo) -> SessionEvent {
        self.cut(LinkState::Up { round_trip: None });
        let known = std::mem::replace(&mut self.seated, server_info.welcome.seated.clone());
        let again = self.server_info.replace(server_info).is_some();
        self.target = self.target.take().or_else(|| match &self.place {
            Place::Nowhere => None,
            Place::Lobby => Some(Target::Lobby),
            Place::Queue(game, _) => Some(Target::Queue(game.clone())),
            Place::Room(room, _) => Some(Target::back_to(room)),
        });
        if let Some(Target::Queue(game)) = &self.target {
            // The queue may have found an opponent just as the last connection broke.
            let is_new = |room: &&RoomSummary| known.iter().all(|known| known.code != room.code);
            let found = self.in_progress().filter(is_new).find(|room| room.game == *game);
            self.target = found.map(|room| Target::Room(room.code)).or(self.target.take());
        }
        if let (Some(Heading::NewRoom(old)), Some(Target::Open(new_room))) =
            (self.heading.take(), &self.target)
            && let Some(code) = new_room.granted(&self.seated, &old)
        {
            self.target = Some(Target::Room(code));
        }
        self.set_out();
        SessionEvent::Welcomed { again }
    }

    fn in_progress(&self) -> impl Iterator<Item = &RoomSummary> {
        self.seated.iter().filter(|room| room.phase == Phase::Playing)
    }

    pub(super) fn set_out(&mut self) {
        let join = |code| (ClientMessage::JoinRoom(code), Heading::Room(code));
        let lobby = (ClientMessage::EnterLobby, Heading::Lobby);
        let (request, heading) = match self.target.clone() {
            None => return,
            Some(Target::Lobby) => lobby,
            Some(Target::Resume) => self.in_progress().next().map_or(lobby, |room| join(room.code)),
            Some(Target::Queue(game)) => (ClientMessage::Queue { game }, Heading::Queue),
            Some(Target::Room(code)) => join(code),
            Some(Target::Watch(code)) => (ClientMessage::Watch(code), Heading::Room(code)),
            Some(Target::Open(new_room)) => match new_room.candidate(&self.seated) {
                Some(code) => join(code),
                None => (new_room.request(), Heading::NewRoom(self.make_way(&new_room))),
            },
        };
        self.outgoing.push_back(request);
        self.heading = Some(heading);
    }

    /// Gives up the rooms that `new_room` replaces, and lists those that cannot be the new one.
    fn make_way(&mut self, new_room: &NewRoom) -> Vec<Code> {
        for room in new_room.replaces(&self.seated) {
            self.outgoing.push_back(ClientMessage::JoinRoom(room.code));
            self.outgoing.extend((room.phase == Phase::Playing).then_some(ClientMessage::Resign));
            self.outgoing.push_back(ClientMessage::EnterLobby);
        }
        self.seated.iter().map(|room| room.code).chain(self.room().map(|room| room.code)).collect()
    }

    pub(super) fn settle(&mut self, place: Place) {
        self.following &= matches!(place, Place::Room(_, Some(_)));
        (self.place, self.present, self.target, self.heading) = (place, true, None, None);
    }

    pub(super) fn turn_back(&mut self, reason: Text) -> SessionEvent {
        let heading = self.heading.take();
        self.target.take_if(|_| heading.is_some());
        if self.present {
            // News of this room was ignored on the way, so it takes a new snapshot.
            if let (Some(Heading::NewRoom(_)), Some(room)) = (heading, self.room()) {
                self.go(Target::back_to(room));
            }
            return SessionEvent::Refused(reason);
        }
        self.place = Place::Nowhere;
        SessionEvent::Stranded(reason)
    }

    pub(super) fn enter(&mut self, room: Room) -> Option<SessionEvent> {
        let is_current = self.room().is_some_and(|current| current.code == room.code);
        let awaited = match &self.heading {
            None => true,
            Some(Heading::Lobby) => false,
            // The arena answers a queue for its game, even to those who are in it already.
            Some(Heading::Queue) if room.settings.is_open() => {
                room.you.is_some() && self.target == Some(Target::Queue(room.game.clone()))
            }
            Some(Heading::Queue) => !is_current,
            Some(Heading::Room(code)) => {
                *code == room.code
                    && (room.you.is_some() || self.target == Some(Target::Watch(*code)))
            }
            Some(Heading::NewRoom(old)) => !old.contains(&room.code),
        };
        if !awaited {
            return None;
        }
        if let (Some(Heading::Room(_)), Some(Target::Open(new_room))) =
            (&self.heading, &self.target)
            && !new_room.accepts(&room)
        {
            self.go(Target::Open(NewRoom { reuse: Reuse::Replace, ..new_room.clone() }));
            return None;
        }
        if !is_current {
            self.social.room_chat.clear();
        }
        let battle = match std::mem::replace(&mut self.place, Place::Nowhere) {
            Place::Room(before, battle)
                if is_current && (before.matches, before.you) == (room.matches, room.you) =>
            {
                battle.filter(|_| room.phase != Phase::Waiting)
            }
            _ => None,
        };
        self.settle(Place::Room(room, battle));
        Some(SessionEvent::Room)
    }
}
