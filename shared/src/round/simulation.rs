//! The deterministic part of a match: its state after a sequence of steps, each of them validated.

use super::{Record, RecordError};
use crate::any::AnyState;
use crate::game::{Change, EncodedView, Ending, Outcome, Role, Score, Step, Verdict};
use crate::{AnyGame, Seat, Viewer};

/// A match without its clocks, connections and pending orders.
pub(crate) struct Simulation {
    state: Box<dyn AnyState>,
    /// For each seat, the latest round in which orders of its own were played.
    played: Vec<u32>,
    /// How many seats the match may grow to, if players may join it.
    open_seats: Option<usize>,
    steps: u32,
    round: u32,
    outcome: Option<Outcome>,
}

impl Record {
    /// What `viewer` saw after the first `steps`, and after each later one.
    pub fn views_since(
        &self,
        game: &AnyGame,
        steps: usize,
        viewer: Viewer,
    ) -> Result<Vec<EncodedView>, RecordError> {
        let (seen, later) = self.steps.split_at(steps.min(self.steps.len()));
        let mut simulation = Simulation::start(game, self)?;
        simulation.play_checked(seen)?;
        let first = simulation.state().encoded(viewer);
        let later = later
            .chunks(1)
            .map(|step| simulation.play_checked(step).map(|()| simulation.state().encoded(viewer)));
        [Ok(first)].into_iter().chain(later).collect()
    }
}

impl Simulation {
    /// The match in `record` before its first step.
    pub(crate) fn start(game: &AnyGame, record: &Record) -> Result<Self, RecordError> {
        let (recorded, known) = (record.rules_version, game.info.rules_version);
        if recorded > known {
            return Err(RecordError::NewerRules { recorded, known });
        }
        let seats = record.settings.starting_seats();
        let open_seats = record.settings.is_open().then(|| record.settings.players());
        if open_seats > game.open_seats {
            return Err(RecordError::Start);
        }
        let state = game.load(recorded, &record.start, seats).ok_or(RecordError::Start)?;
        Ok(Self { state, played: vec![0; seats], open_seats, steps: 0, round: 1, outcome: None })
    }

    /// The match after its last step. Every step is validated, so `record` need not be trusted.
    pub(crate) fn replay(game: &AnyGame, record: &Record) -> Result<Self, RecordError> {
        let mut simulation = Self::start(game, record)?;
        simulation.play_checked(&record.steps).map(|()| simulation)
    }

    fn play_checked(&mut self, steps: &[Step]) -> Result<(), RecordError> {
        for step in steps {
            if !self.allows(step) {
                return Err(RecordError::Step(self.steps as usize));
            }
            self.play(step, &[]);
        }
        Ok(())
    }

    /// Whether `step` could be the next.
    pub(super) fn allows(&self, step: &Step) -> bool {
        match step {
            _ if self.outcome.is_some() => false,
            Step::Round(orders) => {
                orders.len() == self.seat_count()
                    && Seat::all(orders.len()).zip(orders).all(|(seat, orders)| {
                        orders.as_ref().is_none_or(|orders| {
                            self.role(seat) == Role::Acts && self.state.check(seat, orders).is_ok()
                        })
                    })
            }
            Step::Leave { seats, .. } => {
                !seats.is_empty()
                    && seats.is_sorted_by(|a, b| a < b)
                    && seats.iter().all(|&seat| self.role(seat) != Role::Out)
            }
            Step::Abandon => true,
            Step::Draw => !self.is_open(),
            &Step::Join { seat, .. } => self.is_vacant(seat),
        }
    }

    /// Plays an allowed step, and returns what it changed for each of `viewers`.
    pub(crate) fn play(&mut self, step: &Step, viewers: &[Viewer]) -> Vec<Change> {
        let ending = match step {
            Step::Round(orders) => {
                for (played, _) in self.played.iter_mut().zip(orders).filter(|it| it.1.is_some()) {
                    *played = self.round;
                }
                self.round = self.round.saturating_add(1);
                Ending::Played
            }
            Step::Leave { seats, why } => Ending::Left { seats: seats.clone(), why: *why },
            Step::Abandon => Ending::Abandoned,
            Step::Draw => Ending::Agreed,
            Step::Join { seat, .. } => {
                self.played.resize(self.seat_count().max(seat.index() + 1), 0);
                self.played[seat.index()] = 0;
                Ending::Played
            }
        };
        let changes = self.state.play(step, viewers);
        self.steps += 1;
        self.outcome = if matches!(ending, Ending::Abandoned | Ending::Agreed) {
            let has_lost = |seat| ending == Ending::Agreed && self.role(seat) == Role::Out;
            let verdict = |seat| if has_lost(seat) { Verdict::Loss } else { Verdict::Draw };
            let verdicts = Seat::all(self.seat_count()).map(verdict).collect();
            Some(Outcome { verdicts, scores: None, ending })
        } else {
            let verdicts = self.state.verdicts();
            verdicts.map(|verdicts| Outcome { verdicts, scores: self.state.scores(), ending })
        };
        changes
    }

    /// A copy, without the events of the last step.
    pub(crate) fn fork(&self) -> Self {
        let (played, outcome) = (self.played.clone(), self.outcome.clone());
        Self { state: self.state.fork(), played, outcome, ..*self }
    }

    pub(crate) fn state(&self) -> &dyn AnyState {
        &*self.state
    }

    pub(crate) fn steps(&self) -> u32 {
        self.steps
    }

    /// The open round, counted from 1.
    pub(crate) fn round(&self) -> u32 {
        self.round
    }

    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// What the open round wants of `seat`; a seat that does not exist is out.
    pub(crate) fn role(&self, seat: Seat) -> Role {
        if seat.index() < self.seat_count() { self.state.role(seat) } else { Role::Out }
    }

    pub(super) fn seat_count(&self) -> usize {
        self.played.len()
    }

    /// The latest round in which orders of `seat` were played, or 0.
    pub(super) fn last_played(&self, seat: Seat) -> u32 {
        self.played.get(seat.index()).copied().unwrap_or(0)
    }

    pub(super) fn is_open(&self) -> bool {
        self.open_seats.is_some()
    }

    pub(super) fn scores(&self) -> Option<Vec<Score>> {
        (self.is_open() || self.outcome.is_some()).then(|| self.state.scores())?
    }

    pub(super) fn is_vacant(&self, seat: Seat) -> bool {
        self.outcome.is_none()
            && self.open_seats.is_some_and(|most| seat.index() < most)
            && seat.index() <= self.seat_count()
            && self.role(seat) == Role::Out
    }
}
