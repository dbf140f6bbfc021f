//! Every open room, indexed so that no request has to look through them all. A panic in one
//! match's rules is caught here, and stops only that room.

mod any_room;
mod arena;
mod proposals;
mod recap;
mod room;
mod standing;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::panic::{self, AssertUnwindSafe};

use ironwake_shared::protocol::{self, Code, Phase, RoomSummary};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, Dice};

pub(crate) use self::any_room::AnyRoom;
use self::arena::Arena;
pub(crate) use self::room::Room;
use super::context::{ConnId, Context};
use super::players::Players;
use super::refusal::{Refusal, Result};
use crate::config::{ArenaConfig, Config, Limits};
use crate::store::{MatchId, PlayerId, ReadRoom, SavedRoom, SavedRooms, Write};

pub(crate) struct Rooms {
    by_code: HashMap<Code, Box<(AnyRoom, IndexKeys)>>,
    /// Who has a seat in each stored room that is still to be read.
    unread: BTreeMap<Code, Vec<PlayerId>>,
    indexes: Indexes,
    arena: Option<Code>,
    arena_config: Option<ArenaConfig>,
    limits: Limits,
    events: VecDeque<RoomEvent>,
}

/// What an update of a room means outside it.
pub(crate) enum RoomEvent {
    /// It looks different from the lobby, and these players' lists of seats have changed.
    Changed(Vec<PlayerId>),
    /// Only these players' lists have, since the match waits for somebody else now.
    Turned(Vec<PlayerId>),
    Closed {
        code: Code,
        spectators: Vec<ConnId>,
    },
    /// It is gone from memory, because its match panicked.
    Panicked(Code),
}

#[derive(Default)]
struct Indexes {
    deadlines: BTreeSet<(Moment, Code)>,
    /// Public rooms with a free seat, by whether they are slow and when they came to have one.
    listed: BTreeSet<((bool, Moment), Code)>,
    /// Public matches in progress, by their spectators and then their age.
    live: BTreeSet<((u16, MatchId), Code)>,
    /// Matches in progress, by game id.
    playing: HashMap<&'static str, usize>,
}

/// A room's key in each index that has it.
#[derive(Clone, Copy, Default)]
struct IndexKeys {
    deadline: Option<Moment>,
    listed_since: Option<(bool, Moment)>,
    live_rank: Option<(u16, MatchId)>,
    playing: Option<&'static str>,
}

impl Rooms {
    /// The stored rooms, with the arena brought into line with the host's setting.
    pub(crate) fn new(cx: &mut Context, config: &Config, saved: SavedRooms) -> Self {
        for (code, holders) in &saved.holders {
            holders.iter().for_each(|&player| cx.players.note_seat(player, *code));
        }
        let (by_code, indexes, arena, events) = Default::default();
        let (arena_config, limits) = (config.arena.clone(), config.limits);
        let unread = saved.holders.into_iter().collect();
        let mut rooms = Self { by_code, unread, indexes, arena, arena_config, limits, events };
        saved.read.into_iter().for_each(|room| rooms.restore(cx, room, AnyRoom::restore));
        rooms.open_arena(cx);
        rooms
    }

    /// Adds an unread room as `restore` makes it. If that fails or panics, the room is left out.
    pub(crate) fn restore(
        &mut self,
        cx: &mut Context,
        (code, saved): ReadRoom,
        restore: impl FnOnce(&mut Context, SavedRoom) -> anyhow::Result<AnyRoom>,
    ) {
        let Some(holders) = self.unread.remove(&code) else { return };
        let room = saved.and_then(|saved| {
            let match_id = saved.row.match_id.map(|id| id.0);
            catch(|| restore(cx, saved))
                .unwrap_or_else(|| Err(anyhow::anyhow!("its match panicked")))
                .inspect_err(|error| tracing::error!(match_id, %error, "a room is left out"))
                .ok()
        });
        match room {
            Some(room) => {
                self.insert(room);
                self.update(cx, code, |room, cx| room.table_mut().run_clocks(cx));
            }
            None => holders.into_iter().for_each(|player| cx.players.forget_seat(player, code)),
        }
    }

    /// The stored rooms that have yet to be [restored](Self::restore).
    pub(crate) fn unread(&self) -> impl Iterator<Item = Code> {
        self.unread.keys().copied()
    }

    pub(crate) fn is_unread(&self, code: Code) -> bool {
        self.unread.contains_key(&code)
    }

    pub(crate) fn unused_code(&self, dice: &mut Dice) -> Code {
        loop {
            let code = Code::random(dice);
            if !self.by_code.contains_key(&code) && !self.is_unread(code) {
                return code;
            }
        }
    }

    /// Adds a room, which its first [update](Self::update) indexes.
    pub(crate) fn insert(&mut self, room: AnyRoom) {
        self.by_code.insert(room.table().code(), Box::new((room, IndexKeys::default())));
    }

    /// The one way to change a room: acts on it, lets it answer its match, and reindexes or closes
    /// it. [Poll for events](Self::poll_event) afterwards. Gives `None` if the room is gone.
    pub(crate) fn update<T>(
        &mut self,
        cx: &mut Context,
        code: Code,
        act: impl FnOnce(&mut AnyRoom, &mut Context) -> T,
    ) -> Option<T> {
        let (room, keys) = &mut **self.by_code.get_mut(&code)?;
        let updated = catch(|| {
            let result = act(room, cx);
            room.handle_match_events(cx);
            (result, IndexKeys::of(room, keys.listed_since.map_or(cx.now.moment, |it| it.1)))
        });
        let Some((result, new_keys)) = updated else {
            self.discard(cx, code);
            return None;
        };
        let has_turned = room.ordinary().is_some_and(Room::take_turn_change);
        let changes = room.table_mut().take_changes().map(RoomEvent::Changed).or_else(|| {
            has_turned.then(|| RoomEvent::Turned(room.table().seats().players().collect()))
        });
        match new_keys {
            Some(new) => self.indexes.update(code, std::mem::replace(keys, new), new),
            None => self.close(cx, code),
        }
        self.events.extend(changes);
        Some(result)
    }

    pub(crate) fn poll_event(&mut self) -> Option<RoomEvent> {
        self.events.pop_front()
    }

    pub(crate) fn get(&self, code: Code) -> Option<&AnyRoom> {
        self.by_code.get(&code).map(|entry| &entry.0)
    }

    pub(crate) fn len(&self) -> usize {
        self.by_code.len() + self.unread.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &AnyRoom> {
        self.by_code.values().map(|entry| &entry.0)
    }

    pub(crate) fn codes(&self) -> Vec<Code> {
        self.by_code.keys().copied().collect()
    }

    pub(crate) fn arena_code(&self) -> Option<Code> {
        self.arena
    }

    /// The arena as a welcome tells of it.
    pub(crate) fn arena_info(&self) -> Option<protocol::Arena> {
        let table = self.get(self.arena?)?.table();
        Some(protocol::Arena { code: table.code(), game: table.game().info.id.into() })
    }

    /// The scores so far in the arena's game, if that is one of `game`.
    pub(crate) fn arena_scores(&self, game: &AnyGame) -> Vec<(PlayerId, u32)> {
        let table = self.arena_code().and_then(|code| self.get(code)).map(AnyRoom::table);
        let Some(table) = table.filter(|it| it.game().info.id == game.info.id) else {
            return Vec::new();
        };
        let scores = table.runner().and_then(|runner| runner.scores()).unwrap_or_default();
        let seats = table.seats().iter().zip(scores);
        seats.filter_map(|((_, seat), score)| Some((seat.owner.player()?, score.points))).collect()
    }

    /// Whether `player` has `code` without guessing: they have a seat there, or everybody is told it.
    pub(crate) fn is_known_to(&self, code: Code, player: PlayerId) -> bool {
        self.arena == Some(code)
            || self.get(code).is_some_and(|it| it.table().seats().held_by(player).is_some())
    }

    /// Whether `player` may take on one more room of that kind, counting those that they would
    /// still have.
    pub(crate) fn check_limit(&self, player: PlayerId, is_slow: bool, players: &Players) -> Result {
        let count =
            self.of(player, players).filter(|it| it.counts_toward_limit(player, is_slow)).count();
        let Limits { rooms_per_identity: quick, slow_rooms_per_identity: slow, .. } = self.limits;
        match is_slow {
            false if count >= quick => Err(Refusal::TooManyRooms(quick)),
            true if count >= slow => Err(Refusal::TooManySlowRooms(slow)),
            _ => Ok(()),
        }
    }

    pub(crate) fn seats_of(&self, player: PlayerId, cx: &Context) -> Vec<RoomSummary> {
        self.of(player, &cx.players).map(|room| room.own_summary(player, cx)).collect()
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        self.indexes.deadlines.first().map(|&(deadline, _)| deadline)
    }

    pub(crate) fn due(&self, now: Moment) -> Vec<Code> {
        let due = self.indexes.deadlines.iter().take_while(|&&(deadline, _)| deadline <= now);
        due.map(|&(_, code)| code).collect()
    }

    /// The rooms that anyone may join, the longest waiting first and the slow ones last.
    pub(crate) fn listed(&self) -> impl Iterator<Item = &AnyRoom> {
        self.indexes.listed.iter().filter_map(|&(_, code)| self.get(code))
    }

    /// The matches that anyone may watch, the most watched first and then the newest.
    pub(crate) fn live(&self) -> impl Iterator<Item = &AnyRoom> {
        self.indexes.live.iter().rev().filter_map(|&(_, code)| self.get(code))
    }

    pub(crate) fn playing(&self, game: &AnyGame) -> usize {
        self.indexes.playing.get(game.info.id).map_or(0, |&count| count)
    }

    /// Those in which `player` has a seat, or in which one is kept for them.
    pub(crate) fn of(&self, player: PlayerId, players: &Players) -> impl Iterator<Item = &AnyRoom> {
        players.rooms_of(player).iter().filter_map(|&code| self.get(code))
    }

    /// Keeps one arena of the configured game, making it if need be, and closes any other.
    fn open_arena(&mut self, cx: &mut Context) {
        let wanted = self.arena_config.clone();
        for code in self.codes() {
            let Some(AnyRoom::Arena(arena)) = self.get(code) else { continue };
            let game = arena.table().game().info.id;
            if self.arena.is_none() && wanted.as_ref().is_some_and(|it| it.game.info.id == game) {
                self.arena = Some(code);
            } else {
                self.update(cx, code, |room, cx| room.arena().map(|it| it.end_game(cx)));
                self.close(cx, code);
            }
        }
        let Some(wanted) = wanted else { return };
        let code = self.arena.unwrap_or_else(|| {
            let code = self.unused_code(&mut cx.dice);
            self.insert(AnyRoom::Arena(Arena::new(cx, code, wanted.game, wanted.settings())));
            code
        });
        self.arena = Some(code);
        self.update(cx, code, |room, cx| {
            room.arena().map(|it| it.apply_settings(cx, wanted.settings()))
        });
    }

    fn close(&mut self, cx: &mut Context, code: Code) {
        let Some(room) = self.remove(code) else { return };
        cx.store(Write::CloseRoom(code));
        let spectators = room.table().spectators().conns().collect();
        self.events.push_back(RoomEvent::Closed { code, spectators });
    }

    /// Drops a room whose match has panicked, without running its rules again. It stays in the
    /// store for the next start, except that the arena is replaced.
    fn discard(&mut self, cx: &mut Context, code: Code) {
        let match_id = self.remove(code).and_then(|room| room.table().match_id());
        tracing::error!(match_id = match_id.map(|id| id.0), "a match panicked and was stopped");
        cx.players.forget_room(code);
        self.events.push_back(RoomEvent::Panicked(code));
        if self.arena.take_if(|arena| *arena == code).is_some() {
            cx.store(Write::CloseRoom(code));
            self.open_arena(cx);
        }
    }

    fn remove(&mut self, code: Code) -> Option<AnyRoom> {
        let (room, keys) = *self.by_code.remove(&code)?;
        self.indexes.update(code, keys, IndexKeys::default());
        Some(room)
    }
}

impl IndexKeys {
    /// The keys that `room` should have now, or `None` if it can close.
    fn of(room: &AnyRoom, listed_since: Moment) -> Option<Self> {
        let (is_listed, is_live) = match room {
            AnyRoom::Ordinary(room) if room.can_close() => return None,
            AnyRoom::Ordinary(room) => (room.is_listed(), room.is_live()),
            // The lobby shows it apart.
            AnyRoom::Arena(_) => (false, false),
        };
        let table = room.table();
        let rank = table.match_id().map(|id| (table.spectators().count(), id));
        Some(Self {
            deadline: room.deadline(),
            listed_since: is_listed.then(|| (room.is_slow(), listed_since)),
            live_rank: rank.filter(|_| is_live),
            playing: (table.phase() == Phase::Playing).then_some(table.game().info.id),
        })
    }
}

impl Indexes {
    fn update(&mut self, code: Code, old: IndexKeys, new: IndexKeys) {
        rekey(&mut self.deadlines, code, old.deadline, new.deadline);
        rekey(&mut self.listed, code, old.listed_since, new.listed_since);
        rekey(&mut self.live, code, old.live_rank, new.live_rank);
        if old.playing != new.playing {
            old.playing.inspect(|game| *self.playing.entry(game).or_default() -= 1);
            new.playing.inspect(|game| *self.playing.entry(game).or_default() += 1);
        }
    }
}

fn rekey<K: Ord>(index: &mut BTreeSet<(K, Code)>, code: Code, old: Option<K>, new: Option<K>) {
    if old != new {
        if let Some(old) = old {
            index.remove(&(old, code));
        }
        index.extend(new.map(|new| (new, code)));
    }
}

/// Runs `act`, and gives `None` if it panics. The caller must discard the room that it acted on.
fn catch<T>(act: impl FnOnce() -> T) -> Option<T> {
    // Rules change only their own match, and their effects are taken once they have returned.
    panic::catch_unwind(AssertUnwindSafe(act)).ok()
}
