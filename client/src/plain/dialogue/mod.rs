//! What plain mode says and asks, without any input or output of its own.

mod commands;
mod reports;

use std::collections::VecDeque;

use anyhow::{Result, bail};
use ironwake_connection::link::LinkError;
use ironwake_connection::session::{LinkState, Session, SessionEvent};
use ironwake_shared::protocol::Phase;
use ironwake_shared::round::Activity;
use ironwake_shared::{DecodeError, Dice, Seat, Text, Viewer};
use ironwake_tui::games::Participants;
use ironwake_tui::profile::Mutes;

use super::game::DynPlainGame;

/// How many piped lines are read ahead in search of a `claim`.
const MAX_READ_AHEAD: usize = 1000;

/// One match, from arriving at the server to the result.
pub(crate) struct Dialogue {
    pub(crate) mutes: Mutes,
    /// Whether input may have been written ahead of its prompt.
    pub(crate) is_piped: bool,
    /// Whether the server stops when the player leaves.
    pub(crate) is_hosting: bool,
    /// Piped lines that came at the prompt for waiting, and wait for the player's turn.
    read_ahead: VecDeque<String>,
    input_ended: bool,
    /// The round whose prompt was showing when the player could have begun the next line.
    asked_in: Option<u32>,
    /// Whether the player has been told of the claim that now stands.
    claim_offered: bool,
    plain_game: Option<Box<dyn DynPlainGame>>,
    dice: Dice,
    lines: Vec<String>,
    /// The latest of the lines that say what the player is waiting for or should do.
    status_line: Option<String>,
    /// The other players who have been reported as away.
    away: Vec<Seat>,
    /// Whether a resignation or a claim awaits its answer.
    concluding: bool,
    is_down: bool,
    over: bool,
}

impl Dialogue {
    pub(crate) fn new(dice: Dice) -> Self {
        Self {
            is_down: false,
            mutes: Mutes::default(),
            is_piped: false,
            is_hosting: false,
            read_ahead: VecDeque::new(),
            input_ended: false,
            asked_in: None,
            claim_offered: false,
            plain_game: None,
            dice,
            lines: Vec::new(),
            status_line: None,
            away: Vec::new(),
            concluding: false,
            over: false,
        }
    }

    /// What has been said since the last call.
    pub(crate) fn take_lines(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines)
    }

    /// Whether the result has been told.
    pub(crate) fn is_over(&self) -> bool {
        self.over
    }

    /// The prompt, while input is wanted.
    pub(crate) fn prompt(&self, session: &Session) -> Option<&'static str> {
        let can_read = !self.input_ended && self.read_ahead.len() < MAX_READ_AHEAD;
        let is_waiting = (self.claim_offered || self.may_leave(session))
            && can_read
            && !self.concluding
            && !self.over;
        let may_admit = !self.is_piped && !session.join_requests().is_empty();
        let other = is_waiting.then_some("waiting> ").or(may_admit.then_some("admit> "));
        self.orders_prompt(session).or(other)
    }

    /// Notes that the input has ended, and tells whether that is in order: some of it is still to be
    /// played, or nothing is wanted of the player for now.
    pub(crate) fn end_input(&mut self, session: &Session) -> bool {
        self.input_ended = true;
        self.leave_if_done(session);
        self.over || !self.read_ahead.is_empty()
    }

    /// Whether a slow match has all that it needs from the player.
    fn may_leave(&self, session: &Session) -> bool {
        let is_idle = match session.match_state() {
            Some(state) => {
                state.is_settled()
                    && state.outcome.is_none()
                    && state.activity() != Activity::Planning
            }
            None => session.room().is_some_and(|room| room.phase == Phase::Waiting),
        };
        is_idle && session.is_slow() && !self.is_hosting && !self.concluding
    }

    fn leave_if_done(&mut self, session: &Session) {
        if self.input_ended && self.read_ahead.is_empty() && !self.over && self.may_leave(session) {
            self.lines.push("Your seat is kept. ironwake status says when it is your move.".into());
            self.over = true;
        }
    }

    fn orders_prompt(&self, session: &Session) -> Option<&'static str> {
        let wanted = session.match_state()?.activity() == Activity::Planning;
        let plain_game =
            self.plain_game.as_ref().filter(|_| wanted && !self.concluding && !self.over)?;
        Some(plain_game.prompt())
    }

    /// Takes in what happened in the session. An error ends the dialogue.
    pub(crate) fn handle(&mut self, session: &mut Session, event: SessionEvent) -> Result<()> {
        let is_down = matches!(session.link_state(), LinkState::Down { .. });
        let was_down = std::mem::replace(&mut self.is_down, is_down);
        match event {
            SessionEvent::Welcomed { again: true } => {
                self.lines.push("Connected again.".to_owned())
            }
            SessionEvent::Welcomed { again: false } => self
                .lines
                .extend(session.welcome().iter().flat_map(|it| &it.notices).map(Text::to_string)),
            SessionEvent::LinkState => match session.link_state() {
                LinkState::Down { cause, .. } if !was_down => {
                    self.lines.push(format!("{cause} Trying to get back."));
                }
                LinkState::Closed(cause) => bail!(cause.clone()),
                _ => {}
            },
            SessionEvent::Lobby => match session.queued() {
                Some(_) => self.set_status_line(Some("Waiting for an opponent.".to_owned())),
                None => bail!(
                    "You have no match in progress there, and plain mode has no lobby: join with \
                     an invite or with --quick GAME."
                ),
            },
            SessionEvent::Room => {
                self.enter(session)?;
                self.report_proposal(session);
            }
            SessionEvent::Invitation => self.say_invitation(session),
            SessionEvent::Snapshot { snapshot, resumed, same_round } => {
                self.handle_snapshot(session, &snapshot, resumed, same_round)?;
                self.report_recap(session)?;
                self.report_proposal(session);
            }
            SessionEvent::Step { change, new_round } => {
                let (names, viewer) = (session.names(), viewer(session));
                if let Some(plain_game) = &mut self.plain_game {
                    let lines = plain_game.advance(&change, Participants { viewer, names: &names });
                    self.lines.extend(lines.map_err(unreadable)?);
                    if new_round {
                        plain_game.begin_round();
                        self.status_line = None;
                    }
                }
            }
            SessionEvent::Status
            | SessionEvent::Archive(_)
            | SessionEvent::Devices(_)
            | SessionEvent::Leaderboard(_)
            | SessionEvent::Standings(_) => {}
            SessionEvent::RoomClosed => bail!("Every player has left, so the room is closed."),
            SessionEvent::Social(event) => self.handle_social(session, event),
            SessionEvent::Refused(reason) => {
                self.concluding = false;
                self.lines.push(reason.to_string());
            }
            SessionEvent::Unreachable(reason) => bail!(reason),
        }
        self.report_state(session);
        while self.orders_prompt(session).is_some()
            && let Some(line) = self.read_ahead.pop_front()
        {
            self.run_command(session, &line);
        }
        self.leave_if_done(session);
        Ok(())
    }
}

fn round(session: &Session) -> Option<u32> {
    Some(session.match_state()?.status().round)
}

fn viewer(session: &Session) -> Viewer {
    session.match_state().map_or(Viewer::Spectator, |state| state.viewer)
}

fn unreadable(_: DecodeError) -> LinkError {
    LinkError::Malformed
}
