//! Every open room, indexed so that no request has to look through them all.

use std::collections::{BTreeSet, HashMap};

use ironwake_shared::protocol::{Code, Phase, RoomSummary};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, Dice};

use super::{Context, Players, Room};
use crate::store::{MatchId, PlayerId, Write};

#[derive(Default)]
pub(super) struct Rooms {
    by_code: HashMap<Code, Box<Filed>>,
    deadlines: BTreeSet<(Moment, Code)>,
    /// Public rooms with a free seat, by when they came to have one.
    listed: BTreeSet<(Moment, Code)>,
    /// Public matches in progress, by their spectators and then their age.
    live: BTreeSet<((u16, MatchId), Code)>,
    /// Matches in progress, by game id.
    playing: HashMap<&'static str, usize>,
}

/// A room, and what the indexes now say of it.
struct Filed {
    room: Room,
    deadline: Option<Moment>,
    listed_since: Option<Moment>,
    draw: Option<(u16, MatchId)>,
    playing: bool,
}

impl Rooms {
    /// Adds a room, which must be [refiled](Self::refile) once somebody is in it.
    pub(super) fn insert(&mut self, room: Room) {
        let filed = Filed { room, deadline: None, listed_since: None, draw: None, playing: false };
        self.by_code.insert(filed.room.code(), Box::new(filed));
    }

    pub(super) fn get(&self, code: Code) -> Option<&Room> {
        self.by_code.get(&code).map(|filed| &filed.room)
    }

    pub(super) fn get_mut(&mut self, code: Code) -> Option<&mut Room> {
        self.by_code.get_mut(&code).map(|filed| &mut filed.room)
    }

    pub(super) fn len(&self) -> usize {
        self.by_code.len()
    }

    pub(super) fn codes(&self) -> Vec<Code> {
        self.by_code.keys().copied().collect()
    }

    pub(super) fn unused_code(&self, dice: &mut Dice) -> Code {
        loop {
            let code = Code::random(dice);
            if !self.by_code.contains_key(&code) {
                return code;
            }
        }
    }

    /// Brings the indexes up to date with a room, and gives it back closed if it is of no more use.
    pub(super) fn refile(&mut self, code: Code, context: &mut Context) -> Option<Room> {
        let filed = self.by_code.get_mut(&code)?;
        let room = Some(&filed.room).filter(|room| !room.is_spent());
        let deadline = room.and_then(Room::deadline);
        let listed_since = (room.filter(|room| room.is_listed()))
            .map(|_| filed.listed_since.unwrap_or(context.now.moment));
        let playing = room.is_some_and(|room| room.phase() == Phase::Playing);
        let draw = room.and_then(Room::draw);
        let spent = room.is_none();

        reindex(&mut self.deadlines, code, &mut filed.deadline, deadline);
        reindex(&mut self.listed, code, &mut filed.listed_since, listed_since);
        reindex(&mut self.live, code, &mut filed.draw, draw);
        if std::mem::replace(&mut filed.playing, playing) != playing {
            let count = self.playing.entry(filed.room.game().info.id).or_default();
            *count = if playing { *count + 1 } else { *count - 1 };
        }
        if !spent {
            return None;
        }
        context.store(Write::CloseRoom(code));
        self.by_code.remove(&code).map(|filed| filed.room)
    }

    /// Takes a room out of the indexes without asking it anything that its rules answer.
    pub(super) fn remove(&mut self, code: Code) -> Option<Room> {
        let mut filed = self.by_code.remove(&code)?;
        reindex(&mut self.deadlines, code, &mut filed.deadline, None);
        reindex(&mut self.listed, code, &mut filed.listed_since, None);
        reindex(&mut self.live, code, &mut filed.draw, None);
        if filed.playing {
            self.playing.entry(filed.room.game().info.id).and_modify(|count| *count -= 1);
        }
        Some(filed.room)
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        self.deadlines.first().map(|&(deadline, _)| deadline)
    }

    pub(super) fn due(&self, now: Moment) -> Vec<Code> {
        let due = self.deadlines.iter().take_while(|&&(deadline, _)| deadline <= now);
        due.map(|&(_, code)| code).collect()
    }

    pub(super) fn listed(&self) -> impl Iterator<Item = &Room> {
        self.listed.iter().filter_map(|&(_, code)| self.get(code))
    }

    /// The matches that anyone may watch, the most watched first and then the newest.
    pub(super) fn live(&self) -> impl Iterator<Item = &Room> {
        self.live.iter().rev().filter_map(|&(_, code)| self.get(code))
    }

    pub(super) fn playing(&self, game: &AnyGame) -> usize {
        self.playing.get(game.info.id).map_or(0, |&count| count)
    }

    pub(super) fn seats_of(&self, id: PlayerId, players: &Players) -> Vec<RoomSummary> {
        let codes = players.get(id).into_iter().flat_map(|player| &player.rooms);
        codes.filter_map(|&code| self.get(code)).map(|room| room.summary(players)).collect()
    }
}

fn reindex<K: Copy + Ord>(
    index: &mut BTreeSet<(K, Code)>,
    code: Code,
    entry: &mut Option<K>,
    wanted: Option<K>,
) {
    if *entry != wanted {
        if let Some(old) = std::mem::replace(entry, wanted) {
            index.remove(&(old, code));
        }
        index.extend(wanted.map(|new| (new, code)));
    }
}
