//! Passes each message of a player to the part of the hub that it concerns.

use ironwake_shared::protocol::archive::{Answer, Query};
use ironwake_shared::protocol::{ClientMessage, Code, ServerMessage};
use ironwake_shared::{AnyGame, games};

use super::Hub;
use super::context::{Caller, ConnId, Effect};
use super::leaderboards::PageRequest;
use super::places::Places;
use super::refusal::{Refusal, Result};
use super::rooms::{AnyRoom, Room};
use crate::store::ArchiveQuery;

impl Hub {
    pub(super) fn route(&mut self, caller: Caller, message: ClientMessage) -> Result {
        let (Self { cx, places, .. }, Caller { conn, player }) = (&mut *self, caller);
        match message {
            ClientMessage::Hello(_) => return Err(Refusal::SecondHello),
            ClientMessage::Ping => cx.send(conn, ServerMessage::Pong),

            ClientMessage::EnterLobby => places.enter_lobby(cx, caller),
            ClientMessage::Queue { game } => {
                places.queue(cx, caller, playable(places, conn, &game)?)?
            }
            ClientMessage::CreateRoom { game, settings, public, computers } => {
                let game = playable(places, conn, &game)?;
                let settings = settings.checked(&game.info)?;
                places.rooms().check_limit(player, settings.is_slow(), &cx.players)?;
                places.open_room(cx, &[caller], |code, _| {
                    Room::new(code, game, settings, public, computers)
                });
            }
            ClientMessage::JoinRoom(code) => {
                self.check_code(caller, code)?;
                self.places.join(&mut self.cx, caller, code)?;
            }
            ClientMessage::Watch(code) => {
                self.check_code(caller, code)?;
                self.places.watch(&mut self.cx, caller, code)?;
            }

            ClientMessage::GiveUpSeat(code) => places.give_up_seat(cx, caller, code)?,
            ClientMessage::Configure { settings, public } => {
                // Any room has passed the limit of the kind that it was.
                if let Some(table) = places.own_room(conn).map(AnyRoom::table)
                    && let Ok(checked) = settings.checked(&table.game().info)
                    && checked.is_slow() != table.settings().is_slow()
                {
                    places.check_limit_for_next(cx, caller, checked.is_slow())?;
                }
                places.in_own_room(cx, conn, |room, cx| {
                    let room = room.ordinary().ok_or(Refusal::NotHost)?;
                    room.configure(cx, player, &settings, public)
                })?;
            }
            ClientMessage::SeatComputer { seat, level } => {
                places.in_own_room(cx, conn, |room, cx| {
                    room.ordinary().ok_or(Refusal::NotHost)?.seat_computer(cx, player, seat, level)
                })?;
            }
            // In the arena, the next game begins unasked.
            ClientMessage::Rematch if places.is_in_arena(conn) => {}
            ClientMessage::Rematch => {
                let is_slow = places.own_room(conn).is_some_and(AnyRoom::is_slow);
                places.check_limit_for_next(cx, caller, is_slow)?;
                places.in_own_room(cx, conn, |room, cx| {
                    room.ordinary().ok_or(Refusal::NotFinished)?.ask_rematch(cx, player)
                })?;
            }
            ClientMessage::PlayNext { game, settings } => {
                places.propose_next(cx, caller, playable(places, conn, &game)?, &settings)?;
            }
            ClientMessage::Restart(settings) => {
                places.check_limit_for_next(cx, caller, false)?;
                places.in_own_room(cx, conn, |room, cx| {
                    room.ordinary().ok_or(Refusal::NotSolo)?.restart(cx, player, &settings)
                })?;
            }

            ClientMessage::Orders(submission) => {
                let has_advanced = places.in_own_room(cx, conn, |room, cx| {
                    room.table_mut().give_orders(cx, player, submission)
                })?;
                if has_advanced {
                    places.peers_mut().refund_message(conn);
                }
            }
            ClientMessage::Resign => places.resign(cx, caller)?,
            ClientMessage::Propose(proposal) => places.in_own_room(cx, conn, |room, cx| {
                room.ordinary().ok_or(Refusal::NobodyToAsk)?.propose(cx, player, proposal)
            })?,
            ClientMessage::Reject(proposal) => places.in_own_room(cx, conn, |room, cx| {
                room.ordinary().ok_or(Refusal::NobodyToAsk)?.reject(cx, player, proposal)
            })?,
            ClientMessage::Claim => {
                places.in_own_room(cx, conn, |room, cx| room.table_mut().claim(cx, player))?;
            }
            // The player may have left the room since the probe.
            ClientMessage::ProbeReply => {
                _ = places.in_own_room(cx, conn, |room, cx| {
                    room.table_mut().take_probe_reply(cx, player)
                });
            }

            ClientMessage::Say(text) => places.say(cx, caller, &text)?,
            ClientMessage::Challenge { to, game, settings } => {
                places.challenge(cx, caller, &to, games::find(&game)?, &settings)?;
            }
            ClientMessage::Accept(id) => places.accept(cx, caller, id)?,
            ClientMessage::CallOff(id) => places.call_off(cx, caller, id)?,
            ClientMessage::AnswerJoinRequest { id, admit } => {
                self.join_requests.answer(&mut self.cx, &self.places, (conn, id), admit)?;
            }

            ClientMessage::Devices(request) => {
                let Some(peer) = self.places.peers().get(conn) else { return Ok(()) };
                let devices = self.access.manage_devices(&mut self.cx, peer, request)?;
                self.cx.send(conn, ServerMessage::Devices(devices));
                self.places.followers_mut().check_devices(&mut self.cx, player);
            }
            ClientMessage::Archive(query) => self.query_archive(caller, query),
            ClientMessage::Leaderboard { game, page } => {
                let game = games::find(&game)?;
                let board = cx.ratings.leaderboard(
                    game,
                    PageRequest::of(page, player),
                    &cx.players,
                    cx.now.unix,
                );
                cx.send(conn, ServerMessage::Leaderboard(board));
            }
            ClientMessage::Standings { game, period, page } => {
                let game = games::find(&game)?;
                let board = cx.points.standings(
                    game,
                    period,
                    PageRequest::of(page, player),
                    &places.rooms().arena_scores(game),
                    &cx.players,
                    cx.now.unix,
                );
                cx.send(conn, ServerMessage::Standings(board));
            }
        }
        Ok(())
    }

    /// Whether `code` leads to a room whose game the caller's client can play.
    fn check_code(&mut self, caller: Caller, code: Code) -> Result {
        let (peers, rooms) = (self.places.peers(), self.places.rooms());
        let room = rooms.get(code);
        if !rooms.is_known_to(code, caller.player)
            && let Some(peer) = peers.get(caller.conn)
        {
            self.access.count_room_code(&self.cx, peer, room.is_some())?;
        }
        peers.check_playable(caller.conn, room.ok_or(Refusal::NoSuchRoom(code))?.table().game())
    }

    fn query_archive(&mut self, Caller { conn, player }: Caller, query: Query) {
        let now = self.cx.now;
        if !self.places.peers_mut().count_archive_query(conn, now.moment) {
            let reason = "The server is asked for too many replays: try again in a moment.";
            return self.cx.send(conn, ServerMessage::Archive(Answer::Refused(reason.into())));
        }
        let room = self.places.peers().location(conn).room();
        let attending = room.and_then(|code| self.places.rooms().get(code)?.table().match_id());
        let query = ArchiveQuery { query, asker: player, attending, at: now.unix };
        self.cx.emit(Effect::QueryArchive(conn, query));
    }
}

/// The game with this id, unless the client on `conn` cannot play it.
fn playable(places: &Places, conn: ConnId, id: &str) -> Result<&'static AnyGame> {
    let game = games::find(id)?;
    places.peers().check_playable(conn, game).map(|()| game)
}
