//! Keeping the arena open, and letting players into it.

use ironwake_shared::protocol::{self, Code};

use super::refusal::Refusal;
use super::requests::Caller;
use super::{Exit, Hub, Place, Room};

impl Hub {
    /// Brings the stored rooms into line with the host's setting, which may have changed.
    pub(super) fn open_arena(&mut self) {
        let wanted = self.config.arena.clone();
        for code in self.rooms.codes() {
            let Some(room) = self.rooms.get(code).filter(|room| room.is_arena()) else { continue };
            let is_wanted =
                wanted.as_ref().is_some_and(|it| it.game.info.id == room.game().info.id);
            if is_wanted && self.arena.is_none() {
                self.arena = Some(code);
            } else {
                self.in_room(code, Room::close_arena);
            }
        }
        let Some(wanted) = wanted else { return };
        let code = self.arena.unwrap_or_else(|| {
            let code = self.rooms.unused_code(&mut self.context.dice);
            self.rooms.insert(Room::arena(&mut self.context, code, wanted.game, wanted.settings()));
            code
        });
        self.arena = Some(code);
        self.in_room(code, |room, context| room.refit_arena(context, wanted.settings()));
    }

    pub(super) fn arena_room(&self) -> Option<&Room> {
        self.rooms.get(self.arena?)
    }

    /// The arena as a welcome tells of it.
    pub(super) fn arena_sign(&self) -> Option<protocol::Arena> {
        let room = self.arena_room()?;
        Some(protocol::Arena { code: room.code(), game: room.game().info.id.into() })
    }

    pub(super) fn is_in_arena(&self, caller: Caller) -> bool {
        let place = self.sessions.get(&caller.conn).map(|session| session.place);
        self.arena.is_some_and(|code| place == Some(Place::Room(code)))
    }

    /// Each call on the room may end one game and begin the next, so each looks at it afresh.
    pub(super) fn join_arena(&mut self, caller: Caller, code: Code) -> Result<(), Refusal> {
        self.in_room(code, Room::run_match_clocks);
        self.in_room(code, |room, context| room.make_way(context, caller.player)).transpose()?;
        self.relocate(caller.conn, Place::Room(code), Exit::Left);
        self.in_room(code, |room, context| room.enter_arena(context, caller));
        Ok(())
    }

    /// Moves a player who has resigned their seat to the gallery, or to the lobby if that is full.
    pub(super) fn stand_aside(&mut self, caller: Caller) {
        if self.arena.is_some_and(|code| self.watch(caller, code).is_err()) {
            self.enter_lobby(caller);
        }
    }
}
