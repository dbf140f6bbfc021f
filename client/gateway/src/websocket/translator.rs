//! One bot's or spectator's games, one after another, without any input or output of its own.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ironwake_connection::link::LinkError;
use ironwake_connection::session::{
    LinkState, MatchState, Session, SessionEvent, Target, ViewReplica,
};
use ironwake_shared::game::{Change, Game};
use ironwake_shared::games::magellan::{Magellan, Orders, View, Weapon};
use ironwake_shared::protocol::Code;
use ironwake_shared::round::{Activity, Snapshot};
use ironwake_shared::{Payload, Text};

use super::close_reason::CloseReason;
use super::server_frame::ServerFrame;

/// The pause before asking again for a place that was refused or has gone.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Agent,
    Spectator,
}

#[derive(Default)]
pub(super) struct Translator {
    role: Role,
    /// The game in progress.
    game: Option<CurrentGame>,
    /// Whether any game has begun. From then on nothing is given up on, since a starter pack
    /// never reconnects.
    has_begun: bool,
    /// The latest action, if the first game has yet to begin.
    early_action: Option<Payload>,
    /// The weapon that the bot last asked for, which in the contest outlasts a game.
    weapon: Option<Weapon>,
    /// Whether a request for a place awaited its answer before the latest event.
    was_moving: bool,
    /// Whether a spectator has yet to choose from the lobby.
    is_browsing: bool,
    seek_at: Option<Instant>,
    frames: VecDeque<ServerFrame>,
}

struct CurrentGame {
    replica: ViewReplica<Magellan>,
    /// Whether the map has been sent.
    is_mapped: bool,
}

impl Role {
    /// The way to the next game. The queue leads into the arena, if there is one.
    pub(super) fn target(self) -> Target {
        match self {
            Self::Agent => Target::Queue(Magellan::INFO.id.into()),
            Self::Spectator => Target::Lobby,
        }
    }
}

impl Translator {
    pub(super) fn new(role: Role) -> Self {
        Self { role, is_browsing: role == Role::Spectator, ..Self::default() }
    }

    /// Takes in what happened in the session. An error ends the connection.
    pub(super) fn handle_event(
        &mut self,
        session: &mut Session,
        event: SessionEvent,
        now: Instant,
    ) -> Result<(), CloseReason> {
        let is_answer = self.was_moving && !session.is_moving() && self.game.is_none();
        let is_snapshot = matches!(event, SessionEvent::Snapshot { .. });
        match event {
            SessionEvent::LinkState => {
                if let LinkState::Closed(cause) = session.link_state() {
                    return Err(cause.clone().into());
                }
            }
            SessionEvent::Snapshot { snapshot, resumed, .. } => {
                self.open(session, &snapshot, resumed, now)?
            }
            SessionEvent::Step { change, .. } => self.advance(session, &change)?,
            SessionEvent::Room if session.match_state().is_none() => self.end(),
            SessionEvent::Lobby => self.browse(session),
            // Orders are refused too, but that leaves a request for a place as it was.
            SessionEvent::Refused(reason) if is_answer => self.handle_refusal(reason, now)?,
            SessionEvent::Unreachable(reason) => self.handle_refusal(reason, now)?,
            SessionEvent::RoomClosed => self.lose_place(now),
            _ => {}
        }
        if self.game.is_some() {
            // An action has no tick number, so one that missed its tick is for this one.
            let is_free = session.match_state().is_some_and(|it| it.submitted().is_none());
            let late = session.take_late().filter(|_| is_free).and_then(|late| late.orders);
            let rearm = self.lost_weapon().filter(|_| is_free && is_snapshot);
            let rearm =
                rearm.map(|it| Payload::encode(&Orders { switch: Some(it), ..Orders::default() }));
            if let Some(orders) = self.early_action.take().or(late).or(rearm) {
                session.submit_draft(orders, now);
            }
        }
        self.was_moving = session.is_moving();
        Ok(())
    }

    /// Takes in an action. One that comes before the first game waits for it.
    pub(super) fn handle_action(&mut self, session: &mut Session, orders: &Orders, now: Instant) {
        self.weapon = orders.switch.or(self.weapon);
        let orders = &Orders { switch: orders.switch.or(self.lost_weapon()), ..orders.clone() };
        match self.role {
            Role::Agent if self.game.is_some() => {
                _ = session.submit_draft(Payload::encode(orders), now)
            }
            Role::Agent if !self.has_begun => self.early_action = Some(Payload::encode(orders)),
            Role::Agent | Role::Spectator => {}
        }
    }

    /// The weapon to take up again, if a new game has left the agent without it.
    fn lost_weapon(&self) -> Option<Weapon> {
        let held = self.game.as_ref()?.replica.view.own?.weapon;
        self.weapon.filter(|&wanted| held == Weapon::Nothing && wanted != held)
    }

    pub(super) fn handle_timeout(&mut self, session: &mut Session, now: Instant) {
        if self.seek_at.take_if(|due| *due <= now).is_some() {
            self.seek(session);
        }
    }

    /// When to call [`handle_timeout`](Self::handle_timeout), if nothing else happens first.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.seek_at
    }

    /// Whether hanging up now would lose an action.
    pub(super) fn has_action_in_flight(&self, session: &Session) -> bool {
        match self.game {
            Some(_) => session.match_state().is_some_and(MatchState::has_orders_in_flight),
            None => self.early_action.is_some() && session.queued().is_none(),
        }
    }

    pub(super) fn poll_frame(&mut self) -> Option<ServerFrame> {
        self.frames.pop_front()
    }

    fn open(
        &mut self,
        session: &Session,
        snapshot: &Snapshot,
        resumed: bool,
        now: Instant,
    ) -> Result<(), LinkError> {
        let (replica, _) =
            ViewReplica::<Magellan>::open(&snapshot.encoded).or(Err(LinkError::Malformed))?;
        let goes_on = |old: &View| old.grid == replica.view.grid && old.tick <= replica.view.tick;
        self.seek_at = None;
        if is_over(session) {
            self.end();
            self.seek_at = (!is_in_arena(session)).then_some(now + PAUSE);
        } else if let Some(game) =
            self.game.as_mut().filter(|game| resumed && goes_on(&game.replica.view))
        {
            game.replica = replica;
        } else {
            self.end();
            // An earlier connection's orders may be about to save bytes, which the map must show.
            let is_mapped = snapshot.submitted.is_none();
            self.frames.extend(is_mapped.then(|| ServerFrame::map(&replica.view)));
            (self.game, self.has_begun) = (Some(CurrentGame { replica, is_mapped }), true);
        }
        Ok(())
    }

    fn advance(&mut self, session: &mut Session, change: &Change) -> Result<(), LinkError> {
        let (Some(game), Some(room)) = (&mut self.game, session.room()) else { return Ok(()) };
        let before = game.replica.view.tick;
        game.replica.advance(change).or(Err(LinkError::Malformed))?;
        let view = &game.replica.view;
        // Players come and go in steps that are no ticks.
        if view.tick != before {
            if !std::mem::replace(&mut game.is_mapped, true) {
                self.frames.push_back(ServerFrame::map(view));
            }
            // Starter packs take for granted that there is a coin or a treasure to go for.
            self.frames
                .extend(ServerFrame::state(view, &room.seats).filter(|_| !view.coins().is_empty()));
        }
        if is_over(session) {
            self.end();
            if !is_in_arena(session) {
                self.seek(session);
            }
        }
        Ok(())
    }

    fn end(&mut self) {
        if let Some(game) = self.game.take() {
            self.frames.extend(game.is_mapped.then(ServerFrame::end));
        }
    }

    fn seek(&mut self, session: &mut Session) {
        self.is_browsing = self.role == Role::Spectator;
        session.set_target(self.role.target());
        self.was_moving = session.is_moving();
    }

    /// Takes a spectator from the lobby to the arena, or else to the first public match.
    fn browse(&mut self, session: &mut Session) {
        let Some(lobby) = session.lobby().filter(|_| self.is_browsing) else { return };
        let live = lobby.live.iter().find(|live| &*live.room.game == Magellan::INFO.id);
        if let Some(code) = arena(session).or(live.map(|live| live.room.code)) {
            self.is_browsing = false;
            session.set_target(Target::Watch(code));
        }
    }

    fn handle_refusal(&mut self, reason: Text, now: Instant) -> Result<(), CloseReason> {
        if !self.has_begun {
            return Err(CloseReason::NoPlace(reason));
        }
        self.lose_place(now);
        Ok(())
    }

    fn lose_place(&mut self, now: Instant) {
        self.end();
        self.seek_at = Some(now + PAUSE);
    }
}

/// Whether nothing more will come of the room's present game.
fn is_over(session: &Session) -> bool {
    session.match_state().is_some_and(|it| it.outcome.is_some() || it.activity() == Activity::Out)
}

fn arena(session: &Session) -> Option<Code> {
    let arena = session.welcome()?.arena.as_ref()?;
    (&*arena.game == Magellan::INFO.id).then_some(arena.code)
}

fn is_in_arena(session: &Session) -> bool {
    session.room().is_some_and(|room| Some(room.code) == arena(session))
}
