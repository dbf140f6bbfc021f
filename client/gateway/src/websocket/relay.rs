//! One bot's or spectator's games, one after another, without any input or output of its own.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ironwake_shared::game::{Change, Game};
use ironwake_shared::games::magellan::{Magellan, Orders, View};
use ironwake_shared::protocol::{ClientMessage, Code, ServerMessage};
use ironwake_shared::round::{Activity, MatchMessage, Snapshot};
use ironwake_shared::{Payload, Text};

use super::bulletin::Bulletin;
use super::farewell::Farewell;
use super::tiller::Tiller;
use ironwake_connection::link::{LinkError, LinkEvent};
use ironwake_connection::session::{LinkState, Session, SessionEvent, Target, ViewReplica};

/// The pause before asking again for a place that was refused or has gone.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Agent,
    Spectator,
}

pub(super) struct Relay {
    part: Part,
    session: Session,
    /// The game in progress.
    game: Option<Following>,
    /// Whether any game has begun. From then on nothing is given up on, since a pack never returns.
    has_begun: bool,
    tiller: Tiller,
    /// Whether the latest orders may yet turn out to have missed their tick.
    is_in_doubt: bool,
    /// Whether a spectator has yet to choose from the lobby.
    is_browsing: bool,
    seek_at: Option<Instant>,
    bulletins: VecDeque<Bulletin>,
}

struct Following {
    picture: ViewReplica<Magellan>,
    /// Whether the map has been sent.
    is_mapped: bool,
}

impl Part {
    /// The way to the next game. The queue leads into the arena, if there is one.
    fn target(self) -> Target {
        match self {
            Self::Agent => Target::Queue(Magellan::INFO.id.into()),
            Self::Spectator => Target::Lobby,
        }
    }
}

impl Relay {
    pub(super) fn new(part: Part) -> Self {
        Self {
            part,
            session: Session::new(part.target()),
            game: None,
            has_begun: false,
            tiller: Tiller::default(),
            is_in_doubt: false,
            is_browsing: part == Part::Spectator,
            seek_at: None,
            bulletins: VecDeque::new(),
        }
    }

    /// Takes in what happened on the link. An error ends the connection.
    pub(super) fn handle_event(&mut self, event: LinkEvent, now: Instant) -> Result<(), Farewell> {
        let is_about_orders = matches!(
            &event,
            LinkEvent::Message(ServerMessage::Match(
                MatchMessage::Accepted(_)
                    | MatchMessage::Refused { .. }
                    | MatchMessage::Snapshot(_)
            ))
        );
        match self.session.handle(event, now) {
            Some(SessionEvent::LinkState) => {
                if let LinkState::Closed(cause) = self.session.link_state() {
                    return Err(cause.clone().into());
                }
            }
            Some(SessionEvent::Snapshot { snapshot, resumed, .. }) => {
                self.open(&snapshot, resumed, now)?
            }
            Some(SessionEvent::Step { change, .. }) => self.advance(&change)?,
            Some(SessionEvent::Room) if self.session.battle().is_none() => self.end(),
            Some(SessionEvent::Lobby) => self.browse(),
            Some(SessionEvent::Refused(reason)) if !is_about_orders && self.game.is_none() => {
                self.turn_back(reason, now)?;
            }
            Some(SessionEvent::Stranded(reason)) => self.turn_back(reason, now)?,
            Some(SessionEvent::RoomClosed) => self.lose_place(now),
            _ => {}
        }
        if is_about_orders {
            self.is_in_doubt = self.session.battle().is_some_and(|battle| !battle.is_settled());
        }
        self.handle_timeout(now);
        Ok(())
    }

    /// Takes in an action. One that comes before the first game waits for it.
    pub(super) fn handle_action(&mut self, orders: &Orders, now: Instant) {
        if self.part == Part::Agent && (self.game.is_some() || !self.has_begun) {
            self.tiller.take(Payload::encode(orders));
            self.handle_timeout(now);
        }
    }

    pub(super) fn handle_timeout(&mut self, now: Instant) {
        if self.seek_at.take_if(|due| *due <= now).is_some() {
            self.seek();
        }
        if self.game.is_some() {
            self.is_in_doubt |= self.tiller.steer(&mut self.session, now);
        }
    }

    /// When to call [`handle_timeout`](Self::handle_timeout), if nothing else happens first.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let steer_at = self.game.as_ref().and_then(|_| self.tiller.deadline(&self.session));
        self.seek_at.into_iter().chain(steer_at).min()
    }

    /// Whether hanging up now would lose an action.
    pub(super) fn has_action_in_hand(&self) -> bool {
        let is_on_its_way = !self.has_begun && self.session.queued().is_none();
        (self.game.is_some() || is_on_its_way) && (self.is_in_doubt || !self.tiller.is_idle())
    }

    pub(super) fn poll_send(&mut self) -> Option<ClientMessage> {
        self.session.poll_send()
    }

    pub(super) fn poll_bulletin(&mut self) -> Option<Bulletin> {
        self.bulletins.pop_front()
    }

    fn open(&mut self, snapshot: &Snapshot, resumed: bool, now: Instant) -> Result<(), LinkError> {
        let (picture, _) =
            ViewReplica::<Magellan>::open(&snapshot.encoded).or(Err(LinkError::Malformed))?;
        let goes_on = |old: &View| old.grid == picture.view.grid && old.tick <= picture.view.tick;
        self.seek_at = None;
        if self.is_over() {
            self.end();
            self.seek_at = (!self.is_in_arena()).then_some(now + PAUSE);
        } else if let Some(game) =
            self.game.as_mut().filter(|game| resumed && goes_on(&game.picture.view))
        {
            game.picture = picture;
        } else {
            self.end();
            // An earlier connection's orders may be about to save bytes, which the map must show.
            let is_mapped = snapshot.submitted.is_none();
            self.bulletins.extend(is_mapped.then(|| Bulletin::map(&picture.view)));
            (self.game, self.has_begun) = (Some(Following { picture, is_mapped }), true);
        }
        Ok(())
    }

    fn advance(&mut self, change: &Change) -> Result<(), LinkError> {
        let (Some(game), Some(room)) = (&mut self.game, self.session.room()) else { return Ok(()) };
        let before = game.picture.view.tick;
        game.picture.advance(change).or(Err(LinkError::Malformed))?;
        let view = &game.picture.view;
        // Players come and go in steps that are no ticks.
        if view.tick != before {
            if !std::mem::replace(&mut game.is_mapped, true) {
                self.bulletins.push_back(Bulletin::map(view));
            }
            self.bulletins.extend(Bulletin::state(view, &room.seats));
        }
        if self.is_over() {
            self.end();
            if !self.is_in_arena() {
                self.seek();
            }
        }
        Ok(())
    }

    /// Whether nothing more will come of the room's present game.
    fn is_over(&self) -> bool {
        self.session
            .battle()
            .is_some_and(|it| it.outcome.is_some() || it.activity() == Activity::Out)
    }

    fn end(&mut self) {
        if let Some(game) = self.game.take() {
            self.bulletins.extend(game.is_mapped.then(Bulletin::end));
            self.tiller = Tiller::default();
        }
    }

    fn seek(&mut self) {
        self.is_browsing = self.part == Part::Spectator;
        self.session.go(self.part.target());
    }

    /// Takes a spectator from the lobby to the arena, or else to the first public match.
    fn browse(&mut self) {
        let Some(lobby) = self.session.lobby().filter(|_| self.is_browsing) else { return };
        let live = lobby.live.iter().find(|live| &*live.room.game == Magellan::INFO.id);
        if let Some(code) = self.arena().or(live.map(|live| live.room.code)) {
            self.is_browsing = false;
            self.session.go(Target::Watch(code));
        }
    }

    fn turn_back(&mut self, reason: Text, now: Instant) -> Result<(), Farewell> {
        if !self.has_begun {
            return Err(Farewell::NoPlace(reason));
        }
        self.lose_place(now);
        Ok(())
    }

    fn lose_place(&mut self, now: Instant) {
        self.end();
        self.seek_at = Some(now + PAUSE);
    }

    fn arena(&self) -> Option<Code> {
        let arena = self.session.welcome()?.arena.as_ref()?;
        (&*arena.game == Magellan::INFO.id).then_some(arena.code)
    }

    fn is_in_arena(&self) -> bool {
        self.session.room().is_some_and(|room| Some(room.code) == self.arena())
    }
}
