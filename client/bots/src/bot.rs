//! A player's matches on a server, without any input or output of its own.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use ironwake_connection::link::LinkError;
use ironwake_connection::session::{LinkState, Session, SessionEvent, SocialEvent, Target};
use ironwake_shared::game::{Departure, Ending, Outcome, Verdict};
use ironwake_shared::protocol::{ClientMessage, Occupant, Phase};
use ironwake_shared::round::{Activity, Snapshot};
use ironwake_shared::{Dice, Payload, Seat, games};

use crate::player::Player;
use crate::request::MoveError;

/// The time for a round that has no clock, so that a hung program keeps nobody waiting for ever.
const UNTIMED: Duration = Duration::from_secs(30);
/// Kept back from a round's time, besides the round trip, for the orders to be stored.
const MARGIN: Duration = Duration::from_millis(20);

/// Something to print.
pub enum Output {
    /// For standard output.
    Progress(String),
    /// For standard error.
    Error(String),
}

/// How far the present match has come for this seat.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Waiting,
    /// With the latest round for which the player was asked.
    Playing(Option<u32>),
    /// The result has been told, and the next match has yet to be asked for.
    Finished,
}

/// A player that plays one match after another on a server.
pub struct Bot {
    /// Who gives the orders.
    pub player: Player,
    /// The first target, which tells how to find each later match.
    target: Target,
    dice: Dice,
    games: Option<NonZeroU32>,
    verdicts: Vec<Verdict>,
    stage: Stage,
    /// Whether the present connection has carried this stage's resignation or request for a rematch.
    requested: bool,
    /// Whether it has carried the claim that now stands.
    claimed: bool,
    is_alone: bool,
    is_down: bool,
    output: Vec<Output>,
}

impl Bot {
    /// A bot that plays `games` matches, starting at `target`.
    pub fn new(target: Target, player: Player, games: Option<NonZeroU32>, dice: Dice) -> Self {
        let (verdicts, requested, claimed, is_alone, is_down, output) = Default::default();
        Self {
            player,
            target,
            dice,
            games,
            verdicts,
            stage: Stage::Waiting,
            is_down,
            requested,
            claimed,
            is_alone,
            output,
        }
    }

    /// What has been said since the last call.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    /// Whether there is nothing more to play.
    pub fn is_over(&self, session: &Session) -> bool {
        let is_out = session.match_state().is_some_and(|it| it.activity() == Activity::Out);
        let is_broken = self.player.has_given_up() && (is_out || self.stage == Stage::Finished);
        let wanted = self.games.or((!session.is_in_arena()).then_some(NonZeroU32::MIN));
        let has_enough = wanted.is_some_and(|games| self.verdicts.len() >= games.get() as usize);
        has_enough || self.is_alone || is_broken
    }

    /// The results in all, if more than one match was wanted.
    pub fn tally(&self) -> Option<String> {
        let [won, lost, drawn] = [Verdict::Win, Verdict::Loss, Verdict::Draw]
            .map(|verdict| self.verdicts.iter().filter(|&&it| it == verdict).count());
        self.games
            .filter(|games| games.get() > 1)
            .map(|_| format!("Won {won}, lost {lost}, drew {drawn}."))
    }

    /// Takes in what happened in the session. An error ends the play.
    pub fn handle(
        &mut self,
        session: &mut Session,
        event: SessionEvent,
        now: Instant,
    ) -> Result<()> {
        let is_down = matches!(session.link_state(), LinkState::Down { .. });
        let was_down = std::mem::replace(&mut self.is_down, is_down);
        match event {
            SessionEvent::Welcomed { again } => self.handle_welcome(session, again),
            SessionEvent::LinkState => match session.link_state() {
                LinkState::Down { cause, .. } if !was_down => {
                    self.output.push(Output::Error(format!("{cause} Trying to get back.")));
                }
                LinkState::Closed(cause) => bail!(cause.clone()),
                _ => {}
            },
            SessionEvent::Snapshot { snapshot, resumed, .. } => {
                if !resumed {
                    self.begin(session, &snapshot)?;
                }
                if matches!(self.stage, Stage::Playing(_)) {
                    self.requested = false;
                    self.player.see(&snapshot).map_err(|_| LinkError::Malformed)?;
                }
            }
            SessionEvent::Step { change, .. } => {
                let round = session.match_state().map_or(0, |state| state.status().round);
                self.player.advance(&change, round).map_err(|_| LinkError::Malformed)?;
            }
            SessionEvent::Refused(reason) => {
                // Nothing else would ever bring the next match.
                ensure!(session.room().is_some() && self.stage != Stage::Waiting, reason);
                self.output.push(Output::Error(reason.to_string()));
            }
            SessionEvent::Unreachable(reason) => bail!(reason),
            SessionEvent::Social(SocialEvent::Announcement(text)) => {
                self.say(format!("[server] {text}"))
            }
            SessionEvent::Lobby
            | SessionEvent::Room
            | SessionEvent::Status
            | SessionEvent::Social(_)
            | SessionEvent::Invitation
            | SessionEvent::Archive(_)
            | SessionEvent::Devices(_)
            | SessionEvent::RoomClosed
            | SessionEvent::Leaderboard(_)
            | SessionEvent::Standings(_) => {}
        }
        self.act(session, now);
        Ok(())
    }

    /// Takes in what came of asking the player.
    pub fn take_answer(
        &mut self,
        session: &mut Session,
        answer: Result<Payload, MoveError>,
        now: Instant,
    ) {
        match answer {
            Ok(orders) => _ = session.submit(Some(orders), true),
            Err(error) => self.output.push(Output::Error(format!("The bot {error}."))),
        }
        self.act(session, now);
    }

    fn say(&mut self, line: String) {
        self.output.push(Output::Progress(line));
    }

    fn handle_welcome(&mut self, session: &Session, again: bool) {
        self.requested = false;
        let Some(welcome) = session.welcome().cloned() else { return };
        if again {
            return self.say("Connected again.".to_owned());
        }
        self.say(format!("Connected as {}.", welcome.name));
        welcome.notices.iter().for_each(|notice| self.say(notice.to_string()));
    }

    fn begin(&mut self, session: &Session, snapshot: &Snapshot) -> Result<()> {
        let (Some(room), Some(seat)) = (session.room(), snapshot.viewer.seat()) else {
            bail!("That room has no seat for the bot.");
        };
        let game = games::find(&room.game)?;
        self.player.begin(game, &room.settings, seat, Dice::new(self.dice.seed()));
        self.stage = Stage::Playing(None);
        let names: Vec<_> = session.names().iter().map(ToString::to_string).collect();
        let title = game.info.title;
        self.say(match snapshot.status.round {
            round if session.is_in_arena() => {
                format!("{title} arena, from round {round}: {}.", names.join(", "))
            }
            1 => format!("{title}: {}.", names.join(" against ")),
            round => format!("{title}: {}. Resumed in round {round}.", names.join(" against ")),
        });
        Ok(())
    }

    /// Does what follows from the state of the match.
    fn act(&mut self, session: &mut Session, now: Instant) {
        if let (Stage::Playing(asked), Some(state)) = (self.stage, session.match_state()) {
            let round = state.status().round;
            if let (Some(outcome), Some(seat)) = (state.outcome.clone(), state.viewer.seat()) {
                self.finish(session, &outcome, seat);
            } else if self.player.has_given_up() {
                self.request_once(session, ClientMessage::Resign);
            } else if state.activity() == Activity::Planning && asked != Some(round) {
                let time =
                    state.time_left(now).map_or(UNTIMED, |left| Self::share_of(session, left));
                self.stage = Stage::Playing(Some(round));
                self.player.ask(time);
            } else if state.activity() == Activity::Planning && !self.player.is_asked() {
                // No orders will come, so the game's fallback need not wait for the clock.
                session.submit(None, true);
            }
        }
        // Nobody is there to choose, and waiting could last for ever.
        self.claimed =
            session.claim().is_some() && (self.claimed || session.request(ClientMessage::Claim));
        // In the arena, the next match comes by itself.
        if self.stage == Stage::Finished && !self.is_over(session) && !session.is_in_arena() {
            self.seek_next_match(session);
        }
    }

    /// How much of the time that is `left` in a round the player may take.
    fn share_of(session: &Session, left: Duration) -> Duration {
        let round_trip = match session.link_state() {
            LinkState::Up { round_trip } => round_trip.unwrap_or_default(),
            _ => Duration::ZERO,
        };
        left.saturating_sub(round_trip + MARGIN).max(left / 2)
    }

    fn request_once(&mut self, session: &mut Session, message: ClientMessage) {
        self.requested = self.requested || session.request(message);
    }

    fn finish(&mut self, session: &Session, outcome: &Outcome, seat: Seat) {
        let verdict = outcome.verdict(seat).unwrap_or(Verdict::Draw);
        self.player.end(verdict);
        self.verdicts.push(verdict);
        (self.stage, self.requested) = (Stage::Finished, false);
        let result = match verdict {
            Verdict::Win => "win",
            Verdict::Loss => "loss",
            Verdict::Draw => "draw",
        };
        let points = outcome.score(seat).filter(|_| session.is_in_arena());
        let points = points.map(|score| format!(", {} points", score.points)).unwrap_or_default();
        let cause = match outcome.ending {
            Ending::Played => "",
            Ending::Abandoned => ", abandoned",
            Ending::Agreed => ", agreed",
            Ending::Left { why: Departure::Resigned, .. } => ", by resignation",
            Ending::Left { why: Departure::StayedAway, .. } => ", by absence",
            Ending::Left { why: Departure::MissedRounds, .. } => ", on time",
        };
        self.say(format!("Match {}: {result}{points}{cause}.", self.verdicts.len()));
    }

    fn seek_next_match(&mut self, session: &mut Session) {
        if matches!(self.target, Target::Queue(_)) {
            self.stage = Stage::Waiting;
            return session.set_target(self.target.clone());
        }
        let Some(room) = session.room() else { return };
        let stays =
            |it: &&Occupant| matches!(it, Occupant::Player { .. } | Occupant::Computer { .. });
        if room.seats.len() > 1 && room.seats.iter().filter(stays).count() == 1 {
            self.is_alone = true;
            self.say("The others have left the room.".to_owned());
        } else if room.phase == Phase::Finished {
            self.request_once(session, ClientMessage::Rematch);
        }
    }
}
