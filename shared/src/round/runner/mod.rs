//! One match in progress.

mod effects;
mod inputs;

use std::collections::VecDeque;
use std::time::Duration;

use super::clocks::RoundInfo;
use super::{
    AbsenceRule, Activity, Clocks, MatchMessage, Moment, Presence, Record, RecordError, SeatStatus,
    Simulation, Snapshot, Status, Submission,
};
use crate::game::{EncodedView, Outcome, Pace, Role, Score, Step};
use crate::{AnyGame, Seat, Viewer};

/// Runs one match of any game.
///
/// Inputs arrive through the `handle_*` methods, each with the current time. After any of them,
/// drain [`poll_effect`](Self::poll_effect), and call [`handle_timeout`](Self::handle_timeout)
/// again at [`deadline`](Self::deadline).
pub struct Runner {
    game: &'static AnyGame,
    simulation: Simulation,
    /// Each seat's orders for the open round.
    submitted: Vec<Option<Submission>>,
    /// A seat for each submission that is stored and answered with the coming tick.
    unanswered: Vec<Seat>,
    /// What absence costs in a round that has a clock.
    timed_rule: AbsenceRule,
    is_paused: bool,
    clocks: Clocks,
    /// The time up to which `clocks` have run.
    now: Moment,
    /// Whether there are spectators, who all share one view.
    watched: bool,
    effects: VecDeque<Effect>,
}

/// Something that the runner's owner must do.
///
/// Whatever is to be stored comes before the messages about it, and must be durable before they are sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Add a step to the match's record.
    StoreStep {
        /// Its position in the record.
        index: u32,
        /// What happened.
        step: Step,
    },
    /// Keep a seat's orders, in place of any it had, until their round is resolved.
    StoreOrders(Seat, Submission),
    /// Send a message to a viewer.
    Tell(Viewer, MatchMessage),
}

impl Runner {
    /// Resumes the match in `record` after its last step, with an entry in `presences` for each
    /// seat that it then has. Every step is validated, so the record need not be trusted.
    pub fn new(
        game: &'static AnyGame,
        record: &Record,
        presences: &[Presence],
        now: Moment,
    ) -> Result<Self, RecordError> {
        let simulation = Simulation::replay(game, record)?;
        if presences.len() != simulation.seat_count() {
            return Err(RecordError::Start);
        }
        Ok(Self {
            game,
            clocks: Clocks::new(simulation.round(), presences),
            simulation,
            submitted: vec![None; presences.len()],
            unanswered: Vec::new(),
            timed_rule: AbsenceRule::of(&record.settings, true, false),
            is_paused: false,
            now,
            watched: false,
            effects: VecDeque::new(),
        })
    }

    /// Says whether the match is rated, which decides its [`AbsenceRule`].
    #[must_use]
    pub fn rated(self, is_rated: bool) -> Self {
        match self.timed_rule {
            AbsenceRule::Claim if is_rated => Self { timed_rule: AbsenceRule::Allowance, ..self },
            _ => self,
        }
    }

    /// Puts back what was stored beside the record. Orders for other rounds are ignored.
    ///
    /// If nobody is left to wait for, the round is resolved, so drain the effects afterwards.
    pub fn restore(
        &mut self,
        clocks: Option<Clocks>,
        orders: impl IntoIterator<Item = (Seat, Submission)>,
    ) {
        if let Some(clocks) = clocks {
            self.clocks.resume_from(clocks, self.absence_rule());
        }
        for (seat, submission) in orders {
            if self.check(seat, &submission).is_ok() {
                self.submitted[seat.index()] = Some(submission);
            }
        }
        if self.is_round_complete() {
            self.resolve_round();
        }
    }

    /// The next thing to do, if there is one.
    pub fn poll_effect(&mut self) -> Option<Effect> {
        let effect = self.effects.pop_front();
        if effect.is_none() {
            // A match at rest should not keep room for them.
            self.effects = VecDeque::new();
        }
        effect
    }

    /// When to call [`handle_timeout`](Self::handle_timeout), if nothing else happens first.
    pub fn deadline(&self) -> Option<Moment> {
        let wait = self.clocks.until_next_event(&self.round_info());
        wait.filter(|_| self.outcome().is_none()).map(|wait| self.now + wait)
    }

    /// What `viewer` may know.
    pub fn encoded(&self, viewer: Viewer) -> EncodedView {
        self.simulation.state().encoded(viewer)
    }

    /// All that `viewer` needs to follow the match from here.
    pub fn snapshot(&self, viewer: Viewer) -> Snapshot {
        Snapshot {
            viewer,
            encoded: self.encoded(viewer),
            status: self.status(),
            submitted: viewer.seat().and_then(|seat| self.submitted.get(seat.index())?.clone()),
            played: viewer.seat().map_or(0, |seat| self.simulation.last_played(seat)),
            outcome: self.outcome().cloned(),
        }
    }

    /// The open round, counted from 1.
    pub fn round(&self) -> u32 {
        self.simulation.round()
    }

    /// How many steps the match has taken.
    pub fn steps(&self) -> u32 {
        self.simulation.steps()
    }

    /// The time that is left in the open round at `now`, if it has a limit.
    pub fn time_left(&self, now: Moment) -> Option<Duration> {
        self.clocks.reading(&self.round_info()).left_after(now.since(self.now))
    }

    /// Where `seat` stands in the open round.
    pub fn activity(&self, seat: Seat) -> Activity {
        let Some(submitted) = self.submitted.get(seat.index()) else { return Activity::Out };
        match self.simulation.state().role(seat) {
            Role::Out => Activity::Out,
            Role::Waits => Activity::Waiting,
            Role::Acts if self.outcome().is_some() => Activity::Waiting,
            Role::Acts if submitted.as_ref().is_some_and(|orders| orders.ready) => Activity::Ready,
            Role::Acts => Activity::Planning,
        }
    }

    /// A seat for a newcomer to an open match: a new one while there are any, then one that is out.
    pub fn vacancy(&self) -> Option<Seat> {
        let unused = Seat::all(usize::MAX).nth(self.submitted.len());
        unused.into_iter().chain(self.seats()).find(|&seat| self.simulation.is_vacant(seat))
    }

    /// Each seat's score in an open match, or in one that is over, if the game keeps one.
    pub fn scores(&self) -> Option<Vec<Score>> {
        self.simulation.scores()
    }

    /// The result, once the match is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.simulation.outcome()
    }

    /// The clocks' readings, for [`restore`](Self::restore).
    pub fn clocks(&self) -> &Clocks {
        &self.clocks
    }

    /// Whether an absent player is using up the minutes for which their seat is held.
    pub fn is_counting_absence(&self) -> bool {
        let round_info = self.round_info();
        matches!(round_info.rule, AbsenceRule::Allowance | AbsenceRule::Claim)
            && self.clocks.shortest_hold(&round_info).is_some()
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.submitted.len())
    }

    fn is_round_complete(&self) -> bool {
        self.outcome().is_none()
            && !matches!(self.simulation.state().pace(), Pace::Tick(_))
            && self.seats().all(|seat| self.activity(seat) != Activity::Planning)
    }

    fn status(&self) -> Status {
        let round_info = self.round_info();
        let seat_status = |(seat, &activity)| SeatStatus {
            activity,
            held_secs: (self.clocks.held(seat, &round_info))
                .filter(|_| self.outcome().is_none())
                .map(|held| {
                    u32::try_from(held.as_nanos().div_ceil(1_000_000_000)).unwrap_or(u32::MAX)
                }),
        };
        Status {
            round: self.round(),
            clock: self.clocks.reading(&round_info),
            seats: self.seats().zip(&round_info.activities).map(seat_status).collect(),
        }
    }

    fn pace(&self) -> Pace {
        if self.outcome().is_some() { Pace::Untimed } else { self.simulation.state().pace() }
    }

    fn absence_rule(&self) -> AbsenceRule {
        if self.pace() == Pace::Untimed { AbsenceRule::Untimed } else { self.timed_rule }
    }

    fn round_info(&self) -> RoundInfo {
        RoundInfo {
            pace: self.pace(),
            activities: self.seats().map(|seat| self.activity(seat)).collect(),
            is_open: self.simulation.is_open(),
            rule: self.absence_rule(),
            is_paused: self.is_paused,
        }
    }
}
