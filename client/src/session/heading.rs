//! How a session makes for its goal, and finds its way back after a break.

use ironwake_shared::Text;
use ironwake_shared::protocol::{ClientMessage, Code, Phase, Room, RoomSummary};

use super::{Goal, Health, Notice, Place, Reuse, Session, Wish};
use crate::link::Arrival;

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
    pub(super) fn arrive(&mut self, arrival: Arrival) -> Notice {
        self.cut(Health::Up { round_trip: None });
        let known = std::mem::replace(&mut self.seated, arrival.welcome.seated.clone());
        let again = self.arrival.replace(arrival).is_some();
        self.goal = self.goal.take().or_else(|| match &self.place {
            Place::Nowhere => None,
            Place::Lobby => Some(Goal::Lobby),
            Place::Queue(game, _) => Some(Goal::Queue(game.clone())),
            Place::Room(room, _) => Some(Goal::back_to(room)),
        });
        if let Some(Goal::Queue(game)) = &self.goal {
            // The queue may have found an opponent just as the last connection broke.
            let is_new = |room: &&RoomSummary| known.iter().all(|known| known.code != room.code);
            let found = self.in_progress().filter(is_new).find(|room| room.game == *game);
            self.goal = found.map(|room| Goal::Room(room.code)).or(self.goal.take());
        }
        if let (Some(Heading::NewRoom(old)), Some(Goal::Open(wish))) =
            (self.heading.take(), &self.goal)
            && let Some(code) = wish.granted(&self.seated, &old)
        {
            self.goal = Some(Goal::Room(code));
        }
        self.set_out();
        Notice::Welcomed { again }
    }

    fn in_progress(&self) -> impl Iterator<Item = &RoomSummary> {
        self.seated.iter().filter(|room| room.phase == Phase::Playing)
    }

    pub(super) fn set_out(&mut self) {
        let join = |code| (ClientMessage::JoinRoom(code), Heading::Room(code));
        let lobby = (ClientMessage::EnterLobby, Heading::Lobby);
        let (request, heading) = match self.goal.clone() {
            None => return,
            Some(Goal::Lobby) => lobby,
            Some(Goal::Resume) => self.in_progress().next().map_or(lobby, |room| join(room.code)),
            Some(Goal::Queue(game)) => (ClientMessage::Queue { game }, Heading::Queue),
            Some(Goal::Room(code)) => join(code),
            Some(Goal::Watch(code)) => (ClientMessage::Watch(code), Heading::Room(code)),
            Some(Goal::Open(wish)) => match wish.candidate(&self.seated) {
                Some(code) => join(code),
                None => (wish.request(), Heading::NewRoom(self.make_way(&wish))),
            },
        };
        self.outgoing.push_back(request);
        self.heading = Some(heading);
    }

    /// Gives up the rooms that `wish` replaces, and lists those that cannot be the new one.
    fn make_way(&mut self, wish: &Wish) -> Vec<Code> {
        for room in wish.replaces(&self.seated) {
            self.outgoing.push_back(ClientMessage::JoinRoom(room.code));
            self.outgoing.extend((room.phase == Phase::Playing).then_some(ClientMessage::Resign));
            self.outgoing.push_back(ClientMessage::EnterLobby);
        }
        self.seated.iter().map(|room| room.code).chain(self.room().map(|room| room.code)).collect()
    }

    pub(super) fn settle(&mut self, place: Place) {
        self.following &= matches!(place, Place::Room(_, Some(_)));
        (self.place, self.present, self.goal, self.heading) = (place, true, None, None);
    }

    pub(super) fn turn_back(&mut self, reason: Text) -> Notice {
        let heading = self.heading.take();
        self.goal.take_if(|_| heading.is_some());
        if self.present {
            // News of this room was ignored on the way, so it takes a new snapshot.
            if let (Some(Heading::NewRoom(_)), Some(room)) = (heading, self.room()) {
                self.go(Goal::back_to(room));
            }
            return Notice::Refused(reason);
        }
        self.place = Place::Nowhere;
        Notice::Stranded(reason)
    }

    pub(super) fn enter(&mut self, room: Room) -> Option<Notice> {
        let is_current = self.room().is_some_and(|current| current.code == room.code);
        let awaited = match &self.heading {
            None => true,
            Some(Heading::Lobby) => false,
            // The arena answers a queue for its game, even to those who are in it already.
            Some(Heading::Queue) if room.settings.is_open() => {
                room.you.is_some() && self.goal == Some(Goal::Queue(room.game.clone()))
            }
            Some(Heading::Queue) => !is_current,
            Some(Heading::Room(code)) => {
                *code == room.code && (room.you.is_some() || self.goal == Some(Goal::Watch(*code)))
            }
            Some(Heading::NewRoom(old)) => !old.contains(&room.code),
        };
        if !awaited {
            return None;
        }
        if let (Some(Heading::Room(_)), Some(Goal::Open(wish))) = (&self.heading, &self.goal)
            && !wish.accepts(&room)
        {
            self.go(Goal::Open(Wish { reuse: Reuse::Replace, ..wish.clone() }));
            return None;
        }
        if !is_current {
            self.circle.room_chat.clear();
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
        Some(Notice::Room)
    }
}
