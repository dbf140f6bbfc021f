//! What a welcomed player may ask for. Every request is checked before anything changes.

use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::{ClientMessage, Code, GoodbyeKind, ServerMessage};
use ironwake_shared::round::{MatchMessage, Submission};
use ironwake_shared::{AnyGame, Text, games};

use super::refusal::Refusal;
use super::{ConnId, Context, Exit, Hub, Now, Place, Rate, Room, Session};
use crate::LogThrottle;
use crate::origin::Origin;
use crate::store::PlayerId;

/// A connection and the player behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Caller {
    pub(super) conn: ConnId,
    pub(super) player: PlayerId,
}

/// What a refusal must say of the request that it answers.
enum Subject {
    Orders { round: u32 },
    Line(Text),
    Other,
}

impl Subject {
    fn of(message: &ClientMessage) -> Self {
        match message {
            ClientMessage::Orders(submission) => Self::Orders { round: submission.round },
            ClientMessage::Say(text) => Self::Line(text.clone()),
            _ => Self::Other,
        }
    }

    fn refused(self, refusal: &Refusal) -> ServerMessage {
        let reason = refusal.to_string().into();
        match self {
            Self::Orders { round } => ServerMessage::Match(MatchMessage::Refused { round, reason }),
            Self::Line(text) => ServerMessage::Unsaid { text, reason },
            Self::Other => ServerMessage::Refused(reason),
        }
    }
}

impl Hub {
    pub(crate) fn handle_message(&mut self, now: Now, conn: ConnId, message: ClientMessage) {
        self.context.now = now;
        let Some(session) = self.sessions.get_mut(&conn) else { return };
        let caller = Caller { conn, player: session.player };
        let limit = self.config.limits.messages_per_second;
        let subject = Subject::of(&message);
        let result = if session.messages.spend(Rate::per_second(limit), now.moment) {
            self.grant(caller, message)
        } else if session.excess.spend(Rate::per_second(limit), now.moment) {
            // A link that recovers delivers its backlog at once, with the reply among it.
            let is_reply = message == ClientMessage::ProbeReply;
            if is_reply { self.grant(caller, message) } else { Err(Refusal::TooFast(limit)) }
        } else {
            return self.dismiss(conn, GoodbyeKind::Retry, &Refusal::TooFast(limit).to_string());
        };
        if let Err(refusal) = result {
            self.context.send(conn, subject.refused(&refusal));
        }
    }

    fn grant(&mut self, caller: Caller, message: ClientMessage) -> Result<(), Refusal> {
        let player = caller.player;
        match message {
            ClientMessage::Hello(_) => return Err(Refusal::SecondHello),
            ClientMessage::Ping => self.context.send(caller.conn, ServerMessage::Pong),
            ClientMessage::EnterLobby => self.enter_lobby(caller),
            ClientMessage::Queue { game } => {
                self.queue(caller, self.playable(caller, games::find(&game)?)?)?
            }
            ClientMessage::CreateRoom { game, settings, public, computers } => {
                let game = self.playable(caller, games::find(&game)?)?;
                self.create_room(caller, game, &settings, public, computers)?;
            }
            ClientMessage::JoinRoom(code) if self.arena == Some(code) => {
                self.look_up(caller, code)?;
                self.join_arena(caller, code)?;
            }
            ClientMessage::JoinRoom(code) => self.join_room(caller, code)?,
            ClientMessage::Configure { settings, public } => {
                self.in_own_room(caller, |room, cx| room.configure(cx, player, &settings, public))?;
            }
            ClientMessage::SeatComputer { seat, level } => {
                self.in_own_room(caller, |room, cx| room.seat_computer(cx, player, seat, level))?;
            }
            ClientMessage::Orders(submission) => self.give_orders(caller, submission)?,
            ClientMessage::Resign => {
                self.in_own_room(caller, |room, cx| room.resign(cx, player))?;
                if self.is_in_arena(caller) {
                    self.stand_aside(caller);
                }
            }
            ClientMessage::Claim => self.in_own_room(caller, |room, cx| room.claim(cx, player))?,
            // The player may have left the room since the probe.
            ClientMessage::ProbeReply => {
                _ = self.in_own_room(caller, |room, cx| room.take_probe_reply(cx, player));
            }
            ClientMessage::Archive(query) => self.inquire(caller, query),
            ClientMessage::Rematch if self.is_in_arena(caller) => {}
            ClientMessage::Rematch => self.ask_rematch(caller)?,
            ClientMessage::Restart(settings) => self.restart(caller, &settings)?,
            ClientMessage::Watch(code) => self.watch(caller, code)?,
            ClientMessage::Leaderboard { game, page } => {
                let board = self.context.leaderboard(games::find(&game)?, page, player);
                self.context.send(caller.conn, ServerMessage::Leaderboard(board));
            }
            ClientMessage::Standings { game, period, page } => {
                let board = self.context.standings(games::find(&game)?, period, page, player);
                self.context.send(caller.conn, ServerMessage::Standings(board));
            }
            ClientMessage::Say(text) => self.say(caller, &text)?,
            ClientMessage::Challenge { to, game, settings } => {
                self.challenge(caller, &to, games::find(&game)?, &settings)?;
            }
            ClientMessage::Accept(id) => self.accept(caller, id)?,
            ClientMessage::CallOff(id) => self.call_off(caller, id)?,
        }
        Ok(())
    }

    pub(super) fn enter_lobby(&mut self, caller: Caller) {
        let is_new = !self.lobby.is_watched_by(caller.conn);
        self.relocate(caller.conn, Place::Lobby, Exit::Left);
        self.lobby.enter(caller.conn);
        self.send_seated(caller.player);
        self.context.send(caller.conn, ServerMessage::Lobby(self.lobby_picture()));
        if let Some(backlog) = self.lobby.chat.backlog().filter(|_| is_new) {
            self.context.send(caller.conn, backlog);
        }
    }

    fn create_room(
        &mut self,
        caller: Caller,
        game: &'static AnyGame,
        settings: &Settings,
        public: bool,
        computers: Option<Level>,
    ) -> Result<(), Refusal> {
        let settings = settings.checked(&game.info)?;
        self.check_room_limit(caller)?;
        let code = self.open_room(game, settings, public, computers);
        self.enter_room(caller, code);
        Ok(())
    }

    fn join_room(&mut self, caller: Caller, code: Code) -> Result<(), Refusal> {
        let full = match self.sessions.get(&caller.conn).map(|session| session.origin) {
            // A gateway's visitor has no command to run.
            Some(Origin::Visitor { .. }) => Refusal::RoomFullForVisitor(code),
            _ => Refusal::RoomFull(code),
        };
        let room = self.look_up(caller, code)?;
        if room.seat_of(caller.player).is_none() {
            room.free_seat().ok_or(full)?;
            self.check_room_limit(caller)?;
        }
        self.enter_room(caller, code);
        Ok(())
    }

    /// The room with a code that the caller gave, which is a guess unless they have a seat there
    /// or everybody is told it.
    pub(super) fn look_up(&mut self, caller: Caller, code: Code) -> Result<&Room, Refusal> {
        static GUESSES: LogThrottle = LogThrottle::new();
        let room = self.rooms.get(code);
        let is_guess = !room.is_some_and(|it| it.is_arena() || it.seat_of(caller.player).is_some());
        if let Some(Session { origin, .. }) = self.sessions.get(&caller.conn).filter(|_| is_guess) {
            let counted = self.wrong_guesses.code(*origin, room.is_some(), self.context.now.moment);
            if (counted.is_err() || room.is_none()) && GUESSES.allows() {
                let name = self.context.players.name(caller.player);
                let cause = if counted.is_ok() { "wrong code" } else { "too many wrong codes" };
                tracing::info!(name = ?&*name, %origin, cause, "room refused");
            }
            counted.map_err(|_| {
                Refusal::TooManyWrongCodes(self.config.limits.wrong_codes_per_minute)
            })?;
        }
        let room = room.ok_or(Refusal::NoSuchRoom(code))?;
        self.playable(caller, room.game()).map(|_| room)
    }

    /// `game`, unless the caller's client cannot play it.
    pub(super) fn playable(
        &self,
        caller: Caller,
        game: &'static AnyGame,
    ) -> Result<&'static AnyGame, Refusal> {
        let session = self.sessions.get(&caller.conn);
        match session.is_some_and(|it| it.unplayable.contains(&game.info.id)) {
            true => Err(Refusal::Unplayable(game.info.title)),
            false => Ok(game),
        }
    }

    fn give_orders(&mut self, caller: Caller, submission: Submission) -> Result<(), Refusal> {
        let advanced =
            self.in_own_room(caller, |room, cx| room.give_orders(cx, caller.player, submission))?;
        if let Some(session) = self.sessions.get_mut(&caller.conn).filter(|_| advanced) {
            session.messages.refund(Rate::per_second(self.config.limits.messages_per_second));
        }
        Ok(())
    }

    fn ask_rematch(&mut self, caller: Caller) -> Result<(), Refusal> {
        self.check_room_limit(caller)?;
        self.in_own_room(caller, |room, cx| room.ask_rematch(cx, caller.player))
    }

    fn restart(&mut self, caller: Caller, settings: &Settings) -> Result<(), Refusal> {
        // A match in progress already counts against the limit.
        if !self.in_own_room(caller, |room, _| Ok(room.commits(caller.player)))? {
            self.check_room_limit(caller)?;
        }
        self.in_own_room(caller, |room, cx| room.restart(cx, caller.player, settings))
    }

    pub(super) fn open_room(
        &mut self,
        game: &'static AnyGame,
        settings: Settings,
        public: bool,
        computers: Option<Level>,
    ) -> Code {
        let code = self.rooms.unused_code(&mut self.context.dice);
        self.rooms.insert(Room::new(code, game, settings, public, computers));
        code
    }

    pub(super) fn enter_room(&mut self, caller: Caller, code: Code) {
        self.relocate(caller.conn, Place::Room(code), Exit::Left);
        self.in_room(code, |room, context| room.enter(context, caller));
    }

    fn in_own_room<T>(
        &mut self,
        caller: Caller,
        act: impl FnOnce(&mut Room, &mut Context) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        match self.sessions.get(&caller.conn).map(|session| session.place) {
            Some(Place::Room(code)) => self.in_room(code, act).unwrap_or(Err(Refusal::NotInRoom)),
            Some(Place::Gallery(_)) => Err(Refusal::OnlyWatching),
            _ => Err(Refusal::NotInRoom),
        }
    }

    /// Whether the caller may take on one more room, counting those that they would still have.
    pub(super) fn check_room_limit(&self, caller: Caller) -> Result<(), Refusal> {
        let limit = self.config.limits.rooms_per_identity;
        let codes = self.context.players.get(caller.player).map_or(&[][..], |player| &player.rooms);
        let rooms = codes.iter().filter_map(|&code| self.rooms.get(code));
        if rooms.filter(|room| room.commits(caller.player)).count() < limit {
            Ok(())
        } else {
            Err(Refusal::TooManyRooms(limit))
        }
    }
}
