//! The lobby and the rooms, and the moves of players between them.

mod social;

use ironwake_shared::game::Settings;
use ironwake_shared::protocol::{Code, Goodbye, GoodbyeKind, ServerMessage};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, Text};

use super::chat::Chat;
use super::context::{Caller, ConnId, Context};
use super::followers::Followers;
use super::lobby::{Challenges, Lobby, Matchmaker};
use super::login::Login;
use super::overview::Overview;
use super::peers::{Location, Peers};
use super::refusal::{Refusal, Result};
use super::rooms::{AnyRoom, Room, RoomEvent, Rooms};
use super::table::Exit;
use crate::config::Config;
use crate::origin::Origin;
use crate::store::{PlayerId, ReadRoom, SavedRooms};

const STOPPED: &str = "A fault in the server stopped this match. Nobody has lost it.";

/// The one type that moves a player, so that its parts always agree on who is where.
pub(crate) struct Places {
    peers: Peers,
    followers: Followers,
    lobby: Lobby,
    matchmaker: Matchmaker,
    challenges: Challenges,
    chat: Chat,
    rooms: Rooms,
    spectators_per_room: u16,
}

impl Places {
    pub(crate) fn new(cx: &mut Context, config: &Config, saved: SavedRooms) -> Self {
        let limits = &config.limits;
        let mut places = Self {
            peers: Peers::new(limits.messages_per_second),
            followers: Followers::default(),
            lobby: Lobby::default(),
            matchmaker: Matchmaker::default(),
            challenges: Challenges::new(limits.challenges_per_minute),
            chat: Chat::new(limits),
            rooms: Rooms::new(cx, config, saved),
            spectators_per_room: limits.spectators_per_room,
        };
        places.handle_room_events(cx);
        places
    }

    pub(crate) fn restore_rooms(&mut self, cx: &mut Context, rooms: Vec<ReadRoom>) {
        for room in rooms {
            self.rooms.restore(cx, room, AnyRoom::restore);
            self.lobby.mark_changed();
        }
        self.handle_room_events(cx);
    }

    pub(crate) fn peers(&self) -> &Peers {
        &self.peers
    }

    pub(crate) fn peers_mut(&mut self) -> &mut Peers {
        &mut self.peers
    }

    pub(crate) fn followers_mut(&mut self) -> &mut Followers {
        &mut self.followers
    }

    pub(crate) fn rooms(&self) -> &Rooms {
        &self.rooms
    }

    #[cfg(test)]
    pub(crate) fn challenges(&self) -> &Challenges {
        &self.challenges
    }

    pub(crate) fn overview<'a>(&'a self, cx: &'a Context) -> Overview<'a> {
        let Self { peers, lobby, matchmaker, rooms, .. } = self;
        Overview { players: &cx.players, peers, lobby, matchmaker, rooms }
    }

    pub(crate) fn is_in_arena(&self, conn: ConnId) -> bool {
        self.rooms.arena_code().map(Location::Seated) == Some(self.peers.location(conn))
    }

    /// The newest connection wins at once, since the old one may be dead without anyone knowing.
    pub(crate) fn connect(&mut self, cx: &mut Context, caller: Caller, login: &Login) {
        if let Some(old) = self.peers.conn_of(caller.player) {
            self.dismiss(cx, old, GoodbyeKind::Replaced, "You have connected from somewhere else.");
        }
        let name = cx.players.name(caller.player);
        tracing::info!(name = ?&*name, origin = %login.origin, "player connected");
        cx.players.set_address(caller.player, login.origin.address());
        self.peers.insert(caller, &login.hello, login.origin, cx.now.moment);
        self.lobby.mark_changed();
    }

    pub(crate) fn disconnect(&mut self, cx: &mut Context, conn: ConnId, cause: &str) {
        self.followers.remove(conn);
        self.relocate(cx, conn, Location::Nowhere, Exit::Dropped);
        let Some(peer) = self.peers.remove(conn) else { return };
        let name = cx.players.name(peer.player);
        tracing::info!(name = ?&*name, origin = %peer.origin, cause, "player left");
        cx.players.mark_seen(peer.player, cx.now.unix);
        self.lobby.mark_changed();
    }

    /// Sends a goodbye, which closes the connection.
    pub(crate) fn dismiss(
        &mut self,
        cx: &mut Context,
        conn: ConnId,
        kind: GoodbyeKind,
        reason: &str,
    ) {
        cx.send(conn, ServerMessage::Goodbye(Goodbye { kind, reason: reason.into() }));
        self.disconnect(cx, conn, reason);
    }

    pub(crate) fn enter_lobby(&mut self, cx: &mut Context, Caller { conn, player }: Caller) {
        let is_new = self.peers.location(conn) != Location::Lobby;
        self.relocate(cx, conn, Location::Lobby, Exit::Left);
        self.lobby.enter(conn);
        self.send_seated(cx, player);
        cx.send(conn, ServerMessage::Lobby(self.overview(cx).lobby()));
        if let Some(backlog) = self.chat.backlog().filter(|_| is_new) {
            cx.send(conn, backlog);
        }
    }

    /// A quick match: in the arena if that is of this game, and otherwise through the queue.
    pub(crate) fn queue(
        &mut self,
        cx: &mut Context,
        caller: Caller,
        game: &'static AnyGame,
    ) -> Result {
        if let Some(arena) = self.rooms.arena_info().filter(|arena| &*arena.game == game.info.id) {
            return self.join_arena(cx, caller, arena.code);
        }
        self.rooms.check_limit(caller.player, false, &cx.players)?;
        self.enter_lobby(cx, caller);
        let rating = cx.ratings.of(caller.player, game, cx.now.unix);
        cx.send(caller.conn, ServerMessage::Queued { game: game.info.id.into(), rating });
        self.matchmaker.join(caller, game, rating.points, cx.now.moment);
        self.lobby.mark_changed();
        self.start_quick_matches(cx);
        Ok(())
    }

    /// Opens the room that `make` gives for a new code, and seats `party` in it in that order.
    pub(crate) fn open_room(
        &mut self,
        cx: &mut Context,
        party: &[Caller],
        make: impl FnOnce(Code, &mut Context) -> Room,
    ) {
        let code = self.rooms.unused_code(&mut cx.dice);
        self.rooms.insert(AnyRoom::Ordinary(make(code, cx)));
        party.iter().for_each(|&caller| self.take_seat(cx, caller, code));
    }

    pub(crate) fn join(&mut self, cx: &mut Context, caller: Caller, code: Code) -> Result {
        let room = match self.rooms.get(code).ok_or(Refusal::NoSuchRoom(code))? {
            AnyRoom::Arena(_) => return self.join_arena(cx, caller, code),
            AnyRoom::Ordinary(room) => room,
        };
        let seats = room.table().seats();
        if seats.of(caller.player).is_none() {
            let origin = self.peers.get(caller.conn).map(|peer| peer.origin);
            seats.held_by(caller.player).or(seats.first_free()).ok_or(match origin {
                // A gateway's visitor has no command to run.
                Some(Origin::Visitor { .. }) => Refusal::RoomFullForVisitor(code),
                _ => Refusal::RoomFull(code),
            })?;
            self.rooms.check_limit(caller.player, room.is_slow(), &cx.players)?;
        }
        self.take_seat(cx, caller, code);
        Ok(())
    }

    /// Whoever has a seat in the room is put back in it, so that nobody watches their clock run out.
    /// The arena has no such clock.
    pub(crate) fn watch(&mut self, cx: &mut Context, caller: Caller, code: Code) -> Result {
        let limit = self.spectators_per_room;
        match self.rooms.get(code).ok_or(Refusal::NoSuchRoom(code))? {
            AnyRoom::Ordinary(room) if room.table().seats().of(caller.player).is_some() => {
                self.take_seat(cx, caller, code);
            }
            room if room.table().spectators().has_room_for(caller.conn, limit) => {
                self.relocate(cx, caller.conn, Location::Watching(code), Exit::Left);
                self.update_room(cx, code, |room, cx| room.add_spectator(cx, caller.conn));
            }
            _ => return Err(Refusal::TooManySpectators(limit)),
        }
        Ok(())
    }

    /// Resigning in the arena frees the seat, so the player stays as a spectator if there is room.
    pub(crate) fn resign(&mut self, cx: &mut Context, caller: Caller) -> Result {
        self.in_own_room(cx, caller.conn, |room, cx| room.table_mut().resign(cx, caller.player))?;
        if let Some(arena) = self.rooms.arena_code().filter(|_| self.is_in_arena(caller.conn))
            && self.watch(cx, caller, arena).is_err()
        {
            self.enter_lobby(cx, caller);
        }
        Ok(())
    }

    /// Whether the caller's room may hold a match of that kind. It may count as one already.
    pub(crate) fn check_limit_for_next(
        &self,
        cx: &Context,
        caller: Caller,
        is_slow: bool,
    ) -> Result {
        match self.own_room(caller.conn) {
            Some(room) if room.counts_toward_limit(caller.player, is_slow) => Ok(()),
            _ => self.rooms.check_limit(caller.player, is_slow, &cx.players),
        }
    }

    pub(crate) fn own_room(&self, conn: ConnId) -> Option<&AnyRoom> {
        self.rooms.get(self.peers.location(conn).room()?)
    }

    /// Resigns the player's matches, so that the others get their results, and takes `name` off
    /// every seat and out of the chat.
    pub(crate) fn expel(&mut self, cx: &mut Context, player: PlayerId, name: &Text) {
        for code in cx.players.rooms_of(player).to_vec() {
            self.update_room(cx, code, |room, cx| room.expel(cx, player));
        }
        for code in self.rooms.codes() {
            self.update_room(cx, code, |room, cx| room.redact(cx, name));
        }
        self.chat.forget(name);
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        let lobby = self.lobby.deadline(self.chat.has_unsent());
        let all =
            [self.rooms.deadline(), self.matchmaker.deadline(), lobby, self.challenges.deadline()];
        all.into_iter().flatten().min()
    }

    pub(crate) fn handle_timeout(&mut self, cx: &mut Context) {
        for code in self.rooms.due(cx.now.moment) {
            self.update_room(cx, code, AnyRoom::handle_timeout);
        }
        self.start_quick_matches(cx);
        if self.lobby.deadline(self.chat.has_unsent()).is_some_and(|due| due <= cx.now.moment) {
            let view =
                self.lobby.has_changed().then(|| ServerMessage::Lobby(self.overview(cx).lobby()));
            self.lobby.broadcast(cx, view.into_iter().chain(self.chat.take_batch()));
        }
        self.challenges.handle_timeout(cx);
    }

    pub(crate) fn store_clocks(&mut self, cx: &mut Context, rooms: Vec<Code>) {
        for code in rooms {
            self.update_room(cx, code, |room, cx| room.table_mut().store_clocks(cx));
        }
    }

    /// Forgets the limits on players that have run their course.
    pub(crate) fn prune(&mut self, now: Moment) {
        self.chat.prune(now);
        self.challenges.prune(now);
    }

    /// Acts on a room, and then brings up to date everything outside it that depends on it.
    pub(crate) fn update_room<T>(
        &mut self,
        cx: &mut Context,
        code: Code,
        act: impl FnOnce(&mut AnyRoom, &mut Context) -> T,
    ) -> Option<T> {
        let result = self.rooms.update(cx, code, act);
        self.handle_room_events(cx);
        result
    }

    /// Acts on the room in which `conn` is seated.
    pub(crate) fn in_own_room<T>(
        &mut self,
        cx: &mut Context,
        conn: ConnId,
        act: impl FnOnce(&mut AnyRoom, &mut Context) -> Result<T>,
    ) -> Result<T> {
        match self.peers.location(conn) {
            Location::Seated(code) => {
                self.update_room(cx, code, act).unwrap_or(Err(Refusal::NotInRoom))
            }
            Location::Watching(_) => Err(Refusal::OnlyWatching),
            Location::Nowhere | Location::Lobby => Err(Refusal::NotInRoom),
        }
    }

    fn handle_room_events(&mut self, cx: &mut Context) {
        while let Some(event) = self.rooms.poll_event() {
            match event {
                RoomEvent::Changed(players) => {
                    self.lobby.mark_changed();
                    players.into_iter().for_each(|player| self.send_seated(cx, player));
                }
                RoomEvent::Turned(players) => {
                    players.into_iter().for_each(|player| self.send_seated(cx, player));
                }
                RoomEvent::Closed { code, spectators } => {
                    for conn in spectators {
                        self.peers.set_location(conn, Location::Nowhere);
                        cx.send(conn, ServerMessage::RoomClosed(code));
                    }
                }
                // The room cannot be trusted to say who was in it.
                RoomEvent::Panicked(code) => {
                    self.lobby.mark_changed();
                    let inside =
                        self.peers.iter().filter(|(_, it)| it.location.room() == Some(code));
                    for conn in Vec::from_iter(inside.map(|(conn, _)| conn)) {
                        self.peers.set_location(conn, Location::Nowhere);
                        cx.send(conn, ServerMessage::RoomClosed(code));
                        cx.send(conn, ServerMessage::Refused(STOPPED.into()));
                    }
                }
            }
        }
    }

    /// Starts a rated match for every party that is close enough by now.
    fn start_quick_matches(&mut self, cx: &mut Context) {
        while let Some((game, party)) = self.matchmaker.take_party(cx.now.moment) {
            self.open_room(cx, &party, |code, cx| {
                let mut room = Room::new(code, game, Settings::new(&game.info), true, None);
                room.make_rated(cx, party.iter().map(|caller| caller.player));
                room
            });
        }
    }

    /// Each update may end one game and begin the next, so each looks at the arena afresh.
    fn join_arena(&mut self, cx: &mut Context, caller: Caller, code: Code) -> Result {
        self.update_room(cx, code, |room, cx| room.table_mut().run_clocks(cx));
        let evict = |room: &mut AnyRoom, cx: &mut Context| {
            room.arena().map_or(Ok(()), |arena| arena.evict_if_full(cx, caller.player))
        };
        self.update_room(cx, code, evict).transpose()?;
        self.take_seat(cx, caller, code);
        Ok(())
    }

    fn take_seat(&mut self, cx: &mut Context, caller: Caller, code: Code) {
        self.relocate(cx, caller.conn, Location::Seated(code), Exit::Left);
        self.update_room(cx, code, |room, cx| room.enter(cx, caller));
    }

    /// Takes a connection out of where it is, and notes that it is now at `to`.
    fn relocate(&mut self, cx: &mut Context, conn: ConnId, to: Location, exit: Exit) {
        let Some((player, from)) = self.peers.set_location(conn, to) else { return };
        if from == Location::Lobby {
            self.lobby.leave(conn);
            // Entering the lobby again is the way to leave a queue.
            if self.matchmaker.leave(conn, cx.now.moment) {
                self.lobby.mark_changed();
            }
        }
        if from == to {
            return;
        }
        self.lobby.mark_changed();
        match from {
            Location::Nowhere => {}
            Location::Lobby => self.challenges.drop_all_of(cx, conn),
            Location::Seated(code) => {
                self.update_room(cx, code, |room, cx| room.exit(cx, player, exit));
            }
            Location::Watching(code) => {
                self.update_room(cx, code, |room, cx| room.table_mut().remove_spectator(cx, conn));
            }
        }
    }

    /// Tells a player where they have seats: in the lobby, and wherever they follow them.
    fn send_seated(&self, cx: &mut Context, player: PlayerId) {
        let in_lobby = self.peers.conn_of(player).filter(|&conn| self.lobby.contains(conn));
        for conn in in_lobby.into_iter().chain(self.followers.of(player).iter().copied()) {
            cx.send(conn, ServerMessage::Seated(self.rooms.seats_of(player, cx)));
        }
    }
}
