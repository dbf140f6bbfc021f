//! Whoever gives a seat's orders in place of a person: a computer level or an outside program.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use ironwake_shared::bot::{self, Interpreter};
use ironwake_shared::game::{Change, Level, Settings, Verdict};
use ironwake_shared::round::{MatchMessage, Snapshot};
use ironwake_shared::{AnyComputer, AnyGame, DecodeError, Dice, Payload, Seat, Text};

use crate::request::{MoveError, Requester};

/// A `PLAYER` on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerSpec {
    /// The computer.
    Level(Level),
    /// A shell command that speaks the bot protocol.
    Exec(String),
}

impl FromStr for PlayerSpec {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> anyhow::Result<Self> {
        if let Some(command) = typed.trim().strip_prefix("exec:") {
            ensure!(!command.is_empty(), "exec: needs a command, as in \"exec:python3 bot.py\".");
            return Ok(Self::Exec(command.trim().to_owned()));
        }
        typed.parse().map(Self::Level).map_err(|_| {
            let typed = Text::excerpt(typed);
            anyhow!(
                "There is no player \"{typed}\": choose easy, normal, hard or \"exec:COMMAND\"."
            )
        })
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Exec(command) => f.pad(&format!("exec:{}", Text::new(command))),
        }
    }
}

/// Turns a seat's updates into orders, match after match.
///
/// For each match: [`begin`](Self::begin), pass on all updates, and [`end`](Self::end). Whenever the
/// seat must act, [`ask`](Self::ask), then await [`answer`](Self::answer) while
/// [`is_asked`](Self::is_asked).
pub struct Player {
    kind: Kind,
    game: Option<&'static AnyGame>,
    interpreter: Option<Box<dyn Interpreter>>,
    round: u32,
}

enum Kind {
    Level { level: Level, computer: Option<Box<dyn AnyComputer>>, asked: bool },
    Program(Box<Requester>),
}

impl Player {
    /// A player that has yet to begin a match. A program is started with its first.
    pub fn new(spec: PlayerSpec) -> Self {
        let kind = match spec {
            PlayerSpec::Level(level) => Kind::Level { level, computer: None, asked: false },
            PlayerSpec::Exec(command) => Kind::Program(Box::new(Requester::new(command))),
        };
        Self { kind, game: None, interpreter: None, round: 0 }
    }

    /// Begins a match, which may be under way. Only a level throws the `dice`.
    pub(crate) fn begin(
        &mut self,
        game: &'static AnyGame,
        settings: &Settings,
        seat: Seat,
        dice: Dice,
    ) {
        (self.game, self.interpreter) = (Some(game), None);
        match &mut self.kind {
            Kind::Level { level, computer, asked } => {
                (*computer, *asked) = (Some(game.computer(*level, dice)), false);
            }
            Kind::Program(request) => request.begin(bot::start(&game.info, settings, seat)),
        }
    }

    /// Takes in the seat's updates, of which the first must be a snapshot.
    pub(crate) fn handle(&mut self, message: &MatchMessage) -> Result<(), DecodeError> {
        match message {
            MatchMessage::Snapshot(snapshot) => self.see(snapshot),
            MatchMessage::Update(update) => self.advance(&update.change, update.status.round),
            MatchMessage::Status(_)
            | MatchMessage::Accepted(_)
            | MatchMessage::Refused { .. }
            | MatchMessage::Probe => Ok(()),
        }
    }

    pub(crate) fn see(&mut self, snapshot: &Snapshot) -> Result<(), DecodeError> {
        let Snapshot { encoded, status, .. } = snapshot;
        match &mut self.interpreter {
            None => self.interpreter = Some(self.game.ok_or(DecodeError)?.interpreter(encoded)?),
            Some(interpreter) => {
                interpreter.set_view(&encoded.view)?;
                // Within one round, a snapshot repeats events that have been seen.
                if status.round != self.round {
                    interpreter.add_events(&encoded.events)?;
                }
            }
        }
        self.enter(status.round);
        Ok(())
    }

    /// Catches up by one step, after which `round` is open.
    pub(crate) fn advance(&mut self, change: &Change, round: u32) -> Result<(), DecodeError> {
        self.interpreter.as_mut().ok_or(DecodeError)?.advance(change)?;
        self.enter(round);
        Ok(())
    }

    fn enter(&mut self, round: u32) {
        if std::mem::replace(&mut self.round, round) != round {
            self.withdraw_request();
        }
    }

    fn withdraw_request(&mut self) {
        match &mut self.kind {
            Kind::Level { asked, .. } => *asked = false,
            Kind::Program(request) => request.withdraw(),
        }
    }

    /// Asks for the open round's orders, to be given within `time`.
    pub(crate) fn ask(&mut self, time: Duration) {
        match (&mut self.kind, &mut self.interpreter) {
            (_, None) => {}
            (Kind::Level { asked, .. }, _) => *asked = true,
            (Kind::Program(request), Some(_)) => request.ask(self.round, time),
        }
    }

    /// Whether orders may still come for the open round.
    pub fn is_asked(&self) -> bool {
        match &self.kind {
            Kind::Level { asked, .. } => *asked,
            Kind::Program(request) => request.is_asked(),
        }
    }

    /// Legal orders, or the next thing that went wrong. Cancel-safe.
    pub async fn answer(&mut self) -> Result<Payload, MoveError> {
        match (&mut self.kind, &mut self.interpreter) {
            (Kind::Level { computer: Some(computer), asked, .. }, Some(interpreter)) => {
                *asked = false;
                computer.orders(&interpreter.view()).map_err(|_| MoveError::NotAsked)
            }
            (Kind::Program(request), Some(interpreter)) => request.answer(&mut **interpreter).await,
            _ => Err(MoveError::NotAsked),
        }
    }

    /// Whether the program has been stopped for the rest of this match, so that its seat should
    /// resign rather than keep the others waiting.
    pub fn has_given_up(&self) -> bool {
        matches!(&self.kind, Kind::Program(request) if request.has_given_up())
    }

    /// Tells the result.
    pub(crate) fn end(&mut self, verdict: Verdict) {
        self.withdraw_request();
        if let (Kind::Program(request), Some(mut interpreter)) =
            (&mut self.kind, self.interpreter.take())
        {
            request.tell(interpreter.end_line(verdict));
        }
    }

    /// Gives a program a moment to finish. Dropping the player kills it at once.
    pub async fn close(self) {
        if let Kind::Program(request) = self.kind {
            request.close().await;
        }
    }
}
