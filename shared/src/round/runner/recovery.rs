//! Taking up a match from what was stored of it.

use std::collections::VecDeque;

use super::Runner;
use crate::game::Step;
use crate::round::{Activity, Clocks, Moment, Presence, Record, RecordError, Submission};
use crate::{AnyGame, Seat};

impl Runner {
    /// Takes up the match in `record` after its last step, with an entry in `presences` for each
    /// seat that it then has. Every step is checked, so the record need not be trusted.
    pub fn new(
        game: &'static AnyGame,
        record: &Record,
        presences: &[Presence],
        now: Moment,
    ) -> Result<Self, RecordError> {
        let (recorded, known) = (record.rules_version, game.info.rules_version);
        if recorded != known {
            return Err(RecordError::RulesVersion { recorded, known });
        }
        let seats = record.settings.starting_seats();
        let open_seats = record.settings.is_open().then(|| record.settings.players());
        if open_seats > game.open_seats {
            return Err(RecordError::Start);
        }
        let mut runner = Self {
            game,
            table: game.load(&record.start, seats).map_err(|_| RecordError::Start)?,
            submitted: vec![None; seats],
            played: vec![0; seats],
            open_seats,
            is_rated: false,
            steps: 0,
            outcome: None,
            clocks: Clocks::new(&vec![Presence::Away; seats]),
            now,
            watched: false,
            effects: VecDeque::new(),
        };
        for (index, step) in record.steps.iter().enumerate() {
            if !runner.allows(step) {
                return Err(RecordError::Step(index));
            }
            runner.play(step.clone());
            runner.effects.clear();
        }
        if presences.len() != runner.submitted.len() {
            return Err(RecordError::Start);
        }
        runner.clocks.start_with(presences);
        Ok(runner)
    }

    /// Says whether the match is rated, which decides its [`AbsenceRule`](crate::round::AbsenceRule).
    #[must_use]
    pub fn rated(self, is_rated: bool) -> Self {
        Self { is_rated, ..self }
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

    /// Whether `step` could be the next.
    pub(super) fn allows(&self, step: &Step) -> bool {
        self.outcome.is_none()
            && match step {
                Step::Round(orders) => {
                    orders.len() == self.submitted.len()
                        && self.seats().zip(orders).all(|(seat, orders)| match orders {
                            Some(orders) => {
                                self.acts(seat) && self.table.check(seat, orders).is_ok()
                            }
                            None => true,
                        })
                }
                Step::Leave { seats, .. } => {
                    !seats.is_empty()
                        && seats.is_sorted_by(|a, b| a < b)
                        && seats.iter().all(|&seat| self.activity(seat) != Activity::Out)
                }
                Step::Abandon => true,
                Step::Join { seat, .. } => self.is_vacant(*seat),
            }
    }
}
