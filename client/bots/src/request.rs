//! Getting orders out of a program, with a bound on each way in which it can fail to give them.

use std::time::Duration;

use ironwake_shared::bot::{self, Interpreter, ParsedAnswer};
use ironwake_shared::{Payload, Text};
use tokio::time::Instant;

use crate::program::{Program, ProgramError, quote};

/// How many lines may be refused in one round.
const MAX_REFUSALS: u32 = 5;
/// How many late answers are passed over in one round before they count as refusals.
const MAX_STALE: u32 = 100;
/// How often a program is started again in one match.
const MAX_RESTARTS: u32 = 3;
/// How many rounds in a row may go without orders.
const MAX_LOST: u32 = 3;
/// Shorter rounds that run out are added up to this, so that one hiccup does not end a fast game.
const LOST_ROUND: Duration = Duration::from_secs(1);

/// What a player did wrong, as a clause to follow its name.
#[derive(Debug, thiserror::Error)]
pub enum MoveError {
    #[error("gave no answer to round {round} within {} ms{}", .time.as_millis(), stale_suffix(.stale))]
    Late { round: u32, time: Duration, stale: Option<Text> },
    #[error("was refused in round {round} for `{line}`: {}", .reason.trim_end_matches('.'))]
    Refused { round: u32, line: Text, reason: Text },
    #[error(transparent)]
    Program(#[from] ProgramError),
    #[error("had no round to answer")]
    NotAsked,
}

fn stale_suffix(stale: &Option<Text>) -> String {
    stale.as_ref().map(|line| format!(", only `{line}` for another round")).unwrap_or_default()
}

/// Requests orders from a program, which is started when needed and kept from match to match.
pub(crate) struct Requester {
    command: String,
    program: Option<Program>,
    /// The line that began this match, which a new process needs too.
    start: String,
    request: Option<Request>,
    /// The latest round that went unanswered, perhaps in the match before.
    owed: Option<u32>,
    crashes: u32,
    /// The rounds lost since the last orders, at [`LOST_ROUND`] each.
    lost: Duration,
}

struct Request {
    round: u32,
    time: Duration,
    /// Set when the request is first sent, so that waiting for other seats costs no time.
    deadline: Option<Instant>,
    /// Whether the present process has been sent it.
    sent: bool,
    refusals: u32,
    stale: u32,
    last_stale: Option<Text>,
}

impl Requester {
    pub(crate) fn new(command: String) -> Self {
        let (program, start, request, owed, crashes, lost) = Default::default();
        Self { command, program, start, request, owed, crashes, lost }
    }

    pub(crate) fn begin(&mut self, start: String) {
        self.withdraw();
        (self.start, self.crashes, self.lost) = (start, 0, Duration::ZERO);
        self.tell(self.start.clone());
        // A failure comes again, and is reported, with the first request.
        let _ = self.ensure_running();
    }

    /// Sends a line that needs no answer. A program that cannot take it is replaced when next asked.
    pub(crate) fn tell(&mut self, line: String) {
        self.program.take_if(|program| program.send(line).is_err());
    }

    pub(crate) fn ask(&mut self, round: u32, time: Duration) {
        let (deadline, sent, refusals, stale, last_stale) = Default::default();
        self.request = Some(Request { round, time, deadline, sent, refusals, stale, last_stale });
    }

    pub(crate) fn withdraw(&mut self) {
        self.owed = self.request.take().map(|request| request.round).or(self.owed);
    }

    pub(crate) fn is_asked(&self) -> bool {
        self.request.is_some()
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.crashes > MAX_RESTARTS || self.lost >= LOST_ROUND * MAX_LOST
    }

    pub(crate) async fn answer(
        &mut self,
        interpreter: &mut dyn Interpreter,
    ) -> Result<Payload, MoveError> {
        let answer = self.listen(interpreter).await;
        match (&answer, &mut self.request) {
            (Ok(_), _) => (self.request, self.owed, self.lost) = (None, None, Duration::ZERO),
            (Err(MoveError::Program(_)), Some(request)) => {
                (self.program, request.sent) = (None, false);
                self.crashes += 1;
            }
            (Err(MoveError::Late { time, .. }), _) => self.lose_round(LOST_ROUND.min(*time)),
            (Err(MoveError::Refused { round, reason, .. }), Some(request)) => {
                request.refusals += 1;
                if request.refusals < MAX_REFUSALS {
                    self.tell(bot::refused(*round, reason));
                } else {
                    self.lose_round(LOST_ROUND);
                }
            }
            (Err(_), _) => self.request = None,
        }
        if self.has_given_up() {
            (self.program, self.request) = (None, None);
        }
        answer
    }

    pub(crate) async fn close(self) {
        if let Some(program) = self.program {
            program.close().await;
        }
    }

    fn lose_round(&mut self, weight: Duration) {
        self.withdraw();
        self.lost += weight;
    }

    /// Starts the program, unless it is running.
    fn ensure_running(&mut self) -> Result<(), ProgramError> {
        if self.program.is_none() && !self.has_given_up() {
            let mut program = Program::spawn(&self.command)?;
            program.send(self.start.clone())?;
            self.program = Some(program);
            self.request.iter_mut().for_each(|request| request.sent = false);
        }
        Ok(())
    }

    async fn listen(&mut self, interpreter: &mut dyn Interpreter) -> Result<Payload, MoveError> {
        self.ensure_running()?;
        let (Some(program), Some(request)) = (&mut self.program, &mut self.request) else {
            return Err(MoveError::NotAsked);
        };
        let (round, time, now) = (request.round, request.time, Instant::now());
        let deadline = *request.deadline.get_or_insert(now + time);
        if !std::mem::replace(&mut request.sent, true) {
            program.send(interpreter.round_line(round, deadline.saturating_duration_since(now)))?;
        }
        while let Some(line) = program.line_by(deadline).await? {
            let reason = match interpreter.parse_answer(round, &line) {
                Ok(ParsedAnswer::Orders(orders)) => return Ok(orders),
                Ok(ParsedAnswer::OtherRound(other))
                    if (other < round || self.owed.is_some_and(|owed| other <= owed))
                        && request.stale < MAX_STALE =>
                {
                    request.stale += 1;
                    request.last_stale = Some(quote(&line));
                    continue;
                }
                Ok(ParsedAnswer::OtherRound(other)) => {
                    format!("This is round {round}, not {other}.")
                }
                Err(illegal) => illegal.0,
            };
            return Err(MoveError::Refused { round, line: quote(&line), reason: reason.into() });
        }
        Err(MoveError::Late { round, time, stale: request.last_stale.take() })
    }
}
