//! What the steps of a round share.

use crate::games::outfish::{Action, Event, Failure, State, Unit};

/// An action that passed the opening checks.
pub(super) struct Attempt {
    /// Who acts, as they were when the round opened.
    pub(super) unit: Unit,
    pub(super) action: Action,
    /// Whether a standing order chose it.
    pub(super) standing: bool,
}

/// A round under way.
pub(super) struct Round<'a> {
    pub(super) state: &'a mut State,
    pub(super) events: Vec<Event>,
}

impl Attempt {
    pub(super) fn failure(&self, why: Failure) -> Event {
        Event::Failed { side: self.unit.side, unit: self.unit.id, why, standing: self.standing }
    }
}

impl Round<'_> {
    /// Offers every attempt to one step of the round, which passes over those of other steps.
    pub(super) fn each(
        &mut self,
        attempts: &[Attempt],
        step: impl Fn(&mut Self, &Attempt) -> Result<(), Failure>,
    ) {
        for attempt in attempts {
            if let Err(why) = step(self, attempt) {
                self.events.push(attempt.failure(why));
            }
        }
    }
}
