//! What one player asks of another: chat, challenges and the next game.

use ironwake_shared::game::Settings;
use ironwake_shared::protocol::{Audience, ChallengeId, Code};
use ironwake_shared::{AnyGame, Text};

use super::Places;
use crate::hub::context::{Caller, Context};
use crate::hub::peers::Location;
use crate::hub::refusal::{Refusal, Result};
use crate::hub::rooms::{AnyRoom, Room};

impl Places {
    pub(crate) fn say(&mut self, cx: &mut Context, caller: Caller, text: &Text) -> Result {
        let location = self.peers.location(caller.conn);
        let table = location.room().and_then(|code| self.rooms.get(code)).map(AnyRoom::table);
        let (audience, hearers) = match (location, table) {
            (Location::Lobby, _) => (Audience::Lobby, Vec::new()),
            (Location::Seated(_), Some(table)) => (Audience::Room, table.conns().collect()),
            // Spectators must not be able to coach a player.
            (_, Some(table)) => (Audience::Spectators, table.spectators().conns().collect()),
            (_, None) => return Err(Refusal::NobodyHears),
        };
        let said = self.chat.say(cx, caller.player, text, audience, hearers)?;
        if let Location::Seated(code) = location {
            self.update_room(cx, code, |room, cx| {
                room.ordinary().map(|it| it.keep_line(cx, caller.player, said))
            });
        }
        Ok(())
    }

    pub(crate) fn challenge(
        &mut self,
        cx: &mut Context,
        from: Caller,
        to: &Text,
        game: &'static AnyGame,
        settings: &Settings,
    ) -> Result {
        let settings = settings.checked(&game.info)?;
        self.rooms.check_limit(from.player, settings.is_slow(), &cx.players)?;
        if !settings.is_slow() {
            let offer = self.challenges.check(cx, &self.peers, from, to, game, settings)?;
            return self.challenges.send(cx, offer);
        }
        self.peers.check_playable(from.conn, game)?;
        let to = self.challenges.check_slow(cx, &self.rooms, from.player, to)?;
        self.open_room(cx, &[from], |code, cx| {
            let mut room = Room::new(code, game, settings, false, None);
            room.keep_seat_for(cx, to);
            room
        });
        Ok(())
    }

    pub(crate) fn accept(&mut self, cx: &mut Context, by: Caller, id: ChallengeId) -> Result {
        let offer = self.challenges.accept(cx, &self.rooms, by, id)?;
        let room = |code, _: &mut Context| Room::new(code, offer.game, offer.settings, false, None);
        self.open_room(cx, &[offer.from, by], room);
        Ok(())
    }

    pub(crate) fn call_off(&mut self, cx: &mut Context, by: Caller, id: ChallengeId) -> Result {
        self.challenges.call_off(cx, by, id)
    }

    pub(crate) fn give_up_seat(&mut self, cx: &mut Context, caller: Caller, code: Code) -> Result {
        if self.peers.location(caller.conn) != Location::Lobby {
            return Err(Refusal::CannotGiveUp);
        }
        let given_up = self.update_room(cx, code, |room, cx| {
            Some(room.ordinary()?.give_up_seat(cx, caller.player))
        });
        if let Some(challenger) = given_up.flatten().ok_or(Refusal::CannotGiveUp)?? {
            self.challenges.note_declined(cx, challenger, caller.player);
        }
        Ok(())
    }

    /// Proposes another game to the caller's room, if everyone there can play it.
    pub(crate) fn propose_next(
        &mut self,
        cx: &mut Context,
        caller: Caller,
        game: &'static AnyGame,
        settings: &Settings,
    ) -> Result {
        let settings = settings.checked(&game.info)?;
        self.check_limit_for_next(cx, caller, settings.is_slow())?;
        for conn in self.own_room(caller.conn).into_iter().flat_map(|it| it.table().seats().conns())
        {
            let name =
                self.peers.get(conn).map(|it| cx.players.name(it.player)).unwrap_or_default();
            self.peers
                .check_playable(conn, game)
                .map_err(|_| Refusal::OpponentCannotPlay(name, game.info.title))?;
        }
        self.in_own_room(cx, caller.conn, |room, cx| {
            room.ordinary().ok_or(Refusal::NotFinished)?.propose_next(
                cx,
                caller.player,
                game,
                settings,
            )
        })
    }
}
